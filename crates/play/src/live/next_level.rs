//! The level that would give a person an even game.

use tabiya_chess::pgn::RawGame;
use tabiya_fairy::{AnyVariant, Catalog};

use super::{Level, LiveGame, Occupant};

/// So many of the latest games count, each with this share of the weight of the one after it.
const RECENT: (usize, f64) = (10, 0.75);
/// So many imagined draws against the last level keep one result from moving the suggestion far.
const ANCHOR_GAMES: f64 = 2.0;
const STEP: usize = 100;

/// A game against a level, with the person's score.
struct Bout {
    level: f64,
    score: f64,
}

/// The level to play next, by a person's results in their saved games, the latest first.
///
/// Only finished games of chess or Chess960 against a level count, and not those from a set-up
/// position. There is no suggestion unless the first game is one.
pub fn next_level(saved: impl IntoIterator<Item = String>) -> Option<u16> {
    let mut bouts = saved.into_iter().map(|pgn| Bout::read(&pgn));
    let last = bouts.next()??;
    let anchor = (ANCHOR_GAMES, Bout { score: 0.5, ..last });
    let weights = std::iter::successors(Some(1.0), |weight| Some(weight * RECENT.1));
    let recent = std::iter::once(last).chain(bouts.flatten()).take(RECENT.0);
    let weighed: Vec<(f64, Bout)> = weights.zip(recent).chain([anchor]).collect();

    // The performance rating is the one at which the results hold no surprise.
    let surprise = |rating: &u32| {
        let expected = |level| 1.0 / (1.0 + 10_f64.powf((level - f64::from(*rating)) / 400.0));
        weighed
            .iter()
            .map(|(weight, it)| weight * (it.score - expected(it.level)))
            .sum::<f64>()
            .abs()
    };
    let ratings = tabiya_engine::Level::RATINGS.step_by(STEP);
    ratings.min_by(|a, b| surprise(a).total_cmp(&surprise(b)))?.try_into().ok()
}

impl Bout {
    fn read(pgn: &str) -> Option<Bout> {
        let raw = RawGame::only(pgn).ok()?;
        let variant = AnyVariant::of_pgn(&Catalog::built_in(), &raw).ok()?;
        let is_usual = variant == AnyVariant::CHESS && raw.tag("FEN").is_none();
        if !is_usual && variant != AnyVariant::CHESS960 {
            return None;
        }
        let game = LiveGame::resume(variant.read_pgn(&raw).ok()?).ok()?;
        let person = game.lone_person()?;
        let Occupant::Tabiya(Level::Elo(level)) = game.seat(!person).occupant else { return None };
        let score = game.ending()?.winner.map_or(0.5, |winner| f64::from(winner == person));
        Some(Bout { level: level.into(), score })
    }
}
