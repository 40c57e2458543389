// Sends the forms around a board without a reload.

import { renew } from "../site/submissions.js";
import { isPlaying, play, send } from "./table.js";

const status = document.getElementById("status");
const sending = new WeakSet();
const isOver = () => document.getElementById("result") !== null;

async function sendForm(form, submitter) {
  const isPlay = "play" in form.dataset;
  if (sending.has(form) || (isPlay && isPlaying())) return;
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const wasOver = isOver();
  sending.add(form);
  const accepted = await (isPlay ? play : send)(url, body).finally(() => sending.delete(form));
  if (accepted) renew(form);
  // On a phone the way on is above the board, and by now out of sight.
  const hasWayOn = (isPlay && document.getElementById("next-match")) || (isOver() && !wasOver);
  if (accepted && hasWayOn) status.scrollIntoView({ block: "nearest" });
  if (accepted && isPlay) document.getElementById("not-read")?.scrollIntoView({ block: "nearest" });
  if (accepted && "clears" in form.dataset) clear(form, body);
  if (accepted && "closes" in form.dataset) form.closest("details").open = false;
}

// Only what was sent: the visitor may have typed on meanwhile.
function clear(form, body) {
  for (const field of form.querySelectorAll("textarea, input:not([type])")) {
    const sent = body.get(field.name);
    if (field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
  }
}

// A double click is one action: the second would land on a position not yet seen.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button:not(#undo)");
  if (event.detail > 1 && button?.form?.matches("[data-play]")) event.preventDefault();
});

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !event.target.matches("[data-play], [data-live]")) return;
  event.preventDefault();
  sendForm(event.target, event.submitter);
});

// A field of one line would join pasted lines into a single action.
document.getElementById("typed")?.addEventListener("paste", (event) => {
  const { target, clipboardData } = event;
  const lines = clipboardData.getData("text").trim().split(/[\r\n]+/);
  event.preventDefault();
  target.setRangeText(lines.join("; "), target.selectionStart, target.selectionEnd, "end");
});
