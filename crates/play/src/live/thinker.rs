//! A player that thinks on a thread of its own.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use tabiya_chess::Color;
use tabiya_search::{
    Control, Decision, Limits, Line, Progress, STACK_BYTES, Score, Signals, Statistics,
};

use crate::{Fault, Player, Rules};

/// What an engine thinks of a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thought<M> {
    /// The side to move there.
    pub turn: Color,
    /// The best line so far.
    pub line: Line<M>,
    /// The work so far.
    pub statistics: Statistics,
}

impl<M> Thought<M> {
    /// The score from White's side.
    pub fn white_score(&self) -> Score {
        self.turn.pick(self.line.score, -self.line.score)
    }
}

type Answer<R> = Result<Decision<<R as Rules>::Move>, Fault>;
type Search<R> = (JoinHandle<Answer<R>>, Arc<Shared<R>>);

struct Shared<R: Rules> {
    signals: Signals,
    latest: Mutex<Option<Thought<R::Move>>>,
}

pub struct Thinker<R: Rules> {
    player: Arc<Mutex<Box<dyn Player<R>>>>,
    search: Option<Search<R>>,
}

impl<R: Rules> Thinker<R> {
    pub fn new(player: Box<dyn Player<R>>) -> Self {
        Thinker { player: Arc::new(Mutex::new(player)), search: None }
    }

    /// Starts a search, unless one has been started and its answer not yet taken.
    pub fn ensure_thinking(&mut self, game: &R, limits: &Limits<R::Move>) -> Result<(), Fault> {
        if self.search.is_some() {
            return Ok(());
        }
        let shared = Arc::new(Shared { signals: Signals::new(), latest: Mutex::new(None) });
        let (player, theirs) = (self.player.clone(), shared.clone());
        let (game, limits, start) = (game.clone(), limits.clone(), Instant::now());
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let mut listener = |progress: &Progress<'_, R::Move>| {
                let Progress { rank: 1, line, statistics, .. } = *progress else { return };
                let thought = Thought { turn: game.turn(), line: line.clone(), statistics };
                *theirs.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(thought);
            };
            let control =
                Control::new(&start).with_signals(&theirs.signals).with_listener(&mut listener);
            let mut player = player.lock().unwrap_or_else(PoisonError::into_inner);
            let decision = player.choose(&game, &limits, control);
            player.fault().map_or(Ok(decision), Err)
        })?;
        self.search = Some((thread, shared));
        Ok(())
    }

    /// The answer if the search has ended, having put any new report into `thought`.
    pub fn poll(&mut self, thought: &mut Option<Thought<R::Move>>) -> Option<Answer<R>> {
        let (thread, shared) = self.search.as_ref()?;
        let has_ended = thread.is_finished();
        if let Some(new) = shared.latest.lock().unwrap_or_else(PoisonError::into_inner).take() {
            *thought = Some(new);
        }
        let (thread, _) = self.search.take_if(|_| has_ended)?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    /// Ends any search, and forgets its answer.
    pub fn cancel(&mut self) {
        if let Some((thread, shared)) = self.search.take() {
            shared.signals.stop();
            // A player that has failed says so again when it is next asked.
            let _ = thread.join();
        }
    }
}

impl<R: Rules> Drop for Thinker<R> {
    fn drop(&mut self) {
        self.cancel();
    }
}
