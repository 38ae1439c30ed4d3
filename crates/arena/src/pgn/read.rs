//! Reading a game's result back, whoever wrote it down.

use tabiya_chess::Color;
use tabiya_chess::pgn::{GameResult, RawGame};
use tabiya_fairy::{AnyGame, AnyTree, Catalog, pgn};

use super::{BOOK, TERMINATIONS};
use crate::report::{Summary, fingerprint};
use crate::text::plain_name;
use crate::{Ending, Verdict};

/// A game of a file, with what it takes to find the other game of its pair.
pub struct Recorded {
    pub summary: Summary,
    pub round: Option<String>,
    /// A fingerprint of the start position and the moves that are marked as the book's.
    pub opening: u64,
}

/// Reads a game, or says why it does not count.
pub fn recorded(raw: &RawGame<'_>) -> Result<Recorded, String> {
    let tree = pgn::read(&Catalog::built_in(), raw).map_err(|error| located(raw, error))?;
    let game = AnyGame::main_line(&tree);
    let (start, moves) = (game.start().fen(), game.uci_moves());
    let refuse = |problem| format!("line {}: game {} {problem}", raw.line(), raw.number());
    let winner = match tree.result() {
        GameResult::Win(winner) => Some(winner),
        GameResult::Draw => None,
        GameResult::Unknown => return Err(refuse("has no result")),
    };
    let players = ["White", "Black"].map(|side| plain_name(&raw.tag(side).unwrap_or("?".into())));
    if players[0] == players[1] {
        return Err(refuse("has the same name for both players"));
    }
    let (ending, culprit) = ending(&raw.tag("Termination").unwrap_or_default(), &game, winner);
    let whole = (culprit.is_none() && !moves.is_empty()).then(|| fingerprint(&start, &moves));
    Ok(Recorded {
        summary: Summary { players, winner, ending, culprit, fingerprint: whole },
        round: raw.tag("Round").map(Into::into),
        opening: fingerprint(&start, &moves[..book_plies(&tree)]),
    })
}

/// A fault's message, with its line and its game.
pub fn located(raw: &RawGame<'_>, error: pgn::Error) -> String {
    match error {
        pgn::Error::Movetext(error) => error.to_string(),
        error => format!("line {}: game {}: {error}", raw.line(), raw.number()),
    }
}

fn book_plies(tree: &AnyTree) -> usize {
    let comments = tree.main_line().map(|node| tree.annotations(node).comment());
    comments.take_while(|comment| comment.split(',').next() == Some(BOOK)).count()
}

fn ending(termination: &str, game: &AnyGame, winner: Option<Color>) -> (Ending, Option<Color>) {
    let named = TERMINATIONS.iter().find(|(_, name)| name.eq_ignore_ascii_case(termination.trim()));
    match named.map(|&(ending, _)| ending) {
        Some(Ending::AdjudicatedWin | Ending::AdjudicatedDraw) => {
            (winner.map_or(Ending::AdjudicatedDraw, |_| Ending::AdjudicatedWin), None)
        }
        Some(fault) => (fault, Some(winner.map_or(game.turn(), |winner| !winner))),
        None => {
            let verdict =
                game.outcome().map(Verdict::from).filter(|verdict| verdict.winner == winner);
            (verdict.map_or(Ending::Other, |verdict| verdict.ending), None)
        }
    }
}
