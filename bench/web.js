// The speed of the static site's engine in Chromium, against one native thread.
// Usage: node bench/web.js path/to/tabiya, after `cargo xtask web`.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import config from "../tests/browser/playwright.config.js";
import { startStatic } from "../tests/browser/sites.js";

const [TURNS, DEPTH, HASH_MEGABYTES] = [9, 15, 32];
const FENS = readFileSync(new URL("../crates/engine/src/bench.fens", import.meta.url), "utf8")
  .split("\n")
  .slice(0, 8);

/** @typedef {{ nodes: number, milliseconds: number }} Work */

/** @type {(fen: string) => Work} */
function native(fen) {
  const flags = [
    "analyse",
    "--json",
    "--fen",
    fen,
    "--depth",
    DEPTH,
    "--threads",
    1,
    "--hash",
    HASH_MEGABYTES,
  ];
  const { nodes, seconds } = JSON.parse(execFileSync(process.argv[2], flags, { encoding: "utf8" }));
  return { nodes, milliseconds: 1000 * seconds };
}

/**
 * Runs in the page. The package's engine is the site's: the same module, in the same worker.
 * @type {(job: [string, number]) => Promise<Work>}
 */
async function inBrowser([fen, depth]) {
  const { Engine, Game } = await import(new URL("../npm/browser.js", location.href));
  const engine = new Engine();
  return engine.analyse(new Game(fen), { depth }).finally(() => engine.close());
}

/** @type {(searches: Work[]) => number} */
const speed = (searches) =>
  (1000 * searches.reduce((sum, it) => sum + it.nodes, 0)) /
  searches.reduce((sum, it) => sum + it.milliseconds, 0);

const [site, browser] = [await startStatic(), await chromium.launch(config.use.launchOptions)];
const page = await browser.newPage();
await page.goto(`${site.url}#review`);
const ratios = [];
for (let turn = 0; turn < TURNS; turn++) {
  const [ours, theirs] = [[], []];
  for (const fen of FENS) {
    ours.push(await page.evaluate(inBrowser, [fen, DEPTH]));
    theirs.push(native(fen));
    if (ours.at(-1).nodes !== theirs.at(-1).nodes) throw new Error(`the searches differ in ${fen}`);
  }
  ratios.push(speed(ours) / speed(theirs));
  console.log(
    `browser ${Math.round(speed(ours))}, native ${Math.round(speed(theirs))} nodes a second`,
  );
}
console.log(`median ratio ${ratios.sort((a, b) => a - b)[TURNS >> 1].toFixed(2)}`);
await browser.close();
site.stop();
