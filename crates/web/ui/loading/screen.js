// What the static site shows until its engine has loaded: the page's board, and why it waits.

import { Board } from "../board/board.js";
import { stage } from "../board/stage.js";
import { markPage, readAddress } from "../common/address.js";
import { button } from "../common/controls.js";
import { byId, html, setChildren } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { guarded, notify } from "../common/notices.js";
import { PREVIEWS } from "./previews.js";

/** The workshop's board is of a variant that only the engine can read. */
const WITHOUT_BOARD = ["review", "coach", "solve", "worksheet", "library", "workshop"];

export class LoadingScreen {
  /** @type {string | undefined} What was pasted on Analyse meanwhile. */
  pasted;
  #element = html("div", { id: "loading" });
  #message = html(
    "div",
    { class: "empty" },
    html("p", { role: "status" }, "Loading the engine…"),
    html("progress", { "aria-hidden": "true" }),
  );
  /** @type {Map<string, string>} By page, the link that it has yet to open. */
  #links = new Map();
  #showing = new Latest();
  #listening = new AbortController();

  constructor() {
    const { signal } = this.#listening;
    byId("view").before(this.#element);
    addEventListener("hashchange", this.#show, { signal });
    addEventListener("paste", (event) => this.#keep(event), { signal });
    void this.#show();
  }

  get isShown() {
    return this.#element.isConnected;
  }

  /** @param {string} reason */
  fail(reason) {
    this.#message.replaceChildren(
      html("p", { role: "alert", class: "problem" }, `The engine could not be loaded. ${reason}.`),
      button("Try again", () => location.reload(), { icon: "again", look: "primary" }),
    );
  }

  /** Leaves the address and the clipboard to the pages. */
  stopListening() {
    this.#listening.abort();
  }

  remove() {
    this.#element.remove();
  }

  #show = guarded(async () => {
    const signal = this.#showing.restart();
    const { name, query } = this.#address();
    if (WITHOUT_BOARD.includes(name)) {
      markPage(name);
      return setChildren(this.#element, [this.#message]);
    }
    const page = name === "analyse" || name === "editor" ? name : "play";
    markPage(page);
    const { diagram, bottom } = await PREVIEWS[page](new URLSearchParams(query));
    signal.throwIfAborted();

    const board = new Board();
    const bar = () => html("div", { class: page === "editor" ? "palette" : "player-bar" });
    // The page's own layout, so that its board comes to stand exactly here.
    const element = stage(board, { above: bar(), below: bar(), panel: [this.#message] });
    element.classList.add(page);
    // A selection, an arrow or the focus would go with this board, so it takes none.
    board.element.inert = true;
    board.orient(bottom);
    board.show(diagram);
    setChildren(this.#element, [element]);
  });

  /** Someone who looks at another page and comes back finds the link again. */
  #address() {
    const { name, query } = readAddress();
    const kept = this.#links.get(name);
    if (query) this.#links.set(name, query);
    else if (kept) history.replaceState(null, "", `#${name}?${kept}`);
    return readAddress();
  }

  /** @param {ClipboardEvent} event */
  #keep({ clipboardData }) {
    const text = clipboardData?.getData("text");
    if (!text || readAddress().name !== "analyse") return;
    this.pasted = text;
    notify("What you pasted opens when the engine has loaded.");
  }
}
