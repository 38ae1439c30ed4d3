//! The mock's state: the account, challenges, games and the event stream.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};

use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use super::{Fault, Frame, Game, Request, TOKEN, Terms};

/// What another bot does when it is challenged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Accept,
    Decline,
    Ignore,
}

pub struct Site {
    pub token: &'static str,
    pub scopes: &'static str,
    pub is_bot: bool,
    /// Names, ratings and habits.
    pub online_bots: Vec<(&'static str, u32, Answer)>,
    /// Open ones, and whether the bot sent them.
    pub challenges: BTreeMap<String, (Terms, bool)>,
    /// To each challenge: `accepted`, `cancelled`, or the reason for declining.
    pub answers: BTreeMap<String, String>,
    pub games: BTreeMap<String, Game>,
    pub most_games_at_once: usize,
    pub requests: Vec<Request>,
    pub faults: Vec<(String, Fault)>,
    /// Deals random faults.
    pub chaos: Option<Pcg64>,
    pub faults_dealt: BTreeMap<&'static str, u32>,
    events: Option<Sender<Frame>>,
    /// Games whose end has yet to be announced.
    running: Vec<String>,
    ids_given: u32,
    dice: Pcg64,
}

impl Site {
    pub(super) fn new() -> Site {
        Site {
            token: TOKEN,
            scopes: "challenge:read,bot:play",
            is_bot: true,
            online_bots: Vec::new(),
            challenges: BTreeMap::new(),
            answers: BTreeMap::new(),
            games: BTreeMap::new(),
            most_games_at_once: 0,
            requests: Vec::new(),
            faults: Vec::new(),
            chaos: None,
            faults_dealt: BTreeMap::new(),
            events: None,
            running: Vec::new(),
            ids_given: 0,
            dice: Pcg64::seed_from_u64(1),
        }
    }

    /// The requests so far whose paths hold `part`.
    pub fn asked(&self, part: &str) -> Vec<&Request> {
        self.requests.iter().filter(|request| request.path.contains(part)).collect()
    }

    pub fn send(&mut self, frame: Frame) {
        self.events.take_if(|events| events.send(frame).is_err());
    }

    pub fn announce(&mut self, event: Value) {
        self.send(Frame::Line(event.to_string()));
    }

    /// Closes any earlier stream, and replays the games and challenges.
    pub(super) fn open_events(&mut self) -> Receiver<Frame> {
        let (sender, frames) = mpsc::channel();
        self.events = Some(sender);
        self.running.clone().iter().for_each(|id| self.announce_game("gameStart", id));
        let open: Vec<String> = self.challenges.keys().cloned().collect();
        open.iter().for_each(|id| self.announce_challenge("challenge", id));
        frames
    }

    fn announce_game(&mut self, kind: &str, id: &str) {
        let compat = json!({"bot": true, "board": false});
        self.announce(json!({"type": kind, "game": {"gameId": id, "id": id, "compat": compat}}));
    }

    fn announce_challenge(&mut self, kind: &str, id: &str) {
        let (terms, is_from_bot) = &self.challenges[id];
        let compat = json!({"bot": terms.speed != "ultraBullet", "board": true});
        let challenge = terms.challenge(id, *is_from_bot);
        self.announce(json!({"type": kind, "challenge": challenge, "compat": compat}));
    }

    pub fn challenge(&mut self, terms: Terms) -> String {
        self.open_challenge(terms, false)
    }

    pub(super) fn open_challenge(&mut self, terms: Terms, is_from_bot: bool) -> String {
        self.ids_given += 1;
        let id = format!("Game{:04}", self.ids_given);
        self.challenges.insert(id.clone(), (terms, is_from_bot));
        self.announce_challenge("challenge", &id);
        id
    }

    /// False if the challenge is not open.
    pub fn settle(&mut self, id: &str, answer: &str) -> bool {
        let Some((terms, _)) = self.challenges.get(id).cloned() else { return false };
        match answer {
            "accepted" => self.start_game(id, terms),
            "cancelled" => self.announce_challenge("challengeCanceled", id),
            _ => self.announce_challenge("challengeDeclined", id),
        }
        self.challenges.remove(id);
        self.answers.insert(id.into(), answer.into());
        true
    }

    pub fn start_game(&mut self, id: &str, terms: Terms) {
        self.games.insert(id.into(), Game::new(id, terms));
        self.running.push(id.into());
        self.most_games_at_once = self.most_games_at_once.max(self.games_on());
        self.announce_game("gameStart", id);
    }

    pub fn games_on(&self) -> usize {
        self.running.iter().filter(|&id| !self.games[id].is_over()).count()
    }

    pub(super) fn tick(&mut self) {
        self.harass_streams();
        for id in self.running.clone() {
            let game = self.games.get_mut(&id).unwrap();
            if !game.is_over() {
                game.tick(&mut self.dice);
            }
            if game.is_over() {
                self.running.retain(|other| *other != id);
                self.announce_game("gameFinish", &id);
            }
        }
    }
}
