//! The games by which individuals are judged.

use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;
use tabiya_arena::{Opening, Rules};
use tabiya_chess::{Color, Game, Position};
use tabiya_engine::{Control, Engine, Limits, Method};
use tabiya_nnue::Network;

/// A game that lasts longer counts as a draw.
const MOST_PLIES: usize = 300;
/// What the material at the end adds to a game's fitness at most, where a win is 1. Early on nearly
/// all games are drawn, and results alone would give selection nothing to work on.
const MATERIAL_SHARE: f32 = 0.3;
/// What a game of [`MOST_PLIES`] takes from a win, and gives to a loss.
const DELAY_SHARE: f32 = 0.1;

/// An opponent and an opening, played with both colours. All individuals get the same fixtures, so
/// that luck parts them less.
pub struct Fixture {
    /// None for the random player.
    opponent: Option<Arc<Network>>,
    start: Position,
    seed: u64,
}

/// The mean over some games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Showing {
    pub score: f32,
    pub fitness: f32,
}

impl Fixture {
    pub fn new(opponent: Option<Arc<Network>>, seed: u64) -> Fixture {
        let mut game = Game::new(Position::START);
        for mv in Opening::generate(&Rules::Standard, seed, 0).moves {
            game.play_text(&mv).expect("a generated opening is legal");
        }
        Fixture { opponent, start: *game.position(), seed }
    }

    fn play(&self, engine: &mut Engine, network: &Arc<Network>, us: Color) -> Showing {
        let (mut game, limits, clock) = (Game::new(self.start), Limits::default(), Instant::now());
        engine.settings.seed = self.seed;
        while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
            let mover =
                if game.position().turn() == us { Some(network) } else { self.opponent.as_ref() };
            engine.settings.method = mover.map_or(Method::Random, |_| Method::Neural);
            if let Some(network) = mover {
                engine.settings.network = network.clone();
            }
            let mv = engine.search(&game, &limits, Control::new(&clock)).best_move();
            game.play(mv.expect("the game goes on")).expect("the engine plays legal moves");
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        let sign = winner.map_or(0.0, |winner| if winner == us { 1.0 } else { -1.0 });
        let lead = game.position().material(us) as f32 - game.position().material(!us) as f32;
        let delay = game.moves().len() as f32 / MOST_PLIES as f32;
        let score = (1.0 + sign) / 2.0;
        let shaping = MATERIAL_SHARE * lead / (lead.abs() + 10.0) - DELAY_SHARE * sign * delay;
        Showing { score, fitness: score + shaping }
    }
}

/// How each network does in the fixtures. The games are spread over rayon's threads.
pub fn judge(networks: &[Arc<Network>], fixtures: &[Fixture]) -> Vec<Showing> {
    let new_engine = || Engine::new(1).expect("there is a megabyte to spare");
    let pairs: Vec<[Showing; 2]> = (0..networks.len() * fixtures.len())
        .into_par_iter()
        .with_min_len(16)
        .map_init(new_engine, |engine, index| {
            let (network, fixture) =
                (&networks[index / fixtures.len()], &fixtures[index % fixtures.len()]);
            Color::ALL.map(|color| fixture.play(engine, network, color))
        })
        .collect();
    let mean = |games: &[Showing]| Showing {
        score: games.iter().map(|game| game.score).sum::<f32>() / games.len() as f32,
        fitness: games.iter().map(|game| game.fitness).sum::<f32>() / games.len() as f32,
    };
    pairs.as_flattened().chunks(2 * fixtures.len()).map(mean).collect()
}
