// Choosing a game to review: one played here, one from Lichess, or any PGN.

import { readText } from "../analyse/importing.js";
import { isBlank, studies } from "../analyse/study.js";
import { button, Field, iconButton, VERBATIM } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { download, fileButton, readFile } from "../common/files.js";
import { Latest } from "../common/latest.js";
import { load, store } from "../common/storage.js";
import { STANDARD } from "../common/variants.js";
import { pairing, SIDES, tag } from "../common/words.js";
import { games } from "../play/game.js";
import { gameList } from "./game-list.js";
import { latestGames, userName } from "./lichess.js";

/** @import { Child } from "../common/dom.js" */
/** @import { App } from "../main.js" */
/** @import { Side } from "../protocol.js" */

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
const section = (title, ...content) =>
  html("section", { class: "card stack" }, html("h2", {}, title), ...content);

export class ReviewPage {
  title = "Review";
  #app;
  #own = html("div");
  #studies = html("div");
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
      button("Review it", () => this.#import(async () => this.#pgn.input.value), {
        icon: "chart",
        look: "primary",
      }),
      fileButton(".pgn,.txt", (file) => this.drop(file)),
    );
    this.element = html(
      "div",
      { class: "sheet" },
      html(
        "div",
        { class: "stack" },
        section("Your games", this.#own),
        section("Recent analysis", this.#studies),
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
    this.#listOwn();
    const kept = studies.items().filter(({ content }) => !isBlank(content));
    const rows = kept.map((item) => {
      const { record, review } = item.content;
      const start = record.moves
        .slice(0, 4)
        .map(({ san }) => san)
        .join(" ");
      return { item, tags: record.tags, status: review ? "Reviewed" : start || record.fen };
    });
    const { analyse } = this.#app.pages;
    const list =
      rows.length > 0 &&
      gameList(
        rows,
        ({ item }) => analyse.reopen(item),
        ({ item }) => [this.#deleteButton("analysis", () => analyse.discard(item))],
      );
    setChildren(this.#studies, [
      list || html("p", { class: "faint" }, "What you analyse is kept here."),
    ]);
  }

  leave() {}

  /** @param {File} file */
  drop(file) {
    return this.#import(() => readFile(this.#app.backend, file));
  }

  /**
   * @param {string} what
   * @param {() => Promise<void>} discard
   */
  #deleteButton(what, discard) {
    return iconButton("Delete", "bin", async () => {
      if (!confirm(`Delete this ${what} for good?`)) return;
      await discard();
      await this.enter();
    });
  }

  #listOwn() {
    const played = games.items().filter(({ content }) => content.plies > 0);
    const rows = played.map((item) => ({
      item,
      ...item.content,
      status: item.content.ending ?? "Unfinished",
    }));
    const list = gameList(
      rows,
      ({ game, terms }) =>
        this.#review(
          game.pgn,
          SIDES.find((side) => terms.players[side].kind === "person"),
        ),
      ({ item, game, tags, ending }) => [
        !ending && iconButton("Play on", "play", () => this.#app.pages.play.resume(item)),
        iconButton("Download", "download", () => download(`${pairing(tags)}.pgn`, game.pgn)),
        this.#deleteButton("game", () => this.#app.pages.play.discard(item)),
      ],
    );
    setChildren(this.#own, [
      rows.length > 0
        ? list
        : html("p", { class: "faint" }, "Games that you play are kept here, in this browser."),
    ]);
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

  /** @param {() => Promise<string>} source */
  #import(source) {
    return this.#pgn.check(async () =>
      readText(this.#app, await source(), STANDARD, (record) =>
        this.#app.pages.analyse.open(record, { isReview: true }),
      ),
    );
  }

  /**
   * @param {string} pgn
   * @param {Side | undefined} side
   */
  async #review(pgn, side) {
    const record = await this.#app.backend.ask("read", { pgn, definitions: null });
    await this.#app.pages.analyse.open(record, { isReview: true, side });
  }
}
