// Having a game reviewed: each core takes the next position as soon as it is free.

/** @import { Backend } from "../backend/backend.js" */
/** @import { App } from "../main.js" */
/** @import { Study } from "./study.js" */

/**
 * @typedef {object} Effort
 * @property {number} workers
 * @property {number} [nodes]
 * @property {AbortSignal} signal
 * @property {(share: number) => void} onProgress
 */

/** For a position's first search in a deeper review. */
export const DEEPER_NODES = 500_000;

/**
 * Searches each position of a game, and then again those whose scores are in doubt.
 * @param {Backend} backend
 * @param {string} pgn
 * @param {Effort} effort
 */
export async function examine(backend, pgn, { workers, nodes, signal, onProgress }) {
  /** @type {string[]} */
  const findings = [];
  // Each round is taken to be half of what is left.
  for (let left = 1; ; left /= 2) {
    const doubts = await backend.ask("doubts", { pgn, findings }, { signal });
    if (doubts.length === 0) return findings;
    const waiting = doubts.values();
    let done = 0;
    const work = async () => {
      for (const doubt of waiting) {
        findings[doubt.ply] = await backend.ask("examine", { ...doubt, pgn, nodes }, { signal });
        onProgress(1 - left + (left / 2) * (++done / doubts.length));
      }
    };
    await Promise.all(Array.from({ length: workers }, work));
  }
}

/**
 * @param {App} app
 * @param {Study} study
 * @param {Omit<Effort, "workers">} effort
 */
export async function review({ backend, welcome }, study, effort) {
  const [moves, sent, { signal, nodes }] = [study.mainLine, study.tree.record(), effort];
  const pgn = await backend.ask("write", sent, { signal });
  const findings = await examine(backend, pgn, { ...effort, workers: welcome.threads });
  const { pgn: annotated, ...report } = await backend.ask("judge", { pgn, findings }, { signal });
  study.setReview(
    { ...report, moves, nodes },
    sent,
    await backend.ask("read", { pgn: annotated, definitions: null }, { signal }),
  );
}
