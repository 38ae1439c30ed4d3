// Trying again where a mistake was made. Nothing that would give the answer away is shown.

import { arrowFor, legalHands } from "../board/moving.js";
import { button } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { capitalised, moveNumber } from "../common/words.js";
import { tellMove } from "../moves/feedback.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Board } from "../board/board.js" */
/** @import { MoveNode } from "../moves/tree.js" */
/** @import { Choice, Place, Remark, Scene } from "../protocol.js" */
/** @import { Study } from "./study.js" */

export class Retry {
  #verdict = html("p", { role: "status" });
  #task = html("p", { class: "faint" });
  #buttons = html("div", { class: "row" });
  element = html(
    "section",
    { class: "retry", "aria-label": "Try again", tabindex: -1, hidden: true },
    html("h2", {}, "Try again"),
    this.#task,
    this.#verdict,
    this.#buttons,
  );
  #waiting = new Latest();
  /** @type {{ study: Study, node: MoveNode, remark: Remark, place: Place, scene: Scene } | undefined} */
  #puzzle;
  #backend;
  #board;
  #leave;

  /**
   * @param {Backend} backend
   * @param {Board} board
   * @param {(node: MoveNode) => unknown} leave
   */
  constructor(backend, board, leave) {
    this.#backend = backend;
    this.#board = board;
    this.#leave = leave;
  }

  /** The position in which a move is looked for, if one is. */
  get place() {
    return this.#puzzle?.place;
  }

  /**
   * @param {Study} study
   * @param {MoveNode} node The node after the mistake.
   */
  async start(study, node) {
    const remark = study.remarkOn(node);
    if (!remark || !node.parent || !node.move) return;
    const place = study.tree.placeOf(node.parent);
    const scene = await this.#backend.ask("look", place, { signal: this.#waiting.restart() });
    this.#puzzle = { study, node, remark, place, scene };
    this.#task.textContent = `${moveNumber(node.move)} ${node.move.san}${remark.mark ?? ""} was played here.`;
    this.element.hidden = false;
    this.#ask(`Find a better move for ${capitalised(scene.turn)}.`, "");
  }

  stop() {
    this.#waiting.stop();
    this.#puzzle = undefined;
    this.element.hidden = true;
  }

  /** @param {Choice} choice */
  async attempt({ uci, san }) {
    if (!this.#puzzle) return;
    const [{ place, remark, node }, signal] = [this.#puzzle, this.#waiting.restart()];
    await this.#showAfter(uci, signal);
    if (uci === remark.best[0]?.uci) return this.#finish(`${san} is the best move.`, "praised");
    const tried =
      uci === node.move?.uci
        ? remark
        : await this.#backend.ask("attempt", { place, uci }, { signal });
    if (tried.isError)
      this.#ask(`${san} ${tried.reason ?? "is no better"}. Try another move.`, tried.judgement);
    else
      this.#finish(`${san} is a good move. Tabiya’s choice was ${remark.best[0]?.san}.`, "praised");
  }

  async #reveal() {
    const best = this.#puzzle?.remark.best[0];
    if (!best) return;
    await this.#showAfter(best.uci, this.#waiting.restart());
    this.#finish(`${best.san} was best.`, "");
  }

  /**
   * @param {string} uci
   * @param {AbortSignal} signal
   */
  async #showAfter(uci, signal) {
    if (!this.#puzzle) return;
    const { place } = this.#puzzle;
    const scene = await this.#backend.ask(
      "look",
      { ...place, moves: [...place.moves, uci] },
      { signal },
    );
    this.#board.show(scene);
    tellMove(scene);
  }

  /**
   * @param {string} text
   * @param {string} look
   */
  #ask(text, look) {
    if (!this.#puzzle) return;
    const { scene, node } = this.#puzzle;
    this.#board.show(
      scene,
      legalHands(this.#board, scene, (choice) => this.attempt(choice)),
    );
    this.#board.point(arrowFor(scene, node.move?.uci, "error"));
    this.#say(
      text,
      look,
      button("Show the answer", () => this.#reveal()),
    );
  }

  /**
   * @param {string} text
   * @param {string} look
   */
  #finish(text, look) {
    if (!this.#puzzle) return;
    const { study, node } = this.#puzzle;
    const errors =
      study.review?.judged.filter(
        (it) => it.remark.isError && it.node.move?.side === node.move?.side,
      ) ?? [];
    const next = errors[errors.findIndex((it) => it.node === node) + 1];
    this.#say(
      text,
      look,
      next && button("Next error", () => this.start(study, next.node), { look: "primary" }),
    );
  }

  /**
   * @param {string} text
   * @param {string} look
   * @param {HTMLElement | undefined} action
   */
  #say(text, look, action) {
    const node = this.#puzzle?.node;
    Object.assign(this.#verdict, { textContent: text, className: look });
    setChildren(this.#buttons, [
      action,
      node && button("Back to the review", () => this.#leave(node)),
    ]);
    // The button that led here is gone, and the keyboard must go on from somewhere.
    if (!document.activeElement?.closest(".board, .entry"))
      this.element.focus({ preventScroll: true });
  }
}
