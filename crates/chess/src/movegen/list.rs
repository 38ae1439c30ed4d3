//! A list of moves that lives on the stack and costs nothing to create.

#![allow(unsafe_code)]

use core::{fmt, mem::MaybeUninit, ops, slice};

use super::{Each, Generator};
use crate::{Move, Position, cpu::Cpu};

/// The legal moves of a position. It derefs to a slice.
///
/// ```
/// use tabiya_chess::{Position, Role};
///
/// let mut moves = Position::START.legal_moves();
/// moves.retain(|mv| mv.role() == Role::Knight);
/// assert_eq!(moves.len(), 4);
/// ```
#[derive(Clone)]
pub struct MoveList {
    /// The first `len` are initialised.
    moves: [MaybeUninit<Move>; MoveList::CAPACITY],
    len: usize,
}

impl MoveList {
    /// More moves than any accepted position has, composed ones included.
    ///
    /// Take `n` knights and `m` other pieces, at most 31 in all. The knights have at most `8n`
    /// moves. The others have at most `27m`, and at most 8 onto each of the `64 - n - m` other
    /// squares. Promotions add at most 72, and castling 2. The total never exceeds 506.
    pub const CAPACITY: usize = 512;

    #[inline(always)]
    pub(super) fn new() -> MoveList {
        MoveList { moves: [const { MaybeUninit::uninit() }; MoveList::CAPACITY], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn of(cpu: impl Cpu, position: &Position) -> MoveList {
        let mut list = MoveList::new();
        list.fill(cpu, position);
        list
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, cpu: impl Cpu, position: &Position) {
        let mut len = 0;
        let push = Each(
            #[inline(always)]
            |mv| {
                self.moves[len % MoveList::CAPACITY].write(mv);
                len += 1;
            },
        );
        Generator::run(cpu, position, &mut { push });
        self.len = len.min(MoveList::CAPACITY);
    }

    /// Keeps only the moves that `keep` approves, in order.
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            if keep(self[index]) {
                self[kept] = self[index];
                kept += 1;
            }
        }
        self.len = kept;
    }
}

impl ops::Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        // SAFETY: `fill` wrote the first `len` moves, and `len` is within the capacity.
        unsafe { slice::from_raw_parts(self.moves.as_ptr().cast(), self.len) }
    }
}

impl ops::DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        // SAFETY: as in `deref`.
        unsafe { slice::from_raw_parts_mut(self.moves.as_mut_ptr().cast(), self.len) }
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = IntoMoves;

    #[inline(always)]
    fn into_iter(self) -> IntoMoves {
        IntoMoves { list: self, next: 0 }
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct IntoMoves {
    list: MoveList,
    next: usize,
}

impl Iterator for IntoMoves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len - self.next;
        (left, Some(left))
    }
}

impl ExactSizeIterator for IntoMoves {}
