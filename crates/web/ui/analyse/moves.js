// A study's moves, with the tools that rearrange them or take the position elsewhere.

import { button } from "../common/controls.js";
import { html } from "../common/dom.js";
import { announce } from "../common/notices.js";
import { STANDARD } from "../common/variants.js";
import { variantTitle } from "../common/words.js";
import { MoveList } from "../moves/list.js";
import { cut, isOnMainLine, makeMainLine } from "../moves/tree.js";
import { Objectives } from "../workshop/objectives.js";

/** @import { App } from "../main.js" */
/** @import { MoveNode } from "../moves/tree.js" */
/** @import { Study } from "./study.js" */
/** @import { Edit } from "./view.js" */

export class MovesPanel {
  #heading = html("p", { class: "faint opening" });
  #promote = button("Make main", () => this.#edit(makeMainLine), { icon: "up", look: "stacked" });
  #cut = button("Delete line", () => this.#edit((node) => this.#delete(node)), {
    icon: "bin",
    look: "stacked",
  });
  /** @type {Study | undefined} */
  #study;
  #list;
  #objectives;
  #onEdit;

  /**
   * @param {App} app
   * @param {{ go: (node: MoveNode) => unknown, edit: Edit }} listener
   */
  constructor(app, { go, edit }) {
    this.#list = new MoveList(go);
    this.#objectives = new Objectives(app);
    this.#onEdit = edit;
    const position = () => ({
      rules: this.#study?.tree.rules ?? STANDARD,
      fen: this.#study?.node.scene?.fen,
    });
    const tools = [
      button("New", () => app.pages.analyse.startNew(), { icon: "plus", look: "stacked" }),
      button("Edit board", () => app.pages.editor.open(position()), {
        icon: "edit",
        look: "stacked",
      }),
      button("Play on", () => app.pages.play.offer(position()), { icon: "play", look: "stacked" }),
    ];
    const actions = html("div", { class: "actions" }, ...tools, this.#promote, this.#cut);
    this.element = html(
      "div",
      { class: "moves" },
      this.#heading,
      this.#objectives.element,
      this.#list.element,
      actions,
    );
  }

  /** @param {Study} study */
  show(study) {
    this.#study = study;
    this.#list.show(study.tree, "Move a piece, or paste a FEN or a PGN.");
  }

  /** @param {Study} study */
  mark({ node, tree: { rules } }) {
    const names = [
      rules.variant !== STANDARD.variant && variantTitle(rules.variant),
      node.scene?.opening,
    ];
    this.#heading.textContent = names.filter(Boolean).join(" · ");
    if (node.scene) this.#objectives.show(rules, node.scene);
    this.#promote.disabled = isOnMainLine(node);
    this.#cut.disabled = !node.parent;
    this.#list.mark(node);
  }

  /** @param {(node: MoveNode) => MoveNode | void} change It may name the node to go to. */
  #edit(change) {
    const node = this.#study?.node;
    return node && this.#onEdit(() => change(node));
  }

  /** @param {MoveNode} node */
  #delete(node) {
    cut(node);
    announce(`${node.move?.san} and the moves after it are deleted`);
    return node.parent;
  }
}
