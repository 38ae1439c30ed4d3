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
  changes: { request: null, answer: number },
  find: { request: Search, answer: Found },
  explore: { request: Search, answer: Explored },
  export: { request: Search, answer: string },
  original: { request: string, answer: Original },
  items: { request: LatestItems, answer: Array<Item> },
  item: { request: string, answer: Item | null },
  save: { request: Edit, answer: Saved },
  collections: { request: null, answer: Array<Collection> },
  collect: { request: Addition, answer: null },
  rename: { request: Renaming, answer: null },
  delete: { request: Removal, answer: number },
  restore: { request: number, answer: null },
  trash: { request: null, answer: Array<Deleted> },
  purge: { request: null, answer: null },
  sources: { request: Fetch, answer: Sources },
};

export type Account = { site: Site,
/**
 * A name, or the address of a profile.
 */
user: string, };

export type Action = { "kind": "wait" } | { "kind": "move", uci: string, } | { "kind": "decide", thought: Thought, } | { "kind": "undo" } | { "kind": "resign", side: Side, } | { "kind": "offerDraw", side: Side, };

export type Addition = { ids: Array<string>, collection: string, };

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

/**
 * A named set of games.
 */
export type Collection = {
/**
 * Its name.
 */
name: string,
/**
 * How many it holds.
 */
games: number, };

export type Complaint = {
/**
 * From 1, as is the column.
 */
line: number, column: number | null, text: string, };

/**
 * A move, and the games in which it was played.
 */
export type Continuation = {
/**
 * In UCI notation.
 */
uci: string,
/**
 * In standard notation.
 */
san: string,
/**
 * All of them, also those with no result.
 */
games: number,
/**
 * White's wins.
 */
white: number,
/**
 * The draws.
 */
draws: number,
/**
 * Black's wins.
 */
black: number,
/**
 * The mean rating of those who played it.
 */
rating: number | null, };

/**
 * What one deletion put in the trash.
 */
export type Deleted = {
/**
 * What restores it.
 */
number: number,
/**
 * How many games, analyses and drafts.
 */
games: number,
/**
 * The collections that they were in.
 */
collections: Array<string>, };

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

/**
 * A write to an item.
 */
export type Edit = { id: string, kind: ItemKind,
/**
 * The revision that it is based on, or 0 for a new item.
 */
base: number,
/**
 * In milliseconds since 1970.
 */
updated: number, content: string, pgn: string | null, status: string | null, };

export type Ending = { winner: Side | null, text: string, };

/**
 * Asks for the finding on one half-move, which the page passes on unread.
 */
export type Examination = { pgn: string, ply: number, };

/**
 * The static evaluation, in centipawns.
 */
export type Explanation = { terms: Array<Term>, total: number, network: number | null, };

/**
 * What was played in a position. A game counts once, at its first visit.
 */
export type Explored = {
/**
 * The games that reach it, also those that end there.
 */
games: number,
/**
 * The most played first.
 */
moves: Array<Continuation>,
/**
 * The games with the highest ratings or, for one player, the latest.
 */
examples: Array<Row>,
/**
 * The names that the query's player matched in them: the ten with the most games.
 */
players: Array<PlayerName>, };

export type Fetch = { account: Account,
/**
 * The text at the `index` of an earlier answer.
 */
index?: string | null, };

export type Findings = { pgn: string, findings: Array<string>, };

/**
 * A page of the games that match a query.
 */
export type Found = {
/**
 * How many there are on all pages.
 */
total: number,
/**
 * The latest first.
 */
games: Array<Row>,
/**
 * The names that the query's player matched in them: the ten with the most games.
 */
players: Array<PlayerName>, };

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

export type ImportReport = { added: number, duplicates: number, errors: number,
/**
 * The first few of the errors.
 */
faults: Array<string>,
/**
 * How many games are of each variant whose rules Tabiya does not have.
 */
unsupported: { [key in string]?: number }, };

/**
 * Something that a person edits.
 */
export type Item = {
/**
 * The name that its maker chose.
 */
id: string,
/**
 * What it is.
 */
kind: ItemKind,
/**
 * 1 when it is new, and one more after each write.
 */
revision: number,
/**
 * When it was written, in milliseconds since 1970.
 */
updated: number,
/**
 * Whatever its maker needs to go on with it.
 */
content: string,
/**
 * The game that lists, searches and exports see. Without one it is not listed.
 */
pgn: string | null,
/**
 * A few words for its row.
 */
status: string | null, };

/**
 * What an item is.
 */
export type ItemKind = "game" | "study" | "draft" | "terminal";

/**
 * Which item a row is.
 */
export type ItemName = {
/**
 * Its id.
 */
id: string,
/**
 * Its kind.
 */
kind: ItemKind, };

export type Kind = {
/**
 * In upper case.
 */
letter: string,
/**
 * What chooses the drawing.
 */
name: string, };

export type LatestItems = { kind: ItemKind, limit?: number | null, };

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

/**
 * A game as it was written.
 */
export type Original = {
/**
 * Its text.
 */
pgn: string,
/**
 * The same text or, if it has a fault, its legal part.
 */
legal: string,
/**
 * What is wrong with it.
 */
fault: string | null, };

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

/**
 * A name that a query's player matched.
 */
export type PlayerName = {
/**
 * As one of the games spells it.
 */
name: string,
/**
 * How many of the games have it.
 */
games: number, };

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

export type Removal = { ids: Array<string>, } | { collection: string, };

export type Renaming = { from: string, to: string, };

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
 * A game as a list shows it. Text that is unknown is empty.
 */
export type Row = {
/**
 * Its [`GameId`].
 */
id: string,
/**
 * The item that it is, unless it was imported or played in the terminal.
 */
item: ItemName | null,
/**
 * White's name.
 */
white: string,
/**
 * Black's name.
 */
black: string,
/**
 * White's rating and Black's.
 */
ratings: [number | null, number | null],
/**
 * As much of `2008.10.14` as is known.
 */
date: string,
/**
 * The `Event` tag.
 */
event: string,
/**
 * The `Round` tag.
 */
round: string,
/**
 * `1-0`, `0-1`, `1/2-1/2` or `*`.
 */
result: string,
/**
 * The opening's code.
 */
eco: string,
/**
 * The opening's name, or else the variant's.
 */
opening: string,
/**
 * The half-moves of the main line.
 */
plies: number,
/**
 * The engine's level in a game played with Tabiya, or both engines'.
 */
level: string | null,
/**
 * The time control, in minutes and seconds where it has that form.
 */
clock: string | null,
/**
 * What an item says of itself.
 */
status: string | null,
/**
 * Why only a part of it is legal.
 */
fault: string | null,
/**
 * Whether it is of a variant whose rules Tabiya does not have, so that its moves are unread.
 */
isUnsupported: boolean, };

/**
 * `standard`, `chess960`, or the name of a variant.
 */
export type Rules = { variant: string,
/**
 * The text of the file that defines it, unless it is built in.
 */
definitions?: string | null, };

/**
 * Whether a write went through.
 */
export type Saved = {
/**
 * The item's new revision, or none if it was changed or deleted meanwhile.
 */
revision: number | null,
/**
 * Whether it was deleted.
 */
isDeleted: boolean, };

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

/**
 * Conditions, all of which a game must meet. Blank text is no condition.
 */
export type Search = { words?: string | null, player?: string | null,
/**
 * The player's.
 */
side?: Side | null, collection?: string | null,
/**
 * Unless their collection is named, as in the explorer.
 */
withoutAnalyses?: boolean | null, minRating?: number | null, maxRating?: number | null,
/**
 * As in `2008`, `2008.10` or `2008-10-14`.
 */
from?: string | null, to?: string | null,
/**
 * `1-0`, `0-1`, `1/2-1/2` or `*`; for a player also `win` or `loss`.
 */
result?: string | null,
/**
 * Of chess or Chess960.
 */
place?: Place | null, offset?: number | null,
/**
 * 50 by default. At most 500 games are found, and 20,000 exported, at once.
 */
limit?: number | null, };

export type Seat = { name: string, player: Player, clock: number | null, };

export type Side = "white" | "black";

/**
 * A site that gives out its games.
 */
export type Site = "lichess" | "chesscom";

/**
 * Where an account's new games are.
 */
export type Sources = { collection: string,
/**
 * To be fetched first, and sent back.
 */
index: string | null,
/**
 * PGN, to be fetched and imported in this order. After one fails, the rest must wait.
 */
urls: Array<string>, };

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
 * Where imported games go.
 */
export type Upload = { collection: string, account?: Account | null, };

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
variant: string | null,
/**
 * False for a visitor without the key, and where the browser forbids storage.
 */
hasLibrary: boolean, };
