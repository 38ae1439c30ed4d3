// Reading what was pasted, dropped or linked to: a FEN, a game, or a file of games to choose from.

import { openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";
import { notify } from "../common/notices.js";
import { knownDefinitions, STANDARD } from "../common/variants.js";
import { addMove, MoveTree } from "../moves/tree.js";
import { gameList } from "../review/game-list.js";

/** @import { App } from "../main.js" */
/** @import { GameRecord, Rules } from "../protocol.js" */

/**
 * Whether it is one line whose first word has ranks between slashes, as 1/2-1/2 has not.
 * @param {string} text
 */
export const isFen = (text) => /^["']?(fen )?[\w+~]+(\/[\w+~]*){2}[^\n]*$/i.test(text.trim());

/**
 * @param {App} app
 * @param {Rules} rules
 * @param {string | null} fen
 */
export async function readFen({ backend }, rules, fen) {
  const scene = await backend.ask("look", { rules, fen, moves: [] });
  if (scene.repairs.length > 0) notify(`The position was mended: ${scene.repairs.join("; ")}.`);
  return MoveTree.startingAt(rules, scene.fen).record();
}

/**
 * @param {App} app
 * @param {string} text
 * @param {Rules} rules Those of a FEN, unless only chess fits it. A game names its own.
 * @param {(record: GameRecord) => Promise<unknown>} open
 */
export async function readText(app, text, rules, open) {
  if (isFen(text)) {
    /** @param {unknown} error */
    const asChess = (error) =>
      readFen(app, STANDARD, text.trim()).catch(() => Promise.reject(error));
    return void (await open(await readFen(app, rules, text.trim()).catch(asChess)));
  }
  const { games, faults } = await app.backend.ask("list", text);
  /** @param {string} pgn */
  const choose = async (pgn) =>
    open(await app.backend.ask("read", { pgn, definitions: knownDefinitions(app) }));
  if (games[0] && games.length === 1 && faults.length === 0)
    return void (await choose(games[0].pgn));
  const list = gameList(games, async ({ pgn }) => {
    await choose(pgn);
    dialog.close();
  });
  const dialog = openDialog(
    "Choose a game",
    ...faults.map((fault) => html("p", { class: "problem" }, fault)),
    list,
  );
}

/**
 * @param {App} app
 * @param {URLSearchParams} link
 */
export async function readLink(app, link) {
  const rules = {
    variant: link.get("variant") ?? STANDARD.variant,
    definitions: link.get("definitions"),
  };
  const tree = new MoveTree(await readFen(app, rules, link.get("fen")));
  let node = tree.root;
  const texts = link.get("moves")?.split(" ") ?? [];
  for (const step of await app.backend.ask("replay", { rules, fen: tree.fen, moves: texts }))
    node = addMove(node, step);
  return tree.record();
}
