// What each page's board will show, as far as that is known without the rules. Nothing is stored.

import { studies } from "../analyse/study.js";
import { load } from "../common/storage.js";
import { STANDARD } from "../common/variants.js";
import { games, isUnfinished } from "../play/game.js";
import { termsFor } from "../play/setup.js";
import { diagramOf, EMPTY } from "./diagram.js";

/** @import { Diagram } from "../board/board.js" */
/** @import { Rules, Side } from "../protocol.js" */
/** @import { Snapshot } from "./diagram.js" */

/** @typedef {{ diagram: Diagram, bottom: Side }} Preview */

const NAMES = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" };
const KINDS = Object.entries(NAMES).map(([letter, name]) => ({ letter, name }));
const START = diagramOf("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", KINDS);

/** @type {Record<"play" | "analyse" | "editor", (link: URLSearchParams) => Promise<Preview>>} */
export const PREVIEWS = {
  async play() {
    const stored = await games.peek(isUnfinished);
    const { players } = stored?.terms ?? termsFor({});
    return {
      diagram: stored ? fromSnapshot(stored.snapshot) : START,
      bottom: players.black.kind === "person" ? "black" : "white",
    };
  },

  async analyse(link) {
    if (link.size > 0)
      return { diagram: fromLink(link), bottom: link.get("side") === "black" ? "black" : "white" };
    const stored = await studies.peek();
    return {
      diagram: stored ? fromSnapshot(stored.snapshot) : START,
      bottom: stored?.bottom ?? "white",
    };
  },

  async editor() {
    const { rules = STANDARD, fen, pieces } = load("editor", "sessionStorage") ?? {};
    const diagram = fromFen(rules, fen);
    return { diagram: pieces ? { ...diagram, pieces } : diagram, bottom: "white" };
  },
};

/** @param {Snapshot | undefined} snapshot */
function fromSnapshot(snapshot) {
  return snapshot ? diagramOf(snapshot.fen, snapshot.kinds) : EMPTY;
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
