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
/// Lichess counts those that are declined too.
const DAILY_CHALLENGES: usize = 200;

/// When something happened in the last day.
#[derive(Default)]
struct LastDay(VecDeque<Instant>);

impl LastDay {
    fn count(&mut self) {
        self.0.retain(|start| start.elapsed() < DAY);
        self.0.push_back(Instant::now());
    }

    /// When there will be fewer than `most`, if there are not now.
    fn falls_below(&self, most: usize) -> Option<Instant> {
        let excess = self.0.len().checked_sub(most)?;
        Some(self.0.get(excess).copied().unwrap_or_else(Instant::now) + DAY)
    }
}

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
    /// Games against bots, whoever asked for them.
    games: LastDay,
    challenges: LastDay,
}

impl Matchmaker {
    pub fn new(context: Arc<Context>, sender: Sender<Message>) -> Matchmaker {
        let (shunned, games, challenges) = Default::default();
        let (courier, barred_until) = (Courier::new(&context), Instant::now());
        let mut new = Matchmaker {
            context,
            sender,
            courier,
            step: Step::Resting,
            barred_until,
            shunned,
            games,
            challenges,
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
        self.games.count();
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
        let (settings, waits) = (&self.context.config.matchmaking, self.context.waits);
        let pause = Duration::from_secs(settings.pause.into()).max(waits.between_searches);
        let mut soonest = (Instant::now() + pause).max(self.barred_until);
        for (recent, most, news) in [
            (&self.games, settings.daily_games as usize, "games are played"),
            (&self.challenges, DAILY_CHALLENGES, "challenges are sent"),
        ] {
            if let Some(free_again) = recent.falls_below(most).filter(|&at| at > soonest) {
                let minutes = (free_again - Instant::now()).as_secs().div_ceil(60);
                let line =
                    format!("matchmaking: the day's {news}; no challenges for {minutes} minutes");
                self.context.log.line(line);
                soonest = free_again;
            }
        }
        soonest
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
        if matches!(report, Report::Sent { .. } | Report::Unavailable(..)) {
            self.challenges.count();
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_last_challenge_bars_the_next_until_the_first_is_a_day_old() {
        let mut sent = LastDay::default();
        (0..199).for_each(|_| sent.count());
        assert_eq!(sent.falls_below(DAILY_CHALLENGES), None);
        sent.count();
        assert_eq!(sent.falls_below(DAILY_CHALLENGES), Some(sent.0[0] + DAY));
    }
}
