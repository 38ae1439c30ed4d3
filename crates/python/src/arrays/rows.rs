//! The positions that are kept of one game, with what the game says of them.

use pyo3::prelude::*;
use rand::Rng;
use rand_pcg::Pcg64Mcg;
use tabiya_chess::pgn::Score;
use tabiya_chess::{Move, Position};

/// Most games are no longer than this.
const USUAL_PLIES: usize = 128;

/// Which positions of a selected game to keep.
#[derive(Clone, Copy, Debug, FromPyObject)]
pub struct PositionFilter {
    share: f64,
    pub only_evaluated: bool,
    only_quiet: bool,
}

/// A position's evaluation for White, as the arrays hold it.
#[derive(Clone, Copy, Debug)]
pub struct Evaluation {
    pub centipawns: f32,
    pub mate: i32,
}

impl Evaluation {
    pub const NONE: Evaluation = Evaluation { centipawns: f32::NAN, mate: 0 };

    #[inline(always)]
    pub fn is_known(self) -> bool {
        !self.centipawns.is_nan()
    }
}

impl From<Score> for Evaluation {
    fn from(score: Score) -> Evaluation {
        match score {
            Score::Centipawns(value) => Evaluation { centipawns: value as f32, mate: 0 },
            Score::Mate(mate) => Evaluation { centipawns: mate as f32 * f32::INFINITY, mate },
        }
    }
}

/// What goes with one position.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub ply: i32,
    pub mv: Move,
    /// The mover's seconds after the move.
    pub clock: f32,
    pub evaluation: Evaluation,
}

/// One game's rows. Unknown numbers are NaN.
#[derive(Debug)]
pub struct Rows {
    pub game: u64,
    /// White's points.
    pub result: f32,
    /// White's and Black's.
    pub ratings: [f32; 2],
    pub positions: Vec<Position>,
    pub notes: Vec<Note>,
    /// The moves so far, kept or not.
    plies: i32,
    sieve: PositionFilter,
    random: Pcg64Mcg,
}

impl Rows {
    pub fn new(game: u64, sieve: PositionFilter, random: Pcg64Mcg) -> Rows {
        let room = (USUAL_PLIES as f64 * sieve.share.clamp(0.0, 1.0)) as usize;
        let (positions, notes) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let (result, ratings) = (f32::NAN, [f32::NAN; 2]);
        Rows { game, result, ratings, positions, notes, plies: 0, sieve, random }
    }

    /// Hears of the next move. It draws once for each, so that no other test changes the sample.
    #[inline(always)]
    pub fn play(&mut self, position: &Position, mv: Move, evaluation: Evaluation) {
        let PositionFilter { share, only_evaluated, only_quiet } = self.sieve;
        if (share >= 1.0 || self.random.random::<f64>() < share)
            && (!only_evaluated || evaluation.is_known())
            && (!only_quiet || is_quiet(position, mv))
        {
            self.positions.extend_from_slice(std::slice::from_ref(position));
            self.notes.push(Note { ply: self.plies, mv, clock: f32::NAN, evaluation });
        }
        self.plies += 1;
    }

    /// Gives the last move a clock, if it was kept and has none.
    #[inline(always)]
    pub fn set_clock(&mut self, seconds: f32) {
        if let Some(note) = self.notes.last_mut()
            && note.ply + 1 == self.plies
            && note.clock.is_nan()
        {
            note.clock = seconds;
        }
    }

    /// Gives back a short game's spare room, since very many of those wait between the threads.
    pub fn trim(&mut self) {
        if self.notes.len() < self.notes.capacity() / 16 {
            self.positions.shrink_to_fit();
            self.notes.shrink_to_fit();
        }
    }
}

fn is_quiet(position: &Position, mv: Move) -> bool {
    !position.is_capture(mv) && mv.promotion().is_none() && !position.is_check()
}
