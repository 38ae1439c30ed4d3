//! A game on either board.

use tabiya_chess::pgn::{Board, NodeId};
use tabiya_chess::{self as chess, Color, MoveError, Outcome};

use super::{AnyError, AnyMove, AnyPosition, AnyTree, AnyVariant};
use crate::Game;

/// A game on whichever board its rules need.
///
/// ```
/// use tabiya_fairy::{AnyVariant, Catalog};
///
/// for name in ["chess", "chess960", "3check"] {
///     let mut game = AnyVariant::named(&Catalog::built_in(), name)?.start();
///     for text in ["f3", "e5", "g4", "Qh4"] {
///         game.play(game.parse_move(text)?)?;
///     }
///     assert_eq!(game.outcome().unwrap().to_string(), "Black wins by checkmate");
///     assert!(game.to_tree().to_string().contains("2. g4 Qh4# 0-1"));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyGame {
    /// Chess or Chess960.
    Chess(chess::Game),
    /// Any other rules.
    Fairy(Game),
}

impl AnyGame {
    /// A game with no moves yet.
    pub fn new(start: AnyPosition) -> AnyGame {
        match start {
            AnyPosition::Chess(start) => AnyGame::Chess(chess::Game::new(start)),
            AnyPosition::Fairy(start) => AnyGame::Fairy(Game::new(start)),
        }
    }

    /// A tree's main line.
    pub fn main_line(tree: &AnyTree) -> AnyGame {
        let mut game = AnyGame::new(tree.start().clone());
        for mv in tree.moves_to(tree.end()) {
            if mv.is_null() { game.pass() } else { game.play(mv) }
                .expect("a tree's moves are legal");
        }
        game
    }

    /// The game as a tree, with its result if the rules have ended it. The tree displays as PGN.
    pub fn to_tree(&self) -> AnyTree {
        let mut tree = AnyTree::new(self.start());
        self.moves().into_iter().try_fold(NodeId::ROOT, |node, mv| tree.add(node, mv));
        self.outcome().into_iter().for_each(|outcome| tree.set_result(outcome));
        tree
    }

    /// The game, if it is of chess or Chess960, for what only those have.
    pub fn chess(&self) -> Option<&chess::Game> {
        if let Self::Chess(game) = self { Some(game) } else { None }
    }

    /// The game, if it is of a variant.
    pub fn fairy(&self) -> Option<&Game> {
        if let Self::Fairy(game) = self { Some(game) } else { None }
    }

    /// The rules.
    pub fn variant(&self) -> AnyVariant {
        self.start().variant()
    }

    /// The position after so many half-moves, if there have been so many.
    pub fn position_after(&self, plies: usize) -> Option<AnyPosition> {
        match self {
            Self::Chess(game) => game.positions().get(plies).copied().map(AnyPosition::Chess),
            Self::Fairy(game) => game.positions().get(plies).cloned().map(AnyPosition::Fairy),
        }
    }

    /// The first position.
    pub fn start(&self) -> AnyPosition {
        self.position_after(0).expect("a game has a start")
    }

    /// The present position.
    pub fn position(&self) -> AnyPosition {
        self.position_after(self.plies()).expect("each move leads to a position")
    }

    /// The start's FEN, unless an engine that knows the rules could be told `startpos`.
    pub fn start_fen(&self) -> Option<String> {
        let is_usual = match self {
            Self::Chess(game) => *game.start() == chess::Position::START,
            Self::Fairy(game) => *game.start() == game.start().variant().start(),
        };
        (!is_usual).then(|| self.start().fen())
    }

    /// The moves played.
    pub fn moves(&self) -> Vec<AnyMove> {
        either!(self, game => game.moves().iter().map(|&mv| mv.into()).collect())
    }

    /// The same in UCI notation.
    pub fn uci_moves(&self) -> Vec<String> {
        let start = self.start();
        self.moves().into_iter().map(|mv| start.uci(mv)).collect()
    }

    /// The number of half-moves played.
    pub fn plies(&self) -> usize {
        either!(self, game => game.moves().len())
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        either!(self, game => game.position().turn())
    }

    /// The number of the move about to be played, from 1.
    pub fn move_number(&self) -> u32 {
        either!(self, game => game.position().move_number())
    }

    /// The present position as FEN.
    pub fn fen(&self) -> String {
        self.position().fen()
    }

    /// The moves that may be played now.
    pub fn legal_moves(&self) -> Vec<AnyMove> {
        self.position().legal_moves()
    }

    /// A move of this game, now or later, in UCI notation.
    pub fn uci(&self, mv: AnyMove) -> String {
        self.position().uci(mv)
    }

    /// A legal move in standard notation.
    pub fn san(&self, mv: AnyMove) -> String {
        self.position().move_text(mv)
    }

    /// [`AnyPosition::parse_uci`] in the present position.
    ///
    /// # Errors
    /// If the text is no legal move.
    pub fn parse_uci(&self, text: &str) -> Result<AnyMove, MoveError> {
        self.position().parse_uci(text)
    }

    /// [`AnyPosition::parse_move`] in the present position.
    ///
    /// # Errors
    /// If the text is not exactly one legal move.
    pub fn parse_move(&self, text: &str) -> Result<AnyMove, MoveError> {
        self.position().parse_move(text)
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If it is not legal; the game is then unchanged.
    pub fn play(&mut self, mv: AnyMove) -> Result<(), AnyError> {
        let is_played = match self {
            Self::Chess(game) => mv.chess().is_some_and(|mv| game.play(mv).is_ok()),
            Self::Fairy(game) => mv.fairy().is_some_and(|mv| game.play(mv).is_ok()),
        };
        if is_played { Ok(()) } else { Err(AnyError::Illegal(self.uci(mv))) }
    }

    /// Plays a move given in UCI notation, or passes for `0000`.
    ///
    /// # Errors
    /// If that is not legal; the game is then unchanged.
    pub fn play_uci(&mut self, text: &str) -> Result<(), AnyError> {
        if text == "0000" { self.pass() } else { self.play(self.parse_uci(text)?) }
    }

    fn pass(&mut self) -> Result<(), AnyError> {
        match self {
            Self::Chess(game) => game.play_null().map_err(|_| AnyError::Illegal("0000".into())),
            Self::Fairy(game) => game.play_text("0000").map(drop).map_err(|_| AnyError::Pass),
        }
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<AnyMove> {
        either!(self, game => game.undo().map(Into::into))
    }

    /// Takes back all but the first so many half-moves.
    pub fn truncate(&mut self, plies: usize) {
        while self.plies() > plies {
            self.undo();
        }
    }

    /// How the rules have ended the game, if they have. Draws need no claim.
    pub fn outcome(&self) -> Option<Outcome> {
        either!(self, game => game.outcome())
    }

    /// The outcome if a side's flag falls now.
    pub fn outcome_on_time(&self, flagged: Color) -> Outcome {
        either!(self, game => game.outcome_on_time(flagged))
    }

    /// Whether a side could still win, and so wins if the other runs out of time.
    pub fn can_win(&self, side: Color) -> bool {
        self.outcome_on_time(!side).winner.is_some()
    }
}

impl From<chess::Game> for AnyGame {
    fn from(game: chess::Game) -> AnyGame {
        AnyGame::Chess(game)
    }
}

impl From<Game> for AnyGame {
    fn from(game: Game) -> AnyGame {
        AnyGame::Fairy(game)
    }
}
