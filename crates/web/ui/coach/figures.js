// The tables of insights. Each row has its sample size, and opens the positions behind it.

import { button, section } from "../common/controls.js";
import { html } from "../common/dom.js";

/** @import { Figure, Insights } from "../protocol.js" */

/** The rows of a long table that are shown, beside its habits. */
const ROWS = 10;

/** @param {Insights} insights */
export const figuresOf = ({ motifs, phases, openings, clock, trend }) =>
  [motifs, phases, openings, clock, trend.map(({ figure }) => figure)].flat();

/**
 * @param {Insights} insights
 * @param {(title: string) => unknown} open
 */
export function figureCards({ motifs, phases, openings, clock, trend, progress, mistakes }, open) {
  /** @type {[string, (figure: Figure) => string]} */
  const rate = ["Per 100 moves", (it) => ((100 * it.mistakes.length) / it.moves).toFixed(1)];
  /** @type {[string, (figure: Figure) => string]} */
  const moves = ["Moves", (it) => String(it.moves)];
  /** @param {Figure} figure */
  const accuracy = (figure) =>
    `${Math.round(trend.find((it) => it.figure === figure)?.accuracy ?? 0)}%`;
  const change =
    progress === null
      ? "Any change in accuracy is within chance."
      : `Accuracy has ${progress > 0 ? "risen" : "fallen"} by ${Math.abs(progress)} points from the earlier half of the games to the later.`;
  return [
    card(
      "What costs most",
      motifs,
      [
        ["Missed", (it) => String(it.mistakes.filter((index) => mistakes[index]?.isMissed).length)],
        ["Cost", (it) => String(it.cost)],
      ],
      open,
      "Cost is in points of winning chances. Errors are mistakes and blunders; those not missed were allowed.",
    ),
    card("By phase", phases, [moves, rate], open),
    card("By opening, to move 15", openings, [moves, rate], open),
    card("By time left", clock, [moves, rate], open),
    card(
      "Trend",
      trend.map(({ figure }) => figure),
      [rate, ["Accuracy", accuracy]],
      open,
      change,
    ),
  ];
}

/**
 * @param {string} heading
 * @param {Figure[]} figures
 * @param {[string, (figure: Figure) => string][]} more The columns after the games and the errors.
 * @param {(title: string) => unknown} open
 * @param {string} [note]
 */
function card(heading, figures, more, open, note) {
  if (figures.length === 0) return undefined;
  /** @type {typeof more} */
  const columns = [
    ["Games", (it) => String(it.games)],
    ["Errors", (it) => String(it.mistakes.length)],
    ...more,
  ];
  const head = html(
    "tr",
    {},
    html("td"),
    ...columns.map(([name]) => html("th", { scope: "col" }, name)),
  );
  const rows = figures
    .filter(({ isHabit }, rank) => rank < ROWS || isHabit)
    .map((figure) => {
      const { title, mistakes, isHabit } = figure;
      const name =
        mistakes.length > 0 ? button(title, () => open(title), { look: "plain" }) : title;
      const label = html(
        "th",
        { scope: "row" },
        name,
        isHabit && html("span", { class: "chip mistake" }, "Habit"),
      );
      return html(
        "tr",
        { "data-key": title },
        label,
        ...columns.map(([, value]) => html("td", {}, value(figure))),
      );
    });
  const table = html(
    "table",
    { class: "figures", "aria-label": heading },
    html("thead", {}, head),
    html("tbody", {}, ...rows),
  );
  return section(heading, table, note && html("p", { class: "faint" }, note));
}
