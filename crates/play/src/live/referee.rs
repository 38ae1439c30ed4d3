//! Running a game in real time.

use std::fmt;
use std::time::{Duration, Instant};

use tabiya_fairy::{AnyGame, AnyMove};
use tabiya_search::Limits;

use super::thinker::Thinker;
use super::{LiveGame, Thought};
use crate::{Fault, Player};

/// A longer gap between two calls means that the computer slept, which costs nobody time.
const LONGEST_GAP: Duration = Duration::from_secs(10);
/// How long an engine thinks when neither a clock nor a limit tells it.
const USUAL_THINKING_TIME: Duration = Duration::from_secs(1);

/// Something that happened without a person's doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<M> {
    /// An engine has moved.
    Moved,
    /// The advice that was asked for is ready: this is the coach's move.
    Advice(M),
}

/// Runs a [`LiveGame`]'s clocks, and has its engines and a coach think in the background.
///
/// Nothing here waits for a search. Call [`poll`](Referee::poll) many times a second.
pub struct Referee {
    game: LiveGame,
    engines: [Option<Thinker>; 2],
    coach: Thinker,
    limits: Limits<AnyMove>,
    last_tick: Instant,
    /// The game's revision that the searches, the thought and the advice are about.
    revision: u64,
    thought: Option<Thought<AnyMove>>,
    advice: Option<AnyMove>,
    wants_advice: bool,
    is_analysing: bool,
    is_paused: bool,
    takes_time: bool,
    /// When the engine that is to move may do so.
    due: Option<Instant>,
}

impl Referee {
    /// Takes charge of a game. `engines` has White's first, and none for a person. `limits` bound
    /// every search; without any, engines go by the clock or else take a second.
    pub fn new(
        game: LiveGame,
        engines: [Option<Box<dyn Player<AnyGame>>>; 2],
        coach: Box<dyn Player<AnyGame>>,
        limits: Limits<AnyMove>,
    ) -> Self {
        Referee {
            revision: game.revision(),
            game,
            engines: engines.map(|engine| engine.map(Thinker::new)),
            coach: Thinker::new(coach),
            limits,
            last_tick: Instant::now(),
            thought: None,
            advice: None,
            wants_advice: false,
            is_analysing: false,
            is_paused: false,
            takes_time: false,
            due: None,
        }
    }

    /// The game.
    pub fn game(&self) -> &LiveGame {
        &self.game
    }

    /// Acts on the game with its clocks up to date. Searches that no longer apply are dropped.
    pub fn change<T>(&mut self, act: impl FnOnce(&mut LiveGame) -> T) -> T {
        self.tick();
        let result = act(&mut self.game);
        self.drop_stale_work();
        result
    }

    /// Runs the clock, starts whichever search is due, and plays an engine's move if it is ready.
    ///
    /// # Errors
    /// If an engine has failed. The game is as it was, and can be resumed.
    pub fn poll(&mut self) -> Result<Option<Event<AnyMove>>, Fault> {
        self.tick();
        if self.game.ending().is_some() {
            return Ok(None);
        }
        let side = self.game.turn();
        let Some(engine) = &mut self.engines[side.index()] else { return self.poll_coach() };
        if self.is_paused {
            return Ok(None);
        }
        engine
            .ensure_thinking(self.game.rules(), &bounded(self.game.limits(self.limits.clone())))?;
        let now = Instant::now();
        if self.takes_time && now < *self.due.get_or_insert_with(|| now + self.game.thinking_time())
        {
            return Ok(None);
        }
        let Some(answer) = engine.poll(&mut self.thought) else { return Ok(None) };
        let played = answer.and_then(|decision| self.game.play_decision(&decision));
        played.map_err(|fault| format!("{}: {fault}", self.game.seat(side).name))?;
        self.drop_stale_work();
        Ok(Some(Event::Moved))
    }

    fn poll_coach(&mut self) -> Result<Option<Event<AnyMove>>, Fault> {
        if self.advice.is_none() && (self.wants_advice || self.is_analysing) {
            self.coach.ensure_thinking(self.game.rules(), &bounded(self.limits.clone()))?;
            let decision = self.coach.poll(&mut self.thought).transpose()?;
            self.advice = decision.and_then(|decision| decision.best_move());
        }
        let advice = self.advice.filter(|_| self.wants_advice);
        self.wants_advice &= advice.is_none();
        Ok(advice.map(Event::Advice))
    }

    /// Asks the coach for a move, which comes as an [`Event::Advice`] unless the position changes.
    ///
    /// # Errors
    /// Unless a person is to move.
    pub fn ask_advice(&mut self) -> Result<(), Fault> {
        self.game.require_going_on()?;
        if !self.game.awaits_person() {
            return Err("it is not your move".into());
        }
        self.wants_advice = true;
        Ok(())
    }

    /// Whether advice has been asked for, and is still to come.
    pub fn owes_advice(&self) -> bool {
        self.wants_advice
    }

    /// Has the coach look at every position in which a person is to move, or not.
    pub fn set_analysing(&mut self, is_analysing: bool) {
        self.is_analysing = is_analysing;
    }

    /// Whether the coach looks at every position.
    pub fn is_analysing(&self) -> bool {
        self.is_analysing
    }

    /// The latest report by an engine or the coach. Its line is empty once the position has changed.
    pub fn thought(&self) -> Option<&Thought<AnyMove>> {
        self.thought.as_ref()
    }

    /// Has a level take its [thinking time](LiveGame::thinking_time), or move as soon as it can.
    pub fn set_taking_time(&mut self, takes_time: bool) {
        self.takes_time = takes_time;
    }

    /// Stops the clocks and the engines, or lets them go on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.tick();
        self.is_paused = is_paused;
        if is_paused {
            self.cancel_searches();
        }
    }

    /// Whether the clocks and the engines are stopped.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    fn tick(&mut self) {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_tick, now);
        if !self.is_paused && gap <= LONGEST_GAP {
            self.game.spend(gap);
        }
        self.drop_stale_work();
    }

    fn drop_stale_work(&mut self) {
        if self.revision != self.game.revision() {
            self.revision = self.game.revision();
            self.cancel_searches();
            (self.advice, self.wants_advice) = (None, false);
            self.thought.iter_mut().for_each(|thought| thought.line.moves.clear());
        }
    }

    fn cancel_searches(&mut self) {
        self.due = None;
        self.engines.iter_mut().flatten().chain([&mut self.coach]).for_each(Thinker::cancel);
    }
}

fn bounded<M>(limits: Limits<M>) -> Limits<M> {
    if limits.is_unbounded() { Limits::move_time(USUAL_THINKING_TIME) } else { limits }
}

impl fmt::Debug for Referee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Referee").field("game", &self.game).finish_non_exhaustive()
    }
}
