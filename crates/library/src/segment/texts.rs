//! The games' own PGN, so that an export gives back exactly what came in.
//!
//! A record is a byte, 1 for Zstandard and 0 for none, and then a list of texts. A browser's
//! database compresses by itself.

use std::mem;

use super::{Parts, Segment};
use crate::{Error, Result};

/// More would compress better, but each game that is replayed costs its whole record.
pub const GAMES: usize = 64;

/// Packs each record as soon as it is full, while its text is still in the processor's cache.
#[derive(Debug, Default)]
pub struct Builder {
    /// The next record's list, whose first byte is its length.
    list: Vec<u8>,
    parts: Parts,
}

impl Builder {
    pub fn push(&mut self, text: &str) {
        const { assert!(GAMES < 0x80) };
        if self.list.is_empty() {
            self.list.push(0);
        }
        self.list = postcard::to_extend(text, mem::take(&mut self.list)).expect("a vector grows");
        self.list[0] += 1;
        if usize::from(self.list[0]) == GAMES {
            self.close_record();
        }
    }

    pub fn finish(&mut self) -> Parts {
        if !self.list.is_empty() {
            self.close_record();
        }
        mem::take(&mut self.parts)
    }

    fn close_record(&mut self) {
        self.parts.push((format!("texts/{}", self.parts.len()), pack(&self.list)));
        self.list.clear();
    }
}

#[cfg(feature = "file")]
fn pack(bytes: &[u8]) -> Vec<u8> {
    use std::cell::RefCell;

    use zstd::bulk::Compressor;

    thread_local! {
        static COMPRESSOR: RefCell<Compressor<'static>> =
            RefCell::new(Compressor::new(1).expect("the level is valid"));
    }
    let packed = COMPRESSOR.with_borrow_mut(|it| it.compress(bytes));
    [&[1][..], &packed.expect("it makes enough room")].concat()
}

#[cfg(not(feature = "file"))]
fn pack(bytes: &[u8]) -> Vec<u8> {
    [&[0][..], bytes].concat()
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
