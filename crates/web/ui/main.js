// Starts the back end, makes the pages, and shows the one that the address names.

import { AnalysePage } from "./analyse/page.js";
import { connect, IS_STATIC } from "./backend/backend.js";
import { CoachPage } from "./coach/page.js";
import { markPage, readAddress } from "./common/address.js";
import { ignoreStrayClicks, openDialog } from "./common/controls.js";
import { byId, html } from "./common/dom.js";
import { watchDrops } from "./common/files.js";
import { guarded, isAbort, messageOf, notify } from "./common/notices.js";
import { addSwitches } from "./common/switches.js";
import { EditorPage } from "./editor/page.js";
import { LibraryPage } from "./library/page.js";
import { LoadingScreen } from "./loading/screen.js";
import { PlayPage } from "./play/page.js";
import { ReviewPage } from "./review/page.js";
import { SolvePage } from "./solve/page.js";
import { WorksheetPage } from "./solve/worksheet.js";
import { Store } from "./store/store.js";
import { WorkshopPage } from "./workshop/page.js";

/** @import { Backend } from "./backend/backend.js" */
/** @import { Welcome } from "./protocol.js" */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {HTMLElement} element
 * @property {(link: URLSearchParams) => Promise<void>} enter
 * @property {() => void} leave
 */

export class App {
  /** @type {Page | undefined} */
  #shown;

  /**
   * @param {Backend} backend
   * @param {Welcome} welcome
   */
  constructor(backend, welcome) {
    this.backend = backend;
    this.welcome = welcome;
    this.store = new Store(backend, welcome.hasLibrary);
    /** @type {{ play: PlayPage, analyse: AnalysePage, review: ReviewPage, library: LibraryPage, coach: CoachPage, solve: SolvePage, worksheet: WorksheetPage, editor: EditorPage, workshop: WorkshopPage }} */
    this.pages = {
      play: new PlayPage(this),
      analyse: new AnalysePage(this),
      review: new ReviewPage(this),
      library: new LibraryPage(this),
      coach: new CoachPage(this),
      solve: new SolvePage(this),
      worksheet: new WorksheetPage(this),
      editor: new EditorPage(this),
      workshop: new WorkshopPage(this),
    };
  }

  /** @param {keyof App["pages"]} name */
  go(name) {
    if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
    return this.route();
  }

  async route() {
    const { name, query } = readAddress();
    const [route, page] = Object.entries(this.pages).find(([it]) => it === name) ?? [
      "play",
      this.pages.play,
    ];
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.#shown?.leave();
    this.#shown = page;
    markPage(route);
    document.title = `${page.title} · Tabiya`;
    byId("view").replaceChildren(page.element);
    try {
      await page.enter(new URLSearchParams(query));
    } catch (error) {
      if (!query || isAbort(error)) throw error;
      return void openDialog(
        "This link cannot be opened",
        html("p", { class: "problem" }, messageOf(error)),
      );
    }
    // A link is opened once, so that a reload keeps what was done since.
    if (query && this.#shown === page) history.replaceState(null, "", `#${route}`);
  }

  /**
   * @param {File} file
   * @param {boolean} isOneOfMany
   */
  async drop(file, isOneOfMany) {
    const { analyse, review, library, coach, workshop } = this.pages;
    const isGame = /\.(pgn|fen|epd)$/i.test(file.name);
    if (/\.ini$/i.test(file.name) || (this.#shown === workshop && !isGame)) {
      await this.go("workshop");
      await workshop.drop(file);
    } else if (
      this.store.hasLibrary &&
      (isOneOfMany || this.#shown === library || this.#shown === coach)
    ) {
      await library.import(file);
    } else {
      await (this.#shown === review ? review : analyse).drop(file);
    }
  }
}

/** @param {LoadingScreen | undefined} loading */
async function start(loading) {
  const backend = await connect();
  backend.watch((outage) => (byId("outage").textContent = outage));
  const app = new App(backend, await backend.ask("hello", null));
  backend.watch(
    guarded(async (outage) => {
      // The server may have come back as another version, whose messages differ.
      if (!outage && (await backend.ask("hello", null)).version !== app.welcome.version)
        location.reload();
    }),
  );
  // What earlier pages left unsent may be the very game that this one goes on with.
  await app.store.flush();
  loading?.stopListening();
  addEventListener(
    "hashchange",
    guarded(() => app.route()),
  );
  await guarded(() => app.route())();
  // Only now has the page's own board its pieces.
  loading?.remove();
  const pasted = loading?.pasted;
  if (pasted) {
    await guarded(async () => {
      await app.go("analyse");
      await app.pages.analyse.load(pasted);
    })();
  }
  return app;
}

addSwitches(byId("switches"));
ignoreStrayClicks();
// The server answers at once, and may choose other rules for the first game.
const loading = IS_STATIC ? new LoadingScreen() : undefined;
const starting = start(loading);
starting.catch((error) => {
  if (loading) loading.fail(messageOf(error));
  else byId("waiting").textContent = `Tabiya could not start: ${messageOf(error)}`;
});
// From the outset, or the browser would leave the page to show the file.
watchDrops(
  guarded(async (files) => {
    if (loading?.isShown) notify(`${files[0]?.name} opens when the engine has loaded.`);
    for (const file of files) await (await starting).drop(file, files.length > 1);
  }),
);
