//! The secret that stands for an account.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The longest token that the specification asks clients to allow for.
const MAX_LENGTH: usize = 512;

/// A personal access token. It cannot be printed.
///
/// ```
/// let token: tabiya_lichess::Token = " lip_secret\r\n".parse()?;
/// assert_eq!(format!("{token:?}"), "Token(..)");
/// # Ok::<(), tabiya_lichess::Error>(())
/// ```
#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub(crate) fn secret(&self) -> &str {
        &self.0
    }

    /// Text from elsewhere, which may quote the token, without it.
    pub(crate) fn redact(&self, text: &str) -> String {
        text.replace(&self.0, "<token>")
    }
}

/// Spaces and quotation marks round it are dropped, since Windows' `set` keeps them.
impl FromStr for Token {
    type Err = Error;

    fn from_str(text: &str) -> Result<Token, Error> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'\u{feff}".contains(c));
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let is_token = (1..=MAX_LENGTH).contains(&text.len()) && text.chars().all(is_allowed);
        is_token.then(|| Token(text.into())).ok_or(Error::TokenFormat)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}
