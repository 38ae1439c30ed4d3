// The two ways of hosting the page, each on a loopback port of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const TARGET = new URL("../../target/", import.meta.url);
export const BINARY = process.env.TABIYA ?? fileURLToPath(new URL("debug/tabiya", TARGET));

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** The surroundings in which a command keeps its data in `home`, and not with the user's. */
export const atHome = (home) => ({
  ...process.env,
  TABIYA_LIBRARY: join(home, "library.sqlite"),
  TABIYA_GAMES: join(home, "games"),
});

export async function startServer(home, port = 0, ...flags) {
  await mkdir(home, { recursive: true });
  const child = spawn(BINARY, ["web", "--no-open", "--port", port, ...flags], {
    env: atHome(home),
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  if (typeof url !== "string") throw new Error(`${BINARY} ended without serving`);
  return { url, child, stop: () => child.kill("SIGKILL") && ended };
}

/** As plain a host as there is: in a subfolder, with no special headers and no type for WebAssembly. */
export async function startStatic() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const body = await readFile(new URL(`web${path}`, TARGET)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, {
      "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/site/`, stop: () => server.close() };
}
