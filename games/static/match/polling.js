// Asks whether the match has changed: often at first, seldom when idle, never when hidden.

import { dismiss, notify, words } from "./notice.js";
import { load, marks, table, whisper } from "./table.js";

const SECOND = 1000;
const HURRIED = 0.6 * SECOND;
const QUICKEST = 2 * SECOND;
const SLOWEST = 30 * SECOND;
const HURRY_FOR = 20 * SECOND;
const LOOKING_EVERY = 30 * SECOND;
// A page that nobody has touched for this long no longer counts as looked at.
const LOOKING_FOR = 300 * SECOND;

let timer = null;
let failures = 0;
let changedAt = Date.now();
let touchedAt = Date.now();

export const refresh = () => load(table.dataset.page + location.search);

function pause() {
  if (marks.computer_to_move && Date.now() - changedAt < HURRY_FOR) return HURRIED;
  const idle = Date.now() - Math.max(changedAt, touchedAt);
  return Math.min(Math.max(idle / 10, QUICKEST), SLOWEST);
}

function schedule(delay = pause()) {
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(poll, delay);
}

async function poll() {
  try {
    // Without cookies, so that the site has no session to read.
    const { status } = await fetch(table.dataset.poll, {
      headers: { "If-None-Match": marks.etag },
      credentials: "omit",
      cache: "no-store",
      signal: AbortSignal.timeout(SLOWEST),
    });
    if (status >= 500) throw new Error(`${table.dataset.poll}: ${status}`);
    if (status !== 304 && !(await refresh())) return schedule(SLOWEST);
    failures = 0;
    dismiss(words.offline);
  } catch {
    failures += 1;
    if (failures === 2 && !table.matches(".sending")) notify(words.offline, "warning");
  }
  schedule();
}

function sayLooking() {
  const isLooking = !document.hidden && Date.now() - touchedAt < LOOKING_FOR;
  if (isLooking && table.dataset.looking) whisper(table.dataset.looking);
}

// So that the next turn mail is not held back for someone who has gone.
function sayAway() {
  if (table.dataset.looking) whisper(table.dataset.looking, new URLSearchParams({ away: "yes" }));
}

function touch() {
  const wasIdle = pause() > QUICKEST;
  touchedAt = Date.now();
  if (wasIdle) schedule(0);
}

table.addEventListener("updated", () => {
  changedAt = Date.now();
  schedule();
});
document.addEventListener("visibilitychange", () => {
  touchedAt = Date.now();
  if (document.hidden) sayAway();
  else sayLooking();
  // The time left has gone stale, even if the match is as it was.
  if (!document.hidden && Date.now() - changedAt > SLOWEST) marks.etag = "";
  schedule(0);
});
window.addEventListener("pagehide", sayAway);
window.addEventListener("online", () => schedule(0));
document.addEventListener("pointerdown", touch);
document.addEventListener("keydown", touch);

sayLooking();
setInterval(sayLooking, LOOKING_EVERY);
schedule();
