//! Lichess's speeds and variants.

use std::fmt;

use serde::Deserialize;
use tabiya_fairy::{AnyGame, AnyVariant, Catalog};
use tabiya_play::Fault;

/// The speeds that bots may play, fastest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

/// The variants that Tabiya plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Variant {
    Standard,
    Chess960,
    FromPosition,
    KingOfTheHill,
    ThreeCheck,
    Antichess,
    Atomic,
    Horde,
    RacingKings,
    Crazyhouse,
}

impl Speed {
    pub const REAL_TIME: [Speed; 4] = [Speed::Bullet, Speed::Blitz, Speed::Rapid, Speed::Classical];
    const KEYS: [(Speed, &str); 5] = [
        (Speed::Bullet, "bullet"),
        (Speed::Blitz, "blitz"),
        (Speed::Rapid, "rapid"),
        (Speed::Classical, "classical"),
        (Speed::Correspondence, "correspondence"),
    ];

    /// Lichess goes by the length of forty moves. None is UltraBullet.
    pub fn of_clock(initial_seconds: u32, increment: u32) -> Option<Speed> {
        match initial_seconds + 40 * increment {
            ..30 => None,
            30..180 => Some(Speed::Bullet),
            180..480 => Some(Speed::Blitz),
            480..1_500 => Some(Speed::Rapid),
            1_500.. => Some(Speed::Classical),
        }
    }
}

impl Variant {
    const KEYS: [(Variant, &str); 10] = [
        (Variant::Standard, "standard"),
        (Variant::Chess960, "chess960"),
        (Variant::FromPosition, "fromPosition"),
        (Variant::KingOfTheHill, "kingOfTheHill"),
        (Variant::ThreeCheck, "threeCheck"),
        (Variant::Antichess, "antichess"),
        (Variant::Atomic, "atomic"),
        (Variant::Horde, "horde"),
        (Variant::RacingKings, "racingKings"),
        (Variant::Crazyhouse, "crazyhouse"),
    ];

    pub fn all() -> Vec<Variant> {
        Variant::KEYS.map(|(variant, _)| variant).into()
    }

    pub fn start(self, fen: Option<&str>) -> Result<AnyGame, Fault> {
        let name = match self {
            Variant::Standard | Variant::FromPosition => return from_position(fen),
            Variant::Chess960 => "chess960",
            Variant::KingOfTheHill => "kingofthehill",
            Variant::ThreeCheck => "3check",
            Variant::Antichess => "antichess",
            Variant::Atomic => "atomic",
            Variant::Horde => "horde",
            Variant::RacingKings => "racingkings",
            Variant::Crazyhouse => "crazyhouse",
        };
        Ok(AnyVariant::named(&Catalog::built_in(), name)?.set_up(fen)?.0)
    }
}

/// Lichess lets a king castle from anywhere on its back rank, as in Chess960. Not every engine plays
/// that, so a game is one of standard chess unless that would lose a right.
fn from_position(fen: Option<&str>) -> Result<AnyGame, Fault> {
    let readings =
        [AnyVariant::CHESS, AnyVariant::CHESS960].map(|it| it.set_up(fen).map(|it| it.0));
    let rights =
        readings.each_ref().map(|it| Some(it.as_ref().ok()?.chess()?.start().castling_rooks()));
    let [standard, chess960] = readings;
    Ok(if rights[0] == rights[1] { standard } else { chess960 }?)
}

/// Reads a key, whatever its case and its spaces, and writes it as Lichess does.
macro_rules! keyed {
    ($kind:ident, $noun:literal) => {
        impl TryFrom<String> for $kind {
            type Error = String;

            fn try_from(text: String) -> Result<$kind, String> {
                let bare = text.replace([' ', '-', '_'], "");
                let found = $kind::KEYS.iter().find(|(_, key)| key.eq_ignore_ascii_case(&bare));
                found.map(|&(value, _)| value).ok_or_else(|| {
                    let keys = $kind::KEYS.map(|(_, key)| key).join(", ");
                    format!("{text:?} is not a {} that the bot plays; it plays {keys}", $noun)
                })
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str($kind::KEYS[*self as usize].1)
            }
        }
    };
}

keyed!(Speed, "speed");
keyed!(Variant, "variant");
