// The editor's count of checks, for rules whose FEN has one.

import { Field } from "../common/controls.js";
import { html } from "../common/dom.js";

/** A FEN holds no more. */
const MAX_CHECKS = 255;
const COUNT = /^(\d+)\+(\d+)$/;

export class ChecksField {
  #fields = ["White", "Black"].map(
    (side) =>
      new Field(
        `${side}’s checks to go`,
        html("input", { type: "number", min: 0, max: MAX_CHECKS }),
      ),
  );
  element = html(
    "div",
    { class: "columns", hidden: true },
    ...this.#fields.map((it) => it.element),
  );

  /**
   * @param {string[]} fields Some of a FEN's.
   * @returns {string[]} Those that are no count of checks.
   */
  read(fields) {
    const counts = fields.map((field) => COUNT.exec(field)).find(Boolean);
    this.element.hidden = !counts;
    this.#fields.forEach(({ input }, index) => (input.value = counts?.[index + 1] ?? ""));
    return fields.filter((field) => !COUNT.test(field));
  }

  /** @returns {string[]} The FEN's field, if it has one. */
  write() {
    const counts = this.#fields.map(({ input }) =>
      input.value ? Math.min(Math.max(Math.floor(input.valueAsNumber), 0), MAX_CHECKS) : 1,
    );
    return this.element.hidden ? [] : [counts.join("+")];
  }
}
