//! Keeping each game's engines on CPUs of their own.

use crate::error::require;
use crate::{Engine, Error, Host, Settings};

impl Host {
    /// Gives each of `games` at a time as many CPUs as its engines have threads. They are taken
    /// from `wanted` in order, or else from all that this process may use.
    ///
    /// # Errors
    /// If there are too few CPUs, or the system is not Linux.
    pub fn pin_games(
        &mut self,
        settings: &Settings,
        games: usize,
        wanted: Option<&[usize]>,
    ) -> Result<(), Error> {
        let allowed = system::allowed()?;
        let cpus = wanted.unwrap_or(&allowed);
        for (index, cpu) in cpus.iter().enumerate() {
            require(allowed.contains(cpu), format_args!("CPU {cpu} is not free to use here"))?;
            require(!cpus[..index].contains(cpu), format_args!("CPU {cpu} is named twice"))?;
        }
        let (each, count) = (settings.engines.iter().map(threads).max().unwrap_or(1), cpus.len());
        require(
            games.saturating_mul(each) <= count,
            format_args!("{games} games of {each} threads each cannot be pinned to {count} CPUs"),
        )?;
        self.cpus = cpus.chunks(each).take(games).map(<[usize]>::to_vec).collect();
        Ok(())
    }

    /// Pins this thread, and so the engines that it starts, as the worker with a number from 1.
    pub(crate) fn pin_thread(&self, worker: usize) -> Result<(), Error> {
        self.cpus.get(worker - 1).map_or(Ok(()), |cpus| system::pin(cpus))
    }
}

/// The threads that run at once in a game of this engine's.
fn threads(engine: &Engine) -> usize {
    let own = engine.option("Threads").and_then(|threads| threads.parse().ok()).unwrap_or(1_usize);
    own.max(1).saturating_mul(1 + usize::from(engine.ponder))
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    use crate::Error;

    /// One CPU of each core comes first, since two of one core slow each other down.
    pub fn allowed() -> Result<Vec<usize>, Error> {
        let set = sched_getaffinity(None).map_err(|error| Error::Thread(error.into()))?;
        let mut cpus: Vec<usize> = (0..CpuSet::MAX_CPU).filter(|&cpu| set.is_set(cpu)).collect();
        cpus.sort_by_cached_key(|&cpu| first_sibling(cpu).is_some_and(|first| first != cpu));
        Ok(cpus)
    }

    fn first_sibling(cpu: usize) -> Option<usize> {
        let path = format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list");
        std::fs::read_to_string(path).ok()?.trim().split([',', '-']).next()?.parse().ok()
    }

    pub fn pin(cpus: &[usize]) -> Result<(), Error> {
        let mut set = CpuSet::new();
        cpus.iter().for_each(|&cpu| set.set(cpu));
        sched_setaffinity(None, &set).map_err(|error| Error::Thread(error.into()))
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use crate::Error;

    pub fn allowed() -> Result<Vec<usize>, Error> {
        Err(Error::Settings("engines can be pinned to CPUs only on Linux".into()))
    }

    pub fn pin(_: &[usize]) -> Result<(), Error> {
        allowed().map(drop)
    }
}
