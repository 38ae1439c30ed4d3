// A game's moves: the main line in two columns, broken by comments and variations.

import { html, setChildren } from "../common/dom.js";
import { legible, moveNumber } from "../common/words.js";
import { wordsOf } from "./comments.js";
import { lineAfter } from "./tree.js";

/** @import { Child } from "../common/dom.js" */
/** @import { MoveNode, MoveTree } from "./tree.js" */

/** The class of a move that bears one of the first six glyphs. */
const GLYPH_LOOKS = ["", "praised", "mistake", "praised", "blunder", "", "inaccuracy"];

/** @param {MoveNode} node */
const remarks = ({ move }) => ({
  introduction: wordsOf(move?.notes.introduction ?? ""),
  comment: wordsOf(move?.notes.comment ?? ""),
});

export class MoveList {
  element = html("div", { class: "move-list", role: "group", "aria-label": "Moves", tabindex: 0 });
  /** @type {Map<MoveNode, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #current;
  #go;

  /** @param {(node: MoveNode) => unknown} go */
  constructor(go) {
    this.#go = go;
  }

  /**
   * @param {MoveTree} tree
   * @param {string} emptyText
   */
  show(tree, emptyText) {
    this.#buttons.clear();
    const opening = wordsOf(tree.comment);
    /** @type {Child[]} */
    const parts = [opening && html("p", { class: "aside" }, opening)];
    /** @type {HTMLElement | undefined} */
    let row;
    for (const node of lineAfter(tree.root)) {
      const { move, parent } = node;
      if (!move || !parent) continue;
      const { introduction, comment } = remarks(node);
      if (introduction) {
        parts.push(html("p", { class: "aside" }, introduction));
        row = undefined;
      }
      if (!row || move.side === "white") {
        row = html(
          "div",
          { class: "turn" },
          html("span", {}, String(move.number)),
          move.side === "black" && html("i", {}, "…"),
        );
        parts.push(row);
      }
      row.append(this.#button(node, false));
      const variations = parent.children
        .slice(1)
        .map((it) => html("p", { class: "variation" }, ...this.#inline(it)));
      if (comment || variations.length > 0) {
        parts.push(
          html("div", { class: "aside" }, comment && html("p", {}, comment), ...variations),
        );
        row = undefined;
      }
    }
    setChildren(this.element, [
      ...parts,
      !tree.root.children[0] && html("p", { class: "empty" }, emptyText),
    ]);
  }

  /** @param {MoveNode} node */
  mark(node) {
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#buttons.get(node);
    this.#current?.setAttribute("aria-current", "true");
    // Only the list scrolls: on a phone, scrollIntoView would move the board off the screen.
    this.element.scrollTop = (this.#current?.offsetTop ?? 0) - this.element.clientHeight / 2;
    this.element.scrollLeft = (this.#current?.offsetLeft ?? 0) - this.element.clientWidth / 2;
  }

  /**
   * A variation as running text, with its own in brackets.
   * @param {MoveNode} first
   * @returns {Child[]}
   */
  #inline(first) {
    let needsNumber = true;
    return [first, ...lineAfter(first)].flatMap((node) => {
      const { introduction, comment } = remarks(node);
      const others = node === first ? [] : (node.parent?.children.slice(1) ?? []);
      const button = this.#button(node, needsNumber || node.move?.side === "white");
      needsNumber = Boolean(comment) || others.length > 0;
      const nested = others.map((it) => html("span", { class: "nested" }, ...this.#inline(it)));
      return [introduction && `${introduction} `, button, comment && ` ${comment} `, ...nested];
    });
  }

  /**
   * @param {MoveNode} node
   * @param {boolean} isNumbered
   */
  #button(node, isNumbered) {
    const button = html("button", { type: "button", tabindex: -1 });
    if (node.move) {
      const { san, notes } = node.move;
      button.className = notes.glyphs.map(([number]) => GLYPH_LOOKS[number]).find(Boolean) ?? "";
      const symbols = notes.glyphs.map(([, symbol]) => legible(symbol)).join("");
      setChildren(button, [isNumbered && `${moveNumber(node.move)} `, san + symbols]);
    }
    button.addEventListener("click", () => this.#go(node));
    this.#buttons.set(node, button);
    return button;
  }
}
