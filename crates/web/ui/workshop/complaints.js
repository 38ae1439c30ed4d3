// What is wrong with a definition, with the characters at fault marked.

import { html, setChildren } from "../common/dom.js";

/** @import { Complaint, FaultyVariant } from "../protocol.js" */

/** So many characters are shown on either side of a mark. */
const CONTEXT = 30;
/** A longer mark loses its middle. */
const MAX_MARKED = 80;
const MAX_LISTED = 20;

export class Complaints {
  element = html("ul", { class: "complaints", "aria-live": "polite" });
  #text;

  /** @param {HTMLTextAreaElement} text */
  constructor(text) {
    this.#text = text;
  }

  /** @param {{ errors: Complaint[], warnings: Complaint[] }} design */
  show({ errors, warnings }) {
    const lines = this.#text.value.split("\n");
    setChildren(this.element, [
      ...errors.map((it) => this.#draw(lines, it, "blunder")),
      ...warnings.slice(0, MAX_LISTED).map((it) => this.#draw(lines, it, "mistake")),
    ]);
    this.#text.ariaInvalid = errors.length > 0 ? "true" : null;
  }

  /**
   * Adds the errors of the variants that are not shown. One that heirs share is listed once.
   * @param {FaultyVariant[]} faulty
   * @param {Complaint[]} shown
   */
  addOthers(faulty, shown) {
    const lines = this.#text.value.split("\n");
    const known = new Set(shown.map(({ line }) => line));
    const others = faulty.filter(({ error }) => !known.has(error.line) && known.add(error.line));
    const items = others
      .slice(0, MAX_LISTED)
      .map(({ name, error }) =>
        this.#draw(lines, { ...error, text: `${error.text} (in ${name})` }, "blunder"),
      );
    this.element.append(...items);
    if (others.length > items.length)
      this.element.append(
        html("li", { class: "faint" }, `And ${others.length - items.length} more.`),
      );
  }

  /**
   * @param {string[]} lines
   * @param {Complaint} complaint
   * @param {string} look
   */
  #draw(lines, { line, column, length, text }, look) {
    const letters = [...(lines[line - 1] ?? "")];
    const [from, to] = column ? [column - 1, column - 1 + length] : [0, letters.length];
    /** @type {(start: number, end?: number) => string} */
    const part = (start, end) => letters.slice(Math.max(start, 0), end).join("");
    const half = MAX_MARKED / 2;
    const marked =
      to - from > MAX_MARKED ? `${part(from, from + half)}…${part(to - half, to)}` : part(from, to);
    const excerpt = html(
      "code",
      {},
      from > CONTEXT && "…",
      part(from - CONTEXT, from),
      html("mark", {}, marked || " "),
      part(to, to + CONTEXT),
      to + CONTEXT < letters.length && "…",
    );
    const point = html("button", { type: "button", title: "Select it in the text" }, excerpt);
    point.addEventListener("click", () => {
      const start = lines.slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);
      this.#select(start + part(0, from).length, start + part(0, to).length);
    });
    return html("li", { class: look }, html("p", {}, `Line ${line}: ${text}`), point);
  }

  /** @type {(start: number, end: number) => void} */
  #select(start, end) {
    // A field scrolls to its caret as it gets the focus, but not to a selection.
    this.#text.setSelectionRange(start, start);
    this.#text.blur();
    this.#text.focus();
    this.#text.setSelectionRange(start, end);
  }
}
