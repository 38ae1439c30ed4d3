//! What differs between chess and a variant.

use tabiya_chess::pgn::{self, NodeId, Tree};
use tabiya_chess::{self as chess, Color};
use tabiya_fairy as fairy;

use crate::{Ending, Notation, Verdict};

/// A game under some rules. Moves pass in and out in UCI notation.
pub trait Laws {
    fn turn(&self) -> Color;

    fn move_number(&self) -> u32;

    fn chess_position(&self) -> Option<&chess::Position> {
        None
    }

    /// Plays a move and gives its proper spelling, or says why it is illegal.
    fn play_uci(&mut self, text: &str) -> Result<String, String>;

    fn take_back(&mut self);

    /// Whether the last move restarted the count of moves without progress.
    fn has_just_progressed(&self) -> bool;

    /// Whether `color` wins if the other side's flag falls.
    fn can_win_on_time(&self, color: Color) -> bool;

    /// The result, if the rules have ended the game.
    fn verdict(&self) -> Option<Verdict>;

    /// The game as PGN, with what `notes` adds.
    fn pgn(&self, notes: &Notes) -> String;
}

/// What a record holds beside the moves.
pub struct Notes {
    pub result: pgn::GameResult,
    pub tags: pgn::Tags,
    /// One for the start and one for each move, as far as there are any.
    pub comments: Vec<String>,
    pub notation: Notation,
}

impl Notes {
    fn added_to<B: pgn::Board>(&self, mut tree: Tree<B>) -> Tree<B> {
        tree.set_result(self.result);
        self.tags.iter().for_each(|(name, value)| tree.tags_mut().set(name, value));
        let nodes: Vec<NodeId> = [NodeId::ROOT].into_iter().chain(tree.main_line()).collect();
        for (node, comment) in nodes.into_iter().zip(&self.comments) {
            if !comment.is_empty() {
                tree.annotations_mut(node).set_comment(comment);
            }
        }
        tree
    }

    fn export<B: pgn::Board>(&self, tree: &Tree<B>, uci: impl Fn(&B, B::Move) -> String) -> String {
        let spell = |board: &B, mv| self.notation.spell(board.move_text(mv), uci(board, mv));
        tree.export_with(spell).to_string()
    }
}

impl Laws for chess::Game {
    fn chess_position(&self) -> Option<&chess::Position> {
        Some(self.position())
    }

    fn turn(&self) -> Color {
        self.position().turn()
    }

    fn move_number(&self) -> u32 {
        self.position().move_number()
    }

    fn play_uci(&mut self, text: &str) -> Result<String, String> {
        let position = *self.position();
        let mv = position.parse_uci(text).map_err(|error| error.to_string())?;
        self.play(mv).map_err(|error| error.to_string())?;
        Ok(position.uci(mv).to_string())
    }

    fn take_back(&mut self) {
        self.undo();
    }

    fn has_just_progressed(&self) -> bool {
        self.position().halfmove_clock() == 0
    }

    fn can_win_on_time(&self, color: Color) -> bool {
        self.outcome_on_time(!color).winner.is_some()
    }

    fn verdict(&self) -> Option<Verdict> {
        use chess::Reason;
        let outcome = self.outcome()?;
        let ending = match outcome.reason {
            Reason::Checkmate => Ending::Checkmate,
            Reason::Stalemate => Ending::Stalemate,
            Reason::InsufficientMaterial => Ending::InsufficientMaterial,
            Reason::ThreefoldRepetition | Reason::FivefoldRepetition => Ending::Repetition,
            Reason::FiftyMoves | Reason::SeventyFiveMoves => Ending::FiftyMoves,
            _ => Ending::Other,
        };
        Some(Verdict::new(outcome.winner, ending, outcome.to_string()))
    }

    fn pgn(&self, notes: &Notes) -> String {
        let mut tree = notes.added_to(Tree::from(self));
        if let Some(opening) = tabiya_openings::Opening::of_game(self) {
            tree.tags_mut().set("ECO", opening.eco);
            tree.tags_mut().set("Opening", opening.name);
        }
        notes.export(&tree, |position, mv| position.uci(mv).to_string())
    }
}

impl Laws for fairy::Game {
    fn turn(&self) -> Color {
        self.position().turn()
    }

    fn move_number(&self) -> u32 {
        self.position().move_number()
    }

    fn play_uci(&mut self, text: &str) -> Result<String, String> {
        self.play_text(text).map(|mv| mv.to_string()).map_err(|error| error.to_string())
    }

    fn take_back(&mut self) {
        self.undo();
    }

    fn has_just_progressed(&self) -> bool {
        self.position().halfmove_clock() == 0
    }

    fn can_win_on_time(&self, color: Color) -> bool {
        self.outcome_on_time(!color).winner.is_some()
    }

    fn verdict(&self) -> Option<Verdict> {
        use fairy::Reason;
        let outcome = self.outcome()?;
        let ending = match outcome.reason {
            Reason::Checkmate => Ending::Checkmate,
            Reason::Stalemate => Ending::Stalemate,
            Reason::InsufficientMaterial => Ending::InsufficientMaterial,
            Reason::Repetition => Ending::Repetition,
            Reason::MoveLimit => Ending::MoveLimit,
            Reason::Extinction => Ending::Extinction,
            Reason::Flag => Ending::Goal,
            Reason::CheckCount => Ending::CheckCount,
            _ => Ending::Other,
        };
        Some(Verdict::new(outcome.winner, ending, outcome.to_string()))
    }

    fn pgn(&self, notes: &Notes) -> String {
        notes.export(&notes.added_to(fairy::pgn::tree_of(self)), |_, mv| mv.to_string())
    }
}
