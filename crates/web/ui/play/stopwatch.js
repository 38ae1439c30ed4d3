// The time that a player spends. It stands still while the machine sleeps.

/** Ticks come at least once a second, even in a hidden tab, so a longer gap was a sleep. */
const LONGEST_GAP_MILLISECONDS = 3000;

export class Stopwatch {
  isRunning = false;
  #spent = 0;
  #lastLook = performance.now();

  /** The milliseconds so far. It must be asked every second or so. */
  read() {
    const now = performance.now();
    const gap = now - this.#lastLook;
    if (this.isRunning && gap < LONGEST_GAP_MILLISECONDS) this.#spent += gap;
    this.#lastLook = now;
    return this.#spent;
  }

  /** @param {boolean} isRunning */
  run(isRunning) {
    this.read();
    this.isRunning = isRunning;
  }

  /** @param {number} spent */
  set(spent) {
    this.read();
    this.#spent = spent;
  }
}
