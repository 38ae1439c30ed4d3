//! What a loop is asked to do, and whom it tells.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tabiya_arena::Estimate;
use tabiya_nnue::Network;

use super::Generation;
use crate::data::ReadError;

/// A loop's limits. They may change from run to run, and what is left out grows with the data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Files of training data from elsewhere, each as old as the generation that first had it.
    pub data: Vec<PathBuf>,
    /// This run stops after so long.
    pub time: Option<Duration>,
    /// It stops once the folder has so many generations.
    pub generations: Option<u32>,
    /// The bytes that the training positions may take in memory.
    pub memory: u64,
    /// The bytes that games and earlier networks may take in the folder. The oldest make room.
    /// It holds for later runs too, and is 10 GB at first.
    pub disk: Option<u64>,
    /// Nodes for each move.
    pub nodes: Option<u64>,
    /// Positions to play in each generation.
    pub positions: Option<u64>,
    /// The candidates' width.
    pub width: Option<usize>,
    /// Their king buckets.
    pub king_buckets: Option<usize>,
    /// Their hidden units.
    pub hidden: Option<usize>,
    /// The size of training's first steps.
    pub learning_rate: Option<f32>,
    /// How much of a label is the game's result.
    pub result_weight: Option<f32>,
    /// In a new folder, decides the games and a random start.
    pub seed: u32,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            data: Vec::new(),
            time: None,
            generations: None,
            memory: 4_000_000_000,
            disk: None,
            nodes: None,
            positions: None,
            width: None,
            king_buckets: None,
            hidden: None,
            learning_rate: None,
            result_weight: None,
            seed: 0,
        }
    }
}

impl Settings {
    /// Whether something is given that only training on the window would heed.
    pub(super) fn asks_for_training(&self) -> bool {
        let has_shape = self.width.or(self.king_buckets).or(self.hidden).is_some();
        has_shape || self.learning_rate.or(self.result_weight).is_some() || !self.data.is_empty()
    }
}

/// The first network of a new folder.
#[derive(Clone, Debug)]
pub enum Start {
    /// One that is untrained.
    Random,
    /// One that has been trained.
    Network(Arc<Network>),
}

/// The program around a loop.
pub trait Host {
    /// Opens one of [`Settings::data`], perhaps unpacking it.
    ///
    /// # Errors
    /// If it cannot be read.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>>;

    /// Hears how the loop is getting on.
    fn tell(&self, event: Event<'_>);

    /// Whether the loop should stop now.
    fn is_interrupted(&self) -> bool;
}

/// Something that a loop has done.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields' names say it")]
pub enum Event<'a> {
    /// It has begun to read a file.
    Reading(&'a Path),
    /// It has passed over a part of a file.
    Damage(&'a Path, &'a ReadError),
    /// It has found the best network lost or damaged, and puts a copy there.
    Restored(&'a Path),
    /// It has played so many of a generation's positions.
    Playing { generation: u32, done: u64, total: u64 },
    /// It has trained on so many positions.
    Training { generation: u32, done: u64, total: u64 },
    /// The candidate has played so many games in whole pairs, and is judged by this estimate.
    Testing { generation: u32, games: u64, estimate: Estimate },
    /// A generation is finished.
    Concluded(&'a Generation),
}
