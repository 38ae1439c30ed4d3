//! Tests that run the real binary.

mod coach;
mod engine;
mod files;
mod library;
mod lichess;
mod manual;
mod matches;
mod opening;
mod perft;
mod pgn;
mod play;
mod predict;
mod review;
#[cfg(unix)]
mod screen;
mod support;
mod train;
mod training_loop;
mod tuning;
mod uci;
mod variant_games;
mod variant_matches;
mod variants;
mod web;
