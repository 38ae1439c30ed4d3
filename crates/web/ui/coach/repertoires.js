// Repertoires: choosing one from the library, drilling it, and where games left it.

import { button, Field, iconButton, openDialog, Options, VERBATIM } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { notify } from "../common/notices.js";
import { capitalised, counted } from "../common/words.js";
import { onEdit } from "../library/fields.js";
import { rowButton } from "../library/row.js";
import { dueOf, problemOf, standingOf } from "./exercises.js";
import { openGame } from "./positions.js";

/** @import { App } from "../main.js" */
/** @import { Departure, Repertoire, Side } from "../protocol.js" */

const ROUND = 50;
const DEPARTURES = 8;

/**
 * @param {App} app
 * @param {string} game
 * @param {Side} side
 * @param {boolean} isDrilled
 */
async function mark({ backend, store }, game, side, isDrilled) {
  await backend.ask("drill", { game, side, isDrilled });
  await store.tellOfChange();
}

/**
 * @param {App} app
 * @param {() => Repertoire | undefined} latest A row may outlive what it was drawn from.
 */
export function repertoireRow(app, latest) {
  const repertoire = latest();
  if (!repertoire) return undefined;
  const { game, isWhite, title, exercises, departures } = repertoire;
  const side = isWhite ? "white" : "black";
  const drill = () => {
    const all = latest()?.exercises ?? [];
    const due = new Set(dueOf(all).slice(0, ROUND));
    // In the order of the tree, so that a line is played through.
    return app.pages.solve.start(
      "Drill",
      (due.size > 0 ? all.filter((it) => due.has(it)) : all).map(problemOf),
    );
  };
  const remove = async () => {
    await mark(app, game, side, false);
    notify("It is no longer drilled.", () => mark(app, game, side, true));
  };
  const isDue = dueOf(exercises).length > 0;
  return html(
    "li",
    { "data-key": `${game} ${side}`, class: "stack" },
    html(
      "div",
      { class: "row" },
      html(
        "p",
        {},
        html("strong", {}, `${capitalised(side)}: ${title}`),
        html(
          "small",
          { class: "faint" },
          exercises.length > 0 ? standingOf(exercises) : "It has no moves.",
        ),
      ),
      exercises.length > 0 &&
        button(isDue ? "Drill" : "Drill anyway", drill, { look: isDue ? "primary" : undefined }),
      iconButton(`Stop drilling ${title}`, "close", remove),
    ),
    departures.length > 0 &&
      html(
        "ul",
        { "aria-label": "Where games left it" },
        ...departures.slice(0, DEPARTURES).map((it) => departureRow(app, it, side)),
      ),
  );
}

/**
 * @param {App} app
 * @param {Departure} departure
 * @param {Side} side
 */
function departureRow(app, { line, played, expected, isOwn, games }, side) {
  const [game = "", ply = 0] = games[0] ?? [];
  const text = `${isOwn ? "You" : "Opponents"} left it with ${played}${line && ` after ${line}`} in ${counted(games.length, "game")}; it has ${expected.join(", ")}.`;
  return html(
    "li",
    { class: "row" },
    html("p", { class: isOwn ? "" : "faint" }, text),
    iconButton(`Open the latest game with ${played}`, "lens", () => openGame(app, game, ply, side)),
  );
}

/** @param {App} app */
export async function chooseRepertoire(app) {
  /** @type {Options<Side>} */
  const side = new Options("To play as", [
    ["white", "White"],
    ["black", "Black"],
  ]);
  const words = new Field(
    "Find",
    html("input", { ...VERBATIM, placeholder: "Your analyses, or words to find any game" }),
  );
  const [list, finding] = [html("ul", { class: "games", "aria-label": "Games" }), new Latest()];
  /** @param {string} game */
  const choose = async (game) => {
    await mark(app, game, side.value, true);
    dialog.close();
  };
  const find = async () => {
    const text = words.input.value;
    const search = { words: text, collection: text.trim() ? null : "Analyses", limit: 20 };
    const { games } = await app.backend.ask("find", search, { signal: finding.restart() });
    const rows = games.map((row) =>
      html(
        "li",
        {},
        rowButton(row, () => words.check(() => choose(row.id))),
      ),
    );
    const nothing = text.trim()
      ? "No game matches."
      : "Enter your lines on Analyse, or import a PGN file with variations.";
    setChildren(list, rows.length > 0 ? rows : [html("li", {}, nothing)]);
  };
  onEdit(words.element, () => words.check(find));
  await app.store.flush();
  await find();
  const dialog = openDialog("Add a repertoire", side.element, words.element, list);
}
