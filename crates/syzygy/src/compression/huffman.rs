//! A canonical Huffman code, in which longer codes are smaller numbers and name smaller symbols.

use std::iter;

use crate::error::{Fault, ensure};
use crate::source::Cursor;

/// Eight bytes hold a code of this length wherever in the first it starts.
const MAX_CODE_BITS: u8 = 56;

/// The codes of each length, from the shortest.
pub struct Huffman(Vec<Codes>);

struct Codes {
    bits: u8,
    /// The smallest code, moved to the top of the word.
    base: u64,
    first_symbol: u16,
}

impl Huffman {
    pub fn read(cursor: &mut Cursor<'_>) -> Result<Huffman, Fault> {
        let [longest, shortest] = cursor.array()?;
        ensure(0 < shortest && shortest <= longest && longest <= MAX_CODE_BITS)?;
        let first_symbols = cursor.u16s(usize::from(longest - shortest) + 1)?;
        let (mut codes, mut base) = (Vec::<Codes>::new(), 0);
        for (bits, first_symbol) in (shortest..=longest).zip(first_symbols).rev() {
            if let Some(longer) = codes.last() {
                let count = first_symbol.checked_sub(longer.first_symbol).ok_or(Fault::Damaged)?;
                base = (base + u64::from(count)) / 2;
            }
            codes.push(Codes { bits, base: base << (64 - bits), first_symbol });
        }
        codes.reverse();
        Ok(Huffman(codes))
    }

    /// The symbols in a block, which is read from the top bit of its first byte.
    pub fn decode(&self, block: &[u8]) -> impl Iterator<Item = usize> {
        let mut bit = 0;
        iter::from_fn(move || {
            let word = first_word(block.get(bit / 8..).filter(|it| !it.is_empty())?) << (bit % 8);
            let codes = self.0.iter().find(|codes| word >= codes.base)?;
            bit += usize::from(codes.bits);
            let place = (word - codes.base) >> (64 - codes.bits);
            usize::try_from(place + u64::from(codes.first_symbol)).ok()
        })
    }
}

fn first_word(bytes: &[u8]) -> u64 {
    u64::from_be_bytes(bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 8];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    }))
}
