//! Saving a training run between epochs.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use tabiya_nnue::Network;

use super::dataset::Origin;
use super::model::Model;
use super::{Dataset, Losses, Settings, Trainer, Weights};
use crate::checkpoint::{self, CheckpointError};
use crate::sigmoid::Sigmoid;

const MARK: &checkpoint::Mark = b"TbT\x02";

#[derive(Debug, Serialize, Deserialize)]
struct Description {
    settings: Settings,
    start: Option<u32>,
    origin: Origin,
    sigmoid: Sigmoid,
    steps: u64,
    #[serde(default)]
    family_steps: u64,
    history: Vec<Losses>,
}

/// A saved training run. Resuming it gives the network that an unbroken run would have.
#[derive(Debug)]
pub struct Checkpoint {
    description: Description,
    /// The weights and Adam's two moments for them; from version 2, its moments for the families.
    arrays: Vec<f32>,
}

impl Trainer<'_> {
    /// The run as it stands, for [`Checkpoint::from_bytes`].
    pub fn checkpoint(&self) -> Vec<u8> {
        let Model { weights, adam, family_adam, .. } = &self.model;
        let description = Description {
            settings: self.settings,
            start: self.start,
            origin: self.dataset.origin.clone(),
            sigmoid: self.settings.labels.sigmoid,
            steps: adam.steps,
            family_steps: family_adam.steps,
            history: self.history.clone(),
        };
        let arrays =
            [&weights.values, &adam.means, &adam.squares, &family_adam.means, &family_adam.squares];
        checkpoint::encode(MARK, &description, &arrays.map(Vec::as_slice))
    }
}

impl Checkpoint {
    /// Reads a checkpoint.
    ///
    /// # Errors
    /// If the bytes are something else, damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Checkpoint, CheckpointError> {
        let (mut description, arrays): (Description, _) = checkpoint::decode(MARK, bytes)?;
        description.settings.labels.sigmoid = description.sigmoid;
        Ok(Checkpoint { description, arrays })
    }

    /// The run's settings. Its dataset must be made with their labels.
    pub fn settings(&self) -> Settings {
        self.description.settings
    }

    /// Whether the run began with this network.
    pub fn began_with(&self, start: Option<&Network>) -> bool {
        self.description.start == start.map(Network::fingerprint)
    }

    /// How many games or single positions the run took from its `source`th file, which may have
    /// grown since.
    pub fn entries(&self, source: usize) -> u64 {
        self.description.origin.games.get(source).copied().unwrap_or(0)
    }

    /// Goes on with the run.
    ///
    /// # Errors
    /// If the dataset is not made of the same games, with the same labels.
    pub fn resume(self, dataset: &Dataset) -> Result<Trainer<'_>, CheckpointError> {
        let Description { settings, start, origin, steps, family_steps, history, .. } =
            self.description;
        if origin != dataset.origin || settings.labels != dataset.labels {
            return Err(CheckpointError::Changed("games"));
        }
        let shape = settings.check(None).map_err(|_| CheckpointError::Damaged)?;
        let mut rest = &self.arrays[..];
        let mut take =
            |count| rest.split_off(..count).map(<[f32]>::to_vec).ok_or(CheckpointError::Damaged);
        let mut model = Model::new(Weights { shape, values: take(shape.parameters())? });
        for (adam, steps) in [(&mut model.adam, steps), (&mut model.family_adam, family_steps)] {
            if steps > 0 {
                (adam.means, adam.squares) = (take(adam.means.len())?, take(adam.squares.len())?);
                adam.steps = steps;
            }
        }
        Ok(Trainer { dataset, settings, start, model, history, idle: Mutex::default() })
    }
}
