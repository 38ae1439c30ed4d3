// One piece, with its moves drawn on the squares around it.

import { drawPiece } from "../board/drawings.js";
import { html, svg } from "../common/dom.js";
import { capitalised } from "../common/words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Mark, Portrait } from "../protocol.js" */

const RADIUS = 4;
const SIZE = 2 * RADIUS + 1;
const OFFSETS = Array.from({ length: SIZE }, (_, index) => index - RADIUS);

/**
 * @param {Portrait} portrait
 * @param {Child} [tool] It stands beside the notation.
 */
export function drawPortrait({ kind, betza, value, marks }, tool) {
  const squares = OFFSETS.flatMap((x) =>
    OFFSETS.filter((y) => (x + y) % 2 === 0).map((y) => `M${x - 0.5} ${y - 0.5}h1v1h-1z`),
  );
  const figure = drawPiece(kind, "black");
  for (const [name, value] of Object.entries({ x: -0.6, y: -0.65, width: 1.2, height: 1.2 }))
    figure.setAttribute(name, String(value));
  const label = `${kind.name}: ${new Set(marks.map((it) => `${it.right} ${it.ahead}`)).size} squares within ${RADIUS} files and ranks`;
  const board = svg(
    "svg",
    {
      class: "diagram",
      viewBox: `${-SIZE / 2} ${-SIZE / 2} ${SIZE} ${SIZE}`,
      role: "img",
      "aria-label": label,
    },
    svg("path", { class: "dark", d: squares.join("") }),
    ...marks.map(drawMark),
    figure,
  );
  const worth = value === null ? "royal" : `worth ${value.toFixed(1)}`;
  const caption = html(
    "figcaption",
    {},
    html("strong", {}, capitalised(kind.name)),
    html("span", { class: "faint" }, worth),
    html("code", {}, `${kind.letter.toLowerCase()}:${betza}`),
    tool,
  );
  return html("figure", { class: "portrait" }, board, caption);
}

/** @param {Mark} mark */
export function drawMark({ right, ahead, moves, captures, manner, isInitial }) {
  const place = {
    transform: `translate(${right} ${-ahead})`,
    class: `mark ${manner}${isInitial ? " initial" : ""}`,
  };
  if (!moves) return svg("path", { ...place, d: "M-0.22-0.22l0.44 0.44m0-0.44l-0.44 0.44" });
  return svg("circle", { ...place, r: 0.21, "fill-opacity": captures ? 1 : 0 });
}

export function legend() {
  /** @type {[Partial<Mark>, string][]} */
  const entries = [
    [{}, "leaps"],
    [{ manner: "ride" }, "can be blocked"],
    [{ manner: "hop" }, "needs a piece to hop"],
    [{ captures: false }, "only moves"],
    [{ moves: false }, "only captures"],
  ];
  const items = entries.map(([mark, text]) => {
    const picture = drawMark({
      right: 0,
      ahead: 0,
      moves: true,
      captures: true,
      manner: "leap",
      isInitial: false,
      ...mark,
    });
    return html(
      "li",
      {},
      svg("svg", { viewBox: "-0.4 -0.4 0.8 0.8", "aria-hidden": "true" }, picture),
      text,
    );
  });
  return html("ul", { class: "legend faint" }, ...items);
}
