//! Finding out how far a stopped contest came.

use std::io::{BufRead, BufReader};

use serde::de::DeserializeOwned;
use twox_hash::XxHash64;

use super::{Archive, Entry, Identity};
use crate::Error;

impl Archive {
    /// The saved results, or none if no contest was begun. What a stop left half written is cut
    /// off, and nothing is changed unless all the rest is in order.
    pub(super) fn recover<T: DeserializeOwned>(
        &self,
        identity: &Identity,
        may_follow_games: bool,
    ) -> Result<Option<Vec<T>>, Error> {
        let faulty = |problem: String| Error::file(&self.state.path, problem);
        let mut input = BufReader::new(&self.state.file);
        let mut whole_line = || {
            let mut line = Vec::new();
            self.state.with(|_| input.read_until(b'\n', &mut line))?;
            Ok::<_, Error>(line.ends_with(b"\n").then_some(line))
        };
        let Some(header) = whole_line()? else { return Ok(None) };
        identity.confirm(&header).map_err(faulty)?;

        let (mut results, mut kept) = (Vec::new(), header.len());
        // Where the PGN should end, if that is known.
        let mut end = (!may_follow_games).then_some(0);
        while let Some(line) = whole_line()? {
            let entry: Entry<T> = serde_json::from_slice(&line).map_err(|_| {
                faulty(format!("line {} is damaged, so it cannot be resumed", results.len() + 2))
            })?;
            if !self.is_in_pgn(&entry, || Ok(whole_line()?.is_none()))? {
                end = None;
                break;
            }
            end = Some(entry.start + entry.length);
            results.push(entry.result);
            kept += line.len();
        }
        // Games that the state does not know, as when it is an older copy, would be played again.
        if let Some(end) = end
            && !self.pgn.named.read(end, 4096)?.trim_ascii().is_empty()
        {
            return Err(self.changed_at(end));
        }
        self.state.with(|file| file.set_len(kept as u64))?;
        Ok(Some(results))
    }

    /// Whether an entry's games were written whole. Only the last may not have been.
    fn is_in_pgn<T>(
        &self,
        entry: &Entry<T>,
        is_last: impl FnOnce() -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let games = self.pgn.named.read(entry.start, entry.length)?;
        if XxHash64::oneshot(0, &games) == entry.hash {
            return Ok(true);
        }
        let head = entry.head.as_bytes();
        let begins_alike = games.iter().zip(head).all(|(found, meant)| found == meant)
            || games.escape_ascii().zip(head).all(|(found, &meant)| found == meant);
        let is_torn = (games.len() as u64) < entry.length
            && begins_alike
            && self.pgn.named.length()? >= entry.start;
        if !(is_torn && is_last()?) {
            return Err(self.changed_at(entry.start));
        }
        self.pgn.named.with(|file| file.set_len(entry.start))?;
        Ok(false)
    }

    fn changed_at(&self, byte: u64) -> Error {
        let problem =
            format!("it has been changed at or after byte {byte}, so its match cannot be resumed");
        Error::file(&self.pgn.named.path, problem)
    }
}
