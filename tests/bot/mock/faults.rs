//! What can go wrong with a request.

use std::thread;
use std::time::Duration;

use rand::Rng;
use serde_json::{Value, json};

use super::{Frame, Reply, Request, Site};

#[derive(Clone, Debug)]
pub enum Fault {
    /// The connection breaks before the request is acted on.
    Reset,
    /// It breaks afterwards, so only the answer is lost.
    AnswerLost,
    /// The answer is a web page with this status, as from a proxy.
    Page(u16),
    Json(u16, Value),
    /// A 429 with so many seconds in the header `Retry-After`.
    RetryAfter(u32),
    Delay(Duration),
    /// The request is acted on at once, but never answered.
    AnswerHeld,
}

impl Fault {
    /// The limit on games between bots. With 429 it is the asker's, and with 400 the opponent's.
    pub fn daily_limit(status: u16, seconds: u32) -> Fault {
        let limit = json!({"key": "bot.vsBot.day", "seconds": seconds});
        Fault::Json(status, json!({"error": "100 games were played today", "ratelimit": limit}))
    }

    pub(super) fn strike(self, act: impl FnOnce() -> Reply) -> Reply {
        match self {
            Fault::Reset => Reply::Nothing,
            Fault::AnswerLost => {
                act();
                Reply::Nothing
            }
            Fault::AnswerHeld => {
                let reply = act();
                thread::sleep(Duration::from_secs(3600));
                reply
            }
            Fault::Page(status) => {
                Reply::Whole(status, "text/html", "<html>Slow down</html>".into())
            }
            Fault::RetryAfter(seconds) => Reply::RetryAfter(seconds),
            Fault::Json(status, body) => Reply::json(status, body),
            Fault::Delay(time) => {
                thread::sleep(time);
                act()
            }
        }
    }
}

impl Site {
    /// Has the next request whose path holds `part` meet a fault.
    pub fn inject(&mut self, part: &str, fault: Fault) {
        self.faults.push((part.into(), fault));
    }

    pub(super) fn fault_for(&mut self, request: &Request) -> Option<Fault> {
        if let Some(index) = self.faults.iter().position(|(part, _)| request.path.contains(part)) {
            return Some(self.faults.remove(index).1);
        }
        let (kind, fault) = match self.chaos.as_mut()?.random_range(0..100) {
            0 => ("reset", Fault::Reset),
            1 => ("answer lost", Fault::AnswerLost),
            2 => ("429", Fault::Page(429)),
            3 => ("429", Fault::Json(429, json!({"ratelimit": {"key": "any", "seconds": 1}}))),
            4 => ("502", Fault::Page(502)),
            roll @ 5..10 => ("delay", Fault::Delay(Duration::from_millis((roll - 4) * 30))),
            _ => return None,
        };
        *self.faults_dealt.entry(kind).or_default() += 1;
        Some(fault)
    }

    /// Now and then breaks a stream, if there is to be chaos.
    pub(super) fn harass_streams(&mut self) {
        let Some(dice) = &mut self.chaos else { return };
        let (roll, victim) = (dice.random_range(0..300), dice.random_range(0..5));
        let (kind, frame) = match roll {
            0..3 => ("stream cut", Frame::Cut),
            3 => ("stream silent", Frame::Silence),
            _ => return,
        };
        match self.games.values_mut().filter(|game| !game.is_over()).nth(victim) {
            Some(game) => game.send(frame),
            None => self.send(frame),
        }
        *self.faults_dealt.entry(kind).or_default() += 1;
    }
}
