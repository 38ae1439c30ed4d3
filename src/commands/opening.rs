//! `tabiya opening`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use serde_json::{Value, json};
use tabiya_chess::pgn::{self, Concern, Tree};
use tabiya_chess::{Game, Position, Variant};
use tabiya_openings::{self as openings, Book, BookMove};

use crate::arguments::PositionArguments;
use crate::{input, terminal};

/// Name the opening of a position or of some moves
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya opening e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6")]
pub struct Opening {
    /// Moves in SAN or UCI notation, with or without their numbers
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    position: PositionArguments,
    /// Also list the moves that this Polyglot book (.bin) gives
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Opening {
    pub fn run(self) -> anyhow::Result<()> {
        let game = play(self.position.read()?, &self.moves.join(" "))?;
        let named = openings::Opening::last_in(game.positions());
        let book = self.book.as_deref().map(read_book).transpose()?;
        let book_moves = book.map(|book| book.moves(game.position()));
        if self.json {
            return Ok(terminal::print_json(&to_json(game.position(), named, book_moves))?);
        }
        let mut out = io::stdout().lock();
        match named {
            Some((_, opening)) => writeln!(out, "{opening}")?,
            None => writeln!(out, "No named opening")?,
        }
        Ok(book_moves.map_or(Ok(()), |moves| list(&mut out, game.position(), &moves))?)
    }
}

/// Reads the moves as a game's movetext, so that whatever can be pasted works.
pub fn play(start: Position, movetext: &str) -> anyhow::Result<Game> {
    let variant = if start.variant() == Variant::Chess960 { "Chess960" } else { "Standard" };
    let tags = format!(r#"[Variant "{variant}"] [FEN "{}"] "#, start.fen());
    let mut reader = pgn::Reader::new(movetext.as_bytes());
    let has_tags = |game: pgn::RawGame<'_>| game.tags().iter().next().is_some();
    let is_whole_game = reader.next_game().and_then(Result::ok).is_some_and(has_tags);
    let text = if is_whole_game { movetext.into() } else { tags + movetext };
    let tree: Tree = text.parse().map_err(|error: pgn::Error| match error.move_number {
        Some(number) => anyhow!("move {number}: {}", error.fault),
        None => anyhow!(error.fault),
    })?;
    ensure!(
        start == Position::START || start == *tree.start(),
        "the game's tags give another start than --fen or --chess960 does"
    );
    let concerns = tree.warnings().iter().map(|warning| &warning.concern);
    // Typed moves seldom end in a result.
    concerns.filter(|&concern| *concern != Concern::NoResultAtEnd).for_each(terminal::warning);
    Ok(tree.game_to(tree.end()))
}

fn read_book(path: &Path) -> anyhow::Result<Book> {
    Book::read(input::open(path)?).with_context(|| path.display().to_string())
}

fn to_json(
    position: &Position,
    named: Option<(usize, openings::Opening)>,
    book_moves: Option<Vec<BookMove>>,
) -> Value {
    let mut report = json!({
        "eco": named.map(|(_, opening)| opening.eco),
        "name": named.map(|(_, opening)| opening.name),
        "ply": named.map(|(ply, _)| ply),
    });
    let describe = |BookMove { mv, weight, .. }| json!({"move": position.uci(mv).to_string(), "san": position.san(mv), "weight": weight});
    if let Some(moves) = book_moves {
        report["book"] = moves.into_iter().map(describe).collect();
    }
    report
}

fn list(out: &mut impl Write, position: &Position, moves: &[BookMove]) -> io::Result<()> {
    if moves.is_empty() {
        return writeln!(out, "The book has no move here");
    }
    let total: f64 = moves.iter().map(|found| f64::from(found.weight)).sum();
    moves.iter().try_for_each(|found| {
        let share = 100.0 * f64::from(found.weight) / total.max(1.0);
        writeln!(out, "{:<7} {share:5.1}%", position.san(found.mv))
    })
}
