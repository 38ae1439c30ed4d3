// Tries the npm package that `cargo xtask web` builds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Engine, Game } from "../../../target/web/npm/node.js";

const PACKAGE = new URL("../../../target/web/npm/", import.meta.url);
const CAMELS = { variant: "camels", definitions: "[camels:chess]\ncustomPiece1 = n:C" };

function perft(game, depth) {
  if (depth === 1) return game.moves("uci").length;
  return game.moves("uci").reduce((sum, move) => {
    game.play(move);
    const paths = perft(game, depth - 1);
    game.undo();
    return sum + paths;
  }, 0);
}

test("move paths are counted as on the native board", () => {
  assert.equal(
    perft(new Game("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"), 3),
    97862,
  );
  assert.equal(perft(new Game({ variant: "capablanca" }), 3), 25228);
});

test("a game knows its pieces, opening and outcome", () => {
  const game = Game.fromPgn("1. f3 e5 2. g4 Qh4#");
  assert.deepEqual(
    [game.pieceAt("h4"), game.pieceAt("d8"), game.isCheck, game.turn],
    ["q", undefined, true, "white"],
  );
  assert.deepEqual(game.outcome, { result: "0-1", winner: "black", reason: "checkmate" });
  assert.match(game.opening, /Fool's Mate/);
  assert.match(game.pgn({ White: "Ann" }), /\[White "Ann"\][^]*Qh4# 0-1/);
});

test("a custom variant survives PGN, and is searched", async () => {
  const game = new Game(CAMELS);
  game.play("Nc4");
  const read = Game.fromPgn(game.pgn());
  assert.deepEqual(read.history("uci"), ["b1c4"]);
  assert.ok(read.moves().includes(await new Engine().bestMove(read, { depth: 3 })));
});

test("bad input throws, and changes nothing", async () => {
  const game = new Game();
  assert.throws(() => game.play("e5"), /e5/);
  assert.throws(() => game.play(42), TypeError);
  assert.throws(() => new Game("8/8/8/8/8/8/8/8 w - -"), /king/);
  assert.throws(() => new Game({ variant: "go" }), /no variant "go"/);
  await assert.rejects(new Engine().analyse(game, { level: 9000 }), /levels from 400 to 2800/);
  assert.equal(game.fen, game.startFen);
});

test("an aborted search stops, and the engine goes on", async () => {
  const [engine, stopper] = [new Engine(), new AbortController()];
  const endless = engine.analyse(new Game(), {
    signal: stopper.signal,
    onProgress: () => stopper.abort(),
  });
  const next = engine.analyse(new Game("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), { depth: 4, lines: 2 });
  await assert.rejects(endless, { name: "AbortError" });
  const { lines } = await next;
  assert.deepEqual([lines.length, lines[0].score.mate, lines[0].moves[0].san], [2, 1, "Ra8#"]);
});

test("the README's example runs and type-checks where the package is installed", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "tabiya package "));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(PACKAGE, join(folder, "node_modules/tabiya"), { recursive: true });
  const [, example] = /```js\r?\n([^]*?)```/.exec(
    readFileSync(new URL("README.md", PACKAGE), "utf8"),
  );
  for (const name of ["example.mjs", "example.mts"]) writeFileSync(join(folder, name), example);
  const node = (...words) =>
    execFileSync(process.execPath, words, { cwd: folder, encoding: "utf8" });
  assert.equal(node("example.mjs").trim(), "checkmate");
  const tsc = fileURLToPath(new URL("../../../node_modules/typescript/bin/tsc", import.meta.url));
  assert.equal(node(tsc, "--noEmit", "--strict", "--module", "nodenext", "example.mts"), "");
});
