// The two back ends look the same to the page.

/** @import { Analysis, ImportReport, Protocol, Query, Upload } from "../protocol.js" */

/** @typedef {{ signal?: AbortSignal, onProgress?: (analysis: Analysis) => void }} Options */
/** @typedef {{ id: number, answer?: unknown, error?: string, progress?: Analysis }} Reply */

/**
 * @typedef {object} Backend
 * @property {<Type extends keyof Protocol>(type: Type, request: Protocol[Type]["request"], options?: Options) => Promise<Protocol[Type]["answer"]>} ask
 *   An aborted request stops, and is rejected with the signal's reason.
 * @property {(query: Query, options: Required<Options>) => Promise<void>} analyse
 *   Searches ever deeper on all cores.
 * @property {(file: Blob, upload: Upload, options?: { signal?: AbortSignal, onProgress?: (share: number) => void }) => Promise<ImportReport>} importGames
 *   Adds PGN of any size, plain or compressed, to the library. What was stored before an abort stays.
 * @property {(listener: (outage: string) => void) => void} watch
 *   Tells why no answers are coming, or "" when they come again.
 */

export const IS_STATIC = document.documentElement.dataset.backend === "workers";

/** @returns {Promise<Backend>} */
export async function connect() {
  if (IS_STATIC) {
    const { Workers } = await import("./workers.js");
    return Workers.start();
  }
  const { Server } = await import("./server.js");
  return new Server();
}
