//! Which challenges are wanted, and what the others are told.

use crate::bot::config::Challenges;
use crate::bot::kinds::{Speed, Variant};
use crate::messages::{Challenge, User};

/// Why a challenge is declined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Objection {
    /// Lichess's code, which it translates for the challenger. It names what we would like instead.
    pub code: &'static str,
    /// For the log.
    pub cause: &'static str,
}

pub const BUSY: Objection = Objection { code: "later", cause: "every seat is taken" };
pub const FINISHING: Objection = Objection { code: "later", cause: "the bot is finishing" };
pub const NOT_FOR_BOTS: Objection = Objection { code: "generic", cause: "no bot may play it" };

/// The first objection, with those that the challenger cannot mend before those that they can.
pub fn objection(
    challenge: &Challenge,
    rules: &Challenges,
    variants: &[Variant],
) -> Option<Objection> {
    let nobody = User::default();
    let (code, cause) = to_user(challenge.challenger.as_ref().unwrap_or(&nobody), rules)
        .or_else(|| to_variant(challenge, variants))
        .or_else(|| to_speed(&challenge.speed, &rules.speeds))
        .or_else(|| to_stakes(challenge.rated, rules))?;
    Some(Objection { code, cause })
}

type Finding = Option<(&'static str, &'static str)>;

fn to_user(user: &User, rules: &Challenges) -> Finding {
    let is_among = |names: &[String]| names.iter().any(|name| user.is(name));
    let ratings = rules.min_rating..=rules.max_rating;
    if is_among(&rules.block) || !(rules.allow.is_empty() || is_among(&rules.allow)) {
        Some(("generic", "this user gets no games"))
    } else if user.is_bot() && !rules.bots {
        Some(("noBot", "bots get no games"))
    } else if !user.is_bot() && !rules.people {
        Some(("onlyBot", "people get no games"))
    } else {
        let is_out = !ratings.contains(&user.rating.unwrap_or(0));
        is_out.then_some(("generic", "the rating is out of range"))
    }
}

fn to_variant(challenge: &Challenge, variants: &[Variant]) -> Finding {
    let code = if variants == [Variant::Standard] { "standard" } else { "variant" };
    match Variant::try_from(challenge.variant.key.clone()) {
        Ok(variant) if variants.contains(&variant) => {
            let start = variant.start(challenge.initial_fen.as_deref());
            start.is_err().then_some((code, "the position cannot be played"))
        }
        _ => Some((code, "the variant is not played")),
    }
}

fn to_speed(key: &str, speeds: &[Speed]) -> Finding {
    let code = match Speed::try_from(key.to_owned()) {
        Ok(speed) if speeds.contains(&speed) => return None,
        Ok(speed) if speeds.iter().all(|&wanted| speed < wanted) => "tooFast",
        Ok(speed) if speeds.iter().all(|&wanted| speed > wanted) => "tooSlow",
        Err(_) if key == "ultraBullet" => "tooFast",
        _ => "timeControl",
    };
    Some((code, "the speed is not played"))
}

fn to_stakes(is_rated: bool, rules: &Challenges) -> Finding {
    match is_rated {
        true if !rules.rated => Some(("casual", "rated games are not played")),
        false if !rules.casual => Some(("rated", "casual games are not played")),
        _ => None,
    }
}
