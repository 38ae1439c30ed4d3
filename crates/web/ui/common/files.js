// Text in and out: files, downloads and links.

import { button } from "./controls.js";
import { html } from "./dom.js";
import { guarded, notify } from "./notices.js";

const MAX_MEGABYTES = 10;

/**
 * A file's text, in whichever encoding people save PGN and INI.
 * @param {File} file
 */
export async function readText(file) {
  if (file.size > MAX_MEGABYTES << 20)
    throw new Error(`the page opens files of up to ${MAX_MEGABYTES} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  if (
    (first === 0x1f && second === 0x8b) ||
    (first === 0x28 && second === 0xb5) ||
    (first === 0x50 && second === 0x4b && bytes[2] === 3)
  ) {
    throw new Error("the file is compressed; unpack it first");
  }
  if ((first === 0xff && second === 0xfe) || second === 0)
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0)
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * @param {string} accept
 * @param {(file: File) => unknown} open
 */
export function fileButton(accept, open) {
  const input = html("input", { type: "file", accept });
  input.onchange = guarded(async () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) await open(file);
  });
  return button("Open a file", () => input.click(), { icon: "file" });
}

/** @param {(file: File) => unknown} open */
export function watchDrops(open) {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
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
