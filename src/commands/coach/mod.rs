//! `tabiya coach`

mod report;

use anyhow::{Context, anyhow, ensure};
use serde_json::json;
use tabiya_arena::Interrupt;
use tabiya_library::coach::{MOST_GAMES, NODES};
use tabiya_library::{Library, Query};
use tabiya_play::review::Panel;

use super::library::{Filters, LibraryPath};
use crate::signals::raise_on_ctrl_c;
use crate::{arguments, terminal};

/// Review a player's games in the library, and show what they keep getting wrong
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya library import my-games.pgn\n  tabiya coach --player Alice\n  tabiya coach --player Alice --show fork"
)]
pub struct Coach {
    #[command(flatten)]
    filters: Filters,
    /// How many of the latest games to look at
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=MOST_GAMES as i64))]
    games: u32,
    /// List the positions behind a row of the report, by a word of its name
    #[arg(long, value_name = "ROW", conflicts_with = "json")]
    show: Option<String>,
    /// Nodes for each position's first search; games that had fewer are reviewed again
    #[arg(long, value_name = "N", default_value_t = NODES, value_parser = clap::value_parser!(u64).range(100..=1_000_000_000))]
    nodes: u64,
    /// Threads to search on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    path: LibraryPath,
}

impl Coach {
    pub fn run(self) -> anyhow::Result<()> {
        self.coach().map_err(|error| self.path.name_file(error))
    }

    fn coach(&self) -> anyhow::Result<()> {
        let (mut library, mut query) = (self.path.open()?, self.filters.clone().query());
        ensure!(
            library.find(&Query::default(), 0..0)?.total > 0,
            "the library has no games; add some with `tabiya library import`"
        );
        if query.player.as_ref().is_none_or(|name| name.trim().is_empty()) {
            query.player = Some(
                library
                    .usual_player(&query)?
                    .context("no one player is in most of the games; name one with --player")?,
            );
        }
        let before = library.insights(&query, self.games as usize, self.nodes)?;
        ensure!(
            before.games + before.pending.len() > 0,
            "no finished game of chess by {} matches; `tabiya library find` shows the names",
            before.player
        );
        self.review(&mut library, &before.pending)?;

        let insights = library.insights(&query, self.games as usize, self.nodes)?;
        let (puzzles, repertoires) = (library.puzzles(&query)?, library.repertoires(&query)?);
        match &self.show {
            Some(row) => report::print_positions(&insights, row)?,
            None if self.json => {
                let mut json = json!(insights);
                (json["puzzles"], json["repertoires"]) = (json!(puzzles), json!(repertoires));
                terminal::print_json(&json)?;
            }
            None => report::print(&insights, puzzles.len(), &repertoires)?,
        }
        let left = terminal::counted(insights.pending.len() as u64, "game");
        ensure!(
            insights.pending.is_empty(),
            "stopped with {left} to go; the same command goes on from here"
        );
        Ok(())
    }

    /// Each game is stored as soon as it is done, so a stop loses one at most.
    fn review(&self, library: &mut Library, pending: &[String]) -> anyhow::Result<()> {
        if pending.is_empty() {
            return Ok(());
        }
        terminal::note(format_args!(
            "Reviewing {}. Ctrl-C shows what is known so far.",
            terminal::counted(pending.len() as u64, "game")
        ));
        let mut panel = Panel::new(arguments::threads_or_cores(self.threads), self.nodes)?;
        let (interrupt, bar) = (Interrupt::default(), terminal::progress_bar(pending.len() as u64));
        raise_on_ctrl_c(interrupt.clone())?;
        for game in pending {
            let Some(subject) = library.subject(game.parse()?)? else { continue };
            match panel.review(subject, |_, _| !interrupt.is_raised()) {
                Ok(review) => library.assess(game.parse()?, &review, self.nodes)?,
                Err(_) if interrupt.is_raised() => break,
                Err(fault) => return Err(anyhow!("game {game}: {fault}")),
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(())
    }
}
