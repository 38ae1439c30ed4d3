//! The record of the dialogue with the engines.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Context;
use tabiya_arena::{Logger, Stream};

use super::keys::Keys;
use crate::usage::Usage;
use crate::{output, terminal};

/// The file that `--log` names. The dialogue is all that is logged, so the keys that choose what
/// else would be change nothing.
pub fn path(words: &[String]) -> Usage<Option<PathBuf>> {
    let Some(mut keys) = Keys::of("--log", words) else { return Ok(None) };
    keys.choice("level", &["trace", "info", "warn", "err", "fatal"].map(|level| (level, ())))?;
    keys.switch("compress")?;
    keys.switch("realtime")?;
    keys.switch("append")?;
    let is_wanted = keys.switch("engine")?.unwrap_or(true);
    Ok(Some(keys.finish_with("file")?.into()).filter(|_| is_wanted))
}

pub fn to_file(path: &Path) -> anyhow::Result<Logger> {
    output::require_plain_name(path)?;
    output::require_own(path, "a log", begins_like_a_log)?;
    let file = OpenOptions::new().create(true).append(true).open(path);
    let file = file.with_context(|| format!("cannot open {}", path.display()))?;
    let has_failed = AtomicBool::new(false);
    Ok(logger(move |line| {
        // One write for each line keeps the engines' lines apart.
        if let Err(error) = (&file).write_all((terminal::plain(line) + "\n").as_bytes())
            && !has_failed.swap(true, Ordering::Relaxed)
        {
            terminal::warning(format_args!("the log is incomplete: {error}"));
        }
    }))
}

/// Every line has the time, and a sign for its stream.
fn begins_like_a_log(start: &str) -> bool {
    let line = start.lines().next().unwrap_or_default();
    let time = line.split_whitespace().next().and_then(|time| time.parse::<f64>().ok());
    time.is_some() && [" < ", " > ", " ! "].iter().any(|sign| line.contains(sign))
}

pub fn to_terminal() -> Logger {
    logger(|line| terminal::note(line))
}

fn logger(write: impl Fn(&str) + Send + Sync + 'static) -> Logger {
    let start = Instant::now();
    Arc::new(move |engine, stream, line| {
        let sign = match stream {
            Stream::Input => '<',
            Stream::Output => '>',
            Stream::Error => '!',
        };
        let line = line.replace('\t', " ");
        write(&format!("{:10.4} {engine} {sign} {line}", start.elapsed().as_secs_f64()));
    })
}
