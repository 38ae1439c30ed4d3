// The positions behind a figure, and opening a game at one of them.

import { readGame } from "../analyse/importing.js";
import { Picture } from "../board/picture.js";
import { button, openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";
import { STANDARD } from "../common/variants.js";
import { withArrows } from "../moves/comments.js";
import { lineAfter, MoveTree } from "../moves/tree.js";

/** @import { Arrow, Pen } from "../board/arrows.js" */
/** @import { Child } from "../common/dom.js" */
/** @import { App } from "../main.js" */
/** @import { Mistake, Side } from "../protocol.js" */

const AT_ONCE = 10;

/**
 * @param {App} app
 * @param {string} game
 * @param {number} plies
 * @param {Side} side
 * @param {string} [comment] For the move that it is opened after.
 */
export async function openGame(app, game, plies, side, comment) {
  const record = await readGame(app, (await app.backend.ask("original", game)).legal);
  const tree = new MoveTree(record);
  const node = lineAfter(tree.root)[plies - 1];
  if (node && comment) tree.setComment(node, `${tree.commentOn(node)} ${comment}`.trim());
  await app.pages.analyse.open(tree.record(), { isKeptElsewhere: true, plies, side });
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
async function row(app, { game, title, ply, fen, verdict, uci, isMissed, arrows: tactic, loss }) {
  const scene = await app.backend.ask("look", { rules: STANDARD, fen, moves: [] });
  /** @type {(move: string, look: Pen) => Arrow} */
  const arrow = (move, look) => ({ from: move.slice(0, 2), to: move.slice(2, 4), look });
  const arrows = [arrow(uci[0], "red"), arrow(uci[1], "blue")];
  const drawn = [
    arrow(uci[1], "blue"),
    ...tactic
      .map((it) => it.join(""))
      .filter((it) => !uci[1].startsWith(it))
      .map((it) => arrow(it, isMissed ? "green" : "red")),
  ];
  const words = html(
    "div",
    {},
    html("p", {}, verdict),
    html("p", { class: "faint" }, `${title} · −${Math.round(loss)} points`),
    button("Open the game", () =>
      openGame(app, game, ply + 1, scene.turn, withArrows(verdict, drawn)),
    ),
  );
  return html("li", {}, new Picture(scene, scene.turn, arrows).toElement(fen), words);
}
