// Whether a variant is fair, from games that the engine plays against itself.

import { button, Field, section } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { announce, guarded } from "../common/notices.js";
import { capitalised, counted, opponent } from "../common/words.js";

/** @import { App } from "../main.js" */
/** @import { Fairness, Interval, PlayedGame, Rules } from "../protocol.js" */

const GAMES = [30, 100, 400];
const NODES = [1000, 5000, 20_000];

/** @type {(label: string, numbers: number[]) => Field<HTMLSelectElement>} */
const choice = (label, numbers) =>
  new Field(
    label,
    html("select", {}, ...numbers.map((it) => new Option(it.toLocaleString("en"), String(it)))),
  );

export class FairnessReport {
  #games = choice("Games", GAMES);
  #nodes = choice("Nodes a move", NODES);
  #start = button("Play the games", () => void this.#run(), { icon: "chart" });
  #stop = button("Stop", () => this.stop(), { icon: "pause" });
  #progress = html("progress", { "aria-label": "Games played" });
  #report = html("div", { class: "stack fairness" });
  element = section(
    "Is it fair?",
    html(
      "p",
      { class: "faint" },
      "Tabiya plays both sides. More nodes make stronger, slower games.",
    ),
    html("div", { class: "columns" }, this.#games.element, this.#nodes.element),
    html("div", { class: "row" }, this.#start, this.#stop, this.#progress),
    this.#report,
  );
  #playing = new Latest();
  /** @type {Rules | undefined} */
  #rules;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#showBusy(false);
  }

  /** @param {Rules | undefined} rules Nothing if they are faulty. Another game's report is wiped. */
  offer(rules) {
    if (JSON.stringify(rules) === JSON.stringify(this.#rules)) return;
    this.#rules = rules;
    this.stop();
    this.#report.replaceChildren();
  }

  stop() {
    this.#playing.stop();
    this.#showBusy(false);
  }

  /** @param {boolean} isBusy */
  #showBusy(isBusy) {
    this.#start.hidden = this.#games.input.disabled = this.#nodes.input.disabled = isBusy;
    this.#stop.hidden = this.#progress.hidden = !isBusy;
    this.#start.disabled = !this.#rules;
  }

  #run = guarded(async () => {
    const [{ backend, welcome }, rules, signal] = [this.#app, this.#rules, this.#playing.restart()];
    const [total, nodes] = [Number(this.#games.input.value), Number(this.#nodes.input.value)];
    if (!rules) return;
    /** @type {PlayedGame[]} */
    const played = [];
    let next = 0;
    const work = async () => {
      while (next < total) {
        played.push(await backend.ask("sample", { rules, nodes, number: next++ }, { signal }));
        const fairness = await backend.ask("tally", played, { signal });
        this.#progress.value = played.length;
        if (fairness) setChildren(this.#report, describe(fairness));
      }
    };
    Object.assign(this.#progress, { max: total, value: 0 });
    this.#report.replaceChildren();
    this.#showBusy(true);
    try {
      await Promise.all(Array.from({ length: welcome.threads }, work));
      announce(this.#report.firstElementChild?.textContent ?? "");
    } finally {
      if (!signal.aborted) this.stop();
    }
  });
}

/** @param {Fairness} fairness */
function describe({ first, wins, draws, losses, score, drawRate, moves, endings }) {
  const side = capitalised(first);
  /** @type {(interval: Interval, scale: number, unit: string) => string} */
  const figure = (interval, scale, unit) => {
    const [value, low, high] = [interval.value, interval.low, interval.high].map((it) =>
      (it * scale).toFixed(1),
    );
    return `${value}${unit} (95% interval: ${low} to ${high})`;
  };
  const rows = [
    [`${side}’s score`, figure(score, 100, "%")],
    ["Draws", figure(drawRate, 100, "%")],
    ["Length", figure(moves, 1, " moves")],
    ["Endings", endings],
  ];
  const favoured = score.low > 0.5 ? first : score.high < 0.5 ? opponent(first) : undefined;
  const games = counted(wins + draws + losses, "game");
  const verdict = favoured
    ? `${capitalised(favoured)} has the advantage.`
    : "These games show no advantage.";
  return [
    html(
      "p",
      {},
      html("strong", {}, verdict),
      ` ${games}: ${side} won ${wins}, drew ${draws} and lost ${losses}.`,
    ),
    html("dl", {}, ...rows.flatMap(([name, text]) => [html("dt", {}, name), html("dd", {}, text)])),
  ];
}
