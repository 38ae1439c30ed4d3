//! Finding one value in a compressed list.
//!
//! The list is cut into blocks of equal size in bytes. A block is a run of [Huffman codes](huffman),
//! each for a [symbol](symbols) that stands for one or more values. A second list says how many
//! values each block holds, and a sparse index says where the middle of each span of so many values
//! lies.

mod huffman;
mod symbols;

use std::borrow::Cow;

use huffman::Huffman;
use symbols::Symbols;

use crate::error::{Fault, ensure};
use crate::source::{Cursor, Source};

const INDEX_ENTRY_BYTES: u64 = 6;
/// The generator's blocks have at most 1,024 bytes, and its spans about two million values. These
/// limits bound the work of a probe.
const MAX_BLOCK_BITS: u8 = 16;
const MAX_SPAN_BITS: u8 = 26;
/// The lengths of this many blocks are read at once.
const LENGTHS_AT_ONCE: u64 = 64;

pub struct Compressed {
    block_bytes: usize,
    span: u64,
    blocks: u64,
    /// More than the blocks, where the middle of the last span lies beyond the list's end.
    lengths: u64,
    huffman: Huffman,
    symbols: Symbols,
    index_start: u64,
    lengths_start: u64,
    blocks_start: u64,
}

impl Compressed {
    /// Reads the description. The three `locate` methods must follow.
    pub fn read(cursor: &mut Cursor<'_>) -> Result<Compressed, Fault> {
        let [block_bits, span_bits, padding] = cursor.array()?;
        ensure(block_bits <= MAX_BLOCK_BITS && span_bits <= MAX_SPAN_BITS)?;
        let blocks = u32::from_le_bytes(cursor.array()?).into();
        Ok(Compressed {
            block_bytes: 1 << block_bits,
            span: 1 << span_bits,
            blocks,
            lengths: blocks + u64::from(padding),
            huffman: Huffman::read(cursor)?,
            symbols: Symbols::read(cursor)?,
            index_start: 0,
            lengths_start: 0,
            blocks_start: 0,
        })
    }

    pub fn locate_index(&mut self, cursor: &mut Cursor<'_>, values: u64) -> Result<(), Fault> {
        self.index_start = cursor.skip(values.div_ceil(self.span) * INDEX_ENTRY_BYTES)?;
        Ok(())
    }

    pub fn locate_lengths(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Fault> {
        self.lengths_start = cursor.skip(2 * self.lengths)?;
        Ok(())
    }

    pub fn locate_blocks(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Fault> {
        cursor.align(64);
        self.blocks_start = cursor.skip(self.blocks * self.block_bytes as u64)?;
        Ok(())
    }

    pub fn get(&self, source: &Source, index: u64) -> Result<u16, Fault> {
        let (block, mut offset) = self.find_block(source, index)?;
        ensure(block < self.blocks)?;
        let start = self.blocks_start + block * self.block_bytes as u64;
        for symbol in self.huffman.decode(&source.read(start, self.block_bytes)?) {
            match offset.checked_sub(self.symbols.length(symbol)?) {
                Some(rest) => offset = rest,
                None => return Ok(self.symbols.value(symbol, offset)),
            }
        }
        Err(Fault::Damaged)
    }

    /// The block that holds a value, and how many values come before it there.
    fn find_block(&self, source: &Source, index: u64) -> Result<(u64, u32), Fault> {
        let start = self.index_start + index / self.span * INDEX_ENTRY_BYTES;
        let entry = source.read(start, INDEX_ENTRY_BYTES as usize)?;
        let mut block = u64::from(u32::from_le_bytes([entry[0], entry[1], entry[2], entry[3]]));
        let from_middle = (index % self.span) as i64 - (self.span / 2) as i64;
        let mut offset = i64::from(u16::from_le_bytes([entry[4], entry[5]])) + from_middle;

        let (mut page_start, mut page) = (None, Cow::default());
        let mut length = |block: u64| -> Result<i64, Fault> {
            ensure(block < self.lengths)?;
            let first = block - block % LENGTHS_AT_ONCE;
            if page_start.replace(first) != Some(first) {
                let count = LENGTHS_AT_ONCE.min(self.lengths - first) as usize;
                page = source.read(self.lengths_start + 2 * first, 2 * count)?;
            }
            Ok(i64::from(u16::from_le_bytes(page.as_chunks().0[(block - first) as usize])) + 1)
        };
        while offset < 0 {
            block = block.checked_sub(1).ok_or(Fault::Damaged)?;
            offset += length(block)?;
        }
        while let rest @ 0.. = offset - length(block)? {
            (block, offset) = (block + 1, rest);
        }
        Ok((block, offset as u32))
    }
}
