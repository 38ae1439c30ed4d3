// Arrows and rings over a board.

import { setChildren, svg } from "../common/dom.js";

/** @import { Geometry } from "./geometry.js" */

/** @typedef {{ from: string, to: string, look: "best" | "other" | "error" | "drawn" }} Arrow */

export class Arrows {
  element = svg("svg", { class: "arrows", "aria-hidden": "true" });

  /**
   * @param {Arrow[]} arrows One that ends where it starts is a ring.
   * @param {Geometry} geometry
   */
  show(arrows, geometry) {
    this.element.setAttribute("viewBox", `-0.5 -0.5 ${geometry.files} ${geometry.ranks}`);
    setChildren(this.element, arrows.map((arrow) => draw(arrow, geometry)).reverse());
  }
}

/**
 * @param {Arrow} arrow
 * @param {Geometry} geometry
 */
function draw({ from, to, look }, geometry) {
  const [start, end] = [geometry.spotOf(from), geometry.spotOf(to)];
  if (from === to) return svg("circle", { class: look, cx: start.column, cy: start.row, r: 0.45 });
  const tip = geometry.distance(from, to) - 0.1;
  const [shaft, head, neck] =
    look === "other" ? [0.05, 0.17, tip - 0.28] : [0.08, 0.24, tip - 0.38];
  const degrees = (Math.atan2(end.row - start.row, end.column - start.column) * 180) / Math.PI;
  return svg("path", {
    class: look,
    d: `M0.25 ${-shaft}H${neck}V${-head}L${tip} 0L${neck} ${head}V${shaft}H0.25a1 1 0 0 1 0 ${-2 * shaft}z`,
    transform: `translate(${start.column} ${start.row}) rotate(${degrees})`,
  });
}
