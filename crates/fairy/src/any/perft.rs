//! Counting move paths on either board.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use tabiya_chess::perft::{self as chess_perft, MAX_DEPTH, Options};

use super::{AnyGame, AnyMove};
use crate::{Position, perft};

type Divided = Result<Vec<(AnyMove, u64)>, Box<dyn std::error::Error + Send + Sync>>;

impl AnyGame {
    /// Each legal move, with the number of sequences of `depth` moves that start with it. A variant
    /// is counted without a hash table.
    ///
    /// # Errors
    /// If the depth is out of reach, the count is stopped, or it gets no memory or threads.
    pub fn divide(&self, depth: u32, options: Options<'_>) -> Divided {
        match self {
            _ if depth > MAX_DEPTH => Err(perft::Error::TooDeep(depth).into()),
            Self::Chess(game) => {
                let counts = chess_perft::divide_in_parallel(game.position(), depth, options)?;
                Ok(counts.into_iter().map(|(mv, count)| (mv.into(), count)).collect())
            }
            Self::Fairy(game) => divide(game.position(), depth, options),
        }
    }
}

fn divide(position: &Position, depth: u32, options: Options<'_>) -> Divided {
    let Some(below) = depth.checked_sub(1) else { return Ok(Vec::new()) };
    let (moves, never) = (position.legal_moves(), AtomicBool::new(false));
    let count = |&mv| {
        let counts = perft::divide(&position.play(mv)?, below, options.stop.unwrap_or(&never))?;
        options.progress.inspect(|advance| advance(1.0 / moves.len() as f64));
        Ok((AnyMove::Fairy(mv), counts.iter().map(|it| it.1).sum::<u64>().max((below == 0).into())))
    };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(options.threads).build()?;
    threads.install(|| moves.par_iter().map(count).collect())
}
