//! One game of a fairness report. The games can be played in any order, and anywhere.

use serde::{Deserialize, Serialize};
use tabiya_search::Signals;
use tabiya_search::memory::OutOfMemory;

use super::play_until_stopped;
use crate::{Color, Engine, Game, Outcome, Variant};

/// Fixed, so that a seed always gives the same games.
const HASH_MEGABYTES: usize = 4;

/// What a [`Tally`](super::Tally) needs to know of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// The side that moved first.
    pub first: Color,
    /// How it ended, unless it was given up.
    pub outcome: Option<Outcome>,
    /// Its length in half-moves.
    pub plies: u32,
}

impl From<&Game> for Sample {
    fn from(game: &Game) -> Sample {
        Sample {
            first: game.start().turn(),
            outcome: game.outcome(),
            plies: game.moves().len() as u32,
        }
    }
}

/// Plays the game of this `number` among those of a `seed`. It is given up after the move during
/// which the signals stop it.
///
/// # Errors
/// If there is not enough memory.
pub fn sample(
    variant: &Variant,
    nodes: u64,
    seed: u32,
    number: u32,
    signals: &Signals,
) -> Result<Sample, OutOfMemory> {
    let seed = u64::from(seed) << 32 | u64::from(number);
    let (mut engine, start) = (Engine::new(HASH_MEGABYTES)?, variant.seeded_start(seed));
    Ok(Sample::from(&play_until_stopped(&mut engine, &start, nodes, seed, signals)))
}
