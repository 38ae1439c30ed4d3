// Reading what was pasted, dropped or linked to: a FEN, a game, or many games.

import { openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";
import { MAX_MEGABYTES, readFile } from "../common/files.js";
import { CHESS960, draftNamed, STANDARD } from "../common/variants.js";
import { tag } from "../common/words.js";
import { addMove, MoveTree } from "../moves/tree.js";
import { gameList } from "../review/game-list.js";
import { isReadAsChess960, tellRepairs } from "./repairs.js";
import { isChess } from "./study.js";

/** @import { App } from "../main.js" */
/** @import { GameRecord, Rules } from "../protocol.js" */

/** How gzip and Zstandard files start. */
const COMPRESSED = ["31,139", "40,181"];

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
  const scene = await tellRepairs(backend, rules, fen);
  return MoveTree.startingAt(isReadAsChess960(scene) ? CHESS960 : rules, scene.fen).record();
}

/**
 * A FEN names no rules. It keeps a variant's if it fits them, and is Chess960 only if it must be.
 * @param {App} app
 * @param {Rules} present
 * @param {string} fen
 */
export async function readLoneFen(app, present, fen) {
  if (!isChess({ rules: present })) {
    return readFen(app, present, fen).catch((error) =>
      readFen(app, STANDARD, fen).catch(() => Promise.reject(error)),
    );
  }
  const [asChess, asPresent] = await Promise.all(
    [STANDARD, present].map((rules) => app.backend.ask("look", { rules, fen, moves: [] })),
  );
  const losesRights = asChess?.repairs.length !== asPresent?.repairs.length;
  return readFen(app, losesRights ? present : STANDARD, fen);
}

/**
 * The text of a file, unless it is plainly one for the library, where it then goes.
 * @param {App} app
 * @param {File} file
 */
export async function readOrImport(app, file) {
  const start = String(new Uint8Array(await file.slice(0, 2).arrayBuffer()));
  const isCollection = file.size > MAX_MEGABYTES << 20 || COMPRESSED.includes(start);
  if (!isCollection || !app.store.hasLibrary) return readFile(app.backend, file);
  await app.pages.library.import(file);
  return undefined;
}

/**
 * One game or position is opened. Several games go to the library.
 * @param {App} app
 * @param {{ text: string, file?: File }} source
 * @param {Rules} rules Those that are in use. A game names its own.
 * @param {(record: GameRecord) => Promise<unknown>} open
 */
export async function readText(app, { text, file }, rules, open) {
  if (isFen(text)) return void (await open(await readLoneFen(app, rules, text.trim())));
  const { games, faults } = await app.backend.ask("list", text);
  /** @param {string} pgn */
  const choose = async (pgn) => open(await readGame(app, pgn));
  if (games[0] && games.length === 1 && faults.length === 0)
    return void (await choose(games[0].pgn));
  if (app.store.hasLibrary) return app.pages.library.import(file ?? new Blob([text]));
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
 * @param {string} pgn
 */
export async function readGame(app, pgn) {
  const name = /\[\s*Variant\s+"([^"]*)"/i.exec(pgn)?.[1];
  const record = await app.backend.ask("read", {
    pgn,
    definitions: name ? app.welcome.definitions : null,
    draft: name && (await draftNamed(app, name)),
  });
  const fen = tag(record.tags, "FEN");
  if (fen) await tellRepairs(app.backend, record.rules, fen);
  return record;
}

/**
 * @param {App} app
 * @param {URLSearchParams} link
 */
export async function readLink(app, link) {
  const named = {
    variant: link.get("variant") ?? STANDARD.variant,
    definitions: link.get("definitions"),
  };
  const tree = new MoveTree(await readFen(app, named, link.get("fen")));
  let node = tree.root;
  const place = { ...tree.placeOf(node), moves: link.get("moves")?.split(" ") ?? [] };
  for (const step of await app.backend.ask("replay", place)) node = addMove(node, step);
  return tree.record();
}
