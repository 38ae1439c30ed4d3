//! What all of the bot's threads share.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::lag::Lag;
use super::{Config, Engines, Host, Waits};
use crate::{Account, Error, Session, Token};

const ANSWER_TIME: Duration = Duration::from_secs(10);
/// Room for the moves of a long game that could not be saved.
const LONGEST_LINE: usize = 4_000;

/// Requests that share a rate limit. Moves are apart, and wait for none of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endpoint {
    Accept,
    Decline,
    Challenge,
    Cancel,
    Chat,
    /// Draws, take-backs, resigning, aborting and claiming.
    Action,
}

pub struct Context {
    pub session: Session,
    pub account: Account,
    pub config: Config,
    pub engines: Engines,
    pub host: Arc<dyn Host>,
    pub waits: Waits,
    pub log: Log,
    pub lag: Mutex<Lag>,
    closed_until: Mutex<HashMap<Endpoint, Instant>>,
}

impl Context {
    pub fn new(
        session: Session,
        account: Account,
        config: Config,
        engines: Engines,
        host: Arc<dyn Host>,
        waits: Waits,
    ) -> Context {
        let log = Log::new(host.clone(), Some(session.token.clone()));
        let (lag, closed_until) = Default::default();
        Context { session, account, config, engines, host, waits, log, lag, closed_until }
    }

    /// Posts, unless the endpoint has asked to be left alone. A 429 always comes with its wait.
    pub fn post(&self, to: Endpoint, path: &str, form: &[(&str, String)]) -> Result<Value, Error> {
        let until = lock(&self.closed_until).get(&to).copied();
        if let Some(wait) = until.and_then(|until| until.checked_duration_since(Instant::now())) {
            return Err(Error::RateLimited { wait: Some(wait) });
        }
        self.session.post(path, form, ANSWER_TIME).map_err(|error| {
            let Some(wait) = self.waits.after_limit(&error) else { return error };
            lock(&self.closed_until).insert(to, Instant::now() + wait);
            Error::RateLimited { wait: Some(wait) }
        })
    }
}

/// Nothing that is shared is left half changed by a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The one way to the host's log.
#[derive(Clone)]
pub struct Log {
    host: Arc<dyn Host>,
    token: Option<Token>,
    subject: String,
}

impl Log {
    pub fn new(host: Arc<dyn Host>, token: Option<Token>) -> Log {
        Log { host, token, subject: String::new() }
    }

    /// A log whose lines start with their subject.
    pub fn about(&self, subject: impl Display) -> Log {
        Log { subject: format!("{subject}: "), ..self.clone() }
    }

    pub fn line(&self, text: impl Display) {
        let text = format!("{}{text}", self.subject);
        let text = self.token.as_ref().map(|token| token.redact(&text)).unwrap_or(text);
        let plain = text.chars().map(|c| if can_deceive(c) { '\u{fffd}' } else { c });
        self.host.log(&plain.take(LONGEST_LINE).collect::<String>());
    }
}

/// Whether a character could steer a terminal, start a line, or turn the text round.
fn can_deceive(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
