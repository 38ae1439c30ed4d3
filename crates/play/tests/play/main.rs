//! Tests of games in progress and of review.

mod levels;
mod live;
mod puzzles;
mod reasons;
mod record;
mod review;
mod variant_review;
mod variants;

use tabiya_chess::Game;
use tabiya_play::live::{Level, LiveGame, Occupant, Seat, TimeControl};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const PEOPLE: [Occupant; 2] = [Occupant::Person; 2];
const AGAINST_ENGINE: [Occupant; 2] = [Occupant::Person, Occupant::Tabiya(Level::Elo(1500))];

/// A game with one minute each and two seconds a move.
fn game(fen: &str, occupants: [Occupant; 2], moves: &str) -> LiveGame {
    let seats = occupants.map(|occupant| Seat::new("A \"name\"", occupant));
    let mut game =
        LiveGame::new(&Game::new(fen.parse().unwrap()), seats, TimeControl::from_minutes("1+2"));
    moves.split_whitespace().for_each(|text| game.play_text(text).unwrap());
    game
}

fn ending(game: &LiveGame) -> String {
    game.ending().map(|it| it.to_string()).unwrap_or_default()
}
