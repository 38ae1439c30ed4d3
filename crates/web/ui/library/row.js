// A game of the library in a list: what is shown of it, and opening it.

import { readGame } from "../analyse/importing.js";
import { button } from "../common/controls.js";
import { html } from "../common/dom.js";
import { notify } from "../common/notices.js";
import { counted, prettyResult } from "../common/words.js";
import { lineAfter, MoveTree } from "../moves/tree.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { App } from "../main.js" */
/** @import { GameRecord, Place, PlayerName, Row, Search, Side } from "../protocol.js" */

/** @param {Row} row */
export const titleOf = ({ white, black, item }) =>
  item?.kind === "study" && !white && !black
    ? "Analysis"
    : `${white || "White"} – ${black || "Black"}`;

/**
 * @param {Row} row
 * @param {() => unknown} open
 */
export function rowButton(row, open) {
  const { ratings, level, clock, round, plies, result } = row;
  const circumstances = level
    ? [`level ${level}`, clock ?? "no clock"]
    : [
        ratings.some(Boolean) && ratings.map((it) => it ?? "?").join("–"),
        row.event,
        round && `round ${round}`,
      ];
  const course = [
    `${row.eco} ${row.opening}`.trim(),
    row.isUnsupported ? "unsupported variant" : counted(Math.ceil(plies / 2), "move"),
    row.status,
  ];
  const lines = [[row.date, ...circumstances], course].map((parts) =>
    parts.filter(Boolean).join(" · "),
  );
  const element = button("", open, { look: "plain" });
  element.append(
    html(
      "span",
      {},
      html("strong", {}, titleOf(row)),
      ...lines.map((line) => line && html("small", { class: "faint", title: line }, line)),
    ),
    html("b", {}, result === "*" ? "" : prettyResult(result)),
  );
  return element;
}

/** @param {PlayerName[]} players Whom the search's player has matched. */
export const listPlayers = (players) =>
  players.map(({ name, games }) => `${name} (${counted(games, "game")})`).join(" · ");

/**
 * An analysis is opened to be worked on. Any other game is shown as it was written.
 * @param {App} app
 * @param {Row} row
 * @param {Search & { isReview?: boolean }} [search]
 *   Its position is shown, if the game reaches it, and its player is at the bottom.
 */
export async function openRow(app, row, { isReview = false, place, player, side } = {}) {
  const { analyse } = app.pages;
  if (row.item?.kind === "study") return analyse.reopen(row.item, { isReview });
  const { legal, fault } = await app.backend.ask("original", row.id);
  const record = await readGame(app, legal);
  const plies = place && !isReview ? await pliesTo(app.backend, record, place) : undefined;
  const bottom = (player?.trim() && side) || sideOf(row, player);
  await analyse.open(record, { isReview, isKeptElsewhere: true, plies, side: bottom });
  if (fault) notify(`Only the legal part is shown: ${fault}`);
}

/**
 * @param {Row} row
 * @param {string | null} [player]
 * @returns {Side}
 */
function sideOf({ white, black, level }, player) {
  /** @param {string} text */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(player || (level ? "You" : "")).match(/[\p{L}\p{N}]+/gu) ?? [];
  /** @param {string} name It may have only the initial of a given name that was typed. */
  const fit = (name) => words.filter((word) => plain(name).includes(word)).length;
  return fit(black) > fit(white) ? "black" : "white";
}

/**
 * After how many half-moves a game reaches a position, by whatever order of moves.
 * @param {Backend} backend
 * @param {GameRecord} record
 * @param {Place} place
 */
async function pliesTo(backend, record, place) {
  /** @param {string} fen */
  const essence = (fen) => fen.split(" ", 3).join(" ");
  const [wanted, tree] = [await backend.ask("look", place), new MoveTree(record)];
  for (const [plies, node] of [tree.root, ...lineAfter(tree.root)].entries()) {
    if (node.move?.side === wanted.turn) continue;
    const { fen, pieces } = await backend.ask("look", tree.placeOf(node));
    if (essence(fen) === essence(wanted.fen)) return plies;
    if (pieces.length < wanted.pieces.length) break;
  }
  return undefined;
}
