//! `tabiya completions` and `tabiya man`

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;

use super::Cli;

/// Print a script that completes commands and flags in a shell
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  tabiya completions fish > ~/.config/fish/completions/tabiya.fish"
)]
pub struct Completions {
    shell: clap_complete::Shell,
}

/// Print the manual page, or write one for each command
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya man --out ~/.local/share/man/man1")]
pub struct Man {
    /// Write all pages into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<()> {
        // The generator would panic at a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "tabiya", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

impl Man {
    pub fn run(self) -> anyhow::Result<()> {
        let Some(folder) = self.out else {
            return Ok(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout().lock())?);
        };
        fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
            .with_context(|| format!("cannot write to {}", folder.display()))
    }
}
