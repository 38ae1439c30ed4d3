// Beside a variant's board: how it is won, and how its pieces move.

import { button, openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";
import { variantTitle } from "../common/words.js";
import { drawPortrait, legend } from "./portrait.js";

/** @import { App } from "../main.js" */
/** @import { Rules, Scene } from "../protocol.js" */

export class Objectives {
  #text = html("p", { class: "faint" });
  /** @type {Rules | undefined} */
  #rules;

  /** @param {App} app */
  constructor(app) {
    const pieces = button("Pieces", () => this.#rules && explainPieces(app, this.#rules), {
      icon: "book",
      look: "plain",
    });
    this.element = html("div", { class: "objectives", hidden: true }, this.#text, pieces);
  }

  /**
   * @param {Rules} rules
   * @param {Scene} scene
   */
  show(rules, { objectives }) {
    this.#rules = rules;
    this.#text.textContent = objectives.join(" ");
    this.element.hidden = objectives.length === 0;
  }
}

/**
 * @param {App} app
 * @param {Rules} rules
 */
async function explainPieces({ backend }, { variant, definitions = null }) {
  const { pieces, start } = await backend.ask("define", { variant, definitions });
  openDialog(
    `The pieces of ${variantTitle(variant)}`,
    html("p", {}, start?.objectives.join(" ")),
    html("div", { class: "exhibits" }, ...pieces.map((piece) => drawPortrait(piece))),
    legend(),
  );
}
