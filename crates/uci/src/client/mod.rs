//! Driving an engine that runs as a child process.
//!
//! Every wait has a time-out and can be [interrupted](Interrupt), memory stays bounded whatever
//! the engine prints, and dropping a [`Client`] ends its engine.
//!
//! ```no_run
//! use std::time::Duration;
//! use tabiya_uci::Go;
//! use tabiya_uci::client::{Client, Hooks};
//!
//! let patience = Duration::from_secs(10);
//! let command = std::process::Command::new("stockfish");
//! let mut engine = Client::start(command, Hooks::default(), patience)?;
//! engine.set_option("Hash", "64")?;
//! engine.new_game(patience)?;
//! engine.go(None, &["e2e4".into()], Go { depth: Some(12), ..Go::default() });
//! let answer = engine.answer(patience)?;
//! println!("{:?} with {:?}", answer.best, answer.info.score);
//! # Ok::<(), tabiya_uci::client::ClientError>(())
//! ```

mod error;
mod hooks;
mod interrupt;
mod leash;
mod pipes;
mod process;
mod variant;

use std::time::{Duration, Instant};

pub use error::ClientError;
pub use hooks::{Hooks, Listener, Stream};
pub use interrupt::Interrupt;

use crate::{Command, Go, Info, OptionKind, OptionSpec, OptionValue, Reply};
use pipes::{Heard, Pipes};
use process::Process;

/// Far more than any engine has, so that a faulty one cannot fill the memory with them.
const MAX_OPTIONS: usize = 10_000;
/// How long an engine may take to exit before it is killed.
const EXIT_TIME: Duration = Duration::from_millis(500);

/// A running engine.
///
/// After any error but a faulty option or a time-out, the engine is of no more use.
#[derive(Debug)]
pub struct Client {
    pipes: Pipes,
    process: Process,
    name: Option<String>,
    options: Vec<OptionSpec>,
    /// The file that `VariantPath` names, which is deleted with the engine.
    variant_file: Option<tempfile::TempPath>,
}

/// The outcome of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The move, unchecked, or none if the engine gave none.
    pub best: Option<String>,
    /// The reply that the engine expects.
    pub ponder: Option<String>,
    /// The last report that gave the best line a score. It is empty if there was none.
    pub info: Info,
    /// The time from writing the last command to reading the move. Both ends are taken at the
    /// pipes, so the engine does not pay for a busy caller.
    pub elapsed: Duration,
}

impl Client {
    /// Starts an engine and hears its name and options.
    ///
    /// # Errors
    /// If the program cannot be run, or does not say `uciok` within `timeout`.
    pub fn start(
        command: std::process::Command,
        hooks: Hooks,
        timeout: Duration,
    ) -> Result<Client, ClientError> {
        let (process, streams) = Process::spawn(command).map_err(ClientError::Start)?;
        let pipes = Pipes::open(streams, hooks).map_err(ClientError::Start)?;
        let mut client =
            Client { pipes, process, name: None, options: Vec::new(), variant_file: None };
        client.hear_introduction(timeout)?;
        Ok(client)
    }

    fn hear_introduction(&mut self, timeout: Duration) -> Result<(), ClientError> {
        self.pipes.send(&[Command::Uci]);
        self.options.clear();
        loop {
            match self.hear("uciok", timeout)?.reply {
                Reply::Name(name) => self.name = Some(name).filter(|name| !name.is_empty()),
                Reply::Option(option) if self.options.len() < MAX_OPTIONS => {
                    self.options.push(option);
                }
                Reply::UciOk => return Ok(()),
                _ => {}
            }
        }
    }

    /// The name that the engine gave.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The options that the engine offers.
    pub fn options(&self) -> &[OptionSpec] {
        &self.options
    }

    /// The option of this name, in any case.
    pub fn option(&self, name: &str) -> Option<&OptionSpec> {
        self.options.iter().find(|option| option.is_named(name))
    }

    /// Sets an option. A button is pressed unless the value is `false`.
    ///
    /// # Errors
    /// If the engine has no such option, or the value does not fit it.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), ClientError> {
        let option = self.option(name).ok_or_else(|| ClientError::UnknownOption {
            name: name.into(),
            offered: self.options.iter().map(|option| option.name.clone()).collect(),
        })?;
        if option.kind == OptionKind::Button && value.eq_ignore_ascii_case("false") {
            return Ok(());
        }
        let value = match option.read(value)? {
            OptionValue::Check(on) => Some(on.to_string()),
            // As written, because tuners send fractions to options that are announced as whole.
            OptionValue::Spin(_) => Some(value.trim().to_owned()),
            OptionValue::Text(text) if text.is_empty() => Some(value.to_owned()),
            OptionValue::Text(text) => Some(text),
            OptionValue::Button => None,
        };
        self.pipes.send(&[Command::SetOption { name: option.name.clone(), value }]);
        Ok(())
    }

    /// Announces a new game, and waits until the engine has dealt with all that it was sent.
    ///
    /// # Errors
    /// If the engine fails, or is not ready within `timeout`.
    pub fn new_game(&mut self, timeout: Duration) -> Result<(), ClientError> {
        self.pipes.send(&[Command::NewGame]);
        self.ping(timeout)
    }

    /// Waits until the engine has dealt with all that it was sent.
    ///
    /// # Errors
    /// If the engine fails, or is not ready within `timeout`.
    pub fn ping(&mut self, timeout: Duration) -> Result<(), ClientError> {
        self.pipes.send(&[Command::IsReady]);
        while self.hear("readyok", timeout)?.reply != Reply::ReadyOk {}
        Ok(())
    }

    /// The first `info string error:` since this was last asked. UCI has no other way for an engine to
    /// refuse an option, so ask after a [`ping`](Client::ping).
    pub fn take_complaint(&mut self) -> Option<String> {
        self.pipes.take_complaint()
    }

    /// Starts a search after `moves` from `fen`, or from the standard start. It returns at once;
    /// [`answer`](Client::answer) waits for the move.
    pub fn go(&mut self, fen: Option<&str>, moves: &[String], go: Go) {
        self.pipes.discard_unread();
        let position = Command::Position { fen: fen.map(Into::into), moves: moves.to_vec() };
        self.pipes.send(&[position, Command::Go(go)]);
    }

    /// Tells a pondering engine that the move it expected was played.
    pub fn ponder_hit(&mut self) {
        self.pipes.send(&[Command::PonderHit]);
    }

    /// Asks for the move now. It must still be taken with [`answer`](Client::answer).
    pub fn stop(&mut self) {
        self.pipes.send(&[Command::Stop]);
    }

    /// Waits for the search to end, until `timeout` after the last command.
    ///
    /// A move that came late, but before this call, is returned: see [`Answer::elapsed`].
    ///
    /// # Errors
    /// If the engine fails, or has not moved in time.
    pub fn answer(&mut self, timeout: Duration) -> Result<Answer, ClientError> {
        loop {
            let Heard { reply, report, at } = self.hear("bestmove", timeout)?;
            if let Reply::BestMove { best, ponder } = reply {
                let info = match report.as_deref().and_then(Reply::parse) {
                    Some(Reply::Info(info)) => *info,
                    _ => Info::default(),
                };
                let elapsed = at.saturating_duration_since(self.pipes.last_write());
                return Ok(Answer { best, ponder, info, elapsed });
            }
        }
    }

    fn hear(&mut self, awaited: &'static str, timeout: Duration) -> Result<Heard, ClientError> {
        self.pipes.receive(timeout).map_err(|silence| match silence {
            pipes::Silence::Timeout => ClientError::Timeout { awaited, waited: timeout },
            pipes::Silence::Interrupted => ClientError::Interrupted,
            pipes::Silence::Flood => ClientError::Flood,
            pipes::Silence::Closed => ClientError::Exited {
                status: self.process.end(Instant::now() + EXIT_TIME),
                last_words: self.pipes.last_words(EXIT_TIME),
            },
        })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.pipes.send(&[Command::Stop, Command::Quit]);
        self.process.end(Instant::now() + EXIT_TIME);
    }
}
