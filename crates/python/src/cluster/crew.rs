//! A worker's end: playing the units of one job, on as many threads as ask.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use tabiya_arena::{Ending, Host, Worker};
use tabiya_engine::bench::DEPTH;
use tabiya_train::data::SelfPlay;

use super::job_error;
use super::job_spec::{self, JobSpec};
use crate::waiting::{interruptible, lock};

/// A machine that is shut down may lose its engines just before its worker. So a crash is told only
/// after this long: by a worker that has outlived it.
const CRASH_DELAY: Duration = Duration::from_secs(3);

/// This process's part in a job. Making one raises `ClusterError` if the machine is not fit for it.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug)]
pub struct Crew {
    host: Host,
    /// None for a match.
    self_play: Option<SelfPlay>,
    /// Each keeps its engines running between units.
    idle: Mutex<Vec<Worker>>,
    /// What differs from the coordinator's machine, though it may be in order.
    #[pyo3(get)]
    doubts: Vec<String>,
}

impl Crew {
    fn join(spec: &[u8], host: Host) -> anyhow::Result<Crew> {
        let spec = JobSpec::read(spec)?;
        let (doubts, self_play) = (spec.examine(&host)?, spec.work.self_play()?);
        Ok(Crew { host, self_play, idle: Mutex::default(), doubts })
    }

    fn play_unit(&self, unit: &[u8]) -> anyhow::Result<Vec<u8>> {
        if let Some(self_play) = &self.self_play {
            let seeds: Vec<u64> = serde_json::from_slice(unit)?;
            return self_play
                .play_unit(&seeds, || self.host.interrupt.is_raised())
                .map_err(anyhow::Error::from_boxed);
        }
        let rested = lock(&self.idle).pop();
        let mut worker = rested.unwrap_or_else(|| Worker::new(&self.host));
        let played = worker.play(serde_json::from_slice(unit)?)?;
        lock(&self.idle).push(worker);
        if played.games.iter().any(|game| game.verdict.ending == Ending::Crash) {
            thread::sleep(CRASH_DELAY);
        }
        Ok(serde_json::to_vec(&played)?)
    }
}

#[pymethods]
impl Crew {
    #[new]
    fn new(py: Python<'_>, spec: &[u8]) -> PyResult<Crew> {
        let host = Host::default();
        let interrupt = host.interrupt.clone();
        interruptible(py, || interrupt.raise(), || Crew::join(spec, host).map_err(job_error))
    }

    /// The nodes a second of `tabiya bench` on one thread.
    #[staticmethod]
    fn bench(py: Python<'_>) -> PyResult<u64> {
        interruptible(
            py,
            || (),
            || Ok(job_spec::bench(DEPTH).map_err(job_error)?.nodes_per_second()),
        )
    }

    /// Plays what `Coordinator.unit` gave.
    fn play(&self, py: Python<'_>, unit: &[u8]) -> PyResult<Vec<u8>> {
        let stop = || self.host.interrupt.raise();
        interruptible(py, stop, || self.play_unit(unit).map_err(job_error))
    }

    /// Ends the engines that are not playing. The next unit starts them again.
    fn rest(&self, py: Python<'_>) {
        py.detach(|| {
            let idle = std::mem::take(&mut *lock(&self.idle));
            drop(idle);
        });
    }

    /// Breaks off every game, and ends every engine.
    fn close(&self, py: Python<'_>) {
        self.host.interrupt.raise();
        self.rest(py);
    }
}
