//! Adding games to a file without spoiling it.

use std::io::{self, Read, Seek};
use std::path::Path;

use tabiya_chess::compression::{Compression, decompress};
use tabiya_chess::pgn::Reader;

use super::named::Named;
use crate::Error;

/// So much of a file's start must hold a game.
const SAMPLE_BYTES: u64 = 4 << 20;

/// A PGN file that grows. It is compressed as its content is or, while it has none, as its name says.
#[derive(Debug)]
pub struct PgnFile {
    pub(super) named: Named,
    by_name: Option<Compression>,
}

impl PgnFile {
    /// Opens or creates a file.
    ///
    /// # Errors
    /// If it cannot be written, or holds anything that games cannot follow.
    pub fn open(path: &Path) -> Result<PgnFile, Error> {
        let file = PgnFile::open_unchecked(path)?;
        file.check().map(|()| file)
    }

    pub(super) fn open_unchecked(path: &Path) -> Result<PgnFile, Error> {
        let by_name = Compression::of_name(path).map_err(|error| Error::file(path, error))?;
        Ok(PgnFile { named: Named::open(path)?, by_name })
    }

    /// Refuses a file that more games would spoil, or in which they could not be read.
    pub(super) fn check(&self) -> Result<(), Error> {
        let is_compressed = self.compression()?.is_some();
        let mut sample = Vec::new();
        self.named.with(|mut file| {
            file.rewind()?;
            let mut content = decompress(file)?;
            content.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
            // Nothing can be read after a damaged part.
            if is_compressed { io::copy(&mut content, &mut io::sink()).map(drop) } else { Ok(()) }
        })?;
        let problem = match (has_game(&sample), sample.contains(&0)) {
            _ if sample
                .strip_prefix(b"\xef\xbb\xbf")
                .unwrap_or(&sample)
                .trim_ascii()
                .is_empty() =>
            {
                return Ok(());
            }
            (true, false) => return Ok(()),
            (true, true) => "it is in UTF-16, and games are written in UTF-8; save it as that",
            (false, _) => "it is not PGN, so no games are added to it",
        };
        Err(Error::file(&self.named.path, format_args!("{problem}, or name another file")))
    }

    fn compression(&self) -> Result<Option<Compression>, Error> {
        let start = self.named.read(0, Compression::MAGIC_BYTES as u64)?;
        Ok(if start.is_empty() { self.by_name } else { Compression::of_content(&start) })
    }

    /// The bytes that add `games` to the file as it stands.
    pub(super) fn encode(&self, games: &str) -> Result<Vec<u8>, Error> {
        let (length, compression) = (self.named.length()?, self.compression()?);
        let ends_a_game =
            compression.is_none() && self.named.read(length.saturating_sub(2), 2)? == b"\n\n";
        let text = if length == 0 || ends_a_game { "" } else { "\n\n" }.to_owned() + games;
        match compression {
            Some(compression) => self.named.with(|_| compression.compress(text.as_bytes())),
            None => Ok(text.into()),
        }
    }

    /// Puts all of `games` on the disk, or none.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn append(&self, games: &str) -> Result<(), Error> {
        self.named.append(&self.encode(games)?)
    }
}

fn has_game(text: &[u8]) -> bool {
    let mut reader = Reader::new(text);
    while let Some(game) = reader.next_game() {
        let has_players = |game: &tabiya_chess::pgn::RawGame<'_>| game.tag("White").is_some();
        if game.is_ok_and(|game| has_players(&game) || game.check().is_ok_and(|it| it.plies > 0)) {
            return true;
        }
    }
    false
}
