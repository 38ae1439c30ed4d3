// The main journeys in WebKit, Safari's engine. Playwright drives only its own build of that, so
// these go through WebDriver, to WebKitGTK.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { Builder, By, Key } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { MASTERS } from "./games.js";
import { startServer, startStatic } from "./sites.js";

const PATIENCE = 60_000;
const MOVES = '[aria-label="Moves"] button';
const GAMES = '[aria-label="Games"] li';

let driver, address, browser, home, site;

before(async () => {
  const port = await findFreePort("127.0.0.1");
  driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  address = `http://127.0.0.1:${port}`;
  await waitForServer(address, PATIENCE);
});
after(() => driver.kill());

async function visible(locator) {
  const find = async () => {
    for (const element of await browser.findElements(locator))
      if (await element.isDisplayed().catch(() => false)) return element;
  };
  return browser.wait(find, PATIENCE, `nothing shows as ${locator}`);
}

const named = (tag, name) => visible(By.xpath(`//${tag}[normalize-space()="${name}"]`));
const press = async (name) => (await named("button", name)).click();
const square = (name) => visible(By.css(`#view [data-square="${name}"]`));
const open = (path) => browser.get(site.url + path);

/** Types over what a field holds. */
async function write(label, ...keys) {
  const id = await (await named("label", label)).getAttribute("for");
  await browser.findElement(By.id(id)).click();
  const keyboard = browser.actions().keyDown(Key.CONTROL).sendKeys("a").keyUp(Key.CONTROL);
  await keyboard.sendKeys(...keys).perform();
}

async function click(...squares) {
  for (const name of squares)
    await browser
      .actions()
      .move({ origin: await square(name) })
      .click()
      .perform();
}

/** Waits until the texts of some elements, joined by bars, match. */
async function expectTexts(selector, pattern) {
  const read = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
  const texts = async () => (await browser.executeScript(read, selector)).join("|");
  await browser.wait(async () => pattern.test(await texts()), PATIENCE).catch(() => {});
  assert.match(await texts(), pattern);
}

for (const [name, start] of Object.entries({ server: startServer, static: startStatic })) {
  describe(name, () => {
    beforeEach(async () => {
      home = await mkdtemp(join(tmpdir(), "tabiya-"));
      site = await start(home);
      const capabilities = { browserName: "MiniBrowser" };
      browser = await new Builder().usingServer(address).withCapabilities(capabilities).build();
      await browser.manage().window().setRect({ width: 1280, height: 900 });
    });

    afterEach(async () => {
      await browser.quit();
      await site.stop();
      await rm(home, { recursive: true });
    });

    test("a game is played by clicks, drags and keys, and outlasts a reload", async () => {
      await open("");
      await click("g1", "f3");
      await expectTexts(MOVES, /^Nf3\|[^|]+$/);
      await browser
        .actions()
        .dragAndDrop(await square("g2"), await square("g3"))
        .perform();
      await expectTexts(MOVES, /\|g3\|[^|]+$/);
      await write("Move", "Bg2", Key.ENTER);
      await expectTexts(MOVES, /\|Bg2\|[^|]+$/);
      await browser.navigate().refresh();
      await expectTexts(MOVES, /^Nf3\|.*\|Bg2\|[^|]+$/);
    });

    test("the engine finds a mate in a linked position", async () => {
      await open("#analyse?fen=kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
      await expectTexts('[aria-label="Best lines"] li', /^#21\. Ra6/);
    });

    test("a typed game is reviewed", async () => {
      await open("#review");
      await write("PGN", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
      await press("Review it");
      await expectTexts(".summary", /\d+%.*\|.*\d+%.*1 blunder$/);
    });

    test("a file's games are imported, kept over a reload, and found", async () => {
      const path = join(home, "Masters.pgn");
      await writeFile(path, MASTERS);
      await open("#library");
      // WebDriver cannot work a file dialog, so the button's field is put on the page instead.
      await browser.executeScript(
        "HTMLInputElement.prototype.click = function () { document.body.append(this); }",
      );
      await press("Open a file");
      await browser.findElement(By.css("input[type=file]")).sendKeys(path);
      await expectTexts(".reports li", /5 games added/);
      await browser.navigate().refresh();
      await write("Find", "carlsen");
      await expectTexts(GAMES, /^[^|]*Carlsen[^|]*\|[^|]*Carlsen[^|]*$/);
    });

    test("a new piece is defined and played with", async () => {
      await open("#workshop");
      const board = "rmbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBNR w KQkq - 0 1";
      const definition = ["[camels:chess]", "customPiece1 = m:C", `startFen = ${board}`];
      await write("Definition", definition.join(Key.ENTER));
      await expectTexts(".portrait", /m:C/);
      await press("Play it");
      await press("Start the game");
      await expectTexts("#view h2, #view h1", /^Camels/);
      await click("b1", "c4");
      await expectTexts(MOVES, /^Mc4\|[^|]+$/);
    });
  });
}
