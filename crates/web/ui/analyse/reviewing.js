// Having a game reviewed: each core takes the next position as soon as it is free.

/** @import { App } from "../main.js" */
/** @import { Study } from "./study.js" */

/**
 * @param {App} app
 * @param {Study} study
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 */
export async function review({ backend, welcome }, study, signal, onProgress) {
  const [moves, sent] = [study.mainLine, study.tree.record()];
  const pgn = await backend.ask("write", sent, { signal });
  /** @type {string[]} */
  const findings = [];
  const plies = moves.keys();
  let done = 0;
  const work = async () => {
    for (const ply of plies) {
      findings[ply] = await backend.ask("examine", { pgn, ply }, { signal });
      onProgress(++done / moves.length);
    }
  };
  await Promise.all(Array.from({ length: welcome.threads }, work));
  const { pgn: annotated, ...report } = await backend.ask("judge", { pgn, findings }, { signal });
  study.setReview(
    { ...report, moves },
    sent,
    await backend.ask("read", { pgn: annotated, definitions: null }, { signal }),
  );
}
