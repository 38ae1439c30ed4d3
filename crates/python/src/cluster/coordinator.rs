//! The coordinator's end: handing out units, and counting and saving their results.

use std::ffi::OsString;
use std::sync::Mutex;

use anyhow::Context;
use pyo3::prelude::*;
use tabiya::job::{Job, MatchJob};
use tabiya_arena::{Contest, Credentials, Engine, Host, Interrupt};

use super::brief::{Brief, Work};
use super::job_error;
use super::self_play::SelfPlay;
use crate::waiting::{guarded, interruptible, lock};

#[derive(Debug)]
enum Source {
    Match(Box<MatchJob>),
    SelfPlay(SelfPlay),
}

/// `tabiya match` or `tabiya train data`, given by its arguments, with its files open.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug)]
pub struct Coordinator {
    source: Mutex<Option<Source>>,
    /// What each worker must be told when it joins.
    #[pyo3(get)]
    brief: Vec<u8>,
    /// The cores that one unit keeps busy.
    #[pyo3(get)]
    cores: usize,
    /// Whether any engine plays on a clock.
    #[pyo3(get)]
    is_timed: bool,
}

impl Source {
    fn work(&self, host: &Host) -> anyhow::Result<Work> {
        match self {
            Source::Match(job) => {
                let settings = job.contest().settings();
                let examine = |engine: &Engine| {
                    Credentials::of(engine, &settings.rules, host).map(|it| (engine.clone(), it))
                };
                let engines = settings.engines.iter().map(examine).collect::<Result<_, _>>()?;
                Ok(Work::Match { rules: settings.rules.clone(), engines })
            }
            Source::SelfPlay(games) => {
                let generation = games.job.generation();
                let network = generation.network.as_ref().map(|network| network.to_bytes());
                Ok(Work::SelfPlay { nodes: generation.nodes, network })
            }
        }
    }
}

impl Coordinator {
    fn open(arguments: Vec<OsString>, interrupt: Interrupt) -> anyhow::Result<Coordinator> {
        let mut host = Host::default();
        host.interrupt = interrupt.clone();
        let source = match Job::open(["tabiya".into()].into_iter().chain(arguments), interrupt)? {
            Job::Match(job) => Source::Match(job),
            Job::SelfPlay(job) => Source::SelfPlay(SelfPlay::new(job)),
        };
        let brief = Brief::new(source.work(&host)?)?;
        Ok(Coordinator {
            source: Mutex::new(Some(source)),
            brief: serde_json::to_vec(&brief)?,
            cores: brief.work.cores(),
            is_timed: brief.work.is_timed(),
        })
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

    /// The first unit whose result is missing, and one past the last. They are equal at the end.
    fn remaining(&self, py: Python<'_>) -> PyResult<(u64, u64)> {
        let range = self.with(py, |source| match source {
            Source::Match(job) => Ok(job.contest().remaining()),
            Source::SelfPlay(games) => Ok(games.remaining()),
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
            Source::SelfPlay(games) => Ok(serde_json::to_vec(&games.seeds(index))?),
        })
    }

    /// Takes what `Crew.play` gave. Results count once each, and in the order of their units.
    fn record(&self, py: Python<'_>, index: u64, result: &[u8]) -> PyResult<()> {
        self.with(py, |source| match source {
            Source::Match(job) => job.record(serde_json::from_slice(result)?),
            Source::SelfPlay(games) => games.record(index, result),
        })
    }

    /// Describes the job on standard error, and shows its progress from now on.
    fn introduce(&self, py: Python<'_>, units_at_once: usize) -> PyResult<()> {
        self.with(py, |source| {
            match source {
                Source::Match(job) => job.introduce(units_at_once),
                Source::SelfPlay(games) => games.job.introduce(),
            }
            Ok(())
        })
    }

    /// Writes a line to standard error, above the progress.
    fn note(&self, py: Python<'_>, message: &str) -> PyResult<()> {
        self.with(py, |source| {
            match source {
                Source::Match(job) => job.note(message),
                Source::SelfPlay(games) => games.job.note(message),
            }
            Ok(())
        })
    }

    /// What the command's `--json` would print now.
    fn report(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |source| match source {
            Source::Match(job) => Ok(serde_json::to_string(&job.contest().report())?),
            Source::SelfPlay(games) => Ok(games.job.report().to_string()),
        })
    }

    /// Closes the files and, if asked, prints the report as the command does.
    fn finish(&self, py: Python<'_>, prints: bool) -> PyResult<()> {
        let finish = || match lock(&self.source).take() {
            Some(Source::Match(job)) => job.finish(prints),
            Some(Source::SelfPlay(games)) => games.job.finish(prints),
            None => Ok(()),
        };
        py.detach(|| guarded(|| finish().map_err(job_error)))
    }
}
