//! Each game's date, ratings and result, in nine bytes.

use tabiya_chess::Color;
use tabiya_chess::pgn::GameResult;

use super::Segment;
use crate::parsed::ParsedGame;
use crate::{Error, Result};

const BYTES: usize = 9;

#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub date: u32,
    /// 0 if unknown.
    pub ratings: [u16; 2],
    pub result: GameResult,
}

const RESULTS: [GameResult; 4] = [
    GameResult::Unknown,
    GameResult::Win(Color::White),
    GameResult::Draw,
    GameResult::Win(Color::Black),
];

pub fn push(game: &ParsedGame, bytes: &mut Vec<u8>) {
    bytes.extend(game.date.to_le_bytes());
    bytes.extend(game.ratings.map(u16::to_le_bytes).as_flattened());
    bytes.extend(RESULTS.iter().position(|&it| it == game.result).map(|it| it as u8));
}

/// A segment's numbers, which are decoded only for the games that need them.
#[derive(Debug)]
pub struct NumberColumn(Vec<u8>);

impl NumberColumn {
    #[inline]
    pub fn get(&self, game: usize) -> Numbers {
        decode(&self.0.as_chunks().0[game])
    }

    pub fn iter(&self) -> impl Iterator<Item = Numbers> {
        self.0.as_chunks().0.iter().map(decode)
    }
}

#[inline]
fn decode(&[a, b, c, d, e, f, g, h, result]: &[u8; BYTES]) -> Numbers {
    Numbers {
        date: u32::from_le_bytes([a, b, c, d]),
        ratings: [[e, f], [g, h]].map(u16::from_le_bytes),
        result: RESULTS[usize::from(result) % RESULTS.len()],
    }
}

impl Segment<'_> {
    pub fn numbers(&self) -> Result<NumberColumn> {
        let bytes = self.part("numbers")?;
        (bytes.len() == self.games * BYTES)
            .then_some(NumberColumn(bytes))
            .ok_or_else(Error::unreadable)
    }
}
