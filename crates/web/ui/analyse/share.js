// The position and the game as text, in both directions.

import { button, Field, iconButton, VERBATIM } from "../common/controls.js";
import { html } from "../common/dom.js";
import { copy, download, fileButton, linkTo, readText as readFile } from "../common/files.js";
import { pairing } from "../common/words.js";
import { readFen, readText } from "./importing.js";

/** @import { App } from "../main.js" */
/** @import { GameRecord, Scene } from "../protocol.js" */
/** @import { Study } from "./study.js" */

export class SharePanel {
  #app;
  #open;
  /** @type {Field<HTMLInputElement>} */
  #fen;
  #link;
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

  /**
   * @param {App} app
   * @param {(record: GameRecord) => Promise<unknown>} open
   */
  constructor(app, open) {
    this.#app = app;
    this.#open = open;
    const loadFen = async () =>
      this.#study && open(await readFen(app, this.#study.tree.rules, this.#fen.input.value));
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
    const buttons = html(
      "div",
      { class: "row" },
      button("Import", () => this.load(async () => this.#pgn.input.value)),
      fileButton(".pgn,.fen,.txt", (file) => this.load(() => readFile(file))),
      button("Download", () => this.#download(), { icon: "download" }),
    );
    this.element = html(
      "div",
      { class: "stack share" },
      this.#fen.element,
      this.#link.element,
      this.#pgn.element,
      buttons,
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
    this.#fen.complain("");
    this.#link.input.value = linkTo("analyse", {
      variant,
      definitions,
      fen,
      moves: moves.join(" "),
      side: study.bottom,
    });
    const before = this.#pgn.input.value;
    const pgn = await this.#app.backend.ask("write", study.tree.record(), { signal });
    if (this.#pgn.input.value === before) this.#pgn.input.value = pgn;
  }

  /**
   * Opens a FEN or a PGN. What is wrong with it is said beside the field.
   * @param {() => Promise<string>} source
   */
  async load(source) {
    const study = this.#study;
    if (study)
      await this.#pgn.check(async () =>
        readText(this.#app, await source(), study.tree.rules, this.#open),
      );
  }

  /** @param {string} problem */
  complain(problem) {
    this.#pgn.complain(problem);
  }

  async #download() {
    const tree = this.#study?.tree;
    if (tree)
      download(`${pairing(tree.tags)}.pgn`, await this.#app.backend.ask("write", tree.record()));
  }
}
