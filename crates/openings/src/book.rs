//! Opening books in the Polyglot format.

use std::cmp::Reverse;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tabiya_chess::{Move, Position, Role, Square};

use crate::data;

const ENTRY_BYTES: usize = 16;

/// A Polyglot opening book (`.bin`), held in memory.
///
/// ```no_run
/// use tabiya_chess::Position;
/// use tabiya_openings::Book;
///
/// let book = Book::open("performance.bin")?;
/// let seed = 1;
/// if let Some(mv) = book.choose(&Position::START, seed) {
///     println!("{}", Position::START.san(mv));
/// }
/// # Ok::<(), tabiya_openings::BookError>(())
/// ```
#[derive(Clone)]
pub struct Book {
    /// Sorted by key.
    entries: Vec<Entry>,
}

/// A legal move that a book gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    pub mv: Move,
    /// How often it should be played, relative to the position's other moves.
    pub weight: u16,
}

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file ends inside an entry.
    #[error(
        "the book is cut short, or is no Polyglot book: its {bytes} bytes are not a whole number of 16-byte entries"
    )]
    Truncated {
        /// The file's length.
        bytes: u64,
    },
    /// An entry's key is below the one before, as in any file that is not a book.
    #[error("this is no Polyglot book (.bin), or it is damaged: entry {entry} is out of order")]
    Unsorted {
        /// The entry's number, from 1.
        entry: u64,
    },
    /// The file lists no position.
    #[error("the book is empty")]
    Empty,
}

impl Book {
    /// Reads a book from a file.
    ///
    /// # Errors
    /// If the file cannot be read, is cut short, or is not a Polyglot book.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        Book::read(File::open(path)?)
    }

    /// Reads a book from any input, which needs no buffering. It stops at the first sign that the
    /// input is something else.
    ///
    /// # Errors
    /// If the input fails, is cut short, or is not a Polyglot book.
    pub fn read(mut input: impl Read) -> Result<Book, BookError> {
        const BLOCK_BYTES: usize = 4096 * ENTRY_BYTES;
        let (mut book, mut block, mut bytes) = (Book { entries: Vec::new() }, Vec::new(), 0);
        while input.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut block)? > 0 {
            let (entries, rest) = block.as_chunks::<ENTRY_BYTES>();
            for entry in entries {
                bytes += ENTRY_BYTES as u64;
                book.push(Entry::new(entry), bytes / ENTRY_BYTES as u64)?;
            }
            if !rest.is_empty() {
                return Err(BookError::Truncated { bytes: bytes + rest.len() as u64 });
            }
            block.clear();
        }
        if book.entries.is_empty() { Err(BookError::Empty) } else { Ok(book) }
    }

    fn push(&mut self, entry: Entry, number: u64) -> Result<(), BookError> {
        if self.entries.last().is_some_and(|last| last.key > entry.key) {
            return Err(BookError::Unsorted { entry: number });
        }
        // Entries with no key hold a book's title and notes.
        if entry.key != 0 {
            self.entries.push(entry);
        }
        Ok(())
    }

    /// The book's moves for a position, heaviest first. An entry whose move is illegal, as when two
    /// positions share a key, is left out.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let listed = data::polyglot_keys(position).map(|key| self.entries_for(key));
        let mut moves: Vec<BookMove> = listed
            .filter(|entries| !entries.is_empty())
            .take(1)
            .flatten()
            .filter_map(|entry| {
                Some(BookMove { mv: entry.move_in(position)?, weight: entry.weight })
            })
            .collect();
        moves.sort_by_key(|found| Reverse(found.weight));
        moves
    }

    /// One of the book's moves, each as likely as its weight says, so never one of weight zero. The
    /// same seed gives the same choice on every machine.
    pub fn choose(&self, position: &Position, seed: u64) -> Option<Move> {
        let mut random = Pcg64::seed_from_u64(seed ^ position.key());
        let moves = self.moves(position);
        let total: u64 = moves.iter().map(|found| u64::from(found.weight)).sum();
        let ticket = (total > 0).then(|| random.random_range(0..total))?;
        let mut passed = 0;
        moves.into_iter().find_map(|found| {
            passed += u64::from(found.weight);
            (ticket < passed).then_some(found.mv)
        })
    }

    fn entries_for(&self, key: u64) -> &[Entry] {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.key < key)..];
        &rest[..rest.partition_point(|entry| entry.key == key)]
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("entries", &self.entries.len()).finish()
    }
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    /// From the lowest bit: six for the target, six for the origin and three for the promotion.
    mv: u16,
    weight: u16,
}

impl Entry {
    /// The last four bytes are for a program's own learning.
    fn new(bytes: &[u8; ENTRY_BYTES]) -> Entry {
        let bits = u128::from_be_bytes(*bytes);
        Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 }
    }

    fn move_in(&self, position: &Position) -> Option<Move> {
        const PROMOTIONS: [Option<Role>; 5] =
            [None, Some(Role::Knight), Some(Role::Bishop), Some(Role::Rook), Some(Role::Queen)];
        let bits = usize::from(self.mv);
        let (from, to) = (Square::from_index(bits >> 6 & 63)?, Square::from_index(bits & 63)?);
        position.find_move(from, to, *PROMOTIONS.get(bits >> 12)?)
    }
}
