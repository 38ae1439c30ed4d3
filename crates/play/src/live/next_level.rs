//! The level that would give a person an even game.

use tabiya_chess::pgn::RawGame;
use tabiya_fairy::{AnyVariant, Catalog};

use super::{Level, LiveGame, Occupant};

/// So many of the latest games count.
const GAMES: usize = 10;
/// Elo's K-factor. A win against an equal is worth half of it.
const K: f64 = 200.0;
const STEP: f64 = 100.0;

/// A game against a level, with the person's score.
struct LevelResult {
    level: f64,
    score: f64,
}

/// The level to play next, by a person's results in their saved games, the latest first.
///
/// Only finished games of chess or Chess960 against a level count, and not those from a set-up
/// position or in which a side never moved. There is no suggestion unless the first game is one.
pub fn next_level(saved: impl IntoIterator<Item = String>) -> Option<u16> {
    let mut results = saved.into_iter().map(|pgn| LevelResult::read(&pgn));
    let latest = results.next()??;
    let results = Vec::from_iter([latest].into_iter().chain(results.flatten()).take(GAMES));
    let rating = results.iter().rfold(results.last()?.level, |rating, it| {
        let expected = 1.0 / (1.0 + 10_f64.powf((it.level - rating) / 400.0));
        rating + K * (it.score - expected)
    });
    let (weakest, strongest) = tabiya_engine::Level::RATINGS.into_inner();
    Some(((rating / STEP).round() * STEP).clamp(weakest.into(), strongest.into()) as u16)
}

impl LevelResult {
    fn read(pgn: &str) -> Option<LevelResult> {
        let raw = RawGame::only(pgn).ok()?;
        let variant = AnyVariant::of_pgn(&Catalog::built_in(), &raw).ok()?;
        let is_usual = variant == AnyVariant::CHESS && raw.tag("FEN").is_none();
        if !is_usual && variant != AnyVariant::CHESS960 {
            return None;
        }
        let game = LiveGame::resume(variant.read_pgn(&raw).ok()?).ok()?;
        let person = game.lone_person().filter(|_| game.plies().len() >= 2)?;
        let Occupant::Tabiya(Level::Elo(level)) = game.seat(!person).occupant else { return None };
        let score = game.ending()?.winner.map_or(0.5, |winner| f64::from(winner == person));
        Some(LevelResult { level: level.into(), score })
    }
}
