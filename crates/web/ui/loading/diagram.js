// Drawing a FEN without the engine. This reads where the letters stand, and judges nothing.

import { Geometry } from "../board/geometry.js";

/** @import { Diagram } from "../board/board.js" */
/** @import { Kind, Piece, Scene } from "../protocol.js" */

/** @typedef {Pick<Scene, "fen" | "kinds">} Snapshot What is stored to draw a position again. */

/** Files are named by letter, and a link must not be able to ask for a million squares. */
const MAX_LENGTH = 26;

/** @type {Diagram} */
export const EMPTY = { files: 8, ranks: 8, pieces: [], checked: [], goals: [], last: null };

/**
 * The board is empty unless every letter is one of `kinds`: half a position would mislead.
 * @param {string} fen
 * @param {Kind[]} [kinds]
 * @returns {Diagram}
 */
export function diagramOf(fen, kinds = []) {
  const [placement = ""] = fen.trim().split(" ");
  const rows = placement
    .split("/")
    .map((row) => row.replace(/\d\d?/g, (gap) => " ".repeat(Number(gap))));
  const [files, ranks] = [rows[0]?.length ?? 0, rows.length];
  const fits = [files, ranks].every((length) => length > 1 && length <= MAX_LENGTH);
  if (!fits || rows.some((row) => row.length !== files)) return EMPTY;

  const letters = rows.join("");
  /** @type {Piece[]} */
  const pieces = [];
  for (const [index, square] of new Geometry(files, ranks, "white").rows().flat().entries()) {
    const letter = letters.charAt(index);
    if (letter === " ") continue;
    const kind = kinds.find((it) => it.letter === letter.toUpperCase());
    if (!kind) return { ...EMPTY, files, ranks };
    pieces.push({ square, kind, side: letter === kind.letter ? "white" : "black" });
  }
  return { ...EMPTY, files, ranks, pieces };
}
