//! An engine in another process, under `tabiya.engine.SimpleEngine`.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{IntoPyObjectExt, create_exception};
use tabiya_uci::client::{Client, ClientError, Hooks, Interrupt, Stream};
use tabiya_uci::{self as uci, Go, Info, OptionKind, Reply, Score};

use crate::errors::value_error;
use crate::waiting::{PATIENCE, interruptible, lock};

create_exception!(tabiya.engine, EngineError, PyRuntimeError, "The engine refused, or misbehaved.");
create_exception!(tabiya.engine, EngineTerminatedError, EngineError, "The engine has ended.");

/// A running UCI engine. One thread may `listen` while another sends.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug)]
pub struct UciProcess {
    client: Mutex<Option<Client>>,
    /// Every `id`, `info` and `bestmove`, of which the client itself keeps only the last.
    news: Mutex<Receiver<Reply>>,
    interrupt: Interrupt,
}

/// The arguments of `go`. Times are in milliseconds.
#[derive(Debug, FromPyObject)]
#[pyo3(from_item_all)]
struct Order {
    searchmoves: Vec<String>,
    ponder: bool,
    infinite: bool,
    wtime: Option<i64>,
    btime: Option<i64>,
    winc: Option<i64>,
    binc: Option<i64>,
    movestogo: Option<u32>,
    depth: Option<u32>,
    nodes: Option<u64>,
    mate: Option<u32>,
    movetime: Option<i64>,
}

/// An option's name, type, default, least and greatest value, and choices.
type OptionFields = (String, &'static str, Py<PyAny>, Option<i64>, Option<i64>, Vec<String>);

fn exception(error: ClientError) -> PyErr {
    let message = format!("the engine {error}");
    match error {
        ClientError::Start(cause) => std::io::Error::new(cause.kind(), message).into(),
        ClientError::Timeout { .. } => PyTimeoutError::new_err(message),
        ClientError::UnknownOption { .. } | ClientError::OptionValue(_) => {
            EngineError::new_err(message)
        }
        _ => EngineTerminatedError::new_err(message),
    }
}

/// `None` is no limit.
fn patience(seconds: Option<f64>) -> PyResult<Duration> {
    const YEAR: f64 = 365.0 * 86_400.0;
    Duration::try_from_secs_f64(seconds.unwrap_or(YEAR).min(YEAR)).map_err(value_error)
}

impl UciProcess {
    /// Call it without the GIL, since another thread may hold the client.
    fn ask<T>(&self, work: impl FnOnce(&mut Client) -> Result<T, ClientError>) -> PyResult<T> {
        let ended = || EngineTerminatedError::new_err("the engine has been closed");
        work(lock(&self.client).as_mut().ok_or_else(ended)?).map_err(exception)
    }

    fn tell(&self, py: Python<'_>, command: impl FnOnce(&mut Client) + Send) -> PyResult<()> {
        py.detach(|| {
            self.ask(|client| {
                command(client);
                Ok(())
            })
        })
    }
}

#[pymethods]
impl UciProcess {
    #[new]
    fn new(
        py: Python<'_>,
        words: Vec<OsString>,
        cwd: Option<PathBuf>,
        env: Option<HashMap<OsString, OsString>>,
        creationflags: u32,
        timeout: Option<f64>,
    ) -> PyResult<UciProcess> {
        let (program, arguments) =
            words.split_first().ok_or_else(|| value_error("the command is empty"))?;
        let mut command = Command::new(program);
        command.args(arguments);
        cwd.map(|folder| command.current_dir(folder));
        env.map(|variables| command.env_clear().envs(variables));
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, creationflags);
        #[cfg(not(windows))]
        let _ = creationflags;

        let ((sender, news), mut hooks) = (mpsc::channel(), Hooks::default());
        hooks.listener = Some(Arc::new(move |stream, line| {
            let is_news =
                |it: &Reply| !matches!(it, Reply::Option(_) | Reply::UciOk | Reply::ReadyOk);
            if let Some(reply) =
                (stream == Stream::Output).then(|| Reply::parse(line)).flatten().filter(is_news)
            {
                // It fails only once nobody listens.
                let _ = sender.send(reply);
            }
        }));
        let (interrupt, timeout) = (hooks.interrupt.clone(), patience(timeout)?);
        let start = || Client::start(command, hooks, timeout).map_err(exception);
        let client = interruptible(py, || interrupt.raise(), start)?;
        Ok(UciProcess { client: Mutex::new(Some(client)), news: Mutex::new(news), interrupt })
    }

    /// The options that the engine offers.
    fn options(&self, py: Python<'_>) -> PyResult<Vec<OptionFields>> {
        let options = py.detach(|| self.ask(|client| Ok(client.options().to_vec())))?;
        let describe = |uci::OptionSpec { name, kind }| {
            let (kind, default, range, choices) = match kind {
                OptionKind::Check { default } => {
                    ("check", default.into_py_any(py), None, Vec::new())
                }
                OptionKind::Spin { default, min, max } => {
                    ("spin", default.into_py_any(py), Some((min, max)), Vec::new())
                }
                OptionKind::Combo { default, choices } => {
                    ("combo", default.into_py_any(py), None, choices)
                }
                OptionKind::Button => ("button", Ok(py.None()), None, Vec::new()),
                OptionKind::String { default } => {
                    ("string", default.into_py_any(py), None, Vec::new())
                }
            };
            let (min, max) = range.unzip();
            Ok((name, kind, default?, min, max, choices))
        };
        options.into_iter().map(describe).collect()
    }

    fn set_option(&self, py: Python<'_>, name: &str, value: &str) -> PyResult<()> {
        py.detach(|| self.ask(|client| client.set_option(name, value)))
    }

    /// Waits for `readyok`, after `ucinewgame` if it is asked for.
    fn synchronize(&self, py: Python<'_>, new_game: bool, timeout: Option<f64>) -> PyResult<()> {
        let (wait, timeout) =
            (if new_game { Client::new_game } else { Client::ping }, patience(timeout)?);
        interruptible(py, || self.interrupt.raise(), || self.ask(|client| wait(client, timeout)))
    }

    fn go(
        &self,
        py: Python<'_>,
        fen: Option<&str>,
        moves: Vec<String>,
        order: Order,
    ) -> PyResult<()> {
        let go = Go {
            search_moves: order.searchmoves,
            ponder: order.ponder,
            white_time: order.wtime,
            black_time: order.btime,
            white_increment: order.winc,
            black_increment: order.binc,
            moves_to_go: order.movestogo,
            depth: order.depth,
            nodes: order.nodes,
            mate: order.mate,
            move_time: order.movetime,
            infinite: order.infinite,
        };
        self.tell(py, |client| client.go(fen, &moves, go))
    }

    fn stop(&self, py: Python<'_>) -> PyResult<()> {
        self.tell(py, Client::stop)
    }

    fn ponder_hit(&self, py: Python<'_>) -> PyResult<()> {
        self.tell(py, Client::ponder_hit)
    }

    /// The fields of the next line of news, or `None`. With `wait` it has a moment to come.
    fn listen<'py>(&self, py: Python<'py>, wait: bool) -> PyResult<Option<Bound<'py, PyDict>>> {
        let next = |time| lock(&self.news).recv_timeout(time).ok();
        let reply = py.detach(|| {
            if let Some(reply) = next(if wait { PATIENCE } else { Duration::ZERO }) {
                return Ok(Some(reply));
            }
            // Only the client learns of the engine's end, and its last lines come before that.
            let health = self.ask(|client| match client.answer(Duration::ZERO) {
                Ok(_) | Err(ClientError::Timeout { .. }) => Ok(()),
                Err(error) => Err(error),
            });
            next(Duration::ZERO).map_or(health.map(|()| None), |reply| Ok(Some(reply)))
        })?;
        reply.map(|reply| fields(py, reply)).transpose()
    }

    /// Asks the engine to quit, and kills it if it does not.
    fn close(&self, py: Python<'_>) {
        self.interrupt.raise();
        py.detach(|| drop(lock(&self.client).take()));
    }
}

fn fields(py: Python<'_>, reply: Reply) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    match reply {
        Reply::Name(name) => fields.set_item("name", name)?,
        Reply::Author(author) => fields.set_item("author", author)?,
        Reply::BestMove { best, ponder } => fields.set_item("bestmove", (best, ponder))?,
        Reply::Info(info) => describe(*info, &fields)?,
        _ => {}
    }
    Ok(fields)
}

fn describe(info: Info, fields: &Bound<'_, PyDict>) -> PyResult<()> {
    macro_rules! set {
        ($($key:literal: $value:expr,)*) => {$(
            $value.map_or(Ok(()), |value| fields.set_item($key, value))?;
        )*};
    }
    let score = info.score.map(|score| match score {
        Score::Centipawns(value) => ("cp", value),
        Score::Mate(moves) => ("mate", moves),
    });
    set! {
        "depth": info.depth,
        "seldepth": info.selective_depth,
        "multipv": info.multi_pv,
        "score": score,
        "lowerbound": (info.bound == Some(uci::Bound::Lower)).then_some(true),
        "upperbound": (info.bound == Some(uci::Bound::Upper)).then_some(true),
        "wdl": info.wdl,
        "nodes": info.nodes,
        "nps": info.nodes_per_second,
        "hashfull": info.hash_full,
        "tbhits": info.tablebase_hits,
        "time": info.time.map(|milliseconds| milliseconds as f64 / 1000.0),
        "currmove": info.current_move,
        "currmovenumber": info.current_move_number,
        "pv": Some(info.pv).filter(|pv| !pv.is_empty()),
        "string": info.text,
    }
    Ok(())
}
