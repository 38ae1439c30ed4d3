//! The coordinator's end: handing out units, and counting and saving their results.

use std::ffi::OsString;
use std::sync::Mutex;

use anyhow::Context;
use pyo3::prelude::*;
use tabiya::job::{Job, LoopJob, MatchJob, SelfPlayJob};
use tabiya_arena::{Contest, Engine, EngineFingerprint, Host, Interrupt};
use tabiya_train::data::Units;

use super::job_error;
use super::job_spec::{JobSpec, Work};
use crate::waiting::{guarded, interruptible, lock};

#[derive(Debug)]
enum Source {
    Match(Box<MatchJob>),
    SelfPlay(Box<SelfPlayJob>, Units),
    Loop(Box<LoopJob>, Units),
}

/// `tabiya match`, `train data` or `train loop`, given by its arguments, with its files open.
///
/// Its games come in stages, each with a spec of its own. Only a loop has more than one.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug)]
pub struct Coordinator {
    source: Mutex<Option<Source>>,
    interrupt: Interrupt,
    /// The current stage's.
    spec: Mutex<Option<JobSpec>>,
}

impl Source {
    /// The next stage's work, if there is one.
    fn advance(&mut self, host: &Host, is_first: bool) -> anyhow::Result<Option<Work>> {
        Ok(Some(match self {
            Source::Loop(job, units) => {
                let Some(games) = job.next_games()? else { return Ok(None) };
                *units = Units::new(&games.self_play, games.first_seed, &**job);
                Work::of(&games.self_play)
            }
            _ if !is_first => return Ok(None),
            Source::SelfPlay(job, units) => {
                *units = Units::new(job.self_play(), job.next_seed(), &**job);
                Work::of(job.self_play())
            }
            Source::Match(job) => {
                let settings = job.contest().settings();
                let examine = |engine: &Engine| {
                    EngineFingerprint::of(engine, &settings.rules, host)
                        .map(|it| (engine.clone(), it))
                };
                let engines = settings.engines.iter().map(examine).collect::<Result<_, _>>()?;
                Work::Match { rules: settings.rules.clone(), engines }
            }
        }))
    }
}

impl Coordinator {
    fn open(arguments: Vec<OsString>, interrupt: Interrupt) -> anyhow::Result<Coordinator> {
        let arguments = ["tabiya".into()].into_iter().chain(arguments);
        let source = match Job::open(arguments, interrupt.clone())? {
            Job::Match(job) => Source::Match(job),
            Job::SelfPlay(job) => Source::SelfPlay(job, Units::default()),
            Job::Loop(job) => Source::Loop(job, Units::default()),
        };
        Ok(Coordinator { source: Mutex::new(Some(source)), interrupt, spec: Mutex::default() })
    }

    fn next_stage(&self) -> anyhow::Result<bool> {
        let mut host = Host::default();
        host.interrupt = self.interrupt.clone();
        let is_first = lock(&self.spec).is_none();
        let work =
            lock(&self.source).as_mut().context("the job is finished")?.advance(&host, is_first)?;
        let Some(work) = work else { return Ok(false) };
        *lock(&self.spec) = Some(JobSpec::new(work)?);
        Ok(true)
    }

    fn ask<T>(&self, question: impl FnOnce(&JobSpec) -> T) -> PyResult<T> {
        lock(&self.spec).as_ref().map(question).context("no stage has begun").map_err(job_error)
    }

    /// Without the GIL, so that Dask's thread goes on talking while the disk is waited for.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        act: impl FnOnce(&mut Source) -> anyhow::Result<T> + Send,
    ) -> PyResult<T> {
        let act = || act(lock(&self.source).as_mut().context("the job is finished")?);
        py.detach(|| guarded(|| act().map_err(job_error)))
    }
}

#[pymethods]
impl Coordinator {
    #[new]
    fn new(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<Coordinator> {
        let interrupt = Interrupt::default();
        let open = || Coordinator::open(arguments, interrupt.clone()).map_err(job_error);
        interruptible(py, || interrupt.raise(), open)
    }

    /// Begins the next stage, and tells whether there is one. A loop may first train for long.
    fn advance(&self, py: Python<'_>) -> PyResult<bool> {
        interruptible(py, || self.interrupt.raise(), || self.next_stage().map_err(job_error))
    }

    /// What each worker must be told when it joins this stage.
    #[getter]
    fn spec(&self) -> PyResult<Vec<u8>> {
        self.ask(serde_json::to_vec)?.map_err(job_error)
    }

    /// The cores that one unit keeps busy.
    #[getter]
    fn cores(&self) -> PyResult<usize> {
        self.ask(|spec| spec.work.cores())
    }

    /// Whether any engine plays on a clock.
    #[getter]
    fn is_timed(&self) -> PyResult<bool> {
        self.ask(|spec| spec.work.is_timed())
    }

    /// The first unit whose result is missing, and one past the last. They are equal at the end.
    fn remaining(&self, py: Python<'_>) -> PyResult<(u64, u64)> {
        let range = self.with(py, |source| match source {
            Source::Match(job) => Ok(job.contest().remaining()),
            Source::SelfPlay(job, units) => Ok(units.remaining(&**job)),
            Source::Loop(job, units) => Ok(units.remaining(&**job)),
        })?;
        Ok((range.start, range.end))
    }

    /// A unit for `Crew.play`, with its clocks multiplied by `slowness`.
    fn unit(&self, py: Python<'_>, index: u64, slowness: f64) -> PyResult<Vec<u8>> {
        self.with(py, |source| match source {
            Source::Match(job) => {
                let mut unit = job.contest().unit(index);
                for engine in &mut unit.engines {
                    engine.limits.time = engine.limits.time.map(|time| time.scaled(slowness));
                }
                Ok(serde_json::to_vec(&unit)?)
            }
            Source::SelfPlay(_, units) | Source::Loop(_, units) => {
                Ok(serde_json::to_vec(&units.seeds(index))?)
            }
        })
    }

    /// Takes what `Crew.play` gave. Results count once each, and in the order of their units.
    fn record(&self, py: Python<'_>, index: u64, result: &[u8]) -> PyResult<()> {
        self.with(py, |source| match source {
            Source::Match(job) => job.record(serde_json::from_slice(result)?),
            Source::SelfPlay(job, units) => {
                units.record(index, result, &mut **job).map_err(anyhow::Error::from_boxed)
            }
            Source::Loop(job, units) => {
                units.record(index, result, &mut **job).map_err(anyhow::Error::from_boxed)
            }
        })
    }

    /// Describes the job on standard error, and shows its progress from now on.
    fn introduce(&self, py: Python<'_>, units_at_once: usize) -> PyResult<()> {
        self.with(py, |source| {
            match source {
                Source::Match(job) => job.introduce(units_at_once),
                Source::SelfPlay(job, _) => job.introduce(),
                Source::Loop(..) => {}
            }
            Ok(())
        })
    }

    /// Writes a line to standard error, above the progress.
    fn note(&self, py: Python<'_>, message: &str) -> PyResult<()> {
        self.with(py, |source| {
            match source {
                Source::Match(job) => job.note(message),
                Source::SelfPlay(job, _) => job.note(message),
                Source::Loop(job, _) => job.note(message),
            }
            Ok(())
        })
    }

    /// What the command's `--json` would print now.
    fn report(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |source| match source {
            Source::Match(job) => Ok(serde_json::to_string(&job.contest().report())?),
            Source::SelfPlay(job, _) => Ok(job.report().to_string()),
            Source::Loop(job, _) => Ok(job.report().to_string()),
        })
    }

    /// Closes the files and, if asked, prints the report as the command does.
    fn finish(&self, py: Python<'_>, prints: bool) -> PyResult<()> {
        let finish = || match lock(&self.source).take() {
            Some(Source::Match(job)) => job.finish(prints),
            Some(Source::SelfPlay(job, _)) => job.finish(prints),
            Some(Source::Loop(job, _)) => job.finish(prints),
            None => Ok(()),
        };
        py.detach(|| guarded(|| finish().map_err(job_error)))
    }
}
