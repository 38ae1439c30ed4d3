import type { Analysis, Line, Score, Side, Step } from "./protocol.js";

export type { Analysis, Line, Score, Side, Step };

/** `Nf3`, or `g1f3`. */
export type Notation = "san" | "uci";

export interface GameOptions {
  /** `standard` (the default), `chess960`, a built-in variant such as `capablanca`, or one of `definitions`. */
  variant?: string;
  /** Variants in the `variants.ini` format. */
  definitions?: string;
  /** The start, if it is not the usual one. */
  fen?: string;
}

export interface Outcome {
  result: "1-0" | "0-1" | "1/2-1/2";
  winner: Side | null;
  /** Such as `checkmate`. */
  reason: string;
}

/** A position with its history. Whatever is refused throws an `Error` that says why, and changes nothing. */
export class Game {
  /** A string is a FEN. */
  constructor(options?: GameOptions | string);
  /** The main line of one game, under the rules that its `Variant` tag names. */
  static fromPgn(pgn: string, options?: { definitions?: string }): Game;

  readonly variant: string;
  /** The variant's definition, unless it is built in. */
  readonly definitions: string | undefined;
  readonly fen: string;
  readonly startFen: string;
  readonly turn: Side;
  readonly isCheck: boolean;
  /** How the game has ended. Threefold repetition and the fifty-move rule need no claim. */
  readonly outcome: Outcome | undefined;
  /** The code and name of the last position that had one. */
  readonly opening: string | undefined;

  /** The legal moves. */
  moves(notation?: Notation): string[];
  /** The moves played. */
  history(notation?: Notation): string[];
  /** Plays a move given in either notation, and returns it as SAN. */
  play(move: string): string;
  /** Takes the last move back, and returns it as SAN. */
  undo(): string | undefined;
  /** The letter, as in a FEN, of the piece on a square such as `e4`. */
  pieceAt(square: string): string | undefined;
  pgn(tags?: Record<string, string | number>): string;
}

/** A search ends at its first limit. With no limit and no signal, it takes a second. */
export interface SearchOptions {
  depth?: number;
  nodes?: number;
  milliseconds?: number;
  /** How many of the best moves get a line. The default is 1. */
  lines?: number;
  /** Choose among these moves only, in UCI notation. */
  among?: string[];
  /** Play at about this rating, from 400 to 2800. */
  level?: number;
  /** Decides a level's random choices. */
  seed?: number;
  /** Stops the search at once, and rejects it with the signal's reason. */
  signal?: AbortSignal;
  /** Hears each deeper result. */
  onProgress?: (analysis: Analysis) => void;
}

/** An engine on a thread of its own. Its searches take turns; make several to use several cores. */
export class Engine {
  analyse(game: Game, options?: SearchOptions): Promise<Analysis>;
  /** The move to play as SAN, unless there is none. */
  bestMove(game: Game, options?: SearchOptions): Promise<string | undefined>;
  /** Rejects the searches under way and frees the thread. An idle engine does not keep Node running. */
  close(): void;
}
