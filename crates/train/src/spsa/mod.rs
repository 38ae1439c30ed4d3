//! Tuning any engine's numeric UCI options by games.
//!
//! This is simultaneous perturbation stochastic approximation (SPSA). For each pair of games, every
//! value is nudged up or down by chance for one player, and the other way for its opponent. All
//! values then move a little toward the winner's.

mod parameter;

use std::collections::BTreeMap;
use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};
use tabiya_arena::chart::Chart;
use tabiya_arena::{Contest, Error, Host, Match, Played, Settings, Unit};

pub use parameter::Parameter;

use crate::checkpoint::{self, CheckpointError};

const MARK: &checkpoint::Mark = b"TbS\x01";
/// Spall's exponents, for how the moves and the nudges shrink.
const MOVE_DECAY: f64 = 0.602;
const NUDGE_DECAY: f64 = 0.101;
/// The chart has about so many points for each parameter, and the parameters that moved most.
const CHART_POINTS: u64 = 200;
const CHART_LINES: usize = 10;

/// A tuning run, which is played as any [`Contest`] is.
#[derive(Debug)]
pub struct Tuning {
    /// Deals the openings.
    schedule: Match,
    state: State,
    /// Pairs that came before their turn. No checkpoint holds them, so nothing counts them yet.
    early: BTreeMap<u64, Pair>,
}

/// What came of a pair of games.
#[derive(Debug)]
struct Pair {
    /// The first player's wins less its losses.
    lead: f64,
    faults: u64,
}

#[derive(Debug, Serialize, Deserialize)]
struct State {
    settings: Settings,
    parameters: Vec<Parameter>,
    rate: f64,
    pairs: u64,
    faults: u64,
    values: Vec<f64>,
    /// The values after some numbers of pairs.
    history: Vec<(u64, Vec<f64>)>,
}

impl Tuning {
    /// The `rate` that suits some thousands of games. Longer runs are steadier with less.
    pub const DEFAULT_RATE: f64 = 0.01;

    /// Tunes the one engine of `settings` over its rounds, each a pair of games. A request is
    /// `NAME`, `PREFIX*`, or `NAME=START,MIN,MAX` with perhaps `,STEP`. In the last games, a
    /// win moves each value by `rate` times its step.
    ///
    /// # Errors
    /// As [`Match::new`], and if a request is faulty or fits no numeric option.
    pub fn new(
        mut settings: Settings,
        requests: &[String],
        rate: f64,
        host: &Host,
    ) -> Result<Tuning, Error> {
        let ([engine], true) = (&settings.engines[..], rate > 0.0 && rate <= 1.0) else {
            return Err(Error::Settings(
                "tuning takes one engine, and a rate above 0, up to 1".into(),
            ));
        };
        let mut twin = engine.clone();
        twin.name.clear();
        settings.engines.push(twin);
        (settings.paired, settings.sprt) = (true, None);
        let schedule = Match::new(settings, host)?;
        let settings = schedule.settings().clone();

        let mut parameters: Vec<Parameter> = Vec::new();
        for request in requests {
            for parameter in Parameter::select(request, &settings.engines[0], schedule.options(0))?
            {
                parameters.retain(|earlier| earlier.name != parameter.name);
                parameters.push(parameter);
            }
        }
        let values: Vec<f64> = parameters.iter().map(|parameter| parameter.start).collect();
        let history = vec![(0, values.clone())];
        let state = State { settings, parameters, rate, pairs: 0, faults: 0, values, history };
        Ok(Tuning { schedule, state, early: BTreeMap::new() })
    }

    /// The match whose engines, openings and warnings these games have. It is never played itself.
    pub fn schedule(&self) -> &Match {
        &self.schedule
    }

    /// Each parameter, with its present value as the engine takes it.
    pub fn values(&self) -> impl Iterator<Item = (&Parameter, String)> {
        let pairs = self.state.parameters.iter().zip(&self.state.values);
        pairs.map(|(parameter, &value)| (parameter, parameter.write(value, 0.5)))
    }

    /// The games that have counted.
    pub fn games(&self) -> u64 {
        2 * self.state.pairs
    }

    /// The games that a player lost by a crash, an illegal move, its clock or another fault.
    pub fn faults(&self) -> u64 {
        self.state.faults
    }

    /// An SVG chart of the parameters that moved most.
    pub fn chart(&self) -> String {
        let State { parameters, values, history, .. } = &self.state;
        let moved =
            |values: &[f64], it: usize| (values[it] - parameters[it].start) / parameters[it].step;
        let mut places: Vec<usize> = (0..parameters.len()).collect();
        places.sort_by(|&a, &b| moved(values, b).abs().total_cmp(&moved(values, a).abs()));
        let line = |&place: &usize| {
            let points =
                history.iter().map(|(pairs, then)| (2.0 * *pairs as f64, moved(then, place)));
            (&*parameters[place].name, points.collect())
        };
        let lines = places.iter().take(CHART_LINES).map(line).collect();
        Chart::new("Tuning", ["Games", "Change, in steps"], lines).svg()
    }

    /// The run as it stands, for [`resume`](Tuning::resume).
    pub fn checkpoint(&self) -> Vec<u8> {
        checkpoint::encode(MARK, &self.state, &[])
    }

    /// The seed of a saved run, for resuming one whose seed was drawn at random.
    ///
    /// # Errors
    /// If the checkpoint is something else, or damaged.
    pub fn saved_seed(checkpoint: &[u8]) -> Result<u64, CheckpointError> {
        checkpoint::decode(MARK, checkpoint).map(|(state, _): (State, _)| state.settings.seed)
    }

    /// Takes over the progress of a saved run.
    ///
    /// # Errors
    /// If the checkpoint is damaged, or was made with other settings or parameters.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<(), CheckpointError> {
        let (saved, _): (State, _) = checkpoint::decode(MARK, checkpoint)?;
        if saved.parameters != self.state.parameters {
            return Err(CheckpointError::Changed("parameters"));
        }
        if (&saved.settings, saved.rate) != (&self.state.settings, self.state.rate) {
            return Err(CheckpointError::Changed("settings"));
        }
        let fits = |values: &[f64]| values.len() == saved.parameters.len();
        if !(fits(&saved.values) && saved.history.iter().all(|(_, values)| fits(values))) {
            return Err(CheckpointError::Damaged);
        }
        self.state = saved;
        Ok(())
    }

    /// For each parameter of a pair of games, the first player's nudge, and how to round.
    fn nudges(&self, index: u64) -> Vec<(f64, f64)> {
        let State { settings, parameters, .. } = &self.state;
        let mut random = Pcg64::seed_from_u64(settings.seed.rotate_left(32) ^ index);
        let reach = (settings.rounds as f64 / (index + 1) as f64).powf(NUDGE_DECAY);
        let nudge = |parameter: &Parameter| {
            (if random.random() { reach } else { -reach } * parameter.step, random.random())
        };
        parameters.iter().map(nudge).collect()
    }

    /// Moves the values by the first player's `lead` in the next pair of games.
    fn learn(&mut self, lead: f64) {
        let nudges = self.nudges(self.state.pairs);
        let State { settings, parameters, rate, pairs, values, history, .. } = &mut self.state;
        *pairs += 1;
        // As though a tenth more games had come before, which calms the first moves.
        let (all, calm) = (settings.rounds as f64, settings.rounds as f64 / 10.0);
        let gain = *rate * ((calm + all) / (calm + *pairs as f64)).powf(MOVE_DECAY);
        for ((value, parameter), (nudge, _)) in values.iter_mut().zip(parameters).zip(nudges) {
            let moved = *value + gain * lead * parameter.step.powi(2) / nudge;
            *value = moved.clamp(parameter.min, parameter.max);
        }
        if pairs.is_multiple_of(settings.rounds.div_ceil(CHART_POINTS)) {
            history.push((*pairs, values.clone()));
        }
    }
}

impl Contest for Tuning {
    fn remaining(&self) -> Range<u64> {
        self.state.pairs..self.state.settings.rounds
    }

    fn unit(&self, index: u64) -> Unit {
        let mut unit = self.schedule.unit(index);
        let parameters = self.state.parameters.iter().zip(&self.state.values);
        for ((parameter, value), (nudge, chance)) in parameters.zip(self.nudges(index)) {
            unit.engines[0].set_option(&parameter.name, parameter.write(value + nudge, chance));
            unit.engines[1].set_option(&parameter.name, parameter.write(value - nudge, chance));
        }
        unit
    }

    fn record(&mut self, played: Played) -> Result<(), Error> {
        let index = played.unit.index;
        if index >= self.remaining().end || played.games.len() != 2 {
            return Err(Error::Unit(format!("these games are not those of unit {index}")));
        }
        if index >= self.state.pairs {
            let lead = 2.0 * (played.score() - 1.0);
            let faults = played.games.iter().filter(|game| game.verdict.culprit.is_some());
            self.early.entry(index).or_insert(Pair { lead, faults: faults.count() as u64 });
        }
        while let Some(Pair { lead, faults }) = self.early.remove(&self.state.pairs) {
            self.state.faults += faults;
            self.learn(lead);
        }
        Ok(())
    }
}
