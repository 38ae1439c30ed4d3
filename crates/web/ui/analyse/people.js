// What people of a rating would play in the current position.

import { html, setChildren } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { guarded } from "../common/notices.js";
import { load, store } from "../common/storage.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { LikelyMove, Place, Step } from "../protocol.js" */

const RATINGS = [800, 1000, 1200, 1400, 1600, 1800, 2000, 2200, 2400];
const DEFAULT_RATING = 1600;
const SHOWN_MOVES = 4;
const LEAST_PROBABILITY = 0.01;

export class PeopleRow {
  #backend;
  #play;
  #asking = new Latest();
  #rating = html("select", { "aria-label": "People’s rating" });
  #moves = html("span", { class: "likely" });
  /** @type {Place | undefined} */
  #place;
  element = html(
    "div",
    { class: "people", role: "group", "aria-label": "What people play" },
    this.#rating,
    this.#moves,
  );

  /**
   * @param {Backend} backend
   * @param {(moves: Step[]) => unknown} play
   */
  constructor(backend, play) {
    this.#backend = backend;
    this.#play = play;
    const chosen = load("people") ?? DEFAULT_RATING;
    for (const rating of RATINGS)
      this.#rating.add(new Option(`People at ${rating}`, String(rating), false, rating === chosen));
    this.#rating.addEventListener("change", () => {
      store("people", Number(this.#rating.value));
      void this.show(this.#place);
    });
  }

  /** @type {(place: Place | undefined) => Promise<void>} Nothing empties the row. */
  show = guarded(async (place) => {
    const signal = this.#asking.restart();
    this.#place = place;
    this.#moves.replaceChildren();
    if (!place) return;
    const rating = Number(this.#rating.value);
    const moves = await this.#backend.ask("predict", { place, rating }, { signal });
    const usual = moves.filter(({ probability }) => probability >= LEAST_PROBABILITY);
    setChildren(
      this.#moves,
      usual.slice(0, SHOWN_MOVES).map((move) => this.#draw(move)),
    );
  });

  /** @param {LikelyMove} move */
  #draw({ step, probability }) {
    const share = html("span", { class: "faint" }, `${Math.round(100 * probability)}%`);
    const element = html("button", { type: "button" }, `${step.san} `, share);
    element.addEventListener("click", () => this.#play([step]));
    return element;
  }
}
