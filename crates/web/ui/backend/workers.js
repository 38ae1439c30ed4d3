// The static site's back end: the handler as WebAssembly, in Web Workers.

import { BrowserLibrary, LIBRARY_REQUESTS } from "./browser-library.js";
import { deepen } from "./deepening.js";
import { Pool } from "./pool.js";

/** @import { Backend } from "./backend.js" */

const SEARCHES = ["search", "think", "examine", "solve", "attempt", "proofread", "sample"];
/** Each searcher takes up to 70 MB. */
const MAX_SEARCHERS = 8;

export class Workers {
  #clerk;
  #searchers;
  #library;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const spareCores = (navigator.hardwareConcurrency || 2) - 1;
    // The rules have a worker of their own, so that no search holds up a move.
    this.#library = new BrowserLibrary(module);
    this.#clerk = new Pool(module, 1);
    this.#searchers = new Pool(module, Math.min(Math.max(spareCores, 2), MAX_SEARCHERS));
  }

  static async start() {
    const response = await fetch(new URL("../engine/tabiya_bg.wasm", import.meta.url));
    if (!response.ok) throw new Error(`the engine's file gave status ${response.status}`);
    // Streaming would depend on the host's sending the right type.
    return new Workers(await WebAssembly.compile(await response.arrayBuffer()));
  }

  /** @type {Backend["ask"]} */
  ask = async (type, request, options = {}) => {
    if (LIBRARY_REQUESTS.includes(type)) return this.#library.ask(type, request, options);
    const pool = SEARCHES.includes(type) ? this.#searchers : this.#clerk;
    const answer = await pool.run(type, request, options, type);
    if (type !== "hello") return answer;
    const hasLibrary = await this.ask("changes", null).then(
      () => true,
      () => false,
    );
    return { ...answer, threads: this.#searchers.size, hasLibrary };
  };

  /** @type {Backend["importGames"]} */
  importGames = async (file, upload, options) => this.#library.importGames(file, upload, options);

  /** @type {Backend["analyse"]} */
  analyse = async (query, { signal, onProgress }) => {
    const { choices, turn } = await this.ask("look", query.place, { signal });
    const root = { moves: choices.map((choice) => choice.uci), turn };
    await deepen(query, root, onProgress, (unit, subject) =>
      this.#searchers.run("search", unit, { signal }, subject),
    );
  };

  /** @type {Backend["watch"]} */
  watch = () => {};
}
