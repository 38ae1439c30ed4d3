//! Reading the settings from TOML, and saying where a file is wrong.

use std::io::Read;

use tabiya_chess::text;

use super::Config;
use crate::bot::TOKEN_VARIABLE;

/// The version of the file's format. A file of a later one is refused.
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// Why settings were refused.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ConfigError {
    /// Where the fault is, from 1, if it is in one place.
    pub line: Option<usize>,
    /// What is wrong. It quotes no line, since a token may have been pasted there.
    pub message: String,
}

impl Config {
    /// Reads TOML of up to 1 MiB, in any encoding that editors save.
    ///
    /// # Errors
    /// If it is not TOML, has a key that means nothing, or has a value that cannot be used.
    pub fn read(input: impl Read) -> Result<Config, ConfigError> {
        let whole = |message: String| ConfigError { line: None, message };
        let mut bytes = Vec::new();
        let read = text::Decoder::new(input).take(MAX_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|error| whole(error.to_string()))? as u64 > MAX_BYTES {
            return Err(whole("it is longer than 1 MiB, so it cannot be a bot's settings".into()));
        }
        let text = text::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let table: toml::Table = text.parse().map_err(|error| locate(&error, &text))?;
        if let Some(version) = table.get("version").and_then(toml::Value::as_integer)
            && version != i64::from(VERSION)
        {
            let known = format!("this Tabiya reads version {VERSION}");
            return Err(whole(format!("it is of version {version}, and {known}")));
        }
        let config: Config = toml::from_str(&text).map_err(|error| locate(&error, &text))?;
        config.contradiction().map_or(Ok(config), |message| Err(whole(message)))
    }
}

/// What the parser expects, and how to say that to someone who knows no Rust.
const PLAIN_WORDS: [(&str, &str); 9] = [
    ("expected struct", "expected the section"),
    ("wanted string or table", "expected a word in quotation marks"),
    ("expected u16", "expected a whole number from 0 to 65535, without quotation marks"),
    ("expected u32", "expected a whole number from 0, without quotation marks"),
    ("a nonzero u16", "a whole number from 1 to 65535"),
    ("a nonzero u32", "a whole number from 1"),
    ("a nonzero u64", "a whole number from 1"),
    ("expected a sequence", "expected a list in square brackets"),
    ("expected a boolean", "expected true or false"),
];

fn locate(error: &toml::de::Error, text: &str) -> ConfigError {
    let before = error.span().and_then(|span| text.get(..span.start));
    let line = before.map(|before| before.matches('\n').count() + 1);
    let source = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
    let message: String = error.message().chars().take(400).collect();
    let message = PLAIN_WORDS.iter().fold(message, |text, (rust, plain)| text.replace(rust, plain));
    let message = if source.contains("lip_") || message.contains("`token`") {
        format!("the token does not belong in this file; put it in {TOKEN_VARIABLE}")
    } else if source.contains('\\') && source.contains('"') && !message.contains("unknown field") {
        format!("{message}; write a Windows path in single quotes, as in 'C:\\books\\main.bin'")
    } else if source.contains(['“', '”', '‘', '’', '\u{a0}']) {
        format!("{message}; TOML needs straight quotation marks and plain spaces")
    } else {
        message
    };
    ConfigError { line, message }
}
