//! Why a game cannot be read.

use std::{boxed::Box, fmt, io, string::String};

use super::limits;
use crate::{FenError, MoveError};

/// A game that cannot be read, and where the trouble is.
#[derive(Debug)]
#[non_exhaustive]
pub struct Error {
    /// The game's number in its file, from 1. Broken games count; stray text does not.
    pub game: u64,
    /// The line in the file, from 1.
    pub line: u64,
    /// The number of the move that was due, if the trouble is among the moves.
    pub move_number: Option<u32>,
    /// What is wrong.
    pub fault: Fault,
}

impl Error {
    /// The message without its line, for a caller who puts `file:line:` before it.
    pub fn message(&self) -> impl fmt::Display {
        fmt::from_fn(|f| match (&self.fault, self.move_number) {
            (Fault::StrayText(_), _) => write!(f, "{}", self.fault),
            (fault, None) => write!(f, "game {}: {fault}", self.game),
            (fault, Some(number)) => write!(f, "game {}, move {number}: {fault}", self.game),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message())
    }
}

impl std::error::Error for Error {}

/// What is wrong with a game. Text from the input is shortened if it was long.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The input failed, and reading has ended.
    #[error(transparent)]
    Io(io::Error),
    /// Text between games has neither tags nor moves, as a title does. No game is lost with it.
    #[error("{0:?} is not part of a game")]
    StrayText(String),
    /// What stands between games is not text, as when it is UTF-32, or only a part of the input is
    /// UTF-16. Any games in it are lost.
    #[error(
        "the text from here is binary or in another encoding; save each part of the file as UTF-8"
    )]
    Encoding,
    /// Text that should be one game is none, or several.
    #[error("the text must hold exactly one game")]
    NotOneGame,
    /// A line among the tags is not one.
    #[error("{0:?} is not a tag; one looks like [White \"Tal\"]")]
    Tag(String),
    /// The `Variant` tag names other rules.
    #[error("unsupported variant {0:?}; only standard chess and Chess960 are read")]
    Variant(String),
    /// The `FEN` tag is faulty.
    #[error("FEN tag: {0}")]
    Fen(FenError),
    /// The `SetUp` tag of a Chess960 game promises a position that is not there.
    #[error("the SetUp tag is \"1\", but there is no FEN tag to give the position")]
    MissingFen,
    /// A word is not exactly one legal move.
    #[error("{0}{hint}", hint = move_hint(.0))]
    Move(MoveError),
    /// A move is illegal from the usual start, which the `SetUp` tag says is not the game's.
    #[error("{0}; {missing}", missing = Fault::MissingFen)]
    MoveWithoutFen(MoveError),
    /// A word is not exactly one legal move in the language that fits the game best.
    #[error("{0}; the piece letters were read as {1}")]
    ForeignMove(MoveError, &'static str),
    /// A move has these two meanings, each with its language.
    #[error("the piece letters are ambiguous: {} or {}; write K, Q, R, B and N, and pawns in lower case", .0[0], .0[1])]
    Languages(Box<[String; 2]>),
    /// A letter is either a glyph before a pawn's move, or a piece apart from its square.
    #[error("\"{0} {1}\" is ambiguous: write {0}{1} for a piece's move, or the glyph with a $")]
    LooseLetter(String, String),
    /// A `$` is not followed by a glyph's number.
    #[error("{0:?} is not a glyph; they run from $0 to $255")]
    Glyph(String),
    /// A game with no tags starts at a later move than the first.
    #[error("the moves start at number {0}, with no FEN tag to give the position")]
    LateStart(u32),
    /// A comment runs to the end of the game.
    #[error("the comment that opens here has no \"}}\"")]
    OpenComment,
    /// A variation runs to the end of the game.
    #[error("the variation that opens here has no \")\"")]
    OpenVariation,
    /// A bracket closes nothing.
    #[error("\"{0}\" closes nothing")]
    Unopened(char),
    /// A variation comes before any move that it could replace.
    #[error("a variation must follow the move that it replaces")]
    EarlyVariation,
    /// Moves follow the result.
    #[error("the game goes on after its result")]
    AfterResult,
    /// The game is beyond [`limits::GAME_BYTES`].
    #[error("the game is longer than {} MiB", limits::GAME_BYTES >> 20)]
    GameTooLong,
    /// A word is beyond [`limits::WORD_BYTES`].
    #[error("a word is longer than {} bytes", limits::WORD_BYTES)]
    WordTooLong,
    /// A tag is beyond [`limits::TAG_BYTES`].
    #[error("a tag is longer than {} bytes", limits::TAG_BYTES)]
    TagTooLong,
    /// The tags are beyond [`limits::TAGS`].
    #[error("the game has more than {} tags", limits::TAGS)]
    TooManyTags,
    /// A line is beyond [`limits::PLIES`].
    #[error("the game is longer than {} half-moves", limits::PLIES)]
    TooManyMoves,
    /// Variations are beyond [`limits::VARIATION_DEPTH`].
    #[error("variations are nested more than {} deep", limits::VARIATION_DEPTH)]
    TooDeep,
}

/// The usual causes are prose outside braces, and piece letters of no known language.
fn move_hint(error: &MoveError) -> &'static str {
    match error {
        MoveError::Invalid { .. } => "; pieces are K, Q, R, B and N, and comments go in { }",
        _ => "",
    }
}
