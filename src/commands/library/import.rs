//! `tabiya library import`

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};
use tabiya_library::{self as library, Account, Library};

use super::LibraryPath;
use super::fetch::Sites;
use crate::{arguments, input, terminal};

/// Further faults are only counted.
const MAX_FAULTS: usize = 10_000;

/// Add games from PGN files, Lichess or Chess.com, skipping those that are there already
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya library import games.pgn.zst --lichess USER")]
#[command(group = clap::ArgGroup::new("source").args(["files", "lichess", "chesscom"]).required(true).multiple(true))]
pub struct Import {
    /// PGN files, which may be packed with gzip or Zstandard; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    sites: Sites,
    /// The collection to add to [default: one named after each file or user]
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    #[command(flatten)]
    encoding: arguments::Encoding,
    /// Threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
}

impl Import {
    pub fn run(self, path: &LibraryPath, json: bool) -> anyhow::Result<()> {
        let accounts = self.sites.accounts()?;
        // A mistyped name must not leave a new library behind.
        let is_there = |file: &PathBuf| file == "-" || file.metadata().is_ok_and(|it| !it.is_dir());
        if accounts.is_empty() && !self.files.iter().any(is_there) {
            input::open_with_progress(&self.files[0], &ProgressBar::hidden())?;
        }
        let threads = arguments::threads_or_cores(self.threads);
        let mut job = Job {
            library: path.open_or_create()?,
            threads,
            added: 0,
            duplicates: 0,
            faults: 0,
            errors: Vec::new(),
            unsupported: BTreeMap::new(),
        };
        let done = self.import_all(&mut job, &accounts);
        let Job { added, duplicates, faults, errors, unsupported, .. } = job;
        for (variant, &count) in &unsupported {
            let (variant, games) = (terminal::plain(variant), super::find::games(count));
            terminal::warning(format_args!(
                "{variant} is not supported: {games} kept as text, and found by words"
            ));
        }
        if json {
            terminal::print_json(&json!({
                "added": added, "duplicates": duplicates, "errors": errors, "unsupported": unsupported
            }))?;
        } else if done.is_ok() || added > 0 {
            writeln!(
                io::stdout(),
                "{added} added, {duplicates} there already, {faults} with faults"
            )?;
        }
        done?;
        ensure!(faults == 0, "the input has faults; all else is in the library");
        Ok(())
    }

    fn import_all(&self, job: &mut Job, accounts: &[Account]) -> anyhow::Result<()> {
        let mut unread = 0;
        for file in &self.files {
            match self.import_file(job, file) {
                // One bad file does not hold up the others.
                Err(error) if self.files.len() > 1 && !error.is::<library::Error>() => {
                    terminal::error(format_args!("{error:#}"));
                    unread += 1;
                }
                done => done?,
            }
        }
        for account in accounts {
            let collection = self.collection.clone().unwrap_or_else(|| account.collection());
            let mut import = library::Import::new(&collection)?.from_account(account.clone());
            let done = self.sites.fetch(account, job, &mut import);
            job.count_unsupported(&import);
            done?;
        }
        ensure!(unread == 0, "{unread} of {} files could not be imported", self.files.len());
        Ok(())
    }

    fn import_file(&self, job: &mut Job, file: &Path) -> anyhow::Result<()> {
        let collection = self.collection.clone().unwrap_or_else(|| collection_of(file));
        let (mut import, bar) = (library::Import::new(&collection)?, terminal::progress_bar(0));
        let text = self.encoding.decode(input::open_with_progress(file, &bar)?);
        job.run(&mut import, text, &input::name(file), &bar)?;
        job.count_unsupported(&import);
        let is_empty = import.imported() == Default::default();
        (!is_empty).then_some(()).with_context(|| format!("{} has no games", input::name(file)))
    }
}

/// A file's name without its extensions.
fn collection_of(file: &Path) -> String {
    let name = terminal::plain(&file.file_name().unwrap_or_default().to_string_lossy());
    let mut name = name.as_str();
    for extension in ["gz", "zst", "pgn", "txt"] {
        name = name
            .rsplit_once('.')
            .filter(|(_, it)| it.eq_ignore_ascii_case(extension))
            .map_or(name, |it| it.0);
    }
    if matches!(name.trim(), "" | "-") { "Imported".into() } else { format!("{name:.100}") }
}

/// The library, and what has been added to it.
pub struct Job {
    pub library: Library,
    threads: usize,
    added: usize,
    duplicates: usize,
    faults: usize,
    errors: Vec<Value>,
    unsupported: BTreeMap<String, usize>,
}

impl Job {
    fn count_unsupported(&mut self, import: &library::Import) {
        for (variant, count) in import.unsupported() {
            *self.unsupported.entry(variant.clone()).or_default() += count;
        }
    }

    pub fn run(
        &mut self,
        import: &mut library::Import,
        input: impl Read,
        name: &str,
        bar: &ProgressBar,
    ) -> library::Result<()> {
        let before = import.imported();
        let done = import.run(&mut self.library, input, self.threads, |fault| {
            if self.errors.len() < MAX_FAULTS {
                bar.suspend(|| terminal::error(format_args!("{name}:{}: {fault}", fault.line)));
                let (game, line, kept) = (fault.game, fault.line, fault.is_kept);
                self.errors.push(json!({
                    "file": name, "game": game, "line": line, "message": fault.reason, "kept": kept
                }));
            }
        });
        bar.finish_and_clear();
        let after = import.imported();
        self.added += after.added - before.added;
        self.duplicates += after.duplicates - before.duplicates;
        self.faults += after.errors - before.errors;
        done
    }
}
