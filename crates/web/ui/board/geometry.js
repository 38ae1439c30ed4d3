// Between squares' names and their places on the screen.

/** @import { Side } from "../protocol.js" */

/** @typedef {{ column: number, row: number }} Spot Counted from the top left. */

const FILE_A = "a".charCodeAt(0);

export class Geometry {
  /**
   * @param {number} files
   * @param {number} ranks
   * @param {Side} bottom
   */
  constructor(files, ranks, bottom) {
    this.files = files;
    this.ranks = ranks;
    this.bottom = bottom;
  }

  /**
   * @param {string} square
   * @returns {Spot}
   */
  spotOf(square) {
    const [file, rank] = [square.charCodeAt(0) - FILE_A, Number(square.slice(1)) - 1];
    return this.bottom === "white"
      ? { column: file, row: this.ranks - 1 - rank }
      : { column: this.files - 1 - file, row: rank };
  }

  /**
   * @param {Spot} spot
   * @returns {string | undefined}
   */
  squareAt({ column, row }) {
    if (column < 0 || row < 0 || column >= this.files || row >= this.ranks) return undefined;
    const [x, y] = [Math.floor(column), Math.floor(row)];
    const [file, rank] =
      this.bottom === "white" ? [x, this.ranks - 1 - y] : [this.files - 1 - x, y];
    return `${String.fromCharCode(FILE_A + file)}${rank + 1}`;
  }

  /** The squares' names, row by row from the top. */
  rows() {
    return Array.from({ length: this.ranks }, (_, row) =>
      Array.from({ length: this.files }, (_, column) => this.squareAt({ column, row }) ?? ""),
    );
  }

  /**
   * As on any board, each player has a light square at the right hand.
   * @param {string} square
   */
  isLight(square) {
    return (this.files - (square.charCodeAt(0) - FILE_A) + Number(square.slice(1))) % 2 === 0;
  }

  /**
   * @param {string} one
   * @param {string} other
   */
  distance(one, other) {
    const [a, b] = [this.spotOf(one), this.spotOf(other)];
    return Math.hypot(a.column - b.column, a.row - b.row);
  }
}

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 */
export function placeAt(element, { column, row }) {
  element.style.setProperty("--column", String(column));
  element.style.setProperty("--row", String(row));
}
