//! `tabiya train`

mod classical;
mod danger;
mod data;
mod evolve;
mod export;
mod finish;
mod games;
mod levels;
mod nnue;
mod outputs;
mod spsa;
mod training_loop;
mod wdl;

use std::hash::{BuildHasher, RandomState};

pub use data::SelfPlayJob;
pub use training_loop::LoopJob;

use crate::arguments;

/// Make self-play games, and learn from them
#[derive(Debug, clap::Subcommand)]
#[command(
    after_help = "Examples:\n  tabiya train loop --dir mine --minutes 600\n  tabiya train data --out self.games --positions 3000000\n  tabiya train nnue self.games --out mine.nnue"
)]
pub enum Train {
    Loop(training_loop::TrainingLoop),
    Data(data::Data),
    Nnue(nnue::Nnue),
    Finish(finish::Finish),
    Export(export::Export),
    Classical(classical::Classical),
    Danger(danger::Danger),
    Evolve(evolve::Evolve),
    Spsa(Box<spsa::Spsa>),
    Wdl(wdl::Wdl),
    Levels(levels::Levels),
}

impl Train {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Train::Loop(command) => command.run(),
            Train::Data(command) => command.run(),
            Train::Nnue(command) => command.run(),
            Train::Finish(command) => command.run(),
            Train::Export(command) => command.run(),
            Train::Classical(command) => command.run(),
            Train::Danger(command) => command.run(),
            Train::Evolve(command) => command.run(),
            Train::Spsa(command) => command.run(),
            Train::Levels(command) => command.run(),
            Train::Wdl(command) => command.run(),
        }
    }
}

/// A series of seeds that no other run is likely to take.
fn random_series() -> u32 {
    RandomState::new().hash_one(()) as u32
}

/// Runs parallel `work` on so many threads, or else on one for each core.
fn on_threads<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments::threads_or_cores(threads));
    pool.build()?.install(work)
}
