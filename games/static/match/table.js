// How a board's script talks to the site: `submit`, `undo`, `ask` and `onUpdate`.
// Requests go one at a time, so that each builds on the answer to the one before.

import { newToken } from "../site/submissions.js";
import { timeout } from "../site/watching.js";
import { announce, dismiss, notify, words } from "./notice.js";
import { extendLog, replace } from "./regions.js";

const PATIENCE_MILLISECONDS = 15000;
const RETRY_MILLISECONDS = [500, 1500, 3000, 6000];
const GATEWAY_TROUBLE = [502, 503, 504];

export const table = document.getElementById("table");
/** What the page shows: the match's version, its ETag and the position's number. */
export const marks = JSON.parse(document.getElementById("marks").textContent);

const listeners = [];
let queue = Promise.resolve();
let unanswered = 0;
// Rises when the position changes other than by our own action.
let surprises = 0;

/** Play actions. Resolves to whether they were accepted; a refusal is already shown. */
export function submit(actions) {
  return play(table.dataset.act, new URLSearchParams({ typed: actions.join("\n") }));
}

export function undo() {
  return play(table.dataset.undo, new URLSearchParams());
}

/** Put a question to the game's `Board.ask`, about the position on the board. */
export async function ask(question) {
  await queue;
  const query = new URLSearchParams(question);
  const invite = new URLSearchParams(location.search).get("invite");
  if (invite) query.set("invite", invite);
  if (table.dataset.positions) query.set("at", marks.number);
  const response = await fetch(`${table.dataset.ask}?${query}`);
  if (response.redirected) return logInAgain();
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.json();
}

// A reload leads to the log-in page and back. The question is never answered.
function logInAgain() {
  location.reload();
  return new Promise(() => null);
}

/** `listener({changes, redrawn})` runs whenever the board or its panel has been updated. */
export function onUpdate(listener) {
  listeners.push(listener);
}

/** Resolves when every request made so far has been answered. */
export const settled = () => queue;

export const isPlaying = () => unanswered > 0;

// On one device, nothing is played until the next player has taken the turn.
const isHandingOver = () => document.getElementById("take-over") !== null;

/** Send a form that changes the position, until the site answers. It acts only once. */
export function play(url, body) {
  const surprisesSeen = surprises;
  const versionSeen = marks.version;
  // A move stores its nonce in its own transaction, and so needs no claim as other forms do.
  body.delete("submission");
  if ("planning" in table.dataset) body.set("planning", "yes");
  body.set(url === table.dataset.act ? "nonce" : "submission", newToken());
  countUnanswered(+1);
  return inTurn(async () => {
    if (isHandingOver()) return false;
    // An action chosen on a position that has gone must be refused, not played on the new one.
    body.set("version", surprises === surprisesSeen ? marks.version : versionSeen);
    const answer = await untilAnswered(url, body);
    if (answer.error) surprises += 1;
    return settle(answer);
  }).finally(() => countUnanswered(-1));
}

/** Send any other form, once. */
export function send(url, body) {
  return inTurn(async () => {
    const answer = await request(url, body).catch(() => ({ error: words.failed }));
    noteSurprise(answer);
    return settle(answer);
  });
}

/** Bring the page up to date from an address. Rejects if the site cannot be reached. */
export function load(url) {
  return inTurn(async () => {
    const answer = await request(url);
    noteSurprise(answer);
    if (answer.error) notify(answer.error);
    apply(answer);
    return !answer.error;
  });
}

/** Tell the site something, where no answer is needed. It arrives even if the page closes. */
export function whisper(url, body = new URLSearchParams()) {
  body.set("csrfmiddlewaretoken", csrfToken());
  navigator.sendBeacon(url, body);
}

function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => null);
  return result;
}

function noteSurprise({ version = marks.version }) {
  if (version !== marks.version) surprises += 1;
}

function countUnanswered(change) {
  unanswered += change;
  table.classList.toggle("sending", isPlaying());
}

async function request(url, body) {
  const headers = { "X-Shown": marks.shown };
  if (document.getElementById("in-words").open) headers["X-Words"] = "yes";
  if (document.querySelector("#unread:not(.read)")) headers["X-Unread"] = "yes";
  if (body) body.set("csrfmiddlewaretoken", csrfToken());
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers,
    cache: "no-store",
    signal: timeout(PATIENCE_MILLISECONDS),
  });
  if (GATEWAY_TROUBLE.includes(response.status)) throw new Error(`${url}: ${response.status}`);
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson ? await response.json() : { error: words.failed };
  // The answer to a repeat was made for the page as it was at the first try.
  const isOutdated = answer.regions && response.headers.has("X-Repeated");
  return isOutdated ? request(table.dataset.page + location.search) : answer;
}

// The cookie is newer than the page if the visitor has since logged in in another tab.
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? table.dataset.csrf;
}

async function untilAnswered(url, body) {
  for (let attempt = 0; ; attempt += 1) {
    try {
      return await request(url, body);
    } catch {
      notify(words.resending, "warning");
      const wait = RETRY_MILLISECONDS[attempt] ?? RETRY_MILLISECONDS.at(-1);
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}

function settle(answer) {
  dismiss();
  if (answer.error) notify(answer.error);
  if (answer.success) notify(answer.success, "success");
  apply(answer);
  return !answer.error;
}

function apply({ regions, changes = null, log, ...answer }) {
  // Later, when the move no longer counts as unanswered, so that leaving raises no warning.
  if (answer.go_to) setTimeout(() => location.assign(answer.go_to));
  if (!regions) return;
  for (const name of Object.keys(marks)) marks[name] = answer[name];
  for (const [id, html] of Object.entries(regions)) replace(id, html);
  if (log) extendLog(log);
  const said = document.querySelector("[data-announce]")?.textContent ?? answer.announce;
  if (said) announce(said);
  if ("panel" in regions) {
    for (const listener of listeners) listener({ changes, redrawn: "board" in regions });
  }
  table.dispatchEvent(new CustomEvent("updated", { detail: answer }));
}

window.addEventListener("beforeunload", (event) => {
  if (isPlaying()) event.preventDefault();
});
