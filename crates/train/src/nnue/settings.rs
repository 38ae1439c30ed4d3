//! How a network is trained.

use serde::{Deserialize, Serialize};
use tabiya_nnue::{Shape, ShapeError};

use super::sparse::LANES;
use crate::data::Labels;

/// How a network is trained.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The values in each side's accumulator: a multiple of 32.
    pub width: usize,
    /// Output layers, of which the number of pieces picks one.
    pub buckets: usize,
    /// Sets of inputs for the pieces, of which the king's place picks one.
    #[serde(default = "one")]
    pub king_buckets: usize,
    /// The units in the first hidden layer, or 0 for none.
    #[serde(default)]
    pub hidden: usize,
    /// Whether the inputs include [`Facts`](tabiya_nnue::Facts), or are the pieces alone.
    #[serde(default)]
    pub facts: bool,
    /// Whether, if it has facts, it has [all inputs](Shape::with_all_inputs).
    #[serde(default)]
    pub all_inputs: bool,
    /// Passes over the positions.
    pub epochs: u32,
    /// Positions for each step, up to [`Settings::MAX_BATCH`]. One thread works on each 1,024.
    pub batch: usize,
    /// The size of the first steps, up to 1. It falls to zero along a cosine.
    pub learning_rate: f32,
    /// How hard weights are pulled toward zero, from 0 to 1.
    pub weight_decay: f32,
    /// What it learns to say.
    #[serde(flatten)]
    pub labels: Labels,
    /// Whether games are labelled by the network in training, and not by their own scores.
    #[serde(default)]
    pub relabel: bool,
    /// Decides the first weights and the shuffles.
    pub seed: u64,
}

fn one() -> usize {
    1
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            width: 128,
            buckets: 1,
            king_buckets: 1,
            hidden: 0,
            facts: true,
            all_inputs: true,
            epochs: 20,
            batch: 16_384,
            learning_rate: 0.002,
            weight_decay: 0.15,
            labels: Labels::default(),
            relabel: false,
            seed: 1,
        }
    }
}

/// Settings that cannot be trained with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// No network has this shape.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A number is out of its range, as the text says.
    #[error("{0}")]
    Range(&'static str),
    /// The network to start from has this shape, which is larger in some way.
    #[error("the network to start from has {0}; it can grow, but not shrink")]
    LargerStart(Shape),
}

impl Settings {
    /// The most positions in a batch.
    pub const MAX_BATCH: usize = 1 << 18;

    /// The defaults for going on from a trained network, which a strong decay would make forget.
    pub fn continuing(shape: Shape) -> Settings {
        Settings { weight_decay: 0.01, ..Settings::default().with_shape(shape) }
    }

    /// The shape of the network that these settings train, perhaps from `start`.
    ///
    /// # Errors
    /// If a number is out of its range, or `start` is larger in some way.
    pub fn check(&self, start: Option<Shape>) -> Result<Shape, SettingsError> {
        let are_shares =
            [self.learning_rate, self.weight_decay, self.labels.lambda, self.labels.result_weight]
                .iter()
                .all(|share| (0.0..=1.0).contains(share));
        let rules = [
            (
                self.width > 0 && self.width.is_multiple_of(LANES),
                "the width must be a multiple of 32",
            ),
            (self.epochs > 0, "there must be at least one epoch"),
            (
                (1..=Settings::MAX_BATCH).contains(&self.batch),
                "a batch holds 1 to 262144 positions",
            ),
            (
                are_shares,
                "the learning rate, the decay, lambda and the result's weight lie from 0 to 1",
            ),
            (
                self.facts || start.is_none_or(|start| !start.has_facts()),
                "the network to start from has facts among its inputs, and cannot lose them",
            ),
        ];
        if let Some((_, rule)) = rules.iter().find(|(holds, _)| !holds) {
            return Err(SettingsError::Range(rule));
        }
        let shape = Shape::new(self.width, self.buckets)?;
        let shape = shape.with_king_buckets(self.king_buckets)?.with_hidden(self.hidden)?;
        let is_larger = |start: &Shape| {
            start.width() > self.width
                || start.king_buckets() > self.king_buckets
                || start.hidden() > self.hidden
                || start.has_all_inputs() && !self.all_inputs
        };
        match start.filter(is_larger) {
            Some(start) => Err(SettingsError::LargerStart(start)),
            None if self.facts && self.all_inputs => Ok(shape.with_all_inputs()),
            None => Ok(if self.facts { shape.with_facts() } else { shape }),
        }
    }

    /// The same settings, for a network of this shape.
    pub fn with_shape(self, shape: Shape) -> Settings {
        Settings {
            width: shape.width(),
            buckets: shape.buckets(),
            king_buckets: shape.king_buckets(),
            hidden: shape.hidden(),
            facts: shape.has_facts(),
            all_inputs: shape.has_all_inputs(),
            ..self
        }
    }
}
