// Reviewing a player's games, while any page is shown. Each game is stored when it is done.

import { examine } from "../analyse/reviewing.js";
import { Latest } from "../common/latest.js";
import { isAbort, messageOf, notify } from "../common/notices.js";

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
        try {
          const { legal } = await backend.ask("original", game);
          /** @param {number} share */
          const tell = (share) => onProgress((done + share) / games.length);
          const findings = await examine(backend, legal, {
            workers,
            nodes,
            signal,
            onProgress: tell,
          });
          await backend.ask("assess", { game, findings });
        } catch (error) {
          // One game, which may have been deleted meanwhile, must not end the run.
          if (isAbort(error)) throw error;
          notify(messageOf(error));
        }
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
