// What only the native server has.

import { writeFile } from "node:fs/promises";
import { startServer } from "./sites.js";
import { click, expect, expectPieces, moves, open, test, type } from "./support.js";

test("a restarted server loses no game, nor the move made while it was away", async ({
  page,
  errors,
}) => {
  const first = await startServer();
  await open(page, first.url);
  await type(page, "e4");
  await expect(moves(page)).toHaveCount(2);
  await first.stop();
  await expect(page.getByText("The server does not answer")).toBeVisible();
  await click(page, "g1", "f3");

  const second = await startServer(new URL(first.url).port);
  try {
    await expect(moves(page)).toHaveText(["e4", /./, "Nf3", /./]);
    await expect(page.getByText("The server does not answer")).toBeHidden();
    await page.close();
    expect(errors.splice(0).filter((error) => !error.includes("WebSocket"))).toEqual([]);
  } finally {
    await second.stop();
  }
});

test("a variant file given to the server is the first game", async ({ page }) => {
  const file = test.info().outputPath("my rules.ini");
  await writeFile(file, "[amazons:chess]\namazon = q\n");
  const server = await startServer(0, "--variant-file", file);
  try {
    await open(page, server.url);
    await click(page, "d1", "c3");
    await expectPieces(page, { c3: "white amazon" });
    await page.close();
  } finally {
    await server.stop();
  }
});
