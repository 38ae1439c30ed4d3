import { choose, downloaded, dropFile, paste, pasteOver, write } from "./hands.js";
import {
  buttonIn,
  click,
  drag,
  expect,
  expectPieces,
  moves,
  notice,
  open,
  press,
  rows,
  square,
  tab,
  test,
  type,
} from "./support.js";

const MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

test.beforeEach(({ page }) => open(page, "#analyse"));

test("the engine shows lines and arrows, and turns to a new position", async ({ page }) => {
  const lines = page.getByRole("list", { name: "Best lines" }).getByRole("listitem");
  await expect(lines).toHaveCount(3);
  await expect(page.locator(".figures")).toHaveText(/Depth 1\d · .*\/s.* nodes/);
  await expect(page.locator(".arrows path")).toHaveCount(3);

  await open(page, `#analyse?fen=${MATE_IN_TWO}`);
  await expect(lines.first()).toContainText("#21. Ra6");
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "100");
  await page.getByRole("button", { name: "1. Ra6", exact: true }).click({ delay: 50 });
  await expectPieces(page, { a6: "white rook" });
  await tab(page, "Evaluation");
  await expect(page.getByRole("row", { name: /^Material/ })).toContainText(/\+\d\.\d\d/);
});

test("the engine goes on after a repetition that nobody claimed", async ({ page }) => {
  const lines = page.getByRole("list", { name: "Best lines" }).getByRole("listitem");
  for (const move of "e4 e5 Nf3 Qh4 Ng1 Qd8 Nf3 Qh4 Ng1 Qd8 Nf3 Qh4".split(" ")) {
    await type(page, move);
  }
  await expect(page.locator(".figures")).toHaveText(/Depth .*Draw by .*repetition/);
  await expect(lines.first()).toContainText("Nxh4");
});

test("variations are kept, walked by arrow keys, promoted, deleted and downloaded", async ({
  page,
}) => {
  await page.getByRole("switch").uncheck();
  for (const move of ["e4", "e5", "Nf3"]) await type(page, move);
  await moves(page).last().click();
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await expectPieces(page, { e7: "black pawn", e4: "white pawn" });
  await drag(page, "c7", "c5");
  await expect(moves(page)).toHaveText(["e4", "e5", "1… c5", "Nf3"]);
  await page.keyboard.press("Shift+ArrowDown");
  await expectPieces(page, { e5: "black pawn", c5: "" });

  await page.reload();
  await moves(page).nth(2).click();
  await press(page, "Make main");
  await expect(moves(page)).toHaveText(["e4", "c5", "1… e5", "2. Nf3"]);
  await moves(page).nth(3).click();
  await press(page, "Delete line");
  await press(page, "Delete line");
  await expect(moves(page)).toHaveCount(2);
  await press(page, "Undo the last edit");
  await tab(page, "Share");
  expect(String(await downloaded(page, buttonIn(page, "Download")))).toContain(
    "1. e4 c5 (1... e5) *",
  );
});

test("a link carries the position", async ({ page, context }) => {
  await click(page, "d2", "d4");
  await tab(page, "Share");
  await expect(page.getByLabel("Link to this")).toHaveValue(/d2d4/);
  const other = await context.newPage();
  await open(other, await page.getByLabel("Link to this").inputValue());
  await expect(moves(other)).toHaveText(["d4"]);
  await expectPieces(other, { d4: "white pawn" });
  await other.goto("#analyse?moves=e2e4+e7e5+e1e3");
  await expect(other.getByRole("dialog")).toContainText("e1e3");
  await expect(other).toHaveURL(/e1e3/);
});

test("a bad FEN or PGN is explained beside its field, and the board stays", async ({ page }) => {
  await type(page, "e4");
  await tab(page, "Share");
  await pasteOver(
    page.getByLabel("FEN"),
    "rnbqkbnr/pppppppp/9/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
  );
  await press(page, "Set up");
  await expect(page.getByLabel("FEN")).toHaveAccessibleDescription(/rank 6/i);
  await expect(page.getByLabel("PGN")).toHaveValue(/e4/);
  await write(page.getByLabel("PGN"), "1. d4 d5 2. Qxh7");
  await press(page, "Import");
  await expect(page.getByLabel("PGN")).toHaveAccessibleDescription(/move 2.*Qxh7/);
  await expectPieces(page, { e4: "white pawn", d4: "" });
});

test("a dropped file is read in any usual encoding, and its words stay text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const pgn = `[White "Réti"]\r\n[Black "${markup}"]\r\n\r\n1. Nf3 {<b>bold</b>} d5 *\r\n`;
  for (const bytes of [
    Buffer.from(pgn, "latin1"),
    Buffer.from(`\ufeff${pgn}`, "utf16le"),
    Buffer.from(`\ufeff${pgn}`),
  ]) {
    await press(page, "New");
    await expect(moves(page)).toHaveCount(0);
    await dropFile(page, bytes);
    await expect(page.locator(".player-bar strong")).toHaveText([markup, "Réti"]);
    await expect(page.getByText("<b>bold</b>", { exact: true })).toBeVisible();
  }
});

test("joined files keep each its own code page", async ({ page }) => {
  const game = (name) => `[Event "?"]\n[White "${name}"]\n\n1. e4 *\n\n`;
  const cyrillic = "\xca\xe0\xf0\xef\xee\xe2";
  await dropFile(page, Buffer.from(game(cyrillic) + game("Tromsø"), "latin1"));
  await expect(rows(page)).toHaveText([/^Tromsø/, /^Карпов/]);
});

test("the editor sets a position up, and refuses one that cannot be played", async ({ page }) => {
  await press(page, "Edit board");
  await expect(page.getByLabel("FEN")).toHaveValue(/^rnbq/);
  await press(page, "Clear board");
  await press(page, "white king");
  await square(page, "e1").click();
  await press(page, "Analyse");
  await expect(page.getByLabel("FEN")).toHaveAccessibleDescription(/king/);

  await page.getByRole("button", { name: "black king" }).dragTo(square(page, "e8"));
  await press(page, "white queen");
  await square(page, "d1").click();
  await press(page, "Move pieces");
  await drag(page, "d1", "d4");
  await page.getByRole("radio", { name: "Black" }).check();
  await page.reload();
  await expect(page.getByLabel("FEN")).toHaveValue(/^4k3\/8\/8\/8\/3Q4\/8\/8\/4K3 b /);
  await press(page, "Analyse");
  await expect(page.locator(".score")).toHaveText(/^[+#]/);
  await press(page, "New");
  await expectPieces(page, { d1: "white queen" });
  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.getByRole("button", { name: /4k3\/8/ })).toBeVisible();
});

test("a link after a null move opens the same position", async ({ page }) => {
  await paste(page, "1. e4 -- 2. d4");
  await expect(moves(page)).toHaveCount(3);
  await tab(page, "Share");
  await expect(page.getByLabel("Link to this")).toHaveValue(/0000/);
  const link = await page.getByLabel("Link to this").inputValue();
  await page.goto("about:blank");
  await open(page, link);
  await expect(moves(page)).toHaveText(["e4", "--", "d4"]);
  await expectPieces(page, { d4: "white pawn" });
});

test("a FEN is Chess960 only if its castling needs that", async ({ page }) => {
  await page.getByRole("switch").uncheck();
  const heading = page.locator(".opening");
  await paste(page, "rk5r/8/8/8/8/8/8/RK5R w HAha - 0 1");
  await expect(heading).toHaveText("Chess960");
  await paste(page, "rk5r/p7/8/8/8/8/8/RK5R w KQkq - 0 1");
  await expectPieces(page, { a7: "black pawn" });
  await expect(heading).toHaveText("Chess960");
  await paste(page, "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1");
  await expectPieces(page, { e1: "white king" });
  await expect(heading).toHaveText("");
});

test("the depth takes two lines in a narrow panel", async ({ page }) => {
  await page.setViewportSize({ width: 920, height: 700 });
  await expect(page.locator(".figures")).toContainText("nodes");
  expect(await page.locator(".figures").evaluate((it) => it.scrollHeight)).toBeLessThan(36);
});

test("the editor keeps en passant, the move number and the pieces, but no impossible castling", async ({
  page,
}) => {
  await press(page, "Edit board");
  const fen = page.getByLabel("FEN");
  await expect(fen).toHaveValue(/^rnbq/);
  await write(fen, "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq - 4 31\n");
  await expectPieces(page, { d5: "black pawn" });
  await choose(page.getByLabel("En passant"), "d6");
  await drag(page, "h1", "h2");
  await expect(fen).toHaveValue("r3k2r/8/8/3pP3/8/8/7R/R3K3 w Qkq d6 4 31");
  await write(page.getByLabel("Move number"), "40");
  await choose(page.getByLabel("Rules"), "King of the Hill");
  await expect(fen).toHaveValue("r3k2r/8/8/3pP3/8/8/7R/R3K3 w Qkq d6 4 40");
  await choose(page.getByLabel("Rules"), "Los Alamos");
  await expect(notice(page)).toHaveText("These rules have no place for 4 pieces.");
  await choose(page.getByLabel("Rules"), "Standard");
  await press(page, "Start position");
  await expect(fen).toHaveValue(/KQkq/);
  await press(page, "Clear board");
  await expect(fen).toHaveValue("8/8/8/8/8/8/8/8 w - - 0 1");
});
