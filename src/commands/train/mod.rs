//! `tabiya train`

mod classical;
mod data;
mod evolve;
mod games;
mod nnue;
mod outputs;
mod spsa;
mod wdl;

pub use data::SelfPlayJob;

use crate::arguments;

/// Make self-play games, and learn from them
#[derive(Debug, clap::Subcommand)]
#[command(
    after_help = "Example:\n  tabiya train data --out self.games --positions 3000000\n  tabiya train nnue self.games --out mine.nnue"
)]
pub enum Train {
    Data(data::Data),
    Nnue(nnue::Nnue),
    Classical(classical::Classical),
    Evolve(evolve::Evolve),
    Spsa(Box<spsa::Spsa>),
    Wdl(wdl::Wdl),
}

impl Train {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Train::Data(command) => command.run(),
            Train::Nnue(command) => command.run(),
            Train::Classical(command) => command.run(),
            Train::Evolve(command) => command.run(),
            Train::Spsa(command) => command.run(),
            Train::Wdl(command) => command.run(),
        }
    }
}

/// Runs parallel `work` on so many threads, or else on one for each core.
fn on_threads<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments::threads_or_cores(threads));
    pool.build()?.install(work)
}
