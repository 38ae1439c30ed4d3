// Saying what a FEN lost or gained in being read.

import { notify } from "../common/notices.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Rules, Scene } from "../protocol.js" */

/**
 * @param {Backend} backend
 * @param {Rules} rules
 * @param {string | null} fen
 * @returns The position as it was read.
 */
export async function tellRepairs(backend, rules, fen) {
  const scene = await backend.ask("look", { rules, fen, moves: [] });
  const isCutShort = fen?.includes("/") && fen.trim().split(/[\s_]+/).length < 3;
  const repairs = [...scene.repairs, ...(isCutShort ? ["no castling rights are given"] : [])];
  if (repairs.length > 0) notify(`The position was mended: ${repairs.join("; ")}.`);
  return scene;
}

/** @param {Scene} scene Whether its FEN was given for chess, and fits only Chess960. */
export const isReadAsChess960 = ({ repairs }) => repairs.some((it) => it.includes("Chess960"));
