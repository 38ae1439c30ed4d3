// The evaluation bar.

import { html } from "../common/dom.js";

/** @import { Side } from "../protocol.js" */

export class Gauge {
  element = html(
    "div",
    { class: "gauge", role: "meter", "aria-label": "White’s winning chances", "aria-valuenow": 50 },
    html("div"),
  );

  /** @param {number | undefined} chances In percent. Nothing means that they are unknown. */
  show(chances) {
    this.element.classList.toggle("unknown", chances === undefined);
    this.element.style.setProperty("--chances", `${chances ?? 50}%`);
    this.element.ariaValueNow = String(Math.round(chances ?? 50));
  }

  /** @param {Side} bottom */
  orient(bottom) {
    this.element.classList.toggle("flipped", bottom === "black");
  }
}
