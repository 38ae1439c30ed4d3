//! People's games, and samples of their moves.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use tabiya_chess::pgn::RawGame;
use tabiya_chess::{Color, Game, Move, Position};
use tabiya_engine::OutOfMemory;
use tabiya_engine::people::{Choices, Observer};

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
        self.sample(count, seed, |game, _, _| !game.is_multiple_of(HELD_OUT), on_example)
    }

    /// Up to so many moves of the other games, from move 6 on, by players of about a rating.
    ///
    /// # Errors
    /// If there is not enough memory for the searches.
    pub fn held_out(&self, count: usize, rating: u32) -> Result<Vec<Example>, OutOfMemory> {
        let is_tested = |game: usize, ply, own: u32| {
            game.is_multiple_of(HELD_OUT) && ply >= FIRST_TESTED_PLY && own.abs_diff(rating) <= BAND
        };
        self.sample(count, 0, is_tested, || {})
    }

    fn sample(
        &self,
        count: usize,
        seed: u64,
        is_wanted: impl Fn(usize, usize, u32) -> bool,
        on_example: impl Fn() + Sync,
    ) -> Result<Vec<Example>, OutOfMemory> {
        let all = self
            .games
            .iter()
            .enumerate()
            .flat_map(|(index, it)| (0..it.moves.len()).map(move |ply| (index, ply)));
        let wanted =
            all.filter(|&(game, ply)| is_wanted(game, ply, self.games[game].ratings[ply % 2]));
        let count = count.min(self.games.iter().map(|it| it.moves.len()).sum());
        let places = wanted.choose_multiple(&mut Pcg64::seed_from_u64(seed), count);
        let observe = |some: &[(usize, usize)]| {
            let mut observer = Observer::new()?;
            let examples =
                some.iter().map(|&(game, ply)| self.games[game].example(ply, &mut observer));
            Ok(examples.inspect(|_| on_example()).collect::<Vec<_>>())
        };
        let parts: Vec<Vec<Example>> =
            places.par_chunks(500).map(observe).collect::<Result<_, OutOfMemory>>()?;
        Ok(parts.into_iter().flatten().collect())
    }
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

    fn example(&self, ply: usize, observer: &mut Observer) -> Example {
        let mut game = Game::default();
        self.moves[..ply].iter().for_each(|&mv| game.play(mv).expect("it was read as legal"));
        let choices = observer.observe(&game);
        let played = choices
            .moves
            .iter()
            .position(|&mv| mv == self.moves[ply])
            .expect("it was read as legal");
        Example { choices, played, rating: self.ratings[ply % 2] }
    }
}
