// Choosing rules: chess, a built-in variant, one from the server's file, or one from the workshop.

import { Field } from "./controls.js";
import { html, setChildren } from "./dom.js";
import { variantTitle } from "./words.js";

/** @import { App } from "../main.js" */
/** @import { Rules } from "../protocol.js" */

/** @type {Rules} */
export const STANDARD = { variant: "standard" };

/** @type {Rules} */
export const CHESS960 = { variant: "chess960" };

/** So many of the latest drafts have their variants offered. */
const OFFERED_DRAFTS = 100;

/** @type {(one: Rules, other: Rules) => boolean} */
const isSame = (one, other) =>
  one.variant === other.variant && (one.definitions ?? "") === (other.definitions ?? "");

export class RulesField {
  field = new Field("Rules", html("select"));
  /** @type {Rules[]} */
  #offered = [];

  /**
   * @param {App} app
   * @param {Rules} chosen
   */
  async fill({ backend, welcome, store }, chosen) {
    const { variants, definitions } = welcome;
    const inFile = definitions
      ? (await backend.ask("define", { definitions, variant: null })).names
      : [];
    const drafted = (await store.items("draft", OFFERED_DRAFTS)).flatMap(({ content }) =>
      content.names.map((variant) => ({ variant, definitions: content.definitions })),
    );
    /** @type {[string, Rules[]][]} */
    const groups = [
      ["Chess", [STANDARD, CHESS960]],
      ["Variants", variants.map((variant) => ({ variant }))],
      ["From your file", inFile.map((variant) => ({ variant, definitions }))],
      [
        "From the workshop",
        drafted.filter(
          (rules, index) => drafted.findIndex((it) => it.variant === rules.variant) === index,
        ),
      ],
    ];
    if (!groups.some(([, group]) => group.some((rules) => isSame(rules, chosen))))
      groups.push(["As last used", [chosen]]);
    this.#offered = groups.flatMap(([, group]) => group);
    /** @param {Rules} rules */
    const option = (rules) =>
      html("option", { selected: isSame(rules, chosen) }, variantTitle(rules.variant));
    setChildren(
      this.field.input,
      groups.map(
        ([label, group]) => group.length > 0 && html("optgroup", { label }, ...group.map(option)),
      ),
    );
  }

  get value() {
    return this.#offered[this.field.input.selectedIndex] ?? STANDARD;
  }
}

/**
 * The text in which to look up a PGN's Variant tag.
 * @param {App} app
 */
export async function knownDefinitions({ welcome, store }) {
  await store.flush();
  return welcome.definitions ?? (await store.items("draft", 1))[0]?.content.definitions ?? null;
}
