//! `tabiya completions` and `tabiya man`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::{Command, CommandFactory};

use super::Cli;
use crate::output;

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
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        let Some(folder) = self.out else { return Ok(io::stdout().write_all(&page(&root)?)?) };
        fs::create_dir_all(&folder).with_context(|| output::cannot_write(&folder))?;
        write_pages(&root, &folder)
    }
}

fn write_pages(command: &Command, folder: &Path) -> anyhow::Result<()> {
    let name = command.get_display_name().unwrap_or(command.get_name());
    let path = folder.join(format!("{name}.1"));
    output::require_own(&path, "a manual page", |start| start.contains(".TH tabiya"))?;
    output::write(&path, page(command)?)?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}

fn page(command: &Command) -> io::Result<Vec<u8>> {
    let (source, mut page) = (concat!("tabiya ", env!("CARGO_PKG_VERSION")), Vec::new());
    clap_mangen::Man::new(command.clone()).source(source).render(&mut page)?;
    // The generator's heading for the text that ends `--help` cannot be chosen.
    Ok(String::from_utf8_lossy(&page).replace(".SH EXTRA", ".SH NOTES").into())
}
