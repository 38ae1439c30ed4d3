// The one item of a kind that a tab has open. What nobody has worked on, such as a game without a
// move, is no item: only this tab remembers it.

import { notify } from "../common/notices.js";
import { load, store } from "../common/storage.js";
import { claim, claimed } from "./claims.js";
import { forgetBoard, rememberBoard } from "./recent-boards.js";
import { FATES } from "./store.js";
import { Writer } from "./writer.js";

/** @import { Receipt } from "./delivery.js" */
/** @import { Contents, Kind } from "./kinds.js" */
/** @import { Item, Store } from "./store.js" */

/**
 * @template {Kind} K
 * @typedef {object} Listener
 * @property {(content: Contents[K] | undefined) => unknown} onReplaced
 *   The item was changed elsewhere, or deleted. What was open must not be saved again.
 * @property {() => void} [onShared] Another tab has opened it too.
 */

/** So many of the latest items are looked through for one to go on with. */
const RECENT = 30;

/** @template {Kind} K */
export class Desk {
  /** @type {Writer<K> | undefined} */
  #writer;
  #release = () => {};
  #store;
  #kind;
  #listener;

  /**
   * @param {Store} store
   * @param {K} kind
   * @param {Listener<K>} listener
   */
  constructor(store, kind, listener) {
    this.#store = store;
    this.#kind = kind;
    this.#listener = listener;
    store.watch(() => this.#follow());
  }

  /**
   * What this tab had before it was reloaded.
   * @returns {Promise<Item<K> | { content: Contents[K] } | undefined>}
   */
  async recall() {
    const id = load(this.#kind, "sessionStorage");
    const content = load(`fresh.${this.#kind}`, "sessionStorage");
    if (!id) return content && { content };
    return this.#store.item(this.#kind, id).catch(() => undefined);
  }

  /**
   * The latest item that no other tab has open.
   * @param {(content: Contents[K]) => boolean} [isWanted]
   */
  async inherit(isWanted = () => true) {
    const [items, taken] = await Promise.all([this.#store.items(this.#kind, RECENT), claimed()]);
    return items.find(({ id, content }) => isWanted(content) && !taken.has(id));
  }

  /** @param {Item<K> | { content: Contents[K] }} [item] Unless it is one, what is saved is new. */
  open(item) {
    void this.#writer?.send();
    this.#switchTo(item && "id" in item ? this.#writerOf(item) : undefined);
  }

  /** @param {string} id */
  has(id) {
    return this.#writer?.id === id;
  }

  /**
   * @param {Contents[K]} content
   * @param {boolean} isWork Whether it is worth an item, if it has none yet.
   */
  save(content, isWork) {
    if (!this.#writer && isWork) this.#switchTo(this.#writerOf(undefined));
    if (!this.#writer) return void store(`fresh.${this.#kind}`, content, "sessionStorage");
    this.#writer.save(content);
    rememberBoard(this.#kind, this.#writer.id, content);
  }

  /** @param {Item<K> | undefined} item */
  #writerOf(item) {
    /** @type {Writer<K>} */
    const writer = new Writer(this.#store, this.#kind, item, (it) => this.#hear(writer, it));
    return writer;
  }

  /** @param {Writer<K> | undefined} writer */
  #switchTo(writer) {
    this.#release();
    this.#writer = writer;
    const onLost = () => this.#release === release && this.#listener.onShared?.();
    const release = writer ? claim(writer.id, onLost) : () => {};
    this.#release = release;
    store(this.#kind, writer?.id, "sessionStorage");
    store(`fresh.${this.#kind}`, undefined, "sessionStorage");
  }

  /**
   * @param {Writer<K>} writer
   * @param {Receipt} receipt
   */
  #hear(writer, { fate }) {
    if (fate === "copied" || fate === "trashed") notify(FATES[fate]);
    if (writer !== this.#writer) return;
    if (fate === "copied") this.#switchTo(writer);
    if (fate === "trashed") this.#replace(undefined);
    // Not before the writer is at rest.
    if (fate === "dropped") setTimeout(() => void this.#store.tellOfChange());
  }

  async #follow() {
    const writer = this.#writer;
    const news = await writer?.news().catch(() => undefined);
    if (news && writer === this.#writer) await this.#replace(news.item);
  }

  /** @param {Item<K> | undefined} item */
  #replace(item) {
    if (this.#writer && !item) forgetBoard(this.#writer.id);
    this.#writer?.discard();
    // The claim stays with the tab that is at work.
    if (item) this.#writer = this.#writerOf(item);
    else this.#switchTo(undefined);
    return this.#listener.onReplaced(item?.content);
  }
}
