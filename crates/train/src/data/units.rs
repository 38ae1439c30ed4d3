//! Self-play for many machines, in units: runs of seeds, whose games are saved in the order of the
//! seeds.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::{Played, Players, Reader, Record, SelfPlay};

type Fault = Box<dyn std::error::Error + Send + Sync>;

/// Some twenty seconds of one core, so that one coordinator can keep a thousand busy.
const NODES_IN_A_UNIT: u64 = 24_000_000;
const MOST_GAMES_IN_A_UNIT: u64 = 200;
/// A short job is still cut into so many units, to give every worker some.
const FEWEST_UNITS: u64 = 64;

/// A job that wants games.
pub trait Sink {
    /// An estimate, which is zero exactly when no more are wanted.
    fn missing_games(&self) -> u64;

    /// Saves a game.
    ///
    /// # Errors
    /// If it cannot.
    fn add(&mut self, game: &Played) -> Result<(), Fault>;
}

/// One run of games between the same players. By default it is empty.
#[derive(Debug, Default)]
pub struct Units {
    first_seed: u64,
    games_in_a_unit: u64,
    /// The first unit that is not saved.
    next: u64,
    early: BTreeMap<u64, Vec<Played>>,
}

impl Units {
    /// Cuts the games that `sink` wants into units.
    pub fn new(self_play: &SelfPlay, first_seed: u64, sink: &impl Sink) -> Units {
        let by_cost = NODES_IN_A_UNIT / Record::USUAL_MOVES / self_play.nodes.max(1);
        let games = by_cost.min(sink.missing_games() / FEWEST_UNITS).clamp(1, MOST_GAMES_IN_A_UNIT);
        Units { first_seed, games_in_a_unit: games, ..Units::default() }
    }

    /// The units that are not saved. The end is a guess, which moves as games come in.
    pub fn remaining(&self, sink: &impl Sink) -> Range<u64> {
        let units =
            (self.games_in_a_unit > 0).then(|| sink.missing_games().div_ceil(self.games_in_a_unit));
        self.next..self.next + units.unwrap_or(0)
    }

    /// The seeds of a unit's games.
    pub fn seeds(&self, unit: u64) -> Vec<u64> {
        let first = self.first_seed.wrapping_add(unit.wrapping_mul(self.games_in_a_unit));
        (0..self.games_in_a_unit).map(|game| first.wrapping_add(game)).collect()
    }

    /// Takes what [`SelfPlay::play_unit`] gave, in any order, and drops a second result for a unit.
    ///
    /// # Errors
    /// If the games are not that unit's, or cannot be saved.
    pub fn record(&mut self, unit: u64, bytes: &[u8], sink: &mut impl Sink) -> Result<(), Fault> {
        let (microseconds, games) = bytes.split_first_chunk().ok_or("the result is empty")?;
        let records = Reader::new(games).collect::<Result<Vec<_>, _>>()?;
        let seeds = records.iter().map(|record| record.seed);
        if !seeds.eq(self.seeds(unit)) {
            return Err(format!("these games are not those of unit {unit}").into());
        }
        let time = Duration::from_micros(u64::from_le_bytes(*microseconds) / self.games_in_a_unit);
        if unit >= self.next {
            let games = records.into_iter().map(|record| Played { record, time });
            self.early.entry(unit).or_insert(games.collect());
        }
        while let Some(games) = self.early.remove(&self.next) {
            for game in &games {
                if sink.missing_games() > 0 {
                    sink.add(game)?;
                }
            }
            self.next += 1;
        }
        Ok(())
    }
}

impl SelfPlay {
    /// Plays a unit's seeds. It gives their CPU time in microseconds, and then the games as a file
    /// holds them.
    ///
    /// # Errors
    /// If there is no memory for the players, or it is told to stop.
    pub fn play_unit(&self, seeds: &[u64], must_stop: impl Fn() -> bool) -> Result<Vec<u8>, Fault> {
        let (mut players, mut bytes, mut time) = (Players::new(self)?, Vec::new(), Duration::ZERO);
        for &seed in seeds {
            let game = players.play_timed(seed, &must_stop).ok_or("interrupted")?;
            bytes.extend(game.record.encode().ok_or("the game has too many moves")?);
            time += game.time;
        }
        Ok([&(time.as_micros() as u64).to_le_bytes(), &bytes[..]].concat())
    }
}
