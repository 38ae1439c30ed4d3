// Diagrams to print, with their key on a page of its own.

import { Picture } from "../board/picture.js";
import { button, Field } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { load, store } from "../common/storage.js";
import { capitalised, lineText } from "../common/words.js";
import { after } from "./solver.js";

/** @import { App } from "../main.js" */
/** @import { Problem } from "./solver.js" */

/** @typedef {Pick<Problem, "place" | "moral"> & { solution?: string[] }} Question Without a solution, the engine finds it. */

/** Four pages of six. */
const MOST_QUESTIONS = 24;

export class WorksheetPage {
  title = "Worksheet";
  #heading = html("h2", {}, "Find the best move");
  #diagrams = html("ol", { class: "diagrams", "aria-label": "Positions" });
  #key = html("ol", { "aria-label": "Key" });
  /** @type {Question[]} */
  #questions = load("worksheet", "sessionStorage") ?? [];
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const title = html("input", { value: this.#heading.textContent, maxlength: 100 });
    title.addEventListener("input", () => (this.#heading.textContent = title.value));
    const field = new Field(
      "Heading",
      title,
      button("Print", () => print(), { look: "primary" }),
    );
    this.element = html(
      "div",
      { class: "worksheet card" },
      field.element,
      this.#heading,
      this.#diagrams,
      html("section", { class: "key" }, html("h2", {}, "Key"), this.#key),
    );
  }

  /** @param {Question[]} questions */
  start(questions) {
    this.#questions = questions.slice(0, MOST_QUESTIONS);
    store("worksheet", this.#questions, "sessionStorage", { isNeeded: false });
    return this.#app.go("worksheet");
  }

  async enter() {
    const [{ backend }, questions] = [this.#app, this.#questions];
    const diagrams = [];
    const key = [];
    for (const { place, solution: given, moral } of questions) {
      const scene = await backend.ask("look", place);
      const solution = given ?? (await backend.ask("solve", place));
      const steps = await backend.ask("replay", after(place, solution));
      const caption = `${capitalised(scene.turn)} to move`;
      // Upside down, a diagram is hard to read for someone who learns from books.
      diagrams.push(
        html(
          "li",
          {},
          new Picture({ ...scene, last: null }, "white", []).toElement(scene.fen),
          html("p", {}, caption),
        ),
      );
      key.push(
        html(
          "li",
          {},
          html("strong", {}, lineText(steps.slice(place.moves.length))),
          moral && html("p", { class: "faint" }, `In the game, ${moral}`),
        ),
      );
    }
    if (questions !== this.#questions) return;
    setChildren(this.#diagrams, diagrams);
    setChildren(this.#key, key);
  }

  leave() {
    this.#diagrams.replaceChildren();
    this.#key.replaceChildren();
  }
}
