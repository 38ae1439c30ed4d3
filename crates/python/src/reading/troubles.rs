//! What is done about input that cannot be read.

use std::io;

use pyo3::prelude::*;
use tabiya_chess::pgn::{Error, Fault};

use crate::errors::{PgnError, value_error};

/// Python remembers every warning, so a huge file must not give one for each game.
const MOST_WARNINGS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Policy {
    Warn,
    Raise,
    Ignore,
}

/// Decides whether a fault in one input is an exception, a warning or nothing.
#[derive(Debug)]
pub struct Troubles {
    pub source: String,
    policy: Policy,
    count: u64,
}

impl Troubles {
    pub fn new(source: String, errors: &str) -> PyResult<Troubles> {
        let policy = match errors {
            "warn" => Policy::Warn,
            "raise" => Policy::Raise,
            "ignore" => Policy::Ignore,
            _ => return Err(value_error("errors must be \"warn\", \"raise\" or \"ignore\"")),
        };
        Ok(Troubles { source, policy, count: 0 })
    }

    /// The warning to give, if any. A failure of the input itself is always an exception.
    pub fn in_pgn(&mut self, error: Error) -> PyResult<Option<String>> {
        let message = format!("{}:{}: {}", self.source, error.line, error.message());
        match error.fault {
            // It came from a file object's `read`, and goes back as it was.
            Fault::Io(cause) if cause.get_ref().is_some_and(|inner| inner.is::<PyErr>()) => {
                Err(cause.into())
            }
            Fault::Io(cause) => Err(io::Error::new(cause.kind(), message).into()),
            Fault::StrayText(_) => Ok(self.warning(message)),
            _ => self.meet(message, PgnError::new_err),
        }
    }

    /// The warning to give, if any, for a part of the input that is lost.
    pub fn meet(
        &mut self,
        message: String,
        raise: fn(String) -> PyErr,
    ) -> PyResult<Option<String>> {
        if self.policy == Policy::Raise { Err(raise(message)) } else { Ok(self.warning(message)) }
    }

    fn warning(&mut self, message: String) -> Option<String> {
        self.count += u64::from(self.policy != Policy::Ignore);
        (1..=MOST_WARNINGS).contains(&self.count).then(|| format!("{message}; it is skipped"))
    }

    /// The last warning, for those that were held back.
    pub fn conclude(&mut self) -> Option<String> {
        let more = std::mem::take(&mut self.count).saturating_sub(MOST_WARNINGS);
        (more > 0).then(|| format!("{}: {more} more faults were skipped", self.source))
    }
}
