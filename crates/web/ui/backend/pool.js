// Workers that each take the next job as soon as they are free.

import { Job } from "./job.js";

/** @import { Options, Reply } from "./backend.js" */

/** @typedef {{ job: Job, subject: string }} Unit */
/** @typedef {{ worker: Worker, job?: Job, subject?: string }} Hand */

/** A busy worker hears no message. It has this long to finish, and so keep its hash table. */
const GRACE_MILLISECONDS = 40;

export class Pool {
  /** @type {Hand[]} */
  #hands = [];
  /** @type {Unit[]} */
  #queue = [];
  #module;

  /**
   * @param {WebAssembly.Module} module
   * @param {number} size
   */
  constructor(module, size) {
    this.#module = module;
    this.size = size;
  }

  /**
   * @param {string} type
   * @param {unknown} request
   * @param {Options} options
   * @param {string} subject A worker that has worked on it before is preferred.
   */
  run(type, request, options, subject) {
    const job = new Job(type, request, options, () => {
      setTimeout(() => {
        const hand = this.#hands.find((it) => it.job === job);
        if (hand) this.#dismiss(hand);
      }, GRACE_MILLISECONDS);
    });
    this.#queue.push({ job, subject });
    // Units that are asked for together are shared out together.
    queueMicrotask(() => this.#assign());
    return job.answer;
  }

  #assign() {
    this.#queue = this.#queue.filter(({ job }) => !job.isSettled);
    while (this.#queue[0]) {
      const idle = this.#hands.filter((hand) => !hand.job);
      /** @param {Unit} unit */
      const expert = (unit) => idle.find((hand) => hand.subject === unit.subject);
      const unit = this.#queue.find(expert) ?? this.#queue[0];
      const hand = expert(unit) ?? idle[0] ?? this.#hire();
      if (!hand) return;
      this.#queue.splice(this.#queue.indexOf(unit), 1);
      Object.assign(hand, unit);
      hand.worker.postMessage(unit.job.text);
    }
  }

  #hire() {
    if (this.#hands.length === this.size) return undefined;
    /** @type {Hand} */
    const hand = { worker: new Worker(new URL("worker.js", import.meta.url), { type: "module" }) };
    hand.worker.postMessage(this.#module);
    hand.worker.addEventListener("message", ({ data }) => {
      /** @type {Reply} */
      const reply = JSON.parse(data);
      hand.job?.receive(reply);
      if (reply.progress) return;
      hand.job = undefined;
      this.#assign();
    });
    hand.worker.addEventListener("error", ({ message }) => {
      hand.job?.fail(`the engine stopped: ${message ?? "its files could not be loaded"}`);
      this.#dismiss(hand);
    });
    this.#hands.push(hand);
    return hand;
  }

  /** @param {Hand} hand */
  #dismiss(hand) {
    hand.worker.terminate();
    this.#hands = this.#hands.filter((it) => it !== hand);
    this.#assign();
  }
}
