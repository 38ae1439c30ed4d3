//! The result that a game record states.

use core::fmt;

use crate::{Color, Outcome};

/// The result that a game record states.
///
/// ```
/// use tabiya_chess::pgn::GameResult;
///
/// assert_eq!(GameResult::parse("1/2-1/2").map(GameResult::as_str), Some("1/2-1/2"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`: the game goes on, or its result is not known.
    #[default]
    Unknown,
}

impl GameResult {
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub const fn as_str(self) -> &'static str {
        match self {
            GameResult::Win(winner) => winner.pick("1-0", "0-1"),
            GameResult::Draw => "1/2-1/2",
            GameResult::Unknown => "*",
        }
    }

    /// Reads the standard spellings, and typed ones such as `1–0`, `0:1` and `½-½`.
    pub fn parse(text: &str) -> Option<GameResult> {
        let is_half = |score: &str| matches!(score.trim(), "1/2" | "½" | "0.5" | "1⁄2");
        let Some((white, black)) = text.split_once(|c| c == ':' || crate::notation::is_dash(c))
        else {
            let unknown = (text.trim() == "*").then_some(GameResult::Unknown);
            return is_half(text).then_some(GameResult::Draw).or(unknown);
        };
        match (white.trim(), black.trim()) {
            ("1", "0") => Some(GameResult::Win(Color::White)),
            ("0", "1") => Some(GameResult::Win(Color::Black)),
            _ => (is_half(white) && is_half(black)).then_some(GameResult::Draw),
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> GameResult {
        outcome.winner.map_or(GameResult::Draw, GameResult::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
