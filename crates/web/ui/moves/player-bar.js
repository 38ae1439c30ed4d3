// The strip above or below the board: who plays there, what they took, and their clock.

import { drawPiece } from "../board/drawings.js";
import { html, setChildren } from "../common/dom.js";
import { opponent } from "../common/words.js";

/** @import { Board } from "../board/board.js" */
/** @import { Scene, Side } from "../protocol.js" */

/** Below this a clock turns red and shows tenths. */
export const HURRY_MILLISECONDS = 10_000;

/** The two bars of a board. Iterating gives each side with its own. */
export class PlayerBars {
  #above;
  #below;
  elements;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#above = new PlayerBar(board);
    this.#below = new PlayerBar(board);
    this.elements = { above: this.#above.element, below: this.#below.element };
  }

  /** @returns {Generator<[Side, PlayerBar]>} */
  *[Symbol.iterator]() {
    const { bottom } = this.#board.geometry;
    yield [bottom, this.#below];
    yield [opponent(bottom), this.#above];
  }
}

class PlayerBar {
  #who = html("div", { class: "who" });
  #clock = html("div", { class: "clock", role: "timer", hidden: true });
  #pause = html("span", { class: "chip pause", hidden: true }, "Paused");
  #hand = html("div", { class: "hand" });
  element = html("div", { class: "player-bar" }, this.#who, this.#hand, this.#pause, this.#clock);
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {Side} side
   * @param {Scene} scene
   * @param {string} name
   * @param {string} [rating]
   */
  show(side, scene, name, rating) {
    const { captured, lead, note } = scene.standings[side];
    const label = `Captured: ${captured.map((kind) => kind.name).join(", ")}`;
    const figures = captured.map((kind) => drawPiece(kind, opponent(side)));
    const isToMove = scene.turn === side && !scene.ending;
    this.#clock.ariaLabel = `${side} clock`;
    const pocket = this.#board.pockets[side].element;
    if (pocket.parentNode !== this.#hand) this.#hand.replaceChildren(pocket);
    setChildren(this.#who, [
      html("span", {
        class: `disc ${side}${isToMove ? " to-move" : ""}`,
        role: "img",
        "aria-label": isToMove ? `${side}, to move` : side,
      }),
      html("strong", {}, name),
      rating && html("span", { class: "faint" }, rating),
      note && html("span", { class: "chip" }, note),
      figures.length > 0 &&
        html("span", { class: "captured", role: "img", "aria-label": label }, ...figures),
      lead > 0 && html("span", { class: "faint" }, `+${lead}`),
    ]);
  }

  /** @param {boolean} isPaused */
  showPause(isPaused) {
    this.#pause.hidden = !isPaused;
  }

  /**
   * @param {number | null} milliseconds
   * @param {boolean} isRunning
   */
  showClock(milliseconds, isRunning) {
    this.#clock.hidden = milliseconds === null;
    if (milliseconds === null) return;
    this.#clock.classList.toggle("running", isRunning);
    this.#clock.classList.toggle("hurry", milliseconds < HURRY_MILLISECONDS);
    const text = clockText(milliseconds);
    if (this.#clock.textContent !== text) this.#clock.textContent = text;
  }
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @param {number} value */
  const padded = (value) => String(value).padStart(2, "0");
  const tenths = milliseconds < HURRY_MILLISECONDS ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}${tenths}`;
}
