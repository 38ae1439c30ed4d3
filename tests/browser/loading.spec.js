// The static site while its engine is still on the way.

import { dropFile, paste } from "./hands.js";
import {
  click,
  expect,
  expectAccessible,
  expectPieces,
  go,
  moves,
  newGame,
  open,
  press,
  test,
  type,
} from "./support.js";

const ENGINE = "**/*.wasm";
const SCREENS = {
  desktop: { width: 1280, height: 800 },
  phone: { width: 390, height: 664 },
  "phone on its side": { width: 844, height: 390 },
};
const ENDGAME = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";

const sign = (page) => page.getByRole("status").filter({ hasText: "Loading the engine" });
const pieces = (page) => page.locator("#loading .piece");
const link = (content) => `#analyse?${new URLSearchParams(content)}`;

/** Loads an address afresh with the engine held back, and gives what lets it through. */
async function openHeld(page, address = "") {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(ENGINE, (route) => released.then(() => route.continue()), { times: 1 });
  await page.goto("about:blank");
  await page.goto(address);
  await expect(sign(page)).toBeVisible();
  return async () => {
    release();
    await expect(sign(page)).toBeHidden();
  };
}

/** Where the board is, and what stands on its squares from the top left. */
async function picture(page) {
  const board = page.locator(".board");
  const squares = await board
    .locator("[data-square]")
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  return { box: await board.boundingBox(), squares };
}

async function expectNoChangeAt(page, release) {
  const before = await picture(page);
  await release();
  expect(await picture(page)).toEqual(before);
}

for (const [screen, viewport] of Object.entries(SCREENS)) {
  test(`the board is there before the engine, and stays in place: ${screen}`, async ({ page }) => {
    await page.setViewportSize(viewport);
    for (const address of ["#editor", "#analyse", ""]) {
      const release = await openHeld(page, address);
      await expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });
      await expect(pieces(page).filter({ visible: true })).toHaveCount(32);
      await expect(sign(page)).toBeInViewport();
      await expectNoChangeAt(page, release);
    }
    await click(page, "e2", "e4");
    await expect(moves(page)).toHaveText(["e4", /./]);
  });
}

test("a saved game is shown as it stands, and clicks and keys leave it alone", async ({ page }) => {
  await open(page);
  await newGame(page, { seat: "Black", rules: "Los Alamos" });
  await expect(moves(page)).toHaveCount(1);
  const release = await openHeld(page);
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  const before = await stored();
  const { x, y, width, height } = await page.locator(".board").boundingBox();
  for (const down of [0.75, 0.6]) await page.mouse.click(x + width / 4, y + height * down);
  for (const key of ["f", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expectAccessible(page);
  expect(await stored()).toEqual(before);
  await expectNoChangeAt(page, release);
  await expect(moves(page)).toHaveCount(1);
});

test("a new tab shows a game only if it will take it over", async ({ page, context }) => {
  await open(page);
  await type(page, "e4");
  await expect(moves(page)).toHaveCount(2);
  const second = await context.newPage();
  await expectNoChangeAt(second, await openHeld(second));
  await expectPieces(second, { e2: "white pawn" });

  await go(page, "Review");
  await page.close();
  const third = await context.newPage();
  await expectNoChangeAt(third, await openHeld(third));
  await expectPieces(third, { e4: "white pawn" });
});

test("a link shows its position, or no pieces if that takes rules", async ({ page }) => {
  await expectNoChangeAt(page, await openHeld(page, link({ fen: ENDGAME, side: "black" })));

  const release = await openHeld(page, link({ moves: "e2e4" }));
  await expect(page.locator(".board")).toBeVisible();
  await expect(pieces(page)).toHaveCount(0);
  await go(page, "Play");
  await expect(pieces(page)).toHaveCount(32);
  await go(page, "Analyse");
  await expect(pieces(page)).toHaveCount(0);
  await release();
  await expectPieces(page, { e4: "white pawn" });

  // It is now a saved analysis, whose position is known.
  await expectNoChangeAt(page, await openHeld(page, "#analyse"));
});

for (const [way, give] of Object.entries({ paste, drop: dropFile })) {
  test(`a ${way} waits for the engine`, async ({ page }) => {
    const release = await openHeld(page, "#analyse");
    await give(page, "1. d4 d5");
    await expect(page.getByText("opens when the engine has loaded")).toBeVisible();
    await release();
    await expect(moves(page)).toHaveText(["d4", "d5"]);
  });
}

test("a failed download is told, and trying again keeps the link", async ({ page, errors }) => {
  await page.route(ENGINE, (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.goto(link({ fen: ENDGAME }));
  await expect(page.getByRole("alert").filter({ hasText: /not be loaded.*503/ })).toBeVisible();
  await expect(sign(page)).toBeHidden();
  await press(page, "Try again");
  await expectPieces(page, { e1: "white king", d1: null });
  expect(errors.splice(0)).toEqual([expect.stringContaining("503")]);
});

test("all workers share one download", async ({ page, context }) => {
  const downloads = [];
  context.on("request", (request) => request.url().endsWith(".wasm") && downloads.push(request));
  await open(page, "#analyse");
  await expect.poll(() => page.workers().length).toBeGreaterThan(1);
  await expect(page.locator(".arrows .best")).toBeAttached();
  expect(downloads).toHaveLength(1);
});
