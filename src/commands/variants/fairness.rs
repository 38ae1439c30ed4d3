//! The self-play of `tabiya variants check --games`.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use tabiya_fairy::Variant;
use tabiya_fairy::self_play::{self, Interval, Tally};
use tabiya_search::Signals;

use crate::{arguments, terminal};

#[derive(Debug, clap::Args)]
pub struct SelfPlay {
    /// Have the engine play this many games against itself, to see whether the variant is fair
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    games: Option<u32>,
    /// Nodes to search for each move of those games
    #[arg(long, value_name = "N", default_value_t = 5000, requires = "games")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Decides the games
    #[arg(long, value_name = "N", default_value_t = 1, requires = "games")]
    seed: u32,
    /// Games to play at once; the results do not depend on it
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = arguments::threads())]
    threads: usize,
}

impl SelfPlay {
    /// Plays the games, if any were asked for.
    pub fn run(&self, variant: &Variant) -> anyhow::Result<Option<Tally>> {
        let Some(games) = self.games else { return Ok(None) };
        let bar = terminal::progress_bar(games.into());
        let tally = Mutex::new(Tally::default());
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        threads.install(|| {
            (0..games).into_par_iter().try_for_each(|number| {
                let game =
                    self_play::sample(variant, self.nodes, self.seed, number, &Signals::new())?;
                tally.lock().unwrap_or_else(PoisonError::into_inner).add(game);
                bar.inc(1);
                anyhow::Ok(())
            })
        })?;
        bar.finish_and_clear();
        Ok(Some(tally.into_inner()?))
    }
}

pub fn print(out: &mut impl Write, variant: &Variant, tally: &Tally) -> io::Result<()> {
    let Some(summary) = tally.summary() else { return Ok(()) };
    let (first, Tally { wins, draws, losses, .. }) = (variant.start().turn(), tally);
    writeln!(out, "\n{} games: {first} won {wins}, drew {draws} and lost {losses}", tally.games())?;
    let mut figure = |name: &str, interval: Interval, scale: f64, unit: &str| {
        let [value, low, high] = [interval.value, interval.low, interval.high].map(|it| it * scale);
        writeln!(out, "{name:15}{value:5.1}{unit} (95% interval: {low:.1} to {high:.1})")
    };
    figure(&format!("{first}'s score"), summary.first_mover_score, 100.0, "%")?;
    figure("Draws", summary.draw_rate, 100.0, "%")?;
    figure("Length", summary.moves, 1.0, " moves")?;
    writeln!(out, "{:15}{}", "Endings", tally.endings_in_words())
}
