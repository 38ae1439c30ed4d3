import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { game, MASTERS } from "./games.js";
import { choose, downloaded, dropFile, isFirefox, openFile, paste, write } from "./hands.js";
import {
  buttonIn,
  expect,
  expectAccessible,
  expectPieces,
  go,
  moves,
  notice,
  open,
  openTab,
  press,
  restEngine,
  rows,
  tab,
  test,
  type,
} from "./support.js";

const CORS = { "Access-Control-Allow-Origin": "*" };
const report = (page) => page.locator(".reports li").first();

test.beforeEach(async ({ page, context }) => {
  await restEngine(context);
  await page.goto("#library");
  await expect(page.getByText("No games yet")).toBeVisible();
});

test("games are imported once, and found by words and by filters", async ({ page }) => {
  await openFile(page, gzipSync(MASTERS), "Masters.pgn.gz");
  await expect(report(page)).toHaveText("Masters.pgn.gz: 5 games added");
  await expect(page.getByLabel("Collection", { exact: true })).toHaveValue("Masters");
  await dropFile(page, MASTERS, "Masters.pgn");
  await expect(report(page)).toHaveText("Masters.pgn: 0 games added, 5 duplicates skipped");

  const find = page.getByLabel("Find");
  for (const [words, count] of Object.entries({
    "anand CARLSEN": 2,
    reti: 3,
    "100%'": 0,
    "Sicilian 0-1": 2,
    B90: 1,
  })) {
    await write(find, words);
    await expect(rows(page), words).toHaveCount(count);
    if (count === 0) await expect(page.getByText("No games match")).toBeVisible();
  }
  await expect(rows(page)).toHaveText(
    /2008.09.02 · 2775–2798 · Test · round 3B90 Sicilian.* · 5 moves1–0/,
  );
  await press(page, "Clear the search");
  await page.getByText("Filters").click();
  await write(page.getByLabel("Player", { exact: true }), "anand");
  await expect(page.getByLabel("Colour")).toBeEnabled();
  await choose(page.getByLabel("Colour"), "Black");
  await expect(rows(page)).toHaveCount(4);
  await write(page.getByLabel("From date"), "2011");
  await expect(rows(page)).toHaveCount(2);
  await choose(page.getByLabel("Result"), "The player won");
  await expect(rows(page)).toHaveText([/2012/]);
  await write(page.getByLabel("Lowest rating"), "2700");
  await expect(rows(page)).toHaveCount(0);
  await write(page.getByLabel("To date"), "soon");
  await expect(page.getByRole("alert").filter({ hasText: "soon" })).toBeVisible();

  await press(page, "Clear the search");
  await dropFile(page, game({ White: "Tal", Black: "Hübner,R" }, "1. e4 *"), "Tal.pgn");
  await expect(report(page)).toContainText("Tal.pgn");
  await write(page.getByLabel("Player", { exact: true }), "Robert Hubner");
  await expect(page.getByText("Hübner,R (1 game)")).toBeVisible();
  await rows(page).getByRole("button").first().click();
  await expect(page.locator(".player-bar").last()).toContainText("Hübner");
});

test("a file of many games dropped on Analyse stays, and is paged and downloaded", async ({
  page,
}) => {
  const games = Array.from({ length: 60 }, (_, index) =>
    game({ White: `Player ${index}` }, "1. e4 {Mine} (1. d4 $1) *"),
  );
  await open(page, "#analyse");
  await dropFile(page, games.join(""), "Club.pgn");
  await expect(rows(page)).toHaveCount(25);
  await page.reload();
  for (const range of ["26–50", "51–60"]) {
    await press(page, "Next");
    await expect(page.getByText(range)).toBeVisible();
  }
  await expect(rows(page)).toHaveCount(10);
  expect(String(await downloaded(page, buttonIn(rows(page).last(), "Download")))).toBe(games[0]);
  expect(String(await downloaded(page, buttonIn(page, "Download all")))).toBe(games.join(""));
});

test("Zstandard is read to its last frame, and a damaged file is reported", async ({ page }) => {
  const file = await readFile(new URL("fixtures/two-frames.pgn.zst", import.meta.url));
  await dropFile(page, file.subarray(0, -9), "Torn.pgn.zst");
  await expect(report(page).locator(".problem")).toBeVisible();
  await dropFile(page, file, "Whole.pgn.zst");
  await expect(report(page)).toContainText("Whole");
  await expect(rows(page)).toHaveText([/^Second/, /^First/]);
});

test("an import of many steps is whole, also for another tab", async ({ page }) => {
  const comment = "Some words. ".repeat(40);
  const games = Array.from({ length: 20_000 }, (_, index) =>
    game({ Round: index }, `1. e4 {${comment}} *`),
  );
  const other = await openTab(page, "#library");
  await dropFile(page, gzipSync(games.join("")), "Many.pgn.gz");
  await expect(report(page)).toHaveText("Many.pgn.gz: 20,000 games added");
  await expect(other.getByRole("status").filter({ hasText: "20,000 games" })).toBeVisible();
});

test("a full browser database is reported, and the same import goes on when there is room", async ({
  page,
  backend,
}) => {
  test.skip(backend !== "static", "Only the static site keeps its library in the browser.");
  test.skip(isFirefox(), "Only Chromium's quota can be set.");
  // Before any write, since Chromium remembers how much room there was.
  const [session, { origin }] = [await page.context().newCDPSession(page), new URL(page.url())];
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 200_000 });
  await paste(page, MASTERS);
  await expect(rows(page)).toHaveCount(5);
  const file = game({ White: "Tal" }, `1. d4 {${randomBytes(200_000).toString("hex")}} *`);
  await dropFile(page, file);
  await expect(report(page)).toContainText("The browser’s storage is full");
  await page.reload();
  await expect(rows(page)).toHaveCount(5);
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await dropFile(page, file);
  await expect(report(page)).toContainText("1 game added");
});

test("a faulty game is marked, and keeps its legal part and its text", async ({ page, errors }) => {
  await paste(page, "Dear Ann, see you there.");
  await expect(report(page)).toContainText("There is no game here");
  expect(errors.splice(0).filter((error) => !error.includes("422"))).toEqual([]);
  const bughouse = game({ Variant: "Bughouse" }, "1. e4 *");
  await paste(page, bughouse + game({ White: "<i>Ann</i>" }, "1. e4 e5 2. Ke3 Nc6 1-0"));
  await expect(report(page)).toContainText("2 games added, 1 errorBughouse is not supported");
  await expect(rows(page)).toHaveText([/<i>Ann<\/i>/, /Bughouse · unsupported variant$/]);
  await press(page, "Faulty");
  await expect(page.getByLabel("Original text", { exact: true })).toHaveValue(/2. Ke3 Nc6/);
  await page.keyboard.press("Escape");
  await rows(page).getByRole("button").first().click();
  await expect(moves(page)).toHaveText(["e4", "e5"]);
  await expect(notice(page)).toContainText("Ke3");
});

test("collections are made and renamed, and deleting is undone until the trash is emptied", async ({
  page,
}) => {
  await paste(page, MASTERS);
  await buttonIn(rows(page).first(), "Add to a collection").click();
  await write(page.getByLabel("Name of the collection"), "French\n");
  await expect(page.getByRole("option", { name: "French (1)" })).toBeAttached();
  await choose(page.getByLabel("Collection", { exact: true }), "French");
  await expect(rows(page)).toHaveCount(1);
  await press(page, "Rename");
  await write(page.getByLabel("Name of the collection"), "Defences\n");
  await expect(page.getByLabel("Collection", { exact: true })).toHaveValue("Defences");
  await press(page, "Delete the collection");
  await expect(rows(page)).toHaveCount(5);

  await buttonIn(rows(page).first(), "Delete").click();
  await expect(rows(page)).toHaveCount(4);
  await press(page, "Undo");
  await expect(rows(page)).toHaveCount(5);
  await buttonIn(rows(page).first(), "Delete").click();
  const trash = page.getByRole("list", { name: "Trash" }).getByRole("listitem");
  await expect(trash).toHaveText([/1 game from Pasted games/, /1 game from Defences/]);
  await expectAccessible(page);
  await buttonIn(trash.first(), "Restore").click();
  await expect(rows(page)).toHaveCount(5);
  await press(page, "Empty the trash");
  await press(page, "Delete for good");
  await expect(trash).toHaveCount(0);
});

test("preparing for an opponent: their games, their moves as Black, and an example", async ({
  page,
}) => {
  await paste(page, MASTERS);
  await expect(rows(page)).toHaveCount(5);
  await go(page, "Analyse");
  await tab(page, "Explore");
  const played = page.getByRole("table", { name: "Moves played here" }).locator("tbody tr");
  await expect(played).toHaveText([/^e44/, /^Nf31/]);
  await press(page, "e4");
  await expect(played).toHaveCount(3);
  // The analysis that this move began is not among the games.
  await press(page, "Find these games");
  await expect(rows(page)).toHaveCount(4);
  await go(page, "Analyse");
  await write(page.getByLabel("Player", { exact: true }), "Anand");
  await expect(page.getByLabel("Colour")).toBeEnabled();
  await choose(page.getByLabel("Colour"), "Black");
  await expect(played).toHaveText([/^c52/, /^e51/]);
  await expect(page.getByText("Anand, Viswanathan (3 games)")).toBeVisible();
  await expect(played.first().getByRole("img")).toHaveAccessibleName(
    "White won 1, 0 drawn, Black won 1",
  );
  await expectAccessible(page);
  await played.first().getByRole("img").click();
  await expectPieces(page, { c5: "black pawn" });
  await type(page, "Nf3");
  // One of the two got here by 1. Nf3.
  await expect(played).toHaveCount(2);

  await press(page, "Find these games");
  await expect(rows(page)).toHaveText([/2010/, /2008/]);
  await go(page, "Analyse");
  await page
    .getByRole("list", { name: "Example games" })
    .getByRole("button", { name: /Réti/ })
    .click();
  await expect(moves(page)).toHaveText(["Nf3", "c5", "e4", "Nc6"]);
  await expect(page.locator(".move-list [aria-current]")).toHaveText("e4");
  await expect(page.locator(".player-bar").last()).toContainText("Anand");
});

test("Lichess is asked only for new games, and a refusal is explained", async ({
  page,
  errors,
}) => {
  const played = (day) =>
    game({ White: "bob", UTCDate: `2024.01.0${day}`, UTCTime: "00:00:00", Site: day }, "1. e4 1-0");
  const answers = [{ body: played(1) + played(2) }, { status: 429 }, { body: played(3) }];
  const asked = [];
  await page.route("https://lichess.org/api/games/user/bob?*", (route) => {
    asked.push(Number(new URL(route.request().url()).searchParams.get("since")));
    return route.fulfill({ headers: CORS, ...answers.shift() });
  });
  await write(page.getByLabel("User name"), "@Bob\n");
  await expect(report(page)).toHaveText("bob on Lichess: 2 games added");
  await press(page, "Get games");
  await expect(report(page)).toContainText("Lichess asks for a pause");
  expect(errors.splice(0)).toEqual([expect.stringContaining("429")]);
  await press(page, "Get games");
  await expect(rows(page)).toHaveCount(3);
  expect(asked[0]).toBe(0);
  expect(asked[2]).toBeGreaterThanOrEqual(Date.UTC(2024, 0, 2));
});

test("Chess.com's months are fetched in turn, and a stopped import goes on", async ({ page }) => {
  const base = "https://api.chess.com/pub/player/ann/games";
  const asked = [];
  let isStalling = true;
  await page.route(`${base}/archives`, (route) =>
    route.fulfill({
      headers: CORS,
      json: { archives: ["01", "02", "03"].map((it) => `${base}/2024/${it}`) },
    }),
  );
  await page.route(`${base}/2024/*/pgn`, async (route) => {
    const month = route.request().url().split("/").at(-2);
    asked.push(month);
    if (month !== "03" || !isStalling)
      await route.fulfill({
        headers: CORS,
        body: game({ White: "ann", Date: `2024.${month}.09` }, "1. d4 0-1"),
      });
  });
  await page.getByRole("radio", { name: "Chess.com" }).check();
  await write(page.getByLabel("User name"), "ann\n");
  await expect.poll(() => asked).toEqual(["01", "02", "03"]);
  await press(page, "Stop");
  await expect(report(page)).toContainText("2 games addedStopped");
  isStalling = false;
  await press(page, "Get games");
  await expect(rows(page)).toHaveCount(3);
  expect(asked.slice(3)).toEqual(["02", "03"]);
});
