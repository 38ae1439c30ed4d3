// A study's positions as questions for a pupil.

import { lineAfter } from "../moves/tree.js";

/** @import { MoveNode } from "../moves/tree.js" */
/** @import { Question } from "../solve/worksheet.js" */
/** @import { Study } from "./study.js" */

/** A longer line is a game, and no solution. */
const LONGEST_SOLUTION = 11;

/** @param {MoveNode | undefined} node */
const isPraised = (node) =>
  node?.move?.notes.glyphs.some(([, symbol]) => symbol === "!" || symbol === "!!");

/**
 * What the study itself has as the answer in a position: a review's better line, a line that starts
 * with a move marked as good, or the few moves after a position that was set up.
 * @param {Study} study
 * @param {MoveNode} node
 * @returns {Question}
 */
export function questionAt(study, node) {
  const place = study.tree.placeOf(node);
  const first = node.children.find(isPraised) ?? node.children[0];
  if (!first) return { place };
  const [remark, line] = [study.remarkOn(first), [first, ...lineAfter(first)]];
  if (remark?.isError)
    return {
      place,
      solution: remark.solution ?? undefined,
      moral: `${first.move?.san} ${remark.reason}.`,
    };
  if (remark || !(isPraised(first) || (!node.parent && line.length <= LONGEST_SOLUTION)))
    return { place };
  let length = 1;
  while (line[length + 1] && (line.length <= LONGEST_SOLUTION || isPraised(line[length + 1])))
    length += 2;
  return { place, solution: line.slice(0, length).flatMap(({ move }) => move?.uci ?? []) };
}

/**
 * The positions of the main line before each mistake, blunder and move marked as good. If there are
 * none, it is the current one.
 * @param {Study} study
 */
export function questionsOf(study) {
  /** @param {MoveNode} node */
  const isAsked = (node) =>
    isPraised(node) || ["mistake", "blunder"].includes(study.remarkOn(node)?.judgement ?? "");
  const nodes = [study.tree.root, ...lineAfter(study.tree.root)].filter((it) =>
    it.children.some(isAsked),
  );
  return (nodes.length > 0 ? nodes : [study.node]).map((node) => questionAt(study, node));
}
