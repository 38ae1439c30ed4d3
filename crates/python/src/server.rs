//! Speaking UCI for a player written in Python, under `tabiya.serve`.
//!
//! The server runs in the background and puts questions to the thread that made it, so the player
//! runs where Ctrl-C and its thread-local settings are.

use std::fs::File;
use std::io::{self, BufReader, LineWriter};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use pyo3::prelude::*;
use tabiya_chess::{self as chess, Game};
use tabiya_engine::Statistics;
use tabiya_play::{Control, Decision, Limits, Player};

use crate::board::Board;
use crate::diagram::Move;
use crate::engine::Limit;
use crate::waiting::{guarded, lock, receive};

/// A UCI server on standard input and output. Each item is a board that awaits an `answer`.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug)]
pub struct UciServer {
    questions: Mutex<Receiver<PyResult<Question>>>,
    open: Mutex<Option<Question>>,
}

#[derive(Debug)]
struct Question {
    game: Game,
    limits: Limits<chess::Move>,
    answer: Sender<chess::Move>,
}

struct Proxy {
    name: String,
    author: String,
    questions: Sender<PyResult<Question>>,
}

impl Player for Proxy {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn author(&self) -> String {
        self.author.clone()
    }

    fn choose(
        &mut self,
        game: &Game,
        limits: &Limits<chess::Move>,
        _: Control<'_, chess::Move>,
    ) -> Decision<chess::Move> {
        let (answer, answered) = mpsc::channel();
        // A question that is dropped, here or in Python, is answered with no move.
        drop(self.questions.send(Ok(Question {
            game: game.clone(),
            limits: limits.clone(),
            answer,
        })));
        answered.recv().map_or(Decision::new(Vec::new(), Statistics::default()), Decision::from)
    }
}

/// Standard output as it is now, wherever it is led afterwards.
fn keep_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    copy.map(File::from)
}

#[pymethods]
impl UciServer {
    #[new]
    fn new(name: &str, author: &str) -> PyResult<UciServer> {
        let (sender, questions) = mpsc::channel();
        let [name, author] = [name, author].map(|text| text.replace(char::is_control, " "));
        let proxy = Proxy { name, author, questions: sender.clone() };
        let output = LineWriter::new(keep_stdout()?);
        let serve = || match tabiya_play::serve(proxy, BufReader::new(io::stdin()), output) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        };
        thread::Builder::new().spawn(move || {
            if let Err(error) = guarded(serve) {
                drop(sender.send(Err(error)));
            }
        })?;
        Ok(UciServer { questions: Mutex::new(questions), open: Mutex::new(None) })
    }

    fn __iter__(this: Py<UciServer>) -> Py<UciServer> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<(Bound<'py, Board>, Limit)>> {
        *lock(&self.open) = None;
        let Some(question) = receive(py, &self.questions)?.transpose()? else { return Ok(None) };
        let board = Board::of(py, (&question.game).into())?;
        let limit = Limit::of(&question.limits, question.game.position());
        *lock(&self.open) = Some(question);
        Ok(Some((board, limit)))
    }

    /// Plays a move on the last board. Without an answer, the GUI is told that there is no move.
    fn answer(&self, r#move: Move) -> PyResult<()> {
        let Some(question) = lock(&self.open).take() else { return Ok(()) };
        let mv = crate::errors::require_legal(question.game.position(), r#move)?;
        // The server has gone if this fails, which the next question will show.
        let _ = question.answer.send(mv);
        Ok(())
    }
}
