// The count of waiting turns in the title. It is of most use in a tab in the background.

import { watch } from "./watching.js";

const COUNT_IN_TITLE = /^\((\d+)\) /;
const VISIBLE_PAUSE_MILLISECONDS = 10_000;
const HIDDEN_PAUSE_MILLISECONDS = 60_000;

export const turnsShown = () => Number(document.title.match(COUNT_IN_TITLE)?.[1] ?? 0);

export function showTurns(turns) {
  document.title = (turns ? `(${turns}) ` : "") + document.title.replace(COUNT_IN_TITLE, "");
}

if (document.body.dataset.turnsUrl) {
  // Only one tab waits, so it tells the others when to look.
  const otherTabs = new BroadcastChannel("turns");
  const watcher = watch({
    url: document.body.dataset.turnsUrl,
    etag: () => `"${turnsShown()}"`,
    pause: () => (document.hidden ? HIDDEN_PAUSE_MILLISECONDS : VISIBLE_PAUSE_MILLISECONDS),
    whileHidden: true,
    places: ["wait-turns"],
    async changed(response, sent) {
      if (!response.ok) return false;
      const { turns } = await response.json();
      if (`"${turns}"` !== sent) otherTabs.postMessage(null);
      if (turns !== turnsShown()) {
        showTurns(turns);
        document.body.dispatchEvent(new CustomEvent("turns-changed", { detail: { turns } }));
      }
      return true;
    },
  });
  otherTabs.addEventListener("message", watcher.hurry);
  window.addEventListener("pagehide", () => otherTabs.postMessage(null));
}
