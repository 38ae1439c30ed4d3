// Taking a save to the library, and what becomes of it if someone else was there first.

import { fingerprint, KINDS, newId, unwrap, wrap } from "./kinds.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { Save } from "./outbox.js" */

/**
 * @typedef {object} Receipt
 * @property {"saved" | "copied" | "trashed" | "dropped"} fate
 *   Copied: both sides had new work, so ours is now another item. Trashed: the same, but the item
 *   had been deleted, and so is the copy. Dropped: the item has moved on, and ours had nothing new.
 * @property {string} id
 * @property {number} revision
 */

/**
 * @template {Kind} K
 * @param {Backend} backend
 * @param {Save<K>} save
 * @param {() => boolean} isLatest Whether no later save of the same work has taken its place.
 * @returns {Promise<Receipt>}
 */
export async function deliver(backend, save, isLatest) {
  const { kind, content, lineage, updated } = save;
  const ours = fingerprint(kind, content);
  const [pgn, status] = [await KINDS[kind].pgn(content, backend), KINDS[kind].status(content)];
  const fields = { kind, content: wrap(content), pgn, status, updated };
  let { id, base } = save;
  /** @type {Receipt["fate"]} */
  let fate = "saved";
  for (;;) {
    const { revision, isDeleted } = await backend.ask("save", { ...fields, id, base });
    if (revision !== null) {
      if (fate === "trashed") await backend.ask("delete", { ids: [id] });
      return { fate, id, revision };
    }
    const item = await backend.ask("item", id);
    const stored = item && unwrap(item.content);
    const theirs = stored && fingerprint(kind, stored);
    if (item && theirs === ours && item.updated > updated && fate !== "trashed")
      return { fate, id, revision: item.revision };
    if (item && (theirs === ours || lineage.includes(theirs))) {
      // What is there is work that ours was made from, so nothing is lost by replacing it.
      base = item.revision;
    } else if (ours === lineage[0] || !isLatest() || (isDeleted && id === save.spareId)) {
      return { fate: "dropped", id, revision: 0 };
    } else {
      [id, base] = [id === save.id ? save.spareId : newId(), 0];
      fate = isDeleted ? "trashed" : "copied";
    }
  }
}
