// Games, studies and drafts, wherever they are: in the library, or still waiting in the outbox.
// A visitor who may not use the library has only the outbox.

import { byId } from "../common/dom.js";
import { guarded, messageOf, notify } from "../common/notices.js";
import { load, store } from "../common/storage.js";
import { deliver } from "./delivery.js";
import { unwrap } from "./kinds.js";
import { latestSaves, waitingSaves } from "./outbox.js";
import { forgetBoard } from "./recent-boards.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Contents, Kind } from "./kinds.js" */
/** @import { Save } from "./outbox.js" */

/**
 * @template {Kind} K
 * @typedef {object} Item
 * @property {string} id
 * @property {number} revision
 * @property {number} updated
 * @property {Contents[K]} content
 * @property {{ key: string, lineage: string[] }} [waiting] If this is a save from the outbox.
 */

const POLL_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 5000;

/** What the person is told of work that could not take the place that it was meant for. */
export const FATES = {
  copied: "This was also changed in another tab. Your version is kept as a copy in the Library.",
  trashed: "This was deleted in another tab. Your last change to it is in the Library’s trash.",
};

export class Store {
  /** @type {Map<string, { send: () => Promise<void> }>} This tab's that have work, by their key. */
  writers = new Map();
  /** @type {(() => unknown)[]} */
  #listeners = [];
  /** @type {Promise<void> | undefined} */
  #recovering;
  /** @type {number | undefined} */
  #changes;
  #isPolling = false;
  #isFailing = false;
  #backend;

  /**
   * @param {Backend} backend
   * @param {boolean} hasLibrary
   */
  constructor(backend, hasLibrary) {
    this.#backend = backend;
    this.hasLibrary = hasLibrary;
    if (hasLibrary) {
      const poll = () => document.hidden || void this.#poll();
      setInterval(poll, POLL_MILLISECONDS);
      document.addEventListener("visibilitychange", poll);
      setInterval(() => this.#isFailing && void this.#retry(), RETRY_MILLISECONDS);
      backend.watch((outage) => outage || void this.flush());
    } else addEventListener("storage", () => void this.tellOfChange());
  }

  /** @param {() => unknown} listener Hears that something was written, by any tab or command. */
  watch(listener) {
    this.#listeners.push(listener);
  }

  async tellOfChange() {
    await Promise.all(this.#listeners.map((listener) => guarded(listener)()));
  }

  /** Sends all that waits: this tab's saves, and those that other pages have left. */
  async flush() {
    if (!this.hasLibrary) return;
    await Promise.all([...this.writers.values()].map((writer) => writer.send()));
    await (this.#recovering ??= this.#recover().finally(() => (this.#recovering = undefined)));
  }

  /**
   * @template {Kind} K
   * @param {K} kind
   * @param {number} limit It does not apply to the outbox.
   * @returns {Promise<Item<K>[]>} The latest first.
   */
  async items(kind, limit) {
    const filed = await this.#read(() => this.#backend.ask("items", { kind, limit }));
    const waiting = this.#stranded(kind);
    const others = (filed ?? []).filter(({ id }) => !waiting.some((it) => it.id === id));
    const items = others.map((item) => ({ ...item, content: unwrap(item.content) }));
    return [...waiting, ...items.filter(({ content }) => content)];
  }

  /**
   * @template {Kind} K
   * @param {K} kind
   * @param {string} id
   * @returns {Promise<Item<K> | undefined>} Nothing if it is deleted, or from a later release.
   */
  async item(kind, id) {
    const waiting = this.#stranded(kind).find((it) => it.id === id);
    if (waiting || !this.hasLibrary) return waiting;
    const item = await this.#backend.ask("item", id);
    const content = item?.kind === kind && unwrap(item.content);
    return item && content ? { ...item, content } : undefined;
  }

  /**
   * What an item of a list is now, since the list may be old.
   * @template {Kind} K
   * @param {K} kind
   * @param {Pick<Item<K>, "id" | "waiting">} listed
   */
  async latest(kind, { id, waiting }) {
    await this.flush();
    const same = waiting && this.#stranded(kind).find((it) => it.waiting?.key === waiting.key);
    const item = same ?? (await this.item(kind, id));
    if (!item) throw new Error("this has been deleted, or was saved by a later Tabiya");
    return item;
  }

  /**
   * @param {{ ids: string[] } | { collection: string }} what
   * @returns {Promise<() => Promise<void>>} What brings it back.
   */
  async delete(what) {
    await this.flush();
    const saves = waitingSaves().filter(([, { id }]) => "ids" in what && what.ids.includes(id));
    const deletion = this.hasLibrary ? await this.#backend.ask("delete", what) : undefined;
    for (const [key] of saves) store(key, undefined);
    for (const id of "ids" in what ? what.ids : []) forgetBoard(id);
    await this.tellOfChange();
    return async () => {
      if (deletion !== undefined) await this.#backend.ask("restore", deletion);
      for (const [key, save] of saves) store(key, save);
      await this.tellOfChange();
    };
  }

  /**
   * @template {Kind} K
   * @param {Save<K>} save
   * @param {() => boolean} isLatest
   */
  async deliver(save, isLatest) {
    try {
      const receipt = await deliver(this.#backend, save, isLatest);
      this.#setFault("");
      return receipt;
    } catch (error) {
      this.#setFault(messageOf(error));
      throw error;
    }
  }

  async #retry() {
    await this.flush();
    const canRead = await this.#read(() => this.#backend.ask("collections", null));
    if (canRead && this.writers.size === 0 && waitingSaves().length === 0) this.#setFault("");
  }

  async #recover() {
    // Oldest first, so that of two saves of one item the later is not taken for a rival.
    for (const [key, save] of waitingSaves().reverse()) {
      const isLatest = () => load(key)?.updated === save.updated;
      if (this.writers.has(key) || !isLatest()) continue;
      const receipt = await this.deliver(save, isLatest).catch(() => undefined);
      if (!receipt) continue;
      if (isLatest()) store(key, undefined);
      if (receipt.fate === "copied" || receipt.fate === "trashed") notify(FATES[receipt.fate]);
    }
  }

  /**
   * The saves that are not about to reach a library.
   * @template {Kind} K
   * @param {K} kind
   * @returns {Item<K>[]}
   */
  #stranded(kind) {
    if (this.hasLibrary && !this.#isFailing) return [];
    return latestSaves(kind).map(([key, { id, base, updated, content, lineage }]) => ({
      id,
      revision: base,
      updated,
      content,
      waiting: { key, lineage },
    }));
  }

  /**
   * A library that cannot be read must not keep anyone from playing.
   * @template T
   * @param {() => Promise<T>} ask
   */
  async #read(ask) {
    return this.hasLibrary ? ask().catch((it) => this.#setFault(messageOf(it))) : undefined;
  }

  /**
   * @param {string} fault
   * @returns {undefined}
   */
  #setFault(fault) {
    this.#isFailing = fault !== "";
    const text = fault && `${fault}. New work waits in this browser until the library takes it.`;
    if (byId("unfiled").textContent !== text) byId("unfiled").textContent = text;
  }

  async #poll() {
    if (this.#isPolling) return;
    this.#isPolling = true;
    const changes = await this.#backend.ask("changes", null).catch(() => this.#changes);
    if (changes !== this.#changes) {
      this.#changes = changes;
      await this.tellOfChange();
    }
    this.#isPolling = false;
  }
}
