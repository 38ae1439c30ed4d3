// What one side can play from off the board: its pieces in hand, and a pass.

import { html, setChildren } from "../common/dom.js";
import { drawPiece } from "./drawings.js";

/** @import { Kind, Side } from "../protocol.js" */
/** @import { Board } from "./board.js" */

/** A press that strays less than this, in pixels, is a click. */
const SLACK = 6;

/**
 * Where the moves of a piece in hand start from.
 * @param {Kind} kind
 */
export const placeInHand = (kind) => `${kind.letter}@`;

export class Pocket {
  element = html("div", { class: "pocket", role: "group", hidden: true });
  /** @type {Map<string, HTMLButtonElement>} By their places. */
  #buttons = new Map();
  #pass = html("button", { type: "button" }, "Pass");
  /** @type {string | undefined} */
  #letters;
  #board;
  #side;

  /**
   * @param {Board} board
   * @param {Side} side
   */
  constructor(board, side) {
    this.#board = board;
    this.#side = side;
    this.element.ariaLabel = `In ${side}'s hand`;
    this.#pass.addEventListener("click", () => board.pass());
  }

  /**
   * @param {Kind[]} hand
   * @param {{ canDrop: boolean, canPass: boolean, premove?: string }} state
   */
  show(hand, { canDrop, canPass, premove }) {
    // The buttons stay while the hand does, and so keep the focus and a drag.
    const letters = hand.map(({ letter, name }) => letter + name).join();
    if (letters !== this.#letters) this.#fill(hand);
    this.#letters = letters;
    for (const [place, button] of this.#buttons) {
      button.disabled = !canDrop;
      button.ariaPressed = String(canDrop && place === this.#board.selected);
      button.classList.toggle("premove", canDrop && place === premove);
    }
    this.#pass.hidden = !canPass;
    this.element.hidden = hand.length === 0 && !canPass;
  }

  /** @param {Kind[]} hand */
  #fill(hand) {
    const kinds = new Map(hand.map((kind) => [placeInHand(kind), kind]));
    this.#buttons.clear();
    for (const [place, kind] of kinds) {
      const count = hand.filter(({ letter }) => letter === kind.letter).length;
      const button = html(
        "button",
        { type: "button", "aria-label": `${kind.name}, ${count} in hand` },
        drawPiece(kind, this.#side),
        count > 1 && html("span", {}, String(count)),
      );
      this.#watch(button, place, kind);
      this.#buttons.set(place, button);
    }
    setChildren(this.element, [...this.#buttons.values(), this.#pass]);
  }

  /**
   * A click picks the piece up or puts it back, and a drag drops it where it ends.
   * @param {HTMLButtonElement} button
   * @param {string} place
   * @param {Kind} kind
   */
  #watch(button, place, kind) {
    const board = this.#board;
    const carried = html("div", { class: "carried-from-hand" }, drawPiece(kind, this.#side));
    const toggle = () => board.choose(board.selected === place ? undefined : place);
    /** @type {PointerEvent | undefined} */
    let press;
    // Only the keyboard's click has no press before it.
    button.addEventListener("click", ({ detail }) => detail === 0 && toggle());
    button.addEventListener("pointerdown", (event) => {
      press = event.button === 0 && !button.disabled ? event : undefined;
      if (press) button.setPointerCapture(event.pointerId);
    });
    button.addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
      if (!press || Math.hypot(x - press.clientX, y - press.clientY) < SLACK) return;
      if (board.selected !== place) toggle();
      const width = `${board.element.clientWidth / board.geometry.files}px`;
      Object.assign(carried.style, { left: `${x}px`, top: `${y}px`, width });
      button.append(carried);
    });
    button.addEventListener("pointerup", (event) => {
      if (carried.isConnected) board.dropFromHand(board.geometry.squareAt(board.spotAt(event)));
      else if (press) toggle();
    });
    button.addEventListener("lostpointercapture", () => {
      press = undefined;
      carried.remove();
    });
  }
}
