// Undo and redo, by button and by key.

import { iconButton } from "../common/controls.js";
import { isForControl } from "../common/dom.js";

export class UndoButtons {
  #undo;
  #redo;

  /** @param {(direction: "undo" | "redo") => unknown} step The keys work while the buttons show. */
  constructor(step) {
    this.#undo = iconButton("Undo the last edit", "undo", () => void step("undo"));
    this.#redo = iconButton("Redo", "redo", () => void step("redo"));
    this.elements = [this.#undo, this.#redo];
    addEventListener("keydown", (event) => {
      const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
      if ((key !== "z" && key !== "y") || !this.#undo.checkVisibility() || isTyping(event)) return;
      event.preventDefault();
      step(key === "y" || event.shiftKey ? "redo" : "undo");
    });
  }

  /** @param {{ canUndo: boolean, canRedo: boolean }} history */
  show({ canUndo, canRedo }) {
    this.#undo.disabled = !canUndo;
    this.#redo.disabled = !canRedo;
  }
}

/**
 * A field undoes its own typing, but the move field is empty again after each move.
 * @param {Event} event
 */
function isTyping(event) {
  const { target } = event;
  const isIdle =
    target instanceof HTMLInputElement &&
    (target.type === "radio" || (target.closest(".entry") && !target.value));
  return isForControl(event) && !isIdle;
}
