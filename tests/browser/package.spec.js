// The npm package in a browser. crates/wasm/tests tries it in Node.

import { execFileSync } from "node:child_process";
import { BINARY } from "./sites.js";
import { expect, test } from "./support.js";

test("the package plays and searches in a browser", async ({ page }) => {
  await page.goto("#review");
  const mate = await page.evaluate(async () => {
    const { Engine, Game } = await import(new URL("../npm/browser.js", location.href));
    const game = Game.fromPgn("1. f3 e5 2. g4");
    return game.play(await new Engine().bestMove(game, { depth: 4 }));
  });
  expect(mate).toBe("Qh4#");
});

test("WebAssembly searches exactly as the native engine does", async ({ page }) => {
  const flags = ["analyse", "--json", "--depth", "10", "--threads", "1", "--hash", "32"];
  const native = JSON.parse(execFileSync(BINARY, flags, { encoding: "utf8" }));
  await page.goto("#review");
  const { nodes, lines } = await page.evaluate(async () => {
    const { Engine, Game } = await import(new URL("../npm/browser.js", location.href));
    return new Engine().analyse(new Game(), { depth: 10 });
  });
  expect([nodes, lines[0].score.centipawns]).toEqual([native.nodes, native.lines[0].score.cp]);
});
