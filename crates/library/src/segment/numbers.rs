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

impl Segment<'_> {
    pub fn numbers(&self) -> Result<Vec<Numbers>> {
        let read = |&[a, b, c, d, e, f, g, h, result]: &[u8; BYTES]| Numbers {
            date: u32::from_le_bytes([a, b, c, d]),
            ratings: [[e, f], [g, h]].map(u16::from_le_bytes),
            result: RESULTS[usize::from(result) % RESULTS.len()],
        };
        let numbers: Vec<Numbers> = self.part("numbers")?.as_chunks().0.iter().map(read).collect();
        (numbers.len() == self.games).then_some(numbers).ok_or_else(Error::unreadable)
    }
}
