//! What a GUI says to an engine.

use std::fmt;

use crate::words::{OneLine, Words, write_field, write_moves};

/// A line from the GUI to the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `uci`: say who you are and which options you have.
    Uci,
    /// `debug on` or `debug off`.
    Debug(bool),
    /// `isready`: answer `readyok` once earlier commands are dealt with.
    IsReady,
    /// `setoption name … value …`.
    SetOption {
        /// The option's name, with single spaces.
        name: String,
        /// The value as written; none for a button.
        value: Option<String>,
    },
    /// `ucinewgame`: forget the last game.
    NewGame,
    /// `position`: the game to search next.
    Position {
        /// The start, or none for `startpos`. It is empty if the command gave neither.
        fen: Option<String>,
        /// The moves played since.
        moves: Vec<String>,
    },
    /// `go`: start searching.
    Go(Go),
    /// `go perft N`: count move paths. An extension that many engines share.
    Perft(u32),
    /// `d`: draw the position. An extension that many engines share.
    Draw,
    /// `stop`: give your move now.
    Stop,
    /// `ponderhit`: the expected move was played, so the clock now runs.
    PonderHit,
    /// `quit`.
    Quit,
}

/// The arguments of `go`. Times are in milliseconds; some GUIs send negative ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// `searchmoves`: consider only these.
    pub search_moves: Vec<String>,
    /// `ponder`: think on the opponent's time.
    pub ponder: bool,
    /// `wtime`.
    pub white_time: Option<i64>,
    /// `btime`.
    pub black_time: Option<i64>,
    /// `winc`.
    pub white_increment: Option<i64>,
    /// `binc`.
    pub black_increment: Option<i64>,
    /// `movestogo`: moves until the next time control.
    pub moves_to_go: Option<u32>,
    /// `depth`, in half-moves.
    pub depth: Option<u32>,
    /// `nodes`.
    pub nodes: Option<u64>,
    /// `mate`: look for a mate in this many moves.
    pub mate: Option<u32>,
    /// `movetime`.
    pub move_time: Option<i64>,
    /// `infinite`: search until `stop`.
    pub infinite: bool,
}

impl Command {
    /// Reads a line. As the specification asks, unknown words are skipped; a line with no known
    /// command gives `None`.
    pub fn parse(line: &str) -> Option<Command> {
        let mut words = Words::new(line);
        loop {
            return Some(match &*words.keyword()? {
                "uci" => Command::Uci,
                "debug" => Command::Debug(words.keyword().as_deref() != Some("off")),
                "isready" => Command::IsReady,
                "setoption" => parse_option(words),
                "ucinewgame" => Command::NewGame,
                "position" => parse_position(words),
                "go" => parse_go(words),
                "d" => Command::Draw,
                "stop" => Command::Stop,
                "ponderhit" => Command::PonderHit,
                "quit" => Command::Quit,
                _ => continue,
            });
        }
    }
}

fn parse_option(mut words: Words<'_>) -> Command {
    words.until(&["name", "Name", "NAME"]);
    words.next();
    // "Value" is a word in some options' names, so it divides only where nothing else does.
    let (mut all, last) = (words, words.last());
    let has_keyword = all.any(|word| word == "value") || last == Some("Value");
    let keywords: &[&str] = if has_keyword { &["value"] } else { &["Value", "VALUE"] };
    let name: Vec<&str> = Words::new(words.until(keywords)).collect();
    let value = words.next().map(|_| words.rest().to_owned());
    Command::SetOption { name: name.join(" "), value }
}

fn parse_position(mut words: Words<'_>) -> Command {
    let kind = std::iter::from_fn(|| words.next_if(is_of_start))
        .find(|word| word.eq_ignore_ascii_case("startpos") || word.eq_ignore_ascii_case("fen"));
    let is_standard = kind.is_some_and(|word| word.eq_ignore_ascii_case("startpos"));
    let fen = Some(take_fen(&mut words)).filter(|_| !is_standard);
    words.next_if(|word| word.eq_ignore_ascii_case("moves"));
    Command::Position { fen, moves: words.map(str::to_owned).collect() }
}

/// A forgotten "moves" must not lose the moves.
fn is_of_start(word: &str) -> bool {
    !word.eq_ignore_ascii_case("moves") && !looks_like_move(word)
}

/// Takes the words before the moves, and gives those that a FEN has room for.
fn take_fen(words: &mut Words<'_>) -> String {
    const FIELDS: usize = 6;
    const EN_PASSANT: usize = 3;
    let is_counter = |word: &str| word != "0000" && word.starts_with(|c: char| c.is_ascii_digit());
    let mut fields = Vec::new();
    loop {
        // A variant's en passant field may name two squares. No move has a counter after it.
        let mut ahead = *words;
        let names_squares = fields.len() == EN_PASSANT
            && ahead.next().is_some_and(looks_like_move)
            && ahead.next().is_some_and(is_counter);
        let Some(field) = words.next_if(|word| names_squares || is_of_start(word)) else { break };
        fields.push(field);
    }
    // A count of checks, such as `3+3` or `+1+0`, is one field more.
    let mut counters = fields.iter().take(FIELDS + 1).skip(EN_PASSANT + 1);
    let counts_checks = counters.any(|field| field.contains('+'));
    fields.truncate(FIELDS + usize::from(counts_checks));
    fields.join(" ")
}

fn looks_like_move(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', rest @ ..] if rest.len() <= 1)
}

fn is_go_keyword(word: &str) -> bool {
    const KEYWORDS: &str = "perft searchmoves ponder wtime btime winc binc movestogo depth nodes mate movetime infinite";
    KEYWORDS.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(word))
}

fn parse_go(mut words: Words<'_>) -> Command {
    let mut go = Go::default();
    while let Some(keyword) = words.keyword() {
        match &*keyword {
            "perft" => return Command::Perft(words.small_unsigned().unwrap_or(1)),
            "searchmoves" => {
                while let Some(word) = words.next_if(|word| !is_go_keyword(word)) {
                    go.search_moves.push(word.to_owned());
                }
            }
            "ponder" => go.ponder = true,
            "wtime" => go.white_time = words.integer(),
            "btime" => go.black_time = words.integer(),
            "winc" => go.white_increment = words.integer(),
            "binc" => go.black_increment = words.integer(),
            "movestogo" => go.moves_to_go = words.small_unsigned(),
            "depth" => go.depth = words.small_unsigned(),
            "nodes" => go.nodes = words.unsigned(),
            "mate" => go.mate = words.small_unsigned(),
            "movetime" => go.move_time = words.integer(),
            "infinite" => go.infinite = true,
            _ => {}
        }
    }
    Command::Go(go)
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Uci => f.write_str("uci"),
            Command::Debug(on) => f.write_str(if *on { "debug on" } else { "debug off" }),
            Command::IsReady => f.write_str("isready"),
            Command::SetOption { name, value } => {
                write!(f, "setoption name {}", OneLine(name))?;
                write_field(f, "value", value.as_deref().map(OneLine))
            }
            Command::NewGame => f.write_str("ucinewgame"),
            Command::Position { fen, moves } => {
                match fen {
                    Some(fen) => write!(f, "position fen {}", OneLine(fen))?,
                    None => f.write_str("position startpos")?,
                }
                write_moves(f, "moves", moves)
            }
            Command::Go(go) => go.fmt(f),
            Command::Perft(depth) => write!(f, "go perft {depth}"),
            Command::Draw => f.write_str("d"),
            Command::Stop => f.write_str("stop"),
            Command::PonderHit => f.write_str("ponderhit"),
            Command::Quit => f.write_str("quit"),
        }
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.ponder { "go ponder" } else { "go" })?;
        write_field(f, "wtime", self.white_time)?;
        write_field(f, "btime", self.black_time)?;
        write_field(f, "winc", self.white_increment)?;
        write_field(f, "binc", self.black_increment)?;
        write_field(f, "movestogo", self.moves_to_go)?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "mate", self.mate)?;
        write_field(f, "movetime", self.move_time)?;
        f.write_str(if self.infinite { " infinite" } else { "" })?;
        // Last, because many engines take the rest of the line as moves.
        write_moves(f, "searchmoves", &self.search_moves)
    }
}
