//! Running one tab's requests: quick ones in order, and each search on a thread of its own.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::Instant;

use tabiya_library::Library;
use tabiya_search::{STACK_BYTES, Signals};
use tokio::sync::mpsc::Sender;

use super::Shared;
use super::library::Access;
use crate::protocol::{Request, refusal};
use crate::{Handler, Message, Surroundings};

/// Dropping it stops the tab's searches.
pub struct Jobs {
    shared: Arc<Shared>,
    replies: Sender<String>,
    access: Option<Access>,
    clerk: Arc<Mutex<Handler>>,
    /// Searches take turns at this one, so that each finds the hash table of the last.
    searcher: Arc<Mutex<Handler>>,
    running: HashMap<u32, Weak<Signals>>,
}

impl Jobs {
    pub fn new(shared: Arc<Shared>, replies: Sender<String>, access: Option<Access>) -> Jobs {
        let clerk = Arc::new(Mutex::new(Handler::new(shared.host.clone())));
        Jobs { shared, replies, access, clerk, searcher: Arc::default(), running: HashMap::new() }
    }

    /// The reply to a message, unless that will come through the channel or there is none.
    pub async fn start(&mut self, text: &str) -> Option<String> {
        let message = match Message::parse(text) {
            Ok(message) => message,
            Err(refusal) => return Some(refusal),
        };
        match message.request {
            Request::Stop(()) => {
                self.stop(message.id);
                None
            }
            Request::Search(_) | Request::Think(_) => {
                self.spawn(message, self.searcher.clone(), self.shared.host.threads).err()
            }
            Request::Examine(_)
            | Request::Solve(_)
            | Request::Attempt(_)
            | Request::Proofread(_)
            | Request::Sample(_) => self.spawn(message, Arc::default(), 1).err(),
            _ => {
                let (clerk, access) = (self.clerk.clone(), self.access.clone());
                let work = move || {
                    access.inspect(|access| prepare_library(&clerk, access, &message.request));
                    reply(&clerk, message, Surroundings::new(&Instant::now()))
                };
                tokio::task::spawn_blocking(work).await.ok()
            }
        }
    }

    fn stop(&mut self, id: u32) {
        self.running.remove(&id).as_ref().and_then(Weak::upgrade).inspect(|signals| signals.stop());
    }

    fn spawn(
        &mut self,
        message: Message,
        handler: Arc<Mutex<Handler>>,
        threads: usize,
    ) -> Result<(), String> {
        let (id, allowance) = (message.id, &self.shared.search_threads);
        let share = allowance.take(threads).ok_or_else(|| {
            let total = allowance.total;
            refusal(
                id,
                format_args!("all {total} search threads are busy; stop another tab's engine"),
            )
        })?;
        let (signals, replies, asked) =
            (Arc::new(Signals::new()), self.replies.clone(), Instant::now());
        self.stop(id);
        self.running.retain(|_, signals| signals.strong_count() > 0);
        self.running.insert(id, Arc::downgrade(&signals));

        let work = move || {
            let send = |progress: String| drop(replies.try_send(progress));
            let surroundings = Surroundings {
                signals: Some(&signals),
                threads: share.num_permits(),
                ..Surroundings::new(&asked).with_progress(&send)
            };
            let last = reply(&handler, message, surroundings);
            // The page may ask again as soon as it has the answer.
            drop(share);
            let _ = replies.blocking_send(last);
        };
        let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
        started
            .map(drop)
            .map_err(|error| refusal(id, format_args!("no thread could start: {error}")))
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.running.values().filter_map(Weak::upgrade).for_each(|signals| signals.stop());
    }
}

/// Opens the library if it is not open yet, and brings in the terminal's games when the page asks
/// what is new.
fn prepare_library(handler: &Mutex<Handler>, access: &Access, request: &Request) {
    let mut handler = handler.lock().unwrap_or_else(PoisonError::into_inner);
    if handler.library_mut().is_none() {
        handler.set_library(Library::open(&access.path));
    }
    if let (Request::Changes(()), Some(folder)) = (request, &access.played_games) {
        // The files stay, so the next request tries again.
        handler.library_mut().map(|library| library.follow_folder(folder));
    }
}

/// A handler holds only caches, so it may go on after a panic; the page must not be left waiting.
fn reply(handler: &Mutex<Handler>, message: Message, surroundings: Surroundings<'_>) -> String {
    let (id, mut handler) = (message.id, handler.lock().unwrap_or_else(PoisonError::into_inner));
    panic::catch_unwind(AssertUnwindSafe(|| handler.reply(message, surroundings)))
        .unwrap_or_else(|_| refusal(id, "Tabiya has a bug here; the server's terminal says more"))
}
