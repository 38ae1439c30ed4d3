// A review: the chart, each side's accuracy, a word on the current move, and the list of errors.

import { button, Options } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { capitalised, moveNumber, scoreText, SIDES, tag } from "../common/words.js";
import { Chart } from "./chart.js";
import { DEEPER_NODES } from "./reviewing.js";
import { isMissed } from "./study.js";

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
  #errors = html("ol", { class: "errors", "aria-label": "Errors" });
  /** @type {Options<Side | "both">} */
  #whose = new Options("Errors of", [
    ["both", "Both"],
    ["white", "White"],
    ["black", "Black"],
  ]);
  /** @type {Judged[]} */
  #judged = [];
  #listener;

  /** @param {{ start: (nodes?: number) => unknown, cancel: () => unknown, go: (node: MoveNode) => unknown, retry: (node: MoveNode) => unknown }} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#whose.element.addEventListener("input", () => this.#listErrors());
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
      return this.#showOnly(
        "Tabiya is going through the game…",
        this.#progress,
        button("Cancel", this.#listener.cancel),
      );
    if (!tree.root.children[0])
      return this.#showOnly("Play some moves, or open a game, to have them reviewed.");
    const start = button("Review the game", () => this.#listener.start(), {
      icon: "chart",
      look: "primary",
    });
    if (!review)
      return this.#showOnly("Have every move judged, with a reason for each error.", start);

    const { judged, accuracy } = review;
    this.#chart = new Chart(review, (plies) =>
      this.#listener.go(judged[plies - 1]?.node ?? tree.root),
    );
    this.#judged = judged;
    this.#listErrors();
    const isCurrent = String(review.moves) === String(study.mainLine);
    const sides = SIDES.map((side) =>
      summary(side, tag(tree.tags, side) ?? capitalised(side), accuracy[side], judged),
    );
    setChildren(this.element, [
      this.#chart.element,
      html("div", { class: "columns" }, ...sides),
      this.#comment,
      ...(judged.some(({ remark }) => remark.isError) ? [this.#whose.element, this.#errors] : []),
      isCurrent
        ? !review.nodes && button("Review more deeply", () => this.#listener.start(DEEPER_NODES))
        : start,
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
    const { judgement, reason, isError, best, score, likelihood } = judged.remark;
    setChildren(this.#comment, [
      html(
        "p",
        {},
        html("strong", {}, moveText(judged)),
        html("span", { class: `chip ${judgement}` }, capitalised(judgement)),
        html("span", { class: "faint" }, scoreText(score)),
      ),
      html(
        "p",
        {},
        reason && `It ${reason}. `,
        isError && !isMissed(judged.remark) && `${best[0]?.san} was best.`,
      ),
      likelihood && html("p", { class: "faint" }, likelihood),
    ]);
  }

  /**
   * @param {string} text
   * @param {HTMLElement[]} controls
   */
  #showOnly(text, ...controls) {
    setChildren(this.element, [html("div", { class: "empty" }, html("p", {}, text), ...controls)]);
  }

  #listErrors() {
    const sides = this.#whose.value === "both" ? SIDES : [this.#whose.value];
    const errors = this.#judged.filter(
      ({ node, remark }) => remark.isError && sides.some((it) => it === node.move?.side),
    );
    setChildren(
      this.#errors,
      errors.map((it) => this.#errorRow(it)),
    );
  }

  /** @param {Judged} judged */
  #errorRow(judged) {
    const move = button(moveText(judged), () => this.#listener.go(judged.node), { look: "plain" });
    move.classList.add(judged.remark.judgement);
    const retry = button("Try again", () => this.#listener.retry(judged.node));
    retry.ariaLabel = `Try again: ${moveText(judged)}`;
    // What it misses is the answer to trying again.
    const reason = isMissed(judged.remark) ? "misses something stronger" : judged.remark.reason;
    return html("li", {}, move, html("span", { class: "faint" }, reason), retry);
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
