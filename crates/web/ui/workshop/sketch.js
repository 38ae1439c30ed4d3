// The dialog in which a piece is made by clicking its squares, with no notation.

import { button, Field, openDialog, Options, VERBATIM } from "../common/controls.js";
import { html } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { guarded } from "../common/notices.js";
import { legend } from "./portrait.js";
import { isSameSquare, SketchGrid } from "./sketch-grid.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Design, Manner, Portrait, Stride } from "../protocol.js" */
/** @import { Offset } from "./sketch-grid.js" */

/** @typedef {{ definitions: string, variant: string, design: Design, piece?: Portrait }} Subject */

/** Letters that no piece of chess has come first. */
const LETTERS = "xyzwvutsomljihgfedcanbrqpk";

/** @type {Record<string, string>} */
const HINTS = {
  leap: "Click a square that it jumps to, over anything.",
  ride: "Click the first square of a line. It repeats that step until a piece is in the way.",
  hop: "Click the first square of a line. It goes along that only over exactly one piece.",
};

/**
 * @param {Offset} offset
 * @param {"all" | "sides" | "one"} symmetry
 * @returns {Offset[]}
 */
function images({ right, ahead }, symmetry) {
  if (symmetry === "one") return [{ right, ahead }];
  const sides = [right, -right].map((it) => ({ right: it, ahead }));
  if (symmetry === "sides") return sides;
  return sides
    .flatMap((it) => [it, { right: it.right, ahead: -it.ahead }])
    .flatMap((it) => [it, { right: it.ahead, ahead: it.right }]);
}

/**
 * @param {Backend} backend
 * @param {Subject} subject Without a piece, a new one is made.
 * @param {(definitions: string) => Promise<unknown>} take
 */
export function sketchPiece(backend, { definitions, variant, design, piece }, take) {
  /** @type {Options<Manner>} */
  const manner = new Options("How it goes", [
    ["leap", "Leaps"],
    ["ride", "Slides"],
    ["hop", "Hops"],
  ]);
  const purpose = new Options("What for", [
    ["both", "Move or take"],
    ["moves", "Only move"],
    ["captures", "Only take"],
  ]);
  const symmetry = new Options("A click counts for", [
    ["all", "All directions"],
    ["sides", "Left and right"],
    ["one", "One square"],
  ]);
  const taken = design.pieces.map(({ kind }) => kind.letter.toLowerCase());
  const own = piece?.kind.letter.toLowerCase();
  const letter = new Field(
    "Letter",
    html("input", {
      ...VERBATIM,
      maxlength: 1,
      value: own ?? [...LETTERS].find((it) => !taken.includes(it)),
      readonly: Boolean(piece),
    }),
  );
  const replaces = new Field("Starts in place of", html("select", {}, ...places(design, own)));
  const hint = html("p", { class: "faint" }, HINTS[manner.value]);
  const summary = html("p", { role: "status" });
  const problem = html("p", { class: "problem", role: "alert" });
  const asking = new Latest();
  let strides = piece?.strides ?? [];

  const refresh = async () => {
    const sketched = await backend.ask(
      "sketch",
      {
        definitions,
        variant,
        letter: letter.input.value,
        replaces: replaces.input.value || null,
        strides,
      },
      { signal: asking.restart() },
    );
    const { betza, marks, value } = sketched;
    const name = letter.input.value.toLowerCase();
    const clash =
      name !== own && taken.includes(name) ? `another piece has the letter ${name}` : "";
    grid.show(name, strides, marks);
    problem.textContent = clash || sketched.problem;
    summary.replaceChildren(
      ...(betza ? [html("code", {}, `${name}:${betza}`)] : ["It has no moves yet."]),
      betza && value !== null ? ` is worth ${value.toFixed(1)} pawns.` : "",
    );
    done.disabled = !betza || Boolean(problem.textContent);
    return done.disabled ? null : sketched.definitions;
  };
  const grid = new SketchGrid(
    guarded((offset) => {
      const squares = images(offset, symmetry.value);
      strides = painted(strides, squares, manner.value, purpose.value);
      return refresh();
    }),
  );
  const done = button(
    piece ? "Change the piece" : "Add the piece",
    async () => {
      const text = await refresh();
      if (!text) return;
      dialog.close();
      await take(text);
    },
    { look: "primary" },
  );
  const clear = button("Clear", () => {
    strides = [];
    return refresh();
  });
  for (const { input } of [letter, replaces]) input.addEventListener("input", guarded(refresh));
  manner.element.addEventListener("change", () => (hint.textContent = HINTS[manner.value] ?? ""));

  const dialog = openDialog(
    piece ? `Change the ${piece.kind.name}` : "Draw a piece",
    html(
      "div",
      { class: "sketch" },
      html("div", { class: "stack" }, grid.element, hint),
      html(
        "div",
        { class: "stack" },
        manner.element,
        purpose.element,
        symmetry.element,
        html("div", { class: "columns" }, letter.element, replaces.element),
        html("div", { class: "row outcome" }, summary, clear),
        problem,
      ),
    ),
    legend(),
    done,
  );
  dialog.classList.add("wide");
  dialog.addEventListener("close", () => asking.stop());
  done.disabled = true;
  return refresh();
}

/**
 * The kinds whose squares a piece can take. A new one takes those of the knights, if there are any.
 * @param {Design} design
 * @param {string | undefined} own
 */
function places({ pieces, start }, own) {
  const kinds = pieces
    .filter(({ kind, value }) => value !== null && kind.letter.toLowerCase() !== own)
    .map(({ kind }) => kind)
    .filter(({ letter }) => start?.pieces.some(({ kind }) => kind.letter === letter));
  return [
    new Option(own ? "No others" : "Nothing", ""),
    ...kinds.map(
      ({ name, letter }) => new Option(`Each ${name}`, letter, false, !own && name === "knight"),
    ),
  ];
}

/**
 * Gives some squares a manner, or takes it from them if the first has it already.
 * @param {Stride[]} strides
 * @param {Offset[]} squares
 * @param {Manner} manner
 * @param {"both" | "moves" | "captures"} purpose
 * @returns {Stride[]}
 */
function painted(strides, squares, manner, purpose) {
  /** @type {("moves" | "captures")[]} */
  const keys = purpose === "both" ? ["moves", "captures"] : [purpose];
  const before = squares.map(
    (it) => strides.find((old) => isSameSquare(old, it)) ?? { ...it, moves: null, captures: null },
  );
  const isErased = keys.every((key) => before[0]?.[key] === manner);
  const change = Object.fromEntries(keys.map((key) => [key, isErased ? null : manner]));
  return [...before.map((stride) => ({ ...stride, ...change })), ...strides]
    .filter((stride, index, all) => all.findIndex((it) => isSameSquare(it, stride)) === index)
    .filter(({ moves, captures }) => moves || captures);
}
