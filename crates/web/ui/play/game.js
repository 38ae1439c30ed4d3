// The game that this tab plays: its clock, its engine's turns, and saving it after every change.

import { Latest } from "../common/latest.js";
import { guarded } from "../common/notices.js";
import { load } from "../common/storage.js";
import { opponent, SIDES, tag } from "../common/words.js";
import { Desk } from "../store/desk.js";
import { bottomOf } from "../store/recent-boards.js";
import { Stopwatch } from "./stopwatch.js";

/** @import { Snapshot } from "../loading/diagram.js" */
/** @import { App } from "../main.js" */
/** @import { Item } from "../store/store.js" */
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
 * @property {boolean} [isPaused]
 * @property {Side} [bottom]
 * @property {Snapshot} [snapshot]
 */

const TICK_MILLISECONDS = 100;
const TICKS_BETWEEN_SAVES = 10;
/** An instant answer is hard to follow. The engine's clock is not charged for this pause. */
const LEAST_THOUGHT_MILLISECONDS = 400;
/** Once an action has waited this long for its answer, the person's further ones are dropped. */
const STUCK_MILLISECONDS = 1000;

/** @param {number} milliseconds */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const randomSeed = () => Math.floor(Math.random() * 2 ** 32);

/**
 * @param {GameState} table
 * @returns {Terms}
 */
function termsOf({ record: { rules, tags }, seats }) {
  const [, seconds, increment = 0] =
    /^([\d.]+)(?:\+(.+))?$/.exec(tag(tags, "TimeControl") ?? "") ?? [];
  return {
    rules,
    fen: tag(tags, "FEN") ?? null,
    clock: seconds ? `${Number(seconds) / 60}+${increment}` : null,
    players: { white: seats.white.player, black: seats.black.player },
  };
}

export class Game {
  /** @type {{ table: GameState, terms: Terms } | undefined} */
  state;
  /** @type {Side} */
  bottom = "white";
  desk;
  #backend;
  #listener;
  #watch = new Stopwatch();
  #thinking = new Latest();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The reasons for which the clock and the engine wait. */
  #pauses = new Set(["away"]);
  #ticks = 0;
  /** @type {number | undefined} Since when the person's action has had no answer. */
  #actingSince;
  /** @type {object | undefined} The stored game that is being read, unless another has come since. */
  #arriving;

  /**
   * @param {App} app
   * @param {object} listener
   * @param {(action?: Action) => void} listener.onChange
   * @param {() => void} listener.onTick
   * @param {() => void} listener.onPause
   * @param {() => unknown} listener.onDeleted
   */
  constructor({ backend, store }, listener) {
    this.#backend = backend;
    this.#listener = listener;
    this.desk = new Desk(store, "game", {
      onReplaced: guarded((stored) => this.#follow(stored)),
      onShared: () => this.state && this.pause("asked", this.#goesOnAlone(this.state.table)),
    });
    backend.watch((outage) => this.pause("outage", outage !== ""));
    setInterval(() => this.#tick(), TICK_MILLISECONDS);
    addEventListener("pagehide", () => this.#watch.isRunning && this.#save());
  }

  /** The side of the person, unless two engines play. */
  get person() {
    return SIDES.find((side) => this.state?.table.seats[side].player.kind === "person");
  }

  /**
   * @param {Terms} terms
   * @param {boolean} [waits] Whether the engine should wait for the person to be ready.
   */
  begin(terms, waits = false) {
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
      this.#takeUp(table, terms, waits);
    });
  }

  /**
   * Goes on with a game that was saved as PGN, as a new item.
   * @param {SavedGame} game
   */
  adopt(game) {
    return this.#inTurn(async () => {
      const table = await this.#backend.ask("act", { game, action: { kind: "wait" } });
      this.#takeUp(table, termsOf(table), true);
    });
  }

  /**
   * @param {() => Promise<Item<"game"> | { content: StoredGame } | undefined>} find
   * @param {boolean} waits Whether the clock and the engine should wait for the person to be ready.
   * @returns {Promise<boolean>} Whether a game was found.
   */
  resume(find, waits) {
    return this.#inTurn(async () => {
      const item = await find();
      if (!item) return false;
      this.desk.open(item);
      this.#putAway(item.content);
      await this.#restore(item.content, waits);
      return true;
    });
  }

  /**
   * What the person does. Clicks do not pile up behind one that gets no answer.
   * @param {Action} action
   * @param {GameState} [meantFor] It is dropped if the game has changed since this.
   * @returns {Promise<boolean>} Whether it was heard.
   */
  async act(action, meantFor) {
    const waited = performance.now() - (this.#actingSince ?? Infinity);
    if (waited > (this.isCutOff ? 0 : STUCK_MILLISECONDS)) return false;
    this.#actingSince ??= performance.now();
    return this.#apply(action, meantFor).finally(() => (this.#actingSince = undefined));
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
    this.#save();
    this.#listener.onPause();
  }

  get isPausedOnRequest() {
    return this.#pauses.has("asked");
  }

  get isCutOff() {
    return this.#pauses.has("outage");
  }

  flip() {
    this.bottom = opponent(this.bottom);
    this.#save();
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
   * @param {Action} action
   * @param {GameState} [meantFor]
   */
  #apply(action, meantFor) {
    return this.#inTurn(async () => {
      const { state } = this;
      if (!state || (meantFor && meantFor !== state.table)) return false;
      const table = await this.#backend.ask("act", { game: this.#saved(state.table), action });
      if (this.state !== state) return false;
      // A declined draw changes nothing, so the engine thinks on and a premove stands.
      if (action.kind !== "offerDraw" || table.scene.ending)
        this.#settle(table, state.terms, action);
      return true;
    });
  }

  /** @param {StoredGame | undefined} stored What another tab has made of this game. */
  #follow(stored) {
    this.#putAway(stored);
    return stored ? this.#inTurn(() => this.#restore(stored, true)) : this.#listener.onDeleted();
  }

  /** @param {StoredGame | undefined} next The desk now holds this, and must get no save of the last. */
  #putAway(next) {
    [this.state, this.#arriving] = [undefined, next];
    this.#carryOn();
  }

  /**
   * @param {StoredGame} stored
   * @param {boolean} waits
   */
  async #restore(stored, waits) {
    const table = await this.#backend.ask("act", { game: stored.game, action: { kind: "wait" } });
    if (this.#arriving !== stored) return;
    this.bottom = bottomOf(stored);
    this.#start(table, stored.terms, stored.isPaused ?? false, waits);
  }

  /**
   * Sets the present game aside for one that is no item yet.
   * @param {GameState} table
   * @param {Terms} terms
   * @param {boolean} waits
   */
  #takeUp(table, terms, waits) {
    this.#watch.run(false);
    this.#save(true);
    this.desk.open();
    this.#arriving = undefined;
    this.bottom = terms.players.black.kind === "person" ? "black" : "white";
    this.#start(table, { ...terms, rules: table.record.rules }, false, waits);
  }

  /**
   * @param {GameState} table
   * @param {Terms} terms
   * @param {boolean} wasPaused
   * @param {boolean} waits
   */
  #start(table, terms, wasPaused, waits) {
    if ((wasPaused || waits) && this.#goesOnAlone(table)) this.#pauses.add("asked");
    else this.#pauses.delete("asked");
    this.#settle(table, terms);
  }

  /** @param {GameState} table Whether something would happen there with nobody at the board. */
  #goesOnAlone({ runningClock, scene: { ending, turn }, seats }) {
    return !ending && (runningClock !== null || seats[turn].player.kind === "engine");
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
    const [start, pause] = [performance.now(), wait(LEAST_THOUGHT_MILLISECONDS)];
    const thought = await this.#backend.ask(
      "think",
      { game: this.#saved(table), seed: randomSeed() },
      { signal },
    );
    if (!load("instant")) await wait(start + thought.milliseconds - performance.now());
    signal.throwIfAborted();
    this.#watch.run(false);
    await pause;
    signal.throwIfAborted();
    await this.#apply({ kind: "decide", thought }, table);
  });

  #tick() {
    const table = this.state?.table;
    if (!table?.runningClock || !this.#watch.isRunning) return;
    this.#listener.onTick();
    if (++this.#ticks % TICKS_BETWEEN_SAVES === 0) this.#save();
    if (this.timeLeft(table.runningClock) === 0)
      void guarded(() => this.#apply({ kind: "wait" }, table))();
  }

  /** @param {GameState} table */
  #saved({ record, pgn }) {
    return { rules: record.rules, pgn, spent: this.#watch.read() };
  }

  #save(isSetAside = false) {
    if (!this.state) return;
    const { table, terms } = this.state;
    const { tags, moves } = table.record;
    const stored = {
      game: this.#saved(table),
      terms,
      isSetAside,
      isPaused: this.isPausedOnRequest,
      bottom: this.bottom,
      tags,
      plies: moves.length,
      ending: table.scene.ending?.text ?? null,
      snapshot: { fen: table.scene.fen, kinds: table.scene.kinds },
    };
    this.desk.save(stored, moves.length > 0);
  }
}
