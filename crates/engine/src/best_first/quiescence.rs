//! A quiescence search that needs no tables, and so costs nothing to set up.

use std::sync::Arc;

use arrayvec::ArrayVec;
use tabiya_chess::movegen::{Generator, Selection};
use tabiya_chess::{Move, MoveList, Position, Role, cpu::Cpu};
use tabiya_nnue::{Accumulators, Network};
use tabiya_search::{Score, Window};

use crate::evaluator::network_score;
use crate::search::see;

/// Longer exchanges are judged as they stand.
const MAX_PLY: usize = 16;
/// Captures that are tried in one position.
const MOST_CAPTURES: usize = 3;
/// From this half-move without progress, the evaluation fades toward the draw at the hundredth.
const FADE_FROM: i32 = 16;

/// Judges the positions below one root.
#[derive(Debug)]
pub struct Quiescence {
    pub accumulators: Accumulators,
    root: Option<Position>,
}

impl Quiescence {
    pub fn new(network: Arc<Network>) -> Quiescence {
        Quiescence { accumulators: Accumulators::new(network, MAX_PLY), root: None }
    }

    /// It costs nothing if that is the root already.
    #[inline(always)]
    pub fn set_root(&mut self, position: &Position) {
        if self.root.replace(*position) != Some(*position) {
            self.accumulators.set_root(position);
        }
    }

    /// The static evaluation of the position last reached at `ply`.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, ply: usize, position: &Position) -> Score {
        let estimate = network_score(cpu, &mut self.accumulators, ply, position).value();
        let left = (100 - position.halfmove_clock().min(100) as i32).min(100 - FADE_FROM);
        Score::centipawns(estimate * left / (100 - FADE_FROM))
    }

    /// Its score once the captures are played out. `evaluation` spares finding that again.
    pub fn search(
        &mut self,
        cpu: impl Cpu,
        ply: usize,
        position: &Position,
        window: Window,
        evaluation: Option<Score>,
    ) -> Score {
        cpu.enter(
            #[inline(always)]
            || {
                let in_check = ply < MAX_PLY && position.checkers_on(cpu).any();
                let mut best = match evaluation {
                    Some(evaluation) => evaluation,
                    None if in_check => Score::mated_in(ply),
                    None => self.evaluate(cpu, ply, position),
                };
                if best >= window.beta || ply >= MAX_PLY {
                    return best;
                }
                for mv in candidates(cpu, position, in_check) {
                    let window = Window { alpha: window.alpha.max(best), ..window };
                    self.accumulators.follow(ply, position, mv);
                    let child = position.play_unchecked(mv);
                    best = best.max(-self.search(cpu, ply + 1, &child, -window, None));
                    if best >= window.beta {
                        break;
                    }
                }
                best
            },
        )
    }
}

/// Every evasion, or else the first few captures that lose nothing; the greatest gain first.
#[inline(always)]
fn candidates(
    cpu: impl Cpu,
    position: &Position,
    in_check: bool,
) -> ArrayVec<Move, { MoveList::CAPACITY }> {
    let mut moves = ArrayVec::new();
    Generator::new(cpu, position).visit(
        if in_check { Selection::All } else { Selection::Noisy },
        #[inline(always)]
        |mv| moves.push(mv),
    );
    if !in_check {
        moves.retain(|&mut mv| {
            mv.promotion().is_none_or(|role| role == Role::Queen)
                && see::see_at_least(cpu, position, mv, 0)
        });
    }
    moves.sort_by_key(|&mv| (-see::gain(position, mv), mv.role().index()));
    if !in_check {
        moves.truncate(MOST_CAPTURES);
    }
    moves
}
