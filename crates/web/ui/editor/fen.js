// Writing a FEN for what stands in the editor, which may be no legal position yet.

import { Geometry } from "../board/geometry.js";

/** @import { Diagram } from "../board/board.js" */
/** @import { Piece, Side } from "../protocol.js" */

/** @type {(square: string) => number} */
const rankOf = (square) => Number(square.slice(1));

/**
 * The first field.
 * @param {Diagram} diagram
 */
export function placement({ files, ranks, pieces }) {
  const letters = new Map(
    pieces.map(({ square, side, kind }) => [
      square,
      side === "white" ? kind.letter : kind.letter.toLowerCase(),
    ]),
  );
  const rows = new Geometry(files, ranks, "white")
    .rows()
    .map((row) => row.map((square) => letters.get(square) ?? " ").join(""));
  return rows.join("/").replace(/ +/g, (gap) => String(gap.length));
}

/**
 * The pieces in hand, with their brackets.
 * @param {string} fen
 */
export const inHand = (fen) => /\[.*\]/.exec(fen)?.[0] ?? "";

/**
 * The squares that a pawn of the side that is not to move may just have passed.
 * @param {Diagram} diagram
 * @param {Side} turn
 */
export function passedSquares({ pieces, ranks }, turn) {
  const [landing, back] = turn === "white" ? [ranks - 3, 1] : [4, -1];
  /** @param {string} square */
  const isFree = (square) => !pieces.some((it) => it.square === square);
  const pawns = pieces.filter(
    ({ kind, square }) => kind.name === "pawn" && rankOf(square) === landing,
  );
  /** @param {Piece} pawn */
  const canBeTaken = ({ square }) =>
    pawns.some(
      (it) => it.side === turn && Math.abs(it.square.charCodeAt(0) - square.charCodeAt(0)) === 1,
    );
  return pawns
    .filter((pawn) => pawn.side !== turn && canBeTaken(pawn))
    .map(({ square }) => square.charAt(0))
    .filter((file) => isFree(file + (landing + back)) && isFree(file + (landing + 2 * back)))
    .map((file) => file + (landing + back))
    .sort();
}
