//! Training data in other people's formats: bulletformat, and text.
//!
//! Both hold single positions, each with a score and its game's result.

mod bullet;
mod text;
mod viewpoint;

use std::io::{self, Chain, Cursor, Read};

use crate::data::{self, ReadError, Record, Sample};

/// So many bytes decide a file's format.
const SAMPLE_BYTES: u64 = 1 << 16;

/// A format for single positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The `ChessBoard` of the bulletformat crate: 32 bytes, from the mover's point of view.
    Bullet,
    /// Lines of `fen | score | result`, from White's point of view.
    Text,
}

impl Format {
    /// Appends a position. Gives false for one with more than 32 pieces in bulletformat, which has
    /// no room for it.
    pub fn append(self, bytes: &mut Vec<u8>, sample: &Sample) -> bool {
        let length = bytes.len();
        match self {
            Format::Bullet => bullet::append(bytes, sample),
            Format::Text => text::append(bytes, sample),
        }
        bytes.len() > length
    }
}

/// What a file of training data holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// A self-play game.
    Game(Record),
    /// A position whose game is not known.
    Position(Sample),
}

impl Entry {
    /// The number of its positions, quiet or not.
    pub fn positions(&self) -> u64 {
        match self {
            Entry::Game(record) => record.moves.len() as u64,
            Entry::Position(_) => 1,
        }
    }

    /// What tells it from others, for a checksum.
    pub(crate) fn marks(&self) -> [u64; 2] {
        match self {
            Entry::Game(record) => [record.seed, record.moves.len() as u64],
            Entry::Position(sample) => [sample.position.key(), sample.score as u64],
        }
    }
}

/// Streams a file of self-play games or of either [`Format`], which its content tells apart.
#[derive(Debug)]
pub struct Reader<R> {
    source: Source<Chain<Cursor<Vec<u8>>, Late<R>>>,
    /// None until the first entry or fault, and then whether there have been only faults.
    is_unusable: Option<bool>,
}

#[derive(Debug)]
enum Source<R> {
    Games(data::Reader<R>),
    Bullet(bullet::Reader<R>),
    Text(text::Reader<R>),
}

/// The rest of an input, after a failure that was put off until the bytes before it were used.
#[derive(Debug)]
struct Late<R>(Option<io::Error>, R);

impl<R: Read> Read for Late<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or_else(|| self.1.read(buffer), Err)
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffering.
    pub fn new(mut input: R) -> Reader<R> {
        let mut start = Vec::new();
        let failure = input.by_ref().take(SAMPLE_BYTES).read_to_end(&mut start).err();
        let is_bullet = bullet::recognises(&start);
        let is_text = !is_bullet && text::recognises(&start);
        let whole = Cursor::new(start).chain(Late(failure, input));
        let source = match (is_bullet, is_text) {
            (true, _) => Source::Bullet(bullet::Reader::new(whole)),
            (_, true) => Source::Text(text::Reader::new(whole)),
            _ => Source::Games(data::Reader::new(whole)),
        };
        Reader { source, is_unusable: None }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(entry) = self.source.next() else {
            return self.is_unusable.replace(false)?.then_some(Err(ReadError::Unusable));
        };
        let is_faulty = matches!(entry, Err(ReadError::Entry { .. }));
        self.is_unusable = Some(is_faulty && self.is_unusable != Some(false));
        Some(entry)
    }
}

impl<R: Read> Source<R> {
    fn next(&mut self) -> Option<Result<Entry, ReadError>> {
        Some(match self {
            Source::Games(games) => games.next()?.map(Entry::Game).map_err(|error| match error {
                ReadError::NotGames => ReadError::NotData,
                other => other,
            }),
            Source::Bullet(positions) => positions.next()?.map(Entry::Position),
            Source::Text(positions) => positions.next()?.map(Entry::Position),
        })
    }
}

/// A decompressor's complaint leaves what came before it good; the system's does not.
fn broken_off(place: Place, cause: io::Error) -> ReadError {
    match cause.raw_os_error() {
        Some(_) => ReadError::Io(cause),
        None => ReadError::Entry { place, fault: format!("nothing more can be read: {cause}") },
    }
}

/// Where a position lies in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Place {
    /// From 1.
    #[error("line {0}")]
    Line(u64),
    /// In bytes, from 0.
    #[error("offset {0}")]
    Offset(u64),
}
