//! `tabiya library explore`

use std::io::{self, Write};

use serde_json::json;
use tabiya_library::{Continuation, Explored};

use super::LibraryPath;
use super::filters::Filters;
use super::find::{games, print_players, print_rows};
use crate::arguments::PositionArguments;
use crate::commands::opening;
use crate::terminal;

/// Show the moves that were played in a position, however the games reached it
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya library explore --player Carlsen --color black e4")]
pub struct Explore {
    /// Moves that lead to the position, in SAN or UCI notation
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    filters: Filters,
}

impl Explore {
    pub fn run(self, path: &LibraryPath, json: bool) -> anyhow::Result<()> {
        let game = opening::play(self.position.read()?, &self.moves.join(" "))?;
        let (mut library, query) = (path.open()?, self.filters.query());
        let explored = library.explore(game.position(), &query)?;
        if explored.games == 0 && query.player.is_some() && library.find(&query, 0..0)?.total == 0 {
            terminal::warning("no games of that player match, in any position; is the name right?");
        }
        Ok(if json { terminal::print_json(&json!(explored)) } else { print(&explored) }?)
    }
}

fn print(explored: &Explored) -> io::Result<()> {
    let mut out = io::stdout();
    if explored.games == 0 {
        return writeln!(out, "No games reach this position.");
    }
    print_players(&explored.players)?;
    writeln!(out, "Move        Games  White  Draws  Black  Rating")?;
    for Continuation { san, games, white, draws, black, rating, .. } in &explored.moves {
        let finished = (white + draws + black).max(1) as f64;
        let [white, draws, black] =
            [white, draws, black].map(|&count| count as f64 * 100.0 / finished);
        let rating = rating.map_or(String::new(), |rating| format!("{rating:8}"));
        writeln!(out, "{san:8}{games:9}{white:6.0}%{draws:6.0}%{black:6.0}%{rating}")?;
    }
    writeln!(out, "\n{}, such as:", games(explored.games))?;
    print_rows(&explored.examples)
}
