//! Making a generation's candidate.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};
use tabiya_engine::{Engine, bench};
use tabiya_nnue::Network;

use super::folder::Name;
use super::ledger::Phase;
use super::{Error, Event, Host, Loop, Outcome, schedule};
use crate::nnue::{self, Checkpoint, Finished, Trainer, Weights};

/// The depth of the `bench` by which two networks' speeds are compared.
const TIMING_DEPTH: u32 = 7;
const TIMING_TURNS: usize = 5;

enum Made {
    Candidate(Weights),
    /// There is none that is worth a match.
    Nothing(Outcome),
    /// The loop must stop.
    Stopped,
}

impl From<nnue::Error> for Made {
    fn from(error: nnue::Error) -> Made {
        match error {
            nnue::Error::Interrupted => Made::Stopped,
            nnue::Error::Diverged => Made::Nothing(Outcome::Diverged),
            nnue::Error::NoGain => Made::Nothing(Outcome::Unimproved),
            _ => Made::Nothing(Outcome::Untrained),
        }
    }
}

impl<H: Host> Loop<H> {
    /// Makes the candidate, and goes on to its match. If the loop must stop, it does neither.
    pub(super) fn train(&mut self) -> Result<(), Error> {
        let (began, mut clock) = (Instant::now(), ProcessTime::now());
        let made = match self.ledger.current.is_finishing {
            true => self.finish_best()?,
            false => self.train_on_window(&mut clock)?,
        };
        self.charge(&mut clock);
        let candidate = match made {
            Made::Candidate(candidate) => candidate,
            Made::Nothing(outcome) => return self.conclude(outcome),
            Made::Stopped => return Ok(()),
        };
        self.folder.write(Name::Candidate, &candidate.to_bytes())?;
        self.ledger.current.has_deep_match = schedule::wants_deep_match(&self.ledger);
        let nodes = self.nodes_in_equal_time(&candidate)?;
        self.charge(&mut clock);
        self.last_training = began.elapsed();
        self.enter(Phase::Testing { nodes, opponent: self.best.fingerprint() })
    }

    fn finish_best(&mut self) -> Result<Made, Error> {
        let finishing = self.read_finishing()?;
        if self.must_stop() {
            return Ok(Made::Stopped);
        }
        let (positions, on_batch) = (finishing.positions(), self.progress(0, finishing.work()));
        let finished = finishing.run(&self.best_weights(), self.ledger.series().into(), on_batch);
        Ok(finished.map_or_else(Made::from, |Finished { weights, losses }| {
            let current = &mut self.ledger.current;
            (current.finishing_positions, current.losses) = (positions as u64, Some(losses));
            current.shape = weights.shape().to_string();
            Made::Candidate(weights)
        }))
    }

    fn train_on_window(&mut self, clock: &mut ProcessTime) -> Result<Made, Error> {
        let (start, dataset) = (self.best_weights(), self.read_window()?);
        if self.must_stop() {
            return Ok(Made::Stopped);
        }
        let settings =
            schedule::training(&self.settings, &self.ledger, start.shape(), dataset.count())?;
        let mut trainer = match Trainer::new(&dataset, settings, Some(&start)) {
            Ok(trainer) => trainer,
            Err(nnue::Error::Settings(fault)) => return Err(fault.into()),
            Err(error) => return Ok(error.into()),
        };
        let loss_before = trainer.held_out_loss();
        let saved = self.folder.read(Name::Checkpoint, Checkpoint::from_bytes).ok();
        let saved = saved.filter(|it| it.settings() == settings && it.began_with(Some(&self.best)));
        trainer = saved.and_then(|it| it.resume(&dataset).ok()).unwrap_or(trainer);

        let (current, shape) = (&mut self.ledger.current, trainer.weights().shape());
        (current.window, current.learning_rate) = (dataset.count() as u64, settings.learning_rate);
        (current.shape, current.is_grown) = (shape.to_string(), shape != start.shape());
        while !trainer.is_finished() {
            if let Err(error) = self.run_epoch(&mut trainer, settings.epochs) {
                return Ok(error.into());
            }
            self.folder.write(Name::Checkpoint, &trainer.checkpoint())?;
            self.charge(clock);
            self.save()?;
        }
        let loss = trainer.history().last().map_or(loss_before, |it| it.held_out);
        self.ledger.current.losses = Some([loss_before, loss]);
        let trained = trainer.weights().clone();
        drop(dataset);
        self.learn_deep_results(trained, settings)
    }

    /// Shallow games shrink the scores and misjudge endings. The results of deep matches mend that,
    /// if there are enough.
    fn learn_deep_results(
        &mut self,
        trained: Weights,
        training: nnue::Settings,
    ) -> Result<Made, Error> {
        let dataset = self.read_deep_matches()?;
        if self.must_stop() {
            return Ok(Made::Stopped);
        }
        let settings = schedule::deep_results(training, dataset.count());
        let Ok(mut trainer) = Trainer::new(&dataset, settings, Some(&trained)) else {
            return Ok(Made::Candidate(trained));
        };
        Ok(match self.run_epoch(&mut trainer, settings.epochs) {
            Ok(()) => {
                self.ledger.current.result_positions = dataset.count() as u64;
                Made::Candidate(trainer.weights().clone())
            }
            Err(nnue::Error::Interrupted) => Made::Stopped,
            Err(_) => Made::Candidate(trained),
        })
    }

    pub(super) fn candidate(&self) -> Result<Weights, Error> {
        self.folder.read(Name::Candidate, Weights::from_bytes)
    }

    fn charge(&mut self, clock: &mut ProcessTime) {
        let since = std::mem::replace(clock, ProcessTime::now());
        self.ledger.current.seconds.training += clock.duration_since(since).as_secs_f64();
    }

    fn run_epoch(&self, trainer: &mut Trainer<'_>, epochs: u32) -> Result<(), nnue::Error> {
        let positions = trainer.epoch_positions();
        let (done, total) = (positions * trainer.history().len(), positions * epochs as usize);
        trainer.run_epoch(self.progress(done, total)).map(drop)
    }

    /// Tells the host of each batch, and breaks off if the loop must stop.
    fn progress(&self, done: usize, total: usize) -> impl FnMut(usize) -> ControlFlow<()> {
        let (generation, mut done, total) = (self.ledger.current.number, done as u64, total as u64);
        move |batch| {
            done += batch as u64;
            self.host.tell(Event::Training { generation, done, total });
            if self.must_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }

    /// The best network as it was before rounding, unless someone has put another in its place.
    fn best_weights(&self) -> Weights {
        let exact = self.folder.read(Name::BestWeights, Weights::from_bytes).ok();
        exact.filter(|it| it.quantise() == *self.best).unwrap_or_else(|| Weights::from(&*self.best))
    }

    /// A larger network is slower, so it must win with fewer nodes.
    fn nodes_in_equal_time(&self, candidate: &Weights) -> Result<u64, Error> {
        let nodes = schedule::test_nodes(&self.ledger.current);
        if candidate.shape() == self.best.shape() {
            return Ok(nodes);
        }
        let networks = [Arc::new(candidate.quantise()), self.best.clone()];
        let mut ratios = Vec::new();
        for _ in 0..TIMING_TURNS {
            ratios.push(speed(&networks[0])? / speed(&networks[1])?);
        }
        ratios.sort_by(f64::total_cmp);
        Ok((nodes as f64 * ratios[TIMING_TURNS / 2].min(1.0)).round().max(1.0) as u64)
    }
}

/// Nodes for each second of CPU time, which other programs do not disturb.
fn speed(network: &Arc<Network>) -> Result<f64, Error> {
    let mut engine = Engine::new(1).map_err(|cause| Error::Threads(io::Error::other(cause)))?;
    engine.settings.network = network.clone();
    let clock = ThreadTime::now();
    let nodes = bench::run(&mut engine, TIMING_DEPTH, Instant::now).nodes;
    Ok(nodes as f64 / clock.elapsed().max(Duration::from_micros(1)).as_secs_f64())
}
