//! Random openings for rules of which nothing is known.

use std::time::Instant;

use tabiya_fairy::{Engine, Game, Move, Position, Variant};
use tabiya_search::{Control, Limits, Verdict};

use super::dice::Dice;

const PLIES: usize = 4;
const ATTEMPTS: usize = 24;
/// Enough to see a piece or the game lost by force in a few moves.
const NODES: u64 = 2_000;
/// The most centipawns by which a side may lead in an opening that is taken at once.
const EVEN: u32 = 60;

/// The first random opening that a short search finds even, or else the evenest. If none can be
/// judged, or each ends the game, it has no moves.
pub fn generate(variant: &Variant, dice: &mut Dice) -> Game {
    // Other variants throw no die here, so that their openings do not depend on this rule.
    let seed = if variant.is_shuffled() { dice.below(u32::MAX as usize) } else { 0 };
    let start = variant.seeded_start(seed as u64);
    let mut best = (u32::MAX, Game::new(start.clone()));
    let Ok(mut judge) = Engine::new(1) else { return best.1 };
    for game in (0..ATTEMPTS).filter_map(|_| attempt(&start, dice)) {
        let decision = judge.search(&game, &Limits::nodes(NODES), Control::new(&Instant::now()));
        if let Verdict::Centipawns(lead) = decision.score().verdict()
            && lead.unsigned_abs() < best.0
        {
            best = (lead.unsigned_abs(), game);
        }
        if best.0 <= EVEN {
            break;
        }
    }
    best.1
}

fn attempt(start: &Position, dice: &mut Dice) -> Option<Game> {
    let mut game = Game::new(start.clone());
    for _ in 0..PLIES {
        game.play(choose(game.position(), dice)?).ok()?;
    }
    game.outcome().is_none().then_some(game)
}

/// The king stays at home if anything else can move.
fn choose(position: &Position, dice: &mut Dice) -> Option<Move> {
    let mut moves = position.legal_moves();
    let is_kings = |mv: &Move| position.king(position.turn()) == Some(mv.from());
    if !moves.iter().all(is_kings) {
        moves.retain(|mv| !is_kings(mv));
    }
    // The generator's order may change, and a seed's openings should not.
    moves.sort_by_cached_key(Move::to_string);
    moves.get(dice.below(moves.len())).copied()
}
