//! What a player's surroundings need to know of a game, whatever its rules.

use std::error::Error;
use std::sync::atomic::AtomicBool;

use tabiya_chess::{Color, Game, Move, Position, Setup, Variant};
use tabiya_fairy as fairy;

/// Why something was refused, in words for the user.
pub type Fault = Box<dyn Error + Send + Sync>;

/// A game in progress. It is consulted once a move, so it need not be fast.
pub trait Rules: Clone + Send + 'static {
    /// A move.
    type Move: Copy + Eq + Send + 'static;

    /// A game from a FEN or from the usual start, with a note for each repair that the FEN needed.
    ///
    /// # Errors
    /// If the position cannot be played.
    fn set_up(fen: Option<&str>, chess960: bool) -> Result<(Self, Vec<String>), Fault>;

    /// The side to move.
    fn turn(&self) -> Color;

    /// The moves that may be played now.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Whether the side to move, if it has no move, has lost.
    fn is_mated(&self) -> bool;

    /// Whether the side to move, if it has no move, has won.
    fn has_won(&self) -> bool {
        false
    }

    /// The legal move that `text` means in UCI notation.
    ///
    /// # Errors
    /// If there is none.
    fn read_move(&self, text: &str) -> Result<Self::Move, Fault>;

    /// A move of this game, now or later, in UCI notation.
    fn write_move(&self, mv: Self::Move) -> String;

    /// Plays a move given in UCI notation, or passes for `0000`.
    ///
    /// # Errors
    /// If the move is not legal; the game is then unchanged.
    fn play_uci(&mut self, text: &str) -> Result<(), Fault>;

    /// The position as lines of text, for someone debugging.
    fn describe(&self) -> String;

    /// Each legal move, with the number of sequences of `depth` moves that start with it.
    ///
    /// # Errors
    /// If the depth is out of reach, or `stop` is set. Only the UCI server asks, so chess counts
    /// only with the feature `server`.
    fn divide(&self, depth: u32, stop: &AtomicBool) -> Result<Vec<(Self::Move, u64)>, Fault> {
        let _ = (depth, stop);
        Err("move paths cannot be counted under these rules".into())
    }
}

impl Rules for Game {
    type Move = Move;

    fn set_up(fen: Option<&str>, chess960: bool) -> Result<(Game, Vec<String>), Fault> {
        let variant = if chess960 { Variant::Chess960 } else { Variant::Standard };
        let read = match fen {
            Some(fen) => Position::read_fen(fen, variant)?,
            None => Setup { variant, ..Position::START.setup() }.validate()?,
        };
        Ok((Game::new(read.position), read.repairs.iter().map(ToString::to_string).collect()))
    }

    fn turn(&self) -> Color {
        self.position().turn()
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.position().legal_moves().to_vec()
    }

    fn is_mated(&self) -> bool {
        self.position().is_checkmate()
    }

    fn read_move(&self, text: &str) -> Result<Move, Fault> {
        Ok(self.position().parse_uci(text)?)
    }

    fn write_move(&self, mv: Move) -> String {
        self.position().uci(mv).to_string()
    }

    fn play_uci(&mut self, text: &str) -> Result<(), Fault> {
        Ok(if text == "0000" { self.play_null() } else { self.play(self.read_move(text)?) }?)
    }

    fn describe(&self) -> String {
        let position = self.position();
        let checkers: String =
            position.checkers().into_iter().map(|square| format!(" {square}")).collect();
        format!(
            "{position}\n\nFen: {}\nKey: {:016X}\nCheckers:{checkers}",
            position.fen(),
            position.key()
        )
    }

    #[cfg(feature = "server")]
    fn divide(&self, depth: u32, stop: &AtomicBool) -> Result<Vec<(Move, u64)>, Fault> {
        use tabiya_chess::perft;
        if depth > perft::MAX_DEPTH {
            return Err(format!("the depth is {depth}; the most is {}", perft::MAX_DEPTH).into());
        }
        let mut options = perft::Options::default();
        (options.threads, options.stop) = (1, Some(stop));
        Ok(perft::divide_in_parallel(self.position(), depth, options)?)
    }
}

/// A game of a variant is set up through its [`Variant`](fairy::Variant). `set_up` is told of none,
/// and gives the built-in `chess`.
impl Rules for fairy::Game {
    type Move = fairy::Move;

    fn set_up(fen: Option<&str>, _: bool) -> Result<(Self, Vec<String>), Fault> {
        set_up_variant(&fairy::Catalog::built_in().variant("chess")?, fen)
    }

    fn turn(&self) -> Color {
        self.position().turn()
    }

    fn legal_moves(&self) -> Vec<fairy::Move> {
        self.position().legal_moves()
    }

    fn is_mated(&self) -> bool {
        self.position().outcome().is_some_and(|outcome| outcome.winner == Some(!self.turn()))
    }

    fn has_won(&self) -> bool {
        self.position().outcome().is_some_and(|outcome| outcome.winner == Some(self.turn()))
    }

    fn read_move(&self, text: &str) -> Result<fairy::Move, Fault> {
        Ok(self.position().parse_move(text)?)
    }

    fn write_move(&self, mv: fairy::Move) -> String {
        mv.to_string()
    }

    fn play_uci(&mut self, text: &str) -> Result<(), Fault> {
        if text == "0000" {
            return Err("a side cannot pass in a variant".into());
        }
        Ok(self.play_text(text).map(drop)?)
    }

    fn describe(&self) -> String {
        let position = self.position();
        let (name, fen, key) = (position.variant().name(), position.fen(), position.key());
        format!("{position}\n\nVariant: {name}\nFen: {fen}\nKey: {key:016X}")
    }

    fn divide(&self, depth: u32, stop: &AtomicBool) -> Result<Vec<(fairy::Move, u64)>, Fault> {
        Ok(fairy::perft::divide(self.position(), depth, stop)?)
    }
}

pub(crate) fn set_up_variant(
    variant: &fairy::Variant,
    fen: Option<&str>,
) -> Result<(fairy::Game, Vec<String>), Fault> {
    let Some(fen) = fen else { return Ok((fairy::Game::new(variant.start()), Vec::new())) };
    let read = variant.read_fen(fen)?;
    Ok((fairy::Game::new(read.position), read.repairs.iter().map(ToString::to_string).collect()))
}
