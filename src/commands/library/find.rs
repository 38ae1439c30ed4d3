//! `tabiya library find`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde_json::json;
use tabiya_library::{Found, GameId, Library, PlayerName, Query, Row};

use super::LibraryPath;
use super::filters::Filters;
use crate::arguments::PositionArguments;
use crate::output::Draft;
use crate::terminal::{self, counted};
use crate::usage::usage;

/// Each piece of an export is one transaction, so that others can write between them.
const EXPORTED_AT_ONCE: usize = 4_096;

/// Find games by words, player, rating, date, result or position
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya library find anand 2008 --out anand.pgn")]
pub struct Find {
    /// Words of the players, event, site or opening, in any order; also an ECO code, a date, a result,
    /// or a range such as B90-B99 or 2008-2010
    words: Vec<String>,
    #[command(flatten)]
    filters: Filters,
    /// Only the games that reach this position, as FEN in quotation marks
    #[arg(long)]
    fen: Option<String>,
    /// List at most this many games, the latest first
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
    /// Pass over this many first
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
    /// Write all the games that are found to a new PGN file; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Find {
    pub fn run(self, path: &LibraryPath, json: bool) -> anyhow::Result<()> {
        let is_piped = self.out.as_ref().is_some_and(|out| out == Path::new("-"));
        if is_piped && json {
            return Err(usage("--json and --out - would both write to standard output").into());
        }
        let position = self.fen.map(|fen| PositionArguments::of_fen(fen).read()).transpose()?;
        let query = Query { words: self.words.join(" "), position, ..self.filters.query() };
        let mut library = path.open()?;
        if let Some(out) = &self.out {
            let ids = library.ids(&query)?;
            export(&mut library, &ids, out)?;
            if !json {
                terminal::note(if ids.is_empty() {
                    "No games match.".into()
                } else {
                    format!("Wrote {}.", games(ids.len()))
                });
                return Ok(());
            }
        }
        let found = library.find(&query, self.skip..self.skip.saturating_add(self.limit))?;
        Ok(if json { terminal::print_json(&json!(found)) } else { list(&found, self.skip) }?)
    }
}

fn export(library: &mut Library, ids: &[GameId], out: &Path) -> anyhow::Result<()> {
    let mut pieces = ids.chunks(EXPORTED_AT_ONCE).map(|some| library.export(some));
    if out == "-" {
        return pieces.try_for_each(|piece| Ok(terminal::print_pgn(&piece?)?));
    }
    ensure!(!out.exists(), "{} exists, and is left as it is; choose another --out", out.display());
    let mut draft = Draft::new(out)?;
    pieces.try_for_each(|piece| draft.append(piece?))?;
    if ids.is_empty() { Ok(()) } else { draft.finish() }
}

fn list(found: &Found, skip: usize) -> io::Result<()> {
    print_players(&found.players)?;
    print_rows(&found.games)?;
    let (total, shown) = (found.total, found.games.len());
    match total {
        0 => writeln!(io::stdout(), "No games match."),
        _ if shown == total || shown == 0 => writeln!(io::stdout(), "{}", games(total)),
        _ => writeln!(
            io::stdout(),
            "{} to {} of {}; --limit and --skip show others",
            skip + 1,
            skip + shown,
            games(total)
        ),
    }
}

pub fn games(count: usize) -> String {
    counted(count as u64, "game")
}

/// Whom `--player` has matched.
pub fn print_players(players: &[PlayerName]) -> io::Result<()> {
    let name = |it: &PlayerName| format!("{:.60} ({})", terminal::plain(&it.name), games(it.games));
    let names = Vec::from_iter(players.iter().map(name)).join("; ");
    match players.len() {
        0 => Ok(()),
        1 => writeln!(io::stdout(), "Player: {names}\n"),
        _ => writeln!(io::stdout(), "Players: {names}\n"),
    }
}

pub fn print_rows(rows: &[Row]) -> io::Result<()> {
    let rows: Vec<[String; 8]> = rows.iter().map(cells).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let (widths, mut out) = (Vec::from_iter((0..8).map(width)), io::stdout().lock());
    for row in &rows {
        let filled = row.iter().zip(&widths).filter(|&(_, &width)| width > 0);
        let line: String = filled.map(|(cell, &width)| format!("{cell:width$}  ")).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn cells(row: &Row) -> [String; 8] {
    let player = |name: &str, rating: Option<u16>| {
        let name = if name.is_empty() { "?" } else { name };
        rating.map_or(format!("{name:.30}"), |rating| format!("{name:.30} ({rating})"))
    };
    let occasion = match (&row.level, &row.clock) {
        (Some(level), clock) => {
            format!("level {level}, {}", clock.as_deref().unwrap_or("no clock"))
        }
        _ if row.round.is_empty() => format!("{:.30}", row.event),
        _ if row.event.is_empty() => format!("round {:.10}", row.round),
        _ => format!("{:.30}, round {:.10}", row.event, row.round),
    };
    let fault = row.fault.as_ref().map_or(String::new(), |fault| format!(" [faulty: {fault}]"));
    [
        // A shell would take `#` for a comment.
        row.id.replace('#', ""),
        format!("{:.10}", row.date),
        player(&row.white, row.ratings.0),
        player(&row.black, row.ratings.1),
        row.result.clone(),
        if row.is_unsupported {
            "unsupported".into()
        } else {
            counted(row.plies.div_ceil(2) as u64, "move")
        },
        occasion,
        format!("{} {}{fault}", row.eco, row.opening),
    ]
    .map(|cell| terminal::plain(cell.trim()))
}
