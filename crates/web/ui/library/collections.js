// Naming a collection.

import { button, Field, openDialog } from "../common/controls.js";
import { html } from "../common/dom.js";

/** @import { App } from "../main.js" */

/**
 * @param {App} app
 * @param {string} title
 * @param {string} value
 * @param {(name: string) => Promise<unknown>} use What it throws is shown beside the name.
 */
export async function askForCollection({ backend, store }, title, value, use) {
  const known = await backend.ask("collections", null);
  const names = html(
    "datalist",
    { id: "collections" },
    ...known.map(({ name }) => new Option(name)),
  );
  const name = new Field(
    "Name of the collection",
    html("input", { value, list: names.id, autofocus: true }),
  );
  const confirm = async () => {
    await use(name.input.value.trim());
    dialog.close();
    await store.tellOfChange();
  };
  const save = button("Save", () => name.check(confirm), { look: "primary" });
  name.onEnter(async () => save.click());
  const dialog = openDialog(title, name.element, names, save);
  name.input.select();
}
