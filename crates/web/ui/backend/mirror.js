// Keeps a worker's library the same as the browser's database, which all tabs share. Each piece of work
// is one transaction there: it takes in what other tabs wrote, and writes what it changed.

import { Handler } from "../engine/tabiya.js";

/** @typedef {{ name: string, bytes: Uint8Array | undefined, change: number }} StoredRecord */

const DATABASE = "tabiya.library";
const VERSION = 1;

export class Mirror {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  #handler = Handler.withLibrary();
  /** The latest change that the handler has. */
  #seen = 0;

  /**
   * One call must end before the next begins.
   * @template T
   * @param {(handler: Handler) => T} work
   * @returns {Promise<T>} Only when its changes are safe.
   */
  async transact(work) {
    try {
      const database = await (this.#database ??= open());
      const transaction = database.transaction("records", "readwrite", { durability: "strict" });
      const records = transaction.objectStore("records");
      const news = records.index("change").getAll(IDBKeyRange.lowerBound(this.#seen, true));
      return await new Promise((resolve, reject) => {
        transaction.addEventListener("abort", () => reject(transaction.error));
        news.addEventListener("success", () => {
          try {
            const result = this.#apply(news.result, work, records);
            transaction.addEventListener("complete", () => resolve(result));
          } catch (error) {
            reject(error);
            transaction.abort();
          }
        });
      });
    } catch (error) {
      this.#reset();
      throw error instanceof DOMException ? new Error(explain(error)) : error;
    }
  }

  /**
   * @template T
   * @param {StoredRecord[]} news
   * @param {(handler: Handler) => T} work
   * @param {IDBObjectStore} records
   */
  #apply(news, work, records) {
    for (const { name, bytes, change } of news) {
      this.#handler.receive(name, bytes);
      this.#seen = change;
    }
    const result = work(this.#handler);
    for (const name of new Set(this.#handler.takeChanged()))
      records.put({ name, bytes: this.#handler.record(name), change: ++this.#seen });
    return result;
  }

  /** The handler may hold what the database does not, so it starts afresh. */
  #reset() {
    void this.#database?.then(
      (database) => database.close(),
      () => {},
    );
    this.#handler.free();
    [this.#database, this.#handler, this.#seen] = [undefined, Handler.withLibrary(), 0];
  }
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, VERSION);
    request.addEventListener("upgradeneeded", () => {
      request.result
        .createObjectStore("records", { keyPath: "name" })
        .createIndex("change", "change");
    });
    request.addEventListener("error", () => reject(request.error));
    request.addEventListener("success", () => {
      request.result.addEventListener("versionchange", () => request.result.close());
      resolve(request.result);
    });
  });
}

/** @param {DOMException} error */
function explain({ name, message }) {
  if (name === "QuotaExceededError")
    return "the browser’s storage is full; what was stored is safe, so empty the trash or make room";
  if (name === "VersionError") return "the library was written by a later Tabiya; reload the page";
  return `the browser’s storage failed (${message})`;
}
