//! What must be unchanged for a contest to be resumed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::schedule::Schedule;
use crate::{Error, Host, Output, Settings, parts};

/// The version of the state's format.
const FORMAT: u64 = 1;

/// The first line of the state.
#[derive(Debug, Serialize, Deserialize)]
pub struct Identity {
    format: u64,
    /// The kind of contest.
    kind: String,
    settings: Value,
    /// A hash of each thing that the settings only name, by a description of it.
    hashes: BTreeMap<String, u64>,
}

impl Identity {
    /// A contest that is resumed with more rounds is known by those that it began with.
    pub fn new(
        kind: &str,
        schedule: &Schedule,
        host: &Host,
        output: &Output,
    ) -> Result<Identity, Error> {
        let saved = output.resume.then(|| number(&output.saved_identity(), "rounds")).flatten();
        let rounds = schedule.settings.rounds.min(saved.unwrap_or(u64::MAX));
        let mut hashes =
            BTreeMap::from([("the openings".into(), schedule.book.fingerprint(rounds))]);
        for engine in &schedule.settings.engines {
            let hash = parts::hash(&parts::files(engine, host)?);
            hashes.insert(format!("the binary or files of {:?}", engine.name), hash);
        }
        // Through text, as the saved settings come, so that fractions are rounded alike.
        let settings = serde_json::to_string(&Settings { rounds, ..schedule.settings.clone() })
            .and_then(|text| serde_json::from_str(&text))
            .map_err(|error| Error::Settings(error.to_string()))?;
        Ok(Identity { format: FORMAT, kind: kind.into(), settings, hashes })
    }

    /// Says how the identity in a saved line differs from this one, if it does.
    pub fn confirm(&self, line: &[u8]) -> Result<(), String> {
        let damaged = |_| "line 1 is damaged, so it cannot be resumed".to_owned();
        let saved: Value = serde_json::from_slice(line).map_err(damaged)?;
        if saved["format"] != FORMAT {
            let format = &saved["format"];
            return Err(format!("its format is {format}, and this version reads only {FORMAT}"));
        }
        let saved: Identity = serde_json::from_value(saved).map_err(damaged)?;
        let changed_file =
            self.hashes.iter().find(|&(what, now)| saved.hashes.get(what) != Some(now));
        let change = (saved.kind != self.kind)
            .then(|| format!("it holds a {}, not a {}", saved.kind, self.kind))
            .or_else(|| difference("", &saved.settings, &self.settings))
            .or_else(|| changed_file.map(|(what, _)| format!("{what} changed")));
        change.map_or(Ok(()), |change| {
            Err(format!("cannot resume: {change}; change it back, or start anew in another file"))
        })
    }
}

/// A setting in a saved identity.
pub fn number(line: &[u8], setting: &str) -> Option<u64> {
    serde_json::from_slice::<Identity>(line).ok()?.settings[setting].as_u64()
}

/// Whether a line is an identity of any version, or as much of one as a stop let be written.
pub fn could_begin(line: &[u8]) -> bool {
    let without_version = line.iter().filter(|byte| !byte.is_ascii_digit());
    without_version.zip(br#"{"format":,"kind":""#).all(|(found, meant)| found == meant)
        && !line.first().is_some_and(u8::is_ascii_digit)
}

/// The first setting that differs, named by its path.
fn difference(path: &str, old: &Value, new: &Value) -> Option<String> {
    let within = |key: &str, old, new| difference(&format!("{path}.{key}"), old, new);
    match (old, new) {
        (Value::Object(olds), Value::Object(news)) if olds.len() == news.len() => {
            news.iter().find_map(|(key, new)| within(key, &old[key], new))
        }
        (Value::Array(olds), Value::Array(news)) if olds.len() == news.len() => (1..)
            .zip(olds.iter().zip(news))
            .find_map(|(n, (old, new))| within(&format!("{n}"), old, new)),
        _ => (old != new).then(|| format!("{} was {old} and is now {new}", path.trim_matches('.'))),
    }
}
