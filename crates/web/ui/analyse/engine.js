// The engine's best lines in the current position.

import { button } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { isAbort, messageOf } from "../common/notices.js";
import { load, store } from "../common/storage.js";
import { moveNumber, resultText, roughly, scoreText } from "../common/words.js";
import { PeopleRow } from "./people.js";
import { isChess } from "./study.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Analysis, Line, Place, Scene, Step } from "../protocol.js" */

const MAX_LINES = 5;
const DEFAULT_LINES = 3;
const SHOWN_PLIES = 12;
/** A forgotten tab should not run the fan all day. */
const PATIENCE_MILLISECONDS = 60_000;

export class EnginePanel {
  #backend;
  #listener;
  #people;
  #searching = new Latest();
  #switch = html("input", {
    type: "checkbox",
    role: "switch",
    class: "switch",
    "aria-label": "Engine",
    checked: load("engine") ?? true,
  });
  #count = html("select", { "aria-label": "Engine lines" });
  #score = html("strong", { class: "score" });
  #figures = html("div", { class: "faint figures" });
  #deeper = button("Go deeper", () => void this.#search(Infinity), { look: "plain" });
  #lines = html("ol", { class: "lines", "aria-label": "Best lines" });
  /** @type {{ place: Place, scene: Scene } | undefined} */
  #subject;
  /** A line that changed between press and release would lose the click. */
  #isPressed = false;

  /**
   * @param {Backend} backend
   * @param {{ onLines: (lines: Line[] | undefined) => void, play: (moves: Step[]) => unknown }} listener
   *   `onLines` hears nothing when the engine does not search.
   */
  constructor(backend, listener) {
    this.#backend = backend;
    this.#listener = listener;
    this.#people = new PeopleRow(backend, listener.play);
    for (let count = 1; count <= MAX_LINES; count++) {
      this.#count.add(
        new Option(
          count === 1 ? "1 line" : `${count} lines`,
          String(count),
          false,
          count === (load("lines") ?? DEFAULT_LINES),
        ),
      );
    }
    for (const control of [this.#switch, this.#count])
      control.addEventListener("change", () => {
        store("engine", this.#switch.checked);
        store("lines", Number(this.#count.value));
        void this.#search(PATIENCE_MILLISECONDS);
      });
    this.#lines.addEventListener("pointerdown", () => (this.#isPressed = true));
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => (this.#isPressed = false));
    const head = html(
      "div",
      { class: "head" },
      this.#switch,
      this.#score,
      this.#figures,
      this.#count,
    );
    this.element = html(
      "section",
      { class: "engine", "aria-label": "Engine" },
      head,
      this.#lines,
      this.#people.element,
    );
  }

  /** @param {{ place: Place, scene: Scene } | undefined} subject Nothing stops the engine. */
  study(subject) {
    this.#subject = subject;
    void this.#search(PATIENCE_MILLISECONDS);
  }

  /** @param {number} patience */
  async #search(patience) {
    const [signal, subject, lines] = [
      this.#searching.restart(),
      this.#subject,
      Number(this.#count.value),
    ];
    const ending = subject?.scene.ending;
    const isOn = this.#switch.checked;
    this.#lines.hidden = !isOn;
    this.#lines.style.setProperty("--lines", String(lines));
    this.#lines.replaceChildren();
    this.#score.textContent = ending ? resultText(ending.winner) : "";
    this.#figures.textContent =
      ending?.text ?? (!isOn ? "The engine is off" : subject ? "Thinking…" : "The engine waits");
    // A draw that nobody has claimed leaves moves to analyse.
    const isOver = ending && (ending.winner || subject?.scene.choices.length === 0);
    if (subject) this.#people.element.hidden = !isOn || !isChess(subject.place);
    void this.#people.show(this.#people.element.hidden || isOver ? undefined : subject?.place);
    if (!subject || !isOn || isOver) return this.#listener.onLines(undefined);

    const tire = () => {
      this.#searching.stop();
      setChildren(this.#figures, [this.#figures.firstElementChild, this.#deeper]);
    };
    const timer = Number.isFinite(patience) ? setTimeout(tire, patience) : undefined;
    try {
      await this.#backend.analyse(
        { place: subject.place, lines },
        { signal, onProgress: (analysis) => this.#show(analysis) },
      );
    } catch (error) {
      if (!isAbort(error)) this.#figures.textContent = messageOf(error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {Analysis} analysis */
  #show({ lines, nodes, milliseconds }) {
    const [best] = lines;
    if (!best || this.#isPressed) return;
    const speed = roughly((1000 * nodes) / Math.max(milliseconds, 1));
    const detail = this.#subject?.scene.ending?.text ?? `${roughly(nodes)} nodes`;
    this.#score.textContent = scoreText(best.score);
    setChildren(this.#figures, [
      html("p", {}, `Depth ${best.depth} · ${speed}/s`),
      html("p", { title: detail }, detail),
    ]);
    const focused = [...this.#lines.children].findIndex((line) =>
      line.contains(document.activeElement),
    );
    setChildren(
      this.#lines,
      lines.map((line) => this.#draw(line)),
    );
    this.#lines.children[focused]?.querySelector("button")?.focus();
    this.#listener.onLines(lines);
  }

  /** @param {Line} line */
  #draw({ score, moves }) {
    const steps = moves.slice(0, SHOWN_PLIES).map((step, index) => {
      const number = index === 0 || step.side === "white" ? `${moveNumber(step)} ` : "";
      const element = html(
        "button",
        { type: "button", tabindex: index === 0 ? 0 : -1 },
        number + step.san,
      );
      element.addEventListener("click", () => this.#listener.play(moves.slice(0, index + 1)));
      return element;
    });
    return html(
      "li",
      {},
      html("b", { class: score.chances < 50 ? "black" : "white" }, scoreText(score)),
      ...steps,
    );
  }
}
