// What only the native server has.

import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { MASTERS } from "./games.js";
import { dropFile } from "./hands.js";
import { atHome, BINARY, startServer } from "./sites.js";
import {
  buttonIn,
  click,
  expect,
  expectPieces,
  go,
  moves,
  open,
  press,
  restEngine,
  rows,
  test,
  type,
} from "./support.js";

const outage = (page) => page.getByText("The server does not answer");
const withoutKey = (site) => new URL(site.url).origin;

test.beforeEach(({ context }) => restEngine(context));

test("a restarted server loses no game, nor the one move made while it was away", async ({
  page,
  site,
  errors,
}) => {
  await open(page);
  await type(page, "e4");
  await expect(moves(page)).toHaveCount(2);
  await site.stop();
  await expect(outage(page)).toBeVisible();
  await expect(buttonIn(page, "Take back")).toBeDisabled();
  await click(page, "g1", "f3");
  await click(page, "b1", "c3");

  const second = await startServer(test.info().outputPath("home"), new URL(site.url).port);
  try {
    await expect(moves(page)).toHaveText(["e4", /./, "Nf3", /./]);
    await expect(outage(page)).toBeHidden();
    await go(page, "Library");
    await expect(rows(page)).toHaveText([/2 moves/]);
    await page.close();
    expect(errors.splice(0).filter((error) => !error.includes("WebSocket"))).toEqual([]);
  } finally {
    await second.stop();
  }
});

test("a silent server is reported, and clicks meanwhile do not pile up", async ({ page, site }) => {
  test.skip(process.platform === "win32", "It suspends the server with a signal.");
  await open(page);
  for (const [index, move] of ["a3", "h3"].entries()) {
    await type(page, move);
    await expect(moves(page)).toHaveCount(2 * index + 2);
  }
  site.child.kill("SIGSTOP");
  await buttonIn(page, "Take back").click({ clickCount: 3 });
  await expect(outage(page)).toBeVisible();
  site.child.kill("SIGCONT");
  await expect(outage(page)).toBeHidden();
  await press(page, "Resign");
  await expect(page.locator(".verdict")).toBeVisible();
  await expect(moves(page)).toHaveCount(2);
});

test("work that the library cannot take waits in the browser, over a reload", async ({ page }) => {
  let isFull = true;
  await page.routeWebSocket(/socket/, (tab) => {
    const server = tab.connectToServer();
    tab.onMessage((text) => {
      const { id, type } = JSON.parse(text);
      if (type === "save" && isFull) tab.send(JSON.stringify({ id, error: "the disk is full" }));
      else server.send(text);
    });
  });
  const warning = page.getByText("The disk is full. New work waits in this browser");
  await open(page, "#analyse");
  await type(page, "e4");
  await expect(warning).toBeVisible();
  await page.reload();
  await expect(moves(page)).toHaveText(["e4"]);
  isFull = false;
  await expect(warning).toBeHidden();
  await type(page, "e5");
  await go(page, "Library");
  await expect(rows(page)).toHaveText([/e4 e5/]);
});

test("a visitor without the key plays and analyses, and the work moves in with the key", async ({
  page,
  site,
}) => {
  await open(page, withoutKey(site));
  await type(page, "e4");
  await expect(moves(page)).toHaveCount(2);
  await page.reload();
  await expect(moves(page)).toHaveCount(2);
  await go(page, "Library");
  await expect(page.getByText("only for the person who started Tabiya")).toBeVisible();
  await dropFile(page, MASTERS);
  await page.getByRole("dialog").getByRole("button", { name: /2013/ }).click();
  await expect(moves(page)).toHaveCount(4);
  await go(page, "Review");
  await expect(buttonIn(page, "Delete")).toHaveCount(2);
  await buttonIn(page, "Delete").first().click();
  await expect(buttonIn(page, "Delete")).toHaveCount(1);
  await press(page, "Undo");
  await expect(buttonIn(page, "Delete")).toHaveCount(2);

  await page.goto("#library");
  await expect(rows(page)).toHaveCount(2);
  await page.goto(`${withoutKey(site)}/?#library`);
  await expect(rows(page)).toHaveCount(2);
});

test("with no library, full storage is warned of until a save succeeds", async ({ page, site }) => {
  await open(page, withoutKey(site));
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        continue;
      }
    }
  });
  await type(page, "e4");
  await expect(page.getByText("This is not being saved")).toBeVisible();
  await page.evaluate(() => localStorage.removeItem(`filler ${1 << 22}`));
  await press(page, "Resign");
  await expect(page.getByText("This is not being saved")).toBeHidden();
});

test("what the terminal imports and plays appears in an open list, and is played on", async ({
  page,
}) => {
  await page.goto("#library");
  await expect(page.getByText("No games yet")).toBeVisible();
  const options = { env: atHome(test.info().outputPath("home")), stdio: "pipe" };
  execFileSync(BINARY, ["library", "import", "-"], { ...options, input: MASTERS });
  await expect(rows(page)).toHaveCount(5);
  execFileSync(BINARY, ["play", "--color", "both"], { ...options, input: "f3\ne5\n" });
  await rows(page)
    .filter({ hasText: "Played in the terminal" })
    .getByRole("button")
    .first()
    .click();
  await expect(moves(page)).toHaveText(["f3", "e5"]);

  const terms = ["--level", "800", "--nodes", "50", "--clock", "5+3"];
  execFileSync(BINARY, ["play", ...terms], { ...options, input: "a3\n" });
  await go(page, "Library");
  await press(page, "Play on");
  await expect(page.getByRole("heading", { name: "Standard · 5+3" })).toBeVisible();
  await type(page, "h3");
  await expect(moves(page)).toHaveText(["a3", /./, "h3", /./]);
});

test("a variant file given to the server is the first game", async ({ page }) => {
  const file = test.info().outputPath("my rules.ini");
  await writeFile(file, "[amazons:chess]\namazon = q\n");
  const server = await startServer(
    test.info().outputPath("variant home"),
    0,
    "--variant-file",
    file,
  );
  try {
    await open(page, server.url);
    await click(page, "d1", "c3");
    await expectPieces(page, { c3: "white amazon" });
    await page.close();
  } finally {
    await server.stop();
  }
});
