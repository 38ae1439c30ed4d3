// The package's entry in browsers.

import { BaseEngine } from "./base-engine.js";
import init from "./engine/tabiya.js";

export { Game } from "./game.js";

const response = await fetch(new URL("./engine/tabiya_bg.wasm", import.meta.url));
const module = await WebAssembly.compile(await response.arrayBuffer());
await init({ module_or_path: module });

export class Engine extends BaseEngine {
  constructor() {
    super((onReply, onError) => {
      const worker = new Worker(new URL("./backend/worker.js", import.meta.url), {
        type: "module",
      });
      worker.addEventListener("message", ({ data }) => onReply(data));
      worker.addEventListener("error", ({ message }) =>
        onError(new Error(message ?? "the engine's worker could not be loaded")),
      );
      worker.postMessage(module);
      return {
        send: (text) => worker.postMessage(text),
        stop: () => worker.terminate(),
        setBusy: () => {},
      };
    });
  }
}
