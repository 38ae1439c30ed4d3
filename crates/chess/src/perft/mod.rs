//! Counting move paths: the standard test of a move generator.

mod influence;
#[cfg(feature = "parallel")]
mod parallel;
mod replies;
#[cfg(feature = "parallel")]
mod table;

use alloc::vec::Vec;

#[cfg(feature = "parallel")]
pub use parallel::{Options, ParallelError, divide_in_parallel};

use crate::cpu::Cpu;
use crate::{Color, Move, MoveList, Position, with_cpu};

/// The deepest count that programs should ask for. It would outlast any machine, and it keeps the
/// recursion well within a thread's stack.
pub const MAX_DEPTH: u32 = 64;

/// The number of sequences of `depth` legal moves.
///
/// ```
/// use tabiya_chess::{Position, perft};
///
/// assert_eq!(perft::count(&Position::START, 4), 197_281);
/// ```
// Inline only so that programs which never call it do not pay for compiling it.
#[inline]
pub fn count(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => with_cpu!(|cpu| count_deep(cpu, position, depth)),
    }
}

/// Each legal move, with the number of sequences of `depth` moves that start with it.
///
/// ```
/// use tabiya_chess::{Position, perft};
///
/// let counts = perft::divide(&Position::START, 3);
/// assert_eq!(counts.iter().map(|(_, count)| count).sum::<u64>(), 8_902);
/// ```
#[inline]
pub fn divide(position: &Position, depth: u32) -> Vec<(Move, u64)> {
    let Some(below) = depth.checked_sub(1) else { return Vec::new() };
    let moves = position.legal_moves();
    moves.iter().map(|&mv| (mv, count(&position.play_unchecked(mv), below))).collect()
}

fn count_deep<C: Cpu>(cpu: C, position: &Position, depth: u32) -> u64 {
    cpu.enter(
        #[inline(always)]
        || {
            if depth == 2 {
                return match position.turn() {
                    Color::White => replies::count(cpu, Color::White, position),
                    Color::Black => replies::count(cpu, Color::Black, position),
                };
            }
            let mut total = 0;
            for &mv in &MoveList::of(cpu, position) {
                total += count_deep(cpu, &position.play_unchecked(mv), depth - 1);
            }
            total
        },
    )
}
