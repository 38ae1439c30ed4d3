//! Deciding when to challenge another bot.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use super::Message;
use super::invitation::{Report, invite};
use super::seats::{Seat, Seats};
use crate::bot::context::{Context, Endpoint};
use crate::bot::courier::{Courier, Errand, Outcome};
use crate::bot::waits::is_due;
use crate::messages::{Challenge, Id};

const DAY: Duration = Duration::from_secs(86_400);

enum Step {
    /// A game is on, or matchmaking is off.
    Resting,
    /// The next challenge is due then.
    Waiting(Instant),
    /// A thread is looking for an opponent.
    Asking,
    Open {
        challenge: Id,
        opponent: Id,
        until: Instant,
    },
}

/// It challenges only while no game is on, which leaves the other seats to those who ask.
pub struct Matchmaker {
    context: Arc<Context>,
    sender: Sender<Message>,
    courier: Courier,
    step: Step,
    barred_until: Instant,
    shunned: HashMap<Id, Instant>,
    /// When the last day's games against bots began, whoever asked for them.
    games: VecDeque<Instant>,
}

impl Matchmaker {
    pub fn new(context: Arc<Context>, sender: Sender<Message>) -> Matchmaker {
        let (shunned, games) = Default::default();
        let (courier, barred_until) = (Courier::new(&context), Instant::now());
        let mut new = Matchmaker {
            context,
            sender,
            courier,
            step: Step::Resting,
            barred_until,
            shunned,
            games,
        };
        new.advance(&mut Seats::default(), false);
        new
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.step, Step::Asking)
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.step, Step::Asking | Step::Open { .. })
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self.step {
            Step::Waiting(until) | Step::Open { until, .. } => Some(until),
            Step::Resting | Step::Asking => None,
        }
    }

    pub fn count_game(&mut self) {
        self.games.retain(|start| start.elapsed() < DAY);
        self.games.push_back(Instant::now());
    }

    pub fn advance(&mut self, seats: &mut Seats, is_finishing: bool) {
        if let Step::Open { challenge, opponent, until } = &self.step {
            if seats.knows(challenge) && !seats.has_started(challenge) {
                if !is_finishing && !is_due(*until) {
                    return;
                }
                self.withdraw(challenge.clone());
                self.shun(opponent.clone(), None);
            }
            self.step = Step::Resting;
        }
        let is_wanted = self.context.config.matchmaking.enabled && !is_finishing;
        match self.step {
            Step::Asking => {}
            _ if !is_wanted || seats.in_use() > 0 => self.step = Step::Resting,
            Step::Resting => self.step = Step::Waiting(self.next_chance()),
            Step::Waiting(until) if is_due(until) => self.ask(),
            _ => {}
        }
    }

    fn next_chance(&self) -> Instant {
        let settings = &self.context.config.matchmaking;
        let pause = Duration::from_secs(settings.pause.into()).max(self.context.waits.steady);
        let soonest = (Instant::now() + pause).max(self.barred_until);
        let Some(excess) = self.games.len().checked_sub(settings.daily_games as usize) else {
            return soonest;
        };
        let free_again = self.games.get(excess).copied().unwrap_or(soonest) + DAY;
        if free_again > soonest {
            let minutes = (free_again - Instant::now()).as_secs().div_ceil(60);
            self.context.log.line(format_args!(
                "matchmaking: the day's games are played; no challenges for {minutes} minutes"
            ));
        }
        free_again.max(soonest)
    }

    fn ask(&mut self) {
        self.shunned.retain(|_, until| !is_due(*until));
        let shunned: Vec<Id> = self.shunned.keys().cloned().collect();
        let (context, sender) = (self.context.clone(), self.sender.clone());
        thread::spawn(move || sender.send(Message::Invited(invite(&context, &shunned))).is_ok());
        self.step = Step::Asking;
    }

    pub fn hear(&mut self, report: Report, seats: &mut Seats) {
        self.step = Step::Resting;
        match report {
            // The refusal has overtaken the answer to our request.
            Report::Sent { opponent, .. } if self.shunned.contains_key(&opponent) => {}
            Report::Sent { challenge, opponent } => {
                seats.reserve(&challenge, Some(Seat::Promised));
                let until = Instant::now() + self.context.waits.challenge;
                self.step = Step::Open { challenge, opponent, until };
            }
            Report::Unavailable(opponent, wait) => self.shun(opponent, wait),
            Report::Limited(wait) => self.barred_until = Instant::now() + wait,
            Report::NothingSent => {}
        }
    }

    pub fn hear_refusal(&mut self, challenge: &Challenge, seats: &mut Seats) {
        seats.reserve(&challenge.id, None);
        let opponent = challenge.dest_user.as_ref().and_then(|user| user.id.clone());
        if let Some(opponent) = opponent.and_then(|id| Id::try_from(id).ok()) {
            self.shun(opponent, None);
        }
    }

    fn shun(&mut self, opponent: Id, wait: Option<Duration>) {
        self.shunned.insert(opponent, Instant::now() + wait.unwrap_or(self.context.waits.snub));
    }

    /// The seat is kept until the server answers, since the challenge may just have been accepted.
    fn withdraw(&self, id: Id) {
        let log = self.context.log.about(format_args!("challenge {id}"));
        log.line("no answer yet; withdrawing");
        let errand =
            Errand::new("withdraw", Endpoint::Cancel, format!("/api/challenge/{id}/cancel"));
        let sender = self.sender.clone();
        let report = move |outcome| {
            let is_sure = !matches!(outcome, Outcome::Unsure);
            drop(sender.send(Message::Withdrawn(id, is_sure)));
        };
        self.courier.send(errand.then(report), &log);
    }
}
