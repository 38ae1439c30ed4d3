// A position as an SVG or PNG file that needs no style sheet. Both are made from one list of
// strokes, since the page's security policy lets no SVG of its own making into a canvas.

import { svg } from "../common/dom.js";
import { outline, PENS, RING } from "./arrows.js";
import { ball, drawingOf } from "./drawings.js";
import { Geometry } from "./geometry.js";

/** @import { Piece, Side } from "../protocol.js" */
/** @import { Arrow, Pen } from "./arrows.js" */
/** @import { Diagram } from "./board.js" */

/**
 * @typedef {object} Stroke A path or a text, moved to `x` and `y` and then scaled.
 * @property {number} x
 * @property {number} y
 * @property {number} [scale]
 * @property {string} [path]
 * @property {{ words: string, size: number }} [text] Its baseline's middle is at the origin.
 * @property {string} [fill]
 * @property {{ colour: string, width: number }} [line]
 */

/** In pixels, which are also the units of a piece's drawing. */
const SQUARE = 100;
const SQUARES = { light: "#f0e7d2", dark: "#83a590", last: "rgba(238, 205, 60, 0.45)" };
const INKS = {
  white: { body: "#fbf8ef", edge: "#2a2823", detail: "#2a2823" },
  black: { body: "#383c42", edge: "#101114", detail: "#dfdacd" },
};

export class Picture {
  /** @type {Stroke[]} Back to front. */
  #strokes;
  #geometry;

  /**
   * @param {Diagram} diagram
   * @param {Side} bottom
   * @param {Arrow[]} arrows
   */
  constructor({ files, ranks, pieces, last }, bottom, arrows) {
    this.#geometry = new Geometry(files, ranks, bottom);
    this.width = files * SQUARE;
    this.height = ranks * SQUARE;
    const squares = this.#geometry.rows().flat();
    this.#strokes = [
      ...squares.flatMap((it) => this.#square(it, it === last?.from || it === last?.to)),
      ...pieces.flatMap((piece) => this.#piece(piece)),
      ...arrows.map((arrow) => this.#arrow(arrow)),
    ];
  }

  toSvg() {
    return new XMLSerializer().serializeToString(this.toElement());
  }

  /** @param {string} [label] What a screen reader says of it. */
  toElement(label) {
    const { width, height } = this;
    const parts = this.#strokes.map(({ x, y, scale = 1, path, text, fill = "none", line }) => {
      const common = { transform: `translate(${x} ${y}) scale(${scale})`, fill };
      if (text) return svg("text", { ...common, "font-size": text.size }, text.words);
      return svg("path", { ...common, d: path, stroke: line?.colour, "stroke-width": line?.width });
    });
    const attributes = {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
      "font-family": "sans-serif",
      "font-weight": "bold",
      "text-anchor": "middle",
    };
    return svg("svg", { ...attributes, role: label && "img", "aria-label": label }, ...parts);
  }

  toPng() {
    const canvas = new OffscreenCanvas(this.width, this.height);
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("the browser does not let the page draw a picture");
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center" });
    for (const { x, y, scale = 1, path, text, fill, line } of this.#strokes) {
      pen.setTransform(scale, 0, 0, scale, x, y);
      if (fill) pen.fillStyle = fill;
      if (text)
        Object.assign(pen, { font: `bold ${text.size}px sans-serif` }).fillText(text.words, 0, 0);
      if (path && fill) pen.fill(new Path2D(path));
      if (line)
        Object.assign(pen, { strokeStyle: line.colour, lineWidth: line.width }).stroke(
          new Path2D(path),
        );
    }
    return canvas.convertToBlob({ type: "image/png" });
  }

  /** @param {string} square */
  #corner(square) {
    const { column, row } = this.#geometry.spotOf(square);
    return { x: column * SQUARE, y: row * SQUARE };
  }

  /**
   * @param {string} square
   * @param {boolean} isOfLastMove
   * @returns {Stroke[]}
   */
  #square(square, isOfLastMove) {
    const { x, y } = this.#corner(square);
    const { light, dark, last } = SQUARES;
    const [fill, ink] = this.#geometry.isLight(square) ? [light, dark] : [dark, light];
    const path = `M0 0h${SQUARE}v${SQUARE}H0z`;
    /** @type {(words: string, right: number, down: number) => Stroke} */
    const label = (words, right, down) => ({
      x: x + right,
      y: y + down,
      text: { words, size: 16 },
      fill: ink,
    });
    return [
      { x, y, path, fill },
      ...(isOfLastMove ? [{ x, y, path, fill: last }] : []),
      ...(x === 0 ? [label(square.slice(1), 11, 18)] : []),
      ...(y + SQUARE === this.height ? [label(square.charAt(0), 91, 95)] : []),
    ];
  }

  /**
   * @param {Piece} piece
   * @returns {Stroke[]}
   */
  #piece({ square, side, kind }) {
    const { x, y } = this.#corner(square);
    const { shapes, lines, spots, letter } = drawingOf(kind);
    const { body, edge, detail } = INKS[side];
    return [
      ...shapes.map((path) => ({ x, y, path, fill: body, line: { colour: edge, width: 3 } })),
      ...(lines ? [{ x, y, path: lines, line: { colour: detail, width: 2.8 } }] : []),
      ...(spots ? [{ x, y, path: spots, fill: detail }] : []),
      ...(letter
        ? [{ x: x + 50, y: y + 55, text: { words: letter, size: 38 }, fill: detail }]
        : []),
    ];
  }

  /**
   * @param {Arrow} arrow
   * @returns {Stroke}
   */
  #arrow(arrow) {
    const colour = PENS[/** @type {Pen} */ (arrow.look)];
    const origin = { x: SQUARE / 2, y: SQUARE / 2, scale: SQUARE };
    if (arrow.from !== arrow.to)
      return { ...origin, path: outline(arrow, this.#geometry), fill: colour };
    const { column, row } = this.#geometry.spotOf(arrow.from);
    return { ...origin, path: ball(column, row, RING.radius), line: { colour, width: RING.width } };
  }
}
