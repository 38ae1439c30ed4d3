// The latest games played here and the latest analyses. The Library has them all.

import { readGame } from "../analyse/importing.js";
import { iconButton } from "../common/controls.js";
import { html } from "../common/dom.js";
import { download } from "../common/files.js";
import { Latest } from "../common/latest.js";
import { notify } from "../common/notices.js";
import { redraw } from "../common/redraw.js";
import { pairing, SIDES } from "../common/words.js";
import { isBlank, KINDS } from "../store/kinds.js";
import { gameList } from "./game-list.js";

/** @import { App } from "../main.js" */
/** @import { Item } from "../store/store.js" */

const SHOWN = 25;

export class RecentWork {
  games = html("div", { class: "stack" });
  studies = html("div", { class: "stack" });
  #listing = new Latest();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.store.watch(() => this.games.isConnected && this.show());
  }

  async show() {
    const [{ store }, signal] = [this.#app, this.#listing.restart()];
    const [games, studies] = await Promise.all([
      store.items("game", SHOWN),
      store.items("study", SHOWN),
    ]);
    signal.throwIfAborted();
    /** @type {(place: HTMLElement, list: HTMLElement | undefined, isCut: boolean, none: string) => void} */
    const fill = (place, list, isCut, none) =>
      redraw(place, [
        list ?? html("p", { class: "faint" }, none),
        isCut &&
          store.hasLibrary &&
          html("a", { href: "#library" }, "Older ones are in the Library"),
      ]);
    fill(
      this.games,
      this.#listGames(games),
      games.length >= SHOWN,
      "Games that you play are kept here.",
    );
    fill(
      this.studies,
      this.#listStudies(studies),
      studies.length >= SHOWN,
      "What you analyse is kept here.",
    );
  }

  /** @param {Item<"game">[]} items */
  #listGames(items) {
    const rows = items
      .filter(({ content }) => content.plies > 0)
      .map((item) => ({
        item,
        key: item.id,
        tags: item.content.tags,
        status: KINDS.game.status(item.content),
      }));
    if (rows.length === 0) return undefined;
    const { pages, store } = this.#app;
    /** @param {Item<"game">} item */
    const latest = async (item) => (await store.latest("game", item)).content;
    return gameList(
      rows,
      async ({ item }) => {
        const { game, terms } = await latest(item);
        const side = SIDES.find((it) => terms.players[it].kind === "person");
        await pages.analyse.open(await readGame(this.#app, game.pgn), {
          isReview: true,
          isKeptElsewhere: true,
          side,
        });
      },
      ({ item, tags }) => [
        !item.content.ending && iconButton("Play on", "play", () => pages.play.resume(item)),
        iconButton("Download", "download", async () =>
          download(`${pairing(tags)}.pgn`, (await latest(item)).game.pgn),
        ),
        this.#deleteButton(item.id, "game"),
      ],
    );
  }

  /** @param {Item<"study">[]} items */
  #listStudies(items) {
    const rows = items
      .filter(({ content }) => !isBlank(content))
      .map((item) => ({
        item,
        key: item.id,
        tags: item.content.record.tags,
        status: KINDS.study.status(item.content),
      }));
    if (rows.length === 0) return undefined;
    return gameList(
      rows,
      ({ item }) => this.#app.pages.analyse.reopen(item),
      ({ item }) => [this.#deleteButton(item.id, "analysis")],
    );
  }

  /**
   * @param {string} id
   * @param {string} what
   */
  #deleteButton(id, what) {
    return iconButton("Delete", "bin", async () =>
      notify(`The ${what} is deleted.`, await this.#app.store.delete({ ids: [id] })),
    );
  }
}
