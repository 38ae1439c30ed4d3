// The rules. `index.d.ts` documents them.

import { RawGame } from "./engine/tabiya.js";

/** @import * as api from "./index.js" */

/** @param {string} text */
const words = (text) => (text ? text.split(" ") : []);

/**
 * WebAssembly would read anything else as if it were a string.
 * @param {unknown} value
 * @param {string} name
 */
function text(value, name) {
  if (typeof value !== "string")
    throw new TypeError(`${name} must be a string, not ${typeof value}`);
  return value;
}

/** @type {(value: unknown, name: string) => string | undefined} */
const optionalText = (value, name) => (value === undefined ? undefined : text(value, name));

/** @implements {api.Game} */
export class Game {
  #raw;

  /** @param {api.GameOptions | string} [options] */
  constructor(options = {}) {
    const {
      variant = "standard",
      definitions,
      fen,
    } = typeof options === "string" ? { fen: options } : options;
    this.#raw = new RawGame(
      text(variant, "variant"),
      optionalText(definitions, "definitions"),
      optionalText(fen, "fen"),
    );
  }

  /** @type {typeof api.Game.fromPgn} */
  static fromPgn(pgn, { definitions } = {}) {
    const game = new Game();
    game.#raw.free();
    game.#raw = RawGame.fromPgn(text(pgn, "pgn"), optionalText(definitions, "definitions"));
    return game;
  }

  get variant() {
    return this.#raw.variant();
  }

  get definitions() {
    return this.#raw.definitions();
  }

  get fen() {
    return this.#raw.fen();
  }

  get startFen() {
    return this.#raw.startFen();
  }

  /** @returns {api.Side} */
  get turn() {
    return this.#raw.isWhiteToMove() ? "white" : "black";
  }

  get isCheck() {
    return this.#raw.isCheck();
  }

  /** @returns {api.Outcome | undefined} */
  get outcome() {
    const [result, reason] = this.#raw.outcome();
    if (!result || !reason) return undefined;
    if (result === "1-0") return { result, winner: "white", reason };
    return result === "0-1"
      ? { result, winner: "black", reason }
      : { result: "1/2-1/2", winner: null, reason };
  }

  get opening() {
    return this.#raw.opening();
  }

  /** @param {api.Notation} [notation] */
  moves(notation = "san") {
    return words(this.#raw.moves(notation !== "uci"));
  }

  /** @param {api.Notation} [notation] */
  history(notation = "san") {
    return words(this.#raw.history(notation !== "uci"));
  }

  /** @param {string} move */
  play(move) {
    return this.#raw.play(text(move, "the move"));
  }

  undo() {
    return this.#raw.undo();
  }

  /** @param {string} square */
  pieceAt(square) {
    return this.#raw.pieceAt(text(square, "the square"));
  }

  /** @param {Record<string, string | number>} [tags] */
  pgn(tags = {}) {
    return this.#raw.pgn(Object.entries(tags).flat().map(String));
  }
}
