//! A player that thinks on a thread of its own.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use tabiya_chess::Color;
use tabiya_fairy::{AnyGame, AnyMove};
use tabiya_search::{Control, Decision, Limits, Line, Progress, Score, Statistics};

use crate::{Background, Fault, Player};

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

type Answer = Result<Decision<AnyMove>, Fault>;
type Latest = Arc<Mutex<Option<Thought<AnyMove>>>>;

pub struct Thinker {
    player: Arc<Mutex<Box<dyn Player<AnyGame>>>>,
    search: Option<(Background<Answer>, Latest)>,
}

impl Thinker {
    pub fn new(player: Box<dyn Player<AnyGame>>) -> Self {
        Thinker { player: Arc::new(Mutex::new(player)), search: None }
    }

    /// Starts a search, unless one has been started and its answer not yet taken.
    pub fn ensure_thinking(
        &mut self,
        game: &AnyGame,
        limits: &Limits<AnyMove>,
    ) -> Result<(), Fault> {
        if self.search.is_some() {
            return Ok(());
        }
        let (player, latest) = (self.player.clone(), Latest::default());
        let (game, limits, start, theirs) =
            (game.clone(), limits.clone(), Instant::now(), latest.clone());
        let search = Background::start(false, move |signals| {
            let mut listener = |progress: &Progress<'_, AnyMove>| {
                let Progress { rank: 1, line, statistics, .. } = *progress else { return };
                let thought = Thought { turn: game.turn(), line: line.clone(), statistics };
                *theirs.lock().unwrap_or_else(PoisonError::into_inner) = Some(thought);
            };
            let control = Control::new(&start).with_signals(signals).with_listener(&mut listener);
            let mut player = player.lock().unwrap_or_else(PoisonError::into_inner);
            let decision = player.choose(&game, &limits, control);
            player.fault().map_or(Ok(decision), Err)
        })?;
        self.search = Some((search, latest));
        Ok(())
    }

    /// The answer if the search has ended, having put any new report into `thought`.
    pub fn poll(&mut self, thought: &mut Option<Thought<AnyMove>>) -> Option<Answer> {
        let (search, latest) = self.search.as_ref()?;
        let has_ended = search.is_finished();
        if let Some(new) = latest.lock().unwrap_or_else(PoisonError::into_inner).take() {
            *thought = Some(new);
        }
        self.search.take_if(|_| has_ended).map(|(search, _)| search.finish())
    }

    /// Ends any search, and forgets its answer. A player that has failed says so when next asked.
    pub fn cancel(&mut self) {
        drop(self.search.take().map(|(search, _)| search.finish()));
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.cancel();
    }
}
