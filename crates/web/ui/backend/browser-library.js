// The static site's library: the page's end of the worker that holds it.

import { Job } from "./job.js";

/** @import { Backend, Options } from "./backend.js" */

export const LIBRARY_REQUESTS = [
  ...["changes", "find", "explore", "export", "original", "items", "item", "save", "sources"],
  ...["collections", "collect", "rename", "delete", "restore", "trash", "purge"],
  ...["coach", "assess", "grade", "drill"],
];

export class BrowserLibrary {
  #worker = new Worker(new URL("library-worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, { job: Job, onProgress?: (share: number) => void }>} */
  #jobs = new Map();
  #failure = "";

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#worker.postMessage(module);
    this.#worker.addEventListener("message", ({ data }) => {
      const waiting = this.#jobs.get(data.id);
      if ("share" in data) return waiting?.onProgress?.(data.share);
      this.#jobs.delete(data.id);
      waiting?.job.receive(data);
    });
    this.#worker.addEventListener("error", ({ message }) => {
      this.#failure = `the library stopped: ${message ?? "its files could not be loaded"}`;
      for (const { job } of this.#jobs.values()) job.fail(this.#failure);
    });
  }

  /**
   * @param {string} type
   * @param {unknown} request
   * @param {Options} options
   */
  ask(type, request, options) {
    const job = this.#start(type, request, options);
    this.#worker.postMessage({ id: job.id, text: job.text });
    return job.answer;
  }

  /** @type {Backend["importGames"]} */
  importGames = (file, upload, { signal, onProgress } = {}) => {
    // Otherwise the browser may clear the library when its disk runs low.
    void navigator.storage?.persist().catch(() => {});
    const job = this.#start("import", null, { signal }, onProgress);
    this.#worker.postMessage({ id: job.id, file, upload: JSON.stringify(upload) });
    return job.answer;
  };

  /**
   * @param {string} type
   * @param {unknown} request
   * @param {Options} options
   * @param {(share: number) => void} [onProgress]
   */
  #start(type, request, options, onProgress) {
    if (this.#failure) throw new Error(this.#failure);
    const job = new Job(type, request, options, ({ id }) => {
      this.#jobs.delete(id);
      this.#worker.postMessage({ id });
    });
    this.#jobs.set(job.id, { job, onProgress });
    return job;
  }
}
