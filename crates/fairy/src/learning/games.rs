//! Self-play games, and the labelled positions that they give.

use std::time::Duration;

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use tabiya_chess::Color;
use tabiya_search::{Control, Limits, Score};

use crate::board::{Board, scramble};
use crate::self_play::MAX_PLIES;
use crate::{Engine, Game, Settings, Variant};

/// In centipawns: a lead for which 73% of the points are expected.
pub(super) const SCALE: f32 = 220.0;
/// How much of a label comes from the next half-move's, as in TD(λ).
const LAMBDA: f32 = 0.85;
const RANDOM_PLIES: std::ops::Range<usize> = 4..12;
/// A game ends once the searches have seen so many centipawns for so many half-moves.
const DECISIVE: (i32, usize) = (1_200, 4);

pub(super) fn expected_score(centipawns: f32) -> f32 {
    // An algebraic sigmoid, since `exp` may differ between platforms.
    let lead = centipawns / (2.0 * SCALE);
    0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
}

/// The slope of [`expected_score`], as a share of its steepest.
pub(super) fn slope(centipawns: f32) -> f32 {
    let lead = centipawns / (2.0 * SCALE);
    let root = (1.0 + lead * lead).sqrt();
    1.0 / (root * root * root)
}

/// The quiet positions of one game, each with the score that White came to expect.
pub(super) fn play(
    engine: &mut Engine,
    variant: &Variant,
    nodes: u64,
    seed: u64,
) -> Vec<(Board, f32)> {
    let mut game = random_opening(variant, seed);
    let mut limits = Limits::nodes(nodes.saturating_mul(8));
    limits.soft_nodes = Some(nodes);
    engine.new_game();
    engine.settings = Settings::default();
    let (first, mut scores) = (game.moves().len(), Vec::new());
    while game.moves().len() < MAX_PLIES && game.outcome().is_none() && !is_decided(&scores) {
        let decision = engine.search(&game, &limits, Control::new(&Duration::ZERO));
        let Some(mv) = decision.best_move() else { break };
        scores.push(game.position().turn().pick(decision.score(), -decision.score()));
        game.play_legal(mv);
    }
    let expected = |score: Score| expected_score(score.value() as f32);
    let mut label = match game.outcome() {
        Some(outcome) => outcome.winner.map_or(0.5, |it| f32::from(it == Color::White)),
        None => scores.last().map_or(0.5, |&it| expected(it)),
    };
    let mut labelled = Vec::new();
    for (ply, &score) in scores.iter().enumerate().rev() {
        label = LAMBDA * label + (1.0 - LAMBDA) * expected(score);
        let (position, mv) = (&game.positions()[first + ply], game.moves()[first + ply]);
        let is_noisy = position.is_check() || position.is_capture(mv) || mv.promotion().is_some();
        if !is_noisy && !score.is_decisive() {
            labelled.push((position.board, label));
        }
    }
    labelled
}

fn random_opening(variant: &Variant, seed: u64) -> Game {
    let (mut game, mut dice) =
        (Game::new(variant.seeded_start(seed)), Pcg64::seed_from_u64(scramble(seed)));
    // On a small board a few moves decide the game.
    let plies = dice.random_range(RANDOM_PLIES) * usize::from(variant.ranks().min(8)) / 8;
    for _ in 0..plies {
        let Some(&mv) = game.position().legal_moves().choose(&mut dice) else { break };
        game.play_legal(mv);
    }
    game
}

fn is_decided(scores: &[Score]) -> bool {
    let (lead, plies) = DECISIVE;
    scores.len().checked_sub(plies).is_some_and(|from| {
        [1, -1].iter().any(|sign| scores[from..].iter().all(|it| sign * it.value() >= lead))
    })
}
