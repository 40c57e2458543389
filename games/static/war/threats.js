// The switch that shades what the player can lose next turn, and keeps the shading true.

import { ask, marks } from "../match/table.js";

export class Threats {
  constructor(map, say, shown = false) {
    Object.assign(this, { map, say, shown });
    this.refresh();
  }

  async toggle() {
    this.shown = !this.shown;
    const words = await this.refresh();
    if (words) this.say(words);
  }

  /** Resolves to what the shading shows, in words. */
  async refresh() {
    const button = this.map.root.querySelector("[data-tool=threats]");
    button?.setAttribute("aria-pressed", this.shown);
    if (!this.shown || !button) return this.map.shade("");
    const position = marks.shown;
    const failed = { shade: "", say: this.map.part("say").dataset.failed };
    const { shade, say } = await ask({ threats: 1 }).catch(() => failed);
    if (!this.shown || position !== marks.shown) return;
    this.map.shade(shade);
    return say;
  }
}
