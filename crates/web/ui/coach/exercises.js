// The library's exercises: which are due, and how they are set.

import { CHESS960, STANDARD } from "../common/variants.js";
import { counted } from "../common/words.js";

/** @import { Exercise } from "../protocol.js" */

const DAY_MILLISECONDS = 86_400_000;

const endOfToday = () => new Date().setHours(24, 0, 0, 0);

/**
 * Those that come back today or earlier, and then the new ones, the easiest first.
 * @param {Exercise[]} exercises
 */
export const dueOf = (exercises) => [
  ...exercises.filter(({ due }) => due !== null && due < endOfToday()),
  ...exercises.filter(({ due }) => due === null).sort((a, b) => (b.ease ?? 0) - (a.ease ?? 0)),
];

/** @param {Exercise[]} exercises */
export function standingOf(exercises) {
  const [due, fresh] = [dueOf(exercises), exercises.filter((it) => it.due === null)];
  if (due.length > 0)
    return `${due.length - fresh.length} due, ${fresh.length} new, ${exercises.length} in all`;
  const next = exercises.reduce((least, it) => Math.min(least, it.due ?? least), Infinity);
  const days = Math.floor((next - endOfToday()) / DAY_MILLISECONDS) + 1;
  return `Nothing is due. The next of ${exercises.length} comes back ${days === 1 ? "tomorrow" : `in ${counted(days, "day")}`}.`;
}

/** @param {Exercise} exercise */
export const problemOf = ({
  card,
  isChess960,
  fen,
  moves,
  solution,
  alternatives,
  played,
  task,
  moral,
  motif,
}) => ({
  card,
  place: { rules: isChess960 ? CHESS960 : STANDARD, fen, moves },
  solution,
  alternatives: motif ? undefined : alternatives,
  played: played ?? undefined,
  task,
  moral,
});
