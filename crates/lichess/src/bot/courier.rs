//! Sending requests in the background, in order.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::context::{Context, Endpoint, Log};

const ATTEMPTS: u32 = 5;
/// A flood of challenges must not fill the memory with answers.
const QUEUE: usize = 64;

type Report = Box<dyn FnOnce(Outcome) + Send>;
type Queue = SyncSender<(Errand, Log)>;

#[derive(Debug)]
pub enum Outcome {
    Done,
    Failed,
    /// It failed, but an attempt got no answer and may have arrived.
    Unsure,
}

pub struct Errand {
    /// As in "cannot ...".
    purpose: &'static str,
    endpoint: Endpoint,
    path: String,
    form: Vec<(&'static str, String)>,
    report: Option<Report>,
    /// It is not repeated after this.
    expiry: Option<Instant>,
}

impl Errand {
    pub fn new(purpose: &'static str, endpoint: Endpoint, path: String) -> Errand {
        Errand { purpose, endpoint, path, form: Vec::new(), report: None, expiry: None }
    }

    pub fn field(mut self, name: &'static str, value: impl ToString) -> Errand {
        self.form.push((name, value.to_string()));
        self
    }

    pub fn within(self, time: Duration) -> Errand {
        Errand { expiry: Some(Instant::now() + time), ..self }
    }

    pub fn then(self, report: impl FnOnce(Outcome) + Send + 'static) -> Errand {
        Errand { report: Some(Box::new(report)), ..self }
    }

    /// Saying a thing twice is worse than not at all.
    fn may_be_repeated(&self) -> bool {
        self.endpoint != Endpoint::Chat
    }

    fn run(&self, context: &Context, log: &Log, closing: &Receiver<()>) -> Outcome {
        let (mut attempts, mut is_unsure) = (0, false);
        loop {
            let error = match context.post(self.endpoint, &self.path, &self.form) {
                Ok(_) => return Outcome::Done,
                Err(error) => error,
            };
            attempts += 1;
            let limit = context.waits.after_limit(&error);
            is_unsure |= error.is_passing() && limit.is_none();
            let wait = limit.unwrap_or(context.waits.retry);
            let is_in_time = self.expiry.is_none_or(|expiry| Instant::now() + wait < expiry);
            let tries_again =
                error.is_passing() && is_in_time && self.may_be_repeated() && attempts < ATTEMPTS;
            if !tries_again || closing.recv_timeout(wait) != Err(RecvTimeoutError::Timeout) {
                log.line(format_args!("cannot {}: {error}", self.purpose));
                return if is_unsure { Outcome::Unsure } else { Outcome::Failed };
            }
        }
    }
}

/// A thread that runs errands. When it is dropped, each that is left gets one try.
pub struct Courier {
    /// The queue, and a channel whose closing ends any wait.
    links: Option<(Queue, Sender<()>)>,
    thread: Option<JoinHandle<()>>,
}

impl Courier {
    pub fn new(context: &Arc<Context>) -> Courier {
        let (queue, errands) = mpsc::sync_channel::<(Errand, Log)>(QUEUE);
        let ((open, closing), context) = (mpsc::channel(), context.clone());
        let thread = thread::spawn(move || {
            for (errand, log) in errands {
                let outcome = errand.run(&context, &log, &closing);
                if let Some(report) = errand.report {
                    report(outcome);
                }
            }
        });
        Courier { links: Some((queue, open)), thread: Some(thread) }
    }

    pub fn send(&self, errand: Errand, log: &Log) {
        let Some((queue, _)) = &self.links else { return };
        if let Err(mpsc::TrySendError::Full((errand, _))) = queue.try_send((errand, log.clone())) {
            log.line(format_args!("cannot {}: too many requests are waiting", errand.purpose));
            if let Some(report) = errand.report {
                report(Outcome::Failed);
            }
        }
    }
}

impl Drop for Courier {
    fn drop(&mut self) {
        self.links = None;
        // A panic there has been printed already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
