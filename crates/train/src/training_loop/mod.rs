//! The training loop: self-play, training, a match, promotion, and again.
//!
//! A [`Loop`] plays nothing itself. [`next_games`](Loop::next_games) does whatever else is due and
//! says which games are wanted, and [`add`](Loop::add) takes them, from [`run`](Loop::run)'s threads
//! or from a cluster. All that it knows is in its folder, so it may be killed at any moment.

mod candidate;
mod folder;
mod gate;
mod imports;
mod ledger;
mod report;
mod schedule;
mod settings;
mod start;
mod window;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tabiya_nnue::Network;

pub use folder::Error;
use folder::{Folder, Name};
use gate::Gate;
pub use ledger::{Generation, Outcome, Seconds};
use ledger::{Ledger, Phase};
pub use settings::{Event, Host, Settings, Start};

use crate::data::{Challenger, Played, Record, SelfPlay, Starts, Writer};

/// The time that has been spent is saved this often.
const SAVE_EVERY: Duration = Duration::from_secs(10);

/// Games that a loop wants played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Games {
    /// Who plays.
    pub self_play: SelfPlay,
    /// The seeds go on from this one.
    pub first_seed: u64,
}

/// A training loop, with its folder locked.
#[derive(Debug)]
pub struct Loop<H> {
    host: H,
    settings: Settings,
    folder: Folder,
    ledger: Ledger,
    best: Arc<Network>,
    /// The file that games are being added to.
    writer: Option<Writer>,
    /// During a match, its results.
    gate: Option<Gate>,
    opened: Instant,
    saved: Instant,
    /// When this run began to work on the current generation.
    generation_began: Instant,
    last_training: Duration,
    /// The last run ended in training. This one finishes that however short its time, or else runs
    /// that are shorter than an epoch would never get on.
    owes_training: bool,
}

impl<H: Host> Loop<H> {
    /// Plays on so many threads until the loop is done. It trains on those of rayon's current pool.
    ///
    /// # Errors
    /// If a file cannot be used. What was finished before is safe.
    pub fn run(&mut self, threads: usize) -> Result<(), Error> {
        while let Some(Games { self_play, first_seed }) = self.next_games()? {
            let take = |game: Option<Played>| match game.map_or(Ok(()), |it| self.add(&it)) {
                Ok(()) if self.missing_games() > 0 => ControlFlow::Continue(()),
                result => ControlFlow::Break(result),
            };
            self_play.run_polling(threads, first_seed, take).map_err(Error::Threads)??;
        }
        Ok(())
    }

    /// Trains, judges and promotes as far as the games at hand allow, and tells which are wanted
    /// next. It gives none once the loop is to stop.
    ///
    /// # Errors
    /// If a file cannot be used. What was finished before is safe.
    pub fn next_games(&mut self) -> Result<Option<Games>, Error> {
        loop {
            let generations = self.settings.generations.unwrap_or(u32::MAX);
            if self.ledger.current.number > generations {
                return Ok(None);
            }
            if self.ledger.phase != Phase::Training && self.writer.is_none() {
                self.open_games()?;
            }
            match self.ledger.phase {
                Phase::Testing { .. } if self.is_match_over() => self.judge()?,
                _ if self.must_stop() => return self.close_games().map(|()| None),
                Phase::Playing if self.missing_games() == 0 => self.enter(Phase::Training)?,
                Phase::Training => self.train()?,
                Phase::Playing | Phase::Testing { .. } => return self.games().map(Some),
            }
        }
    }

    /// A guess, which is zero exactly when no more of the last [`Games`] are wanted.
    pub fn missing_games(&self) -> u64 {
        let current = &self.ledger.current;
        match self.ledger.phase {
            _ if self.must_stop() || self.writer.is_none() => 0,
            Phase::Playing if self.is_time_to_wind_up() => 0,
            Phase::Playing => {
                self.quota().saturating_sub(current.positions).div_ceil(Record::USUAL_MOVES)
            }
            Phase::Testing { .. } if !self.is_match_over() => {
                self.gate.as_ref().map_or(0, |gate| {
                    gate.missing_games(current.seconds.testing, self.ledger.testing_allowance())
                })
            }
            Phase::Testing { .. } | Phase::Training => 0,
        }
    }

    /// Saves one of the last [`Games`].
    ///
    /// # Errors
    /// If it cannot be written. The games before are safe.
    pub fn add(&mut self, Played { record, time }: &Played) -> Result<(), Error> {
        let Some(writer) = &mut self.writer else { return Ok(()) };
        writer
            .append(record)
            .map_err(|cause| self.folder.cannot_write(self.ledger.games_file(), cause))?;
        let current = &mut self.ledger.current;
        match &mut self.gate {
            Some(gate) => {
                gate.add(record);
                current.test_positions += record.moves.len() as u64;
                current.seconds.testing += time.as_secs_f64();
            }
            None => {
                current.positions += record.moves.len() as u64;
                current.seconds.playing += time.as_secs_f64();
            }
        }
        let generation = current.number;
        self.host.tell(match &self.gate {
            Some(gate) => {
                Event::Testing { generation, games: gate.games(), estimate: gate.estimate() }
            }
            None => Event::Playing {
                generation,
                done: self.ledger.current.positions,
                total: self.quota(),
            },
        });
        if self.saved.elapsed() >= SAVE_EVERY { self.save() } else { Ok(()) }
    }

    /// The generations that are finished.
    pub fn generations(&self) -> &[Generation] {
        &self.ledger.generations
    }

    /// The positions that the unfinished generation has played, and those that it is to play.
    pub fn positions_of_current(&self) -> (u64, u64) {
        (self.ledger.current.positions, self.quota())
    }

    /// The positions that it has played, and the CPU time that it has spent, in all its runs.
    pub fn totals(&self) -> (u64, Seconds) {
        (self.ledger.positions_played(), self.ledger.seconds())
    }

    /// The file of the best network.
    pub fn best_file(&self) -> PathBuf {
        self.folder.path(Name::Best)
    }

    /// Whoever it reports to.
    pub fn host(&self) -> &H {
        &self.host
    }

    /// Saves the time that has been spent. Games are saved as they come.
    ///
    /// # Errors
    /// If the folder cannot be written.
    pub fn save(&mut self) -> Result<(), Error> {
        self.saved = Instant::now();
        self.folder.write(Name::Ledger, self.ledger.to_json().as_bytes())
    }

    fn must_stop(&self) -> bool {
        self.host.is_interrupted()
            || (!self.owes_training && self.time_left() == Some(Duration::ZERO))
    }

    fn time_left(&self) -> Option<Duration> {
        self.settings.time.map(|time| time.saturating_sub(self.opened.elapsed()))
    }

    /// Whether the time left is just enough to learn from this generation's games and test that.
    fn is_time_to_wind_up(&self) -> bool {
        let share = self.ledger.current.testing_share(schedule::wants_deep_match(&self.ledger));
        let needed =
            self.last_training.mul_f32(1.5) + self.generation_began.elapsed().mul_f64(1.25 * share);
        let is_worthwhile = 3 * self.ledger.current.positions >= self.quota();
        is_worthwhile && self.time_left().is_some_and(|left| left <= needed)
    }

    /// Each look at the results is a chance of a false promotion. So a match that is interrupted goes
    /// on later, and one that the run's time cuts short is either judged for good or not at all.
    fn is_match_over(&self) -> bool {
        let (current, is_late) = (&self.ledger.current, self.time_left() == Some(Duration::ZERO));
        let is_spent = current.seconds.testing >= self.ledger.testing_allowance()
            || (is_late && current.seconds.testing >= current.testing_budget() / 2.0);
        self.gate.as_ref().is_some_and(|gate| gate.is_decided() || (is_spent && gate.can_judge()))
    }

    /// The positions to play in this generation.
    fn quota(&self) -> u64 {
        schedule::quota(&self.settings, &self.ledger)
    }

    fn games(&self) -> Result<Games, Error> {
        let (network, current) = (Some(self.best.clone()), &self.ledger.current);
        let self_play = if let Phase::Testing { nodes, .. } = self.ledger.phase {
            let challenger = Challenger { network: self.candidate()?.quantise().into(), nodes };
            let (nodes, starts) = (schedule::test_nodes(current), Arc::default());
            SelfPlay { network, nodes, challenger: Some(challenger), starts }
        } else {
            let starts = if current.has_playouts { self.read_starts()? } else { Starts::default() };
            SelfPlay { network, nodes: current.nodes, challenger: None, starts: starts.into() }
        };
        let first_seed = self.writer.as_ref().map_or(0, |it| it.next_seed(self.ledger.series()));
        Ok(Games { self_play, first_seed })
    }

    /// Opens the current phase's file, and counts what an earlier run left in it.
    fn open_games(&mut self) -> Result<(), Error> {
        let name = self.ledger.games_file();
        let mut gate = (self.ledger.phase != Phase::Playing).then(Gate::default);
        let writer = self.folder.open_games(name, &self.host, |record| {
            gate.iter_mut().for_each(|gate| gate.add(record));
        })?;
        let current = &mut self.ledger.current;
        *if gate.is_some() { &mut current.test_positions } else { &mut current.positions } =
            writer.totals().positions;
        if gate.is_none() {
            self.ledger.current.nodes = schedule::nodes(&self.settings, &self.ledger);
        }
        // A file holds one kind of games, whatever the flags of a later run.
        if gate.is_none() && writer.totals().positions == 0 {
            self.ledger.current.is_finishing = schedule::is_finishing(&self.settings, &self.ledger);
            self.ledger.current.has_playouts =
                schedule::wants_playouts(&self.settings, &self.ledger) && self.has_starts()?;
            self.save()?;
        }
        (self.writer, self.gate) = (Some(writer), gate);
        Ok(())
    }

    fn close_games(&mut self) -> Result<(), Error> {
        self.gate = None;
        if let Some(mut writer) = self.writer.take() {
            writer
                .sync()
                .map_err(|cause| self.folder.cannot_write(self.ledger.games_file(), cause))?;
        }
        self.save()
    }

    fn enter(&mut self, phase: Phase) -> Result<(), Error> {
        self.close_games()?;
        (self.ledger.phase, self.owes_training) = (phase, false);
        self.save()
    }

    fn judge(&mut self) -> Result<(), Error> {
        let gate = self.gate.take().expect("a match has its games open");
        self.ledger.current.pentanomial = gate.pairs();
        self.conclude(gate.outcome())
    }

    /// Ends the generation. Saving the ledger is what makes that so; the files then follow it.
    fn conclude(&mut self, outcome: Outcome) -> Result<(), Error> {
        self.close_games()?;
        self.ledger.conclude(outcome);
        self.save()?;
        self.settle()?;
        (self.generation_began, self.owes_training) = (Instant::now(), false);
        let generation = self.ledger.generations.last().expect("one has just ended");
        self.host.tell(Event::Concluded(generation));
        Ok(())
    }

    /// Brings the folder in line with the ledger. Doing so twice does no harm.
    fn settle(&mut self) -> Result<(), Error> {
        if self.ledger.phase == Phase::Playing {
            if self.ledger.has_just_promoted() && self.folder.has(Name::Candidate) {
                self.best = self.candidate()?.quantise().into();
                let number = self.ledger.current.number - 1;
                self.folder.write(Name::Network(number), &self.best.to_bytes())?;
                self.folder.write(Name::Best, &self.best.to_bytes())?;
                self.folder.rename(Name::Candidate, Name::BestWeights)?;
            }
            self.folder.remove(Name::Candidate)?;
            self.folder.remove(Name::Checkpoint)?;
        }
        let room = self.ledger.disk.saturating_sub(schedule::generation_bytes(self.quota()));
        self.folder.prune(self.ledger.current.number, room)?;
        self.folder.write(Name::Log, report::log(&self.ledger.generations).as_bytes())?;
        self.folder.write(Name::Chart, report::chart(&self.ledger.generations).as_bytes())
    }
}
