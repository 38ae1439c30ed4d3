//! Thinking on our turn, and pondering on theirs.

use std::mem;
use std::time::{Duration, Instant};

use tabiya_fairy::{AnyGame, AnyMove};
use tabiya_search::Limits;

use super::move_list::Change;
use super::sending::PendingMove;
use super::state::BotGame;
use super::thinker::{Search, Thought};
use crate::bot::context::lock;
use crate::bot::waits::is_due;

/// The clocks start only after each side's first move, which has a limit of its own.
const FIRST_MOVE: Duration = Duration::from_secs(1);
const CORRESPONDENCE_MOVE: Duration = Duration::from_secs(20);

/// What is being done about the present position. Any change of position replaces it, so a state
/// that is only repeated starts nothing twice.
pub enum Activity {
    Idle,
    Thinking {
        search: Search,
        since: Instant,
        /// When an engine that ignores its clock is told to stop.
        deadline: Option<Instant>,
        was_pondered: bool,
    },
    Sending(PendingMove),
    Pondering {
        search: Search,
        /// The position after the expected reply.
        fen: String,
        /// A search may end before the opponent moves.
        thought: Option<Thought>,
    },
}

impl Activity {
    pub fn deadline(&self) -> Option<Instant> {
        match self {
            Activity::Thinking { deadline, .. } => *deadline,
            Activity::Sending(pending) => Some(pending.due),
            Activity::Idle | Activity::Pondering { .. } => None,
        }
    }
}

impl BotGame<'_> {
    /// Does whatever is due.
    pub fn advance(&mut self) {
        let may_think = self.is_our_turn() && !self.offers.awaits_take_back();
        match &mut self.activity {
            Activity::Idle if may_think => self.think(),
            Activity::Thinking { search, deadline, .. } if deadline.is_some_and(is_due) => {
                *deadline = None;
                search.signals().stop();
                self.link.log.line("the engine is taking too long; asking for its move");
            }
            Activity::Sending(pending) if is_due(pending.due) => self.pursue(),
            _ => {}
        }
    }

    /// `known` is the number of half-moves before the change.
    pub fn turn_to_new_position(&mut self, known: usize, change: Change) {
        let goes_on = change.taken_back == 0 && !self.state.is_over();
        match mem::replace(&mut self.activity, Activity::Idle) {
            Activity::Sending(pending) if change.taken_back == 0 && change.played > 0 => {
                self.list.entries[known].score = pending.thought.verdict.map(|(score, _)| score);
                if goes_on && change.played == 1 {
                    self.ponder(pending.thought.reply.as_deref());
                }
            }
            Activity::Pondering { search, fen, thought }
                if goes_on && change.played == 1 && fen == self.list.game.fen() =>
            {
                search.signals().set_pondering(false);
                let number = search.number;
                self.await_search(search, &self.limits(), true);
                thought.into_iter().for_each(|thought| self.hear_thought(number, thought));
            }
            _ => {}
        }
    }

    fn think(&mut self) {
        let mut moves = self.list.game.legal_moves();
        if moves.is_empty() {
            return;
        }
        let mut limits = self.limits();
        if !self.refused.is_empty() {
            moves.retain(|mv| !self.refused.contains(mv));
            limits.moves = moves;
        }
        let search = match self.thinker.start(self.list.game.clone(), limits.clone(), false) {
            Ok(search) => search,
            Err(error) => {
                self.link.log.line(format_args!("cannot think: {error}"));
                return self.decide(Thought::default(), Duration::ZERO, false);
            }
        };
        self.await_search(search, &limits, false);
    }

    fn await_search(&mut self, search: Search, limits: &Limits<AnyMove>, was_pondered: bool) {
        let since = Instant::now();
        let most = limits
            .time_left
            .map(|clock| (clock.remaining / 3 + clock.increment).min(clock.remaining / 4 * 3));
        let deadline = most.or(limits.move_time.map(|time| time * 2)).map(|most| since + most);
        self.activity = Activity::Thinking { search, since, deadline, was_pondered };
    }

    fn ponder(&mut self, reply: Option<&str>) {
        if !self.link.context.engines.ponders() || !self.do_clocks_run() {
            return;
        }
        let mut game = self.list.game.clone();
        let is_on = |game: &AnyGame| game.outcome().is_none();
        if is_on(&game) && reply.is_some_and(|reply| game.play_uci(reply).is_ok()) && is_on(&game) {
            let fen = game.fen();
            let Ok(search) = self.thinker.start(game, self.limits(), true) else { return };
            self.activity = Activity::Pondering { search, fen, thought: None };
        }
    }

    fn limits(&self) -> Limits<AnyMove> {
        let (context, state) = (&self.link.context, &self.state);
        let mut limits = Limits::default();
        limits.nodes = context.config.engine.nodes.map(Into::into);
        limits.depth = context.config.engine.depth.map(Into::into);
        let spent = if self.is_our_turn() { self.heard.elapsed() } else { Duration::ZERO };
        if self.list.entries.len() < 2 {
            let left =
                state.expiration.map(|it| it.millis_to_move.0.saturating_sub(it.idle_millis.0));
            let share = left.map_or(FIRST_MOVE, |left| left.saturating_sub(spent) / 4);
            limits.move_time = Some(share.min(FIRST_MOVE));
        } else if self.terms.clock.is_some() {
            let remaining = state.time(self.side).saturating_sub(spent);
            limits.time_left =
                Some(lock(&context.lag).usable(remaining, state.increment(self.side)));
        } else {
            limits.move_time = Some(CORRESPONDENCE_MOVE);
        }
        limits
    }

    pub fn hear_thought(&mut self, number: u64, heard: Thought) {
        match &mut self.activity {
            Activity::Pondering { search, thought, .. } if search.number == number => {
                *thought = Some(heard);
            }
            Activity::Thinking { search, since, was_pondered, .. } if search.number == number => {
                let (took, was_pondered) = (since.elapsed(), *was_pondered);
                self.activity = Activity::Idle;
                // An engine that cannot ponder gives nothing, and is asked again.
                if heard.best.is_some() || !was_pondered {
                    self.decide(heard, took, was_pondered);
                }
            }
            _ => {}
        }
    }
}
