//! Plays seeded random games and prints each as a line of JSON, for comparison with other programs.
//!
//! `cargo run --example random_games -- FILE.ini GAMES PLIES SEED [BUILT-IN...]`

use std::error::Error;
use std::io::{self, Write};
use std::{env, fs};

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use tabiya_fairy::{Catalog, Game, Move, Position};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [file, games, plies, seed, built_in @ ..] = &arguments[..] else {
        return Err("usage: random_games FILE.ini GAMES PLIES SEED [BUILT-IN...]".into());
    };
    let text = fs::read_to_string(file)?;
    let catalog = if text.is_empty() { Catalog::built_in() } else { Catalog::parse(file, &text)? };
    let mut dice = Pcg64::seed_from_u64(seed.parse()?);
    for name in built_in.iter().map(String::as_str).chain(catalog.names_in_file()) {
        let variant = match catalog.variant(name) {
            Ok(variant) => variant,
            Err(error) => {
                writeln!(io::stdout(), "{}", json!({"variant": name, "error": error.to_string()}))?;
                continue;
            }
        };
        for _ in 0..games.parse()? {
            let start = variant.seeded_start(if variant.is_shuffled() { dice.random() } else { 0 });
            writeln!(io::stdout(), "{}", play(start, plies.parse()?, &mut dice)?)?;
        }
    }
    Ok(())
}

fn play(start: Position, plies: usize, dice: &mut Pcg64) -> Result<Value, Box<dyn Error>> {
    let (mut game, mut turns) = (Game::new(start), Vec::new());
    let is_restless = dice.random_ratio(1, 8);
    loop {
        let position = game.position();
        let legal = position.legal_moves();
        let goes_on = game.outcome().is_none() && turns.len() < plies;
        let choice = choose(&game, &legal, is_restless, dice).filter(|_| goes_on);
        turns.push(json!({
            "fen": position.fen(),
            "legal": legal.iter().map(Move::to_string).collect::<Vec<_>>(),
            "move": choice.map(|mv| mv.to_string()),
            "san": choice.map(|mv| position.san(mv)).transpose()?,
        }));
        let Some(mv) = choice else {
            let (name, start) = (position.variant().name(), position.variant().start().fen());
            return Ok(
                json!({"variant": name, "start": start, "turns": turns, "outcome": game.outcome()}),
            );
        };
        game.play(mv)?;
    }
}

/// Even chances would seldom castle, promote or repeat. A restless game likes to take moves back.
fn choose(game: &Game, legal: &[Move], is_restless: bool, dice: &mut Pcg64) -> Option<Move> {
    let position = game.position();
    let own_last = game.moves().iter().nth_back(1);
    let weight = |mv: &Move| match mv {
        _ if is_restless
            && own_last.is_some_and(|it| (it.from(), it.to()) == (mv.to(), mv.from())) =>
        {
            60
        }
        _ if mv.castling().is_some() => 40,
        _ if mv.dropped().is_some() => 1,
        _ if position.is_capture(*mv) && position.piece_at(mv.to()).is_none() => 40,
        _ if position.is_capture(*mv) || mv.promotion().is_some() => 4,
        _ if position.king(position.turn()) == Some(mv.from()) => 1,
        _ => 2_u32,
    };
    legal.choose_weighted(dice, weight).ok().copied()
}
