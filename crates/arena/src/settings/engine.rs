//! One entrant.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::require;
use crate::{Error, Limits, TimeControl};

/// How to start an engine, and how it is to play.
///
/// ```
/// let mut engine = tabiya_arena::Engine::new("stockfish");
/// engine.limits.time = tabiya_arena::TimeControl::from_seconds("10+0.1");
/// engine.set_option("Hash", "64");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Engine {
    /// The name in reports and PGN. If it is empty, the engine's own is taken.
    pub name: String,
    /// A path, a name on the search path or in Debian's games folder, or `self` for the
    /// [host's own engine](crate::Host::own_command). Arguments may follow it.
    pub command: String,
    /// More arguments. Spaces separate them, unless inside quotation marks.
    pub arguments: String,
    /// The folder to run in, where the command is looked for first.
    pub directory: Option<PathBuf>,
    /// UCI options with their values, in the order in which they are set.
    pub options: Vec<(String, String)>,
    /// How long it may search.
    pub limits: Limits,
    /// How far it may overstep its time. If unset: not at all on a clock, and by half a
    /// second at a fixed time for each move.
    pub time_margin: Option<Duration>,
    /// How long it may take over anything that no clock limits. If unset: 15 seconds to start,
    /// and a minute to get ready or to reach its depth or node count.
    pub timeout: Option<Duration>,
    /// Whether each game gets a new process.
    pub restart: bool,
    /// Whether it thinks on the opponent's time.
    pub ponder: bool,
    /// Whether it gives scores from White's side, against the protocol.
    pub scores_for_white: bool,
}

impl Engine {
    /// An engine with its own defaults, at four seconds a game and 0.04 more each move.
    pub fn new(command: impl Into<String>) -> Engine {
        let (time, increment) = (Duration::from_secs(4), Duration::from_millis(40));
        let clock = TimeControl::Clock { moves: None, time, increment };
        Engine {
            name: String::new(),
            command: command.into(),
            arguments: String::new(),
            directory: None,
            options: Vec::new(),
            limits: Limits { time: Some(clock), ..Limits::default() },
            time_margin: None,
            timeout: None,
            restart: false,
            ponder: false,
            scores_for_white: false,
        }
    }

    /// Gives an option a value, in place of any earlier one.
    pub fn set_option(&mut self, name: &str, value: impl ToString) {
        match self.options.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_string(),
            None => self.options.push((name.into(), value.to_string())),
        }
    }

    /// The cores that it keeps busy while it thinks, by its option `Threads`.
    pub fn threads(&self) -> usize {
        self.option("Threads").and_then(|count| count.trim().parse().ok()).unwrap_or(1).max(1)
    }

    pub(crate) fn option(&self, name: &str) -> Option<&str> {
        let found = self.options.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| &**value)
    }

    pub(crate) fn label(&self) -> &str {
        if self.name.is_empty() { &self.command } else { &self.name }
    }

    pub(crate) fn margin(&self) -> Duration {
        // An engine told to think for a fixed time answers just after it.
        let is_fixed = matches!(self.limits.time, Some(TimeControl::PerMove(_)));
        self.time_margin.unwrap_or(Duration::from_millis(if is_fixed { 500 } else { 0 }))
    }

    pub(crate) fn start_timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(15))
    }

    pub(crate) fn patience(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(60))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let label = self.label();
        require(
            self.limits != Limits::default(),
            format_args!("engine {label:?} has no limit; give it a time, a depth or a node count"),
        )?;
        require(
            !self.ponder || self.limits.time.is_some(),
            format_args!("engine {label:?} can ponder only under a time limit"),
        )
    }
}
