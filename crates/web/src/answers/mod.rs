//! The answer to each request, grouped as the protocol's types are.

pub mod coach;
pub mod engine;
pub mod fairness;
pub mod file;
pub mod library;
pub mod record;
pub mod review;
pub mod scene;
pub mod table;
pub mod workshop;
