//! The file that a `pgn` command reads, and the telling of its faults.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use anyhow::ensure;
use tabiya_chess::pgn::{Concern, Error, Fault, RawGame, Reader, Warning, map_games};

use crate::terminal::{self, counted};
use crate::{arguments, input};

#[derive(Debug, clap::Args)]
pub struct Source {
    /// A PGN file, which may be packed with gzip or Zstandard; - is standard input
    file: PathBuf,
    /// Threads to replay games on; the output is the same for any number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = arguments::threads())]
    threads: usize,
    #[command(flatten)]
    encoding: arguments::Encoding,
}

/// Takes a file's games, in order.
pub trait Sink<T> {
    fn game(&mut self, game: T) -> io::Result<()>;

    /// Whether it has recorded the error, which then need not go to stderr.
    fn error(&mut self, _error: &Error) -> io::Result<bool> {
        Ok(false)
    }
}

/// What a file held.
#[derive(Default)]
pub struct Tally {
    pub games: u64,
    pub errors: u64,
    pub warnings: u64,
}

impl Source {
    /// Does `work` on every game, and reports what goes wrong.
    pub fn read<T: Send>(
        &self,
        work: impl Fn(&RawGame<'_>) -> Result<(T, Vec<Warning>), Error> + Sync,
        sink: &mut impl Sink<T>,
    ) -> anyhow::Result<Tally> {
        let bar = terminal::progress_bar(0);
        let file = input::open_with_progress(&self.file, &bar)?;
        let reader = Reader::new(self.encoding.decode(file));
        let (name, tally) = (input::name(&self.file), Tally::default());
        let mut report = Report { name, bar, tally, stray: None, doubts_encoding: false };
        let finished = map_games(reader, self.threads, work, |read| report.take(read, sink));
        report.bar.finish_and_clear();
        finished?;
        Ok(report.finish(sink)?)
    }

    /// Fails if any game was lost.
    pub fn conclude(&self, tally: &Tally) -> anyhow::Result<()> {
        let (errors, games) = (counted(tally.errors, "error"), counted(tally.games, "game"));
        ensure!(tally.errors == 0, "{}: {errors}; {games} read whole", input::name(&self.file));
        Ok(())
    }
}

struct Report {
    name: String,
    bar: indicatif::ProgressBar,
    tally: Tally,
    /// The first stray text, which is an error if the file turns out to hold nothing else.
    stray: Option<Error>,
    /// Whether that has been said, which once is enough.
    doubts_encoding: bool,
}

impl Report {
    fn take<T>(
        &mut self,
        read: Result<(T, Vec<Warning>), Error>,
        sink: &mut impl Sink<T>,
    ) -> io::Result<()> {
        match read {
            Ok((game, warnings)) => {
                warnings.into_iter().for_each(|warning| self.tell(warning));
                self.tally.games += 1;
                sink.game(game)
            }
            Err(error) if matches!(error.fault, Fault::StrayText(_)) => {
                self.warn(error.line, error.message());
                self.stray.get_or_insert(error);
                Ok(())
            }
            Err(error) => self.fail(&error, sink),
        }
    }

    fn finish<T>(mut self, sink: &mut impl Sink<T>) -> io::Result<Tally> {
        if self.tally.games + self.tally.errors == 0 {
            match self.stray.take() {
                Some(stray) => self.fail(&stray, sink)?,
                None => terminal::warning(format_args!("{}: there are no games", self.name)),
            }
        }
        Ok(self.tally)
    }

    fn tell(&mut self, Warning { game, line, concern, .. }: Warning) {
        let Concern::Encoding { encoding, .. } = concern else {
            return self.warn(line, format_args!("game {game}: {concern}"));
        };
        if !std::mem::replace(&mut self.doubts_encoding, true) {
            let advice = format_args!("if that is meant, add --encoding {encoding}");
            self.warn(line, format_args!("game {game}: {concern}; {advice}"));
        }
    }

    fn warn(&mut self, line: u64, message: impl Display) {
        self.tally.warnings += 1;
        self.bar.suspend(|| terminal::warning(format_args!("{}:{line}: {message}", self.name)));
    }

    fn fail<T>(&mut self, error: &Error, sink: &mut impl Sink<T>) -> io::Result<()> {
        self.tally.errors += 1;
        if !sink.error(error)? {
            let (name, line, message) = (&self.name, error.line, error.message());
            self.bar.suspend(|| terminal::error(format_args!("{name}:{line}: {message}")));
        }
        Ok(())
    }
}
