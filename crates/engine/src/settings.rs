//! What may be chosen about an engine.

use std::{sync::Arc, time::Duration};

use tabiya_nnue::Network;

use crate::people::Model;
use crate::{Level, Tablebases};

/// How an [`Engine`](crate::Engine) chooses its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Search over the network.
    #[default]
    Hybrid,
    /// Search over the hand-written evaluation.
    Classical,
    /// No search: the move after which the network likes the position best. It sees only whether
    /// that move ends the game.
    Neural,
    /// Any legal move, each as likely as the others.
    Random,
}

impl Method {
    /// Every method.
    pub const ALL: &[Method] = &[Method::Hybrid, Method::Classical, Method::Neural, Method::Random];

    /// The name in the UCI option `Player`.
    pub fn name(self) -> &'static str {
        match self {
            Method::Hybrid => "hybrid",
            Method::Classical => "classical",
            Method::Neural => "neural",
            Method::Random => "random",
        }
    }
}

/// The settings of an [`Engine`](crate::Engine) that may change from one search to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How moves are chosen.
    pub method: Method,
    /// The network of [`Method::Hybrid`] and [`Method::Neural`].
    pub network: Arc<Network>,
    /// A strength to play at, in place of the best that a search can do. A level searches on one
    /// thread, uses no tablebases, and gives one line.
    pub level: Option<Level>,
    /// The model of people's moves that a level chooses by, in place of the built-in one.
    pub people: Option<Arc<Model>>,
    /// Endgame tablebases for the search.
    pub tablebases: Option<Tablebases>,
    /// Positions with more pieces than this are not looked up in the tablebases.
    pub syzygy_probe_limit: u32,
    /// Positions with the most pieces that are looked up need at least this much depth left.
    pub syzygy_probe_depth: u32,
    /// Whether a search's lines get their [`chances`](crate::Line::chances).
    pub shows_chances: bool,
    /// Threads to search on, from 1 to [`Settings::MAX_THREADS`]. Only one gives repeatable results.
    pub threads: usize,
    /// How many of the best moves get a line and a score.
    pub lines: usize,
    /// The time that each move loses outside the search, to pipes or networks.
    pub move_overhead: Duration,
    /// Decides every random choice, together with the game.
    pub seed: u64,
}

impl Settings {
    /// More threads than this are not started.
    pub const MAX_THREADS: usize = 1024;
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            method: Method::default(),
            network: Network::shipped(),
            level: None,
            people: None,
            tablebases: None,
            syzygy_probe_limit: tabiya_syzygy::MAX_PIECES,
            syzygy_probe_depth: 1,
            shows_chances: false,
            threads: 1,
            lines: 1,
            move_overhead: Duration::from_millis(10),
            seed: 0,
        }
    }
}
