//! The commands whose games can be played on other machines, for whoever schedules them.

use std::ffi::OsString;

use clap::Parser;
use tabiya_arena::Interrupt;
use tabiya_play::Fault;
use tabiya_train::data::{Played, Record, Sink};

pub use super::matches::MatchJob;
pub use super::train::{LoopJob, SelfPlayJob};

use super::train::Train;
use super::{Cli, Command, with_two_dashes};
use crate::usage::usage;

/// A command that has read its arguments and opened its files, and plays nothing itself.
#[derive(Debug)]
pub enum Job {
    /// `tabiya match`
    Match(Box<MatchJob>),
    /// `tabiya train data`
    SelfPlay(Box<SelfPlayJob>),
    /// `tabiya train loop`
    Loop(Box<LoopJob>),
}

impl Job {
    /// Reads a command line as [`run`](crate::run) does. `interrupt` ends the trial of the engines,
    /// and stops a loop.
    ///
    /// # Errors
    /// Those with which the command would refuse to start. Wrong usage is a [`clap::Error`].
    pub fn open(
        arguments: impl IntoIterator<Item = OsString>,
        interrupt: Interrupt,
    ) -> anyhow::Result<Job> {
        Ok(match Cli::try_parse_from(with_two_dashes(arguments))?.command {
            Some(Command::Match(command)) => {
                Job::Match(MatchJob::open(*command, interrupt)?.into())
            }
            Some(Command::Train(Train::Data(command))) => {
                Job::SelfPlay(SelfPlayJob::open(command)?.into())
            }
            Some(Command::Train(Train::Loop(command))) => {
                Job::Loop(LoopJob::open(command, interrupt)?.into())
            }
            _ => return Err(usage("only match, train data and train loop run on a cluster").into()),
        })
    }
}

impl Sink for SelfPlayJob {
    fn missing_games(&self) -> u64 {
        self.missing_positions().div_ceil(Record::USUAL_MOVES)
    }

    fn add(&mut self, game: &Played) -> Result<(), Fault> {
        self.append(&game.record).map_err(anyhow::Error::into_boxed_dyn_error)
    }
}

impl Sink for LoopJob {
    fn missing_games(&self) -> u64 {
        self.training_loop.missing_games()
    }

    fn add(&mut self, game: &Played) -> Result<(), Fault> {
        Ok(self.training_loop.add(game)?)
    }
}
