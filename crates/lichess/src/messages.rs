//! What the streams send. Only the fields that the bot needs are named, and as few as possible are
//! required, so that additions to the API do no harm.

use std::fmt;
use std::time::Duration;

use serde::Deserialize;
use tabiya_chess::Color;

/// A game's or a challenge's id, or a user's: safe in an address and in a file's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Id(String);

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Id, Self::Error> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        let is_id = (1..=40).contains(&text.len()) && text.chars().all(is_allowed);
        is_id.then_some(Id(text)).ok_or("an id has only letters, digits, _ and -")
    }
}

impl Id {
    pub fn is(&self, name: &str) -> bool {
        self.0.eq_ignore_ascii_case(name)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A line of the account's stream.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    GameStart {
        game: GameNotice,
    },
    GameFinish {
        game: GameNotice,
    },
    Challenge {
        challenge: Box<Challenge>,
        compat: Option<Compatibility>,
    },
    ChallengeCanceled {
        challenge: Box<Challenge>,
    },
    ChallengeDeclined {
        challenge: Box<Challenge>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GameNotice {
    pub game_id: Id,
    pub compat: Option<Compatibility>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Compatibility {
    bot: Option<bool>,
}

pub fn suits_bots(compatibility: Option<Compatibility>) -> bool {
    compatibility.and_then(|it| it.bot).unwrap_or(true)
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Challenge {
    pub id: Id,
    pub challenger: Option<User>,
    pub dest_user: Option<User>,
    #[serde(default)]
    pub variant: Key,
    #[serde(default)]
    pub rated: bool,
    #[serde(default)]
    pub speed: String,
    #[serde(default)]
    pub time_control: ChallengeClock,
    pub initial_fen: Option<String>,
    pub decline_reason: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
pub struct ChallengeClock {
    /// Such as "3+2".
    pub show: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
pub struct Key {
    pub key: String,
}

/// A player. Lichess's own computer has only a level, and a guest has nothing.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct User {
    pub id: Option<String>,
    name: Option<String>,
    pub title: Option<String>,
    pub rating: Option<u32>,
    ai_level: Option<u32>,
}

impl User {
    pub fn is(&self, name: &str) -> bool {
        self.id.as_ref().is_some_and(|id| id.eq_ignore_ascii_case(name))
    }

    pub fn is_bot(&self) -> bool {
        self.title.as_deref() == Some("BOT")
    }

    pub fn name(&self) -> String {
        match (self.name.as_ref().or(self.id.as_ref()), self.ai_level) {
            (Some(name), _) => name.chars().take(40).collect(),
            (None, Some(level)) => format!("Lichess level {level}"),
            (None, None) => "Anonymous".into(),
        }
    }
}

/// Such as "BOT maia1 (1500)".
impl fmt::Display for User {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.title.iter().try_for_each(|title| write!(f, "{title} "))?;
        f.write_str(&self.name())?;
        self.rating.iter().try_for_each(|rating| write!(f, " ({rating})"))
    }
}

/// A line of a game's stream.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum GameEvent {
    GameFull {
        #[serde(flatten)]
        terms: Box<Terms>,
        state: State,
    },
    GameState(State),
    ChatLine {
        username: String,
        text: String,
    },
    OpponentGone {
        gone: bool,
        claim_win_in_seconds: Option<u32>,
    },
    #[serde(other)]
    Unknown,
}

/// What stays the same throughout a game.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    pub variant: Key,
    pub clock: Option<GameClock>,
    #[serde(default)]
    pub speed: String,
    #[serde(default)]
    pub rated: bool,
    pub created_at: Option<f64>,
    pub white: User,
    pub black: User,
    pub initial_fen: Option<String>,
}

impl Terms {
    pub fn player(&self, side: Color) -> &User {
        side.pick(&self.white, &self.black)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct GameClock {
    pub initial: Millis,
    pub increment: Millis,
}

/// A time in milliseconds. A clock that has run out may show less than none.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(from = "f64")]
pub struct Millis(pub Duration);

impl From<f64> for Millis {
    fn from(milliseconds: f64) -> Millis {
        Millis(Duration::from_millis((milliseconds as u32).into()))
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct State {
    /// The whole game so far.
    pub moves: String,
    pub status: String,
    pub winner: Option<String>,
    pub expiration: Option<Expiration>,
    wtime: Option<Millis>,
    btime: Option<Millis>,
    winc: Option<Millis>,
    binc: Option<Millis>,
    wdraw: Option<bool>,
    bdraw: Option<bool>,
    wtakeback: Option<bool>,
    btakeback: Option<bool>,
}

/// The limit on a side's first move.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Expiration {
    pub idle_millis: Millis,
    pub millis_to_move: Millis,
}

impl State {
    pub fn is_over(&self) -> bool {
        !matches!(&*self.status, "created" | "started")
    }

    pub fn winner(&self) -> Option<Color> {
        let winner = self.winner.as_deref()?;
        Color::ALL.into_iter().find(|side| side.pick("white", "black") == winner)
    }

    pub fn time(&self, side: Color) -> Duration {
        side.pick(self.wtime, self.btime).unwrap_or_default().0
    }

    pub fn increment(&self, side: Color) -> Duration {
        side.pick(self.winc, self.binc).unwrap_or_default().0
    }

    pub fn offers_draw(&self, side: Color) -> bool {
        side.pick(self.wdraw, self.bdraw) == Some(true)
    }

    pub fn asks_take_back(&self, side: Color) -> bool {
        side.pick(self.wtakeback, self.btakeback) == Some(true)
    }
}
