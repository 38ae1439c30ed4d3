// The package's entry in Node.

import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { BaseEngine } from "./base-engine.js";
import { initSync } from "./engine/tabiya.js";

export { Game } from "./game.js";

const module = new WebAssembly.Module(
  readFileSync(new URL("engine/tabiya_bg.wasm", import.meta.url)),
);
initSync({ module });

export class Engine extends BaseEngine {
  constructor() {
    super((onReply, onError) => {
      // The process's own flags, such as --input-type, may not suit a worker.
      const worker = new Worker(new URL("node-worker.js", import.meta.url), {
        workerData: module,
        execArgv: [],
      });
      worker.on("message", onReply).on("error", onError);
      return {
        send: (text) => worker.postMessage(text),
        stop: () => void worker.terminate(),
        setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      };
    });
  }
}
