// Analysis in units that workers can share, although they share no memory. Each round searches the
// leading moves one by one, and all the others together, a half-move deeper than the round before.

/** @import { Analysis, Line, Query, Side } from "../protocol.js" */

/** Up to here a whole search is quicker than handing out its parts. */
const FIRST_DEPTH = 6;
const LAST_DEPTH = 99;

/**
 * @param {Query} query
 * @param {{ moves: string[], turn: Side }} root
 * @param {(analysis: Analysis) => void} report
 * @param {(unit: Query, subject: string) => Promise<Analysis>} search
 */
export async function deepen(query, root, report, search) {
  const start = performance.now();
  let nodes = 0;
  /** @type {Line[]} */
  let lines = [];
  for (let depth = FIRST_DEPTH; depth <= LAST_DEPTH; depth++) {
    const isWhole = lines.length === 0 || query.lines === 1;
    const parts = await Promise.all(
      isWhole
        ? [search({ ...query, depth }, "others")]
        : shares(lines, root.moves).map(({ among, subject }) =>
            search({ ...query, lines: 1, depth, among }, subject),
          ),
    );
    nodes += parts.reduce((sum, part) => sum + part.nodes, 0);
    const sign = root.turn === "white" ? 1 : -1;
    lines = parts.flatMap((part) => part.lines).sort((a, b) => sign * (worth(b) - worth(a)));
    lines = lines.slice(0, query.lines);
    report({ lines, nodes, milliseconds: performance.now() - start });
  }
}

/**
 * @param {Line[]} lines
 * @param {string[]} moves
 */
function shares(lines, moves) {
  const leaders = lines.flatMap((line) => line.moves[0]?.uci ?? []);
  const others = { among: moves.filter((uci) => !leaders.includes(uci)), subject: "others" };
  const all = [...leaders.map((uci) => ({ among: [uci], subject: uci })), others];
  return all.filter(({ among }) => among.length > 0);
}

/**
 * A number that orders lines from White's side.
 * @param {Line} line
 */
function worth({ score: { centipawns, mate } }) {
  return mate === null ? (centipawns ?? 0) : Math.sign(mate) * 1e6 - mate;
}
