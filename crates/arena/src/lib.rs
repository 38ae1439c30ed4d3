#![doc = include_str!("../README.md")]
//!
//! The work comes in [`Unit`]s, each a pair of games that is fixed by the settings and its index.
//! A [`Contest`] hands them out and takes their results, and a [`Worker`] plays them. Units and
//! results can be serialised, so the two may be on different machines. [`Match`] and [`Rating`]
//! are contests, and a tuner can be another.

#![forbid(unsafe_code)]

mod affinity;
mod archive;
pub mod chart;
mod contest;
mod engine_fingerprint;
mod error;
mod game;
mod host;
mod inspection;
mod openings;
mod parts;
mod pgn;
mod rating;
mod report;
mod schedule;
mod settings;
mod statistics;
mod tablebases;
mod text;
mod tournament;
mod unit;
mod worker;

pub use archive::{Output, PgnFile};
pub use contest::{Contest, Event};
pub use engine_fingerprint::EngineFingerprint;
pub use error::Error;
pub use game::{Ending, Game, Turn, Verdict};
pub use host::{Host, Logger};
pub use openings::Opening;
pub use pgn::{Detail, Notation, PgnStyle};
pub use rating::{Rating, RatingReport};
pub use report::{PgnReading, Record, Report, SprtStatus, Standing};
pub use settings::{
    Adjudication, BookFile, BookFormat, DrawRule, Engine, Format, Limits, ResignRule, Rules,
    Settings, TablebaseRule, Variant,
};
pub use statistics::{Estimate, Hypothesis, Model, Performance, Sample, Sprt};
pub use tabiya_search::TimeControl;
pub use tabiya_uci::client::{Interrupt, Stream};
pub use tournament::Match;
pub use unit::{Played, Unit};
pub use worker::Worker;
