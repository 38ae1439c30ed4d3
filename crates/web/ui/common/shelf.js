// Saved work of one kind. A tab writes only to the item that it holds, and no two tabs hold the same.

import { keysFrom, load, store } from "./storage.js";

/** After a reload, the old page's lock may take a moment to go. */
const RELOAD_MILLISECONDS = 500;
const LOCK_PREFIX = "tabiya.";

/**
 * @template Content
 * @typedef {{ id: string, updated: number, content: Content }} Item
 */

/** @template Content */
export class Shelf {
  #kind;
  #capacity;
  #id = "";
  #release = () => {};

  /**
   * @param {string} kind
   * @param {number} [capacity] Past this many items, the oldest go.
   */
  constructor(kind, capacity = Infinity) {
    this.#kind = kind;
    this.#capacity = capacity;
  }

  /** @returns {Item<Content>[]} The latest first. */
  items() {
    const items = keysFrom(`${this.#kind}.`).flatMap((key) => load(key) ?? []);
    return items.sort((a, b) => b.updated - a.updated);
  }

  /** What this tab had before it was reloaded. */
  async recall() {
    const item = this.#recalled();
    return item && this.take(item);
  }

  /**
   * The latest item that no other tab holds.
   * @param {(content: Content) => boolean} [isWanted]
   */
  async inherit(isWanted = () => true) {
    for (const { id, content } of this.items()) {
      if (isWanted(content) && (await this.#hold(id, { ifAvailable: true }))) return content;
    }
    return undefined;
  }

  /**
   * What `recall`, or else `inherit`, would give now. Nothing is held.
   * @param {(content: Content) => boolean} [isWanted]
   */
  async peek(isWanted = () => true) {
    const item = this.#recalled();
    if (item || !navigator.locks) return item?.content;
    // Where storage is forbidden, so are locks.
    const held = (await navigator.locks.query().catch(() => undefined))?.held ?? [];
    /** @param {string} id */
    const isFree = (id) => !held.some(({ name }) => name === `${LOCK_PREFIX}${this.#kind}.${id}`);
    return this.items().find(({ id, content }) => isWanted(content) && isFree(id))?.content;
  }

  /**
   * Holds an item, or a copy if another tab has it.
   * @param {Item<Content>} item
   */
  async take({ id, content }) {
    const isHeld =
      id === this.#id ||
      (await this.#hold(id, { signal: AbortSignal.timeout(RELOAD_MILLISECONDS) }));
    if (!isHeld) this.startNew();
    return content;
  }

  /** What is saved from now on is a new item. */
  startNew() {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    // Nobody else knows the name, so there is no need to wait for its lock.
    const locking = lock(`${this.#kind}.${id}`, {});
    this.#switchTo(id, () => void locking.then((release) => release?.()));
    for (const { id } of this.items().slice(this.#capacity - 1)) this.remove(id);
  }

  /** @param {string} id */
  holds(id) {
    return id === this.#id;
  }

  /** @param {Content} content */
  save(content) {
    store(`${this.#kind}.${this.#id}`, { id: this.#id, updated: Date.now(), content });
  }

  /** @param {string} [id] By default, the one that is held. */
  remove(id = this.#id) {
    store(`${this.#kind}.${id}`, undefined);
  }

  /** @returns {Item<Content> | undefined} */
  #recalled() {
    const id = load(this.#kind, "sessionStorage");
    return id && load(`${this.#kind}.${id}`);
  }

  /**
   * @param {string} id
   * @param {LockOptions} options
   */
  async #hold(id, options) {
    const release = await lock(`${this.#kind}.${id}`, options);
    if (release) this.#switchTo(id, release);
    return release !== undefined;
  }

  /**
   * @param {string} id
   * @param {() => void} release
   */
  #switchTo(id, release) {
    this.#release();
    [this.#id, this.#release] = [id, release];
    store(this.#kind, id, "sessionStorage");
  }
}

/**
 * @param {string} name
 * @param {LockOptions} options
 * @returns {Promise<(() => void) | undefined>} What lets the lock go, if it was had.
 */
function lock(name, options) {
  // Over plain HTTP from another machine there are no locks, so a new tab takes over nothing.
  if (!navigator.locks) return Promise.resolve(options.ifAvailable ? undefined : () => {});
  return new Promise((resolve) => {
    navigator.locks
      .request(LOCK_PREFIX + name, options, (held) =>
        held ? new Promise((release) => resolve(() => release(0))) : resolve(undefined),
      )
      .catch((error) => resolve(error.name === "TimeoutError" ? undefined : () => {}));
  });
}
