//! One sentence on why a move was an error or deserves praise. Each says only what the search's
//! lines show, and reads on from the move: "Nf6 allows mate in 1 with Qxf7#".

mod features;
mod positional;
mod tactical;
mod variant;

use tabiya_chess::{Game, Move, Square};
use tabiya_fairy::{AnyGame, AnyMove};
use tabiya_search::{Score, Verdict};

use super::chances::winning_chances;
use super::comparison::Comparison;
use super::judgement::WINNING;
use super::tactics::Idea;
use super::variation::Variation;
use super::{Motif, Praise};
use crate::tabletop::Cell;

/// With these chances a side stands better.
const BETTER: f64 = 58.0;
/// A longer mate teaches less than the material that goes first.
pub const TELLING_MATE: i32 = 6;

/// Why a move was an error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation<M = AnyMove, S = Cell> {
    /// It reads on from the move.
    pub text: String,
    /// What the text is about.
    pub motif: Motif,
    /// Whether the text is about the best move, and so gives that away.
    pub is_missed: bool,
    /// The moves that show it, from the position in which the error was made.
    pub line: Vec<M>,
    /// The moves and attacks to draw.
    pub arrows: Vec<(S, S)>,
    /// Every tactic in that line, under Lichess's theme names.
    pub motifs: Vec<&'static str>,
}

type ChessExplanation = Explanation<Move, Square>;

/// An error, with the play after it and after the best move.
struct Case<'a> {
    game: &'a Game,
    played: Variation,
    best: Variation,
    score: Score,
    best_score: Score,
}

/// Why the move played in the game's current position was worse than the best.
pub fn blame(game: &AnyGame, comparison: &Comparison) -> Explanation {
    let why = match game {
        AnyGame::Chess(game) => blame_in_chess(game, &comparison.of_chess()),
        AnyGame::Fairy(game) => return variant::blame(game, &comparison.played, comparison.best()),
    };
    let Explanation { text, motif, is_missed, line, arrows, motifs } = why;
    let line = line.into_iter().map(Into::into).collect();
    let arrows = arrows.into_iter().map(|(from, to)| (from.into(), to.into())).collect();
    Explanation { text, motif, is_missed, line, arrows, motifs }
}

fn blame_in_chess(game: &Game, comparison: &Comparison<Move>) -> ChessExplanation {
    let (played, best) = (&comparison.played, comparison.best());
    let case = Case {
        game,
        played: Variation::new(game.position(), &played.moves),
        best: Variation::new(game.position(), &best.moves),
        score: played.score,
        best_score: best.score,
    };
    tactical::explain(&case).unwrap_or_else(|| positional::explain(&case))
}

pub fn commend(praise: Praise, comparison: &Comparison<Move>) -> String {
    let line = &comparison.played;
    match (praise, line.score.verdict()) {
        (Praise::Sacrifice, Verdict::Mate(moves)) => {
            format!("sacrifices the {} for mate in {moves}", line.moves[0].role())
        }
        (Praise::Sacrifice, _) => format!("is a sound sacrifice of the {}", line.moves[0].role()),
        (Praise::OnlyMove, _) => match winning_chances(line.score) {
            WINNING.. => "is the only move that wins".into(),
            BETTER.. => "is the only move that keeps the advantage".into(),
            _ => "is the only move that holds".into(),
        },
    }
}

impl Case<'_> {
    /// An explanation that a line bears out, with no arrows yet.
    fn explanation(&self, text: String, motif: Motif, line: &Variation) -> ChessExplanation {
        let is_missed = line.moves[0] != self.played.moves[0];
        Explanation {
            text,
            motif,
            is_missed,
            line: line.moves.clone(),
            arrows: Vec::new(),
            motifs: Vec::new(),
        }
    }
}

impl ChessExplanation {
    /// Draws one side's moves from `first` up to an idea, and then the idea.
    fn drawing(self, line: &Variation, first: usize, idea: &Idea) -> ChessExplanation {
        let moves =
            line.moves[first..=idea.ply].iter().step_by(2).map(|mv| (mv.from(), mv.destination()));
        Explanation { arrows: moves.chain(idea.arrows.iter().copied()).collect(), ..self }
    }
}

/// "Nc7+ forks …", or "after Rxe8+ Kxe8, Nc7+ forks …" if moves from `first` on come before it.
fn tell(line: &Variation, first: usize, Idea { ply, words, .. }: &Idea) -> String {
    match ply.cmp(&first) {
        std::cmp::Ordering::Less => format!("it {words}"),
        std::cmp::Ordering::Equal => format!("{} {words}", line.san(*ply, *ply)),
        std::cmp::Ordering::Greater => {
            format!("after {}, {} {words}", line.san(first, ply - 1), line.san(*ply, *ply))
        }
    }
}
