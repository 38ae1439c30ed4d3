// The dialog in which a study's tags are edited.

import { button, Field, openDialog, VERBATIM } from "../common/controls.js";
import { html } from "../common/dom.js";
import { prettyResult, tag } from "../common/words.js";

/** @import { Tags } from "./outcome.js" */

const USUAL = [
  "White",
  "Black",
  "WhiteElo",
  "BlackElo",
  "Event",
  "Site",
  "Date",
  "Round",
  "Result",
];
const RESULTS = ["*", "1-0", "1/2-1/2", "0-1"];
/** These say where the game starts and by which rules, so the moves depend on them. */
const FIXED = /^(FEN|SetUp|Variant|VariantDefinition)$/i;

/** @type {[name: RegExp, value: RegExp, advice: string][]} */
const FORMS = [
  [
    /^Date$/i,
    /^[\d?]{4}\.[\d?]{2}\.[\d?]{2}$/,
    "A date is written 2024.12.31, with ? for what is unknown.",
  ],
  [/^(White|Black)Elo$/i, /^\d{1,4}$/, "A rating is a whole number."],
];

/**
 * @param {Tags} tags
 * @param {(tags: Tags) => unknown} keep What it throws is shown in the dialog, which stays open.
 */
export function editTags(tags, keep) {
  /** @type {Map<string, Field<HTMLInputElement | HTMLSelectElement>>} By name in lower case. */
  const fields = new Map();
  /** @type {string[]} */
  const names = [];
  const list = html("div", { class: "columns" });
  /** @param {string} name */
  const offer = (name) => {
    const known = fields.get(name.toLowerCase());
    if (known) return known;
    const field = new Field(name, inputFor(name, tag(tags, name) ?? ""));
    if (field.input instanceof HTMLInputElement) field.onEnter(async () => save());
    fields.set(name.toLowerCase(), field);
    names.push(name);
    list.append(field.element);
    return field;
  };

  const save = () => {
    const edited = new Map(tags.map((pair) => [pair[0].toLowerCase(), pair]));
    for (const name of names) {
      const field = offer(name);
      const value = field.input.value.trim().replace(/^\*$/, "");
      if (value === (tag(tags, name) ?? "")) continue;
      const fault = FORMS.find(([it, form]) => value && it.test(name) && !form.test(value));
      if (fault) {
        field.complain(fault[2]);
        return field.input.focus();
      }
      if (value) edited.set(name.toLowerCase(), [name, value]);
      else edited.delete(name.toLowerCase());
    }
    return another.check(async () => {
      keep([...edited.values()]);
      dialog.close();
    });
  };

  const add = async () => {
    const name = another.input.value.trim();
    if (!/^[A-Za-z]\w*$/.test(name)) throw new Error("a tag’s name is one word, such as Annotator");
    if (FIXED.test(name)) throw new Error("the position and the rules are set in the board editor");
    another.input.value = "";
    offer(name).input.focus();
  };
  /** @type {Field<HTMLInputElement>} */
  const another = new Field(
    "Another tag",
    html("input", VERBATIM),
    button("Add", () => another.check(add)),
  );
  another.onEnter(add);

  for (const name of [...USUAL, ...tags.map(([it]) => it)]) if (!FIXED.test(name)) offer(name);
  const dialog = openDialog(
    "Tags",
    list,
    another.element,
    button("Save", save, { look: "primary" }),
  );
}

/**
 * @param {string} name
 * @param {string} value
 */
function inputFor(name, value) {
  if (name !== "Result") return html("input", { ...VERBATIM, value });
  const options = RESULTS.map(
    (it) => new Option(it === "*" ? "None" : prettyResult(it), it, false, it === value),
  );
  return html("select", {}, ...options);
}
