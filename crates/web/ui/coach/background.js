// Reviewing a player's games, while any page is shown. Each game is stored when it is done.

import { examine } from "../analyse/reviewing.js";
import { Latest } from "../common/latest.js";

/** @import { App } from "../main.js" */

export class Background {
  isRunning = false;
  #running = new Latest();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * @param {string[]} games
   * @param {number} nodes
   * @param {(share: number) => void} onProgress
   */
  async run(games, nodes, onProgress) {
    const [{ backend, welcome, store }, signal] = [this.#app, this.#running.restart()];
    // One core is left for a game or an analysis meanwhile.
    const workers = Math.max(welcome.threads - 1, 1);
    this.isRunning = true;
    try {
      for (const [done, game] of games.entries()) {
        const original = await backend.ask("original", game).catch(() => undefined);
        // It has been deleted since.
        if (!original) continue;
        const findings = await examine(backend, original.legal, {
          workers,
          nodes,
          signal,
          onProgress: (share) => onProgress((done + share) / games.length),
        });
        await backend.ask("assess", { game, findings });
        void store.tellOfChange();
      }
    } finally {
      if (!signal.aborted) this.stop();
    }
  }

  stop() {
    this.isRunning = false;
    this.#running.stop();
  }
}
