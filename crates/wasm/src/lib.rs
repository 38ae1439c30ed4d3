#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod game;
mod handler;
mod library;
