// One request, from when it is asked until it is answered or given up.

/** @import { Options, Reply } from "./backend.js" */

/** As `Message::MAX_BYTES`. The server would hang up on more. */
const MAX_MEGABYTES = 16;

let lastId = 0;

export class Job {
  id = ++lastId;
  isSettled = false;
  /** @type {(reply: Reply) => void} */
  receive = () => {};

  /**
   * @param {string} type
   * @param {unknown} request
   * @param {Options} options
   * @param {(job: Job) => void} onAbort
   */
  constructor(type, request, { signal, onProgress }, onAbort) {
    signal?.throwIfAborted();
    this.text = JSON.stringify({ id: this.id, type, request });
    if (new Blob([this.text]).size > MAX_MEGABYTES << 20) {
      throw new Error(`that is more than the ${MAX_MEGABYTES} MB that the page takes at once`);
    }
    /** @type {Promise<any>} Its type follows from the request's. */
    this.answer = new Promise((resolve, reject) => {
      const abort = () => {
        this.isSettled = true;
        reject(signal?.reason);
        onAbort(this);
      };
      signal?.addEventListener("abort", abort);
      this.receive = (reply) => {
        if (this.isSettled) return;
        if (reply.progress) return onProgress?.(reply.progress);
        this.isSettled = true;
        signal?.removeEventListener("abort", abort);
        if (reply.error === undefined) resolve(reply.answer);
        else reject(new Error(reply.error));
      };
    });
  }

  /** @param {string} error */
  fail(error) {
    this.receive({ id: this.id, error });
  }
}
