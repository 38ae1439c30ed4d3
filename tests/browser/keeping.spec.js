// Nothing is lost, whatever two tabs do.

import { readFile } from "node:fs/promises";
import { game, MASTERS } from "./games.js";
import { dropFile, paste, tabTo, write } from "./hands.js";
import {
  buttonIn,
  expect,
  expectPieces,
  go,
  moves,
  notice,
  open,
  openTab,
  press,
  restEngine,
  rows,
  saved,
  tab,
  test,
  type,
} from "./support.js";

const PROFILE = JSON.parse(
  await readFile(new URL("fixtures/released-profile.json", import.meta.url)),
);

const openRow = (page, text) =>
  rows(page).filter({ hasText: text }).getByRole("button").first().click();

/** A tab in the background does not look for changes, so what it shows grows old. */
const hide = (page) =>
  page.evaluate(() => void Object.defineProperty(document, "hidden", { value: true }));

async function playE4(page) {
  await open(page);
  await type(page, "e4");
  await expect(moves(page)).toHaveCount(2);
  await saved(page);
}

test.beforeEach(({ context }) => restEngine(context));

test("no analysis is evicted, and deleting the open one deletes only that", async ({ page }) => {
  await open(page, "#analyse");
  for (let number = 1; number <= 22; number++) {
    await paste(page, game({ White: `Player ${number}` }, "1. e4 *"));
    await expect(page.locator(".player-bar").last()).toContainText(`Player ${number}`);
  }
  const other = await openTab(page, "#library");
  await expect(rows(other)).toHaveCount(22);
  await go(page, "Library");
  await buttonIn(rows(page).filter({ hasText: "Player 22" }), "Delete").click();
  await expect(rows(other)).toHaveCount(21);
  await go(page, "Analyse");
  await expect(page.getByText("Move a piece, or paste")).toBeVisible();
  await go(page, "Library");
  await expect(rows(page)).toHaveCount(21);
});

test("Play on in an old list goes on from the latest move, and the first tab follows", async ({
  page,
}) => {
  await playE4(page);
  const other = await openTab(page, "#library");
  await expect(rows(other)).toContainText(/level 1200 · no clock.*1 move · Unfinished/);
  await hide(other);
  await type(page, "Nf3");
  await expect(moves(page)).toHaveCount(4);
  await press(other, "Play on");
  await expect(moves(other)).toHaveCount(4);
  await press(other, "Resign");
  await expect(page.locator(".verdict")).toContainText("resignation");
  await go(page, "Library");
  await expect(rows(page)).toHaveText([/2 moves · Black wins by resignation/]);
});

test("a click in an old list opens the latest analysis, and rival edits are both kept", async ({
  page,
}) => {
  await open(page, "#analyse");
  await type(page, "e4");
  const other = await openTab(page, "#library");
  await expect(rows(other)).toHaveCount(1);
  await hide(other);
  await type(page, "e5");
  await openRow(other, "e4");
  await expect(moves(other)).toHaveText(["e4", "e5"]);
  await saved(other);

  await type(page, "Nf3");
  await saved(page);
  await type(other, "Bc4");
  await expect(notice(other)).toContainText("Your version is kept as a copy");
  await type(other, "Nf6");
  await go(page, "Library");
  await expect(rows(page)).toHaveText([/e4 e5 Bc4 Nf6/, /e4 e5 Nf3/]);
});

test("stepping through an old copy writes nothing over newer moves", async ({ page }) => {
  await open(page, "#analyse");
  await type(page, "e4");
  const other = await openTab(page, "#library");
  await openRow(other, "e4");
  await expect(moves(other)).toHaveText(["e4"]);
  await hide(other);
  await type(page, "e5");
  await press(other, "First position");
  await other.reload();
  await expect(moves(other)).toHaveText(["e4", "e5"]);

  await tab(other, "Notes");
  await press(other, "Tags");
  await write(other.getByLabel("White", { exact: true }), "Tal");
  await type(page, "Nf3");
  await expect(other.locator(".move-list")).toContainText("Nf3");
  await press(other, "Save");
  await expect(other.getByRole("dialog")).toContainText("was changed in another tab");
  await go(page, "Library");
  await expect(rows(page)).toHaveText([/e4 e5/]);
});

test("a deleted game does not come back, by a reload or by a late move", async ({ page }) => {
  await playE4(page);
  const other = await openTab(page, "#library");
  await press(other, "Delete");
  await expect(notice(page)).toHaveText("This game was deleted in another tab.");
  await page.reload();
  await expectPieces(page, { e2: "white pawn" });

  await type(page, "d4");
  await expect(moves(page)).toHaveCount(2);
  await expect(rows(other)).toHaveCount(1);
  await saved(page);
  await hide(page);
  await press(other, "Delete");
  await expect(rows(other)).toHaveCount(0);
  await press(page, "Resign");
  const trash = other.getByRole("list", { name: "Trash" }).getByRole("listitem");
  await expect(trash).toHaveCount(3);
  await expect(rows(other)).toHaveCount(0);
  await expectPieces(page, { d2: "white pawn" });
  await buttonIn(trash.first(), "Restore").click();
  await expect(rows(other)).toHaveText([/resignation/]);
});

test("a file and a library game reopen as they were, and only an edit adds an analysis", async ({
  page,
}) => {
  const file = game({ White: "Tal" }, "1. d4 d5 *");
  await open(page, "#analyse");
  await dropFile(page, file);
  await expect(moves(page)).toHaveCount(2);
  await tab(page, "Notes");
  await press(page, "Blunder");
  const other = await openTab(page, "#analyse");
  await dropFile(other, file);
  await expect(moves(other)).toHaveText(["d4", "d5"]);

  await paste(other, MASTERS);
  await openRow(other, "2013");
  await expectPieces(other, { d5: "black pawn" });
  await other.keyboard.press("ArrowLeft");
  await other.reload();
  await expect(moves(other)).toHaveCount(4);
  await go(page, "Library");
  await expect(rows(page)).toHaveCount(7);
  await type(other, "c5");
  await expect(rows(page)).toHaveCount(8);
  await go(other, "Library");
  await rows(other)
    .filter({ hasText: "2013" })
    .filter({ hasNotText: "e4 e6" })
    .getByRole("button")
    .first()
    .click();
  await expect(moves(other)).toHaveText(["e4", "e6", "d4", "d5"]);
});

test("a list follows another tab, and keeps its focus", async ({ page }) => {
  await page.goto("#library");
  await expect(page.getByText("No games yet")).toBeVisible();
  await paste(page, MASTERS);
  await expect(rows(page)).toHaveCount(5);
  await page.reload();
  const review = buttonIn(rows(page).filter({ hasText: "2013" }), "Review");
  await tabTo(review);
  await type(await openTab(page, "#analyse"), "a3");
  await expect(rows(page)).toHaveCount(6);
  await page.bringToFront();
  await expect(review).toBeFocused();
});

test("what the released page stored moves into the library whole, with two tabs at once", async ({
  page,
  context,
}) => {
  await page.goto("icon.svg");
  await page.evaluate((profile) => Object.assign(localStorage, profile), PROFILE);
  const [first, second] = await Promise.all([openTab(page, "#library"), openTab(page, "#library")]);
  for (const it of [first, second]) await expect(rows(it)).toHaveCount(4);
  const keys = await first.evaluate(() => Object.keys(localStorage));
  expect(keys.filter((key) => /^tabiya\.(game|study|draft)\./.test(key))).toEqual([]);
  await expect(rows(first).filter({ hasText: "resignation" })).toHaveCount(1);

  await openRow(first, "Ann – Bob");
  await expect(first.locator(".summary")).toHaveText([/^Ann\d+%/, /1 blunder$/]);
  await openRow(second, "Réti");
  await expect(second.locator(".move-list")).toHaveText("1Nf3Flexible1…d51… Nf62. c42c4e6");
  await go(second, "Workshop");
  await expect(second.getByLabel("Definition")).toHaveValue(/amazons/);
  const third = await context.newPage();
  await open(third);
  await expect(moves(third)).toHaveText(["d4", /./]);
  await expect(third.getByRole("heading", { name: "Standard · 5+3" })).toBeVisible();
});

test("a save that a closing tab had no time to send arrives later", async ({ page }) => {
  await open(page, "#analyse");
  await type(page, "e4");
  await saved(page);
  await tab(page, "Notes");
  await page.evaluate(() => (WebSocket.prototype.send = Worker.prototype.postMessage = () => {}));
  await write(page.getByLabel("Comment", { exact: true }), "Last words");
  const context = page.context();
  await page.close();
  const next = await context.newPage();
  await open(next, "#analyse");
  await expect(next.locator(".move-list")).toHaveText("1e4Last words");
  await go(next, "Library");
  await expect(rows(next)).toHaveCount(1);
});

test("a draft is deleted with undo, and two tabs' rival drafts are both kept", async ({ page }) => {
  await open(page, "#workshop");
  await write(page.getByLabel("Definition"), "[mine:chess]\n");
  await expect(page.getByLabel("Link to this")).toHaveValue(/mine/);
  const other = await openTab(page, "#workshop");
  await press(other, "Start from…");
  await other.getByRole("button", { name: /^mine/ }).click();
  await expect(other.getByLabel("Definition")).toHaveValue("[mine:chess]\n");
  // Checking the text saves once more, and a save that came late would fetch the first tab's edit.
  await expect(other.getByLabel("Link to this")).toHaveValue(/mine/);
  for (const it of [page, other]) await hide(it);
  await saved(other);
  for (const [it, rule] of [
    [page, "amazon = q"],
    [other, "mustCapture = true"],
  ]) {
    await it.getByLabel("Definition").click();
    await it.keyboard.type(rule);
    await saved(it);
  }
  await press(page, "Start from…");
  const drafts = page
    .getByRole("list", { name: "Your drafts" })
    .getByRole("button", { name: /^mine/ });
  await expect(drafts).toHaveCount(2);
  await buttonIn(page, "Delete").first().click();
  await press(page, "Undo");
  await drafts.first().click();
  await expect(page.getByLabel("Definition")).toHaveValue("[mine:chess]\nmustCapture = true");
});

test("what a later release stored is left alone", async ({ page }) => {
  const later = JSON.stringify({ version: 2, value: { id: "1", updated: 1, content: {} } });
  const stored = { "tabiya.game.1": later, "tabiya.unsent.2": later, "tabiya.boards.game": later };
  await page.goto("icon.svg");
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await open(page);
  await type(page, "e4");
  await go(page, "Library");
  await expect(rows(page)).toHaveCount(1);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(stored);
});
