//! The static evaluation that one thread's search consults.

use std::sync::Arc;

use tabiya_chess::{Move, Position, cpu::Cpu};
use tabiya_nnue::{Accumulators, Network};
use tabiya_search::Score;

use crate::classical::{self, endgame};
use crate::danger::Danger;
use crate::search::MAX_PLY;

/// An evaluation with the state that follows the search from move to move.
pub enum Evaluator {
    Classical(Box<classical::Evaluator>),
    Network(Accumulators),
}

impl Evaluator {
    /// With a network, or else the hand-written evaluation.
    pub fn new(network: Option<&Arc<Network>>) -> Evaluator {
        match network {
            Some(network) => Evaluator::Network(Accumulators::new(network.clone(), MAX_PLY)),
            None => Evaluator::Classical(Box::new(classical::Evaluator::new())),
        }
    }

    pub fn network(&self) -> Option<&Arc<Network>> {
        match self {
            Evaluator::Classical(_) => None,
            Evaluator::Network(accumulators) => Some(accumulators.network()),
        }
    }

    pub fn set_root(&mut self, position: &Position) {
        match self {
            Evaluator::Classical(classical) => classical.set_root(position),
            Evaluator::Network(accumulators) => accumulators.set_root(position),
        }
    }

    /// Follows `mv`, played from the `position` at `ply`.
    #[inline(always)]
    pub fn follow(&mut self, ply: usize, position: &Position, mv: Move) {
        match self {
            Evaluator::Classical(classical) => classical.follow(ply, position, mv),
            Evaluator::Network(accumulators) => accumulators.follow(ply, position, mv),
        }
    }

    /// The score, for the side to move, of the position last reached at `ply`.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, ply: usize, position: &Position) -> Score {
        match self {
            Evaluator::Classical(classical) => classical.evaluate(cpu, ply, position),
            Evaluator::Network(accumulators) => network_score(cpu, accumulators, ply, position),
        }
    }

    /// Of the position that was last evaluated.
    #[inline(always)]
    pub fn danger(&self) -> Danger {
        match self {
            Evaluator::Classical(_) => Danger::USUAL,
            Evaluator::Network(accumulators) => Danger::of(accumulators.facts()),
        }
    }
}

/// A network's score of the position last reached at `ply`, unless the ending is known better.
#[inline(always)]
pub fn network_score(
    cpu: impl Cpu,
    accumulators: &mut Accumulators,
    ply: usize,
    position: &Position,
) -> Score {
    cpu.enter(
        #[inline(always)]
        || {
            let estimate = accumulators.evaluate(cpu, ply, position);
            Score::centipawns(endgame::overrule(position, estimate))
        },
    )
}

/// A network's centipawns for the side to move, or zero in an ending that is known to be drawn.
pub fn network_opinion(network: &Network, position: &Position) -> i32 {
    let estimate = network.evaluate(position);
    let is_draw = endgame::is_unwinnable(position) && endgame::overrule(position, estimate) == 0;
    if is_draw { 0 } else { estimate }
}
