// A review: the chart, each side's accuracy, a word on the current move, and the list of errors.

import { button } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { capitalised, moveNumber, scoreText, SIDES, tag } from "../common/words.js";
import { Chart } from "./chart.js";
import { canReview } from "./study.js";

/** @import { MoveNode } from "../moves/tree.js" */
/** @import { Remark, Side } from "../protocol.js" */
/** @import { Study } from "./study.js" */

/** @typedef {{ node: MoveNode, remark: Remark }} Judged */

const ERRORS = [
  ["inaccuracy", "inaccuracies"],
  ["mistake", "mistakes"],
  ["blunder", "blunders"],
];

/** @param {Judged} judged */
const moveText = ({ node: { move }, remark }) =>
  move ? `${moveNumber(move)} ${move.san}${remark.mark ?? ""}` : "";

export class ReportPanel {
  element = html("div", { class: "report" });
  #comment = html("div", { class: "comment" });
  #progress = html("progress", { "aria-label": "Review" });
  /** @type {Chart | undefined} */
  #chart;
  #listener;

  /** @param {{ start: () => unknown, go: (node: MoveNode) => unknown, retry: (node: MoveNode) => unknown }} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {number} share */
  showProgress(share) {
    this.#progress.value = share;
  }

  /** @param {Study} study */
  show(study) {
    const { review, tree } = study;
    this.#chart = undefined;
    if (study.isUnderReview)
      return this.#showOnly("Tabiya is going through the game…", this.#progress);
    if (!canReview(tree)) return this.#showOnly("Reviews are for chess and Chess960.");
    if (!tree.root.children[0])
      return this.#showOnly("Play some moves, or open a game, to have them reviewed.");
    const start = button("Review the game", this.#listener.start, {
      icon: "chart",
      look: "primary",
    });
    if (!review)
      return this.#showOnly("Have every move judged, with a reason for each error.", start);

    const { judged, accuracy } = review;
    this.#chart = new Chart(review, (plies) =>
      this.#listener.go(judged[plies - 1]?.node ?? tree.root),
    );
    const errors = judged.filter(({ remark }) => remark.isError).map((it) => this.#errorRow(it));
    const sides = SIDES.map((side) =>
      summary(side, tag(tree.tags, side) ?? capitalised(side), accuracy[side], judged),
    );
    setChildren(this.element, [
      this.#chart.element,
      html("div", { class: "columns" }, ...sides),
      this.#comment,
      errors.length > 0 && html("ol", { class: "errors", "aria-label": "Errors" }, ...errors),
      String(review.moves) !== String(study.mainLine) && start,
    ]);
    this.mark(study);
  }

  /** @param {Study} study */
  mark({ review, node }) {
    const ply = review?.judged.findIndex((it) => it.node === node) ?? -1;
    const judged = review?.judged[ply];
    this.#chart?.mark(judged || !node.parent ? ply + 1 : undefined);
    if (!judged)
      return setChildren(this.#comment, [
        html("p", { class: "faint" }, "Step through the game, or click the chart."),
      ]);
    const { judgement, reason, isError, best, score } = judged.remark;
    setChildren(this.#comment, [
      html(
        "p",
        {},
        html("strong", {}, moveText(judged)),
        html("span", { class: `chip ${judgement}` }, capitalised(judgement)),
        html("span", { class: "faint" }, scoreText(score)),
      ),
      html("p", {}, reason && `It ${reason}. `, isError && `${best[0]?.san} was best.`),
    ]);
  }

  /**
   * @param {string} text
   * @param {HTMLElement} [control]
   */
  #showOnly(text, control) {
    setChildren(this.element, [html("div", { class: "empty" }, html("p", {}, text), control)]);
  }

  /** @param {Judged} judged */
  #errorRow(judged) {
    const move = button(moveText(judged), () => this.#listener.go(judged.node), { look: "plain" });
    move.classList.add(judged.remark.judgement);
    const retry = button("Try again", () => this.#listener.retry(judged.node));
    retry.ariaLabel = `Try again: ${moveText(judged)}`;
    return html("li", {}, move, html("span", { class: "faint" }, judged.remark.reason), retry);
  }
}

/**
 * @param {Side} side
 * @param {string} name
 * @param {number | null} accuracy
 * @param {Judged[]} judged
 */
function summary(side, name, accuracy, judged) {
  const counts = ERRORS.map(([one, many]) => {
    const count = judged.filter(
      ({ node, remark }) => node.move?.side === side && remark.judgement === one,
    ).length;
    return html("li", { class: count > 0 ? one : "faint" }, `${count} ${count === 1 ? one : many}`);
  });
  return html(
    "div",
    { class: "summary" },
    html(
      "div",
      { class: "who" },
      html("span", { class: `disc ${side}` }),
      html("strong", {}, name),
    ),
    html(
      "div",
      { class: "accuracy" },
      html("b", {}, accuracy === null ? "–" : `${Math.round(accuracy)}%`),
      html("span", { class: "faint" }, "accuracy"),
    ),
    html("ul", {}, ...counts),
  );
}
