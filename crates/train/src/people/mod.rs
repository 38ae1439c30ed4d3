//! Fitting the model of people's moves to rated games.

mod calibration;
mod corpus;
mod fit;

pub use calibration::calibrate;
pub use corpus::{Corpus, Example};
pub use fit::{Agreement, BANDS, agreement, fit};
