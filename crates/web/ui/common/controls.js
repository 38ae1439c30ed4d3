// Buttons, fields and dialogs, which all pages share.

import { html, setChildren } from "./dom.js";
import { icon } from "./icons.js";
import { guarded, isAbort, messageOf } from "./notices.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

let lastId = 0;
const newId = () => `control-${++lastId}`;

/**
 * @param {string} label
 * @param {() => unknown} action What it throws becomes a notice. Until it ends, clicks do nothing.
 * @param {{ icon?: IconName, look?: "primary" | "plain" | "stacked" }} [style]
 */
export function button(label, action, style = {}) {
  const element = html(
    "button",
    { type: "button", class: style.look },
    style.icon && icon(style.icon),
    label,
  );
  let isBusy = false;
  element.addEventListener(
    "click",
    guarded(async () => {
      if (isBusy) return;
      const surroundings = element.matches(":focus-visible") && element.closest(".card");
      isBusy = true;
      try {
        await action();
      } finally {
        isBusy = false;
      }
      if (surroundings) keepFocusIn(surroundings);
    }),
  );
  return element;
}

/** A click may put another button under the pointer, which the rest of a double click must not press. */
export function ignoreStrayClicks() {
  /** @type {Element | null} */
  let first = null;
  addEventListener(
    "click",
    (event) => {
      const pressed = event.target instanceof Element ? event.target.closest("button, a") : null;
      if (event.detail <= 1) first = pressed;
      else if (first && pressed && pressed !== first) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
}

/**
 * A button may hide or disable itself, and the keyboard must then go on from somewhere near.
 * @param {Element} card
 */
function keepFocusIn(card) {
  /** @param {Element} it */
  const isUsable = (it) => it !== document.body && it.checkVisibility() && !it.matches(":disabled");
  if (document.activeElement && isUsable(document.activeElement)) return;
  const places = [".sequel button", "[tabindex='0']", "button"].flatMap((it) => [
    ...card.querySelectorAll(it),
  ]);
  const place = places.find(isUsable);
  if (place instanceof HTMLElement) place.focus();
}

/**
 * @param {string} label
 * @param {IconName} name
 * @param {() => unknown} action
 */
export function iconButton(label, name, action) {
  const element = button("", action, { icon: name, look: "plain" });
  element.ariaLabel = element.title = label;
  return element;
}

/**
 * A control with its label, and a place beside it for what is wrong with its value.
 * @template {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Input
 */
export class Field {
  #problem = html("p", { class: "problem", role: "alert", id: newId() });

  /**
   * @param {string} label
   * @param {Input} input
   * @param {Child[]} beside
   */
  constructor(label, input, ...beside) {
    this.input = input;
    input.id = newId();
    input.setAttribute("aria-describedby", this.#problem.id);
    input.addEventListener("input", () => this.complain(""));
    const row = html("div", { class: "row" }, input, ...beside);
    this.element = html(
      "div",
      { class: "field" },
      html("label", { for: input.id }, label),
      row,
      this.#problem,
    );
  }

  /** @param {string} problem */
  complain(problem) {
    this.#problem.textContent = problem;
    this.input.ariaInvalid = problem ? "true" : null;
  }

  /**
   * Runs `work`, and shows here why it failed, if it does.
   * @param {() => Promise<unknown>} work
   */
  async check(work) {
    this.complain("");
    try {
      await work();
    } catch (error) {
      if (!isAbort(error)) this.complain(messageOf(error));
    }
  }

  /** @param {(value: string) => Promise<unknown>} work */
  onEnter(work) {
    /** @type {HTMLElement} */ (this.input).addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      void this.check(() => work(this.input.value));
    });
  }
}

/** The attributes of a field for notation, which a phone must not correct. */
export const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
};

/**
 * Radio buttons side by side.
 * @template {string} Value
 */
export class Options {
  /** @type {HTMLInputElement[]} */
  #inputs = [];

  /**
   * @param {string} legend
   * @param {[Value, ...Child[]][]} options Each value, with its label.
   */
  constructor(legend, options) {
    const name = newId();
    const labels = options.map(([value, ...label], index) => {
      const input = html("input", { type: "radio", name, value, checked: index === 0 });
      this.#inputs.push(input);
      return html("label", {}, input, html("span", {}, ...label));
    });
    this.element = html(
      "fieldset",
      { class: "options" },
      html("legend", {}, legend),
      html("div", {}, ...labels),
    );
  }

  get value() {
    return /** @type {Value} */ (this.#inputs.find((input) => input.checked)?.value);
  }

  set value(value) {
    const input = this.#inputs.find((it) => it.value === value);
    if (input) input.checked = true;
  }
}

/**
 * A dialog that is in the document only while it is open.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const heading = html("h2", { id: newId() }, title);
  const dialog = html("dialog", { "aria-labelledby": heading.id });
  setChildren(dialog, [
    html(
      "header",
      {},
      heading,
      iconButton("Close", "close", () => dialog.close()),
    ),
    ...content,
  ]);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const section = (title, ...content) =>
  html("section", { class: "card stack" }, html("h2", {}, title), ...content);
