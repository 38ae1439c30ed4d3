//! A stream that is reopened whenever it ends, breaks or falls silent.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::context::{Context, Log};
use super::waits::BackOff;
use crate::Error;
use crate::messages::Id;

/// A thread that reads a stream. Dropped, it ends with the next line.
pub struct Feed {
    _open: Sender<()>,
}

/// An event, or at last the reason why the stream cannot be had.
pub type Item<T> = Result<T, Error>;

impl Feed {
    /// Follows a game, or with none the account. `deliver` says whether more is wanted.
    pub fn open<T: DeserializeOwned>(
        context: &Arc<Context>,
        game: Option<&Id>,
        log: &Log,
        deliver: impl FnMut(Item<T>) -> bool + Send + 'static,
    ) -> Feed {
        let (open, closing) = mpsc::channel();
        let reader =
            Reader { context: context.clone(), game: game.cloned(), log: log.clone(), closing };
        thread::spawn(move || reader.run(deliver));
        Feed { _open: open }
    }
}

struct Reader {
    context: Arc<Context>,
    game: Option<Id>,
    log: Log,
    closing: Receiver<()>,
}

/// Why reading stopped, short of an error.
enum End {
    Unwanted,
    ClosedByServer,
}

impl Reader {
    fn run<T: DeserializeOwned>(self, mut deliver: impl FnMut(Item<T>) -> bool) {
        let (waits, is_game) = (&self.context.waits, self.game.is_some());
        let span = if is_game { waits.reopen_game } else { waits.reopen_events };
        let (mut back_off, mut refused_since) = (BackOff::new(span), None);
        loop {
            let mut opened = None;
            let error = match self.read(&mut deliver, &mut opened) {
                Ok(End::Unwanted) => return,
                Ok(End::ClosedByServer) => None,
                Err(error) => Some(error),
            };
            if opened.is_some_and(|at| at.elapsed() >= waits.steady) {
                back_off.reset();
            }
            let is_barred = matches!(error, Some(Error::WrongToken(_) | Error::MissingScope(_)));
            // A game may not exist yet, or a proxy may err. A bad token ends the event stream too.
            let is_refusal = is_barred || matches!(error, Some(Error::Refused { .. }));
            refused_since = is_refusal.then(|| refused_since.unwrap_or_else(Instant::now));
            let is_lost = refused_since.is_some_and(|since| since.elapsed() >= waits.lost_game);
            let gives_up = if is_game { is_lost } else { is_barred };
            let wait = self.wait_after(error.as_ref(), back_off.next());
            match error {
                _ if self.is_closed() => return,
                Some(error) if gives_up => {
                    deliver(Err(error));
                    return;
                }
                Some(error) => self.log.line(format_args!("{error}; reconnecting in {wait:.1?}")),
                None => {
                    self.log.line(format_args!("the stream closed; reconnecting in {wait:.1?}"))
                }
            }
            if self.closing.recv_timeout(wait) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }

    fn wait_after(&self, error: Option<&Error>, usual: Duration) -> Duration {
        match error.and_then(|error| self.context.waits.after_limit(error)) {
            // A minute's wait would lose the game.
            Some(_) if self.game.is_some() => usual.max(self.context.waits.retry),
            limit => limit.unwrap_or(usual),
        }
    }

    fn read<T: DeserializeOwned>(
        &self,
        deliver: &mut impl FnMut(Item<T>) -> bool,
        opened: &mut Option<Instant>,
    ) -> Result<End, Error> {
        let Context { session, waits, .. } = &*self.context;
        let lines = match &self.game {
            Some(id) => {
                session.stream(&format!("/api/bot/game/stream/{id}"), waits.game_silence)?
            }
            None => session.stream("/api/stream/event", waits.event_silence)?,
        };
        *opened = Some(Instant::now());
        if self.game.is_none() {
            self.log.line("connected; waiting for challenges");
        }
        for line in lines {
            if self.is_closed() {
                return Ok(End::Unwanted);
            }
            let Some(line) = Some(line?).filter(|line| !line.is_empty()) else { continue };
            match serde_json::from_str(&line).map(|event| deliver(Ok(event))) {
                Ok(true) => {}
                Ok(false) => return Ok(End::Unwanted),
                Err(error) => self.log.line(format_args!("skipped an unreadable event: {error}")),
            }
        }
        Ok(End::ClosedByServer)
    }

    fn is_closed(&self) -> bool {
        self.closing.try_recv() == Err(TryRecvError::Disconnected)
    }
}
