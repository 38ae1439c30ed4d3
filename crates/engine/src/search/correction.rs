//! Correction history: how far the evaluation has erred in positions like this one.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use bytemuck::Zeroable;
use tabiya_chess::{Color, Position, Role};
use tabiya_search::{Depth, Score, prefetch};

use super::history::{Context, with_gravity};
use super::params::*;
use crate::hashing::fingerprint;

const SLOTS: usize = 1 << 14;

const TABLES: usize = 5;

/// Errors by pawn structure, by White's pieces, by Black's, and by the last move with each of our
/// last two, for both sides to move. All threads share them, and an update that is lost in a race
/// does no harm.
#[derive(Zeroable)]
pub struct Corrections([[[AtomicI16; 2]; SLOTS]; TABLES]);

/// Where a position is found in each table.
#[derive(Clone, Copy)]
pub struct CorrectionKeys([u16; TABLES]);

impl CorrectionKeys {
    pub const NONE: CorrectionKeys = CorrectionKeys([0; TABLES]);

    #[inline(always)]
    pub fn of(position: &Position, [last, own, earlier]: Context) -> CorrectionKeys {
        let pawns = position.by_role(Role::Pawn);
        let (white, black) = (position.by_color(Color::White), position.by_color(Color::Black));
        let pieces = |side: u64| fingerprint(side, side & position.straight_sliders().0);
        let fingerprints = [
            fingerprint((pawns & white).0, (pawns & black).0),
            pieces((white - pawns).0),
            pieces((black - pawns).0),
            fingerprint(last.index() as u64, own.index() as u64),
            fingerprint(last.index() as u64, earlier.index() as u64),
        ];
        CorrectionKeys(fingerprints.map(|it| it as u16))
    }

    #[inline(always)]
    fn slot(self, table: usize) -> usize {
        usize::from(self.0[table]) % SLOTS
    }
}

impl Corrections {
    /// Starts loading what [`of`](Corrections::of) will read.
    #[inline(always)]
    pub fn prefetch(&self, correction_keys: CorrectionKeys) {
        for table in 0..TABLES {
            prefetch(&self.0[table][correction_keys.slot(table)]);
        }
    }

    /// What the search has learnt to add to the evaluation.
    #[inline(always)]
    pub fn of(&self, position: &Position, correction_keys: CorrectionKeys) -> i32 {
        let error = |table: usize| {
            let slot = &self.0[table][correction_keys.slot(table)];
            i32::from(slot[position.turn().index()].load(Relaxed))
        };
        let errors = error(0) * correction_pawn_weight()
            + (error(1) + error(2)) * correction_non_pawn_weight()
            + error(3) * correction_reply_weight()
            + error(4) * correction_earlier_weight();
        errors / correction_divisor()
    }

    /// Notes that a search to `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(
        &self,
        position: &Position,
        correction_keys: CorrectionKeys,
        depth: Depth,
        error: i32,
    ) {
        let step = (error * depth.0).clamp(-correction_max_step(), correction_max_step());
        for table in 0..TABLES {
            let entry = &self.0[table][correction_keys.slot(table)][position.turn().index()];
            entry.store(with_gravity(entry.load(Relaxed), step, CORRECTION_LIMIT), Relaxed);
        }
    }
}

/// The evaluation with its correction, and faded toward a draw as the fifty-move rule comes nearer.
#[inline(always)]
pub fn corrected(position: &Position, evaluation: Score, correction: i32) -> Score {
    let progress = fade_halfmoves() - position.halfmove_clock().min(100) as i32;
    Score::centipawns(evaluation.value() * progress / fade_halfmoves() + correction)
}
