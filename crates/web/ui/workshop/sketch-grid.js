// The squares round a piece, which are clicked to give it moves.

import { drawPiece } from "../board/drawings.js";
import { html, setChildren, svg } from "../common/dom.js";
import { drawMark } from "./portrait.js";

/** @import { Mark, Stride } from "../protocol.js" */

/** @typedef {Pick<Stride, "right" | "ahead">} Offset */

/** The longest step that the notation has. */
const RADIUS = 3;
const SPAN = Array.from({ length: 2 * RADIUS + 1 }, (_, index) => index - RADIUS);
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(one: Offset, other: Offset) => boolean} */
export const isSameSquare = (one, other) => one.right === other.right && one.ahead === other.ahead;

/** @param {Offset} offset */
function inWords({ right, ahead }) {
  const parts = [
    ahead && `${Math.abs(ahead)} ${ahead > 0 ? "ahead" : "back"}`,
    right && `${Math.abs(right)} ${right > 0 ? "right" : "left"}`,
  ];
  return parts.filter(Boolean).join(", ") || "The piece";
}

export class SketchGrid {
  #cells = SPAN.toReversed().flatMap((ahead) =>
    SPAN.map((right) => ({
      right,
      ahead,
      element: html("button", {
        type: "button",
        class: (right + ahead) % 2 === 0 && "dark",
        "aria-label": inWords({ right, ahead }),
        tabindex: right === 0 && ahead === 1 ? 0 : -1,
      }),
    })),
  );
  element = html(
    "div",
    { class: "sketch-grid diagram", role: "group", "aria-label": "Squares" },
    ...this.#cells.map((cell) => cell.element),
  );

  /** @param {(offset: Offset) => void} onClick */
  constructor(onClick) {
    for (const { right, ahead, element } of this.#cells) {
      element.addEventListener("click", () => (right || ahead) && onClick({ right, ahead }));
      element.addEventListener("focus", () => {
        for (const it of this.#cells) it.element.tabIndex = it.element === element ? 0 : -1;
      });
      element.addEventListener("keydown", (event) => {
        const step = ARROWS[event.key];
        if (!step) return;
        event.preventDefault();
        const next = { right: right + step[0], ahead: ahead + step[1] };
        this.#cells.find((it) => isSameSquare(it, next))?.element.focus();
      });
    }
  }

  /**
   * @param {string} letter
   * @param {Stride[]} strides The squares that were clicked.
   * @param {Mark[]} marks All that the piece reaches by them.
   */
  show(letter, strides, marks) {
    for (const cell of this.#cells) {
      if (!cell.right && !cell.ahead) {
        setChildren(cell.element, [drawPiece({ letter: letter.toUpperCase(), name: "" }, "white")]);
        continue;
      }
      const own = marks.filter((mark) => isSameSquare(mark, cell));
      cell.element.ariaPressed = String(strides.some((it) => isSameSquare(it, cell)));
      setChildren(cell.element, [
        svg(
          "svg",
          { viewBox: "-0.5 -0.5 1 1", "aria-hidden": "true" },
          ...own.map((mark) => drawMark({ ...mark, right: 0, ahead: 0 })),
        ),
      ]);
    }
  }
}
