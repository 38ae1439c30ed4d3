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
  suggest: { request: Array<string>, answer: number | null },
  predict: { request: PredictQuery, answer: Array<LikelyMove> },
  search: { request: Query, answer: Analysis },
  explain: { request: Place, answer: Explanation },
  examine: { request: Examination, answer: string },
  judge: { request: Findings, answer: Report },
  doubts: { request: Findings, answer: Array<Doubt> },
  solve: { request: Place, answer: Array<string> },
  attempt: { request: Attempt, answer: Ruling },
  define: { request: Draft, answer: Design },
  proofread: { request: string, answer: Array<FaultyVariant> },
  sketch: { request: Sketch, answer: Sketched },
  sample: { request: SelfPlay, answer: PlayedGame },
  tally: { request: Array<PlayedGame>, answer: Fairness | null },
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
  coach: { request: Pupil, answer: Coaching },
  assess: { request: Assessment, answer: null },
  grade: { request: Grading, answer: number },
  drill: { request: Drill, answer: null },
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

export type Assessment = { game: string, findings: Array<string>, };

/**
 * Asks whether a move is as good as the first of a solution.
 */
export type Attempt = { place: Place, solution: Array<string>, uci: string, };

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
 * Chooses the start, if the rules shuffle it.
 */
seed: number, };

/**
 * A legal move.
 */
export type Choice = { uci: string, san: string,
/**
 * As a screen reader should say it.
 */
words: string,
/**
 * A square, or a place in the hand such as `N@`, or `pass`.
 */
from: string, to: string,
/**
 * In castling, the rook's square.
 */
partner: string | null, promotion: Kind | null, isCapture: boolean, };

export type Coaching = {
/**
 * None if no player is known.
 */
insights: Insights | null, puzzles: Array<Exercise>, repertoires: Array<Repertoire>,
/**
 * The nodes that the pending games are to be examined with.
 */
nodes: number, };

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
line: number, column: number | null,
/**
 * How many characters from the column on are at fault; 0 if something is missing there.
 */
length: number, text: string, };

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

/**
 * A move that a repertoire does not have.
 */
export type Departure = {
/**
 * The repertoire's moves up to there.
 */
line: string,
/**
 * Such as `3... Nf6`.
 */
played: string,
/**
 * The moves that it has, in standard notation.
 */
expected: Array<string>,
/**
 * Whether the player made the move, and not their opponent.
 */
isOwn: boolean,
/**
 * The number of each game, and its half-moves before that one.
 */
games: Array<[string, number]>, };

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

/**
 * A half-move to examine. Before there are any findings, each is one.
 */
export type Doubt = { ply: number, effort: number, };

export type Draft = {
/**
 * Without any, the variant is a built-in one.
 */
definitions: string | null,
/**
 * The variant to show, if there is such a one.
 */
variant: string | null,
/**
 * The names that stood beside it. If it is gone, a name that is new is taken for its own,
 * and otherwise the first variant is shown.
 */
others?: Array<string> | null, };

/**
 * Makes a game a repertoire, or no longer one.
 */
export type Drill = { game: string, side: Side, isDrilled: boolean, };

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
export type Examination = { pgn: string, ply: number, effort?: number | null,
/**
 * For the first search; 100,000 by default.
 */
nodes?: number | null, };

/**
 * A position to solve. Moves are in UCI notation.
 */
export type Exercise = {
/**
 * The name under which it is graded.
 */
card: string,
/**
 * When it should come back, in milliseconds since 1970. A new one has no time.
 */
due: number | null,
/**
 * The number of the game that it is from.
 */
game: string,
/**
 * Whether castling is that of Chess960.
 */
isChess960: boolean,
/**
 * Where `moves` start.
 */
fen: string,
/**
 * They lead to the position.
 */
moves: Array<string>,
/**
 * The solver's moves, with the answers between them.
 */
solution: Array<string>,
/**
 * In a repertoire, the other moves that it has here.
 */
alternatives: Array<string>,
/**
 * The error that was made here.
 */
played: string | null,
/**
 * What may be said beforehand.
 */
task: string,
/**
 * What is said afterwards.
 */
moral: string,
/**
 * The name of a puzzle's motif.
 */
motif: string | null,
/**
 * The probability that a player rated 1500 would play a puzzle's whole solution in a game.
 */
ease: number | null, };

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

/**
 * What such games say of a variant. The results are those of the side that moves first.
 */
export type Fairness = { first: Side, wins: number, draws: number, losses: number,
/**
 * From 0 to 1, as is the draw rate.
 */
score: Interval, drawRate: Interval, moves: Interval, endings: string, };

export type FaultyVariant = { name: string, error: Complaint, };

export type Fetch = { account: Account,
/**
 * The text at the `index` of an earlier answer.
 */
index?: string | null, };

/**
 * The mistakes and blunders of one kind, or among one kind of move.
 */
export type Figure = {
/**
 * A motif's, a phase's or an opening's name.
 */
name: string,
/**
 * A heading for it.
 */
title: string,
/**
 * The games in its sample. For a motif, those in which it came up.
 */
games: number,
/**
 * The player's moves in its sample.
 */
moves: number,
/**
 * The points of winning chances that its mistakes lost together.
 */
cost: number,
/**
 * Whether there are enough cases to call it a habit.
 */
isHabit: boolean,
/**
 * The indices of its mistakes, the worst first.
 */
mistakes: Array<number>, };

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
 * A piece in hand is listed as in `N@`.
 */
premoves: { [key in string]?: Array<string> }, };

/**
 * How an exercise went.
 */
export type Grade = "again" | "hard" | "good";

export type Grading = { card: string, grade: Grade,
/**
 * In milliseconds since 1970.
 */
now: number, };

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
 * What a player's latest games show. Errors here are mistakes and blunders.
 */
export type Insights = {
/**
 * Whose games they are.
 */
player: string,
/**
 * How many have been reviewed, which are those that the figures rest on.
 */
games: number,
/**
 * The numbers of those that still wait for a review, the latest first.
 */
pending: Array<string>,
/**
 * The player's moves in the reviewed games.
 */
moves: number,
/**
 * The mean of the games' accuracies.
 */
accuracy: number | null,
/**
 * A sentence on each figure that is a habit.
 */
habits: Array<string>,
/**
 * By what was allowed or missed, the dearest first.
 */
motifs: Array<Figure>,
/**
 * In the opening, the middlegame and the endgame.
 */
phases: Array<Figure>,
/**
 * By opening and colour, over the first 15 moves, the dearest first.
 */
openings: Array<Figure>,
/**
 * By the time that was left, in games with clocks.
 */
clock: Array<Figure>,
/**
 * Stretches of games, the earliest first.
 */
trend: Array<Stretch>,
/**
 * By how many points accuracy has risen from the earlier half of the games to the later, if
 * that is more than chance.
 */
progress: number | null,
/**
 * What the figures' indices refer to.
 */
mistakes: Array<Mistake>, };

/**
 * An estimate with its 95% interval.
 */
export type Interval = { value: number, low: number, high: number, };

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

export type LikelyMove = { step: Step, probability: number, };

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

export type Manner = "leap" | "ride" | "lame" | "hop" | "grasshop";

/**
 * What a piece can do on a square near it.
 */
export type Mark = { right: number, ahead: number, moves: boolean, captures: boolean, manner: Manner,
/**
 * Whether only a piece on its first squares gets there.
 */
isInitial: boolean, };

/**
 * A mistake or a blunder.
 */
export type Mistake = {
/**
 * The game's number.
 */
game: string,
/**
 * Its players and date.
 */
title: string,
/**
 * The half-moves before it.
 */
ply: number,
/**
 * Where it was played.
 */
fen: string,
/**
 * The move and its reason, as in "12... Nf6?? allows mate in 1 with Qxf7#. g6 was best."
 */
verdict: string,
/**
 * The move and the best one, in UCI notation.
 */
uci: [string, string],
/**
 * Whether it missed something, rather than allowed it.
 */
isMissed: boolean,
/**
 * The tactic's moves and attacks.
 */
arrows: Array<[string, string]>,
/**
 * The points of winning chances that it lost.
 */
loss: number, };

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
definitions: string | null,
/**
 * Definitions to fall back on, if the tag names none of those and no built-in variant.
 */
draft?: string | null, };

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

/**
 * The page only hands it back.
 */
export type PlayedGame = { sample: unknown, };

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
value: number | null, marks: Array<Mark>,
/**
 * Its moves, if it is a custom piece that a sketch can hold.
 */
strides: Array<Stride> | null, };

/**
 * Asks what people of a rating would play.
 */
export type PredictQuery = { place: Place, rating: number, };

/**
 * Asks for the move of the engine whose turn it is.
 */
export type Prompt = { game: SavedGame, seed: number, };

export type Pupil = {
/**
 * Blank for the player who is in most of the games.
 */
player: string,
/**
 * How many of their latest games the insights are about.
 */
games: number, };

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
reason: string | null, score: Score, best: Array<Step>,
/**
 * Whether the reason is about the best move. A stored review may lack this.
 */
isMissed?: boolean | null,
/**
 * The tactic's moves and attacks. A stored review may lack these.
 */
arrows?: Array<[string, string]> | null,
/**
 * For an error, the best line to the end of its tactic. A stored review may lack it.
 */
solution?: Array<string> | null,
/**
 * For an error, a sentence on how many people would make it. A stored review may lack it.
 */
likelihood?: string | null, };

export type Removal = { ids: Array<string>, } | { collection: string, };

export type Renaming = { from: string, to: string, };

/**
 * A game's variations, as one side means to play them.
 */
export type Repertoire = {
/**
 * The game's number.
 */
game: string,
/**
 * Whether it is for White.
 */
isWhite: boolean,
/**
 * Its players or event, or else its first moves.
 */
title: string,
/**
 * Each position in which that side has a move, line by line.
 */
exercises: Array<Exercise>,
/**
 * Where the player's games left it: by their own moves first, then the commonest first.
 */
departures: Array<Departure>, };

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
 * What an attempt comes to.
 */
export type Ruling = {
/**
 * Why it is wrong, in words that read on from the move.
 */
fault: string | null,
/**
 * The moves that remain after a right one, the opponent's first.
 */
rest: Array<string>, };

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
kinds: Array<Kind>,
/**
 * How the game is won, in sentences. Chess has none.
 */
objectives: Array<string>,
/**
 * Whether these rules shuffle the start, so that the king may castle from any file.
 */
isShuffled: boolean, pieces: Array<Piece>, checked: Array<string>,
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

/**
 * Asks for one game of the engine against itself.
 */
export type SelfPlay = { rules: Rules,
/**
 * For each move.
 */
nodes: number,
/**
 * From 0. Each number gives another game.
 */
number: number, };

export type Side = "white" | "black";

/**
 * A site that gives out its games.
 */
export type Site = "lichess" | "chesscom";

/**
 * A piece that is being made by clicking its squares.
 */
export type Sketch = { definitions: string, variant: string, letter: string,
/**
 * The letter of the pieces whose squares it takes at the start.
 */
replaces: string | null, strides: Array<Stride>, };

export type Sketched = { betza: string, marks: Array<Mark>,
/**
 * In pawns.
 */
value: number | null,
/**
 * The text with the piece in it, unless there is a problem.
 */
definitions: string | null, problem: string | null, };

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
 * What it may drop, the most valuable first.
 */
hand: Array<Kind>,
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

/**
 * Some games in a row.
 */
export type Stretch = {
/**
 * Their mistakes, under their dates.
 */
figure: Figure,
/**
 * The mean of their accuracies.
 */
accuracy: number | null, };

/**
 * The first step of a move, and how a piece moves and captures by it.
 */
export type Stride = { right: number, ahead: number, moves: Manner | null, captures: Manner | null, };

export type Term = { name: string, white: number, black: number, net: number, };

export type Thought = { uci: string, score: Score,
/**
 * How long a person might have taken over it.
 */
milliseconds: number, };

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
