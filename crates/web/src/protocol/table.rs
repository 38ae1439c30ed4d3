//! Games in progress. The page keeps each as PGN, and measures the time, in milliseconds.

use std::collections::BTreeMap;

use super::{BySide, GameRecord, Rules, Scene, Score, Side};

wire! {
    #[serde(tag = "kind")]
    pub enum Player {
        Person,
        /// With no level, it plays as well as it can.
        Engine { level: Option<u16> },
    }

    /// The terms of a new game.
    pub struct Challenge {
        pub rules: Rules,
        pub fen: Option<String>,
        pub players: BySide<Player>,
        /// Minutes and seconds, as in `5+3`.
        pub clock: Option<String>,
        /// As PGN writes it.
        pub date: String,
        /// Chooses the start, if the rules shuffle it.
        pub seed: u32,
    }

    pub struct SavedGame {
        pub rules: Rules,
        pub pgn: String,
        /// What the running clock has lost since the PGN was written.
        pub spent: f64,
    }

    pub struct Turn {
        pub game: SavedGame,
        pub action: Action,
    }

    #[serde(tag = "kind")]
    pub enum Action {
        Wait,
        Move { uci: String },
        Decide { thought: Thought },
        Undo,
        Resign { side: Side },
        OfferDraw { side: Side },
    }

    /// Asks for the move of the engine whose turn it is.
    pub struct Prompt {
        pub game: SavedGame,
        pub seed: u32,
    }

    pub struct Thought {
        pub uci: String,
        pub score: Score,
        /// How long a person might have taken over it.
        #[serde(default)]
        pub milliseconds: f64,
    }

    pub struct Seat {
        pub name: String,
        pub player: Player,
        pub clock: Option<f64>,
    }

    pub struct GameState {
        pub pgn: String,
        pub record: GameRecord,
        pub scene: Scene,
        pub seats: BySide<Seat>,
        pub running_clock: Option<Side>,
        /// For each piece of the side that waits, the squares that it might reach on its turn.
        /// A piece in hand is listed as in `N@`.
        pub premoves: BTreeMap<String, Vec<String>>,
    }
}
