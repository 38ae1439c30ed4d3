// The boards of the latest games and studies. The static site draws one before it can read the library.

import { load, store } from "../common/storage.js";
import { claimed } from "./claims.js";
import { latestSaves } from "./outbox.js";

/** @import { Snapshot } from "../loading/diagram.js" */
/** @import { Side } from "../protocol.js" */
/** @import { Contents, Kind } from "./kinds.js" */

/** @typedef {{ id: string, snapshot?: Snapshot, bottom: Side, isOpenEnded: boolean }} RecentBoard */

const KEPT = 8;

/** @param {Contents["game"]} game */
export const isUnfinished = ({ ending, isSetAside, plies }) => !ending && !isSetAside && plies > 0;

/** @param {Contents["game"]} game */
export const bottomOf = ({ bottom, terms }) =>
  bottom ?? (terms.players.black.kind === "person" ? "black" : "white");

/**
 * @param {string} id
 * @param {Contents["game" | "study"]} content
 * @returns {RecentBoard}
 */
const boardOf = (id, content) =>
  "game" in content
    ? {
        id,
        snapshot: content.snapshot,
        bottom: bottomOf(content),
        isOpenEnded: isUnfinished(content),
      }
    : { id, snapshot: content.snapshot, bottom: content.bottom, isOpenEnded: true };

/** @type {(kind: Kind) => RecentBoard[]} */
const recent = (kind) => load(`boards.${kind}`) ?? [];

/**
 * @param {Kind} kind
 * @param {string} id
 * @param {Contents[Kind]} content
 */
export function rememberBoard(kind, id, content) {
  if ("definitions" in content) return;
  const boards = [boardOf(id, content), ...recent(kind).filter((it) => it.id !== id)];
  store(`boards.${kind}`, boards.slice(0, KEPT), "localStorage", { isNeeded: false });
}

/** @param {string} id */
export function forgetBoard(id) {
  for (const kind of /** @type {const} */ (["game", "study"])) {
    const others = recent(kind).filter((it) => it.id !== id);
    store(`boards.${kind}`, others, "localStorage", { isNeeded: false });
  }
}

/**
 * The board of what a `Desk` would recall or inherit now.
 * @param {"game" | "study"} kind
 */
export async function expectedBoard(kind) {
  const [id, fresh] = [load(kind, "sessionStorage"), load(`fresh.${kind}`, "sessionStorage")];
  if (fresh) return boardOf("", fresh);
  const waiting = latestSaves(kind).map(([, save]) => boardOf(save.id, save.content));
  const [boards, taken] = [[...recent(kind), ...waiting], await claimed()];
  return (
    boards.find((it) => it.id === id) ?? boards.find((it) => it.isOpenEnded && !taken.has(it.id))
  );
}
