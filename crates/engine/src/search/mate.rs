//! An exhaustive search for mate, which finds the quiet keys and zugzwangs that pruning misses.

use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_search::{Bound, Depth, Line, Score, Window};

use super::node::{NonPv, Query};
use super::{MAX_PLY, Searcher};

/// The next mate search waits for so many times the last one's nodes, since it is far larger.
const WAIT_FACTOR: u64 = 5_000;

/// The next search for short mates.
pub struct MateSearch {
    moves: usize,
    due_at_nodes: u64,
}

impl MateSearch {
    pub const FIRST: MateSearch = MateSearch { moves: 2, due_at_nodes: 10_000 };
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// The shortest mate within the limit of `go mate`, if there is one and time allows.
    pub(super) fn prove_wanted_mate(&mut self) -> Option<Line<Move>> {
        let limits = self.task.limits;
        let within_depth = limits.depth.map_or(u32::MAX, |depth| depth.div_ceil(2));
        let wanted = limits.mate.filter(|_| self.stop_check.main_thread.is_some())?;
        let most = (wanted.min(within_depth) as usize).min(MAX_PLY / 2);
        let root = self.task.game.position();
        (1..=most).find_map(|moves| {
            let mut backwards = self.attack(root, self.task.candidates, moves)?;
            backwards.reverse();
            let plies = 2 * moves - 1;
            let mut line = Line::new(backwards, Score::mate_in(plies));
            (line.depth, line.selective_depth) = (plies as u32, plies as u32);
            Some(line)
        })
    }

    /// Now and then, proves all mates of the next length, and leaves them in the transposition table
    /// for the next iteration to find.
    pub(super) fn look_for_mates(&mut self, next: &mut MateSearch) {
        let (root, nodes) = (self.task.game.position(), self.stop_check.nodes());
        if nodes < next.due_at_nodes || self.stop_check.main_thread.is_none() {
            return;
        }
        for &mv in self.task.candidates {
            let child = self.make_move(root, mv);
            self.defend(&child, next.moves - 1);
            self.stack.pop();
        }
        let cost = (self.stop_check.nodes() - nodes).saturating_mul(WAIT_FACTOR);
        *next = MateSearch { moves: next.moves + 1, due_at_nodes: cost.max(2 * nodes) };
    }

    /// A line, last move first, in which one of `choices` forces mate within `moves`.
    fn attack(&mut self, position: &Position, choices: &[Move], moves: usize) -> Option<Vec<Move>> {
        // Checks come first, and only a check can be the last move.
        let passes: &[bool] = if moves == 1 { &[true] } else { &[true, false] };
        for &wants_check in passes {
            for &mv in choices {
                if self.stop_check.is_stopped() {
                    return None;
                }
                if position.play_unchecked(mv).is_check() != wants_check {
                    continue;
                }
                let child = self.make_move(position, mv);
                let line = self.defend(&child, moves - 1);
                self.stack.pop();
                if let Some(mut line) = line {
                    line.push(mv);
                    return Some(line);
                }
            }
        }
        None
    }

    /// The longest line, last move first, if every defence is mated within `moves`.
    fn defend(&mut self, position: &Position, moves: usize) -> Option<Vec<Move>> {
        if position.count_moves() == 0 {
            return position.is_check().then(Vec::new);
        }
        if moves == 0 || self.is_drawn(position) {
            return None;
        }
        let mut longest = Vec::new();
        for &mv in &position.legal_moves() {
            let child = self.make_move(position, mv);
            let (choices, most) =
                (child.legal_moves(), if self.is_drawn(&child) { 0 } else { moves });
            let line = (1..=most).find_map(|moves| self.attack(&child, &choices, moves));
            self.stack.pop();
            let mut line = line?;
            line.push(mv);
            if line.len() > longest.len() {
                longest = line;
            }
        }
        self.store_mated(position, longest.len());
        Some(longest)
    }

    fn store_mated(&self, position: &Position, plies: usize) {
        let node = self.probe_tt::<NonPv>(position, Query::new(Window::FULL, Depth::MAX, false));
        self.store(&node, None, Some((Score::mated_in(self.stack.ply() + plies), Bound::Upper)));
    }

    fn is_drawn(&self, position: &Position) -> bool {
        position.halfmove_clock() >= 100 || self.stack.is_repetition()
    }
}
