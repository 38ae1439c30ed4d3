// The pieces, on a 100-unit square. Each is a list of filled shapes, back to front, and of lines
// and spots drawn over them.

import { svg } from "../common/dom.js";

/** @import { Kind, Side } from "../protocol.js" */

/** @typedef {{ shapes: string[], lines?: string, spots?: string }} Drawing */

/** @type {(x: number, y: number, radius: number) => string} */
export const ball = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/** @type {(half: number, top: number, height: number) => string} A ring, so far to each side of the middle. */
const collar = (half, top, height) =>
  `M${50 - half} ${top}h${2 * half}a1 1 0 0 1 0 ${height}h${-2 * half}a1 1 0 0 1 0 ${-height}z`;

/** @param {number} half */
const foot = (half) => `M${50 - half} 89v-4q0-8 9-8h${2 * half - 18}q9 0 9 8v4z`;

const MITRE = "M50 18c12 9 19 18 19 28 0 7-4 11-8 14H39c-4-3-8-7-8-14 0-10 7-19 19-28z";

/** @type {Map<string, Drawing>} */
const DRAWINGS = new Map(
  Object.entries({
    pawn: {
      shapes: [
        "M43 50c0 13-4 21-10 28h34c-6-7-10-15-10-28z",
        ball(50, 33, 13),
        collar(12, 44.5, 7),
        foot(24),
      ],
    },
    knight: {
      shapes: [
        "M29 78c0-15 15-19 18-32-4 4-9 5-13 7-3 2-4 7-9 7-5 0-11-4-11-9 0-4 9-15 12-22 2-4 5-7 9-9l1-10 9 7c22-1 37 21 30 61z",
        foot(29),
      ],
      lines: "M52 25c13 5 18 22 16 45M21 57l4-4",
      spots: `${ball(35, 33, 2.8)}${ball(20, 49.5, 1.5)}`,
    },
    bishop: {
      shapes: [
        ball(50, 14, 5),
        "M41 64c0 6-4 10-9 14h36c-5-4-9-8-9-14z",
        MITRE,
        collar(14, 59, 7),
        foot(27),
      ],
      lines: "M58 33L48 46",
    },
    rook: {
      shapes: [
        "M35 39h30l4 34H31z",
        "M26 16h11v9h7v-9h12v9h7v-9h11v17l-8 7H34l-8-7z",
        collar(20, 70, 7),
        foot(29),
      ],
    },
    queen: {
      shapes: [
        "M31 71L16 31l17 19-1-28 12 24 6-29 6 29 12-24-1 28 17-19-15 40z",
        ...[
          ball(15, 28, 4.6),
          ball(31.5, 19, 4.6),
          ball(50, 14, 4.6),
          ball(68.5, 19, 4.6),
          ball(85, 28, 4.6),
        ],
        collar(20, 70, 7),
        foot(29),
      ],
      lines: "M34 62q16-5 32 0",
    },
    king: {
      shapes: [
        "M46.5 7h7v6.5h7v7h-7V32h-7V20.5h-7v-7h7z",
        "M32 71c-3-10-14-16-14-27 0-9 9-13 18-9 3-4 8-6 14-6s11 2 14 6c9-4 18 0 18 9 0 11-11 17-14 27z",
        collar(20, 70, 7),
        foot(29),
      ],
      lines: "M37 39c-1 9 3 15 5 24M63 39c1 9-3 15-5 24",
    },
    archbishop: {
      shapes: [
        ball(58, 11, 4.5),
        "M33 78c0-10 10-13 12-21-3 3-8 4-11 5-3 2-4 6-9 6s-10-4-10-8 9-13 13-18l43-1c5 10 6 22 4 37z",
        "M57 15c11 7 18 15 17 28l-38-6c2-11 10-17 21-22z",
        "M31 35l45 7a1 1 0 0 1-1 7l-45-7a1 1 0 0 1 1-7z",
        foot(29),
      ],
      lines: "M61 24l-6 8M65 56q3 7 2 15M33 38.8l40 6.3",
      spots: `${ball(35, 50, 2.6)}${ball(21, 59, 1.4)}`,
    },
    chancellor: {
      shapes: [
        "M38 60c1-8 8-11 10-19-3 3-7 4-10 5-3 2-4 6-8 6s-9-3-9-7 7-13 9-18c2-3 4-6 8-7l1-9 8 6c17-1 26 16 23 43z",
        "M32 66h36l2 12H30z",
        "M25 53h11v6h8v-6h12v6h8v-6h11v11l-7 6H32l-7-6z",
        foot(29),
      ],
      lines: "M52 24c8 4 12 13 12 23M33 64.5h34",
      spots: ball(38, 30, 2.6),
    },
    dragon: {
      shapes: [
        "M58 26l17-3-5 10 15 3-10 8 13 9-12 4 10 12-12 2-10-9z",
        "M44 25C47 15 56 10 67 9c-6 5-9 11-10 19z",
        "M30 78c0-13 15-17 17-29-8 7-20 11-29 8l15-12-21-1c-3-5-1-10 3-12l3 2 11-3c4-6 10-9 18-8 21 1 32 22 27 55z",
        foot(29),
      ],
      lines: "M44 63l8 3M39 70l9 2M36 32.5l10-4",
      spots: `${ball(41, 35.5, 2.6)}${ball(17, 38.5, 1.4)}`,
    },
  }),
);

/** @type {Drawing} Any other piece is a shield that bears its letter. */
const SHIELD = {
  shapes: [
    "M42 66q-1 8-8 12h32q-7-4-8-12z",
    "M50 12c7 5 16 7 26 7v24c0 15-10 25-26 31-16-6-26-16-26-31V19c10 0 19-2 26-7z",
    foot(27),
  ],
};

/**
 * @param {Kind} kind
 * @returns {Drawing & { letter?: string }}
 */
export const drawingOf = (kind) => DRAWINGS.get(kind.name) ?? { ...SHIELD, letter: kind.letter };

/**
 * @param {Kind} kind
 * @param {Side} side
 */
export function drawPiece(kind, side) {
  const { shapes, lines, spots, letter } = drawingOf(kind);
  return svg(
    "svg",
    { class: `figure ${side}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    ...shapes.map((d) => svg("path", { d, class: "shape", fill: `url(#${side}-wood)` })),
    lines && svg("path", { d: lines, class: "lines" }),
    spots && svg("path", { d: spots, class: "spots" }),
    letter && svg("text", { x: 50, y: 55, class: "spots" }, letter),
  );
}
