// Text in and out: files, downloads and links.

import { button } from "./controls.js";
import { html } from "./dom.js";
import { guarded, notify } from "./notices.js";

/** @import { Backend } from "../backend/backend.js" */

export const MAX_MEGABYTES = 10;

/**
 * A file's text, in whichever encoding people save PGN and INI.
 * @param {Backend} backend
 * @param {File} file
 */
export async function readFile(backend, file) {
  if (file.size > MAX_MEGABYTES << 20)
    throw new Error(`the page opens files of up to ${MAX_MEGABYTES} MB`);
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  if (reader.error) throw new Error(`${file.name} cannot be read`);
  return backend.ask("decode", String(reader.result).split("base64,")[1] ?? "");
}

/**
 * @param {string} accept
 * @param {(file: File) => unknown} open
 * @param {{ multiple?: boolean }} [options]
 */
export function fileButton(accept, open, { multiple } = {}) {
  const input = html("input", { type: "file", accept, multiple });
  input.addEventListener(
    "change",
    guarded(async () => {
      const files = [...(input.files ?? [])];
      input.value = "";
      for (const file of files) await open(file);
    }),
  );
  return button("Open a file", () => input.click(), { icon: "file" });
}

/** @param {(files: File[]) => unknown} open */
export function watchDrops(open) {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    open(files);
  });
}

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function download(name, ...parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  html("a", { href, download: name.replace(/[^\p{L}\p{N}.-]+/gu, "-").slice(-100) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The address of a page with its content. That stands after the #, so it is sent to no server.
 * @param {string} page
 * @param {Record<string, string | null | undefined>} content
 */
export function linkTo(page, content) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(content)) if (value) query.set(name, value);
  return new URL(`#${page}?${query}`, location.href).href;
}

/** @param {HTMLInputElement} field */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    notify("Copied.");
  } catch {
    notify("The browser does not let the page copy. The text is selected for you.");
  }
}
