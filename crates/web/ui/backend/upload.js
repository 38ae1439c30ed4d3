// Sends a file to the server's library. The server reads it only as fast as it imports, so what has been
// sent is the import's progress.

import { withKey } from "./key.js";

/** @import { Backend } from "./backend.js" */

/** @type {Backend["importGames"]} */
export function sendGames(file, upload, { signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const [url, request] = [withKey("import"), new XMLHttpRequest()];
    url.searchParams.set("upload", JSON.stringify(upload));
    request.upload.addEventListener("progress", ({ loaded }) =>
      onProgress?.(loaded / (file.size || 1)),
    );
    request.addEventListener("load", () => {
      if (request.status === 200) resolve(JSON.parse(request.responseText));
      else reject(new Error(request.responseText));
    });
    request.addEventListener("error", () =>
      reject(new Error("the import broke off; import the file again to finish it")),
    );
    request.addEventListener("abort", () => reject(signal?.reason));
    signal?.addEventListener("abort", () => request.abort());
    request.open("POST", url);
    request.send(file);
  });
}
