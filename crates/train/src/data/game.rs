//! Playing one game.

use std::time::Instant;

use tabiya_chess::{Game, Move};
use tabiya_engine::{Control, Engine, Limits, Method, OutOfMemory};

use super::adjudication::Adjudication;
use super::playout::Playouts;
use super::{Record, SelfPlay, opening};

/// A small table stays in the processor's cache, and holds such short searches.
const HASH_MEGABYTES: usize = 1;
/// An iteration that runs this many times past the node limit is cut short.
const MOST_OVERRUN: u64 = 20;

/// The engines that one thread plays a [`SelfPlay`]'s games with.
#[derive(Debug)]
pub struct Players(Kind);

#[derive(Debug)]
enum Kind {
    Searches(Box<Opponents>),
    Playouts(Box<Playouts>),
}

#[derive(Debug)]
struct Opponents {
    own: Player,
    challenger: Option<Player>,
}

#[derive(Debug)]
struct Player {
    engine: Engine,
    nodes: u64,
}

impl Players {
    /// Sets the engines up.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(self_play: &SelfPlay) -> Result<Players, OutOfMemory> {
        Ok(Players(match Playouts::of(self_play) {
            Some(playouts) => Kind::Playouts(playouts.into()),
            None => Kind::Searches(Opponents::new(self_play)?.into()),
        }))
    }

    /// Plays the game that `seed` decides.
    pub fn play(&mut self, seed: u64) -> Record {
        self.play_unless(seed, || false).expect("nothing breaks the game off")
    }

    /// The same, but gives up if `is_unwanted`, which is asked before each search.
    pub fn play_unless(&mut self, seed: u64, is_unwanted: impl Fn() -> bool) -> Option<Record> {
        match &mut self.0 {
            Kind::Searches(opponents) => opponents.play(seed, is_unwanted),
            Kind::Playouts(playouts) => (!is_unwanted()).then(|| playouts.play(seed)),
        }
    }
}

impl Opponents {
    fn new(self_play: &SelfPlay) -> Result<Opponents, OutOfMemory> {
        let player = |network: Option<&_>, nodes| {
            let mut engine = Engine::new(HASH_MEGABYTES)?;
            match network {
                Some(network) => engine.settings.network = Clone::clone(network),
                None => engine.settings.method = Method::Classical,
            }
            Ok(Player { engine, nodes })
        };
        let challenger = self_play
            .challenger
            .as_ref()
            .map(|challenger| player(Some(&challenger.network), challenger.nodes));
        Ok(Opponents {
            own: player(self_play.network.as_ref(), self_play.nodes)?,
            challenger: challenger.transpose()?,
        })
    }

    fn play(&mut self, seed: u64, is_unwanted: impl Fn() -> bool) -> Option<Record> {
        self.own.engine.new_game();
        let shared_seed = if self.challenger.is_some() { seed & !1 } else { seed };
        let start = opening::choose(&mut self.own.engine, shared_seed, &Instant::now());
        if let Some(challenger) = &mut self.challenger {
            // What it saw while it chose the opening would be an advantage.
            self.own.engine.new_game();
            challenger.engine.new_game();
        }
        let rules = Adjudication::of_game(seed);
        let (mut game, mut moves) = (Game::new(start), Vec::new());
        let winner = loop {
            let by_rule = game.outcome().map(|outcome| outcome.winner);
            if let Some(winner) = by_rule.or_else(|| rules.verdict(game.position().turn(), &moves))
            {
                break winner;
            }
            if is_unwanted() {
                return None;
            }
            let is_rivals_turn = game.position().turn() == SelfPlay::challengers_color(seed);
            let player =
                self.challenger.as_mut().filter(|_| is_rivals_turn).unwrap_or(&mut self.own);
            let (mv, score) = player.choose(&game);
            game.play(mv).expect("the engine plays legal moves");
            moves.push((mv, score));
        };
        Some(Record { seed, start, moves, winner })
    }
}

impl Player {
    fn choose(&mut self, game: &Game) -> (Move, i16) {
        let mut limits = Limits::nodes(self.nodes.saturating_mul(MOST_OVERRUN));
        limits.soft_nodes = Some(self.nodes);
        let decision = self.engine.search(game, &limits, Control::new(&Instant::now()));
        let mv = decision.best_move().expect("a game with no outcome has a move");
        (mv, decision.score().value() as i16)
    }
}
