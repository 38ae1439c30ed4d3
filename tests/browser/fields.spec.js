// The fields that no other test has cause to use.

import { choose, paste, slide, write } from "./hands.js";
import { expect, expectPieces, moves, open, press, tab, test } from "./support.js";

const ROOKS = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

test("a new game takes both engines' levels and a typed clock", async ({ page }) => {
  await open(page);
  await press(page, "New game");
  await page.getByRole("radio", { name: "Watch" }).check();
  await slide(page.getByRole("slider", { name: "Level", exact: true }), 500);
  await slide(page.getByRole("slider", { name: "Black’s level" }), 700);
  await page.getByRole("radio", { name: "Other" }).check();
  await write(page.getByLabel("Minutes"), "2.5");
  await write(page.getByLabel("Seconds more a move"), "7");
  await press(page, "Start the game");
  await expect(page.locator(".player-bar")).toContainText(["700", "500"]);
  await press(page, "Pause");
  await press(page, "Analyse");
  await tab(page, "Share");
  await expect(page.getByLabel("PGN")).toHaveValue(/\[TimeControl "150\+7"\]/);
});

test("analysis takes a number of lines, a typed FEN and a pasted game", async ({ page }) => {
  await open(page, "#analyse");
  await choose(page.getByLabel("Engine lines"), "2 lines");
  await expect(page.locator(".lines li")).toHaveCount(2);
  await page.getByRole("switch").uncheck();
  await paste(page, "1. e4 e5 2. Cc3");
  await expect(moves(page)).toHaveText(["e4", "e5", "Nc3"]);
  await tab(page, "Share");
  await expect(page.getByLabel("PGN")).toHaveValue(/Nc3/);
  await write(page.getByLabel("FEN"), `${ROOKS}\n`);
  await expectPieces(page, { a8: "black rook", e4: "" });
});

test("analysis shows what people of a chosen rating play", async ({ page }) => {
  await open(page, "#analyse");
  const likely = page.getByRole("group", { name: "What people play" }).getByRole("button");
  await expect(likely.first()).toHaveText(/^e4 \d+%$/);
  await likely.first().click();
  await expect(moves(page)).toHaveText(["e4"]);
  await expect(likely.first()).toHaveText(/^e5/);
  await choose(page.getByLabel("People’s rating"), "People at 2200");
  await expect(likely.first()).toHaveText(/^c5/);
});

test("the editor takes a typed FEN, castling rights and rules", async ({ page }) => {
  await open(page, "#editor");
  const fen = page.getByLabel("FEN");
  await write(fen, `${ROOKS}\n`);
  await expectPieces(page, { a8: "black rook", b8: "" });
  const rights = page.getByRole("group", { name: "Castling" }).getByRole("checkbox");
  await rights.first().uncheck();
  await expect(fen).toHaveValue(/ w Qkq /);
  await choose(page.getByLabel("Rules"), "Capablanca");
  await expect(page.getByRole("gridcell")).toHaveCount(80);
});
