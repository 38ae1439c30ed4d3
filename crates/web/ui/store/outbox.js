// Saves that the library has not confirmed. They wait in the browser's storage, which is written at
// once, so they outlast a reload, an outage and a closed tab.

import { digest } from "../common/digest.js";
import { keysFrom, load } from "../common/storage.js";
import { fingerprint, KINDS } from "./kinds.js";

/** @import { Contents, Kind } from "./kinds.js" */

/**
 * @template {Kind} [K=Kind]
 * @typedef {object} Save
 * @property {string} id
 * @property {K} kind
 * @property {number} base The revision that it was made from; 0 for none.
 * @property {string[]} lineage The fingerprints of that revision, and of each change since.
 * @property {string} spareId Where it goes if it must not replace the item.
 * @property {number} updated
 * @property {Contents[K]} content
 */

export const OUTBOX = "unsent.";

/** @returns {[key: string, save: Save][]} The latest first. */
export function waitingSaves() {
  const kinds = /** @type {Kind[]} */ (Object.keys(KINDS));
  /** @type {[string, Save | undefined][]} */
  const found = keysFrom(OUTBOX).map((key) => [key, load(key)]);
  for (const kind of kinds)
    for (const key of keysFrom(`${kind}.`)) found.push([key, fromShelf(kind, load(key))]);
  /** @type {[string, Save][]} */
  const saves = found.flatMap(([key, save]) => (save?.content ? [[key, save]] : []));
  return saves.sort(([, a], [, b]) => b.updated - a.updated);
}

/**
 * The waiting saves of a kind, less those that a later one has grown out of.
 * @template {Kind} K
 * @param {K} kind
 */
export function latestSaves(kind) {
  const saves = /** @type {[string, Save<K>][]} */ (
    waitingSaves().filter(([, save]) => save.kind === kind)
  );
  return saves.filter(([, { id, content }], index) => {
    const later = saves.slice(0, index).filter(([, it]) => it.id === id);
    return !later.some(([, { lineage }]) => lineage.includes(fingerprint(kind, content)));
  });
}

/**
 * Before there was a library, the page kept each item under `kind.id`. It counts as a first save.
 * @param {Kind} kind
 * @param {Pick<Save, "id" | "updated" | "content"> | undefined} item
 * @returns {Save | undefined}
 */
function fromShelf(kind, item) {
  // Every tab that finds it must choose the same spare, or each would make a copy.
  return item && { ...item, kind, base: 0, lineage: [""], spareId: digest(item) };
}
