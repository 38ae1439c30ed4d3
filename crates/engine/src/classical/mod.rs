//! The hand-written evaluation.
//!
//! Each part reports features to a [`Tally`]. The search's tally is a running sum and the
//! explanation's is a list, so the two cannot disagree.

mod activity;
mod board;
pub(crate) mod endgame;
mod explain;
mod opening;
mod pawns;
mod placement;
mod pressure;
mod trace;
pub mod tuning;
mod weight;
mod weights;

use tabiya_chess::Color::{Black, White};
use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_search::Score;

use board::Board;
pub use explain::{Explanation, TermValue, explain};
use pawns::{PassedPawns, PawnCache};
pub use weight::Term;
use weight::{Tally, Tapered};

use crate::search::MAX_PLY;

/// One thread's evaluation state, which follows the search from move to move.
pub(crate) struct Evaluator {
    /// Material and placement, for each position from the root down.
    placement: [Tapered; MAX_PLY + 1],
    pawns: PawnCache,
}

impl Evaluator {
    pub fn new() -> Evaluator {
        Evaluator { placement: [Tapered::default(); MAX_PLY + 1], pawns: PawnCache::new() }
    }

    pub fn set_root(&mut self, position: &Position) {
        self.placement[0] = Tapered::default();
        placement::tally(position, &mut self.placement[0]);
    }

    /// Follows `mv`, played from the `position` at `ply`.
    #[inline(always)]
    pub fn follow(&mut self, ply: usize, position: &Position, mv: Move) {
        self.placement[ply + 1] = placement::after(self.placement[ply], position, mv);
    }

    /// The score, for the side to move, of the position last reached at `ply`.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, ply: usize, position: &Position) -> Score {
        cpu.enter(
            #[inline(always)]
            || {
                let board = Board::new(position);
                let (pawn_sum, passed) = self.pawns.probe_tt(&board);
                let mut sum = self.placement[ply] + pawn_sum;
                tally_piece_play(cpu, &board, passed, &mut sum);
                let for_white = blend(&board, sum);
                Score::centipawns(position.turn().pick(for_white, -for_white))
            },
        )
    }
}

/// Everything that is neither updated move by move nor cached with the pawns.
#[inline(always)]
fn tally_piece_play(cpu: impl Cpu, board: &Board<'_>, passed: PassedPawns, tally: &mut impl Tally) {
    let white = activity::tally(cpu, board, White, tally);
    let black = activity::tally(cpu, board, Black, tally);
    pressure::tally(cpu, board, White, [&white, &black], tally);
    pressure::tally(cpu, board, Black, [&black, &white], tally);
    pawns::tally_races(board, White, passed, black.attacks.all(), tally);
    pawns::tally_races(board, Black, passed, white.attacks.all(), tally);
    opening::tally(board, White, tally);
    opening::tally(board, Black, tally);
    endgame::tally_mop_up(board, tally);
    tally.count(board.position.turn(), weights::TEMPO, 1);
}

/// One number from two, weighted by the pieces left, and shrunk in endings that are hard to win.
#[inline(always)]
fn blend(board: &Board<'_>, sum: Tapered) -> i32 {
    let leader = if (sum.endgame(), sum.middlegame()) > (0, 0) { White } else { Black };
    match endgame::winning_chances(board, leader) {
        0 => 0,
        chances => {
            let endgame = sum.endgame() * chances / endgame::FULL_CHANCES;
            taper(board.phase(), sum.middlegame(), endgame)
        }
    }
}

#[inline(always)]
fn taper(phase: i32, middlegame: i32, endgame: i32) -> i32 {
    (middlegame * phase + endgame * (Tapered::OPENING_PHASE - phase)) / Tapered::OPENING_PHASE
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, seq::IndexedRandom};
    use tabiya_chess::cpu::Portable;

    use super::*;

    #[test]
    fn incremental_evaluation_equals_a_fresh_one_and_is_colour_symmetric() {
        let mut evaluator = Evaluator::new();
        for seed in 0..120 {
            let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
            let mut position =
                Position::chess960(if seed % 2 == 0 { 518 } else { seed as u32 * 7 }).unwrap();
            for played in 0..400 {
                let ply = played % MAX_PLY;
                if ply == 0 {
                    evaluator.set_root(&position);
                }
                let fresh = explain(&position).total;
                let incremental = evaluator.evaluate(Portable, ply, &position).value();
                assert_eq!(incremental, position.turn().pick(fresh, -fresh), "{position:?}");
                assert_eq!(explain(&position.mirrored()).total, -fresh, "{position:?}");

                let Some(&mv) = position.legal_moves().choose(&mut random) else { break };
                evaluator.follow(ply, &position, mv);
                position = position.play_unchecked(mv);
            }
        }
    }
}
