//! Messages and progress on stderr, and JSON on stdout.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressStyle};

/// Reports something that makes the command fail.
pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
}

/// Reports something that was repaired or passed over.
pub fn warning(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Writes one line to stderr. A closed stderr is no reason to stop working.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", plain(&message.to_string()));
}

/// Text from a file or another program, made unable to steer the terminal.
pub fn plain(text: &str) -> String {
    // The others would make the rest of the line run backward.
    let steers = |it: char| {
        it.is_control() || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(steers, "\u{fffd}")
}

/// A bar on stderr that counts to `length`. It is drawn only at a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}%  {eta} left  {msg}");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Writes a value to stdout as one line of JSON.
pub fn print_json(value: &serde_json::Value) -> io::Result<()> {
    writeln!(io::stdout(), "{value}")
}

/// A line on stderr that each new message replaces. It is drawn only at a terminal.
pub fn status_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_msg}");
    ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
}

/// Prints PGN as it is, except that nothing in it may steer a terminal.
pub fn print_pgn(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if !out.is_terminal() {
        return out.write_all(text.as_bytes());
    }
    text.lines().try_for_each(|line| writeln!(out, "{}", plain(line)))
}

/// A number with its noun, as in `1 game` and `2 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
