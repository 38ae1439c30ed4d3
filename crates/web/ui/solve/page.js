// A round of puzzles or of a repertoire's positions, or one puzzle from a link.

import { Board } from "../board/board.js";
import { stage } from "../board/stage.js";
import { button, Field, iconButton, openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";
import { copy, linkTo } from "../common/files.js";
import { guarded } from "../common/notices.js";
import { load, store } from "../common/storage.js";
import { capitalised } from "../common/words.js";
import { moveEntry } from "../moves/entry.js";
import { PlayerBars } from "../moves/player-bar.js";
import { puzzleLink, readPuzzleLink } from "./links.js";
import { Solver } from "./solver.js";

/** @import { App } from "../main.js" */
/** @import { Grade, Scene } from "../protocol.js" */
/** @import { Problem } from "./solver.js" */

/**
 * @typedef {object} Round
 * @property {string} title
 * @property {(Problem & { card?: string })[]} problems One with a card is graded in the library.
 * @property {number} index
 */

export class SolvePage {
  title = "Solve";
  #board = new Board();
  #bars = new PlayerBars(this.#board);
  /** @type {Round | undefined} */
  #round = load("round", "sessionStorage");
  #solver;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#solver = new Solver(app.backend, this.#board, "Exercise");
    const panel = [this.#solver.element, moveEntry((text) => this.#solver.type(text))];
    this.element = stage(this.#board, { ...this.#bars.elements, panel });
  }

  /** @param {URLSearchParams} link */
  async enter(link) {
    if (link.size > 0) {
      this.#keep(undefined);
      this.#keep({
        title: "Puzzle",
        problems: [await readPuzzleLink(this.#app.backend, link)],
        index: 0,
      });
    }
    await this.#show();
  }

  leave() {
    this.#solver.stop();
  }

  /**
   * @param {string} title
   * @param {Round["problems"]} problems
   */
  start(title, problems) {
    this.#keep({ title, problems, index: 0 });
    return this.#app.go("solve");
  }

  /** @param {Round | undefined} round */
  #keep(round) {
    this.#round = round;
    store("round", round, "sessionStorage", { isNeeded: false });
  }

  async #show() {
    const round = this.#round;
    const problem = round?.problems[round.index];
    if (!round || !problem) return this.#close();
    const { title, problems, index } = round;
    this.#solver.heading.textContent =
      problems.length > 1 ? `${title}: ${index + 1} of ${problems.length}` : title;
    this.#board.orient((await this.#app.backend.ask("look", problem.place)).turn);
    const next = () => {
      this.#keep({ ...round, index: index + 1 });
      return this.#show();
    };
    const isLast = index + 1 === problems.length;
    await this.#solver.start(problem, {
      onScene: (scene) => this.#showBars(scene),
      onHint: () => {
        problem.wasHinted = true;
        this.#keep(round);
      },
      onGrade: guarded((/** @type {Grade} */ grade) => {
        const { card } = problem;
        // A reload must not give a second grade.
        problem.card = undefined;
        this.#keep(round);
        return card && this.#app.backend.ask("grade", { card, grade, now: Date.now() });
      }),
      buttons: (isOver) => [
        isOver && button(isLast ? "Finish" : "Next", next, { look: "primary" }),
        !isOver && problems.length > 1 && button("Skip", next),
        isOver && button("Analyse", () => this.#analyse(problem), { icon: "lens" }),
        !problem.alternatives && iconButton("Link to this puzzle", "link", () => share(problem)),
      ],
    });
  }

  /** The Back button must not lead to a page that only leads away again. */
  #close() {
    history.replaceState(null, "", "#coach");
    return this.#app.route();
  }

  /** @param {Problem} problem */
  #analyse({ place: { rules, fen, moves }, solution }) {
    const line = [...moves, ...solution].join(" ");
    const side = this.#board.geometry.bottom;
    location.href = linkTo("analyse", { variant: rules.variant, fen, moves: line, side });
  }

  /** @param {Scene} scene */
  #showBars(scene) {
    for (const [side, bar] of this.#bars) bar.show(side, scene, capitalised(side));
  }
}

/** @param {Problem} problem */
function share({ place, solution }) {
  const input = html("input", { readonly: true, value: puzzleLink(place, solution) });
  const field = new Field(
    "It does not show the answer",
    input,
    iconButton("Copy the link", "link", () => copy(input)),
  );
  openDialog("Link to this puzzle", field.element);
}
