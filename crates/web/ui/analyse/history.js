// The states that a study has been through, for undo and redo.

const KEPT = 500;

/** @template State */
export class History {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** @type {unknown} */
  #lastRun;

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {State} before The state that an edit has just left.
   * @param {unknown} [run] Edits in a row with the same one, such as keystrokes, are undone together.
   */
  add(before, run) {
    if (run === undefined || run !== this.#lastRun) this.#past.push(before);
    if (this.#past.length > KEPT) this.#past.shift();
    [this.#future, this.#lastRun] = [[], run];
  }

  /**
   * @param {"undo" | "redo"} direction
   * @param {State} present
   */
  step(direction, present) {
    const [from, to] =
      direction === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    if (from.length > 0) to.push(present);
    this.#lastRun = undefined;
    return from.pop();
  }
}
