// The editor's castling rights. One is offered only while its king and rook stand where it needs them.

import { html } from "../common/dom.js";

/** @import { Piece, Side } from "../protocol.js" */

/** @type {{ letter: string, label: string, side: Side, direction: number }[]} */
const RIGHTS = [
  { letter: "K", label: "White short", side: "white", direction: 1 },
  { letter: "Q", label: "White long", side: "white", direction: -1 },
  { letter: "k", label: "Black short", side: "black", direction: 1 },
  { letter: "q", label: "Black long", side: "black", direction: -1 },
];

export class CastlingField {
  #rights = RIGHTS.map((right) => ({
    ...right,
    box: html("input", { type: "checkbox" }),
    /** The rook's file, where a FEN had to name it. */
    file: "",
  }));
  element = html(
    "fieldset",
    { class: "checks" },
    html("legend", {}, "Castling"),
    ...this.#rights.map(({ box, label }) => html("label", {}, box, label)),
  );

  /**
   * @param {string} field A FEN's.
   * @param {Piece[]} pieces
   */
  read(field, pieces) {
    for (const right of this.#rights) {
      const king = kingOf(pieces, right.side)?.square ?? "";
      const files = field.match(right.side === "white" ? /[A-J]/g : /[a-j]/g) ?? [];
      right.file = files.find((it) => wingOf(it.toLowerCase(), king) === right.direction) ?? "";
      right.box.checked = field.includes(right.letter) || right.file !== "";
    }
  }

  /**
   * Clears the rights that the pieces no longer allow.
   * @param {{ pieces: Piece[], ranks: number }} diagram
   * @param {Piece[] | undefined} start Unless the rules shuffle it, as Chess960's do.
   * @returns {string} The FEN's field.
   */
  write({ pieces, ranks }, start) {
    const letters = this.#rights.map(({ letter, side, direction, box, file }) => {
      const king = kingOf(pieces, side)?.square ?? "";
      const home = start
        ? kingOf(start, side)?.square
        : king.charAt(0) + (side === "white" ? 1 : ranks);
      /** @param {Piece} piece */
      const isPartner = ({ square, side: owner, kind }) =>
        owner === side &&
        kind.name === "rook" &&
        square.slice(1) === king.slice(1) &&
        wingOf(square, king) === direction;
      const rooks = pieces
        .filter(isPartner)
        .filter(({ square }) => start?.some((it) => it.square === square && isPartner(it)) ?? true);
      box.disabled = king !== home || rooks.length === 0;
      box.checked &&= !box.disabled;
      const isNamed = rooks.some(({ square }) => square.charAt(0) === file.toLowerCase());
      return !box.checked ? "" : isNamed ? file : letter;
    });
    return letters.join("") || "-";
  }
}

/** @type {(pieces: Piece[], side: Side) => Piece | undefined} */
const kingOf = (pieces, side) => pieces.find((it) => it.side === side && it.kind.letter === "K");

/** @type {(square: string, king: string) => number} */
const wingOf = (square, king) => Math.sign(square.charCodeAt(0) - king.charCodeAt(0));
