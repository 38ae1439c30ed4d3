//! Self-play in units: runs of seeds, whose games are saved in the order of the seeds.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, ensure};
use tabiya::job::SelfPlayJob;
use tabiya_arena::Interrupt;
use tabiya_train::data::{self, Generation, Reader, Record};

/// Some twenty seconds of one core, so that one coordinator can keep a thousand busy.
const NODES_IN_A_UNIT: u64 = 24_000_000;
const MOST_GAMES_IN_A_UNIT: u64 = 200;
/// A short job is still cut into so many units, to give every worker some.
const FEWEST_UNITS: u64 = 64;
const USUAL_POSITIONS_IN_A_GAME: u64 = 100;

#[derive(Debug)]
pub struct SelfPlay {
    pub job: Box<SelfPlayJob>,
    first_seed: u64,
    games_in_a_unit: u64,
    /// The first unit that is not in the file.
    next: u64,
    early: BTreeMap<u64, Vec<Record>>,
}

impl SelfPlay {
    pub fn new(job: Box<SelfPlayJob>) -> SelfPlay {
        let first_seed = job.writer().next_seed(job.generation().series);
        let by_cost = NODES_IN_A_UNIT / USUAL_POSITIONS_IN_A_GAME / job.generation().nodes.max(1);
        let games = by_cost.min(missing_games(&job) / FEWEST_UNITS).clamp(1, MOST_GAMES_IN_A_UNIT);
        SelfPlay { job, first_seed, games_in_a_unit: games, next: 0, early: BTreeMap::new() }
    }

    /// Its end is a guess, which moves as games come in.
    pub fn remaining(&self) -> Range<u64> {
        self.next..self.next + missing_games(&self.job).div_ceil(self.games_in_a_unit)
    }

    pub fn seeds(&self, unit: u64) -> Vec<u64> {
        let first = self.first_seed.wrapping_add(unit.wrapping_mul(self.games_in_a_unit));
        (0..self.games_in_a_unit).map(|game| first.wrapping_add(game)).collect()
    }

    /// Takes results in any order, and drops a second one for a unit.
    pub fn record(&mut self, unit: u64, bytes: &[u8]) -> anyhow::Result<()> {
        let records = Reader::new(bytes).collect::<Result<Vec<_>, _>>()?;
        let seeds = records.iter().map(|record| record.seed);
        ensure!(seeds.eq(self.seeds(unit)), "these games are not those of unit {unit}");
        if unit >= self.next {
            self.early.entry(unit).or_insert(records);
        }
        while let Some(records) = self.early.remove(&self.next) {
            for record in &records {
                if missing_games(&self.job) > 0 {
                    self.job.append(record)?;
                }
            }
            self.next += 1;
        }
        Ok(())
    }
}

/// An estimate, which is zero exactly when the file is full.
fn missing_games(job: &SelfPlayJob) -> u64 {
    let missing = job.generation().positions.saturating_sub(job.writer().totals().positions);
    missing.div_ceil(USUAL_POSITIONS_IN_A_GAME)
}

/// The games of some seeds, as a file holds them.
pub fn play(
    generation: &Generation,
    seeds: &[u64],
    interrupt: &Interrupt,
) -> anyhow::Result<Vec<u8>> {
    let (mut engine, mut bytes) = (generation.engine()?, Vec::new());
    for &seed in seeds {
        let record =
            data::play_unless(&mut engine, seed, generation.nodes, || interrupt.is_raised())
                .context("interrupted")?;
        bytes.extend(record.encode().context("the game has too many moves")?);
    }
    Ok(bytes)
}
