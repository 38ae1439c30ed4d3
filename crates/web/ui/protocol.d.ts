// Made from src/protocol by: TABIYA_REWRITE=1 cargo test -p tabiya-web declarations

export type Protocol = {
  hello: { request: null, answer: Welcome },
  stop: { request: null, answer: null },
  look: { request: Place, answer: Scene },
  replay: { request: Place, answer: Array<Step> },
  understand: { request: TypedMove, answer: Choice },
  decode: { request: string, answer: string },
  list: { request: string, answer: Listing },
  read: { request: PgnText, answer: GameRecord },
  write: { request: GameRecord, answer: string },
  begin: { request: Challenge, answer: GameState },
  act: { request: Turn, answer: GameState },
  think: { request: Prompt, answer: Thought },
  search: { request: Query, answer: Analysis },
  explain: { request: Place, answer: Explanation },
  examine: { request: Examination, answer: string },
  judge: { request: Findings, answer: Report },
  attempt: { request: Attempt, answer: Remark },
  define: { request: Draft, answer: Design },
};

export type Action = { "kind": "wait" } | { "kind": "move", uci: string, } | { "kind": "decide", thought: Thought, } | { "kind": "undo" } | { "kind": "resign", side: Side, } | { "kind": "offerDraw", side: Side, };

export type Analysis = {
/**
 * The best first. There is none if the side to move has no move.
 */
lines: Array<Line>, nodes: number, milliseconds: number, };

/**
 * Asks how good a move would have been.
 */
export type Attempt = { place: Place, uci: string, };

export type BySide<T> = { white: T, black: T, };

/**
 * The terms of a new game.
 */
export type Challenge = { rules: Rules, fen: string | null, players: BySide<Player>,
/**
 * Minutes and seconds, as in `5+3`.
 */
clock: string | null,
/**
 * As PGN writes it.
 */
date: string,
/**
 * Chooses a Chess960 position.
 */
seed: number, };

/**
 * A legal move.
 */
export type Choice = { uci: string, san: string,
/**
 * As a screen reader should say it.
 */
words: string, from: string, to: string,
/**
 * In castling, the rook's square.
 */
partner: string | null, promotion: Kind | null, isCapture: boolean, };

export type Complaint = {
/**
 * From 1, as is the column.
 */
line: number, column: number | null, text: string, };

export type Design = { names: Array<string>,
/**
 * The variant that the rest is about.
 */
variant: string | null, errors: Array<Complaint>, warnings: Array<Complaint>,
/**
 * The variant alone, without the rest of the text. It has these, and a start, unless it is
 * faulty.
 */
rules: Rules | null, start: Scene | null, pieces: Array<Portrait>, };

export type Draft = {
/**
 * Without any, the variant is a built-in one.
 */
definitions: string | null,
/**
 * The variant to show, if there is such a one; otherwise the first is.
 */
variant: string | null, };

export type Ending = { winner: Side | null, text: string, };

/**
 * Asks for the finding on one half-move, which the page passes on unread.
 */
export type Examination = { pgn: string, ply: number, };

/**
 * The static evaluation, in centipawns.
 */
export type Explanation = { terms: Array<Term>, total: number, network: number | null, };

export type Findings = { pgn: string, findings: Array<string>, };

export type GameRecord = { rules: Rules, fen: string, tags: Array<[string, string]>,
/**
 * What is said before the first move.
 */
comment: string,
/**
 * Each comes after its parent. The first of a parent's moves is its main continuation.
 */
moves: Array<RecordedMove>, };

export type GameState = { pgn: string, record: GameRecord, scene: Scene, seats: BySide<Seat>, runningClock: Side | null,
/**
 * For each piece of the side that waits, the squares that it might reach on its turn.
 */
premoves: { [key in string]?: Array<string> }, };

export type Kind = {
/**
 * In upper case.
 */
letter: string,
/**
 * What chooses the drawing.
 */
name: string, };

export type Line = { score: Score, depth: number, moves: Array<Step>, };

export type Listed = { tags: Array<[string, string]>, pgn: string, };

/**
 * The games of a file.
 */
export type Listing = { games: Array<Listed>,
/**
 * Why some of the file is not listed.
 */
faults: Array<string>, };

/**
 * What a piece can do on a square near it.
 */
export type Mark = { right: number, ahead: number, moves: boolean, captures: boolean, manner: "leap" | "ride" | "lame" | "hop" | "grasshop",
/**
 * Whether only a piece on its first squares gets there.
 */
isInitial: boolean, };

export type Notes = { introduction: string, comment: string,
/**
 * Each glyph's number, and its symbol.
 */
glyphs: Array<[number, string]>,
/**
 * In milliseconds.
 */
clock: number | null,
/**
 * The argument of `[%eval]`.
 */
eval: string | null, };

export type PgnText = { pgn: string,
/**
 * Variants that its `Variant` tag may name.
 */
definitions: string | null, };

export type Piece = { square: string, side: Side, kind: Kind, };

/**
 * A position, with the moves that led to it.
 */
export type Place = { rules: Rules,
/**
 * The start, unless that is the usual one.
 */
fen?: string | null,
/**
 * In UCI notation.
 */
moves: Array<string>, };

export type Player = { "kind": "person" } | { "kind": "engine", level: number | null, };

export type Portrait = { kind: Kind, betza: string,
/**
 * In pawns.
 */
value: number | null, marks: Array<Mark>, };

/**
 * Asks for the move of the engine whose turn it is.
 */
export type Prompt = { game: SavedGame, seed: number, };

/**
 * A search. With no limit it runs until it is stopped.
 */
export type Query = { place: Place, lines: number, depth?: number, nodes?: number, milliseconds?: number,
/**
 * Choose among these moves only.
 */
among?: Array<string>,
/**
 * Play at about this rating, in place of as well as possible.
 */
level?: number,
/**
 * Decides a level's random choices.
 */
seed?: number, };

export type RecordedMove = {
/**
 * The index of the move before, unless this one is played from the start.
 */
parent: number | null, uci: string, san: string, side: Side, number: number, notes: Notes, };

/**
 * What a review says of one move.
 */
export type Remark = { judgement: "book" | "best" | "good" | "inaccuracy" | "mistake" | "blunder", isError: boolean,
/**
 * Such as `??`.
 */
mark: string | null,
/**
 * It reads on from the move: "allows mate in 2".
 */
reason: string | null, score: Score, best: Array<Step>, };

export type Report = {
/**
 * The game with scores, marks, reasons and better lines.
 */
pgn: string, accuracy: BySide<number | null>,
/**
 * White's winning chances at the start, and after each move.
 */
course: Array<number>, remarks: Array<Remark>, };

/**
 * `standard`, `chess960`, or the name of a variant.
 */
export type Rules = { variant: string,
/**
 * The text of the file that defines it, unless it is built in.
 */
definitions?: string | null, };

export type SavedGame = { rules: Rules, pgn: string,
/**
 * What the running clock has lost since the PGN was written.
 */
spent: number, };

/**
 * All that the page shows of one position.
 */
export type Scene = { fen: string, files: number, ranks: number,
/**
 * Every kind of piece under these rules.
 */
kinds: Array<Kind>, pieces: Array<Piece>, checked: Array<string>,
/**
 * Squares that win the game for the piece that reaches them.
 */
goals: Array<string>, turn: Side, number: number, choices: Array<Choice>, last: Choice | null, ending: Ending | null, opening: string | null, standings: BySide<Standing>,
/**
 * What was mended in the FEN.
 */
repairs: Array<string>, };

/**
 * White's advantage. Exactly one of `centipawns` and `mate` is set.
 */
export type Score = { centipawns: number | null,
/**
 * White mates in so many moves; Black does if it is negative.
 */
mate: number | null,
/**
 * White's winning chances in percent.
 */
chances: number, };

export type Seat = { name: string, player: Player, clock: number | null, };

export type Side = "white" | "black";

export type Standing = {
/**
 * What this side took, the most valuable first.
 */
captured: Array<Kind>,
/**
 * In pawns.
 */
lead: number,
/**
 * Such as the checks that it must still give.
 */
note: string | null, };

/**
 * A move of a line.
 */
export type Step = { uci: string, san: string, from: string, to: string, side: Side, number: number, };

export type Term = { name: string, white: number, black: number, net: number, };

export type Thought = { uci: string, score: Score, };

export type Turn = { game: SavedGame, action: Action, };

export type TypedMove = { place: Place, text: string, };

/**
 * What a back end offers.
 */
export type Welcome = { version: string,
/**
 * How many searches are worth running at once.
 */
threads: number,
/**
 * The weakest and the strongest level.
 */
levels: [number, number],
/**
 * The built-in variants other than chess.
 */
variants: Array<string>,
/**
 * The definitions that the server was started with.
 */
definitions: string | null,
/**
 * The variant that it was asked to start in.
 */
variant: string | null, };
