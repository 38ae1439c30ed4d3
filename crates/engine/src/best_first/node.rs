//! One position of the line, with its moves, each judged only as closely as it must be.

use tabiya_chess::movegen::{Generator, Selection};
use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_search::{Score, Window};

use super::quiescence::Quiescence;
use crate::search::see;

/// A move that loses more by SEE is a sacrifice, and is not even evaluated while others hold.
const PAWN_SACRIFICE: i32 = 110;
/// How far below the position's expected score a sacrifice is guessed to be.
const SACRIFICE_GUESS: i32 = 60;

/// What a move's score rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Basis {
    /// Nothing yet. A check is guessed to win, since it has no static evaluation.
    Guess,
    /// The static evaluation, which the opponent's captures can only lower.
    Evaluation,
    Search,
    /// The move ends the game.
    Rules,
}

#[derive(Clone, Copy, Debug)]
struct Branch {
    mv: Move,
    score: Score,
    basis: Basis,
    /// What the quiescence search said, before the line went on.
    first_score: Score,
}

#[derive(Debug)]
pub struct Node {
    pub position: Position,
    /// The chosen one is first. There is at least one.
    branches: Vec<Branch>,
    pub takebacks: u32,
}

impl Node {
    /// Judges a position's moves and chooses one; none if it has no move.
    #[inline(always)]
    pub fn expand(
        cpu: impl Cpu,
        quiescence: &mut Quiescence,
        position: Position,
        expected: Score,
        is_draw: impl Fn(&Position) -> bool,
    ) -> Option<Node> {
        let mut branches = Vec::with_capacity(64);
        Generator::new(cpu, &position).visit(
            Selection::All,
            #[inline(always)]
            |mv| {
                let score = Score::INFINITE;
                branches.push(Branch { mv, score, basis: Basis::Guess, first_score: score });
            },
        );
        quiescence.set_root(&position);
        for branch in &mut branches {
            let child = position.play_unchecked(branch.mv);
            if is_draw(&child) {
                branch.end_game(Score::DRAW);
            } else if !see::see_at_least(cpu, &position, branch.mv, -PAWN_SACRIFICE) {
                branch.score = Score::centipawns(expected.value() - SACRIFICE_GUESS);
            } else if child.checkers_on(cpu).is_empty() {
                quiescence.accumulators.follow(0, &position, branch.mv);
                branch.score = -quiescence.evaluate(cpu, 1, &child);
                branch.basis = Basis::Evaluation;
            }
        }
        let mut node = Node { position, branches, takebacks: 0 };
        node.choose_above(cpu, quiescence, -Score::INFINITE).then_some(node)
    }

    /// Chooses the best move, if its score is above `bar`.
    #[inline(always)]
    pub fn choose_above(&mut self, cpu: impl Cpu, quiescence: &mut Quiescence, bar: Score) -> bool {
        loop {
            let best = self.branches.iter_mut().enumerate().max_by_key(|(_, it)| it.score);
            let Some((index, best)) = best.filter(|(_, it)| it.score > bar) else { return false };
            if matches!(best.basis, Basis::Search | Basis::Rules) {
                self.branches.swap(0, index);
                return true;
            }
            quiescence.set_root(&self.position);
            quiescence.accumulators.follow(0, &self.position, best.mv);
            let child = self.position.play_unchecked(best.mv);
            let evaluation = (best.basis == Basis::Evaluation).then(|| -best.score);
            best.score = -quiescence.search(cpu, 1, &child, Window::FULL, evaluation);
            (best.first_score, best.basis) = (best.score, Basis::Search);
        }
    }

    /// The chosen move, with its score before the line went on.
    pub fn choice(&self) -> (Move, Score) {
        (self.branches[0].mv, self.branches[0].first_score)
    }

    /// The chosen move's score as far as the line goes.
    pub fn score(&self) -> Score {
        self.branches[0].score
    }

    pub fn revise(&mut self, score: Score) {
        self.branches[0].score = score;
    }

    /// Notes that the chosen move ends the game with this score.
    pub fn end_game(&mut self, score: Score) {
        self.branches[0].end_game(score);
    }

    pub fn ends_game(&self) -> bool {
        self.branches[0].basis == Basis::Rules
    }
}

impl Branch {
    fn end_game(&mut self, score: Score) {
        (self.score, self.first_score, self.basis) = (score, score, Basis::Rules);
    }
}
