// The back end that `tabiya web` serves, over a WebSocket.

import { Job } from "./job.js";
import { rememberKey, withKey } from "./key.js";
import { sendGames } from "./upload.js";

/** @import { Backend, Reply } from "./backend.js" */

const RETRY_MILLISECONDS = 1000;
const POLICY_VIOLATION = 1008;
/** After so many seconds without a word, the server is asked for one, reported, and dialled anew. */
const SILENCE = { ask: 2, report: 6, redial: 60 };
const NO_ANSWER = "The server does not answer. Your work waits until “tabiya web” runs again.";

export class Server {
  /** @type {Map<number, Job>} */
  #jobs = new Map();
  /** @type {((outage: string) => void)[]} */
  #listeners = [];
  #outage = "";
  #silentSeconds = 0;
  #listening = new AbortController();
  #socket = this.#open();

  constructor() {
    // Ticks are counted, not time, so that a machine that has slept blames nobody.
    setInterval(() => this.#countSilence(), 1000);
  }

  /** @type {Backend["ask"]} */
  ask = async (type, request, options = {}) => {
    const job = new Job(type, request, options, ({ id }) => {
      this.#jobs.delete(id);
      this.#send(JSON.stringify({ id, type: "stop", request: null }));
    });
    this.#jobs.set(job.id, job);
    this.#send(job.text);
    const answer = await job.answer;
    if (type === "hello" && answer.hasLibrary) rememberKey();
    return answer;
  };

  /** @type {Backend["analyse"]} */
  analyse = async (query, options) => options.onProgress(await this.ask("search", query, options));

  importGames = sendGames;

  /** @type {Backend["watch"]} */
  watch = (listener) => void this.#listeners.push(listener);

  /** @param {string} text */
  #send(text) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** A server that is suspended, or cut off, closes no socket. */
  #countSilence() {
    const seconds = ++this.#silentSeconds;
    // No job has the number 0, so the answer is only heard.
    if (seconds === SILENCE.ask)
      this.#send(JSON.stringify({ id: 0, type: "hello", request: null }));
    if (seconds === SILENCE.report) this.#setOutage(this.#outage || NO_ANSWER);
    if (seconds === SILENCE.redial && this.#socket.readyState !== WebSocket.CLOSED) {
      this.#listening.abort();
      this.#socket.close();
      this.#socket = this.#open();
    }
  }

  #hear() {
    this.#silentSeconds = 0;
    this.#setOutage("");
  }

  /** @returns {WebSocket} */
  #open() {
    const { signal } = (this.#listening = new AbortController());
    this.#silentSeconds = 0;
    const socket = new WebSocket(withKey("socket").href.replace(/^http/, "ws"));
    socket.addEventListener(
      "open",
      () => {
        // No request depends on an earlier one, so those that were lost are simply asked again.
        for (const job of this.#jobs.values()) socket.send(job.text);
        this.#hear();
      },
      { signal },
    );
    socket.addEventListener(
      "message",
      ({ data }) => {
        this.#hear();
        /** @type {Reply} */
        const reply = JSON.parse(data);
        const job = this.#jobs.get(reply.id);
        if (!reply.progress) this.#jobs.delete(reply.id);
        job?.receive(reply);
      },
      { signal },
    );
    socket.addEventListener(
      "close",
      ({ code, reason }) => {
        if (code === POLICY_VIOLATION) {
          for (const job of this.#jobs.values()) job.fail(reason);
          this.#jobs.clear();
        }
        this.#setOutage(reason || NO_ANSWER);
        setTimeout(() => (this.#socket = this.#open()), RETRY_MILLISECONDS);
      },
      { signal },
    );
    return socket;
  }

  /** @param {string} outage */
  #setOutage(outage) {
    if (outage === this.#outage) return;
    this.#outage = outage;
    for (const listener of this.#listeners) listener(outage);
  }
}
