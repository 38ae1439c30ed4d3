// The library: finding games, adding them, and putting them away.

import { IS_STATIC } from "../backend/backend.js";
import { button, section } from "../common/controls.js";
import { html, isForControl } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { guarded, isAbort, messageOf, notify } from "../common/notices.js";
import { askForCollection } from "./collections.js";
import { ImportPanel } from "./import.js";
import { PAGE_SIZE, Results } from "./results.js";
import { SearchForm } from "./search.js";
import { Trash } from "./trash.js";

/** @import { App } from "../main.js" */
/** @import { Search } from "../protocol.js" */

export const NO_LIBRARY = IS_STATIC
  ? "The library needs the browser’s database, which is switched off or cannot be read."
  : "The library opens only for the person who started Tabiya. If that is you, open the link that “tabiya web” printed, with its key.";

export class LibraryPage {
  title = "Library";
  #app;
  #searching = new Latest();
  #form = new SearchForm(() => this.#searchAnew());
  #problem = html("p", { class: "problem", role: "alert" });
  #rename = button("Rename", () => this.#renameCollection(), { icon: "edit" });
  #delete = button("Delete the collection", () => this.#deleteCollection(), { icon: "bin" });
  #results;
  #importer;
  #trash;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#results = new Results(app, () => this.#show());
    this.#trash = new Trash(app);
    this.#importer = new ImportPanel(app.backend, (collection) => {
      this.#form.set({ collection });
      this.#searchAnew();
    });
    this.element = app.store.hasLibrary ? this.#layOut() : refusal();
    app.store.watch(() => this.element.isConnected && this.#show());
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      if (text && app.store.hasLibrary && this.element.isConnected && !isForControl(event))
        void this.#importer.add(new Blob([text]));
    });
  }

  async enter() {
    await this.#app.store.flush();
    await this.#show();
  }

  leave() {
    this.#searching.stop();
  }

  /** @param {Blob} file */
  async import(file) {
    if (!this.element.isConnected) await this.#app.go("library");
    await this.#importer.add(file);
  }

  /** @param {Search} search */
  find(search) {
    this.#form.set(search);
    this.#results.offset = 0;
    return this.#app.go("library");
  }

  #layOut() {
    const { count, downloadAll, element } = this.#results;
    const tools = html("div", { class: "row" }, downloadAll, this.#rename, this.#delete);
    for (const it of [downloadAll, this.#rename, this.#delete, ...this.#form.conditions])
      it.hidden = true;
    return html(
      "div",
      { class: "sheet library" },
      section(
        "Library",
        this.#importer.status,
        this.#form.element,
        this.#problem,
        html(
          "div",
          { class: "row tally" },
          html("div", { class: "row" }, count, ...this.#form.conditions),
          tools,
        ),
        element,
      ),
      html(
        "div",
        { class: "stack" },
        section("Add games", ...this.#importer.files),
        section("From a site", ...this.#importer.sites),
        section("Trash", this.#trash.element),
      ),
    );
  }

  #searchAnew() {
    this.#results.offset = 0;
    void guarded(() => this.#show())();
  }

  /** @returns {Promise<void>} */
  async #show() {
    if (!this.#app.store.hasLibrary) return;
    const [{ backend }, signal, results] = [this.#app, this.#searching.restart(), this.#results];
    try {
      const collections = await backend.ask("collections", null, { signal });
      this.#form.collection.fill(collections);
      this.#rename.hidden = this.#delete.hidden = !this.#form.collection.value;
      this.#trash.show(await backend.ask("trash", null, { signal }));
      const [search, isNarrowed] = [this.#form.read(), this.#form.showConditions()];
      const found = await backend.ask(
        "find",
        { ...search, offset: results.offset, limit: PAGE_SIZE },
        { signal },
      );
      if (found.games.length === 0 && results.offset > 0) {
        results.offset = Math.max(Math.ceil(found.total / PAGE_SIZE) - 1, 0) * PAGE_SIZE;
        return await this.#show();
      }
      this.#problem.textContent = "";
      const none = isNarrowed
        ? "No games match"
        : "No games yet. Those that you play or add appear here.";
      results.show(search, found, none);
    } catch (error) {
      if (isAbort(error)) return;
      this.#problem.textContent = messageOf(error);
      results.show({}, { total: 0, games: [], players: [] }, "");
    }
  }

  #renameCollection() {
    const { collection } = this.#form;
    const from = collection.value;
    return askForCollection(this.#app, "Rename the collection", from, async (to) => {
      await this.#app.backend.ask("rename", { from, to });
      this.#searching.stop();
      collection.value = to;
    });
  }

  async #deleteCollection() {
    const collection = this.#form.collection.value;
    notify(`${collection} is deleted.`, await this.#app.store.delete({ collection }));
  }
}

function refusal() {
  const instead =
    "You can still play and analyse. Your work is kept in this browser, and listed under Review.";
  return html(
    "div",
    { class: "sheet library" },
    section("Library", html("p", {}, NO_LIBRARY), html("p", {}, instead)),
  );
}
