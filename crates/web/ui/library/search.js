// What is being looked for in the library.

import { button, Field, VERBATIM } from "../common/controls.js";
import { html } from "../common/dom.js";
import { CollectionField, listField, onEdit, sideField, sideIn } from "./fields.js";

/** @import { Place, Search } from "../protocol.js" */

const MAX_RATING = 9999;

/** @type {(label: string, attributes?: import("../common/dom.js").Attributes) => Field<HTMLInputElement>} */
const textField = (label, attributes) =>
  new Field(label, html("input", { ...VERBATIM, ...attributes }));
const RATING = { type: "number", min: 0, max: MAX_RATING };

export class SearchForm {
  collection = new CollectionField();
  #words = textField("Find", {
    type: "search",
    placeholder: "Carlsen Anand, Sicilian, B90, 2008, 1-0",
  });
  #filters = {
    player: textField("Player"),
    side: sideField(),
    result: listField("Result", [
      ["", "Any"],
      ["1-0", "1–0"],
      ["1/2-1/2", "½–½"],
      ["0-1", "0–1"],
      ["*", "Unfinished"],
      ["win", "The player won"],
      ["loss", "The player lost"],
    ]),
    minRating: textField("Lowest rating", RATING),
    maxRating: textField("Highest rating", RATING),
    from: textField("From date", { placeholder: "2008" }),
    to: textField("To date", { placeholder: "2008.10.14" }),
  };
  #more = html(
    "details",
    {},
    html("summary", {}, "Filters"),
    html("div", { class: "filters" }, ...Object.values(this.#filters).map((it) => it.element)),
  );
  /** @type {Place | null} */
  #place = null;
  #position = html("span", { class: "chip", hidden: true }, "Reaching the position on Analyse");
  #clear;

  /** @param {() => unknown} onChange */
  constructor(onChange) {
    this.#clear = button(
      "Clear the search",
      () => {
        this.set({ collection: this.collection.value });
        onChange();
      },
      { icon: "close", look: "plain" },
    );
    this.element = html(
      "div",
      { class: "stack", role: "search" },
      html("div", { class: "terms-of-search" }, this.#words.element, this.collection.field.element),
      this.#more,
    );
    this.conditions = [this.#position, this.#clear];
    onEdit(this.element, onChange);
  }

  /** @returns {Search} */
  read() {
    const { player, side, result, minRating, maxRating, from, to } = this.#filters;
    /** @param {Field<HTMLInputElement>} field */
    const rating = ({ input }) =>
      Math.min(Math.max(Math.round(input.valueAsNumber), 0), MAX_RATING) || null;
    return {
      words: this.#words.input.value,
      collection: this.collection.value,
      player: player.input.value,
      side: sideIn(side),
      result: result.input.value,
      minRating: rating(minRating),
      maxRating: rating(maxRating),
      from: from.input.value,
      to: to.input.value,
      place: this.#place,
      // A position comes only from the explorer, whose count must hold here too.
      withoutAnalyses: this.#place !== null,
    };
  }

  /** @param {Search} search */
  set(search) {
    for (const [name, { input }] of Object.entries(this.#filters))
      input.value = String(search[/** @type {keyof Search} */ (name)] ?? "");
    this.#words.input.value = search.words ?? "";
    this.collection.value = search.collection ?? "";
    this.#place = search.place ?? null;
    this.#more.open ||= Boolean(search.player);
  }

  /** Shows what narrows the search, which may be folded away, and tells whether anything does. */
  showConditions() {
    const isNarrowed = Object.values({ ...this.read(), collection: null }).some(Boolean);
    this.#position.hidden = !this.#place;
    this.#clear.hidden = !isNarrowed;
    this.#filters.side.input.disabled = !this.#filters.player.input.value.trim();
    return isNarrowed;
  }
}
