//! What a challenge asks for, and how its sender will play.

use std::time::Duration;

use serde_json::{Value, json};
use tabiya_chess::Color;

use super::BOT;

#[derive(Clone, Debug)]
pub struct Terms {
    pub variant: &'static str,
    pub fen: Option<&'static str>,
    pub speed: &'static str,
    /// The initial time and the increment, in seconds.
    pub clock: Option<(u64, u64)>,
    pub rated: bool,
    /// The bot's side.
    pub side: Color,
    pub opponent: Value,
    /// The opponent plays the first of these that is legal, and otherwise at random.
    pub favourites: &'static str,
    pub thinks: Duration,
    /// From so many half-moves on, the opponent does not move.
    pub waits_at: usize,
    /// From so many on, it resigns on its turn.
    pub resigns_at: usize,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms {
            variant: "standard",
            fen: None,
            speed: "bullet",
            clock: Some((60, 1)),
            rated: false,
            side: Color::White,
            opponent: user("Alice", None, 1500),
            favourites: "e8h8 e7e6 g8f6 f8e7 e1h1 e2e3 g1f3 f1e2",
            thinks: Duration::ZERO,
            waits_at: usize::MAX,
            resigns_at: 11,
        }
    }
}

pub fn user(name: &str, title: Option<&str>, rating: u32) -> Value {
    json!({"id": name.to_lowercase(), "name": name, "title": title, "rating": rating})
}

pub fn the_bot() -> Value {
    user(BOT, Some("BOT"), 1500)
}

impl Terms {
    pub fn waiting_at(waits_at: usize) -> Terms {
        Terms { waits_at, ..Terms::default() }
    }

    pub fn from_position(fen: &'static str) -> Terms {
        Terms { variant: "fromPosition", fen: Some(fen), ..Terms::default() }
    }

    /// The specification's `ChallengeJson`.
    pub fn challenge(&self, id: &str, is_from_bot: bool) -> Value {
        let mut users = [self.opponent.clone(), the_bot()];
        users.rotate_left(is_from_bot.into());
        let clock = self.clock.map_or(json!({"type": "unlimited"}), |(limit, increment)| {
            let show = format!("{}+{increment}", limit as f64 / 60.0);
            json!({"type": "clock", "limit": limit, "increment": increment, "show": show})
        });
        let mut challenge = json!({
            "id": id, "url": id, "status": "created", "challenger": users[0], "destUser": users[1],
            "variant": {"key": self.variant, "name": "", "short": ""}, "rated": self.rated,
            "speed": self.speed, "timeControl": clock, "color": "random",
            "perf": {"icon": "", "name": ""},
        });
        if let Some(fen) = self.fen {
            challenge["initialFen"] = fen.into();
        }
        challenge
    }
}
