// A PGN comment holds words, and commands in brackets: `[%cal Ge2e4]` is an arrow, `[%csl Rd5]` a ring.

/** @import { Arrow, Pen } from "../board/arrows.js" */

const COMMAND = /\[%(\w+)\s([^\]]*)\]/g;
const SHAPE = /^([A-Z])([a-z]\d\d?)([a-z]\d\d?)?$/;
/** @type {Record<string, Pen | undefined>} */
const PENS = { G: "green", R: "red", Y: "yellow", B: "blue" };

/** @param {string} comment What people read of it. */
export const wordsOf = (comment) => comment.replace(COMMAND, " ").replace(/ +/g, " ").trim();

/**
 * @param {string} comment
 * @returns {Arrow[]}
 */
export function arrowsOf(comment) {
  const lists = [...comment.matchAll(COMMAND)].filter(([, name]) => isDrawing(name));
  return lists
    .flatMap(([, , list = ""]) => list.split(","))
    .flatMap((text) => {
      const [, colour = "", from, to] = SHAPE.exec(text.trim()) ?? [];
      return from ? [{ from, to: to ?? from, look: PENS[colour] ?? "green" }] : [];
    });
}

/**
 * The comment with other words, and the same commands.
 * @param {string} comment
 * @param {string} words
 */
export const withWords = (comment, words) =>
  [...(comment.match(COMMAND) ?? []), words.replace(/\s+/g, " ")].join(" ").trim();

/**
 * The comment with other arrows and rings, and all else the same.
 * @param {string} comment
 * @param {Arrow[]} arrows
 */
export function withArrows(comment, arrows) {
  const codes = { csl: /** @type {string[]} */ ([]), cal: /** @type {string[]} */ ([]) };
  for (const { from, to, look } of arrows) {
    const start = look.charAt(0).toUpperCase() + from;
    if (from === to) codes.csl.push(start);
    else codes.cal.push(start + to);
  }
  const commands = Object.entries(codes).flatMap(([name, list]) =>
    list.length > 0 ? `[%${name} ${list.join(",")}]` : [],
  );
  const rest = comment.replace(COMMAND, (whole, name) => (isDrawing(name) ? "" : whole));
  return [...commands, rest].join(" ").replace(/ +/g, " ").trim();
}

/** @param {string | undefined} name */
const isDrawing = (name) => name === "cal" || name === "csl";
