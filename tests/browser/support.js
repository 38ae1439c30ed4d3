// What every browser test gets: a site, a seeded page, and checks on the console and the network.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { choose, pasteOver, slide, write } from "./hands.js";
import { startServer, startStatic } from "./sites.js";

export { expect };

export const test = base.extend({
  backend: ["server", { option: true, scope: "worker" }],

  /** Each test has a server and a library of its own. */
  site: async ({ backend }, use, info) => {
    const site = await (backend === "server"
      ? startServer(info.outputPath("home"))
      : startStatic());
    await use(site);
    await site.stop();
  },

  baseURL: ({ site }, use) => use(site.url),

  /** A test that provokes errors takes them out of this list. */
  errors: [
    async ({ context }, use) => {
      const errors = [];
      context.on("console", (message) => {
        // Only Chromium logs a response's status, so that is noted below.
        if (message.type() === "error" && !message.text().includes("responded with a status"))
          errors.push(message.text());
      });
      context.on(
        "response",
        (it) => it.status() >= 400 && errors.push(`${it.status()} ${it.url()}`),
      );
      context.on("weberror", (event) => errors.push(event.error().stack));
      await context.route(
        (url) => url.hostname !== "127.0.0.1",
        (route) => errors.push(`contacted ${route.request().url()}`) && route.abort(),
      );
      await context.addInitScript(() => {
        let state = 1;
        Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
        if (location.protocol === "http:" && !localStorage.getItem("tabiya.instant"))
          localStorage.setItem("tabiya.instant", '{"version":1,"value":true}');
      });
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

/** On the page's own board, and not on the one that stands in for it while the engine loads. */
export const square = (page, name) => page.locator(`#view [data-square="${name}"]`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const moves = (page) => page.getByRole("group", { name: "Moves" }).getByRole("button");
export const go = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const notice = (page) => page.locator("#notice");
/** The rows of the Library page. */
export const rows = (page) =>
  page.getByRole("list", { name: "Games", exact: true }).getByRole("listitem");
export const tab = (page, name) => page.getByRole("tab", { name }).click();

export async function expectPieces(page, pieces) {
  for (const [name, piece] of Object.entries(pieces)) {
    await expect(square(page, name)).toHaveAccessibleName(
      piece ? new RegExp(`^${name}, ${piece}`) : name,
    );
  }
}

export async function click(page, from, to) {
  await square(page, from).click();
  await square(page, to).click();
}

export async function drag(page, from, to) {
  await square(page, from).hover();
  await page.mouse.down();
  const box = await square(page, to).boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 3 });
  await page.mouse.up();
}

export async function type(page, move) {
  const field = page.getByRole("textbox", { name: "Move", exact: true });
  await write(field, `${move}\n`);
  await expect(field).toHaveValue("");
}

export async function open(page, address = "") {
  await page.goto(address);
  await expect(page.locator("#view .piece").first()).toBeVisible();
}

/** Another tab of the same browser. */
export async function openTab(page, address = "") {
  const other = await page.context().newPage();
  await other.goto(address);
  await expect(other.locator("#view .card").first()).toBeVisible();
  return other;
}

/** Has Analyse start with its engine off, which leaves the processor to the test. */
export const restEngine = (context) =>
  context.addInitScript(() => {
    if (location.protocol === "http:")
      localStorage.setItem("tabiya.engine", '{"version":1,"value":false}');
  });

/** Waits until the library has confirmed all of a browser's saves. */
export const saved = (page) =>
  expect
    .poll(() =>
      page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("unsent"))),
    )
    .toEqual([]);

export const buttonIn = (place, name) => place.getByRole("button", { name, exact: true });

export async function newGame(page, { seat, level = 400, clock, minutes, rules, fen } = {}) {
  await press(page, "New game");
  if (seat) await page.getByRole("radio", { name: seat }).check();
  await slide(page.getByRole("slider", { name: "Level", exact: true }), level);
  if (clock || minutes) await page.getByRole("radio", { name: clock ?? "Other" }).check();
  if (minutes) await write(page.getByLabel("Minutes"), String(minutes));
  if (rules) await choose(page.getByLabel("Rules"), rules);
  if (fen) await pasteOver(page.getByLabel("Position", { exact: true }), fen);
  await press(page, "Start the game");
  await expect(page.getByRole("dialog")).toBeHidden();
}

export async function expectAccessible(page) {
  // The page has no frames, for whose sake axe would open another tab each time.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  expect(
    serious.map(({ id, nodes }) => [
      id,
      nodes.slice(0, 3).map((node) => `${node.html} ${node.failureSummary}`),
    ]),
  ).toEqual([]);
}
