// The coach: what a player's games show, and what there is to train.

import { button, Field, section, VERBATIM } from "../common/controls.js";
import { html } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { guarded } from "../common/notices.js";
import { redraw } from "../common/redraw.js";
import { load, store } from "../common/storage.js";
import { counted } from "../common/words.js";
import { listField, onEdit } from "../library/fields.js";
import { Background } from "./background.js";
import { dueOf, problemOf, standingOf } from "./exercises.js";
import { figureCards, figuresOf } from "./figures.js";
import { showPositions } from "./positions.js";
import { chooseRepertoire, repertoireRow } from "./repertoires.js";

/** @import { App } from "../main.js" */
/** @import { Coaching, Exercise, Insights } from "../protocol.js" */

const ROUND = 20;
const WINDOWS = ["20", "100", "500", "2000"];

export class CoachPage {
  title = "Coach";
  #player = new Field(
    "Player",
    html("input", {
      ...VERBATIM,
      value: load("pupil")?.player,
      placeholder: "Your name in your games",
    }),
  );
  #games = listField(
    "Games",
    WINDOWS.map((count) => [count, `Latest ${count}`]),
  );
  #progress = html("progress", { "aria-label": "Reviewing", hidden: true });
  #status = html("div", { class: "stack" });
  #puzzles = html("div", { class: "stack" });
  #repertoires = html("ul", { class: "stack repertoires", "aria-label": "Repertoires" });
  #figures = html("div", { class: "stack" });
  #asking = new Latest();
  /** @type {Coaching | undefined} */
  #coaching;
  #background;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#background = new Background(app);
    this.#games.input.value = load("pupil")?.games ?? "100";
    const fields = html(
      "div",
      { class: "terms-of-search" },
      this.#player.element,
      this.#games.element,
    );
    onEdit(fields, () => {
      store("pupil", { player: this.#player.input.value, games: this.#games.input.value });
      return this.#refresh();
    });
    const add = button("Add a repertoire", () => chooseRepertoire(app), { icon: "plus" });
    this.element = html(
      "div",
      { class: "sheet coach" },
      html(
        "div",
        { class: "stack" },
        section("Insights", fields, this.#status, this.#progress),
        section("Puzzles from your games", this.#puzzles),
        section("Repertoires", this.#repertoires, html("div", {}, add)),
      ),
      this.#figures,
    );
    app.store.watch(() => this.element.isConnected && this.#refresh());
  }

  async enter() {
    await this.#app.store.flush();
    await this.#refresh();
  }

  leave() {
    this.#asking.stop();
  }

  #refresh() {
    return this.#player.check(async () => {
      const pupil = { player: this.#player.input.value, games: Number(this.#games.input.value) };
      this.#coaching = await this.#app.backend.ask("coach", pupil, {
        signal: this.#asking.restart(),
      });
      this.#draw();
    });
  }

  #draw() {
    if (!this.#coaching) return;
    const { insights, puzzles, repertoires } = this.#coaching;
    this.#progress.hidden = !this.#background.isRunning;
    redraw(this.#status, this.#summary(insights));
    redraw(this.#figures, insights ? figureCards(insights, (title) => this.#open(title)) : []);
    redraw(
      this.#repertoires,
      repertoires.map((_, index) =>
        repertoireRow(this.#app, () => this.#coaching?.repertoires[index]),
      ),
    );
    const all = () => this.#coaching?.puzzles ?? [];
    const buttons = html(
      "div",
      { class: "row" },
      dueOf(puzzles).length > 0 &&
        button("Solve puzzles", () => this.#solve("Puzzles", dueOf(all())), { look: "primary" }),
      button("Worksheet", () => this.#app.pages.worksheet.start(all().map(problemOf))),
    );
    const none = html(
      "p",
      { class: "faint" },
      "Where one move was clearly best, a reviewed game gives a puzzle.",
    );
    redraw(
      this.#puzzles,
      puzzles.length > 0 ? [html("p", {}, standingOf(puzzles)), buttons] : [none],
    );
  }

  /** @param {Insights | null} insights */
  #summary(insights) {
    const stop = () => {
      this.#background.stop();
      this.#draw();
    };
    const stopping = this.#background.isRunning && html("div", {}, button("Stop", stop));
    if (!insights || insights.games + insights.pending.length === 0) {
      const text = insights
        ? `The library has no finished game of chess by ${insights.player}. `
        : "Name the player, and bring their games into the library. ";
      return [html("p", {}, text, html("a", { href: "#library" }, "Import games")), stopping];
    }
    const { player, games, pending, accuracy, mistakes, habits } = insights;
    const figures =
      games > 0
        ? `, ${Math.round(accuracy ?? 0)}% accuracy, ${counted(mistakes.length, "error")}`
        : "";
    const start = button(`Review ${counted(pending.length, "game")}`, () => void this.#review(), {
      icon: "chart",
      look: "primary",
    });
    return [
      html(
        "p",
        {},
        html("strong", {}, player),
        `: ${games} of ${counted(games + pending.length, "game")} reviewed${figures}.`,
      ),
      habits.length > 0
        ? html(
            "ul",
            { class: "habits", "aria-label": "Habits" },
            ...habits.map((it) => html("li", {}, it)),
          )
        : games > 0 && html("p", {}, "Nothing comes up often enough to call it a habit."),
      stopping || (pending.length > 0 && html("div", {}, start)),
    ];
  }

  #review = guarded(async () => {
    if (!this.#coaching?.insights) return;
    const { insights, nodes } = this.#coaching;
    this.#progress.value = 0;
    const running = this.#background.run(
      insights.pending,
      nodes,
      (it) => (this.#progress.value = it),
    );
    this.#draw();
    await running.finally(() => this.#refresh());
  });

  /** @param {string} title A figure's. */
  async #open(title) {
    const { insights, puzzles = [] } = this.#coaching ?? {};
    const figure = insights && figuresOf(insights).find((it) => it.title === title);
    if (!figure) return;
    const own = puzzles.filter(({ motif }) => motif === figure.name);
    const solve =
      own.length > 0 &&
      button(
        `Solve ${counted(Math.min(own.length, ROUND), "puzzle")} of this kind`,
        () => this.#solve(title, [...new Set([...dueOf(own), ...own])]),
        { look: "primary" },
      );
    await showPositions(
      this.#app,
      title,
      figure.mistakes.flatMap((index) => insights.mistakes[index] ?? []),
      solve,
    );
  }

  /**
   * @param {string} title
   * @param {Exercise[]} puzzles
   */
  #solve(title, puzzles) {
    return this.#app.pages.solve.start(title, puzzles.slice(0, ROUND).map(problemOf));
  }
}
