//! Keys and clicks, read on a thread of their own.
//!
//! Crossterm reads a terminal that has closed for ever. The game must go on without that call, to
//! notice that it cannot draw, and be saved.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use ratatui::crossterm::event::{self, Event};

/// The thread ends this soon after the game, so that it takes no key meant for the shell.
const LINGER: Duration = Duration::from_millis(10);

pub struct Events {
    events: Receiver<io::Result<Event>>,
    _is_wanted: Arc<()>,
}

impl Events {
    pub fn listen() -> io::Result<Events> {
        let ((sender, events), is_wanted) = (mpsc::sync_channel(64), Arc::new(()));
        let listener: Weak<()> = Arc::downgrade(&is_wanted);
        thread::Builder::new().spawn(move || {
            while listener.strong_count() > 0 {
                let event =
                    event::poll(LINGER).and_then(|is_ready| is_ready.then(event::read).transpose());
                if event.transpose().is_some_and(|event| sender.send(event).is_err()) {
                    return;
                }
            }
        })?;
        Ok(Events { events, _is_wanted: is_wanted })
    }

    /// The next event, if one comes in time.
    pub fn next(&self, wait: Duration) -> io::Result<Option<Event>> {
        match self.events.recv_timeout(wait) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("the keys cannot be read")),
        }
    }
}
