//! Training a network on self-play games.
//!
//! Fill a [`Dataset`], and run a [`Trainer`] epoch by epoch. It works on the threads of rayon's
//! current pool, and gives the same network on any number of them, and on any processor.
//! [`Finishing`] improves a trained network by a few deep games.

mod calibration;
mod checkpoint;
mod dataset;
mod example;
mod families;
mod finishing;
mod head;
mod model;
mod relabelling;
mod runs;
mod settings;
mod sparse;
#[cfg(test)]
mod tests;
mod trainer;
mod weights;
mod worker;

pub use checkpoint::Checkpoint;
pub use dataset::Dataset;
pub use finishing::{Finished, Finishing};
pub use settings::{Settings, SettingsError};
pub use trainer::{Error, Losses, Trainer};
pub use weights::Weights;
