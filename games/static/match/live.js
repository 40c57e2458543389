// The match page: forms without a reload, chat, and the count of waiting turns in the title.

import { renew } from "../site/submissions.js";
import { showTurns, turnsShown } from "../site/turns.js";
import "./notes.js";
import { announce } from "./notice.js";
import { refresh } from "./polling.js";
import { isPlaying, play, send, settled, table, whisper } from "./table.js";

const chat = document.getElementById("chat-lines");
const status = document.getElementById("status");
const board = document.getElementById("board");
const sending = new WeakSet();
let turnsCounted = turnsShown();
let chatInView = false;
let lastControl = null;
let latestMessage = lastMessage()?.id;

function lastMessage() {
  return chat?.querySelector("li[id]:last-child");
}

async function sendForm(form, submitter) {
  const isPlay = "play" in form.dataset;
  if (sending.has(form) || (isPlay && isPlaying())) return;
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  sending.add(form);
  const accepted = await (isPlay ? play : send)(url, body).finally(() => sending.delete(form));
  if (accepted) renew(form);
  // On a phone the way on is above the board, and by now out of sight.
  if (accepted && isPlay && document.querySelector("#next-match, #rematch")) status.scrollIntoView({ block: "nearest" });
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

function awaitNextPlayer() {
  const link = document.querySelector("#take-over a");
  board.inert = link !== null;
  link?.focus();
}

function markRead() {
  const form = document.getElementById("mark-read");
  if (!form || !chatInView || document.hidden) return;
  whisper(form.action, new URLSearchParams(new FormData(form)));
  form.remove();
  // Hidden in place, so that the board does not jump.
  document.getElementById("unread")?.classList.add("read");
}

function announceMessage() {
  const message = lastMessage();
  if (message && message.id !== latestMessage && !message.matches(".own")) {
    announce(`${message.querySelector("strong").textContent}: ${message.querySelector(".said").textContent}`);
  }
  latestMessage = message?.id;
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

table.addEventListener("updated", ({ detail }) => {
  turnsCounted = detail.waiting ?? 0;
  showTurns(turnsCounted);
  awaitNextPlayer();
  announceMessage();
  markRead();
});

// The words are kept up to date only while they are open.
document.getElementById("in-words").addEventListener("toggle", ({ target }) => {
  if (target.open) refresh();
});

document.getElementById("message")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

// The second click of a double click may land here, if this has come up under the pointer.
status.addEventListener("click", (event) => {
  if (!event.target.closest("#take-over a")) return;
  event.preventDefault();
  if (event.detail > 1) return;
  document.getElementById("take-over").remove();
  history.replaceState(null, "", table.dataset.page);
  board.inert = false;
  // The next player goes on from the same control, or else from the board.
  for (const place of [status, board.querySelector("[tabindex='0']"), document.getElementById(lastControl)]) {
    place?.focus({ preventScroll: true });
  }
});

document.querySelector(".stage").addEventListener("focusin", ({ target }) => { lastControl = target.id; });

// A field of one line would join pasted lines into a single action.
document.getElementById("typed")?.addEventListener("paste", (event) => {
  const { target, clipboardData } = event;
  const lines = clipboardData.getData("text").trim().split(/[\r\n]+/);
  event.preventDefault();
  target.setRangeText(lines.join("; "), target.selectionStart, target.selectionEnd, "end");
});

// Another match has begun or ceased to wait, which the button to the next one must show.
document.body.addEventListener("turns-changed", async ({ detail }) => {
  await settled();
  if (detail.turns !== turnsCounted) refresh().catch(() => null);
});

if (chat) {
  new IntersectionObserver((entries) => {
    chatInView = entries.at(-1).isIntersecting;
    markRead();
  }, { threshold: 0.9 }).observe(chat.parentElement);
  document.addEventListener("visibilitychange", markRead);
}
