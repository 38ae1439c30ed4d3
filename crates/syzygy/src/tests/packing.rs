//! Compresses a list of values as Syzygy does, though its symbols are only runs of one value.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

const BLOCK_BITS: u8 = 5;
const SPAN_BITS: u8 = 11;
const LONGEST_RUN: usize = 256;

/// A value, and how often it repeats: a power of two.
type Run = (u16, usize);

/// The four parts of a subtable, which lie apart in the file.
#[derive(Default)]
pub struct Packed {
    pub description: Vec<u8>,
    pub index: Vec<u8>,
    pub lengths: Vec<u8>,
    pub blocks: Vec<u8>,
}

pub fn pack(values: &[u16]) -> Packed {
    let runs = runs(values);
    let symbols = code_lengths(&runs);
    let codes = codes(&symbols);
    let mut blocks: Vec<(Vec<bool>, usize)> = vec![Default::default()];
    for run in runs {
        let (bits, count) = blocks.last().unwrap();
        if bits.len() + codes[&run].len() > 8 << BLOCK_BITS || count + run.1 > 1 << 15 {
            blocks.push(Default::default());
        }
        let (bits, count) = blocks.last_mut().unwrap();
        bits.extend(&codes[&run]);
        *count += run.1;
    }
    let counts: Vec<usize> = blocks.iter().map(|block| block.1).collect();
    Packed {
        description: describe(&symbols, blocks.len()),
        index: index(&counts),
        lengths: counts.iter().flat_map(|&count| (count as u16 - 1).to_le_bytes()).collect(),
        blocks: blocks.into_iter().flat_map(|block| bytes(block.0)).collect(),
    }
}

fn runs(mut values: &[u16]) -> Vec<Run> {
    let mut runs = Vec::new();
    while let Some(&value) = values.first() {
        let length =
            1 << values.iter().take(LONGEST_RUN).take_while(|&&it| it == value).count().ilog2();
        runs.push((value, length));
        values = &values[length..];
    }
    runs
}

/// Huffman's lengths for the runs and all their halves, the longest first.
fn code_lengths(runs: &[Run]) -> Vec<(u8, Run)> {
    let mut uses = BTreeMap::new();
    for &(value, length) in runs {
        (0..length.ilog2()).for_each(|power| _ = uses.entry((value, 1 << power)).or_insert(1));
        *uses.entry((value, length)).or_insert(1) += 1;
    }
    let leaves = uses.into_iter().map(|(run, uses)| Reverse((uses, vec![(0, run)])));
    let mut trees: BinaryHeap<_> = leaves.collect();
    loop {
        let Reverse((uses, mut symbols)) = trees.pop().unwrap();
        let Some(Reverse((other_uses, others))) = trees.pop() else {
            symbols.sort_by_key(|&symbol| Reverse(symbol));
            return symbols;
        };
        let deeper = symbols.into_iter().chain(others).map(|(bits, run)| (bits + 1, run));
        trees.push(Reverse((uses + other_uses, deeper.collect())));
    }
}

fn codes(symbols: &[(u8, Run)]) -> BTreeMap<Run, Vec<bool>> {
    let mut next = 0_u64;
    let code = |&(bits, run): &(u8, Run)| {
        let code = (0..bits).map(|bit| next >> (63 - bit) & 1 != 0).collect();
        next = next.wrapping_add(1 << (64 - bits));
        (run, code)
    };
    symbols.iter().map(code).collect()
}

fn describe(symbols: &[(u8, Run)], blocks: usize) -> Vec<u8> {
    let (longest, shortest) = (symbols[0].0, symbols[symbols.len() - 1].0);
    let mut bytes = vec![BLOCK_BITS, SPAN_BITS, 0];
    bytes.extend((blocks as u32).to_le_bytes());
    bytes.extend([longest, shortest]);
    for bits in shortest..=longest {
        bytes.extend((symbols.partition_point(|symbol| symbol.0 > bits) as u16).to_le_bytes());
    }
    bytes.extend((symbols.len() as u16).to_le_bytes());
    for &(_, (value, length)) in symbols {
        let halves = match symbols.iter().position(|symbol| symbol.1 == (value, length / 2)) {
            Some(half) => half << 12 | half,
            None => 0xfff << 12 | usize::from(value),
        };
        bytes.extend(&halves.to_le_bytes()[..3]);
    }
    bytes.resize(bytes.len() + symbols.len() % 2, 0);
    bytes
}

/// A middle that lies beyond the end is counted from the last block.
fn index(counts: &[usize]) -> Vec<u8> {
    let span = 1 << SPAN_BITS;
    let mut bytes = Vec::new();
    for start in (0..counts.iter().sum()).step_by(span) {
        let (mut block, mut offset) = (0, start + span / 2);
        while block + 1 < counts.len() && offset >= counts[block] {
            (block, offset) = (block + 1, offset - counts[block]);
        }
        bytes.extend((block as u32).to_le_bytes());
        bytes.extend((offset as u16).to_le_bytes());
    }
    bytes
}

fn bytes(mut bits: Vec<bool>) -> Vec<u8> {
    bits.resize(8 << BLOCK_BITS, false);
    bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit))).collect()
}
