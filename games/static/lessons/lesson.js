// A lesson's page. Nobody else moves, so it has a match's forms and no polling.

import "../match/forms.js";
import { table } from "../match/table.js";

const headline = () => document.getElementById("headline").textContent;
let step = headline();

table.addEventListener("updated", () => {
  document.getElementById("refusal")?.remove();
  // The board has nothing more to do, so the keyboard is wanted at the way on.
  document.getElementById("go-on")?.focus({ preventScroll: true });
  // A new step speaks of the whole board, which may have scrolled under the card.
  const isScrolledAway = table.getBoundingClientRect().top < 0 && document.activeElement.id !== "typed";
  if (step !== headline() && isScrolledAway) table.scrollIntoView();
  step = headline();
});
