//! What the generator gives its moves to.

use super::Board;
use crate::moves::{Class, Move};
use crate::rules::Rules;
use crate::square::{Bitboard, Square};

pub(super) trait Sink {
    fn add(&mut self, mv: Move);

    fn is_empty(&self) -> bool;

    /// Adds ordinary moves of one piece.
    #[inline(always)]
    fn add_all(&mut self, from: Square, targets: Bitboard) {
        targets.into_iter().for_each(|to| self.add(Move::new(from, to, Class::Ordinary)));
    }
}

impl Sink for Vec<Move> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.push(mv);
    }

    fn is_empty(&self) -> bool {
        Vec::is_empty(self)
    }
}

pub(super) struct Count(pub u32);

impl Sink for Count {
    #[inline(always)]
    fn add(&mut self, _: Move) {
        self.0 += 1;
    }

    fn is_empty(&self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn add_all(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }
}

/// Passes on the moves that prove legal when they are played.
pub(super) struct TrialFilter<'a, S> {
    pub board: &'a Board,
    pub rules: &'a Rules,
    pub inner: &'a mut S,
}

impl<S: Sink> Sink for TrialFilter<'_, S> {
    fn add(&mut self, mv: Move) {
        if self.board.passes_trial(self.rules, mv) {
            self.inner.add(mv);
        }
    }

    fn is_empty(&self) -> bool {
        self.inner.is_empty()
    }
}
