// What was deleted, until the trash is emptied.

import { button, openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";
import { redraw } from "../common/redraw.js";
import { counted } from "../common/words.js";

/** @import { App } from "../main.js" */
/** @import { Deleted } from "../protocol.js" */

export class Trash {
  element = html("div", { class: "stack" });
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Deleted[]} deletions */
  show(deletions) {
    if (deletions.length === 0)
      return redraw(this.element, [html("p", { class: "faint" }, "What you delete waits here.")]);
    redraw(this.element, [
      html(
        "ul",
        { class: "trash", "aria-label": "Trash" },
        ...deletions.map((it) => this.#draw(it)),
      ),
      html(
        "div",
        { class: "row" },
        button("Empty the trash", () => this.#confirm(), { icon: "bin" }),
      ),
    ]);
  }

  /** @param {Deleted} deleted */
  #draw({ number, games, collections }) {
    const text =
      collections.length > 0
        ? `${counted(games, "game")} from ${collections.join(", ")}`
        : counted(games, "draft");
    const restore = async () => {
      await this.#app.backend.ask("restore", number);
      await this.#app.store.tellOfChange();
    };
    return html("li", { "data-key": number }, html("span", {}, text), button("Restore", restore));
  }

  #confirm() {
    const purge = async () => {
      await this.#app.backend.ask("purge", null);
      dialog.close();
      await this.#app.store.tellOfChange();
    };
    const dialog = openDialog(
      "Empty the trash?",
      html("p", {}, "This cannot be undone."),
      button("Delete for good", purge, { look: "primary" }),
    );
  }
}
