// The terms of a new game: the dialog that asks for them, and those last chosen.

import { tellRepairs } from "../analyse/repairs.js";
import { drawPiece } from "../board/drawings.js";
import { button, Field, openDialog, Options, VERBATIM } from "../common/controls.js";
import { html } from "../common/dom.js";
import { load, store } from "../common/storage.js";
import { RulesField, STANDARD } from "../common/variants.js";

/** @import { App } from "../main.js" */
/** @import { Player, Rules } from "../protocol.js" */
/** @import { Terms } from "./game.js" */

/**
 * @typedef {object} Wishes
 * @property {"white" | "black" | "random" | "watch"} seat
 * @property {number | null} level Nothing is full strength.
 * @property {number | null} blackLevel When two engines play.
 * @property {string | null} clock
 * @property {Rules} rules
 * @property {number} [chosenAt] When the rules were.
 */

/** @type {Wishes} */
const DEFAULTS = { seat: "white", level: 1200, blackLevel: 1600, clock: null, rules: STANDARD };
const CLOCKS = ["1+0", "3+2", "5+3", "10+5"];
const LEVEL_STEP = 100;
const KING = { letter: "K", name: "king" };

/** @returns {Wishes} */
const lastWishes = () => ({ ...DEFAULTS, ...load("wishes") });

/** @param {number} level */
export const rememberLevel = (level) => store("wishes", { ...lastWishes(), level });

/**
 * @param {Partial<Wishes>} changes To the last wishes.
 * @param {string | null} [fen]
 * @returns {Terms}
 */
export function termsFor(changes, fen = null) {
  const { seat, level, blackLevel, clock, rules } = { ...lastWishes(), ...changes };
  /** @type {[Player, Player]} */
  const [person, engine] = [{ kind: "person" }, { kind: "engine", level }];
  const isWhite = seat === "white" || (seat === "random" && Math.random() < 0.5);
  if (seat === "watch")
    return {
      rules,
      fen,
      clock,
      players: { white: engine, black: { kind: "engine", level: blackLevel } },
    };
  return {
    rules,
    fen,
    clock,
    players: isWhite ? { white: person, black: engine } : { white: engine, black: person },
  };
}

/**
 * @param {App} app
 * @param {(terms: Terms) => Promise<unknown>} begin
 * @param {{ rules?: Rules, fen?: string }} [given]
 */
export async function askForTerms(app, begin, given = {}) {
  const last = lastWishes();
  const seat = new Options("Play as", [
    ["white", drawPiece(KING, "white"), "White"],
    ["black", drawPiece(KING, "black"), "Black"],
    [
      "random",
      html("span", { class: "halves" }, drawPiece(KING, "white"), drawPiece(KING, "black")),
      "Random",
    ],
    [
      "watch",
      html("span", { class: "pair" }, drawPiece(KING, "white"), drawPiece(KING, "black")),
      "Watch",
    ],
  ]);
  const level = new LevelSlider("Level", app.welcome.levels, last.level);
  const blackLevel = new LevelSlider("Black’s level", app.welcome.levels, last.blackLevel);
  const clock = new ClockChoice(last.clock);
  const instant = html("input", { type: "checkbox", checked: load("instant") ?? false });
  const rules = new RulesField();
  await rules.fill(app, given.rules ?? last.rules, given.rules ? Infinity : (last.chosenAt ?? 0));
  const fen = new Field(
    "Position",
    html("input", {
      ...VERBATIM,
      placeholder: "A FEN, or leave it empty",
      value: given.fen,
    }),
  );

  const start = () =>
    fen.check(async () => {
      if (!clock.isValid()) return;
      const wishes = {
        seat: seat.value,
        level: level.value,
        blackLevel: blackLevel.value,
        clock: clock.value,
        rules: rules.value,
        chosenAt: Date.now(),
      };
      const position = fen.input.value.trim() || null;
      store("instant", instant.checked);
      await begin(termsFor(wishes, position));
      store("wishes", wishes);
      dialog.close();
      if (position) await tellRepairs(app.backend, wishes.rules, position);
    });
  fen.onEnter(async () => go.click());
  seat.value = last.seat;
  const showLevels = () => (blackLevel.element.hidden = seat.value !== "watch");
  seat.element.addEventListener("change", showLevels);
  showLevels();
  const go = button("Start the game", start, { look: "primary" });
  go.autofocus = true;
  const place = html("div", { class: "columns" }, rules.field.element, fen.element);
  const dialog = openDialog(
    "New game",
    seat.element,
    level.element,
    blackLevel.element,
    clock.element,
    place,
    html("label", { class: "tick" }, instant, "Tabiya answers at once"),
    go,
  );
}

/** Its last notch is full strength. */
class LevelSlider {
  #input;

  /**
   * @param {string} label
   * @param {[number, number]} range
   * @param {number | null} level
   */
  constructor(label, [min, strongest], level) {
    const max = strongest + LEVEL_STEP;
    this.#input = html("input", { type: "range", min, max, step: LEVEL_STEP, value: level ?? max });
    const reading = html("strong", { class: "reading", "aria-hidden": "true" });
    const show = () =>
      (reading.textContent = this.#input.ariaValueText = String(this.value ?? "Full"));
    this.#input.addEventListener("input", show);
    show();
    this.element = new Field(label, this.#input, reading).element;
  }

  get value() {
    return this.#input.value === this.#input.max ? null : this.#input.valueAsNumber;
  }
}

class ClockChoice {
  #presets = new Options(
    "Clock",
    ["None", ...CLOCKS, "Other"].map((name) => /** @type {[string, string]} */ ([name, name])),
  );
  #minutes = new Field(
    "Minutes",
    html("input", { type: "number", min: 0.05, max: 600, step: "any", value: 15, required: true }),
  );
  #seconds = new Field(
    "Seconds more a move",
    html("input", { type: "number", min: 0, max: 600, step: "any", value: 10, required: true }),
  );
  #other = html("div", { class: "columns" }, this.#minutes.element, this.#seconds.element);
  element = html("div", { class: "stack" }, this.#presets.element, this.#other);

  /** @param {string | null} clock */
  constructor(clock) {
    this.#presets.value = clock === null ? "None" : CLOCKS.includes(clock) ? clock : "Other";
    if (clock) [this.#minutes.input.value = "", this.#seconds.input.value = ""] = clock.split("+");
    const show = () => (this.#other.hidden = this.#presets.value !== "Other");
    this.#presets.element.addEventListener("change", show);
    show();
  }

  isValid() {
    const fields = this.#other.hidden ? [] : [this.#minutes, this.#seconds];
    for (const field of fields) field.complain(field.input.validationMessage);
    return fields.every(({ input }) => input.validity.valid);
  }

  get value() {
    if (this.#presets.value === "Other")
      return `${this.#minutes.input.valueAsNumber}+${this.#seconds.input.valueAsNumber}`;
    return this.#presets.value === "None" ? null : this.#presets.value;
  }
}
