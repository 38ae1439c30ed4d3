// A link to a puzzle. Its answer is scrambled, so that it cannot be read off the address.

import { linkTo } from "../common/files.js";
import { after } from "./solver.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Place } from "../protocol.js" */
/** @import { Problem } from "./solver.js" */

const VERSION = "1";

/**
 * @param {Place} place Its moves must not go past the position to solve.
 * @param {string[]} [solution] Without one, the engine finds it.
 */
export const puzzleLink = ({ rules, fen, moves }, solution) =>
  linkTo("solve", {
    v: VERSION,
    variant: rules.variant === "standard" ? null : rules.variant,
    fen,
    moves: moves.join(" "),
    key: solution && btoa(solution.join(" ")),
  });

/**
 * @param {Backend} backend
 * @param {URLSearchParams} link
 * @returns {Promise<Problem>}
 */
export async function readPuzzleLink(backend, link) {
  if ((link.get("v") ?? VERSION) !== VERSION) throw new Error("it is from a later Tabiya");
  const rules = { variant: link.get("variant") ?? "standard" };
  const place = { rules, fen: link.get("fen"), moves: link.get("moves")?.split(" ") ?? [] };
  await backend.ask("look", place);
  const key = link.get("key");
  try {
    const solution = key ? atob(key).split(" ") : await backend.ask("solve", place);
    await backend.ask("look", after(place, solution));
    if (solution.length % 2 === 1) return { place, solution, task: "" };
  } catch (error) {
    // The cause would name a move of the answer.
    if (!key) throw error;
  }
  throw new Error(
    key ? "its answer is damaged; was all of the link copied?" : "there is no move to find",
  );
}
