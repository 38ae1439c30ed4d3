// The back end that `tabiya web` serves, over a WebSocket.

import { Job } from "./job.js";

/** @import { Backend, Reply } from "./backend.js" */

const RETRY_MILLISECONDS = 1000;
const POLICY_VIOLATION = 1008;

export class Server {
  /** @type {Map<number, Job>} */
  #jobs = new Map();
  /** @type {((outage: string) => void)[]} */
  #listeners = [];
  #outage = "";
  #socket = this.#open();

  /** @type {Backend["ask"]} */
  ask = async (type, request, options = {}) => {
    const job = new Job(type, request, options, ({ id }) => {
      this.#jobs.delete(id);
      this.#send(JSON.stringify({ id, type: "stop", request: null }));
    });
    this.#jobs.set(job.id, job);
    this.#send(job.text);
    return job.answer;
  };

  /** @type {Backend["analyse"]} */
  analyse = async (query, options) => options.onProgress(await this.ask("search", query, options));

  /** @type {Backend["watch"]} */
  watch = (listener) => void this.#listeners.push(listener);

  /** @param {string} text */
  #send(text) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** @returns {WebSocket} */
  #open() {
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket.addEventListener("open", () => {
      // No request depends on an earlier one, so those that were lost are simply asked again.
      for (const job of this.#jobs.values()) socket.send(job.text);
      this.#setOutage("");
    });
    socket.addEventListener("message", ({ data }) => {
      /** @type {Reply} */
      const reply = JSON.parse(data);
      const job = this.#jobs.get(reply.id);
      if (!reply.progress) this.#jobs.delete(reply.id);
      job?.receive(reply);
    });
    socket.addEventListener("close", ({ code, reason }) => {
      if (code === POLICY_VIOLATION) {
        for (const job of this.#jobs.values()) job.fail(reason);
        this.#jobs.clear();
      }
      this.#setOutage(
        reason || "The server does not answer. Your game waits, until “tabiya web” runs again.",
      );
      setTimeout(() => (this.#socket = this.#open()), RETRY_MILLISECONDS);
    });
    return socket;
  }

  /** @param {string} outage */
  #setOutage(outage) {
    if (outage === this.#outage) return;
    this.#outage = outage;
    for (const listener of this.#listeners) listener(outage);
  }
}
