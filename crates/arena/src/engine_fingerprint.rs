//! Telling whether two machines have the same engine.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::slice;

use serde::{Deserialize, Serialize};

use crate::text::plain_name;
use crate::{Engine, Error, Host, Rules, parts, worker};

/// What an engine is on one machine. The files of the host's own command are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EngineFingerprint {
    /// The name that it announces.
    pub name: String,
    /// A hash of each script and network that it names, by the file's name.
    pub files: BTreeMap<String, u64>,
    /// A hash of its machine code, which may rightly differ between machines.
    pub binaries: u64,
}

impl EngineFingerprint {
    /// Starts the engine as it would play, and looks at its files.
    ///
    /// # Errors
    /// If it is missing, or lacks an option or the rules.
    pub fn of(engine: &Engine, rules: &Rules, host: &Host) -> Result<EngineFingerprint, Error> {
        let client = worker::audition(engine, rules, host)?;
        let is_foreign = |path: &PathBuf| !host.own_command.iter().any(|word| path == word);
        let foreign = parts::files(engine, host)?.into_iter().filter(is_foreign);
        let (binaries, others): (Vec<_>, Vec<_>) = foreign.partition(|it| parts::is_binary(it));
        let entry = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            (name.into(), parts::hash(slice::from_ref(path)))
        };
        Ok(EngineFingerprint {
            name: client.name().map(plain_name).unwrap_or_default(),
            files: others.iter().map(entry).collect(),
            binaries: parts::hash(&binaries),
        })
    }

    /// What makes this another engine than `expected`, as the rest of a sentence about it.
    pub fn difference(&self, expected: &EngineFingerprint) -> Option<String> {
        if self.name != expected.name {
            return Some(format!("calls itself {:?}, not {:?}", self.name, expected.name));
        }
        expected.files.iter().find_map(|(name, hash)| match self.files.get(name) {
            None => Some(format!("lacks the file {name}")),
            Some(own) => (own != hash).then(|| format!("has another {name}")),
        })
    }
}
