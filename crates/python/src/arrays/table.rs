//! A row for each game, as columns that pandas takes without a loop.

use std::collections::{HashMap, TryReserveError};
use std::fmt::Write;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tabiya_chess::pgn::{Error, RawGame};

use crate::errors::value_error;
use crate::memory::memory_error;
use crate::reading::{Feed, Job};

/// Each costs four bytes a game, even where it is missing.
const MOST_COLUMNS: usize = 1000;

struct Entry {
    number: u64,
    plies: usize,
    tags: Vec<(String, String)>,
    moves: Option<String>,
}

impl Entry {
    fn new(game: &RawGame<'_>, names: Option<&[String]>, has_moves: bool) -> Result<Entry, Error> {
        let mut moves = has_moves.then(String::new);
        let replay = game.for_each_move(|position, mv| {
            if let Some(text) = &mut moves {
                let gap = if text.is_empty() { "" } else { " " };
                // Writing to a string cannot fail.
                let _ = write!(text, "{gap}{}", position.uci(mv));
            }
        })?;
        let asked = |name: &String| Some((name.clone(), game.tag(name)?.into_owned()));
        let tags = match names {
            Some(names) => names.iter().filter_map(asked).collect(),
            None => game.tags().iter().map(|(name, value)| (name.into(), value.into())).collect(),
        };
        Ok(Entry { number: game.number(), plies: replay.plies, tags, moves })
    }
}

/// A tag's values, each stored once.
#[derive(Debug, Default)]
struct Column {
    /// As it was first spelt.
    name: String,
    /// How many columns came before it.
    place: usize,
    codes_of_values: HashMap<String, i32>,
    /// For each game up to the last that has the tag; -1 if it lacks it.
    codes: Vec<i32>,
}

#[derive(Debug, Default)]
struct GameColumns {
    games: Vec<i64>,
    plies: Vec<i32>,
    moves: Vec<String>,
    /// By name, in lower case.
    columns: HashMap<String, Column>,
}

impl GameColumns {
    /// Makes room for one more game in each column, since those are what grows large.
    fn reserve(&mut self) -> Result<(), TryReserveError> {
        for Column { codes, codes_of_values, .. } in self.columns.values_mut() {
            codes.try_reserve((self.games.len() + 1).saturating_sub(codes.len()))?;
            codes_of_values.try_reserve(1)?;
        }
        self.games.try_reserve(1)?;
        self.plies.try_reserve(1)?;
        self.moves.try_reserve(1)
    }

    fn add(&mut self, entry: Entry) {
        for (name, value) in entry.tags {
            let place = self.columns.len();
            if place > MOST_COLUMNS {
                break;
            }
            let column = self.columns.entry(name.to_ascii_lowercase());
            let column = column.or_insert_with(|| Column { name, place, ..Column::default() });
            let unused = column.codes_of_values.len() as i32;
            column.codes.resize(self.games.len(), -1);
            column.codes.push(*column.codes_of_values.entry(value).or_insert(unused));
        }
        self.games.push(entry.number as i64);
        self.plies.push(entry.plies as i32);
        self.moves.extend(entry.moves);
    }

    fn into_fields(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        if self.columns.len() > MOST_COLUMNS {
            return Err(value_error(format_args!(
                "the games have over {MOST_COLUMNS} different tags; name the ones you want"
            )));
        }
        let (fields, tags) = (PyDict::new(py), PyDict::new(py));
        let mut columns = Vec::from_iter(self.columns.into_values());
        columns.sort_by_key(|column| column.place);
        for mut column in columns {
            let mut values = vec![String::new(); column.codes_of_values.len()];
            column
                .codes_of_values
                .into_iter()
                .for_each(|(value, code)| values[code as usize] = value);
            column.codes.resize(self.games.len(), -1);
            tags.set_item(column.name, (values, PyArray1::from_vec(py, column.codes)))?;
        }
        fields.set_item("game", PyArray1::from_vec(py, self.games))?;
        fields.set_item("plies", PyArray1::from_vec(py, self.plies))?;
        fields.set_item("moves", self.moves)?;
        fields.set_item("tags", tags)?;
        Ok(fields)
    }
}

/// The games of a file, as the columns of one table after another.
#[pyclass(module = "tabiya._tabiya", frozen)]
#[derive(Debug)]
pub struct TableFeed(Feed<GameColumns>);

#[pymethods]
impl TableFeed {
    #[new]
    #[pyo3(signature = (job, tags, moves))]
    fn new(
        py: Python<'_>,
        job: Job,
        tags: Option<Vec<String>>,
        moves: bool,
    ) -> PyResult<TableFeed> {
        let feed = Feed::start(py, job, move |job, input, outlet| {
            let mut table = GameColumns::default();
            let work = |game: &RawGame<'_>| {
                job.selection
                    .admit(game)
                    .map(|_| Entry::new(game, tags.as_deref(), moves))
                    .transpose()
            };
            let ended = outlet.map_games(input, job, work, |outlet, entry| {
                if let Some(entry) = entry {
                    table.reserve().map_err(memory_error)?;
                    table.add(entry);
                }
                if table.games.len() >= job.size || table.columns.len() > MOST_COLUMNS {
                    outlet.send(std::mem::take(&mut table));
                }
                Ok(())
            });
            if !table.games.is_empty() {
                outlet.send(table);
            }
            ended
        });
        feed.map(TableFeed)
    }

    fn __iter__(this: Py<TableFeed>) -> Py<TableFeed> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        self.0.next(py)?.map(|table| table.into_fields(py)).transpose()
    }
}
