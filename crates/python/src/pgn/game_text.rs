//! One game from an open file, read line by line, so that the file is left just after it.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{IntoPyObjectExt, intern};

use super::tokens::{Token, tokens};
use super::{Record, surrogates};
use crate::board::{Board, Held};
use crate::diagram::Diagram;

/// A game's tags, and its movetext still unread.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug, Default)]
pub struct GameText {
    tags: Vec<(Py<PyAny>, Py<PyAny>)>,
    movetext: String,
    has_surrogates: bool,
}

struct Lines<'py> {
    readline: Bound<'py, PyAny>,
    /// Empty at the end of the file.
    line: String,
    has_surrogates: bool,
}

impl Lines<'_> {
    fn advance(&mut self) -> PyResult<()> {
        let line = self.readline.call0()?;
        let refusal =
            |_| PyTypeError::new_err("the file must be open as text; pgn.read takes bytes");
        let line = line.cast::<PyString>().map_err(refusal)?;
        self.line.clear();
        match line.to_cow() {
            Ok(text) => self.line.push_str(&text),
            Err(_) => (self.line, self.has_surrogates) = (surrogates::hide(line)?, true),
        }
        Ok(())
    }

    fn is_blank(&self) -> bool {
        !self.line.is_empty() && self.line.trim_start().is_empty()
    }

    fn is_remark(&self) -> bool {
        self.line.starts_with(['%', ';'])
    }
}

/// The name and the value of a line like `[White "Tal"]`, with its escapes as they stand.
fn tag_pair(line: &str) -> Option<(&str, &str)> {
    let inside = line.strip_prefix('[')?.trim_end().strip_suffix("\"]")?;
    let (name, rest) = inside.split_once(char::is_whitespace)?;
    let is_name = name.starts_with(|it: char| it.is_ascii_alphanumeric())
        && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_+#=:-".contains(&it));
    rest.trim_start()
        .strip_prefix('"')
        .filter(|it| is_name && !it.contains('\r'))
        .map(|it| (name, it))
}

impl GameText {
    /// One blank line may stand among the tags, and one before the moves.
    fn read_tags(&mut self, lines: &mut Lines<'_>) -> PyResult<()> {
        let (py, mut follows_blank) = (lines.readline.py(), false);
        loop {
            if lines.line.starts_with('[') {
                if let Some((name, value)) = tag_pair(&lines.line) {
                    let text = |text| surrogates::restore(py, text, lines.has_surrogates);
                    self.tags.push((text(name)?, text(value)?));
                }
                follows_blank = false;
            } else if lines.is_blank() && !follows_blank {
                follows_blank = true;
            } else if !lines.is_remark() {
                return Ok(());
            }
            lines.advance()?;
        }
    }

    /// A blank line outside a comment ends the game.
    fn read_movetext(&mut self, lines: &mut Lines<'_>) -> PyResult<()> {
        let mut is_in_comment = false;
        while !lines.line.is_empty() && (is_in_comment || !lines.is_blank()) {
            if is_in_comment || !lines.is_remark() {
                // Without a semicolon, only the last brace matters.
                let bytes = lines.line.as_bytes();
                let first = match memchr::memchr(b';', bytes) {
                    Some(_) => 0,
                    None => memchr::memrchr2(b'{', b'}', bytes).unwrap_or(bytes.len()),
                };
                let marks = memchr::memchr3_iter(b'{', b'}', b';', &bytes[first..]);
                let semicolon = marks.map(|at| first + at).find(|&at| {
                    let mark = bytes[at];
                    is_in_comment = mark == b'{' || (is_in_comment && mark != b'}');
                    mark == b';' && !is_in_comment
                });
                self.movetext.push_str(&lines.line[..semicolon.unwrap_or(lines.line.len())]);
                self.movetext.extend(semicolon.map(|_| '\n'));
            }
            lines.advance()?;
        }
        Ok(())
    }

    fn replay(&self, mut now: Diagram) -> Option<Record> {
        let (mut record, mut before, mut interrupted) = (Record::default(), None, Vec::new());
        for token in tokens(&self.movetext) {
            match token {
                Token::Move(san) => {
                    let mv = now.parse_san(san).ok()?;
                    record.add_move(mv);
                    before = Some(now);
                    now.play(mv);
                }
                Token::Comment(text) => record.add_comment(text),
                Token::Nag(nag) => record.add_nag(nag),
                Token::Open => {
                    interrupted.push((now, before));
                    now = before.take()?;
                    record.open_variation();
                }
                Token::Close => {
                    (now, before) = interrupted.pop()?;
                    record.close_variation();
                }
                Token::Result(_) if !interrupted.is_empty() => return None,
                Token::Result("*") => {}
                Token::Result(result) => drop(record.result.get_or_insert_with(|| result.into())),
            }
        }
        Some(record)
    }
}

#[pymethods]
impl GameText {
    /// The next game of a text file, or `None` at its end.
    #[staticmethod]
    fn read(handle: &Bound<'_, PyAny>) -> PyResult<Option<GameText>> {
        let readline = handle.getattr(intern!(handle.py(), "readline"))?;
        let mut lines = Lines { readline, line: String::new(), has_surrogates: false };
        let mut game = GameText::default();
        lines.advance()?;
        lines.line = lines.line.trim_start_matches('\u{feff}').into();
        while lines.is_blank() || lines.is_remark() {
            lines.advance()?;
        }
        if lines.line.is_empty() {
            return Ok(None);
        }
        game.read_tags(&mut lines)?;
        game.read_movetext(&mut lines)?;
        game.has_surrogates = lines.has_surrogates;
        Ok(Some(game))
    }

    /// Each tag's name and value, in the file's order.
    fn tags(&self) -> &[(Py<PyAny>, Py<PyAny>)] {
        &self.tags
    }

    /// Puts the tags into a dictionary, past any checks of its class.
    fn fill(&self, headers: &Bound<'_, PyDict>) -> PyResult<()> {
        self.tags.iter().try_for_each(|(name, value)| headers.set_item(name, value))
    }

    /// Each token's kind and content.
    fn tokens(&self, py: Python<'_>) -> PyResult<Vec<(&'static str, Py<PyAny>)>> {
        let describe = |token| match token {
            Token::Move(san) => Ok(("move", san.into_py_any(py)?)),
            Token::Comment(text) => {
                Ok(("comment", surrogates::restore(py, text, self.has_surrogates)?))
            }
            Token::Nag(nag) => Ok(("nag", nag.into_py_any(py)?)),
            Token::Open => Ok(("(", py.None())),
            Token::Close => Ok((")", py.None())),
            Token::Result(result) => Ok(("result", result.into_py_any(py)?)),
        };
        tokens(&self.movetext).map(describe).collect()
    }

    /// The moves from a start, or `None` if anything is amiss, which a visitor must then hear of.
    fn record(&self, start: &Bound<'_, Board>) -> Option<Record> {
        // Only `tokens` gives surrogates back.
        self.replay(start.now()).filter(|_| !self.has_surrogates)
    }
}
