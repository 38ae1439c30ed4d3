// A study's positions as questions for a pupil.

import { lineAfter } from "../moves/tree.js";

/** @import { MoveNode } from "../moves/tree.js" */
/** @import { Question } from "../solve/worksheet.js" */
/** @import { Study } from "./study.js" */

/** A longer line is a game, and no solution. */
const LONGEST_SOLUTION = 11;

/** @type {(node: MoveNode | undefined, marks: string[]) => boolean} */
const isMarked = (node, marks) =>
  node?.move?.notes.glyphs.some(([, symbol]) => marks.includes(symbol)) ?? false;
/** @param {MoveNode | undefined} node */
const isPraised = (node) => isMarked(node, ["!", "!!"]);
/** @param {MoveNode | undefined} node */
const isBlamed = (node) => isMarked(node, ["?", "??"]);

/**
 * What the study itself has as the answer in a position: a review's better line, a line that is marked
 * as good or replaces a bad move, or the few moves after a position that was set up.
 * @param {Study} study
 * @param {MoveNode} node
 * @returns {Question}
 */
export function questionAt(study, node) {
  const [place, [played, other]] = [study.tree.placeOf(node), node.children];
  const [remark, praised] = [played && study.remarkOn(played), node.children.find(isPraised)];
  if (remark?.isError && !praised)
    return {
      place,
      solution: remark.solution ?? undefined,
      moral: `${played?.move?.san} ${remark.reason}.`,
    };
  const line = lineAfter(node);
  const isComposed = !node.parent && line.length <= LONGEST_SOLUTION && !line.some(isBlamed);
  const first = praised ?? (isBlamed(played) ? other : isComposed ? played : undefined);
  return { place, solution: first && solutionFrom(first) };
}

/** @param {MoveNode} first */
function solutionFrom(first) {
  const line = [first, ...lineAfter(first)];
  let length = 1;
  while (line[length + 1] && (line.length <= LONGEST_SOLUTION || isPraised(line[length + 1])))
    length += 2;
  return line.slice(0, length).flatMap(({ move }) => move?.uci ?? []);
}

/**
 * The positions of the main line before each move that is marked as good or bad, as a review marks its
 * mistakes and blunders. If there are none, it is the current one, or the first if the game is over.
 * @param {Study} study
 */
export function questionsOf(study) {
  const { root } = study.tree;
  const nodes = [root, ...lineAfter(root)].filter(
    ({ children }) => children.some(isPraised) || isBlamed(children[0]),
  );
  const fallback = study.node.scene?.choices.length ? study.node : root;
  return (nodes.length > 0 ? nodes : [fallback]).map((node) => questionAt(study, node));
}
