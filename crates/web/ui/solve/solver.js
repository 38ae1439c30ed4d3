// Solving one position, to the end of its tactic. Nothing that would give the answer away is shown.

import { arrowFor, legalHands } from "../board/moving.js";
import { button } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { capitalised, lineText } from "../common/words.js";
import { tellMove } from "../moves/feedback.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Child } from "../common/dom.js" */
/** @import { Choice, Grade, Place, Ruling, Scene } from "../protocol.js" */

/**
 * @typedef {object} Problem Moves are in UCI notation.
 * @property {Place} place
 * @property {string[]} solution The solver's moves, with the answers between them.
 * @property {string} task
 * @property {string} [moral] What is said afterwards.
 * @property {string} [played] A move that is to be bettered.
 * @property {boolean} [wasHinted]
 * @property {string[]} [alternatives] In a repertoire, the only other moves that are right.
 */

/**
 * @typedef {object} Host
 * @property {(isOver: boolean) => Child[]} buttons
 * @property {(scene: Scene) => void} [onScene]
 * @property {() => void} [onHint]
 * @property {(grade: Grade) => unknown} [onGrade] Once, as soon as the grade is certain.
 */

/**
 * @typedef {object} Run
 * @property {Problem} problem
 * @property {Host} host
 * @property {Place} place How far it has come.
 * @property {string[]} rest
 * @property {Scene} [scene] While a move is awaited.
 * @property {Grade} [grade]
 */

const ANSWER_MILLISECONDS = 400;

export class Solver {
  #task = html("p", { class: "faint" });
  #verdict = html("p", { role: "status" });
  #moral = html("p");
  #buttons = html("div", { class: "row" });
  #waiting = new Latest();
  /** @type {Run | undefined} */
  #run;
  #backend;
  #board;

  /**
   * @param {Backend} backend
   * @param {Board} board
   * @param {string} title
   */
  constructor(backend, board, title) {
    this.#backend = backend;
    this.#board = board;
    this.heading = html("h2", {}, title);
    this.element = html(
      "section",
      { class: "solver", "aria-label": title, tabindex: -1, hidden: true },
      this.heading,
      this.#task,
      this.#verdict,
      this.#moral,
      this.#buttons,
    );
  }

  get isActive() {
    return this.#run !== undefined;
  }

  /**
   * @param {Problem} problem
   * @param {Host} host
   */
  async start(problem, host) {
    const { place, solution, task, played, alternatives } = problem;
    const scene = await this.#backend.ask("look", place, { signal: this.#waiting.restart() });
    this.#run = {
      problem,
      host,
      place,
      rest: solution,
      grade: problem.wasHinted ? "hard" : undefined,
    };
    this.#task.textContent = task;
    this.element.hidden = false;
    const wanted = alternatives
      ? "Play your move"
      : played
        ? "Find a better move"
        : "Find the best move";
    this.#ask(this.#run, scene, `${wanted} for ${capitalised(scene.turn)}.`, "");
  }

  stop() {
    this.#waiting.stop();
    this.#run = undefined;
    this.element.hidden = true;
  }

  /** @param {string} text */
  async type(text) {
    const run = this.#run;
    if (!run?.scene) throw new Error("no move is asked for now");
    const choice = await this.#backend.ask("understand", { place: run.place, text });
    if (run === this.#run) await this.#attempt(run, choice);
  }

  /**
   * @param {Run} run
   * @param {Choice} choice
   */
  async #attempt(run, { uci, san }) {
    const { scene } = run;
    if (!scene) return;
    const signal = this.#waiting.restart();
    run.scene = undefined;
    try {
      await this.#show(run, [uci], signal);
      const { fault, rest } = await this.#rule(run, uci, signal);
      if (fault) {
        this.#grade(run, "again");
        return this.#ask(run, scene, `${san} ${fault}. Try another move.`, "mistake");
      }
      const expected = scene.choices.find((it) => it.uci === run.rest[0] && it.uci !== uci);
      const [answer, ...later] = rest;
      if (!answer) {
        const other =
          expected && !run.problem.alternatives ? `, and as good as ${expected.san}` : "";
        this.#finish(run, `${san} is right${other}.`, "praised");
        // A repertoire's comment is on its first move.
        if (expected && run.problem.alternatives) this.#moral.textContent = "";
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, ANSWER_MILLISECONDS));
      const next = await this.#show(run, [uci, answer], signal);
      [run.place, run.rest] = [after(run.place, [uci, answer]), later];
      this.#ask(run, next, `${san} is right. Go on after ${next.last?.san}.`, "praised");
    } catch (error) {
      if (!signal.aborted) this.#ask(run, scene, "That move could not be checked.", "");
      throw error;
    }
  }

  /**
   * @param {Run} run
   * @param {string} uci
   * @param {AbortSignal} signal
   * @returns {Promise<Ruling>}
   */
  async #rule({ problem, place, rest }, uci, signal) {
    const { alternatives, played } = problem;
    if (uci === played && place === problem.place)
      return { fault: "is the error that was made", rest: [] };
    if (uci === rest[0]) return { fault: null, rest: rest.slice(1) };
    if (alternatives)
      return { fault: alternatives.includes(uci) ? null : "is not in the repertoire", rest: [] };
    return this.#backend.ask("attempt", { place, solution: rest, uci }, { signal });
  }

  /** @param {Run} run */
  #hint(run) {
    const from = run.scene?.choices.find(({ uci }) => uci === run.rest[0])?.from;
    const piece = run.scene?.pieces.find(({ square }) => square === from);
    if (!piece) return;
    run.grade ??= "hard";
    run.host.onHint?.();
    this.#board.point([{ from: piece.square, to: piece.square, look: "best" }]);
    Object.assign(this.#verdict, {
      textContent: `Move the ${piece.kind.name} on ${from}.`,
      className: "",
    });
  }

  /** @param {Run} run */
  async #reveal(run) {
    const signal = this.#waiting.restart();
    run.scene = undefined;
    this.#grade(run, "again");
    const steps = await this.#backend.ask("replay", after(run.place, run.rest), { signal });
    await this.#show(run, run.rest, signal);
    this.#finish(run, `The answer is ${lineText(steps.slice(-run.rest.length))}.`, "");
  }

  /**
   * @param {Run} run
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  async #show({ place, host }, moves, signal) {
    const scene = await this.#backend.ask("look", after(place, moves), { signal });
    this.#board.show(scene);
    host.onScene?.(scene);
    tellMove(scene);
    return scene;
  }

  /**
   * @param {Run} run
   * @param {Grade} grade
   */
  #grade(run, grade) {
    if (run.grade === "again") return;
    run.grade = grade;
    run.host.onGrade?.(grade);
  }

  /**
   * @param {Run} run
   * @param {Scene} scene
   * @param {string} text
   * @param {string} look
   */
  #ask(run, scene, text, look) {
    run.scene = scene;
    run.host.onScene?.(scene);
    this.#board.show(
      scene,
      legalHands(this.#board, scene, (choice) => this.#attempt(run, choice)),
    );
    const isAtStart = run.place === run.problem.place;
    this.#board.point(isAtStart ? arrowFor(scene, run.problem.played, "error") : []);
    this.#moral.textContent = "";
    this.#say(text, look, [
      button("Hint", () => this.#hint(run), { icon: "hint" }),
      button("Show the answer", () => this.#reveal(run)),
      ...run.host.buttons(false),
    ]);
  }

  /**
   * @param {Run} run
   * @param {string} text
   * @param {string} look
   */
  #finish(run, text, look) {
    this.#grade(run, run.grade ?? "good");
    this.#moral.textContent = run.problem.moral ?? "";
    this.#say(text, look, run.host.buttons(true));
  }

  /**
   * @param {string} text
   * @param {string} look
   * @param {Child[]} buttons
   */
  #say(text, look, buttons) {
    Object.assign(this.#verdict, { textContent: text, className: look });
    setChildren(this.#buttons, buttons);
    this.element.closest(".panel")?.scrollTo(0, 0);
    // The button that led here is gone, and the keyboard must go on from somewhere.
    if (!document.activeElement?.closest(".board, .entry"))
      this.element.focus({ preventScroll: true });
  }
}

/** @type {(place: Place, moves: string[]) => Place} */
export const after = (place, moves) => ({ ...place, moves: [...place.moves, ...moves] });
