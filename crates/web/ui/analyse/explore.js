// The explorer: what was played in this position in the library's games, and how those ended.

import { button, Field, VERBATIM } from "../common/controls.js";
import { html } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { isAbort, messageOf } from "../common/notices.js";
import { redraw } from "../common/redraw.js";
import { counted } from "../common/words.js";
import { CollectionField, onEdit, sideField, sideIn } from "../library/fields.js";
import { NO_LIBRARY } from "../library/page.js";
import { listPlayers, openRow, rowButton } from "../library/row.js";
import { isChess } from "./study.js";

/** @import { App } from "../main.js" */
/** @import { Choice, Continuation, Explored, Place, Scene, Search } from "../protocol.js" */

/** A narrower part of a bar has no room for its number. */
const LEAST_LABELLED_PERCENT = 20;

export class ExplorePanel {
  #collection = new CollectionField();
  #player = new Field(
    "Player",
    html("input", { ...VERBATIM, type: "search", placeholder: "Anyone" }),
  );
  #side = sideField();
  #form = html(
    "div",
    { class: "filters" },
    this.#collection.field.element,
    this.#player.element,
    this.#side.element,
  );
  #found = html("div", { class: "stack" });
  element = html("div", { class: "stack explore" }, this.#form, this.#found);
  #asking = new Latest();
  /** @type {{ place: Place, scene: Scene } | undefined} */
  #subject;
  #app;
  #play;

  /**
   * @param {App} app
   * @param {(scene: Scene, choice: Choice) => unknown} play
   */
  constructor(app, play) {
    this.#app = app;
    this.#play = play;
    this.#form.hidden = !app.store.hasLibrary;
    onEdit(this.#form, () => this.#refresh());
    app.store.watch(() => this.element.checkVisibility() && this.#refresh());
  }

  /**
   * @param {Place} place
   * @param {Scene} scene
   */
  show(place, scene) {
    this.#subject = { place, scene };
    void this.#refresh();
  }

  async #refresh() {
    const [{ backend, store }, subject, signal] = [
      this.#app,
      this.#subject,
      this.#asking.restart(),
    ];
    if (!subject) return;
    if (!store.hasLibrary) return this.#say(NO_LIBRARY);
    if (!isChess(subject.place)) return this.#say("The explorer is for chess and Chess960.");
    this.#side.input.disabled = !this.#player.input.value.trim();
    try {
      const collections = await backend.ask("collections", null, { signal });
      this.#collection.fill(collections);
      const explored = await backend.ask("explore", this.#search(), { signal });
      if (explored.games > 0) this.#draw(explored, subject.scene);
      else
        this.#say(
          this.#player.input.value.trim()
            ? "No games of this player reach this position. Is the name written in full?"
            : "No games reach this position.",
          html("a", { href: "#library" }, "Add games in the Library"),
        );
    } catch (error) {
      if (!isAbort(error)) this.#say(messageOf(error));
    }
  }

  /** @returns {Search} */
  #search() {
    const [collection, player] = [this.#collection.value, this.#player.input.value];
    return { collection, player, side: sideIn(this.#side), place: this.#subject?.place };
  }

  /**
   * @param {string} text
   * @param {HTMLElement} [link]
   */
  #say(text, link) {
    redraw(this.#found, [html("div", { class: "empty" }, html("p", {}, text), link)]);
  }

  /**
   * @param {Explored} explored
   * @param {Scene} scene
   */
  #draw({ games, moves, examples, players }, scene) {
    const heads = ["Move", "Games", "Rating", "White, draw, Black"].map((it) =>
      html("th", { scope: "col" }, it),
    );
    const table = html(
      "table",
      // Rows that look the same in another position must not be taken for these.
      { "aria-label": "Moves played here", "data-position": scene.fen },
      html("thead", {}, html("tr", {}, ...heads)),
      html("tbody", {}, ...moves.map((move) => this.#moveRow(move, scene.fen))),
    );
    const rows = examples.map((row) =>
      html(
        "li",
        { "data-key": row.id },
        rowButton(row, () => openRow(this.#app, row, this.#search())),
      ),
    );
    const find = () => this.#app.pages.library.find(this.#search());
    redraw(this.#found, [
      players.length > 0 && html("p", { class: "faint players" }, listPlayers(players)),
      moves.length > 0 && table,
      html(
        "div",
        { class: "row tally" },
        html("strong", {}, counted(games, "game")),
        button("Find these games", find, { icon: "lens" }),
      ),
      html("ul", { class: "games found", "aria-label": "Example games" }, ...rows),
    ]);
  }

  /**
   * @param {Continuation} move
   * @param {string} fen Of the position that it was played in.
   */
  #moveRow({ uci, san, games, white, draws, black, rating }, fen) {
    const play = () => {
      const scene = this.#subject?.scene;
      const choice =
        scene?.fen === fen && scene.choices.find((it) => it.uci === uci || it.san === san);
      return scene && choice && this.#play(scene, choice);
    };
    const parts = Object.entries({ white, draws, black }).map(([name, count]) => {
      const percent = (100 * count) / (white + draws + black || 1);
      const part = html(
        "span",
        { class: name },
        percent >= LEAST_LABELLED_PERCENT && `${Math.round(percent)}%`,
      );
      part.style.width = `${percent}%`;
      return part;
    });
    const results = `White won ${white}, ${draws} drawn, Black won ${black}`;
    const opener = button(san, play, { look: "plain" });
    const row = html(
      "tr",
      { "data-key": uci },
      html("th", { scope: "row" }, opener),
      html("td", {}, games.toLocaleString("en")),
      html("td", { class: "faint" }, rating ? String(rating) : ""),
      html(
        "td",
        {},
        html(
          "div",
          { class: "results", role: "img", "aria-label": results, title: results },
          ...parts,
        ),
      ),
    );
    row.addEventListener("click", ({ target }) => target === opener || opener.click());
    return row;
  }
}
