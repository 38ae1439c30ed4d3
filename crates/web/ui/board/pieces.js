// The pieces on a board. It is told only where they stand, and works out which have moved, so
// castling, en passant and jumps through a game all animate alike.

import { html } from "../common/dom.js";
import { drawPiece } from "./drawings.js";
import { placeAt } from "./geometry.js";

/** @import { Piece } from "../protocol.js" */
/** @import { Geometry, Spot } from "./geometry.js" */

/** @typedef {{ piece: Piece, element: HTMLElement }} Standing */

const FADE_MILLISECONDS = 180;

/** @type {(one: Piece, other: Piece) => boolean} */
const looksLike = (one, other) =>
  one.side === other.side &&
  one.kind.letter === other.kind.letter &&
  one.kind.name === other.kind.name;

export class Pieces {
  element = html("div", { class: "pieces", "aria-hidden": "true" });
  /** @type {Map<string, Standing>} */
  #standing = new Map();

  /** @param {string} square */
  at(square) {
    return this.#standing.get(square)?.piece;
  }

  clear() {
    this.#standing.clear();
    this.element.replaceChildren();
  }

  /**
   * @param {Piece[]} pieces
   * @param {Geometry} geometry
   */
  show(pieces, geometry) {
    const gone = this.#standing;
    this.#standing = new Map();
    /** @type {(piece: Piece, from?: Standing) => void} */
    const settle = (piece, from) => {
      const element =
        from?.element ??
        this.element.appendChild(
          html("div", { class: "piece" }, drawPiece(piece.kind, piece.side)),
        );
      if (from) gone.delete(from.piece.square);
      this.#standing.set(piece.square, { piece, element });
      if (!element.classList.contains("lifted")) placeAt(element, geometry.spotOf(piece.square));
    };
    for (const piece of pieces) {
      const before = gone.get(piece.square);
      if (before && looksLike(before.piece, piece)) settle(piece, before);
    }
    for (const piece of pieces.filter(({ square }) => !this.#standing.has(square))) {
      /** @param {Standing} from */
      const distance = (from) => geometry.distance(from.piece.square, piece.square);
      const alike = [...gone.values()].filter((it) => looksLike(it.piece, piece));
      settle(piece, alike.sort((a, b) => distance(a) - distance(b))[0]);
    }
    for (const { element } of gone.values()) {
      element.classList.add("taken");
      setTimeout(() => element.remove(), FADE_MILLISECONDS);
    }
  }

  /**
   * Has a piece follow the pointer.
   * @param {string} square
   * @param {Spot} spot
   */
  carry(square, { column, row }) {
    const element = this.#standing.get(square)?.element;
    element?.classList.add("lifted");
    if (element) placeAt(element, { column: column - 0.5, row: row - 0.5 });
  }

  /**
   * Sets a carried piece down on a square, with no animation.
   * @param {Spot} spot
   */
  setDown(spot) {
    for (const element of this.element.querySelectorAll(".lifted")) {
      placeAt(/** @type {HTMLElement} */ (element), spot);
      // Reading the layout makes the jump happen before the transition is back.
      element.getBoundingClientRect();
      element.classList.remove("lifted");
    }
  }
}
