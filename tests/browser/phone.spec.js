import { MASTERS } from "./games.js";
import { paste, tap, write } from "./hands.js";
import {
  expect,
  expectPieces,
  go,
  moves,
  newGame,
  notice,
  open,
  press,
  restEngine,
  rows,
  square,
  tab,
  test,
  type,
} from "./support.js";

const SCREENS = [
  [360, 560],
  [560, 360],
  [844, 390],
  [1280, 800],
];

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** The texts that do not fit their elements. */
const overflowing = (elements) =>
  elements.evaluateAll((all) =>
    all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent),
  );

test.use({ viewport: { width: 360, height: 560 }, hasTouch: true, isMobile: true });
test.beforeEach(({ context }) => restEngine(context));

test("the workshop shows all that is typed", async ({ page }) => {
  await open(page, "#workshop");
  const text = page.getByLabel("Definition");
  await write(text, "[a:chess]\nstartFen = 4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w");
  await expectPieces(page, { a1: "", e1: "white king" });
  expect(await text.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("a long name and a tall board stay within the screen", async ({ page }) => {
  const definitions = `[${"w".repeat(64)}:crazyhouse]
    maxFile = 3\nmaxRank = 10\nstartFen = rkn/ppp/3/3/3/3/3/3/PPP/RKN[QRBN] w - - 0 1`;
  await open(page, `#workshop?${new URLSearchParams({ definitions })}`);
  expect((await page.locator(".board").boundingBox()).height).toBeLessThan(400);
  await press(page, "Play it");
  await press(page, "Start the game");
  await expect(page.getByRole("heading", { name: /^Www/ })).toBeVisible();
  expect(await overflowing(page.locator("html, .panel, .player-bar, .pocket"))).toEqual([]);
  for (const part of [".board", ".objectives"])
    await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
  await press(page, "Pieces");
  await expect(page.locator(".portrait")).toHaveCount(6);
  expect(await overflowing(page.getByRole("dialog"))).toEqual([]);
});

test("taps play, and no page is wider than the screen", async ({ page }) => {
  await open(page);
  await tap(square(page, "e2"));
  await tap(square(page, "e4"));
  await expect(moves(page).first()).toHaveText("e4");
  for (const name of ["Analyse", "Review", "Coach", "Library", "Workshop", "Play"]) {
    await tap(page.getByRole("link", { name }));
    await expect(page).toHaveTitle(`${name} · Tabiya`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await page.locator("nav").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  }
  await go(page, "Library");
  await paste(page, MASTERS);
  await expect(rows(page)).toHaveCount(5);
  expect(await overflowing(rows(page).locator("strong, small"))).toEqual([]);
});

test("the board, the clocks and the result stay in view, and no notice covers them", async ({
  page,
}) => {
  await open(page);
  await newGame(page, { clock: "10+5" });
  const parts = [
    page.locator(".board"),
    page.getByRole("timer").first(),
    page.getByRole("timer").last(),
  ];
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    expect(await overflowing(page.locator(".actions button"))).toEqual([]);
    await press(page, "Offer draw");
    await expect(notice(page)).toHaveText("Tabiya declines the draw.");
    const box = await notice(page).boundingBox();
    for (const part of parts) expect(overlap(box, await part.boundingBox())).toBe(false);
    await press(page, "Resign");
    await tap(page.getByRole("textbox", { name: "Move" }));
    for (const part of [...parts, page.locator(".verdict")])
      await expect(part).toBeInViewport({ ratio: 0.97 });
    await press(page, "Take back");
  }
  await go(page, "Analyse");
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    await tap(page.getByRole("textbox", { name: "Move" }));
    await expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });
    expect(await page.getByRole("tablist").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(
      0,
    );
  }
});

test("a finger draws while a pen is chosen", async ({ page }) => {
  await open(page, "#analyse");
  await type(page, "e4");
  await tab(page, "Notes");
  await tap(page.getByRole("radio", { name: "Red" }));
  await tap(square(page, "e7"));
  await expect(page.locator(".arrows circle.red")).toHaveCount(1);
  await tab(page, "Moves");
  for (const name of ["e7", "e5"]) await tap(square(page, name));
  await expect(moves(page)).toHaveText(["e4", "e5"]);
});
