// The course of a game, as White's winning chances after each move.

import { html, svg } from "../common/dom.js";

/** @import { Remark } from "../protocol.js" */

export class Chart {
  #cursor = html("div", { class: "cursor" });
  #last;

  /**
   * @param {{ course: number[], remarks: Remark[] }} review
   * @param {(plies: number) => unknown} go
   */
  constructor({ course, remarks }, go) {
    const last = (this.#last = course.length - 1);
    const area = `M0 100${course.map((chances, ply) => `L${ply} ${100 - chances}`).join("")}V100z`;
    const dots = remarks.map((remark, ply) => {
      if (!remark.isError) return undefined;
      const dot = html("div", { class: `dot ${remark.judgement}` });
      dot.style.left = `${(100 * (ply + 1)) / last}%`;
      dot.style.bottom = `${Math.min(Math.max(course[ply + 1] ?? 50, 5), 95)}%`;
      return dot;
    });
    // An unseen slider over the chart takes clicks, drags and keys, and speaks to screen readers.
    this.slider = html("input", {
      type: "range",
      min: 0,
      max: last,
      value: 0,
      "aria-label": "Half-move of the game",
    });
    this.slider.addEventListener("input", () => go(this.slider.valueAsNumber));
    const drawing = svg(
      "svg",
      { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("path", { d: area, class: "area" }),
      svg("path", { d: `M0 50H${last}`, class: "level" }),
    );
    this.element = html("div", { class: "chart" }, drawing, this.#cursor, ...dots, this.slider);
  }

  /** @param {number | undefined} plies Nothing, if the position is in a variation. */
  mark(plies) {
    this.#cursor.hidden = plies === undefined;
    if (plies === undefined) return;
    this.#cursor.style.left = `${(100 * plies) / this.#last}%`;
    this.slider.value = String(plies);
  }
}
