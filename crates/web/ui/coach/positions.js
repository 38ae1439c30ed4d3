// The positions behind a figure, and opening a game at one of them.

import { readGame } from "../analyse/importing.js";
import { Picture } from "../board/picture.js";
import { button, openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";
import { STANDARD } from "../common/variants.js";

/** @import { Arrow } from "../board/arrows.js" */
/** @import { Child } from "../common/dom.js" */
/** @import { App } from "../main.js" */
/** @import { Mistake, Side } from "../protocol.js" */

const AT_ONCE = 10;

/**
 * @param {App} app
 * @param {string} game
 * @param {number} plies
 * @param {Side} side
 */
export async function openGame(app, game, plies, side) {
  const record = await readGame(app, (await app.backend.ask("original", game)).legal);
  await app.pages.analyse.open(record, { isKeptElsewhere: true, plies, side });
}

/**
 * @param {App} app
 * @param {string} title
 * @param {Mistake[]} mistakes
 * @param {Child} action
 */
export async function showPositions(app, title, mistakes, action) {
  const list = html("ol", { class: "positions" });
  const showMore = async () => {
    const next = mistakes.slice(list.childElementCount).slice(0, AT_ONCE);
    list.append(...(await Promise.all(next.map((it) => row(app, it)))));
    more.hidden = list.childElementCount === mistakes.length;
  };
  const more = button("Show more", showMore);
  await showMore();
  openDialog(title, action, list, more);
}

/**
 * @param {App} app
 * @param {Mistake} mistake
 */
async function row(app, { game, title, ply, fen, played, best, reason, loss }) {
  const scene = await app.backend.ask("look", { rules: STANDARD, fen, moves: [] });
  /** @type {(san: string | undefined, look: "red" | "blue") => Arrow[]} */
  const arrow = (san, look) =>
    scene.choices.filter((it) => it.san === san).map(({ from, to }) => ({ from, to, look }));
  const arrows = [...arrow(/ ([^?]+)/.exec(played)?.[1], "red"), ...arrow(best, "blue")];
  const words = html(
    "div",
    {},
    html("p", {}, html("strong", {}, played), ` ${reason}. ${best} was best.`),
    html("p", { class: "faint" }, `${title} · −${Math.round(loss)} points`),
    button("Open the game", () => openGame(app, game, ply, scene.turn)),
  );
  return html("li", {}, new Picture(scene, scene.turn, arrows).toElement(fen), words);
}
