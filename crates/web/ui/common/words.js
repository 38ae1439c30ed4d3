// Values as people read them.

/** @import { Score, Side } from "../protocol.js" */

/** @type {Side[]} */
export const SIDES = ["white", "black"];

/** @type {Record<string, string | undefined>} */
const VARIANT_TITLES = Object.assign(Object.create(null), {
  standard: "Standard",
  losalamos: "Los Alamos",
  kingofthehill: "King of the Hill",
  racingkings: "Racing Kings",
  "3check": "Three-check",
});

/**
 * @param {Side} side
 * @returns {Side}
 */
export const opponent = (side) => (side === "white" ? "black" : "white");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name */
export const variantTitle = (name) => VARIANT_TITLES[name] ?? capitalised(name);

/** @param {{ side: Side, number: number }} move */
export const moveNumber = ({ side, number }) => `${number}${side === "white" ? "." : "…"}`;

/** @param {{ side: Side, number: number, san: string }[]} moves */
export const lineText = (moves) =>
  moves
    .map((it, index) =>
      index === 0 || it.side === "white" ? `${moveNumber(it)} ${it.san}` : it.san,
    )
    .join(" ");

/** @param {number} centipawns */
export function pawns(centipawns) {
  return `${["−", "", "+"][Math.sign(centipawns) + 1]}${(Math.abs(centipawns) / 100).toFixed(2)}`;
}

/** @param {Score} score */
export function scoreText({ centipawns, mate }) {
  return mate === null ? pawns(centipawns ?? 0) : `#${String(mate).replace("-", "−")}`;
}

/** @param {number} count */
export const roughly = (count) =>
  count.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {Side | null} winner */
export const resultText = (winner) =>
  winner === null ? "½–½" : winner === "white" ? "1–0" : "0–1";

/**
 * A tag's value, unless it is missing or unknown.
 * @param {[string, string][]} tags
 * @param {string} name
 */
export function tag(tags, name) {
  const value = tags.find(([it]) => it.toLowerCase() === name.toLowerCase())?.[1];
  return value && !/^[?.*]+$/.test(value) ? value : undefined;
}

/** @param {[string, string][]} tags */
export const pairing = (tags) =>
  `${tag(tags, "White") ?? "White"} – ${tag(tags, "Black") ?? "Black"}`;

/** @param {string} result As PGN writes it. */
export const prettyResult = (result) => result.replaceAll("1/2", "½").replace("-", "–");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} symbol A mark's. Many fonts lack these two. */
export const legible = (symbol) => symbol.replace("⩲", "+=").replace("⩱", "=+");
