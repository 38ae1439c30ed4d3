// The games that a search has found, a page at a time, and what can be done with each.

import { button, iconButton, openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";
import { download } from "../common/files.js";
import { notify } from "../common/notices.js";
import { redraw } from "../common/redraw.js";
import { counted } from "../common/words.js";
import { askForCollection } from "./collections.js";
import { listPlayers, openRow, rowButton, titleOf } from "./row.js";

/** @import { App } from "../main.js" */
/** @import { Found, Row, Search } from "../protocol.js" */

export const PAGE_SIZE = 25;
const EXPORTED_AT_ONCE = 2000;

export class Results {
  offset = 0;
  count = html("strong", { role: "status" });
  downloadAll = button("Download all", () => this.#downloadAll(), { icon: "download" });
  #list = html("ul", { class: "games found", "aria-label": "Games" });
  #players = html("p", { class: "faint players", hidden: true });
  #range = html("span", { class: "faint" });
  #previous;
  #next;
  #pager;
  /** @type {Search} */
  #search = {};
  #total = 0;
  #app;

  /**
   * @param {App} app
   * @param {() => Promise<unknown>} onTurn Another page is wanted.
   */
  constructor(app, onTurn) {
    this.#app = app;
    /** @param {number} pages */
    const turn = async (pages) => {
      this.offset = Math.max(this.offset + pages * PAGE_SIZE, 0);
      await onTurn();
      this.count.scrollIntoView({ block: "nearest" });
    };
    this.#previous = button("Previous", () => turn(-1), { icon: "back" });
    this.#next = button("Next", () => turn(1), { icon: "next" });
    this.#pager = html(
      "div",
      { class: "row pager", hidden: true },
      this.#previous,
      this.#range,
      this.#next,
    );
    this.element = html("div", { class: "stack" }, this.#players, this.#list, this.#pager);
  }

  /**
   * @param {Search} search
   * @param {Found} found
   * @param {string} whenEmpty
   */
  show(search, { total, games, players }, whenEmpty) {
    [this.#search, this.#total] = [search, total];
    const text = total > 0 ? counted(total, "game") : whenEmpty;
    if (this.count.textContent !== text) this.count.textContent = text;
    this.#players.textContent = listPlayers(players);
    this.#players.hidden = players.length === 0;
    this.downloadAll.hidden = total === 0;
    redraw(
      this.#list,
      games.map((row) => this.#draw(row)),
    );
    this.#pager.hidden = total <= PAGE_SIZE;
    this.#range.textContent = [this.offset + 1, this.offset + games.length]
      .map((it) => it.toLocaleString("en"))
      .join("–");
    this.#previous.disabled = this.offset === 0;
    this.#next.disabled = this.offset + PAGE_SIZE >= total;
  }

  /** @param {Row} row */
  #draw(row) {
    const [app, { id, item, fault, result, level }] = [this.#app, row];
    /** @param {boolean} isReview */
    const open = (isReview) => openRow(app, row, { ...this.#search, isReview });
    const text = async () => (await app.backend.ask("original", id)).pgn;
    const save = async () => download(`${titleOf(row)}.pgn`, await text());
    const playOn = async () =>
      item ? app.pages.play.resume(item) : app.pages.play.adopt(await text());
    const explain = async () =>
      openDialog(
        "The original text",
        html("p", { class: "problem" }, fault),
        html("textarea", { readonly: true, rows: 14, "aria-label": "Original text" }, await text()),
        button("Download", save, { icon: "download" }),
      );
    const collect = () =>
      askForCollection(app, "Add to a collection", "", async (collection) => {
        await app.backend.ask("collect", { ids: [id], collection });
        notify(`Added to ${collection}.`);
      });
    const remove = async () =>
      notify(`${titleOf(row)} is deleted.`, await app.store.delete({ ids: [item?.id ?? id] }));
    return html(
      "li",
      { "data-key": id },
      rowButton(row, () => open(false)),
      html(
        "div",
        { class: "tools" },
        fault && button("Faulty", explain, { icon: "warning", look: "plain" }),
        (item ? item.kind === "game" : level && !fault) &&
          result === "*" &&
          iconButton("Play on", "play", playOn),
        iconButton("Review", "chart", () => open(true)),
        iconButton("Add to a collection", "folder", collect),
        iconButton("Download", "download", save),
        iconButton("Delete", "bin", remove),
      ),
    );
  }

  async #downloadAll() {
    const [search, total] = [this.#search, this.#total];
    // Blobs, since the browser may keep those on disk.
    const parts = [];
    for (let offset = 0; offset < total; offset += EXPORTED_AT_ONCE) {
      if (offset > 0) notify(`Gathering the games: ${Math.floor((100 * offset) / total)}%`);
      parts.push(
        new Blob([
          await this.#app.backend.ask("export", { ...search, offset, limit: EXPORTED_AT_ONCE }),
        ]),
      );
    }
    download(`${search.collection || "Library"}.pgn`, ...parts);
  }
}
