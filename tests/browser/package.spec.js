// The npm package in a browser. crates/wasm/tests tries it in Node.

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
