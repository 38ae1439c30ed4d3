// One tab's saves of one item: each goes to the outbox at once, and from there to the library.

import { load, store } from "../common/storage.js";
import { fingerprint, newId } from "./kinds.js";
import { OUTBOX } from "./outbox.js";

/** @import { Receipt } from "./delivery.js" */
/** @import { Contents, Kind } from "./kinds.js" */
/** @import { Save } from "./outbox.js" */
/** @import { Item, Store } from "./store.js" */

/** A clock's tick or a step through the moves is no new work, and can wait. */
const LEISURE_MILLISECONDS = 5000;
/** Without a library the lineage is never cut short. To forget some of it costs at most a copy. */
const MAX_LINEAGE = 300;

/** @template {Kind} K */
export class Writer {
  #key = OUTBOX + newId();
  #spareId = newId();
  /** @type {Pick<Save<K>, "content" | "updated"> | undefined} */
  #unsent;
  /** @type {Promise<void> | undefined} */
  #sending;
  #timer = 0;
  #isStashed = false;
  /** The key of another page's save that this one carries on. */
  #adopted;
  #store;
  #kind;
  #base;
  #lineage;
  /** What was last saved. The first save always counts, so what was opened last is the latest. */
  #text = "";
  #onReceipt;

  /**
   * @param {Store} store
   * @param {K} kind
   * @param {Item<K> | undefined} item Nothing makes a new one.
   * @param {(receipt: Receipt) => void} onReceipt
   */
  constructor(store, kind, item, onReceipt) {
    this.#store = store;
    this.#kind = kind;
    this.#onReceipt = onReceipt;
    this.id = item?.id ?? newId();
    this.#base = item?.revision ?? 0;
    this.#adopted = item?.waiting?.key;
    this.#lineage = item?.waiting?.lineage ?? [item ? fingerprint(kind, item.content) : ""];
  }

  /** @param {Contents[K]} content */
  save(content) {
    const text = JSON.stringify(content);
    if (text === this.#text) return;
    const work = fingerprint(this.#kind, content);
    const isWork = work !== this.#lineage.at(-1);
    if (isWork) this.#lineage.push(work);
    if (this.#lineage.length > MAX_LINEAGE) this.#lineage.splice(1, 1);
    [this.#text, this.#unsent] = [text, { content, updated: Date.now() }];
    this.#stash();
    if (isWork || !this.#isStashed) void this.send();
    else this.#sendLater();
  }

  /** It never fails: what the library cannot take stays in the outbox, and is tried again. */
  send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#store.hasLibrary) return Promise.resolve();
    return (this.#sending ??= this.#sendAll()
      .catch(() => {})
      .finally(() => {
        this.#sending = undefined;
        if (this.#unsent) this.#sendLater();
      }));
  }

  /**
   * Whether the item has been changed or deleted elsewhere, while there is no new work here.
   * @returns {Promise<{ item: Item<K> | undefined } | undefined>} Then, what it is now.
   */
  async news() {
    if (this.#sending || (this.#store.hasLibrary && this.#lineage.length > 1)) return undefined;
    if (!this.#store.hasLibrary) {
      const key = this.#adopted ?? (this.#isStashed && this.#key);
      const isGone = key && !load(key) && !(await this.#store.item(this.#kind, this.id));
      return isGone ? { item: undefined } : undefined;
    }
    const base = this.#base;
    const item = await this.#store.item(this.#kind, this.id);
    if (this.#sending || this.#lineage.length > 1 || this.#base !== base) return undefined;
    if (item?.revision === base) return undefined;
    if (!item || fingerprint(this.#kind, item.content) !== this.#lineage[0]) return { item };
    this.#base = item.revision;
    return undefined;
  }

  /** Gives up what is unsent. */
  discard() {
    this.#unsent = undefined;
    this.#stash();
  }

  #sendLater() {
    this.#timer ||= setTimeout(() => void this.send(), LEISURE_MILLISECONDS);
  }

  async #sendAll() {
    for (let save; (save = this.#waiting());) {
      const sent = this.#unsent;
      const receipt = await this.#store.deliver(save, () => this.#unsent === sent);
      const isLatest = this.#unsent === sent;
      if (receipt.id !== this.id) this.#spareId = newId();
      if (receipt.fate === "saved" || receipt.fate === "copied") {
        [this.id, this.#base] = [receipt.id, receipt.revision];
        const ends = [fingerprint(this.#kind, save.content), ...this.#lineage.slice(-1)];
        this.#lineage = [...new Set(ends)];
      } else if (isLatest) this.#lineage.length = 1;
      else continue;
      if (isLatest) this.#unsent = undefined;
      this.#stash();
      this.#onReceipt(receipt);
    }
  }

  /** @returns {Save<K> | undefined} */
  #waiting() {
    const [id, base, spareId] = [this.id, this.#base, this.#spareId];
    return (
      this.#unsent && {
        ...this.#unsent,
        id,
        kind: this.#kind,
        base,
        spareId,
        lineage: [...this.#lineage],
      }
    );
  }

  #stash() {
    this.#isStashed = store(this.#key, this.#waiting());
    if (this.#unsent) this.#store.writers.set(this.#key, this);
    else this.#store.writers.delete(this.#key);
    if (!this.#adopted || !this.#isStashed) return;
    store(this.#adopted, undefined);
    this.#adopted = undefined;
  }
}
