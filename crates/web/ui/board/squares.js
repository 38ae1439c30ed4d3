// A board's squares: a grid that a screen reader reads and the arrow keys walk.

import { html, setChildren } from "../common/dom.js";

/** @import { Geometry } from "./geometry.js" */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Squares {
  element = html("div", { class: "squares", role: "grid", "aria-label": "Board" });
  /** @type {Map<string, HTMLElement>} */
  cells = new Map();
  #cursor = "e2";
  #choose;

  /** @param {(square: string | undefined) => void} choose Nothing means Escape. */
  constructor(choose) {
    this.#choose = choose;
  }

  /** @param {Geometry} geometry */
  lay(geometry) {
    const hadFocus = this.element.contains(document.activeElement);
    this.cells.clear();
    const rows = geometry.rows().map((squares, row) => {
      const cells = squares.map((square, column) => {
        const cell = html("div", {
          role: "gridcell",
          tabindex: -1,
          class: geometry.isLight(square) ? "light" : "dark",
          "data-square": square,
          "data-file": row === geometry.ranks - 1 && square[0],
          "data-rank": column === 0 && square.slice(1),
        });
        cell.append(html("span"));
        cell.addEventListener("keydown", (event) => this.#press(event, square, geometry));
        // Screen readers click without a pointer.
        cell.addEventListener("click", (event) => event.detail === 0 && this.#choose(square));
        this.cells.set(square, cell);
        return cell;
      });
      return html("div", { role: "row" }, ...cells);
    });
    setChildren(this.element, rows);
    this.#moveCursor(this.cells.has(this.#cursor) ? this.#cursor : "a1", hadFocus);
  }

  focus() {
    this.#moveCursor(this.#cursor, true);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} square
   * @param {Geometry} geometry
   */
  #press(event, square, geometry) {
    const step = STEPS[event.key];
    if (step) {
      const { column, row } = geometry.spotOf(square);
      this.#moveCursor(
        geometry.squareAt({ column: column + step[0], row: row + step[1] }) ?? square,
        true,
      );
    } else if (event.key === "Enter" || event.key === " ") this.#choose(square);
    else if (event.key === "Escape") this.#choose(undefined);
    else return;
    event.preventDefault();
  }

  /**
   * @param {string} square
   * @param {boolean} takesFocus
   */
  #moveCursor(square, takesFocus) {
    this.cells.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#cursor = square;
    this.cells.get(square)?.setAttribute("tabindex", "0");
    if (takesFocus) this.cells.get(square)?.focus();
  }
}
