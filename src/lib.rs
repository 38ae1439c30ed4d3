//! The `tabiya` command line: arguments and terminal output over the Tabiya libraries.
//!
//! [`run`] runs a command line, and [`job`] opens one whose games are played on other machines.

#![forbid(unsafe_code)]

mod arguments;
mod board;
mod commands;
mod input;
mod output;
mod saved_games;
mod signals;
mod terminal;
mod usage;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::Parser;

pub use commands::job;

/// Runs a command line, of which the first word is the program's name.
///
/// The status is 0 for success, 1 for faulty input or a failed job, and 2 for wrong usage.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments = commands::spread_openbench_words(arguments.into_iter().collect());
    let arguments = commands::with_two_dashes(arguments);
    let result = commands::refuse_token(&arguments)
        .and_then(|()| commands::Cli::try_parse_from(arguments)?.run());
    let Err(error) = result else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // With nowhere to print, the status is all that is left to say.
        let _ = usage.print();
        return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
    }
    if is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    terminal::error(format_args!("{error:#}"));
    ExitCode::FAILURE
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
