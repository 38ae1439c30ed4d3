// The game that this tab plays: its clock, its engine's turns, and saving it after every change.

import { Latest } from "../common/latest.js";
import { guarded } from "../common/notices.js";
import { Shelf } from "../common/shelf.js";
import { SIDES } from "../common/words.js";
import { Stopwatch } from "./stopwatch.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Snapshot } from "../loading/diagram.js" */
/** @import { Action, Challenge, SavedGame, Side, GameState } from "../protocol.js" */

/** @typedef {Omit<Challenge, "date" | "seed">} Terms */

/**
 * @typedef {object} StoredGame
 * @property {SavedGame} game
 * @property {Terms} terms For a rematch.
 * @property {[string, string][]} tags
 * @property {number} plies
 * @property {string | null} ending
 * @property {boolean} isSetAside Another game was begun in its place.
 * @property {Snapshot} [snapshot]
 */

/** @type {Shelf<StoredGame>} */
export const games = new Shelf("game");

/** @param {StoredGame} stored */
export const isUnfinished = ({ ending, isSetAside }) => !ending && !isSetAside;

const TICK_MILLISECONDS = 100;
const TICKS_BETWEEN_SAVES = 10;
/** An instant answer is hard to follow. The engine's clock is not charged for this pause. */
const LEAST_THOUGHT_MILLISECONDS = 400;

export const randomSeed = () => Math.floor(Math.random() * 2 ** 32);

export class Game {
  /** @type {{ table: GameState, terms: Terms } | undefined} */
  state;
  #backend;
  #listener;
  #watch = new Stopwatch();
  #thinking = new Latest();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The reasons for which the clock and the engine wait. */
  #pauses = new Set(["away"]);
  #ticks = 0;

  /**
   * @param {Backend} backend
   * @param {{ onChange: (action?: Action) => void, onTick: () => void }} listener
   */
  constructor(backend, listener) {
    this.#backend = backend;
    this.#listener = listener;
    backend.watch((outage) => this.pause("outage", outage !== ""));
    setInterval(() => this.#tick(), TICK_MILLISECONDS);
    addEventListener("pagehide", () => this.#watch.isRunning && this.#save());
  }

  /** The side of the person, unless two engines play. */
  get person() {
    return SIDES.find((side) => this.state?.table.seats[side].player.kind === "person");
  }

  /** @param {Terms} terms */
  begin(terms) {
    return this.#inTurn(async () => {
      const today = new Date();
      const date = [today.getFullYear(), today.getMonth() + 1, today.getDate()].map((part) =>
        String(part).padStart(2, "0"),
      );
      const table = await this.#backend.ask("begin", {
        ...terms,
        date: date.join("."),
        seed: randomSeed(),
      });
      this.#watch.run(false);
      if (this.state?.table.record.moves.length === 0) games.remove();
      else this.#save(true);
      games.startNew();
      this.#pauses.delete("asked");
      this.#settle(table, { ...terms, rules: table.record.rules });
    });
  }

  /**
   * @param {() => Promise<StoredGame | undefined>} take Takes a game from the shelf, if there is one.
   * @param {boolean} waits Whether a running clock should wait for the person to be ready.
   */
  resume(take, waits) {
    return this.#inTurn(async () => {
      const stored = await take();
      if (!stored) return false;
      // The shelf now holds another game, which this one must not be saved over.
      this.state = undefined;
      this.#carryOn();
      const table = await this.#backend.ask("act", { game: stored.game, action: { kind: "wait" } });
      this.pause("asked", waits && table.runningClock !== null);
      this.#settle(table, stored.terms);
      return true;
    });
  }

  /**
   * @param {Action} action
   * @param {GameState} [meantFor] It is dropped if the game has changed since this.
   */
  act(action, meantFor) {
    return this.#inTurn(async () => {
      if (!this.state || (meantFor && meantFor !== this.state.table)) return;
      const game = this.#saved(this.state.table);
      this.#settle(await this.#backend.ask("act", { game, action }), this.state.terms, action);
    });
  }

  /**
   * @param {"away" | "outage" | "asked"} reason
   * @param {boolean} applies
   */
  pause(reason, applies) {
    if (applies === this.#pauses.has(reason)) return;
    if (applies) this.#pauses.add(reason);
    else this.#pauses.delete(reason);
    this.#carryOn();
  }

  get isPausedOnRequest() {
    return this.#pauses.has("asked");
  }

  /** @param {Side} side */
  timeLeft(side) {
    const table = this.state?.table;
    const clock = table?.seats[side].clock ?? null;
    return clock !== null && table?.runningClock === side
      ? Math.max(0, clock - this.#watch.read())
      : clock;
  }

  /**
   * Each change starts from the result of the one before.
   * @template T
   * @param {() => Promise<T>} change
   */
  #inTurn(change) {
    const result = this.#queue.then(change);
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * @param {GameState} table
   * @param {Terms} terms
   * @param {Action} [action]
   */
  #settle(table, terms, action) {
    this.state = { table, terms };
    if (action && this.person) this.#pauses.delete("asked");
    this.#watch.set(0);
    this.#save();
    this.#carryOn();
    this.#listener.onChange(action);
  }

  #carryOn() {
    const table = this.#pauses.size === 0 ? this.state?.table : undefined;
    const signal = this.#thinking.restart();
    this.#watch.run(Boolean(table?.runningClock));
    if (table && !table.scene.ending && table.scene.turn !== this.person)
      void this.#think(table, signal);
  }

  /** @type {(table: GameState, signal: AbortSignal) => Promise<void>} */
  #think = guarded(async (table, signal) => {
    const pause = new Promise((resolve) => setTimeout(resolve, LEAST_THOUGHT_MILLISECONDS));
    const thought = await this.#backend.ask(
      "think",
      { game: this.#saved(table), seed: randomSeed() },
      { signal },
    );
    this.#watch.run(false);
    await pause;
    signal.throwIfAborted();
    await this.act({ kind: "decide", thought }, table);
  });

  #tick() {
    const table = this.state?.table;
    if (!table?.runningClock || !this.#watch.isRunning) return;
    this.#listener.onTick();
    if (++this.#ticks % TICKS_BETWEEN_SAVES === 0) this.#save();
    if (this.timeLeft(table.runningClock) === 0)
      void guarded(() => this.act({ kind: "wait" }, table))();
  }

  /** @param {GameState} table */
  #saved({ record, pgn }) {
    return { rules: record.rules, pgn, spent: this.#watch.read() };
  }

  #save(isSetAside = false) {
    if (!this.state) return;
    const { table, terms } = this.state;
    const { tags, moves } = table.record;
    games.save({
      game: this.#saved(table),
      terms,
      isSetAside,
      tags,
      plies: moves.length,
      ending: table.scene.ending?.text ?? null,
      snapshot: { fen: table.scene.fen, kinds: table.scene.kinds },
    });
  }
}
