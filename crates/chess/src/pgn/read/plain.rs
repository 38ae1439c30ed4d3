//! The fast path through movetext: the numbers, moves and comments that programs write, taken eight
//! bytes at a time. The lexer gives each of them the same meaning, and takes over at anything else.

use super::replay::Line;
use super::scan::find_any;
use super::{Visitor, limits};
use crate::cpu::Cpu;
use crate::pgn::Board;

/// Takes plain tokens from `at` on, and gives the place of the first that is not.
#[inline(always)]
pub fn take_tokens<B: Board>(
    cpu: impl Cpu,
    text: &[u8],
    mut at: usize,
    line: &mut Line<B>,
    number_offset: u32,
    visitor: &mut impl Visitor<B>,
) -> usize {
    loop {
        let word = word_at(text, at);
        let length = match word as u8 {
            b'A'..=b'z' => take_move(cpu, word, line, visitor),
            b'1'..=b'9' => {
                take_number(word, line.board.move_number().wrapping_add(number_offset), visitor)
            }
            b'{' => take_comment(&text[at..], visitor),
            b' ' | b'\n' | b'\r' => Some(1),
            _ => None,
        };
        let Some(length) = length else { return at };
        at += length;
    }
}

/// Eight bytes with the first lowest, and zeros past the end of the text.
#[inline(always)]
fn word_at(text: &[u8], at: usize) -> u64 {
    match text[at..].first_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => text[at..].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// Takes a move with its mark of check and the space after it, and gives their length.
#[inline(always)]
fn take_move<B: Board>(
    cpu: impl Cpu,
    word: u64,
    line: &mut Line<B>,
    visitor: &mut impl Visitor<B>,
) -> Option<usize> {
    let length = length_before_any_below(word, b'-');
    let mark = (word >> (8 * length)) as u8;
    let end = length + usize::from((mark == b'+') | (mark == b'#'));
    let space = (word >> (8 * end)) as u8;
    let is_spaced = matches!(space, b' ' | b'\n' | b'\r');
    if !(is_spaced || matches!(space, b'!' | b'?' | b')')) || line.plies == limits::PLIES {
        return None;
    }
    line.play(line.board.read_move_quickly(cpu, word, length)?, visitor);
    Some(if is_spaced { end + 1 } else { end })
}

/// How many of a word's bytes, up to six, come before the first that is below `limit`.
#[inline(always)]
fn length_before_any_below(word: u64, limit: u8) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    let below = word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES * 0x80);
    (below | 0x80 << 48).trailing_zeros() as usize / 8
}

/// Takes the number that is due, with its dots and a space after them. Comparing is quicker than
/// parsing, and the branches go the same way throughout a file.
#[inline(always)]
fn take_number<B: Board>(word: u64, due: u32, visitor: &mut impl Visitor<B>) -> Option<usize> {
    let length = 2 + usize::from(due >= 10) + usize::from(due >= 100);
    if word & ((1 << (8 * length)) - 1) != u64::from(*NUMBERS.get(due as usize)?) {
        return None;
    }
    visitor.move_number(due);
    let rest = (word >> (8 * length)) as u32;
    Some(match rest as u8 {
        b' ' => length + 1,
        b'.' if rest << 8 == u32::from_le_bytes(*b"\0.. ") => length + 3,
        b'.' if (rest >> 8) as u8 == b'.' => length + 2,
        _ => length,
    })
}

/// The bytes of `0.` to `999.`, with the first lowest.
static NUMBERS: [u32; 1000] = {
    let mut numbers = [0; 1000];
    let mut number = 0;
    while number < numbers.len() {
        let (mut bytes, mut rest) = (b'.' as u32, number as u32);
        while rest > 0 || bytes == b'.' as u32 {
            (bytes, rest) = (bytes << 8 | (b'0' as u32 + rest % 10), rest / 10);
        }
        numbers[number] = bytes;
        number += 1;
    }
    numbers
};

#[inline(always)]
fn take_comment<B: Board>(text: &[u8], visitor: &mut impl Visitor<B>) -> Option<usize> {
    let end = find_any(text, 1, b"{}\\")?;
    let length = match text[end..] {
        [b'}', b' ', ..] => end + 2,
        [b'}', ..] => end + 1,
        _ => return None,
    };
    visitor.comment(&text[1..end]);
    Some(length)
}
