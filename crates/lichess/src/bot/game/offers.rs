//! Everything in a game but the moves: chat, offers, and an opponent who is not there.

use std::mem;
use std::time::{Duration, Instant};

use super::opinions;
use super::state::BotGame;
use super::turn::Activity;
use crate::bot::config::{LONGEST_CHAT, TakeBacks};
use crate::bot::context::Endpoint;
use crate::bot::courier::Errand;
use crate::bot::waits::is_due;

/// Moves between our offers of a draw.
const OFFER_INTERVAL: u32 = 10;
/// Our clock runs while a take-back is awaited, so with less than this none is granted.
const TIME_FOR_TAKE_BACKS: Duration = Duration::from_secs(15);

#[derive(Debug, Default)]
pub struct Offers {
    /// Whether the opponent's open offer has been accepted.
    pub takes_draw: bool,
    has_answered_draw: bool,
    has_answered_take_back: bool,
    has_resigned: bool,
    last_offer: Option<u32>,
    /// Until then no move is made, since it would cancel the take-back that was granted.
    take_back_by: Option<Instant>,
    abort_at: Option<Instant>,
    claim_at: Option<Instant>,
}

impl Offers {
    pub fn deadlines(&self) -> impl Iterator<Item = Instant> {
        [self.take_back_by, self.abort_at, self.claim_at].into_iter().flatten()
    }

    pub fn note_move(&mut self, is_opponents: bool) {
        // The news that they are back may have been missed.
        self.claim_at.take_if(|_| is_opponents);
        (self.take_back_by, self.abort_at, self.has_answered_take_back) = (None, None, false);
    }

    pub fn awaits_take_back(&self) -> bool {
        self.take_back_by.is_some()
    }

    /// Only once, so that a resignation that fails does not hold up every move.
    pub fn may_resign(&mut self) -> bool {
        !mem::replace(&mut self.has_resigned, true)
    }

    pub fn may_offer_draw(&mut self, move_number: u32) -> bool {
        let may = self.last_offer.is_none_or(|last| move_number >= last + OFFER_INTERVAL);
        if may {
            self.last_offer = Some(move_number);
        }
        may
    }
}

impl BotGame<'_> {
    pub fn greet(&self) {
        self.say(&self.link.context.config.manners.greeting);
    }

    pub fn take_leave(&self) {
        if self.state.is_over() && self.list.entries.len() >= 2 {
            self.say(&self.link.context.config.manners.farewell);
        }
    }

    fn say(&self, template: &str) {
        let text = template.replace("{opponent}", &self.terms.player(!self.side).name());
        let text: String = text.trim().chars().take(LONGEST_CHAT).collect();
        if !text.is_empty() {
            let errand = Errand::new("chat", Endpoint::Chat, self.link.path("chat"));
            self.link.chat.send(errand.field("room", "player").field("text", text), &self.link.log);
        }
    }

    /// Answers each offer once, however many states repeat it.
    pub fn answer_offers(&mut self) {
        let offers_draw = self.state.offers_draw(!self.side);
        self.offers.takes_draw &= offers_draw;
        if !mem::replace(&mut self.offers.has_answered_draw, offers_draw) && offers_draw {
            self.answer_draw();
        }
        let asks = self.state.asks_take_back(!self.side);
        if !mem::replace(&mut self.offers.has_answered_take_back, asks) && asks {
            self.answer_take_back();
        }
    }

    fn answer_draw(&mut self) {
        let scores: Vec<_> = self.list.scores().collect();
        let (policy, game) = (&self.link.context.config.draws, &self.list.game);
        self.offers.takes_draw = opinions::accepts_draw(policy, game.move_number(), &scores);
        self.reply("a draw", "draw", self.offers.takes_draw);
    }

    fn answer_take_back(&mut self) {
        let has_time =
            self.terms.clock.is_none() || self.state.time(self.side) >= TIME_FOR_TAKE_BACKS;
        let grants = has_time
            && match self.link.context.config.manners.takebacks {
                TakeBacks::Never => false,
                TakeBacks::Casual => !self.terms.rated,
                TakeBacks::Always => true,
            };
        self.reply("a take-back", "takeback", grants);
        if grants {
            self.offers.take_back_by = Some(Instant::now() + self.link.context.waits.steady);
            if !matches!(self.activity, Activity::Sending(_)) {
                self.activity = Activity::Idle;
            }
        }
    }

    fn reply(&self, what: &str, action: &str, agrees: bool) {
        let (verb, answer) = if agrees { ("accepting", "yes") } else { ("declining", "no") };
        self.link.log.line(format_args!("the opponent asks for {what}; {verb}"));
        self.link.act("answer the offer", &format!("{action}/{answer}"));
    }

    pub fn hear_of_absence(&mut self, is_gone: bool, seconds_to_claim: Option<u32>) {
        let claims = is_gone && self.link.context.config.manners.claim_victory;
        let wait = seconds_to_claim.filter(|_| claims).map(|it| Duration::from_secs(it.into()));
        self.offers.claim_at = wait.map(|wait| Instant::now() + wait);
        self.link.log.line(if is_gone { "the opponent has left" } else { "the opponent is back" });
    }

    /// Aborts or claims if it is time, and tries again later in case that fails.
    pub fn mind_the_opponent(&mut self) {
        let context = &self.link.context;
        let patience = Duration::from_secs(context.config.manners.abort_after.into());
        let (is_their_turn, again) = (!self.is_our_turn(), Instant::now() + context.waits.steady);
        let awaits_first_move = is_their_turn && self.list.entries.len() < 2;
        self.offers.take_back_by.take_if(|by| is_due(*by));
        if awaits_first_move && !patience.is_zero() && self.terms.clock.is_some() {
            let abort_at = self.offers.abort_at.get_or_insert_with(|| Instant::now() + patience);
            if is_due(*abort_at) {
                *abort_at = again.max(Instant::now() + patience);
                self.link.log.line("the opponent has not moved; aborting");
                self.link.act("abort", "abort");
            }
        }
        if self.offers.claim_at.is_some_and(is_due) {
            self.offers.claim_at = Some(again);
            if is_their_turn {
                let prize = if self.list.game.can_win(self.side) { "victory" } else { "draw" };
                self.link.log.line(format_args!("claiming the {prize}"));
                self.link.act("claim", &format!("claim-{prize}"));
            }
        }
    }
}
