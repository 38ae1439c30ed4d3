// The Web Worker that holds the library. Its first message is the compiled module. It is never
// stopped, so no write is cut short.

import { initSync, Uploading } from "../engine/tabiya.js";
import { Mirror } from "./mirror.js";

/* global FileReaderSync */

/** @typedef {{ id: number, text?: string, file?: Blob, upload?: string }} Order With only an id, it stops an import. */

/** @type {Mirror} */
let mirror;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Set<number>} */
const imports = new Set();

/** @type {Mirror["transact"]} */
function inTurn(work) {
  const result = queue.then(() => mirror.transact(work));
  queue = result.catch(() => {});
  return result;
}

/**
 * @param {number} id
 * @param {Blob} file
 * @param {string} upload
 */
async function importFile(id, file, upload) {
  let offset = 0;
  const reader = new FileReaderSync();
  const uploading = new Uploading(upload, (most) => {
    const piece = new Uint8Array(reader.readAsArrayBuffer(file.slice(offset, offset + most)));
    offset += piece.length;
    return piece;
  });
  try {
    for (imports.add(id); imports.has(id); postMessage({ id, share: offset / (file.size || 1) })) {
      const report = await inTurn((handler) => uploading.step(handler));
      if (report) return postMessage({ id, answer: JSON.parse(report) });
    }
  } finally {
    imports.delete(id);
    uploading.free();
  }
}

/** @param {Order} order */
async function obey({ id, text, file, upload }) {
  try {
    if (text) postMessage(JSON.parse(await inTurn((handler) => handler.reply(text, () => {}))));
    else if (file && upload) await importFile(id, file, upload);
    else imports.delete(id);
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  }
}

addEventListener("message", ({ data }) => {
  if (!(data instanceof WebAssembly.Module)) return void obey(data);
  initSync({ module: data });
  mirror = new Mirror();
});
