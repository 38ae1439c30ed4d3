//! Finding a bot that is online, and challenging it.

use std::time::Duration;

use rand::seq::IndexedRandom;

use crate::bot::context::{Context, Endpoint};
use crate::bot::engines::fresh_dice;
use crate::bot::kinds::Variant;
use crate::messages::Id;
use crate::{Account, Error};

/// The list comes at fifty bots a second.
const BOTS_LISTED: usize = 300;
/// What Lichess rates a new bot.
const FIRST_RATING: u32 = 2_000;

#[derive(Debug)]
pub enum Report {
    Sent {
        challenge: Id,
        opponent: Id,
    },
    /// This opponent cannot be challenged, perhaps for a known time.
    Unavailable(Id, Option<Duration>),
    /// We may challenge nobody for this long.
    Limited(Duration),
    NothingSent,
}

/// Challenges a bot of about our rating that is not among `shunned`.
pub fn invite(context: &Context, shunned: &[Id]) -> Report {
    let log = context.log.about("matchmaking");
    try_to_invite(context, shunned).unwrap_or_else(|error| {
        match context.waits.after_limit(&error) {
            Some(wait) => {
                log.line(format_args!("a limit is reached; no challenges for {wait:.0?}"));
                Report::Limited(wait)
            }
            None => {
                log.line(error);
                Report::NothingSent
            }
        }
    })
}

fn try_to_invite(context: &Context, shunned: &[Id]) -> Result<Report, Error> {
    let (settings, log) = (&context.config.matchmaking, context.log.about("matchmaking"));
    let dice = &mut fresh_dice();
    let Some((clock, &variant)) = settings.clocks.choose(dice).zip(settings.variants.choose(dice))
    else {
        return Ok(Report::NothingSent);
    };
    let category =
        if variant == Variant::Standard { clock.speed.to_string() } else { variant.to_string() };
    let candidates = candidates(context, &category, shunned)?;
    let Some(opponent) = candidates.choose(dice).cloned() else {
        let range = settings.rating_range;
        log.line(format_args!("no bot is free within {range} points of our {category} rating"));
        return Ok(Report::NothingSent);
    };
    let form = [
        ("rated", settings.rated.to_string()),
        ("clock.limit", clock.initial.to_string()),
        ("clock.increment", clock.increment.to_string()),
        ("variant", variant.to_string()),
        ("color", "random".into()),
    ];
    match context.post(Endpoint::Challenge, &format!("/api/challenge/{opponent}"), &form) {
        Ok(mut answer) => {
            let challenge: Id = serde_json::from_value(answer["id"].take())
                .map_err(|error| Error::Unexpected(error.to_string()))?;
            log.line(format_args!("challenge {challenge} asks {opponent} for {clock} {variant}"));
            Ok(Report::Sent { challenge, opponent })
        }
        // A limit that comes with a 400 is the opponent's; ours comes with a 429.
        Err(Error::Refused { message, wait, .. }) => {
            log.line(format_args!("{opponent} cannot be challenged: {message}"));
            Ok(Report::Unavailable(opponent, wait))
        }
        Err(error) => Err(error),
    }
}

fn candidates(context: &Context, category: &str, shunned: &[Id]) -> Result<Vec<Id>, Error> {
    let Context { session, config, waits, .. } = context;
    let us = session.account()?;
    let ours = us.rating(category).unwrap_or(FIRST_RATING);
    let is_wanted = |id: &Id| {
        let is_blocked = config.challenges.block.iter().any(|name| id.is(name));
        !id.is(&us.id) && !is_blocked && !shunned.contains(id)
    };
    let mut found = Vec::new();
    let path = format!("/api/bot/online?nb={BOTS_LISTED}");
    for line in session.stream(&path, waits.event_silence)?.take(BOTS_LISTED) {
        let Ok(bot) = serde_json::from_str::<Account>(&line?) else { continue };
        let gap = bot.rating(category).map(|theirs| theirs.abs_diff(ours));
        if gap.is_some_and(|gap| gap <= config.matchmaking.rating_range) {
            found.extend(Id::try_from(bot.id).ok().filter(is_wanted));
        }
    }
    Ok(found)
}
