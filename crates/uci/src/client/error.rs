//! The ways in which an engine fails.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use crate::OptionError;

/// Why an engine did not do as asked. The messages read on from the engine's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// The program cannot be run.
    #[error("cannot be started: {0}")]
    Start(io::Error),
    /// The engine exited, or closed its output.
    #[error("{}", describe_exit(*status, last_words.as_deref()))]
    Exited {
        /// How it exited, or none if it had to be killed.
        status: Option<ExitStatus>,
        /// The last line on its standard error.
        last_words: Option<String>,
    },
    /// The engine did not answer in time.
    #[error("did not say {awaited} within {} s", waited.as_secs_f64())]
    Timeout {
        /// The reply that did not come.
        awaited: &'static str,
        /// The time that it was given.
        waited: Duration,
    },
    /// The engine printed a line of over a megabyte, or some 16 MB in answer to one command.
    #[error("flooded its output")]
    Flood,
    /// The engine has no option of this name.
    #[error("has no option {name:?}; it has {}", list(offered))]
    UnknownOption {
        /// The name that was asked for.
        name: String,
        /// The names of its options.
        offered: Vec<String>,
    },
    /// A value does not fit its option.
    #[error("refuses an option: {0}")]
    OptionValue(OptionError),
    /// The engine does not offer a variant.
    #[error("does not play {name}{}", describe_offer(offered, *was_defined))]
    UnknownVariant {
        /// The variant that was asked for.
        name: String,
        /// The choices of its `UCI_Variant`.
        offered: Vec<String>,
        /// Whether it was given the definition.
        was_defined: bool,
    },
    /// The file for `VariantPath` cannot be written.
    #[error("cannot be given the variant's definition: {0}")]
    VariantFile(io::Error),
    /// The [`Interrupt`](super::Interrupt) was raised.
    #[error("was interrupted")]
    Interrupted,
}

impl From<OptionError> for ClientError {
    fn from(error: OptionError) -> ClientError {
        ClientError::OptionValue(error)
    }
}

fn describe_exit(status: Option<ExitStatus>, last_words: Option<&str>) -> String {
    let exit = status.map_or("closed its output".into(), |status| format!("exited ({status})"));
    match last_words {
        Some(words) => format!("{exit} after saying {words:?}"),
        None => exit,
    }
}

fn describe_offer(offered: &[String], was_defined: bool) -> String {
    match offered {
        [] => ": it has no option UCI_Variant".into(),
        _ if was_defined => ", even with the definition in its VariantPath".into(),
        _ => format!("; it plays {}", list(offered)),
    }
}

fn list(names: &[String]) -> String {
    const MOST: usize = 30;
    match names.len() {
        0 => "none".into(),
        1..=MOST => names.join(", "),
        count => format!("{} and {} more", names[..MOST].join(", "), count - MOST),
    }
}
