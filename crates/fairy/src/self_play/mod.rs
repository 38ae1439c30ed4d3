//! Learning whether a variant is fair, from games that the engine plays against itself.
//!
//! ```
//! use tabiya_fairy::{Catalog, Engine, self_play};
//!
//! let start = Catalog::built_in().variant("losalamos")?.start();
//! let (mut engine, mut tally) = (Engine::new(1)?, self_play::Tally::default());
//! for seed in 0..4 {
//!     tally.add(&self_play::play(&mut engine, &start, 200, seed));
//! }
//! let score = tally.summary().unwrap().first_mover_score;
//! assert!(score.low < score.value && score.value < score.high);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod sample;
mod tally;

use std::time::Duration;

use tabiya_search::{Control, Limits, Signals};

use crate::{Engine, Game, Position, Settings};
pub use sample::{Sample, sample};
pub use tally::{Interval, Summary, Tally};

/// A game still undecided after this many half-moves is given up, and counts as a draw.
pub const MAX_PLIES: usize = 600;

/// The engine misjudges positions by this many centipawns in the first half-moves, so that games
/// differ. Random moves would do that too, but their blunders would hide the first move's worth.
const OPENING_VARIETY: u16 = 60;
const OPENING_PLIES: usize = 12;
const LATER_VARIETY: u16 = 4;

/// Plays one game with about `nodes` nodes a move, after resetting the engine and its settings.
/// The same seed and size of hash table give the same game on any machine.
pub fn play(engine: &mut Engine, start: &Position, nodes: u64, seed: u64) -> Game {
    play_until_stopped(engine, start, nodes, seed, &Signals::new())
}

fn play_until_stopped(
    engine: &mut Engine,
    start: &Position,
    nodes: u64,
    seed: u64,
    signals: &Signals,
) -> Game {
    engine.new_game();
    let mut game = Game::new(start.clone());
    while game.moves().len() < MAX_PLIES && game.outcome().is_none() && !signals.is_stopped() {
        let variety =
            if game.moves().len() < OPENING_PLIES { OPENING_VARIETY } else { LATER_VARIETY };
        engine.settings = Settings { variety, seed, ..Settings::default() };
        let decision = engine.search(&game, &Limits::nodes(nodes), Control::new(&Duration::ZERO));
        let Some(mv) = decision.best_move() else { break };
        game.play_legal(mv);
    }
    game
}
