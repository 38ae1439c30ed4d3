// The dialog in which an example or an earlier draft is chosen.

import { button, iconButton, openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";
import { drafts } from "../common/variants.js";
import { EXAMPLES } from "./examples.js";

/** @param {(definitions: string) => Promise<unknown>} open */
export function chooseDraft(open) {
  /** @type {(label: string, definitions: string) => HTMLElement} */
  const row = (label, definitions) =>
    html(
      "li",
      {},
      button(label, () => open(definitions).then(() => dialog.close()), { look: "plain" }),
    );
  const examples = Object.entries(EXAMPLES).map(([name, text]) => row(name, text));
  const own = drafts
    .items()
    .filter(({ content }) => !Object.values(EXAMPLES).includes(content.definitions));
  const earlier = own.map(({ id, updated, content }) => {
    const name = content.variant ?? "Unfinished";
    const element = row(`${name} · ${new Date(updated).toLocaleString()}`, content.definitions);
    const remove = () => {
      if (!confirm(`Delete the draft of ${name} for good?`)) return;
      drafts.remove(id);
      element.remove();
    };
    if (!drafts.holds(id)) element.append(iconButton("Delete", "bin", remove));
    return element;
  });
  const dialog = openDialog(
    "Start from",
    html("ul", { class: "games", "aria-label": "Examples" }, ...examples),
    earlier.length > 0 && html("h2", {}, "Your drafts"),
    earlier.length > 0 && html("ul", { class: "games", "aria-label": "Your drafts" }, ...earlier),
  );
}
