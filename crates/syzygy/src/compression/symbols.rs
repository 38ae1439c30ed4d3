//! Re-Pair's dictionary: a symbol stands for one value, or for two other symbols in a row.

use crate::error::{Fault, ensure};
use crate::source::Cursor;

/// In the place of the right half, it says that the left is a value.
const LEAF: u16 = 0xfff;
/// No symbol stands for more values, so none is nested more deeply.
const MAX_LENGTH: u32 = 256;

pub struct Symbols(Vec<Symbol>);

#[derive(Clone, Copy)]
struct Symbol {
    left: u16,
    right: u16,
    /// How many values it stands for; 0 until measured.
    length: u32,
}

impl Symbols {
    pub fn read(cursor: &mut Cursor<'_>) -> Result<Symbols, Fault> {
        let count = usize::from(cursor.u16()?);
        let bytes = cursor.bytes(3 * count + count % 2)?;
        let symbols = bytes.as_chunks().0.iter().map(|&[low, middle, high]| {
            let halves = u32::from_le_bytes([low, middle, high, 0]);
            Symbol { left: halves as u16 & 0xfff, right: (halves >> 12) as u16, length: 0 }
        });
        let mut symbols = Symbols(symbols.collect());
        for symbol in 0..count {
            symbols.measure(symbol, 0)?;
        }
        Ok(symbols)
    }

    /// Also proves that the symbol's halves exist, and that it does not contain itself.
    fn measure(&mut self, symbol: usize, depth: u32) -> Result<u32, Fault> {
        let Symbol { left, right, mut length } = *self.0.get(symbol).ok_or(Fault::Damaged)?;
        if length == 0 {
            ensure(depth <= MAX_LENGTH)?;
            length = match right {
                LEAF => 1,
                _ => {
                    self.measure(left.into(), depth + 1)? + self.measure(right.into(), depth + 1)?
                }
            };
            ensure(length <= MAX_LENGTH)?;
            self.0[symbol].length = length;
        }
        Ok(length)
    }

    pub fn length(&self, symbol: usize) -> Result<u32, Fault> {
        self.0.get(symbol).map(|symbol| symbol.length).ok_or(Fault::Damaged)
    }

    /// One of the values of a symbol that has a [`length`](Symbols::length).
    pub fn value(&self, symbol: usize, mut offset: u32) -> u16 {
        let mut symbol = self.0[symbol];
        while symbol.right != LEAF {
            let left = self.0[usize::from(symbol.left)];
            (symbol, offset) = match offset.checked_sub(left.length) {
                Some(rest) => (self.0[usize::from(symbol.right)], rest),
                None => (left, offset),
            };
        }
        symbol.left
    }
}
