// Trying again where a mistake was made.

import { button } from "../common/controls.js";
import { moveNumber } from "../common/words.js";

/** @import { MoveNode } from "../moves/tree.js" */
/** @import { Host, Solver } from "../solve/solver.js" */
/** @import { Study } from "./study.js" */

/**
 * @param {Solver} solver
 * @param {Study} study
 * @param {MoveNode} node The node after the mistake.
 * @param {{ retry: (node: MoveNode) => unknown, leave: (node: MoveNode) => unknown, onScene: Host["onScene"] }} view
 */
export async function retry(solver, study, node, { retry, leave, onScene }) {
  const [remark, { parent, move }] = [study.remarkOn(node), node];
  if (!remark || !parent || !move) return;
  const own =
    study.review?.judged.filter((it) => it.remark.isError && it.node.move?.side === move.side) ??
    [];
  const next = own[own.findIndex((it) => it.node === node) + 1];
  const played = `${moveNumber(move)} ${move.san}${remark.mark ?? ""}`;
  const problem = {
    place: study.tree.placeOf(parent),
    solution: remark.solution ?? remark.best.slice(0, 1).map(({ uci }) => uci),
    task: `${played} was played here.`,
    moral: `${played} ${remark.reason}.`,
    played: move.uci,
  };
  await solver.start(problem, {
    onScene,
    buttons: (isOver) => [
      isOver && next && button("Next error", () => retry(next.node), { look: "primary" }),
      button("Back to the review", () => leave(node)),
    ],
  });
}
