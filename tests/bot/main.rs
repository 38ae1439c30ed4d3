//! `tabiya lichess`, run against a mock Lichess on loopback.

mod account;
mod challenges;
mod engines;
mod faults;
mod games;
mod manners;
mod matchmaking;
mod mock;
mod running;
#[cfg(unix)]
mod signals;
mod soak;
