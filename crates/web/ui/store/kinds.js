// The kinds of work that the page keeps: what counts as a change in each, and how it is listed.

import { digest } from "../common/digest.js";

/** @import { StoredStudy } from "../analyse/study.js" */
/** @import { Backend } from "../backend/backend.js" */
/** @import { StoredGame } from "../play/game.js" */

/** @typedef {{ definitions: string, names: string[], variant: string | null }} StoredDraft */
/** @typedef {{ game: StoredGame, study: StoredStudy, draft: StoredDraft }} Contents */
/** @typedef {keyof Contents} Kind */

/**
 * @template Content
 * @typedef {object} Traits
 * @property {(content: Content) => unknown} work Without what only says how it is being looked at.
 * @property {(content: Content) => string | null} status
 * @property {(content: Content, backend: Backend) => Promise<string | null>} pgn Nothing: unlisted.
 */

/** The version of an item's content. A later one is neither read nor replaced. */
const VERSION = 1;
const USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
const PLIES_IN_STATUS = 4;

/** @param {StoredStudy} stored */
export const isBlank = ({ record: { moves, comment, tags, fen } }) =>
  moves.length === 0 && !comment && tags.length === 0 && fen.startsWith(USUAL_START);

/** @type {{ [K in Kind]: Traits<Contents[K]> }} */
export const KINDS = {
  game: {
    work: ({ game }) => game.pgn.replace(/^\[TabiyaClocks .*\n/m, ""),
    status: ({ ending }) => ending ?? "Unfinished",
    pgn: async ({ game, plies }) => (plies > 0 ? game.pgn : null),
  },
  study: {
    work: ({ record, review }) => [record, review?.moves, ...(review?.nodes ? [review.nodes] : [])],
    status({ record, review }) {
      const line = [];
      let index = record.moves.findIndex(({ parent }) => parent === null);
      while (index >= 0 && line.length < PLIES_IN_STATUS) {
        line.push(record.moves[index]?.san);
        index = record.moves.findIndex(({ parent }) => parent === index);
      }
      return review ? "Reviewed" : line.join(" ") || record.fen;
    },
    async pgn(stored, backend) {
      if (isBlank(stored)) return null;
      // A study that has outgrown PGN's limits must still be saved, and found.
      return backend
        .ask("write", stored.record)
        .catch(() => backend.ask("write", { ...stored.record, moves: [] }));
    },
  },
  draft: { work: ({ definitions }) => definitions, status: () => null, pgn: async () => null },
};

/**
 * Two contents with the same fingerprint hold the same work, so either may replace the other.
 * @template {Kind} K
 * @param {K} kind
 * @param {Contents[K]} content
 */
export const fingerprint = (kind, content) => digest(KINDS[kind].work(content));

/** @param {unknown} value */
export const wrap = (value) => JSON.stringify({ version: VERSION, value });

/**
 * @param {string} text
 * @returns {any} What `wrap` was given, or nothing.
 */
export function unwrap(text) {
  try {
    const { version, value } = JSON.parse(text);
    return version === VERSION ? value : undefined;
  } catch {
    return undefined;
  }
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
