// The dialog in which an example or an earlier draft is chosen.

import { button, iconButton, openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";
import { EXAMPLES } from "./examples.js";

/** @import { Item, Store } from "../store/store.js" */

export const LISTED_DRAFTS = 1000;

/**
 * @param {Store} store
 * @param {{ openText: (definitions: string) => Promise<unknown>, openDraft: (draft: Item<"draft">) => Promise<unknown> }} workshop
 */
export async function chooseDraft(store, { openText, openDraft }) {
  /** @type {(label: string, open: () => Promise<unknown>) => HTMLButtonElement} */
  const opener = (label, open) =>
    button(label, () => open().then(() => dialog.close()), { look: "plain" });
  const examples = Object.entries(EXAMPLES).map(([name, text]) =>
    html(
      "li",
      {},
      opener(name, () => openText(text)),
    ),
  );
  await store.flush();
  const own = (await store.items("draft", LISTED_DRAFTS)).filter(
    ({ content }) => !Object.values(EXAMPLES).includes(content.definitions),
  );
  const earlier = own.map((draft) => {
    const label = `${draft.content.variant ?? "Unfinished"} · ${new Date(draft.updated).toLocaleString()}`;
    const open = opener(label, async () => openDraft(await store.latest("draft", draft)));
    return html("li", {}, open, deleteButton(store, draft.id, open));
  });
  const dialog = openDialog(
    "Start from",
    html("ul", { class: "games", "aria-label": "Examples" }, ...examples),
    earlier.length > 0 && html("h2", {}, "Your drafts"),
    earlier.length > 0 &&
      html("ul", { class: "games drafts", "aria-label": "Your drafts" }, ...earlier),
  );
}

/**
 * It turns into its own Undo, since a notice cannot be clicked behind a dialog.
 * @param {Store} store
 * @param {string} id
 * @param {HTMLButtonElement} open
 */
function deleteButton(store, id, open) {
  const remove = iconButton("Delete", "bin", async () => {
    const restore = await store.delete({ ids: [id] });
    const undo = button("Undo", async () => {
      await restore();
      open.disabled = false;
      undo.replaceWith(remove);
      remove.focus();
    });
    open.disabled = true;
    remove.replaceWith(undo);
    undo.focus();
  });
  return remove;
}
