//! Answering challenges, and starting a thread for each game.

mod filter;
mod invitation;
mod matchmaker;
mod seats;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::Instant;

use super::config::Share;
use super::context::{Context, Endpoint, Log};
use super::courier::{Courier, Errand, Outcome};
use super::feed::{Feed, Item};
use super::{game, waits};
use crate::Error;
use crate::messages::{Challenge, Event, Id, suits_bots};
use matchmaker::Matchmaker;
use seats::{Seat, Seats};

#[derive(Debug)]
pub enum Message {
    Event(Item<Event>),
    /// What came of accepting a challenge.
    Accepted(Id, Outcome),
    Invited(invitation::Report),
    /// Our own challenge is cancelled, and whether that is sure.
    Withdrawn(Id, bool),
    Game(Id, game::News),
    /// A game's thread has ended, and whether the game has.
    Left(Id, bool),
    Finish,
}

pub struct Lobby {
    context: Arc<Context>,
    sender: Sender<Message>,
    seats: Seats,
    matchmaker: Matchmaker,
    /// Two, so that a queue of refusals holds up no game.
    acceptances: Courier,
    refusals: Courier,
    is_finishing: bool,
}

impl Lobby {
    pub fn new(context: Arc<Context>, sender: Sender<Message>) -> Lobby {
        Lobby {
            seats: Seats::default(),
            matchmaker: Matchmaker::new(context.clone(), sender.clone()),
            acceptances: Courier::new(&context),
            refusals: Courier::new(&context),
            is_finishing: false,
            context,
            sender,
        }
    }

    pub fn run(mut self, inbox: &Receiver<Message>) -> Result<(), Error> {
        let (sender, log) = (self.sender.clone(), self.context.log.about("events"));
        let deliver = move |event| sender.send(Message::Event(event)).is_ok();
        let _feed = Feed::open(&self.context, None, &log, deliver);
        while !self.is_finishing || self.seats.to_wait_for() > 0 || self.matchmaker.is_busy() {
            let deadlines = self.seats.deadlines().chain(self.matchmaker.deadline());
            if let Some(message) = waits::receive(inbox, deadlines) {
                self.handle(message)?;
            }
            self.seats.expire();
            self.matchmaker.advance(&mut self.seats, self.is_finishing);
        }
        self.context.log.line("finished");
        Ok(())
    }

    fn handle(&mut self, message: Message) -> Result<(), Error> {
        match message {
            Message::Event(event) => self.hear(event?),
            // The event stream may be down, and the first move will not wait for it.
            Message::Accepted(id, Outcome::Done) => self.start(id),
            Message::Accepted(id, Outcome::Failed) | Message::Withdrawn(id, true) => {
                self.seats.reserve(&id, None)
            }
            Message::Accepted(id, Outcome::Unsure) | Message::Withdrawn(id, false) => {
                let until = Instant::now() + self.context.waits.challenge;
                self.seats.reserve(&id, Some(Seat::Held(until)));
            }
            Message::Invited(report) => self.matchmaker.hear(report, &mut self.seats),
            Message::Game(_, game::News::AgainstBot) => self.matchmaker.count_game(),
            Message::Game(id, game::News::Unclocked) => self.seats.mark(&id, Seat::Corresponding),
            Message::Game(id, game::News::Over) => self.seats.mark(&id, Seat::Leaving),
            Message::Left(id, has_ended) => self.seats.vacate(id, has_ended),
            Message::Finish => {
                self.is_finishing = true;
                let games = self.seats.to_wait_for();
                self.context.log.line(format_args!("finishing; games to play out: {games}"));
            }
        }
        Ok(())
    }

    fn hear(&mut self, event: Event) {
        match event {
            Event::GameStart { game } if suits_bots(game.compat) => self.start(game.game_id),
            Event::GameStart { game } => {
                self.context.log.line(format_args!("game {}: no bot may play it", game.game_id));
            }
            Event::GameFinish { game } => self.seats.mark(&game.game_id, Seat::Leaving),
            Event::Challenge { challenge, compat } => self.answer(&challenge, suits_bots(compat)),
            Event::ChallengeCanceled { challenge } => {
                self.challenge_log(&challenge.id).line("withdrawn");
                self.seats.reserve(&challenge.id, None);
            }
            Event::ChallengeDeclined { challenge } if self.is_ours(&challenge) => {
                let reason = challenge.decline_reason.as_deref().unwrap_or("no reason was given");
                self.challenge_log(&challenge.id).line(format_args!("they declined: {reason}"));
                self.matchmaker.hear_refusal(&challenge, &mut self.seats);
            }
            Event::ChallengeDeclined { .. } | Event::Unknown => {}
        }
    }

    fn is_ours(&self, challenge: &Challenge) -> bool {
        challenge.challenger.as_ref().is_some_and(|user| user.is(&self.context.account.id))
    }

    fn challenge_log(&self, id: &Id) -> Log {
        self.context.log.about(format_args!("challenge {id}"))
    }

    fn answer(&mut self, challenge: &Challenge, suits_bots: bool) {
        // A stream that is reopened announces open challenges again.
        if self.is_ours(challenge) || self.seats.knows(&challenge.id) {
            return;
        }
        let Context { config, engines, waits, .. } = &*self.context;
        let in_use = self.seats.in_use() + u32::from(self.matchmaker.is_asking());
        let objection = filter::objection(challenge, &config.challenges, &engines.variants)
            .or((!suits_bots).then_some(filter::NOT_FOR_BOTS))
            .or(self.is_finishing.then_some(filter::FINISHING))
            .or((in_use >= engines.share.games).then_some(filter::BUSY));
        let (id, log) = (challenge.id.clone(), self.challenge_log(&challenge.id));
        let path = |verb: &str| format!("/api/challenge/{id}/{verb}");
        if let Some(filter::Objection { code, cause }) = objection {
            log.line(format_args!("{}: declining ({code}): {cause}", describe(challenge)));
            let errand =
                Errand::new("decline", Endpoint::Decline, path("decline")).within(waits.challenge);
            return self.refusals.send(errand.field("reason", code), &log);
        }
        log.line(format_args!("{}: accepting", describe(challenge)));
        self.seats.reserve(&id, Some(Seat::Promised));
        let errand =
            Errand::new("accept", Endpoint::Accept, path("accept")).within(waits.challenge);
        let sender = self.sender.clone();
        let report = move |outcome| drop(sender.send(Message::Accepted(id, outcome)));
        self.acceptances.send(errand.then(report), &log);
    }

    /// A game that has begun is played even if every seat is taken, though with the least means.
    fn start(&mut self, id: Id) {
        if self.seats.has_started(&id) {
            return;
        }
        self.seats.reserve(&id, Some(Seat::Playing));
        let mut share = self.context.engines.share;
        if self.seats.in_use() > share.games {
            share = Share { threads: 1, megabytes: 1, ..share };
        }
        let (context, sender) = (self.context.clone(), self.sender.clone());
        thread::spawn(move || {
            let tell = |news| drop(sender.send(Message::Game(id.clone(), news)));
            // One game's bug should not take the others down, nor keep its seat for ever.
            let play = AssertUnwindSafe(|| game::play(&context, &id, share, &tell));
            let has_ended = panic::catch_unwind(play).unwrap_or(false);
            drop(sender.send(Message::Left(id, has_ended)));
        });
    }
}

fn describe(challenge: &Challenge) -> String {
    let user = challenge.challenger.clone().unwrap_or_default();
    let stakes = if challenge.rated { "rated" } else { "casual" };
    let clock = challenge.time_control.show.as_ref().unwrap_or(&challenge.speed);
    format!("{user} asks for {stakes} {clock} {}", challenge.variant.key)
}
