// The layout of a page that has a board: the board as large as fits, and a panel beside it.

import { html } from "../common/dom.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Board } from "./board.js" */

/**
 * @param {Board} board
 * @param {{ above: Child, below: Child, gauge?: Child, panel: Child[] }} parts
 */
export function stage(board, { above, below, gauge, panel }) {
  const table = html(
    "div",
    { class: "table" },
    above,
    html("div", { class: "frame" }, gauge, board.element),
    below,
  );
  const element = html(
    "div",
    { class: "stage" },
    table,
    html("div", { class: "side" }, html("div", { class: "panel card" }, ...panel)),
  );
  board.element.addEventListener("resize", () => {
    element.style.setProperty("--ratio", String(board.geometry.files / board.geometry.ranks));
  });
  return element;
}
