//! A bot that accepts challenges and plays them, for as long as it is left running.
//!
//! The *lobby* hears the account's events and gives out seats. Each game has a thread that owns
//! its state and sends its moves, one that reads its stream, and one that thinks. Everything else
//! is sent by *couriers*, so that a move never waits behind chat or challenges.
//!
//! ```no_run
//! use tabiya_lichess::bot::{Bot, Config, Fault, Host};
//! use tabiya_lichess::{Client, LICHESS, Session};
//!
//! struct Console;
//!
//! impl Host for Console {
//!     fn log(&self, line: &str) {
//!         eprintln!("{line}");
//!     }
//!
//!     fn save(&self, name: &str, pgn: &str) -> Result<(), Fault> {
//!         Ok(std::fs::write(name, pgn)?)
//!     }
//! }
//!
//! let token = std::env::var("LICHESS_BOT_TOKEN")?.parse()?;
//! let session = Session::new(Client::new(LICHESS)?, token)?;
//! Bot::new(session, Config::default(), Console).run()?;
//! # Ok::<(), Fault>(())
//! ```

mod config;
mod context;
mod courier;
mod engines;
mod feed;
mod game;
mod kinds;
mod lag;
mod lobby;
mod waits;

use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

pub use config::{Config, ConfigError};
pub use tabiya_play::Fault;

use crate::{Account, Error, Session};
use context::{Context, Log};
use engines::Engines;
use lobby::{Lobby, Message};
use waits::{BackOff, Waits};

/// The environment variable that holds the token. No engine inherits it.
pub const TOKEN_VARIABLE: &str = "LICHESS_BOT_TOKEN";

/// What the bot needs of the program that runs it.
pub trait Host: Send + Sync + 'static {
    /// Records an event. The line has no control characters, and never the token.
    fn log(&self, line: &str);

    /// Keeps a finished game. The name is safe as a file's on every system.
    ///
    /// # Errors
    /// If it cannot; the bot then logs the moves, and plays on.
    fn save(&self, name: &str, pgn: &str) -> Result<(), Fault>;

    /// The command that the setting `engine.command` means.
    ///
    /// # Errors
    /// If there is no such program.
    fn command(&self, text: &str) -> Result<Command, Fault> {
        Ok(Command::new(text))
    }
}

/// A bot that has yet to connect.
pub struct Bot {
    session: Session,
    config: Config,
    host: Arc<dyn Host>,
    waits: Waits,
    inbox: (Sender<Message>, Receiver<Message>),
}

/// Ends a running bot from another thread.
#[derive(Clone, Debug)]
pub struct Remote(Sender<Message>);

impl Remote {
    /// Has the bot take no more games, and return once those on a clock are over.
    pub fn finish(&self) {
        // It fails only if the bot has ended already.
        let _ = self.0.send(Message::Finish);
    }
}

impl Bot {
    /// Puts a bot together.
    pub fn new(session: Session, config: Config, host: impl Host) -> Bot {
        let (host, inbox) = (Arc::new(host), mpsc::channel());
        Bot { session, config, host, waits: Waits::scaled(1.0), inbox }
    }

    /// Multiplies every wait that the bot chooses itself, for tests against a local server.
    #[doc(hidden)]
    #[must_use]
    pub fn with_waits_scaled(self, factor: f64) -> Bot {
        Bot { waits: Waits::scaled(factor.clamp(0.001, 1.0)), ..self }
    }

    /// A way to end [`run`](Bot::run).
    pub fn remote(&self) -> Remote {
        Remote(self.inbox.0.clone())
    }

    /// Plays until it is told to [finish](Remote::finish). Faults of the network are waited out.
    ///
    /// # Errors
    /// If the engine cannot be started as configured, the token is or becomes useless, or the
    /// account is not a bot.
    pub fn run(self) -> Result<(), Fault> {
        let log = Log::new(self.host.clone(), Some(self.session.token.clone()));
        let engines = Engines::prepare(&self.config, self.host.clone(), &log)?;
        let Some(account) = self.sign_in(&log)? else { return Ok(()) };
        let Bot { session, config, host, waits, inbox: (sender, receiver) } = self;
        log.line(format_args!(
            "signed in to {} as {}; {engines}",
            session.server(),
            account.username
        ));
        let context = Context::new(session, account, config, engines, host, waits);
        Ok(Lobby::new(Arc::new(context), sender).run(&receiver)?)
    }

    /// None if the bot is told to finish first. A service may start before the network is up.
    fn sign_in(&self, log: &Log) -> Result<Option<Account>, Error> {
        let mut back_off = BackOff::new(self.waits.reopen_events);
        let account = loop {
            let error = match self.session.account() {
                Err(error) if error.is_passing() => error,
                answer => break answer?,
            };
            let wait = self.waits.after_limit(&error).unwrap_or_else(|| back_off.next());
            log.line(format_args!("{error}; trying again in {wait:.1?}"));
            if self.inbox.1.recv_timeout(wait).is_ok() {
                return Ok(None);
            }
        };
        self.session.require_bot_scope()?;
        if account.is_bot() { Ok(Some(account)) } else { Err(Error::NotBot(account.username)) }
    }
}

impl Config {
    /// Opens the book and the tablebases and starts the engine, as [`Bot::run`] would, and says in
    /// a line what would be played.
    ///
    /// # Errors
    /// If any of that fails.
    pub fn try_out(&self, host: impl Host) -> Result<String, Fault> {
        let host = Arc::new(host);
        let engines = Engines::prepare(self, host.clone(), &Log::new(host, None))?;
        let speeds: Vec<String> = self.challenges.speeds.iter().map(ToString::to_string).collect();
        let variants: Vec<String> = engines.variants.iter().map(ToString::to_string).collect();
        Ok(format!("{engines}; it accepts {} in {}", speeds.join(", "), variants.join(", ")))
    }
}

impl std::fmt::Debug for Bot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bot").field("config", &self.config).finish_non_exhaustive()
    }
}
