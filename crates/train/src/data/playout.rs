//! Playouts: cheap games that branch off from better ones.
//!
//! The better games lead to the positions that matter, and the playouts see many more like them.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tabiya_chess::{Move, Position};
use tabiya_engine::BestFirst;

use super::adjudication::Adjudication;
use super::opening::{self, LARGEST_LEAD};
use super::{Record, SelfPlay};

/// Starts are taken from among a game's first so many quiet positions.
const EARLY_POSITIONS: usize = 40;
/// Odd, so that both sides get to move.
const STRIDE: usize = 5;
/// The random half-moves by which a playout leaves its start.
const STRAY_PLIES: u32 = 2;

/// The positions that playouts branch off from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Starts(VecDeque<Position>);

impl Starts {
    /// It keeps the latest so many.
    pub const MOST: usize = 100_000;

    /// Takes a few early positions from a game, if they are quiet and nearly level.
    pub fn add(&mut self, record: &Record) {
        let early = record.quiet_samples().take(EARLY_POSITIONS);
        let level = early.filter(|it| i32::from(it.score).abs() <= LARGEST_LEAD);
        self.extend(level.step_by(STRIDE).map(|sample| sample.position));
    }

    /// The oldest first.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &Position> {
        self.0.iter()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Extend<Position> for Starts {
    fn extend<I: IntoIterator<Item = Position>>(&mut self, positions: I) {
        self.0.extend(positions.into_iter().filter(|position| position.count_moves() > 0));
        self.0.drain(..self.0.len().saturating_sub(Starts::MOST));
    }
}

#[derive(Debug)]
pub struct Playouts {
    player: BestFirst,
    /// At least one.
    starts: Arc<Starts>,
}

impl Playouts {
    /// None unless `self_play` asks for them.
    pub fn of(self_play: &SelfPlay) -> Option<Playouts> {
        let SelfPlay { network: Some(network), challenger: None, starts, .. } = self_play else {
            return None;
        };
        let playouts =
            || Playouts { player: BestFirst::new(network.clone()), starts: starts.clone() };
        (!starts.is_empty()).then(playouts)
    }

    pub fn play(&mut self, seed: u64) -> Record {
        let (start, rules) = (self.choose_start(seed), Adjudication::of_playout(seed));
        self.player.start(&start);
        let (mut turn, mut moves) = (start.turn(), Vec::<(Move, i16)>::new());
        let winner = loop {
            if let Some(winner) = rules.verdict(turn, &moves) {
                break winner;
            }
            let Some((mv, score)) = self.player.next_move() else {
                let has_mated = moves.last().is_some_and(|&(_, score)| score > 0);
                break has_mated.then_some(!turn);
            };
            moves.push((mv, score.value() as i16));
            turn = !turn;
        };
        Record { seed, start, moves, winner }
    }

    fn choose_start(&mut self, seed: u64) -> Position {
        let mut random = Pcg64::seed_from_u64(seed);
        let origin = self.starts.0[random.random_range(0..self.starts.0.len())];
        let glance = |position: &Position| self.player.glance(position).value();
        let start = opening::sensible(origin, STRAY_PLIES, &mut random, glance);
        if start.count_moves() > 0 { start } else { origin }
    }
}
