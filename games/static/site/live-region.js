// Keeps the element with `data-watch` up to date, from a fresh copy of the same page.

import { timeout, watch } from "./watching.js";

const PAUSE_MILLISECONDS = 10_000;
const PATIENCE_MILLISECONDS = 15_000;
// Changes come in bursts, as when a round is paired. One copy is fetched for all within this time.
const REST_MILLISECONDS = 1000;
const FOCUSABLE = "a, button, input, summary, [tabindex]";

const region = document.querySelector("[data-watch]");
const all = (selector) => [...region.querySelectorAll(selector)];
const nameOf = (element) => element.id || element.getAttribute("href") || element.textContent;
let fetchedAt = 0;
let released = Promise.resolve();

/** Replace the region's content, and keep what is open, scrolled, focused or searched for in it. */
function show(fresh) {
  const focused = region.contains(document.activeElement) && nameOf(document.activeElement);
  const opened = all("details[open] > summary").map(nameOf);
  const scrolled = all("*").filter((box) => box.scrollLeft).map((box) => [box.className, box.scrollLeft]);
  for (const field of all("input[type=search][id]")) fresh.querySelector(`#${field.id}`)?.replaceWith(field);
  region.replaceChildren(...fresh.childNodes);
  region.dataset.etag = fresh.dataset.etag;
  for (const summary of all("summary")) summary.parentElement.open ||= opened.includes(nameOf(summary));
  for (const [className, left] of scrolled) region.getElementsByClassName(className)[0]?.scrollTo({ left });
  all(FOCUSABLE).find((element) => nameOf(element) === focused)?.focus({ preventScroll: true });
}

async function changed(response) {
  if (!response.ok) return false;
  const rest = Math.max(fetchedAt + REST_MILLISECONDS - Date.now(), 0);
  await new Promise((resolve) => setTimeout(resolve, rest));
  fetchedAt = Date.now();
  const page = await fetch(location.href, { cache: "no-store", signal: timeout(PATIENCE_MILLISECONDS) });
  if (page.status >= 500) throw new Error(`${page.url}: ${page.status}`);
  const fresh = new DOMParser().parseFromString(await page.text(), "text/html").querySelector("[data-watch]");
  await released;
  if (fresh) show(fresh);
  return Boolean(fresh);
}

// A click is lost if its button is replaced between the press and the release.
region.addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    window.addEventListener("click", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, REST_MILLISECONDS);
  });
});

watch({ url: region.dataset.watch, etag: () => region.dataset.etag, changed, pause: () => PAUSE_MILLISECONDS });
