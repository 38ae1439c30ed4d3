// The small board on which a designer moves both sides.

import { Board } from "../board/board.js";
import { legalHands } from "../board/moving.js";
import { button } from "../common/controls.js";
import { html } from "../common/dom.js";
import { capitalised } from "../common/words.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Rules, Scene } from "../protocol.js" */

/** @typedef {{ rules: Rules, moves: string[], scene: Scene, before?: Step }} Step */

export class Trial {
  #board = new Board();
  #status = html("p", { role: "status" });
  #back = button("Take back", () => this.#show(this.#step?.before), { icon: "undo" });
  #reset = button("Reset", () => this.#show(this.#first), { icon: "again" });
  element = html(
    "div",
    { class: "trial", role: "group", "aria-label": "Trial board" },
    this.#board.pockets.black.element,
    this.#board.element,
    this.#board.pockets.white.element,
    this.#status,
    html("div", { class: "row" }, this.#back, this.#reset),
  );
  /** @type {Step | undefined} */
  #first;
  /** @type {Step | undefined} */
  #step;
  #backend;

  /** @param {Backend} backend */
  constructor(backend) {
    this.#backend = backend;
    this.#back.disabled = this.#reset.disabled = true;
  }

  /**
   * The moves so far stay if the rules do, as when a comment is edited.
   * @param {Rules} rules
   * @param {Scene} scene Their start.
   */
  setUp(rules, scene) {
    if (JSON.stringify(rules) === JSON.stringify(this.#first?.rules)) return;
    this.#first = { rules, moves: [], scene };
    this.#show(this.#first);
  }

  /** @param {Step | undefined} step */
  #show(step) {
    if (!step) return;
    this.#step = step;
    const { rules, scene, before } = step;
    const hands = legalHands(this.#board, scene, async ({ uci }) => {
      const place = { rules, moves: [...step.moves, uci] };
      const after = await this.#backend.ask("look", place);
      if (step === this.#step) this.#show({ ...place, scene: after, before: step });
    });
    this.#board.show(scene, scene.ending ? undefined : hands);
    this.#back.disabled = this.#reset.disabled = !before;
    const state = [
      !before && "Try the pieces here",
      `${capitalised(scene.turn)} to move`,
      scene.standings[scene.turn].note,
    ];
    this.#status.textContent = `${scene.ending?.text ?? state.filter(Boolean).join(". ")}.`;
    this.#status.className = scene.ending ? "ending" : "faint";
  }
}
