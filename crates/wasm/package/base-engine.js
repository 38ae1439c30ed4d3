// The engine, in a worker that the platform starts. `index.d.ts` documents it.

/** @import * as api from "./index.js" */
/** @import { Analysis, Query } from "./protocol.js" */

/** @typedef {{ send: (text: string) => void, stop: () => void, setBusy: (isBusy: boolean) => void }} Link */
/** @typedef {(onReply: (text: string) => void, onError: (error: Error) => void) => Link} Spawn */

const DEFAULT_MILLISECONDS = 1000;

/** @implements {api.Engine} */
export class BaseEngine {
  #spawn;
  /** @type {Link | undefined} */
  #link;
  /** @type {{ resolve: (it: Analysis) => void, reject: (reason: unknown) => void, onProgress?: (it: Analysis) => void } | undefined} */
  #search;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #closings = 0;

  /** @param {Spawn} spawn */
  constructor(spawn) {
    this.#spawn = spawn;
  }

  /**
   * @param {api.Game} game
   * @param {api.SearchOptions} [options]
   */
  async analyse(
    game,
    { signal, onProgress, lines = 1, seed = Math.floor(Math.random() * 2 ** 32), ...limits } = {},
  ) {
    const isBounded = [limits.depth, limits.nodes, limits.milliseconds, signal].some(
      (it) => it !== undefined,
    );
    const place = {
      rules: { variant: game.variant, definitions: game.definitions },
      fen: game.startFen,
      moves: game.history("uci"),
    };
    /** @type {Query} */
    const request = {
      ...limits,
      milliseconds: isBounded ? limits.milliseconds : DEFAULT_MILLISECONDS,
      place,
      lines,
      seed,
    };
    const closings = this.#closings;
    const result = this.#queue.then(() => {
      signal?.throwIfAborted();
      if (closings !== this.#closings) throw new Error("the engine was closed");
      const abort = () => this.#end(signal?.reason);
      signal?.addEventListener("abort", abort);
      return this.#ask(request, onProgress).finally(() =>
        signal?.removeEventListener("abort", abort),
      );
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * @param {api.Game} game
   * @param {api.SearchOptions} [options]
   */
  async bestMove(game, options) {
    return (await this.analyse(game, options)).lines[0]?.moves[0]?.san;
  }

  close() {
    this.#closings++;
    this.#end(new Error("the engine was closed"));
  }

  /**
   * @param {Query} request
   * @param {(analysis: Analysis) => void} [onProgress]
   * @returns {Promise<Analysis>}
   */
  #ask(request, onProgress) {
    return new Promise((resolve, reject) => {
      // A stopped worker's last words may still arrive.
      /** @type {Link} */
      const link = (this.#link ??= this.#spawn(
        (text) => link === this.#link && this.#receive(text),
        (error) => link === this.#link && this.#end(error),
      ));
      this.#search = { resolve, reject, onProgress };
      link.setBusy(true);
      link.send(JSON.stringify({ id: 0, type: "search", request }));
    });
  }

  /** @param {string} text */
  #receive(text) {
    const { answer, error, progress } = JSON.parse(text);
    if (progress) return this.#search?.onProgress?.(progress);
    this.#link?.setBusy(false);
    if (error === undefined) this.#search?.resolve(answer);
    else this.#search?.reject(new Error(error));
  }

  /**
   * A busy worker hears nothing, so it is stopped, and the next search starts another.
   * @param {unknown} reason
   */
  #end(reason) {
    this.#link?.stop();
    this.#link = undefined;
    this.#search?.reject(reason);
  }
}
