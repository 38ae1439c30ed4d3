//! A game's state, and the loop that keeps it in step with the server.

use std::time::Instant;

use tabiya_chess::Color;
use tabiya_fairy::{AnyGame, AnyMove};

use super::move_list::{Change, MoveList};
use super::offers::Offers;
use super::thinker::Thinker;
use super::turn::Activity;
use super::{Link, Message, News, record};
use crate::bot::Fault;
use crate::bot::config::Share;
use crate::bot::waits::is_due;
use crate::messages::{GameEvent, State, Terms};

pub(super) struct BotGame<'a> {
    pub link: &'a mut Link,
    pub terms: Box<Terms>,
    pub side: Color,
    pub list: MoveList,
    pub state: State,
    /// When `state`, with its clocks, came.
    pub heard: Instant,
    /// How often the stream has been reopened in this position, in case it had stalled.
    false_alarms: u32,
    /// When that was last done, or else when the position arose.
    silent_since: Instant,
    /// Before `thinker`, which is dropped by waiting for the search that this stops.
    pub activity: Activity,
    pub thinker: Thinker,
    /// Moves that the server will not take in this position.
    pub refused: Vec<AnyMove>,
    pub offers: Offers,
    /// When the game is given up, if the server's moves still cannot be followed.
    give_up_at: Option<Instant>,
}

impl<'a> BotGame<'a> {
    pub fn new(
        link: &'a mut Link,
        start: AnyGame,
        terms: Box<Terms>,
        state: State,
        side: Color,
        share: Share,
    ) -> Result<Self, Fault> {
        Ok(BotGame {
            thinker: Thinker::new(link, start.clone(), share).inspect_err(|_| link.give_up())?,
            list: MoveList::new(start),
            heard: Instant::now(),
            false_alarms: 0,
            silent_since: Instant::now(),
            activity: Activity::Idle,
            refused: Vec::new(),
            offers: Offers::default(),
            give_up_at: None,
            link,
            terms,
            side,
            state,
        })
    }

    pub fn play(mut self, tell: &dyn Fn(News)) -> Result<(), Fault> {
        self.introduce();
        let followed = self.follow_to_the_end();
        self.activity = Activity::Idle;
        tell(News::Over);
        record::keep(&self);
        self.take_leave();
        followed
    }

    fn introduce(&mut self) {
        let (side, terms, moves) = (self.side, &self.terms, self.state.moves.split_whitespace());
        let is_new = moves.count() < 2;
        self.link.log.line(format_args!(
            "{} as {side} against {}, {}; {}/{}",
            if is_new { "starting" } else { "resuming" },
            terms.player(!side),
            record::event(terms),
            self.link.context.session.server(),
            self.link.id
        ));
        self.hear_state(self.state.clone());
        if is_new && !self.state.is_over() {
            self.greet();
        }
    }

    fn follow_to_the_end(&mut self) -> Result<(), Fault> {
        while !self.state.is_over() {
            self.mind_the_opponent();
            self.mind_the_fault();
            self.advance();
            if self.stall_deadline().is_some_and(is_due) {
                (self.false_alarms, self.silent_since) = (self.false_alarms + 1, Instant::now());
                self.link.resynchronise();
            }
            let deadlines = self.activity.deadline().into_iter().chain(self.offers.deadlines());
            match self.link.receive(deadlines.chain(self.stall_deadline()).chain(self.give_up_at)) {
                Some(Message::Heard(_, event)) => self.hear(event?),
                Some(Message::Thought(search, thought)) => self.hear_thought(search, thought),
                Some(Message::Posted(sent, answer)) => self.hear_answer(sent, answer),
                None => {}
            }
        }
        Ok(())
    }

    /// Asks for the whole game again if it cannot be followed, and gives it up if that is no help.
    fn mind_the_fault(&mut self) {
        let is_stuck = self.is_our_turn() && self.list.game.legal_moves().is_empty();
        let waits = self.link.context.waits;
        match self.give_up_at {
            _ if self.list.fault.is_none() && !is_stuck => self.give_up_at = None,
            None => {
                self.give_up_at = Some(Instant::now() + waits.steady);
                self.link.resynchronise();
            }
            Some(at) if is_due(at) => {
                self.give_up_at = Some(Instant::now() + waits.game_silence);
                self.link.log.line("giving up a game that cannot be followed");
                self.link.give_up();
            }
            Some(_) => {}
        }
    }

    /// If the stream has stalled, the opponent may have moved, and our clock be running.
    fn stall_deadline(&self) -> Option<Instant> {
        let wait = self
            .link
            .context
            .waits
            .suspicious_silence(self.state.time(self.side), self.false_alarms);
        wait.filter(|_| self.do_clocks_run() && !self.is_our_turn())
            .map(|wait| self.silent_since + wait)
    }

    fn hear(&mut self, event: GameEvent) {
        match event {
            GameEvent::GameFull { state, .. } => {
                self.hear_state(state);
                self.settle_doubt();
            }
            GameEvent::GameState(state) => self.hear_state(state),
            GameEvent::ChatLine { username, text } => {
                if !username.eq_ignore_ascii_case(&self.link.context.account.id) {
                    self.link.log.line(format_args!("{username} says: {text}"));
                }
            }
            GameEvent::OpponentGone { gone, claim_win_in_seconds } => {
                self.hear_of_absence(gone, claim_win_in_seconds);
            }
            GameEvent::Unknown => {}
        }
    }

    fn hear_state(&mut self, state: State) {
        let known = self.list.entries.len();
        let change = self.list.follow(&state.moves);
        (self.state, self.heard) = (state, Instant::now());
        if let Some(change) = change {
            self.note_change(change);
            self.refused.clear();
            (self.false_alarms, self.silent_since) = (0, self.heard);
            self.offers.note_move(self.is_our_turn());
            self.turn_to_new_position(known, change);
        }
        if !self.state.is_over() {
            self.answer_offers();
        }
    }

    fn note_change(&mut self, Change { taken_back, played }: Change) {
        if taken_back > 0 {
            self.link.log.line(format_args!("half-moves taken back: {taken_back}"));
        }
        if let Some(fault) = &self.list.fault {
            self.link.log.line(format_args!("cannot follow the server's moves: {fault}"));
        }
        let mover = !self.list.game.turn();
        if let Some(last) = self.list.entries.last_mut().filter(|_| played > 0) {
            last.clock = self.terms.clock.map(|_| self.state.time(mover));
        }
    }

    /// They start only after each side's first move.
    pub fn do_clocks_run(&self) -> bool {
        self.terms.clock.is_some() && self.list.entries.len() >= 2
    }

    pub fn is_our_turn(&self) -> bool {
        self.list.game.turn() == self.side && self.list.fault.is_none()
    }
}
