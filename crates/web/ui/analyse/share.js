// The position and the game as text, in both directions.

import { Picture } from "../board/picture.js";
import { button, Field, iconButton, VERBATIM } from "../common/controls.js";
import { html } from "../common/dom.js";
import { copy, download, fileButton, linkTo } from "../common/files.js";
import { pairing } from "../common/words.js";
import { arrowsOf } from "../moves/comments.js";
import { puzzleLink } from "../solve/links.js";
import { isFen, readLoneFen } from "./importing.js";
import { isChess } from "./study.js";
import { questionAt, questionsOf } from "./teaching.js";

/** @import { App } from "../main.js" */
/** @import { Scene } from "../protocol.js" */
/** @import { Study } from "./study.js" */

export class SharePanel {
  #app;
  /** @type {Field<HTMLInputElement>} */
  #fen;
  #link;
  #puzzle;
  #worksheet = button(
    "Worksheet",
    () => this.#study && this.#app.pages.worksheet.start(questionsOf(this.#study)),
  );
  #pgn = new Field(
    "PGN",
    html("textarea", {
      ...VERBATIM,
      rows: 6,
      placeholder: "Paste a game, or drop a file anywhere",
    }),
  );
  /** @type {Study | undefined} */
  #study;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const loadFen = async () =>
      this.#study &&
      app.pages.analyse.open(await readLoneFen(app, this.#study.tree.rules, this.#fen.input.value));
    this.#fen = new Field(
      "FEN",
      html("input", VERBATIM),
      button("Set up", () => this.#fen.check(loadFen)),
    );
    this.#fen.onEnter(loadFen);
    const link = html("input", { readonly: true });
    this.#link = new Field(
      "Link to this position",
      link,
      iconButton("Copy the link", "link", () => copy(link)),
    );
    const puzzle = html("input", { readonly: true });
    this.#puzzle = new Field(
      "As a puzzle, with its answer hidden",
      puzzle,
      iconButton("Copy the puzzle", "link", () => copy(puzzle)),
    );
    const buttons = html(
      "div",
      { class: "row" },
      button("Import", () => app.pages.analyse.load(this.#pgn.input.value)),
      fileButton(".pgn,.fen,.txt,.gz,.zst", (file) => app.pages.analyse.drop(file)),
      button("Download", () => this.#download(), { icon: "download" }),
    );
    this.element = html(
      "div",
      { class: "stack share" },
      this.#fen.element,
      this.#link.element,
      this.#puzzle.element,
      this.#pgn.element,
      buttons,
      html(
        "div",
        { class: "row" },
        button("Picture as SVG", () => this.#downloadPicture("svg"), { icon: "download" }),
        button("Picture as PNG", () => this.#downloadPicture("png"), { icon: "download" }),
        this.#worksheet,
      ),
    );
  }

  /**
   * @param {Study} study
   * @param {Scene} scene
   * @param {AbortSignal} signal
   */
  async show(study, scene, signal) {
    this.#study = study;
    const { rules, fen, moves } = study.place;
    const { variant, definitions } = rules;
    this.#fen.input.value = scene.fen;
    for (const field of [this.#fen, this.#pgn]) field.complain("");
    this.#link.input.value = linkTo("analyse", {
      variant,
      definitions,
      fen,
      moves: moves.join(" "),
      side: study.bottom,
    });
    this.#worksheet.hidden = !isChess(study.tree);
    this.#puzzle.element.hidden = !isChess(study.tree) || scene.choices.length === 0;
    // Only the last move goes with it, since the link would otherwise be the game.
    const start = study.node.parent?.scene?.fen;
    const place = start
      ? { rules, fen: start, moves: moves.slice(-1) }
      : { rules, fen: scene.fen, moves: [] };
    this.#puzzle.input.value = puzzleLink(place, questionAt(study, study.node).solution);
    const before = this.#pgn.input.value;
    const pgn = await this.#app.backend.ask("write", study.tree.record(), { signal });
    if (this.#pgn.input.value === before) this.#pgn.input.value = pgn;
  }

  /**
   * Puts a faulty text where it can be mended.
   * @param {string} text
   * @param {string} problem
   */
  refuse(text, problem) {
    const field = isFen(text) ? this.#fen : this.#pgn;
    if (text) field.input.value = text;
    field.complain(problem);
  }

  /** @param {"svg" | "png"} format */
  async #downloadPicture(format) {
    if (!this.#study?.node.scene) return;
    const { tree, node, bottom } = this.#study;
    const picture = new Picture(this.#study.node.scene, bottom, arrowsOf(tree.commentOn(node)));
    const name = [pairing(tree.tags), node.move?.number, node.move?.san].filter(Boolean).join(" ");
    download(`${name}.${format}`, format === "svg" ? picture.toSvg() : await picture.toPng());
  }

  async #download() {
    const tree = this.#study?.tree;
    if (tree)
      download(`${pairing(tree.tags)}.pgn`, await this.#app.backend.ask("write", tree.record()));
  }
}
