/** Work of which only the latest counts: starting it again calls the earlier off. */
export class Latest {
  #controller = new AbortController();

  restart() {
    this.stop();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  stop() {
    this.#controller.abort();
  }
}
