//! `tabiya` with no command.

use std::io::{self, BufReader, IsTerminal};

use tabiya_play::BuiltInEngine;

use crate::terminal;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Uci {
    /// Seed of the UCI engine's random choices; 0 takes a fresh one for each game
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

impl Uci {
    pub fn run(self) -> anyhow::Result<()> {
        if io::stdin().is_terminal() {
            terminal::note(
                "Tabiya is waiting for UCI commands, as from a chess GUI. Type quit, and see tabiya --help for more.",
            );
        }
        Ok(tabiya_play::serve(
            BuiltInEngine::new(self.seed)?,
            BufReader::new(io::stdin()),
            io::stdout(),
        )?)
    }
}
