// Playing against the engine, or watching it play itself.

import { readGame } from "../analyse/importing.js";
import { Board } from "../board/board.js";
import { arrowFor, choicesBetween, legalHands } from "../board/moving.js";
import { placeInHand } from "../board/pocket.js";
import { stage } from "../board/stage.js";
import { button } from "../common/controls.js";
import { html } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { announce, guarded, notify } from "../common/notices.js";
import { playSound } from "../common/sounds.js";
import { STANDARD } from "../common/variants.js";
import { variantTitle } from "../common/words.js";
import { moveEntry } from "../moves/entry.js";
import { tellEnding, tellMove, tellPlace } from "../moves/feedback.js";
import { MoveList } from "../moves/list.js";
import { navigation } from "../moves/navigation.js";
import { HURRY_MILLISECONDS, PlayerBars } from "../moves/player-bar.js";
import { lineAfter, MoveTree } from "../moves/tree.js";
import { isUnfinished } from "../store/recent-boards.js";
import { Objectives } from "../workshop/objectives.js";
import { Actions } from "./actions.js";
import { Game } from "./game.js";
import { askForTerms, termsFor } from "./setup.js";

/** @import { Hands } from "../board/board.js" */
/** @import { Item } from "../store/store.js" */
/** @import { App } from "../main.js" */
/** @import { MoveNode } from "../moves/tree.js" */
/** @import { Action, Rules, Scene, GameState } from "../protocol.js" */
/** @import { StoredGame, Terms } from "./game.js" */

const HINT_MILLISECONDS = 500;

export class PlayPage {
  title = "Play";
  #app;
  #game;
  #actions;
  #objectives;
  #board = new Board();
  #bars = new PlayerBars(this.#board);
  #list = new MoveList(guarded((node) => this.#browse(node)));
  #heading = html("h2");
  #opening = html("p", { class: "faint opening" });
  #looking = new Latest();
  /** @type {{ tree: MoveTree, viewed: MoveNode, end: MoveNode } | undefined} */
  #moves;
  /** @type {[string, string] | undefined} */
  #premove;
  #isHurried = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#game = new Game(app, {
      onChange: (action) => this.#update(action),
      onTick: () => this.#showClocks(),
      onPause: () => this.#showPause(),
      onDeleted: () => {
        if (this.element.isConnected) notify("This game was deleted in another tab.");
        return this.#setOut();
      },
    });
    this.#actions = new Actions(app, this.#game, () => this.#hint());
    this.#objectives = new Objectives(app);
    const flip = () => {
      this.#game.flip();
      this.#board.orient(this.#game.bottom);
      if (this.#moves?.viewed.scene) this.#showBars(this.#moves.viewed.scene);
    };
    const panel = [
      html(
        "header",
        {},
        html("div", {}, this.#heading, this.#opening),
        button("New game", () => this.offer(), { icon: "plus" }),
      ),
      this.#objectives.element,
      this.#list.element,
      navigation({ current: () => this.#moves?.viewed, go: (node) => this.#browse(node), flip }),
      ...this.#actions.elements,
      moveEntry((text) => this.#playTyped(text)),
    ];
    this.element = stage(this.#board, {
      ...this.#bars.elements,
      panel,
    });
    this.element.classList.add("play");
  }

  async enter() {
    this.#game.pause("away", false);
    if (this.#moves) return this.#list.mark(this.#moves.viewed);
    const { variant } = this.#app.welcome;
    /** @param {StoredGame} stored */
    const isWanted = (stored) =>
      isUnfinished(stored) && (!variant || stored.game.rules.variant === variant);
    const { desk } = this.#game;
    try {
      if (!(await this.#game.resume(() => desk.recall(), false)))
        await this.#game.resume(() => desk.inherit(isWanted), true);
    } finally {
      if (!this.#game.state) await this.#setOut();
    }
  }

  leave() {
    this.#game.pause("away", true);
  }

  /** @param {Terms} terms */
  async begin(terms) {
    await this.#game.begin(terms);
    await this.#app.go("play");
  }

  /** @param {{ rules?: Rules, fen?: string }} [given] */
  offer(given) {
    return askForTerms(this.#app, (terms) => this.begin(terms), given);
  }

  /** @param {Pick<Item<"game">, "id" | "waiting">} listed */
  async resume(listed) {
    await this.#game.resume(() => this.#app.store.latest("game", listed), true);
    await this.#app.go("play");
  }

  /** @param {string} pgn An unfinished game of `tabiya play`, which stays as it is. */
  async adopt(pgn) {
    const { rules, tags } = await readGame(this.#app, pgn);
    if (tags.some(([name, seat]) => /^Tabiya/.test(name) && seat.startsWith("outside")))
      throw new Error(
        "this game is against another engine, so only “tabiya play” can go on with it",
      );
    await this.#game.adopt({ rules, pgn, spent: 0 });
    await this.#app.go("play");
  }

  /** A game that nobody asked for, in which nothing happens until the person moves. */
  #setOut() {
    const { variant, definitions } = this.#app.welcome;
    const rules = !variant
      ? STANDARD
      : { variant, definitions: variant === "chess960" ? null : definitions };
    return this.#game.begin(termsFor({ rules, seat: "white" }), true);
  }

  /** @param {Action} [action] Nothing if this is another game. */
  #update(action) {
    if (!this.#game.state) return;
    const { table, terms } = this.#game.state;
    const tree = new MoveTree(table.record);
    const end = Object.assign(lineAfter(tree.root).at(-1) ?? tree.root, { scene: table.scene });
    // Someone who is looking back is not pulled forward by a game that they only watch.
    const looksBack =
      this.#moves && this.#moves.viewed !== this.#moves.end && action && !this.#game.person;
    const earlier =
      looksBack && this.#moves ? this.#moves.tree.placeOf(this.#moves.viewed).moves : undefined;
    this.#moves = { tree, end, viewed: earlier ? (tree.follow(earlier).at(-1) ?? tree.root) : end };
    const premove = action?.kind === "decide" && !table.scene.ending ? this.#premove : undefined;
    this.#premove = undefined;

    if (!action) this.#board.orient(this.#game.bottom);
    this.#heading.textContent = `${variantTitle(tree.rules.variant)} · ${terms.clock ?? "no clock"}`;
    this.#heading.title = this.#heading.textContent;
    this.#objectives.show(tree.rules, table.scene);
    this.#list.show(
      tree,
      table.scene.turn === this.#game.person
        ? "Your move. Click or drag a piece."
        : "Tabiya moves first.",
    );
    this.#actions.show(table);
    void guarded(() => this.#moves && this.#view(this.#moves.viewed))();
    if (action?.kind === "move" || action?.kind === "decide") tellMove(table.scene);
    if (action?.kind === "undo") announce("Taken back");
    if (action) tellEnding(table.scene);

    const [choice] = premove ? choicesBetween(table.scene, ...premove) : [];
    if (choice) void guarded(() => this.#game.act({ kind: "move", uci: choice.uci }, table))();
  }

  /** @param {MoveNode} node */
  async #browse(node) {
    await this.#view(node);
    if (node.scene) tellPlace(node.scene);
  }

  /** @param {MoveNode} node */
  async #view(node) {
    const [moves, table, signal] = [this.#moves, this.#game.state?.table, this.#looking.restart()];
    if (!moves || !table) return;
    moves.viewed = node;
    this.#list.mark(node);
    node.scene ??= await this.#app.backend.ask("look", moves.tree.placeOf(node), { signal });
    this.#premove = undefined;
    this.#board.show(node.scene, node === moves.end ? this.#hands(table) : undefined);
    this.#opening.textContent = this.#opening.title = node.scene.opening ?? "";
    this.#showBars(node.scene);
  }

  /**
   * @param {GameState} table
   * @returns {Hands | undefined}
   */
  #hands(table) {
    const { person } = this.#game;
    if (!person || table.scene.ending) return undefined;
    if (table.scene.turn === person) {
      return legalHands(this.#board, table.scene, ({ uci }) =>
        this.#game.act({ kind: "move", uci }, table),
      );
    }
    /** @param {[string, string]} [premove] */
    const setPremove = (premove) => {
      this.#premove = premove;
      this.#board.markPremove(premove ?? []);
      return false;
    };
    return {
      canLift: (piece) => piece.side === person,
      targets: (from) => table.premoves[from] ?? [],
      touch: () => setPremove(),
      move: (from, to = from) => {
        this.#board.restore();
        setPremove([from, to]);
        const held = table.scene.standings[person].hand.find((it) => placeInHand(it) === from);
        announce(held ? `Premove: ${held.name} dropped on ${to}` : `Premove from ${from} to ${to}`);
      },
    };
  }

  /** @param {Scene} scene */
  #showBars(scene) {
    for (const [side, bar] of this.#bars) {
      const seat = this.#game.state?.table.seats[side];
      const level =
        seat?.player.kind === "engine" ? String(seat.player.level ?? "full strength") : undefined;
      bar.show(side, scene, seat?.name ?? "", level);
    }
    this.#showClocks();
  }

  #showPause() {
    if (this.#game.state) this.#actions.show(this.#game.state.table);
    this.#showClocks();
  }

  #showClocks() {
    const { person, state } = this.#game;
    const isPaused = this.#game.isPausedOnRequest || this.#game.isCutOff;
    for (const [side, bar] of this.#bars) {
      const isWaiting = isPaused && state?.table.scene.turn === side && !state.table.scene.ending;
      bar.showClock(this.#game.timeLeft(side), !isPaused && state?.table.runningClock === side);
      bar.showPause(isWaiting);
    }
    const isHurried = ((person && this.#game.timeLeft(person)) ?? Infinity) < HURRY_MILLISECONDS;
    if (isHurried && !this.#isHurried && !state?.table.scene.ending) {
      playSound("hurry");
      announce("Under ten seconds left");
    }
    this.#isHurried = isHurried;
  }

  /** @param {string} text */
  async #playTyped(text) {
    const [moves, table] = [this.#moves, this.#game.state?.table];
    if (!moves || !table || table.scene.ending) throw new Error("the game is over");
    if (table.scene.turn !== this.#game.person) throw new Error("it is not your turn");
    const { uci } = await this.#app.backend.ask("understand", {
      place: moves.tree.placeOf(moves.end),
      text,
    });
    await this.#game.act({ kind: "move", uci }, table);
  }

  async #hint() {
    if (!this.#moves) return;
    const { tree, end } = this.#moves;
    await this.#view(end);
    const query = { place: tree.placeOf(end), lines: 1, milliseconds: HINT_MILLISECONDS };
    const best = (await this.#app.backend.ask("search", query, { signal: this.#looking.restart() }))
      .lines[0]?.moves[0];
    const choice = end.scene?.choices.find(({ uci }) => uci === best?.uci);
    if (!choice || !end.scene) return;
    this.#board.point(arrowFor(end.scene, choice.uci, "best"));
    announce(`Hint: ${choice.words}`);
  }
}
