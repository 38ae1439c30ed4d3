//! The PGN, and the state beside it that lets a contest go on after any kind of stop.
//!
//! The state is a line of JSON that identifies the contest, then a line for each unit. That line
//! is on the disk before the unit's games are appended to the PGN, and says where they go and how
//! they hash. So the units that count are exactly those found whole in the PGN.

mod identity;
mod in_order;
mod named;
mod pgn_file;
mod recovery;

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

pub(crate) use identity::Identity;
pub(crate) use in_order::InOrder;
use named::Named;
pub use pgn_file::PgnFile;

use crate::{Error, PgnStyle, Played};

const FOREIGN: &str =
    "it is not empty, and has no match to resume; name another file, or add append=true";
const FOREIGN_STATE: &str =
    "a match's state would go here, but it holds something else; save the games under another name";
const TAKEN: &str =
    "it holds a match already; go on with --resume, name another file, or add append=true";

/// Where a contest's games are saved. Its state goes beside them, with `.state` added to the name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// The PGN file.
    pub path: PathBuf,
    /// What goes into it.
    pub style: PgnStyle,
    /// Whether to go on with the contest that is saved there, if one is.
    pub resume: bool,
    /// Whether a new contest may follow games that are there already.
    pub append: bool,
}

impl Output {
    /// A file that must not hold any games yet.
    pub fn new(path: impl Into<PathBuf>) -> Output {
        Output { path: path.into(), style: PgnStyle::default(), resume: false, append: false }
    }

    /// The seed of the contest that is saved here, for resuming one whose seed was drawn at random.
    pub fn saved_seed(&self) -> Option<u64> {
        identity::number(&self.saved_identity(), "seed")
    }

    /// The state's first line, which is empty if there is none.
    fn saved_identity(&self) -> Vec<u8> {
        const LONGEST: u64 = 16 << 20;
        let mut line = Vec::new();
        if let Some(Ok(file)) = self.state_path().is_file().then(|| File::open(self.state_path())) {
            // A state that cannot be read is reported when it is opened.
            let _ = BufReader::new(file.take(LONGEST)).read_until(b'\n', &mut line);
        }
        line
    }

    /// The state's file. Links are followed, so that every name for the PGN leads to the same one.
    pub fn state_path(&self) -> PathBuf {
        let is_link = self.path.is_symlink();
        let real = is_link.then(|| fs::canonicalize(&self.path).ok()).flatten();
        let mut path = real.unwrap_or_else(|| self.path.clone()).into_os_string();
        path.push(".state");
        path.into()
    }
}

/// A unit's line in the state.
#[derive(Serialize, Deserialize)]
struct Entry<T> {
    start: u64,
    length: u64,
    hash: u64,
    /// How the games begin, by which a part of them is told from other text.
    head: String,
    result: T,
}

/// How some bytes of the PGN begin, as text. Compressed ones are escaped.
fn head(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.chars().take(160).collect(),
        Err(_) => bytes[..bytes.len().min(40)].escape_ascii().to_string(),
    }
}

#[derive(Debug)]
pub struct Archive {
    pgn: PgnFile,
    /// Locked for as long as it is open.
    state: Named,
    style: PgnStyle,
}

impl Archive {
    /// Opens the files, and gives the results that they hold already.
    pub fn open<T: DeserializeOwned>(
        output: &Output,
        identity: &Identity,
    ) -> Result<(Archive, Vec<T>), Error> {
        let refuse = |problem| Err(Error::file(&output.path, problem));
        if !identity::could_begin(&output.saved_identity()) {
            return Err(Error::file(&output.state_path(), FOREIGN_STATE));
        }
        let pgn = PgnFile::open_unchecked(&output.path)?;
        let is_foreign = |pgn: &PgnFile| Ok::<_, Error>(pgn.named.length()? > 0 && !output.append);
        let is_first = !output.state_path().exists();
        if is_first && is_foreign(&pgn)? {
            return refuse(FOREIGN);
        } else if is_first {
            pgn.check()?;
        }
        let state = Named::open(&output.state_path())?;
        match state.file.try_lock() {
            Err(TryLockError::WouldBlock) => return refuse("another match is writing to it"),
            // Some network file systems have no locks, which is no reason not to play.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        let archive = Archive { pgn, state, style: output.style.clone() };
        if output.resume
            && let Some(results) = archive.recover(identity, output.append)?
        {
            return Ok((archive, results));
        }
        if is_foreign(&archive.pgn)? {
            return refuse(if output.resume { FOREIGN } else { TAKEN });
        }
        if !is_first {
            archive.pgn.check()?;
        }
        archive.begin(identity)?;
        Ok((archive, Vec::new()))
    }

    fn begin(&self, identity: &Identity) -> Result<(), Error> {
        self.state.with(|file| file.set_len(0))?;
        self.state.append_line(identity)
    }

    /// Saves a unit's games, and `result` for [`open`](Archive::open) to give back.
    pub fn save(&self, played: &Played, result: &impl Serialize) -> Result<(), Error> {
        let (start, games) =
            (self.pgn.named.length()?, self.pgn.encode(&played.pgn(&self.style)?)?);
        let (length, hash) = (games.len() as u64, XxHash64::oneshot(0, &games));
        let state_length = self.state.length()?;
        self.state.append_line(&Entry { start, length, hash, head: head(&games), result })?;
        self.pgn.named.append(&games).inspect_err(|_| drop(self.state.file.set_len(state_length)))
    }
}

impl Drop for Archive {
    fn drop(&mut self) {
        // Closing is not enough while a child that another thread is starting shares the file.
        let _ = self.state.file.unlock();
    }
}
