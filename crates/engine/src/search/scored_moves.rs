//! Moves with priorities, taken highest first.

use arrayvec::ArrayVec;
use tabiya_chess::{Move, MoveList};

/// This many are compared at once.
const LANES: usize = 8;

/// Most nodes need only a few moves, so finding each in turn beats sorting them all.
#[derive(Default)]
pub struct ScoredMoves {
    /// Each has a move in the low half and its priority in the high half, so that one comparison
    /// orders both. Zeros follow them.
    entries: ArrayVec<u32, { MoveList::CAPACITY + LANES }>,
    highest_left: u32,
}

impl ScoredMoves {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        self.entries.push(mv.to_bits().into());
    }

    /// Readies the moves for taking. In a loop of its own, their histories load side by side.
    #[inline(always)]
    pub fn rank(&mut self, priority: impl Fn(Move) -> i32) {
        let mut highest = 0;
        for entry in &mut self.entries {
            let Some(mv) = Move::from_bits(*entry as u16) else { continue };
            // Four histories and three bonuses can reach nearly four times what sixteen bits hold.
            *entry |= (priority(mv) >> 2 << 16).wrapping_sub(i32::MIN) as u32;
            highest = highest.max(*entry);
        }
        self.highest_left = highest;
        self.entries.extend([0; LANES]);
    }

    /// Drops the moves that fail a test.
    #[inline(always)]
    pub fn retain(&mut self, test: impl Fn(Move) -> bool) {
        let mut highest = 0;
        for entry in &mut self.entries {
            let is_left = *entry <= self.highest_left;
            *entry *= u32::from(is_left & Move::from_bits(*entry as u16).is_some_and(&test));
            highest = highest.max(*entry);
        }
        self.highest_left = highest;
    }

    /// The move that would be taken next.
    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        Move::from_bits(self.highest_left as u16)
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<Move> {
        let (mv, taken) = (self.peek()?, self.highest_left);
        // Nothing is removed: the subtraction wraps the lower entries round to the top.
        let mut highest = [0; LANES];
        for entries in self.entries.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                highest[lane] = entries[lane].wrapping_sub(taken).max(highest[lane]);
            }
        }
        self.highest_left = highest.into_iter().fold(0, u32::max).wrapping_add(taken);
        Some(mv)
    }
}

#[cfg(test)]
mod tests {
    use tabiya_chess::Position;

    use super::*;

    #[test]
    fn any_number_of_moves_comes_highest_first_and_then_none() {
        let legal = Position::START.legal_moves();
        let priority = |mv: Move| (i32::from(mv.to_bits()) * 37 % 41 - 20) * 6_000;
        let mut moves = ScoredMoves::default();
        for count in 0..=legal.len() {
            let mut expected = legal[..count].to_vec();
            moves.clear();
            expected.iter().for_each(|&mv| moves.push(mv));
            moves.rank(priority);
            expected.sort_by_key(|&mv| std::cmp::Reverse((priority(mv), mv.to_bits())));
            assert_eq!(Vec::from_iter(std::iter::from_fn(|| moves.take())), expected);
            assert_eq!(moves.take(), None);
        }
    }
}
