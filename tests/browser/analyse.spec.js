import { readFile } from "node:fs/promises";
import { dropFile, pasteOver, write } from "./hands.js";
import {
  click,
  drag,
  expect,
  expectPieces,
  moves,
  open,
  press,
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
  await press(page, "Undo the deletion");
  await tab(page, "Share");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  expect(await readFile(await download.path(), "utf8")).toContain("1. e4 c5 (1... e5) *");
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
  const pgn = `[White "Réti"]\r\n[Black "${markup}"]\r\n\r\n1. Nf3 {<b>bold</b>} d5 *\r\n\r\n[White "Tal"]\r\n\r\n1. e4 *\r\n`;
  for (const bytes of [
    Buffer.from(pgn, "latin1"),
    Buffer.from(`\ufeff${pgn}`, "utf16le"),
    Buffer.from(`\ufeff${pgn}`),
  ]) {
    await dropFile(page, bytes);
    await page
      .getByRole("dialog")
      .getByRole("button", { name: `Réti – ${markup}` })
      .click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(page.locator(".player-bar strong")).toHaveText([markup, "Réti"]);
    await expect(page.getByText("<b>bold</b>", { exact: true })).toBeVisible();
  }
});

test("joined files keep each its own code page", async ({ page }) => {
  const game = (name) => `[Event "?"]\n[White "${name}"]\n\n1. e4 *\n\n`;
  const cyrillic = "\xca\xe0\xf0\xef\xee\xe2";
  await dropFile(page, Buffer.from(game(cyrillic) + game("Tromsø"), "latin1"));
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/^Карпов/, /^Tromsø/]);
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
