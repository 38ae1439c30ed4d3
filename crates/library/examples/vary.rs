//! Makes many distinct games of a few, for `bench/library.py`: `vary COUNT < games.pgn > many.pgn`.
//!
//! After the first round, each copy has other names and another year, and leaves its original at a
//! random move past the eighth, to go on at random for as long.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use rand::prelude::*;
use rand_pcg::Pcg64;
use tabiya_chess::pgn::{NodeId, Reader, Tree};

fn main() -> Result<(), Box<dyn Error>> {
    let count: usize = std::env::args().nth(1).ok_or("how many games?")?.parse()?;
    let games: Vec<Tree> = Reader::new(io::stdin()).flatten().collect();
    let (mut rng, mut out) = (Pcg64::seed_from_u64(1), BufWriter::new(io::stdout().lock()));
    for (number, game) in games.iter().cycle().take(count).enumerate() {
        let mut copy = game.clone();
        if number >= games.len() {
            vary(&mut copy, number / games.len(), &mut rng);
        }
        copy.tags_mut().set("Round", number % games.len());
        write!(out, "{copy}")?;
    }
    Ok(out.flush()?)
}

fn vary(game: &mut Tree, round: usize, rng: &mut Pcg64) {
    for tag in ["White", "Black"] {
        let name = format!("{}r{round}", game.tags().get(tag).unwrap_or("?"));
        game.tags_mut().set(tag, name);
    }
    game.tags_mut().set("Date", format!("{}.06.15", 1990 + round));
    let line: Vec<NodeId> = game.main_line().collect();
    if line.len() <= 16 {
        return;
    }
    let kept = rng.random_range(16..line.len());
    let mut node = line[kept - 1];
    game.remove(line[kept]);
    for &old in &line[kept..] {
        let Some(&mv) = game.board(node).legal_moves().choose(rng) else { break };
        let notes = game.annotations(old).clone();
        node = game.add(node, mv).expect("it is legal");
        *game.annotations_mut(node) = notes;
    }
}
