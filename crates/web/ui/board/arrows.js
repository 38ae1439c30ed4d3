// Arrows and rings over a board.

import { setChildren, svg } from "../common/dom.js";
import { drawPiece } from "./drawings.js";

/** @import { Piece } from "../protocol.js" */
/** @import { Geometry } from "./geometry.js" */

/** @typedef {keyof typeof PENS} Pen */

/**
 * @typedef {object} Arrow One that ends where it starts is a ring.
 * @property {string} from
 * @property {string} to
 * @property {"best" | "other" | "error" | Pen} look
 * @property {Omit<Piece, "square">} [piece] What a pawn becomes there.
 */

/** The colours that people draw in. */
export const PENS = {
  green: "rgba(21, 120, 40, 0.8)",
  red: "rgba(200, 35, 30, 0.8)",
  yellow: "rgba(232, 150, 0, 0.85)",
  blue: "rgba(15, 70, 190, 0.8)",
};
export const RING = { radius: 0.45, width: 0.07 };
/** In squares. */
const PIECE_SIZE = 0.56;

export class Arrows {
  element = svg("svg", { class: "arrows", "aria-hidden": "true" });

  /**
   * @param {Arrow[]} arrows
   * @param {Geometry} geometry
   */
  show(arrows, geometry) {
    this.element.setAttribute("viewBox", `-0.5 -0.5 ${geometry.files} ${geometry.ranks}`);
    setChildren(this.element, [
      ...arrows.map((arrow) => draw(arrow, geometry)).reverse(),
      ...arrows.map((arrow) => drawPromotion(arrow, geometry)).reverse(),
    ]);
  }
}

/**
 * The arrows with one more; or one fewer, if it is there already in the same colour.
 * @param {Arrow[]} arrows
 * @param {Arrow} arrow
 */
export function toggled(arrows, arrow) {
  const same = arrows.find(({ from, to }) => from === arrow.from && to === arrow.to);
  const others = arrows.filter((it) => it !== same);
  return same?.look === arrow.look ? others : [...others, arrow];
}

/**
 * An arrow's path, in squares from the middle of the top left one.
 * @param {Arrow} arrow
 * @param {Geometry} geometry
 */
export function outline({ from, to, look }, geometry) {
  const [start, end] = [geometry.spotOf(from), geometry.spotOf(to)];
  const length = geometry.distance(from, to);
  const [cos, sin] = [(end.column - start.column) / length, (end.row - start.row) / length];
  const tip = length - 0.1;
  const [shaft, head, neck] =
    look === "other" ? [0.05, 0.17, tip - 0.28] : [0.08, 0.24, tip - 0.38];
  /** @type {(along: number, across: number) => string} */
  const at = (along, across) =>
    [start.column + along * cos - across * sin, start.row + along * sin + across * cos]
      .map((value) => value.toFixed(3))
      .join(" ");
  const corners = [at(neck, -shaft), at(neck, -head), at(tip, 0), at(neck, head), at(neck, shaft)];
  const tail = at(0.25, -shaft);
  return `M${tail}L${corners.join(" ")} ${at(0.25, shaft)}A${shaft} ${shaft} 0 0 1 ${tail}z`;
}

/**
 * @param {Arrow} arrow
 * @param {Geometry} geometry
 */
function draw(arrow, geometry) {
  const { from, to, look } = arrow;
  const paint = { class: look, color: look in PENS && PENS[/** @type {Pen} */ (look)] };
  if (from !== to) return svg("path", { ...paint, d: outline(arrow, geometry) });
  const { column, row } = geometry.spotOf(from);
  return svg("circle", {
    ...paint,
    cx: column,
    cy: row,
    r: RING.radius,
    "stroke-width": RING.width,
  });
}

/**
 * @param {Arrow} arrow
 * @param {Geometry} geometry
 */
function drawPromotion({ to, piece }, geometry) {
  if (!piece) return undefined;
  const { column, row } = geometry.spotOf(to);
  const [x, y] = [column + 0.5 - PIECE_SIZE, row - 0.5];
  return svg(
    "svg",
    {
      x,
      y,
      width: PIECE_SIZE,
      height: PIECE_SIZE,
      viewBox: "0 0 1 1",
      "data-promotion": piece.kind.name,
    },
    svg("rect", { width: 1, height: 1, rx: 0.5 }),
    drawPiece(piece.kind, piece.side),
  );
}
