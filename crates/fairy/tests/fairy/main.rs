//! Tests through the public API.

mod betza;
mod chess;
mod definitions;
mod drops;
mod endings;
mod engine;
mod explosions;
mod first_reading;
mod learning;
mod moves;
mod notation;
mod objectives;
mod shuffles;
mod sketches;
mod support;
