// The fields with which the Library and the explorer choose games.

import { Field } from "../common/controls.js";
import { html } from "../common/dom.js";

/** @import { Collection, Side } from "../protocol.js" */

/** Searching waits for a pause in the typing. */
const TYPING_MILLISECONDS = 150;

/**
 * @param {string} label
 * @param {[value: string, label: string][]} options
 */
export const listField = (label, options) =>
  new Field(label, html("select", {}, ...options.map(([value, text]) => new Option(text, value))));

export const sideField = () =>
  listField("Colour", [
    ["", "Either"],
    ["white", "White"],
    ["black", "Black"],
  ]);

/** @param {Field<HTMLSelectElement>} field */
export const sideIn = (field) => /** @type {Side | ""} */ (field.input.value) || null;

export class CollectionField {
  field = new Field("Collection", html("select"));
  /** Nothing means all games. It is known before the list is. */
  value = "";
  #listed = "";

  constructor() {
    this.field.input.addEventListener("input", () => (this.value = this.field.input.value));
  }

  /** @param {Collection[]} collections One that has gone is no longer chosen. */
  fill(collections) {
    const { input } = this.field;
    const chosen = collections.find(({ name }) => name.toLowerCase() === this.value.toLowerCase());
    this.value = chosen?.name ?? "";
    // New options would close the list under the hands of someone who is choosing.
    if (JSON.stringify(collections) !== this.#listed) {
      this.#listed = JSON.stringify(collections);
      input.replaceChildren(
        new Option("All games", ""),
        ...collections.map(
          ({ name, games }) => new Option(`${name} (${games.toLocaleString("en")})`, name),
        ),
      );
    }
    if (input.value !== this.value) input.value = this.value;
  }
}

/**
 * @param {HTMLElement} form
 * @param {() => unknown} search
 */
export function onEdit(form, search) {
  let timer = 0;
  form.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(search, target instanceof HTMLInputElement ? TYPING_MILLISECONDS : 0);
  });
}
