//! A game's review, made from its findings.

use std::collections::HashSet;

use tabiya_chess::Color;
use tabiya_chess::pgn::{Board, Glyph};
use tabiya_engine::people::Observer;
use tabiya_fairy::{AnyGame, AnyMove, AnyPosition};
use tabiya_openings::Opening;
use tabiya_search::Score;

use super::chances::{game_accuracy, move_accuracy, volatility, winning_chances};
use super::comparison::Comparison;
use super::{Explanation, Finding, Judgement, Likelihood, Praise, Subject, puzzle, reasons};
use crate::Fault;

/// The half-moves of a line that are shown. A search is less sure of each than of the one before.
const SHOWN_PLIES: usize = 8;

/// A reviewed game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    pub subject: Subject,
    /// The name of its last named position.
    pub opening: Option<Opening>,
    /// Each move of its main line.
    pub moves: Vec<ReviewedMove>,
    /// The nodes that were searched.
    pub nodes: u64,
}

/// What a review says of one move. Scores and chances are the mover's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The position in which it was played.
    pub position: AnyPosition,
    /// The move.
    pub played: AnyMove,
    /// How good it was.
    pub judgement: Judgement,
    /// What was special about it, in chess.
    pub praise: Option<Praise>,
    /// For an error or a praised move, a sentence that reads on from it: "allows mate in 2".
    pub reason: Option<String>,
    /// For an error, what that sentence rests on.
    pub explanation: Option<Explanation>,
    /// For an error in chess, how likely people are to make it.
    pub likelihood: Option<Likelihood>,
    /// The best line, up to the end of its tactic.
    pub solution: Vec<AnyMove>,
    /// Whether the best move is so far ahead of all others that the position makes a puzzle.
    pub is_puzzle: bool,
    /// The best move and the play expected after it. It is never empty.
    pub best_line: Vec<AnyMove>,
    /// The move played and the play expected after it.
    pub played_line: Vec<AnyMove>,
    /// The best move's score.
    pub best_score: Score,
    /// The played move's score.
    pub score: Score,
}

impl Review {
    /// Judges a game, given the finding for each of its moves in order.
    ///
    /// # Errors
    /// If the findings are not those of this game.
    pub fn new(subject: Subject, findings: &[Finding]) -> Result<Review, Fault> {
        let played = subject.game.moves();
        let comparisons = Comparison::all(&subject, findings)?;
        let positions = subject.game.chess().map_or(&[][..], |game| game.positions());
        let (named, mut seen) = (Opening::last_in(positions), HashSet::new());
        // Moves that go round in a circle are no theory, wherever they lead afterwards.
        let direct = positions.iter().take_while(|position| seen.insert(position.key())).count();
        let theory = Opening::last_in(&positions[..direct]).map_or(0, |(plies, _)| plies);

        let (mut game, mut moves) = (AnyGame::new(subject.game.start()), Vec::new());
        let mut observer = Observer::new()?;
        for (ply, comparison) in comparisons.iter().enumerate() {
            let mut mv = ReviewedMove::new(&game, comparison, ply < theory);
            if let Some(game) = game.chess().filter(|_| mv.judgement.is_error()) {
                let lines = comparison.of_chess();
                let pair = [lines.played.moves[0], lines.best().moves[0]];
                mv.likelihood =
                    Some(Likelihood::of(&mut observer, game, subject.rating(mv.side()), pair));
            }
            moves.push(mv);
            game.play(played[ply])?;
        }
        let nodes = findings.iter().map(Finding::nodes).fold(0, u64::saturating_add);
        Ok(Review { subject, opening: named.map(|(_, opening)| opening), moves, nodes })
    }

    /// White's winning chances in percent: at the start, and after each move.
    pub fn course(&self) -> Vec<f64> {
        let start = self.moves.first().map(|first| (first.side(), first.best_score));
        let scores = start.into_iter().chain(self.moves.iter().map(|mv| (mv.side(), mv.score)));
        scores.map(|(side, score)| winning_chances(side.pick(score, -score))).collect()
    }

    /// A side's accuracy in percent, if it made a move.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let course = self.course();
        let own = self.moves.iter().enumerate().filter(|(_, mv)| mv.side() == side);
        let weighed = own.map(|(ply, mv)| (move_accuracy(mv.loss()), volatility(&course, ply)));
        game_accuracy(&weighed.collect::<Vec<_>>())
    }

    /// How many of a side's moves got a judgement.
    pub fn count(&self, side: Color, judgement: Judgement) -> usize {
        self.moves.iter().filter(|mv| mv.side() == side && mv.judgement == judgement).count()
    }

    /// The indices of one side's errors, or of both sides', the worst first.
    pub fn errors(&self, side: Option<Color>) -> Vec<usize> {
        let is_wanted =
            |mv: &ReviewedMove| mv.judgement.is_error() && side.is_none_or(|it| it == mv.side());
        let mut errors: Vec<usize> =
            (0..self.moves.len()).filter(|&ply| is_wanted(&self.moves[ply])).collect();
        errors.sort_by(|&a, &b| self.moves[b].loss().total_cmp(&self.moves[a].loss()));
        errors
    }
}

impl ReviewedMove {
    fn new(game: &AnyGame, comparison: &Comparison, is_theory: bool) -> ReviewedMove {
        let judgement = Judgement::of(comparison, is_theory);
        let chess = game.chess().filter(|_| judgement == Judgement::Best);
        let praise = chess.and_then(|game| Praise::of(game, &comparison.of_chess()));
        let explanation = judgement.is_error().then(|| reasons::blame(game, comparison));
        let blame = explanation.as_ref().map(|it| it.text.clone());
        let shown = |moves: &[AnyMove]| moves.iter().copied().take(SHOWN_PLIES).collect();
        ReviewedMove {
            position: game.position(),
            played: comparison.played.moves[0],
            judgement,
            praise,
            reason: blame.or(praise.map(|praise| reasons::commend(praise, &comparison.of_chess()))),
            explanation,
            likelihood: None,
            solution: puzzle::solution(&game.position(), comparison.best()),
            is_puzzle: puzzle::is_clear(comparison),
            best_line: shown(&comparison.best().moves),
            played_line: shown(&comparison.played.moves),
            best_score: comparison.best().score,
            score: comparison.played.score,
        }
    }

    /// Who played it.
    pub fn side(&self) -> Color {
        self.position.turn()
    }

    /// The move in standard notation.
    pub fn san(&self) -> String {
        self.position.move_text(self.played)
    }

    /// The best move in standard notation.
    pub fn best_san(&self) -> String {
        self.position.move_text(self.best_line[0])
    }

    /// The points of winning chances that it lost.
    pub fn loss(&self) -> f64 {
        winning_chances(self.best_score) - winning_chances(self.score)
    }

    /// The mark that goes after it, such as `??`.
    pub fn glyph(&self) -> Option<Glyph> {
        self.judgement.glyph().or(self.praise.map(Praise::glyph))
    }
}
