// Choosing a game to review: one played here, one from Lichess, or any PGN.

import { readGame, readOrImport, readText } from "../analyse/importing.js";
import { button, Field, section, VERBATIM } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { fileButton } from "../common/files.js";
import { Latest } from "../common/latest.js";
import { load, store } from "../common/storage.js";
import { STANDARD } from "../common/variants.js";
import { SIDES, tag } from "../common/words.js";
import { gameList } from "./game-list.js";
import { latestGames, userName } from "./lichess.js";
import { RecentWork } from "./recent.js";

/** @import { App } from "../main.js" */
/** @import { Side } from "../protocol.js" */

export class ReviewPage {
  title = "Review";
  #app;
  #recent;
  #fetched = html("div", { "aria-live": "polite" });
  #fetching = new Latest();
  #pgn = new Field(
    "PGN",
    html("textarea", {
      ...VERBATIM,
      rows: 6,
      placeholder: "1. e4 e5 2. Nf3 …   Paste a game, or drop a file anywhere.",
    }),
  );

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#recent = new RecentWork(app);
    const fetch = button("Get games", () => user.check(() => this.#fetch(user.input.value)), {
      look: "primary",
    });
    const user = new Field(
      "Lichess name",
      html("input", { ...VERBATIM, value: load("lichess") }),
      fetch,
    );
    user.onEnter((name) => this.#fetch(name));
    const buttons = html(
      "div",
      { class: "row" },
      button("Review it", () => this.#import(this.#pgn.input.value), {
        icon: "chart",
        look: "primary",
      }),
      fileButton(".pgn,.txt,.gz,.zst", (file) => this.drop(file)),
    );
    this.element = html(
      "div",
      { class: "sheet" },
      html(
        "div",
        { class: "stack" },
        section("Your games", this.#recent.games),
        section("Recent analysis", this.#recent.studies),
      ),
      html(
        "div",
        { class: "stack" },
        section("From Lichess", user.element, this.#fetched),
        section("Any game", this.#pgn.element, buttons),
      ),
    );
  }

  async enter() {
    await this.#app.store.flush();
    await this.#recent.show();
  }

  leave() {}

  /** @param {File} file */
  drop(file) {
    return this.#import(file);
  }

  /** @param {string} text */
  async #fetch(text) {
    const [name, signal] = [userName(text), this.#fetching.restart()];
    setChildren(this.#fetched, [html("p", { class: "faint" }, "Asking Lichess…")]);
    try {
      const listing = await this.#app.backend.ask("list", await latestGames(name, signal), {
        signal,
      });
      /** @param {[string, string][]} tags */
      const sideIn = (tags) =>
        SIDES.find((side) => tag(tags, side)?.toLowerCase() === name.toLowerCase());
      setChildren(this.#fetched, [
        gameList(listing.games, ({ pgn, tags }) => this.#review(pgn, sideIn(tags))),
      ]);
      store("lichess", name);
    } catch (error) {
      if (!signal.aborted) this.#fetched.replaceChildren();
      throw error;
    }
  }

  /** @param {string | File} source */
  #import(source) {
    return this.#pgn.check(async () => {
      const file = typeof source === "string" ? undefined : source;
      const text = file ? await readOrImport(this.#app, file) : String(source);
      if (text === undefined) return;
      await readText(this.#app, { text, file }, STANDARD, (record) =>
        this.#app.pages.analyse.open(record, { isReview: true }),
      );
    });
  }

  /**
   * @param {string} pgn
   * @param {Side | undefined} side
   */
  async #review(pgn, side) {
    const record = await readGame(this.#app, pgn);
    await this.#app.pages.analyse.open(record, { isReview: true, side });
  }
}
