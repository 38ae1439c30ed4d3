// The npm package's engine as a UCI engine, for matches with a fixed time for each move.
// Usage: -engine cmd=node args=bench/uci.js, after `cargo xtask web`.

import { createInterface } from "node:readline";
import { Engine, Game } from "../target/web/npm/node.js";

/** @type {(line: string) => Game} */
function gameOf(line) {
  const [start, moves] = line.split(" moves ");
  const game = new Game({ fen: start.split(" fen ")[1] });
  moves?.split(" ").forEach((move) => game.play(move));
  return game;
}

/** @type {(engine: Engine, game: Game, milliseconds: number) => Promise<void>} */
async function go(engine, game, milliseconds) {
  const { lines, nodes } = await engine.analyse(game, { milliseconds });
  const [{ score, depth, moves }] = lines;
  // The package's scores are White's.
  const sign = game.turn === "white" ? 1 : -1;
  const value = score.mate === null ? `cp ${sign * score.centipawns}` : `mate ${sign * score.mate}`;
  console.log(`info depth ${depth} score ${value} nodes ${nodes}\nbestmove ${moves[0].uci}`);
}

const engine = new Engine();
let game = new Game();
for await (const line of createInterface({ input: process.stdin })) {
  const words = line.split(" ");
  switch (words[0]) {
    case "uci":
      console.log("id name Tabiya in WebAssembly\nuciok");
      break;
    case "ucinewgame":
      // A new worker has an empty hash table, and it starts with its first search.
      engine.close();
      await engine.analyse(new Game(), { depth: 1 });
      break;
    case "isready":
      console.log("readyok");
      break;
    case "position":
      game = gameOf(line);
      break;
    case "go":
      await go(engine, game, Number(words[words.indexOf("movetime") + 1]));
      break;
    case "quit":
      process.exit();
  }
}
