// What each page's board will show, as far as that is known without the rules. Nothing is stored.

import { load } from "../common/storage.js";
import { STANDARD } from "../common/variants.js";
import { expectedBoard } from "../store/recent-boards.js";
import { diagramOf, EMPTY } from "./diagram.js";

/** @import { Diagram } from "../board/board.js" */
/** @import { Rules, Side } from "../protocol.js" */

/** @typedef {{ diagram: Diagram, bottom: Side }} Preview */

const NAMES = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" };
const KINDS = Object.entries(NAMES).map(([letter, name]) => ({ letter, name }));
const START = diagramOf("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", KINDS);

/** @type {Record<"play" | "analyse" | "editor", (link: URLSearchParams) => Promise<Preview>>} */
export const PREVIEWS = {
  play: () => fromSaved("game"),

  async analyse(link) {
    if (link.size > 0)
      return { diagram: fromLink(link), bottom: link.get("side") === "black" ? "black" : "white" };
    return fromSaved("study");
  },

  async editor() {
    const { rules = STANDARD, fen, pieces } = load("editor", "sessionStorage") ?? {};
    const diagram = fromFen(rules, fen);
    return { diagram: pieces ? { ...diagram, pieces } : diagram, bottom: "white" };
  },
};

/**
 * @param {"game" | "study"} kind
 * @returns {Promise<Preview>}
 */
async function fromSaved(kind) {
  const board = await expectedBoard(kind);
  if (!board) return { diagram: START, bottom: "white" };
  const { snapshot, bottom } = board;
  return { diagram: snapshot ? diagramOf(snapshot.fen, snapshot.kinds) : EMPTY, bottom };
}

/** @param {URLSearchParams} link */
function fromLink(link) {
  const variant = link.get("variant") ?? STANDARD.variant;
  const diagram = fromFen({ variant, definitions: link.get("definitions") }, link.get("fen"));
  // Only the rules can play the moves.
  return link.get("moves") ? { ...diagram, pieces: [] } : diagram;
}

/**
 * @param {Rules} rules
 * @param {string | null | undefined} fen
 */
function fromFen({ variant, definitions }, fen) {
  // A variant may give any letter to any piece.
  const isChess = !definitions && ["standard", "chess960"].includes(variant);
  if (fen) return diagramOf(fen, isChess ? KINDS : []);
  return isChess && variant === "standard" ? START : EMPTY;
}
