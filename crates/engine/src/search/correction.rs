//! Correction history: how far the evaluation has erred in positions like this one.

use bytemuck::Zeroable;
use tabiya_chess::{Color, Position, Role};
use tabiya_search::{Depth, Score, prefetch};

use super::history::{Average, Context};
use super::params::*;
use crate::hashing::fingerprint;

const SLOTS: usize = 1 << 14;

/// Errors by pawn structure, by White's pieces, by Black's and by the last two moves, each
/// for both sides to move.
#[derive(Zeroable)]
pub struct Corrections([[[Average<CORRECTION_LIMIT>; 2]; SLOTS]; 4]);

/// Where a position is found in each table.
#[derive(Clone, Copy, Default)]
pub struct CorrectionKeys([usize; 4]);

impl CorrectionKeys {
    #[inline(always)]
    pub fn of(position: &Position, [last, own, _]: Context) -> CorrectionKeys {
        let pawns = position.by_role(Role::Pawn);
        let (white, black) = (position.by_color(Color::White), position.by_color(Color::Black));
        let pieces = |side: u64| fingerprint(side, side & position.straight_sliders().0);
        CorrectionKeys([
            fingerprint((pawns & white).0, (pawns & black).0),
            pieces((white - pawns).0),
            pieces((black - pawns).0),
            fingerprint(last.index() as u64, own.index() as u64),
        ])
    }
}

impl Corrections {
    /// Starts loading what [`apply`](Corrections::apply) will read.
    #[inline(always)]
    pub fn prefetch(&self, correction_keys: CorrectionKeys) {
        for (table, slot) in self.0.iter().zip(correction_keys.0) {
            prefetch(&table[slot % SLOTS]);
        }
    }

    /// The evaluation as the search has learnt to read it.
    #[inline(always)]
    pub fn apply(
        &self,
        position: &Position,
        correction_keys: CorrectionKeys,
        evaluation: Score,
    ) -> Score {
        let error = |table: usize| {
            self.0[table][correction_keys.0[table] % SLOTS][position.turn().index()].get()
        };
        let progress = fade_halfmoves() - position.halfmove_clock().min(100) as i32;
        let faded = evaluation.value() * progress / fade_halfmoves();
        let errors = error(0) * correction_pawn_eighths() / 8 + error(1) + error(2) + error(3);
        Score::centipawns(faded + errors / correction_divisor())
    }

    /// Notes that a search to `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(
        &mut self,
        position: &Position,
        correction_keys: CorrectionKeys,
        depth: Depth,
        error: i32,
    ) {
        let step = (error * depth.0).clamp(-correction_max_step(), correction_max_step());
        for (table, slot) in self.0.iter_mut().zip(correction_keys.0) {
            table[slot % SLOTS][position.turn().index()].nudge(step);
        }
    }
}
