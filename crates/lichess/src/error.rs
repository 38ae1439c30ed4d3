//! The ways in which a request fails.

use std::time::Duration;

/// The page that makes a token, with the scope ticked.
pub const NEW_TOKEN: &str = "/account/oauth/token/create?scopes[]=bot:play";

/// Why Lichess did not give what was asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The server's address is not one.
    #[error("{0:?} is not a server's address; one looks like https://lichess.org")]
    Address(String),
    /// No account can have this name.
    #[error("{0:?} is not a Lichess user name; one has 2 to 30 letters, digits, _ and -")]
    UserName(String),
    /// No account has this name.
    #[error("Lichess has no user {0:?}")]
    UnknownUser(String),
    /// The account exists, but its games are not given out.
    #[error(
        "Lichess knows {0:?}, but does not give their games to this program; download them from their profile"
    )]
    ExportRefused(String),
    /// The server has had too many requests from here.
    #[error("Lichess has had too many requests from this address; try again in {}", in_words(*wait))]
    #[non_exhaustive]
    RateLimited {
        /// How long it asks us to wait, if it says.
        wait: Option<Duration>,
    },
    /// The text cannot be a token.
    #[error("it is not a token; one looks like lip_ and 20 letters and digits")]
    TokenFormat,
    /// The token could be read on its way to this server.
    #[error("the token is sent only over HTTPS or to this machine, and {0} is neither")]
    Insecure(String),
    /// The server does not know the token.
    #[error("the token is wrong, expired or revoked; make a new one at {0}{NEW_TOKEN}")]
    WrongToken(String),
    /// The token does not allow playing as a bot.
    #[error("the token lacks the scope bot:play; make one that has it at {0}{NEW_TOKEN}")]
    MissingScope(String),
    /// The account has not been upgraded.
    #[error("{0} is not a bot account; `tabiya lichess upgrade` makes it one, for good")]
    NotBot(String),
    /// The server understood the request, and will not do it.
    #[error("the server refused with status {status}: {message}")]
    #[non_exhaustive]
    Refused {
        /// The HTTP status.
        status: u16,
        /// Its reason.
        message: String,
        /// How long the reason holds, if it is someone else's limit.
        wait: Option<Duration>,
    },
    /// The answer is not what the API describes.
    #[error("the answer is not what Lichess would send ({0})")]
    Unexpected(String),
    /// A line of a stream is longer than any that Lichess sends.
    #[error("a line of the stream is longer than {} MiB", crate::lines::MAX_BYTES >> 20)]
    LongLine,
    /// The server refused or failed.
    #[error("{server} answered with HTTP status {status}")]
    #[non_exhaustive]
    Status {
        /// Its address.
        server: String,
        /// The status.
        status: u16,
    },
    /// No answer came.
    #[error("cannot reach {server} ({cause}); check the network connection")]
    #[non_exhaustive]
    Unreachable {
        /// Its address.
        server: String,
        /// What the network said.
        cause: String,
    },
    /// The answer broke off.
    #[error("the answer from {server} broke off ({cause})")]
    #[non_exhaustive]
    BrokenOff {
        /// Its address.
        server: String,
        /// What the network said.
        cause: String,
    },
    /// A web page came instead, as from a network that wants a log-in.
    #[error("{0} answered with a web page instead of data; does this network need a log-in?")]
    WebPage(String),
    /// The answer is beyond [`Client::MAX_ANSWER_BYTES`](crate::Client::MAX_ANSWER_BYTES).
    #[error("the answer is longer than {} MiB", crate::Client::MAX_ANSWER_BYTES >> 20)]
    TooLong,
}

fn in_words(wait: Option<Duration>) -> String {
    match wait.map_or(1, |wait| wait.as_secs().div_ceil(60)) {
        ..=1 => "a minute".into(),
        minutes => format!("{minutes} minutes"),
    }
}

impl Error {
    /// Whether the same request may well succeed later.
    pub fn is_passing(&self) -> bool {
        matches!(
            self,
            Error::RateLimited { .. }
                | Error::Status { status: 500.., .. }
                | Error::Unreachable { .. }
                | Error::BrokenOff { .. }
                | Error::WebPage(_)
                | Error::LongLine
        )
    }
}
