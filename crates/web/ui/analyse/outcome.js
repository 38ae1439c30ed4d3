// Tags such as the result are true of one line of moves. They go when another line becomes the main
// one, and return with it.

/** @typedef {[string, string][]} Tags */
/** @typedef {{ line: string[], tags: Tags }} Outcome */

const NAMES = /^(Result|Termination|PlyCount|(White|Black)(Accuracy|RatingDiff)|TabiyaReview)$/i;

/** @param {Tags} tags */
export const outcomeTags = (tags) => tags.filter(([name]) => NAMES.test(name));

/** @type {(line: string[], start: string[]) => boolean} */
export const startsWith = (line, start) => start.every((uci, ply) => line[ply] === uci);

/**
 * The tags as they should be with this main line. Moves added after the end change nothing.
 * @param {Tags} tags
 * @param {Outcome[]} outcomes The later count before the earlier.
 * @param {string[]} mainLine
 * @returns {Tags}
 */
export function tagsFor(tags, outcomes, mainLine) {
  const valid = outcomes.filter(({ line }) => startsWith(mainLine, line));
  const values = new Map(valid.flatMap((it) => it.tags));
  const kept = tags.filter(([name]) => !NAMES.test(name) || values.has(name));
  return [...new Map([...kept, ...values])];
}
