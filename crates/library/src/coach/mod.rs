//! What a player's games teach: their habits, puzzles from their errors, and repertoires to drill.
//!
//! Its records are under `coach/N/`, where `N` is the game's number: `review` holds an
//! assessment, `puzzles` and `white` or `black` the cards of the game's puzzles and of its drill.
//! A game is a repertoire for a side while it has `repertoire/white` or `repertoire/black`.

mod assessment;
mod cards;
mod figures;
mod games;
mod insights;
mod puzzles;
mod repertoire;

pub use cards::{Exercise, Grade};
pub use figures::Figure;
pub use games::MOST_GAMES;
pub use insights::{Insights, Mistake, Stretch};
pub use repertoire::{Departure, Repertoire};

use crate::GameId;
use crate::collections::COACH;

/// The nodes of a first search. Mistakes and blunders show with fewer than a full review has.
pub const NODES: u64 = 25_000;

fn record(game: GameId, name: &str) -> String {
    format!("{COACH}{}/{name}", game.0)
}

/// The games that have a record of this name.
fn games_with(store: &dyn crate::Store, name: &str) -> crate::Result<Vec<GameId>> {
    let game = |record: String| {
        let (number, rest) = record.strip_prefix(COACH)?.split_once('/')?;
        number.parse().ok().filter(|_| rest == name).map(GameId)
    };
    Ok(store.names(COACH)?.into_iter().filter_map(game).collect())
}
