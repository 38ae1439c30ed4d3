//! People's games, and samples of their moves.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use tabiya_chess::pgn::RawGame;
use tabiya_chess::{Color, Game, Move, Position};
use tabiya_engine::OutOfMemory;
use tabiya_engine::people::{Choices, Observer, OpeningCounts};

/// One game in so many is kept out of training.
const HELD_OUT: usize = 20;
/// With less time than this for forty moves, a game is bullet, and its moves are hardly chosen.
const BULLET_SECONDS: u32 = 180;
/// Earlier moves are so easily foreseen that they would flatter the model.
const FIRST_TESTED_PLY: usize = 10;
/// A test takes players within so many points of a rating.
const BAND: u32 = 100;

/// Rated games of chess from the usual start.
#[derive(Debug, Default)]
pub struct Corpus {
    games: Vec<RatedGame>,
}

#[derive(Debug)]
struct RatedGame {
    ratings: [u32; 2],
    moves: Vec<Move>,
}

/// The indices of a game and of one of its moves.
pub(super) type Place = (usize, usize);

/// A game up to a move, that move, and the rating of its player.
pub(super) struct Turn {
    pub game: Game,
    pub played: Move,
    pub rating: u32,
}

/// A position, and what a person played in it.
#[derive(Debug)]
pub struct Example {
    /// The moves that there were.
    pub choices: Choices,
    /// The index of the one that was played.
    pub played: usize,
    /// The player's.
    pub rating: u32,
}

impl Corpus {
    /// Takes a game if it is legal, of standard chess, not bullet, and between two
    /// people with ratings.
    pub fn add(&mut self, game: &RawGame<'_>) {
        self.games.extend(RatedGame::read(game));
    }

    /// How many games it has.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// The openings of the games that are trained on.
    pub fn openings(&self) -> OpeningCounts {
        let games = self.games.iter().enumerate().filter(|it| !it.0.is_multiple_of(HELD_OUT));
        OpeningCounts::of(games.map(|(_, game)| (game.ratings, &game.moves[..])))
    }

    /// Up to so many moves of the games that are trained on. `on_example` is called for each.
    ///
    /// # Errors
    /// If there is not enough memory for the searches.
    pub fn training(
        &self,
        count: usize,
        seed: u64,
        on_example: impl Fn() + Sync,
    ) -> Result<Vec<Example>, OutOfMemory> {
        self.examples(&self.sample(count, seed, |is_held_out, _, _| !is_held_out), on_example)
    }

    /// Up to so many moves of the other games, from move 6 on, by players of about a rating.
    ///
    /// # Errors
    /// If there is not enough memory for the searches.
    pub fn held_out(&self, count: usize, rating: u32) -> Result<Vec<Example>, OutOfMemory> {
        let is_tested = |is_held_out, ply, own| is_held_out && is_in_band(ply, own, rating);
        self.examples(&self.sample(count, 0, is_tested), || {})
    }

    /// Up to so many moves of the games that are trained on, from move 6 on, by players of about a rating.
    pub(super) fn near(&self, rating: u32, count: usize, seed: u64) -> Vec<Place> {
        self.sample(count, seed, |is_held_out, ply, own| {
            !is_held_out && is_in_band(ply, own, rating)
        })
    }

    /// `is_wanted` hears whether the game is held out, the ply, and the mover's rating.
    fn sample(
        &self,
        count: usize,
        seed: u64,
        is_wanted: impl Fn(bool, usize, u32) -> bool,
    ) -> Vec<Place> {
        let all = self
            .games
            .iter()
            .enumerate()
            .flat_map(|(index, it)| (0..it.moves.len()).map(move |ply| (index, ply)));
        let wanted = all.filter(|&(game, ply)| {
            is_wanted(game.is_multiple_of(HELD_OUT), ply, self.games[game].ratings[ply % 2])
        });
        let count = count.min(self.games.iter().map(|it| it.moves.len()).sum());
        wanted.choose_multiple(&mut Pcg64::seed_from_u64(seed), count)
    }

    fn examples(
        &self,
        places: &[Place],
        on_example: impl Fn() + Sync,
    ) -> Result<Vec<Example>, OutOfMemory> {
        self.visit(places, Observer::new, |observer, Turn { game, played, rating }| {
            on_example();
            let choices = observer.observe(&game);
            let played = choices.moves.iter().position(|&mv| mv == played);
            Example { choices, played: played.expect("it was read as legal"), rating }
        })
    }

    /// Does `work` at each place, on many threads. Each batch gets a tool of its own from `start`, so
    /// the results are the same for any number of threads.
    pub(super) fn visit<Tool, T: Send>(
        &self,
        places: &[Place],
        start: impl Fn() -> Result<Tool, OutOfMemory> + Sync,
        work: impl Fn(&mut Tool, Turn) -> T + Sync,
    ) -> Result<Vec<T>, OutOfMemory> {
        let batch = |some: &[Place]| {
            let mut tool = start()?;
            Ok(some
                .iter()
                .map(|&(game, ply)| work(&mut tool, self.games[game].turn(ply)))
                .collect())
        };
        let parts: Vec<Vec<T>> =
            places.par_chunks(500).map(batch).collect::<Result<_, OutOfMemory>>()?;
        Ok(parts.into_iter().flatten().collect())
    }
}

/// Whether a move is past the opening, and by a player of about a rating.
fn is_in_band(ply: usize, own: u32, rating: u32) -> bool {
    ply >= FIRST_TESTED_PLY && own.abs_diff(rating) <= BAND
}

impl RatedGame {
    fn read(game: &RawGame<'_>) -> Option<RatedGame> {
        let rating = |side: Color| {
            let is_bot = game.tag(&format!("{side}Title")).is_some_and(|title| title == "BOT");
            game.tag(&format!("{side}Elo"))?
                .trim()
                .parse()
                .ok()
                .filter(|it| (100..4_000).contains(it) && !is_bot)
        };
        let seconds = |control: &str| {
            let (time, increment) = control.split_once('+').unwrap_or((control, "0"));
            Some(
                time.parse::<u32>()
                    .ok()?
                    .saturating_add(increment.parse::<u32>().ok()?.saturating_mul(40)),
            )
        };
        let is_bullet = game
            .tag("TimeControl")
            .and_then(|it| seconds(&it))
            .is_some_and(|it| it < BULLET_SECONDS)
            || game.tag("Event").is_some_and(|it| it.to_lowercase().contains("bullet"));
        let ratings = [rating(Color::White).filter(|_| !is_bullet)?, rating(Color::Black)?];
        let tree = game.tree().ok().filter(|tree| *tree.start() == Position::START)?;
        let moves: Vec<Move> =
            tree.moves_to(tree.end()).into_iter().take_while(|&mv| mv != Move::NULL).collect();
        (!moves.is_empty()).then_some(RatedGame { ratings, moves })
    }

    fn turn(&self, ply: usize) -> Turn {
        let mut game = Game::default();
        self.moves[..ply].iter().for_each(|&mv| game.play(mv).expect("it was read as legal"));
        Turn { game, played: self.moves[ply], rating: self.ratings[ply % 2] }
    }
}
