//! A fixed workload, whose node count is the fingerprint of the search and the evaluation.

use tabiya_chess::{Game, Position};
use tabiya_search::{Clock, Control, Limits, Statistics};

use crate::Engine;

/// The depth to which each position is searched.
pub const DEPTH: u32 = 13;

/// Openings, middlegames and endings, one FEN a line, from games that Tabiya played against itself.
const POSITIONS: &str = include_str!("bench.fens");

/// The positions to search, each after [`Engine::new_game`].
pub fn games() -> impl Iterator<Item = Game> {
    POSITIONS
        .lines()
        .map(|fen| Game::new(Position::from_fen(fen).expect("the bench positions are valid")))
}

/// Searches each position to `depth`, and sums nodes and time. `start_clock` is called before each.
pub fn run<C: Clock>(
    engine: &mut Engine,
    depth: u32,
    mut start_clock: impl FnMut() -> C,
) -> Statistics {
    let mut total = Statistics::default();
    for game in games() {
        engine.new_game();
        let done = engine.search(&game, &Limits::depth(depth), Control::new(&start_clock()));
        total.nodes += done.statistics.nodes;
        total.elapsed += done.statistics.elapsed;
    }
    total
}
