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

/** @type {(name: string) => string} */
const folded = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Each name in the workshop's drafts, with the text that has it and was changed last.
 * @param {App} app
 */
async function draftedVariants({ store }) {
  await store.flush();
  const drafted = (await store.items("draft", OFFERED_DRAFTS)).flatMap(({ content, updated }) =>
    content.names.map((variant) => ({
      rules: { variant, definitions: content.definitions },
      updated,
    })),
  );
  return drafted.filter(
    ({ rules }, index) => drafted.findIndex((it) => it.rules.variant === rules.variant) === index,
  );
}

/**
 * Whether two texts define the same game, whatever their comments and their other variants.
 * @param {App} app
 * @param {Rules[]} pair
 */
async function isEquivalent({ backend }, ...pair) {
  const [one, other] = await Promise.all(
    pair.map(({ variant, definitions = null }) => backend.ask("define", { variant, definitions })),
  );
  return Boolean(one?.rules && other?.rules && isSame(one.rules, other.rules));
}

export class RulesField {
  field = new Field("Rules", html("select"));
  /** @type {Rules[]} */
  #offered = [];

  /**
   * @param {App} app
   * @param {Rules} wanted
   * @param {number} [since] When `wanted` was chosen, if a later edit of it is preferred.
   */
  async fill(app, wanted, since = Infinity) {
    const { variants, definitions } = app.welcome;
    const names = definitions
      ? (await app.backend.ask("define", { definitions, variant: null })).names
      : [];
    const drafted = await draftedVariants(app);
    const inFile = names.map((variant) => ({ variant, definitions }));
    /** @param {Rules} rules */
    const isNamesake = (rules) => Boolean(wanted.definitions) && rules.variant === wanted.variant;
    const inWorkshop = drafted.map(({ rules }) => rules);
    const edited = drafted.find((it) => isNamesake(it.rules) && it.updated > since)?.rules;
    // The server's file has no date. It is the source of a name that no draft has.
    const isFromFile = since < Infinity && !inWorkshop.some(isNamesake);
    let chosen = edited ?? (isFromFile ? inFile.find(isNamesake) : undefined) ?? wanted;
    /** @type {[string, Rules[]][]} */
    const groups = [
      ["Chess", [STANDARD, CHESS960]],
      ["Variants", variants.map((variant) => ({ variant }))],
      ["From your file", inFile],
      ["From the workshop", inWorkshop],
    ];
    const isOffered = () => groups.some(([, group]) => group.some((it) => isSame(it, chosen)));
    for (const rules of [...inFile, ...inWorkshop].filter(isNamesake))
      if (!isOffered() && (await isEquivalent(app, rules, chosen))) chosen = rules;
    if (!isOffered()) groups.push(["As last used", [chosen]]);
    this.#offered = groups.flatMap(([, group]) => group);
    const titles = new Set();
    /** @type {(rules: Rules, label: string) => HTMLElement} */
    const option = (rules, label) => {
      const title = variantTitle(rules.variant);
      // A closed list does not show its groups.
      const text = titles.has(title) ? `${title} (${label.toLowerCase()})` : title;
      titles.add(title);
      return html("option", { selected: isSame(rules, chosen) }, text);
    };
    setChildren(
      this.field.input,
      groups.map(
        ([label, group]) =>
          group.length > 0 && html("optgroup", { label }, ...group.map((it) => option(it, label))),
      ),
    );
  }

  get value() {
    return this.#offered[this.field.input.selectedIndex] ?? STANDARD;
  }
}

/**
 * The text of the latest draft that has a variant of the name in a PGN's Variant tag.
 * @param {App} app
 * @param {string} name
 */
export async function draftNamed(app, name) {
  const drafted = await draftedVariants(app);
  return drafted.find(({ rules }) => folded(rules.variant) === folded(name))?.rules.definitions;
}
