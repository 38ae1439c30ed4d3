//! The games' own PGN, so that an export gives back exactly what came in.
//!
//! A record is a byte, 1 for Zstandard and 0 for none, and then a list of texts. A browser's
//! database compresses by itself.

use std::ops::Range;

use super::{Parts, Segment};
use crate::{Error, Result};

/// More would compress better, but each game that is replayed costs its whole record.
pub const GAMES: usize = 64;

#[derive(Debug, Default)]
pub struct Builder {
    text: String,
    games: Vec<Range<usize>>,
}

impl Builder {
    pub fn push(&mut self, text: &str) {
        self.games.push(self.text.len()..self.text.len() + text.len());
        self.text += text;
    }

    pub fn finish(&mut self) -> Parts {
        let mut pack = packer();
        let part = |(index, games): (usize, &[Range<usize>])| {
            let texts: Vec<&str> = games.iter().map(|game| &self.text[game.clone()]).collect();
            let room =
                Vec::with_capacity(texts.iter().map(|text| text.len() + 4).sum::<usize>() + 1);
            (
                format!("texts/{index}"),
                pack(postcard::to_extend(&texts, room).expect("a vector grows")),
            )
        };
        let parts = self.games.chunks(GAMES).enumerate().map(part).collect();
        self.games.clear();
        self.text.clear();
        parts
    }
}

#[cfg(feature = "file")]
fn packer() -> impl FnMut(Vec<u8>) -> Vec<u8> {
    let mut compressor = zstd::bulk::Compressor::new(1).expect("the level is valid");
    move |bytes| [&[1][..], &compressor.compress(&bytes).expect("it makes enough room")].concat()
}

#[cfg(not(feature = "file"))]
fn packer() -> impl FnMut(Vec<u8>) -> Vec<u8> {
    |bytes| [&[0][..], &bytes].concat()
}

fn unpack(record: &[u8]) -> Result<Vec<u8>> {
    match record {
        [0, bytes @ ..] => Ok(bytes.into()),
        #[cfg(feature = "file")]
        [1, bytes @ ..] => decompress(bytes).ok_or_else(Error::unreadable),
        _ => Err(Error::unreadable()),
    }
}

#[cfg(feature = "file")]
fn decompress(bytes: &[u8]) -> Option<Vec<u8>> {
    use std::cell::RefCell;

    /// Far more than a segment holds.
    const MAX_BYTES: u64 = 1 << 28;
    thread_local! {
        // Making one costs more than using it.
        static DECOMPRESSOR: RefCell<zstd::bulk::Decompressor<'static>> = RefCell::default();
    }
    let size =
        zstd::zstd_safe::get_frame_content_size(bytes).ok()?.filter(|&it| it <= MAX_BYTES)?;
    DECOMPRESSOR.with_borrow_mut(|it| it.decompress(bytes, size as usize)).ok()
}

impl Segment<'_> {
    /// The texts of some games. Neighbours share the work.
    pub fn texts(&self, games: &[usize]) -> Result<Vec<String>> {
        let mut found = Vec::new();
        for neighbours in games.chunk_by(|a, b| a / GAMES == b / GAMES) {
            let bytes = unpack(&self.part(&format!("texts/{}", neighbours[0] / GAMES))?)?;
            let texts: Vec<&[u8]> = postcard::from_bytes(&bytes)?;
            for game in neighbours {
                let text = texts.get(game % GAMES).and_then(|text| str::from_utf8(text).ok());
                found.push(text.ok_or_else(Error::unreadable)?.into());
            }
        }
        Ok(found)
    }
}
