// Where there are too many legal actions to list, suggests those that match what is typed.
// The buttons and the field are plain forms, and work without this.

import { ask } from "../match/table.js";

const PAUSE_MILLISECONDS = 200;
let timer = null;

async function suggest(field) {
  const search = field.value;
  const { actions } = await ask({ search }).catch(() => ({}));
  if (!actions || field.value !== search) return;
  field.list?.replaceChildren(...actions.map((action) => new Option("", action)));
}

document.getElementById("panel").addEventListener("input", ({ target }) => {
  if (target.id !== "any-action") return;
  clearTimeout(timer);
  timer = setTimeout(suggest, PAUSE_MILLISECONDS, target);
});
