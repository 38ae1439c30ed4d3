// What can be done beside the board, while a game goes on and when it is over.

import { button } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { guarded, notify } from "../common/notices.js";
import { resultText } from "../common/words.js";
import { rememberLevel } from "./setup.js";

/** @import { App } from "../main.js" */
/** @import { GameState, Player } from "../protocol.js" */
/** @import { Game } from "./game.js" */

/** So many saved games are looked through for results against a level. */
const SEARCHED_GAMES = 30;

export class Actions {
  #app;
  #game;
  #buttons;
  #verdict = html("div", { class: "verdict" });
  #sequel;
  #suggesting = new Latest();
  /** @type {number | null} */
  #nextLevel = null;

  /**
   * @param {App} app
   * @param {Game} game
   * @param {() => Promise<void>} hint
   */
  constructor(app, game, hint) {
    this.#app = app;
    this.#game = game;
    /** @param {boolean} isReview */
    const study = (isReview) =>
      game.state &&
      app.pages.analyse.open(game.state.table.record, {
        isReview,
        side: game.person,
        isKeptElsewhere: true,
      });
    const pause = () => {
      game.pause("asked", !game.isPausedOnRequest);
      this.#buttons[game.isPausedOnRequest ? "resume" : "pause"].focus();
    };
    const buttons = {
      hint: button("Hint", hint, { icon: "hint", look: "stacked" }),
      undo: button("Take back", () => game.act({ kind: "undo" }), {
        icon: "undo",
        look: "stacked",
      }),
      draw: button("Offer draw", () => this.#offerDraw(), { icon: "draw", look: "stacked" }),
      resign: button(
        "Resign",
        () => game.person && game.act({ kind: "resign", side: game.person }),
        { icon: "resign", look: "stacked" },
      ),
      pause: button("Pause", pause, { icon: "pause", look: "stacked" }),
      resume: button("Go on", pause, { icon: "play", look: "stacked" }),
      analyse: button("Analyse", () => study(false), { icon: "lens", look: "stacked" }),
      review: button("Review the game", () => study(true), { icon: "chart", look: "primary" }),
      rematch: button("Rematch", () => this.#rematch(), { icon: "again" }),
      next: button("Next level", () => this.#rematch(this.#nextLevel)),
    };
    this.#buttons = buttons;
    const { review, rematch, next, ...row } = buttons;
    this.#sequel = html("div", { class: "row sequel" }, review, rematch, next);
    const actions = html("div", { class: "actions" }, ...Object.values(row));
    this.elements = [this.#verdict, this.#sequel, actions];
  }

  /** @param {GameState} table */
  show({ scene: { ending, turn }, record, pgn }) {
    const { person, isPausedOnRequest, isCutOff } = this.#game;
    const { hint, undo, draw, resign, pause, resume } = this.#buttons;
    for (const it of [hint, draw, resign]) it.hidden = !person || ending !== null;
    hint.hidden ||= isPausedOnRequest;
    for (const it of Object.values(this.#buttons)) it.disabled = isCutOff;
    hint.disabled ||= turn !== person;
    undo.hidden = !person;
    undo.disabled ||= !ending && !record.moves.some((move) => move.side === person);
    pause.hidden = Boolean(person || ending) || isPausedOnRequest;
    resume.hidden = !isPausedOnRequest || ending !== null;
    this.#verdict.hidden = this.#sequel.hidden = !ending;
    if (!isCutOff) void this.#suggest(ending && pgn);
    if (ending)
      setChildren(this.#verdict, [
        html("strong", {}, resultText(ending.winner)),
        html("span", {}, ending.text),
      ]);
  }

  /** @type {(pgn: string | null) => Promise<void>} The PGN is null until the game is over. */
  #suggest = guarded(async (pgn) => {
    const [signal, { next }] = [this.#suggesting.restart(), this.#buttons];
    next.hidden = true;
    if (!pgn) return;
    const items = await this.#app.store.items("game", SEARCHED_GAMES);
    const others = items.filter(({ id }) => !this.#game.desk.has(id));
    const games = [pgn, ...others.map(({ content }) => content.game.pgn)];
    this.#nextLevel = await this.#app.backend.ask("suggest", games, { signal });
    next.textContent = `Play the suggested level, ${this.#nextLevel}`;
    next.hidden = this.#nextLevel === null;
  });

  async #offerDraw() {
    const side = this.#game.person;
    const isHeard = side && (await this.#game.act({ kind: "offerDraw", side }));
    if (isHeard && !this.#game.state?.table.scene.ending) notify("Tabiya declines the draw.");
  }

  /** @param {number | null} [level] In place of the last. */
  async #rematch(level) {
    const terms = this.#game.state?.terms;
    if (!terms) return;
    /** @param {Player} player */
    const seat = (player) => (level && player.kind === "engine" ? { ...player, level } : player);
    const { white, black } = terms.players;
    await this.#game.begin({ ...terms, players: { white: seat(black), black: seat(white) } });
    if (level) rememberLevel(level);
  }
}
