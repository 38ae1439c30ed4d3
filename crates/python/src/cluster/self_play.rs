//! Self-play in units: runs of seeds, whose games are saved in the order of the seeds.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, ensure};
use tabiya::job::{LoopJob, SelfPlayJob};
use tabiya_arena::Interrupt;
use tabiya_train::data::{Played, Players, Reader, Record, SelfPlay};

/// Some twenty seconds of one core, so that one coordinator can keep a thousand busy.
const NODES_IN_A_UNIT: u64 = 24_000_000;
const MOST_GAMES_IN_A_UNIT: u64 = 200;
/// A short job is still cut into so many units, to give every worker some.
const FEWEST_UNITS: u64 = 64;

/// A job that wants games.
pub trait Sink {
    /// An estimate, which is zero exactly when no more are wanted.
    fn missing_games(&self) -> u64;
    fn add(&mut self, game: &Played) -> anyhow::Result<()>;
}

impl Sink for SelfPlayJob {
    fn missing_games(&self) -> u64 {
        self.missing_positions().div_ceil(Record::USUAL_MOVES)
    }

    fn add(&mut self, game: &Played) -> anyhow::Result<()> {
        self.append(&game.record)
    }
}

impl Sink for LoopJob {
    fn missing_games(&self) -> u64 {
        self.training_loop.missing_games()
    }

    fn add(&mut self, game: &Played) -> anyhow::Result<()> {
        Ok(self.training_loop.add(game)?)
    }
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
    pub fn new(self_play: &SelfPlay, first_seed: u64, sink: &impl Sink) -> Units {
        let by_cost = NODES_IN_A_UNIT / Record::USUAL_MOVES / self_play.nodes.max(1);
        let games = by_cost.min(sink.missing_games() / FEWEST_UNITS).clamp(1, MOST_GAMES_IN_A_UNIT);
        Units { first_seed, games_in_a_unit: games, ..Units::default() }
    }

    /// Its end is a guess, which moves as games come in.
    pub fn remaining(&self, sink: &impl Sink) -> Range<u64> {
        let units =
            (self.games_in_a_unit > 0).then(|| sink.missing_games().div_ceil(self.games_in_a_unit));
        self.next..self.next + units.unwrap_or(0)
    }

    pub fn seeds(&self, unit: u64) -> Vec<u64> {
        let first = self.first_seed.wrapping_add(unit.wrapping_mul(self.games_in_a_unit));
        (0..self.games_in_a_unit).map(|game| first.wrapping_add(game)).collect()
    }

    /// Takes what [`play`] gave, in any order, and drops a second result for a unit.
    pub fn record(&mut self, unit: u64, bytes: &[u8], sink: &mut impl Sink) -> anyhow::Result<()> {
        let (microseconds, games) = bytes.split_first_chunk().context("the result is empty")?;
        let records = Reader::new(games).collect::<Result<Vec<_>, _>>()?;
        let seeds = records.iter().map(|record| record.seed);
        ensure!(seeds.eq(self.seeds(unit)), "these games are not those of unit {unit}");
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

/// The CPU time of some seeds' games in microseconds, and then the games as a file holds them.
pub fn play(self_play: &SelfPlay, seeds: &[u64], interrupt: &Interrupt) -> anyhow::Result<Vec<u8>> {
    let (mut players, mut bytes, mut time) = (Players::new(self_play)?, Vec::new(), Duration::ZERO);
    for &seed in seeds {
        let game = players.play_timed(seed, || interrupt.is_raised()).context("interrupted")?;
        bytes.extend(game.record.encode().context("the game has too many moves")?);
        time += game.time;
    }
    Ok([&(time.as_micros() as u64).to_le_bytes(), &bytes[..]].concat())
}
