//! Making each level lose as much as people of its rating do.

use tabiya_engine::people::{CALIBRATED, Model};
use tabiya_engine::{Candidates, Engine, Level, OutOfMemory};

use super::Corpus;

/// Fewer moves say too little about how much people lose.
const LEAST_MOVES: usize = 500;
/// Beyond these, a level would no longer play as people do.
const PENALTIES: [f32; 2] = [-0.05, 0.5];

/// Sets the model's penalty at each calibrated rating, from up to `count` moves by people of about that rating. It
/// returns the ratings that had too few, and keep their penalty. `on_move` is called for each move.
///
/// # Errors
/// If there is not enough memory for the searches.
pub fn calibrate(
    model: &mut Model,
    corpus: &Corpus,
    count: usize,
    seed: u64,
    on_move: impl Fn() + Sync,
) -> Result<Vec<u32>, OutOfMemory> {
    let (shared, mut lacking) = (std::sync::Arc::new(model.clone()), Vec::new());
    for (penalty, rating) in model.penalty.iter_mut().zip(CALIBRATED) {
        let (level, places) =
            (Level::new(rating).expect("a knot"), corpus.near(rating, count, seed));
        if places.len() < LEAST_MOVES {
            lacking.push(rating);
            continue;
        }
        let start = || {
            let mut engine = Engine::new(1)?;
            engine.settings.people = Some(shared.clone());
            Ok(engine)
        };
        let cases = corpus.visit(&places, start, |engine, turn| {
            on_move();
            let candidates = engine.candidates(level, &turn.game, turn.played)?;
            Some((candidates.loss(turn.played)?, candidates))
        })?;
        *penalty = matching_penalty(&Vec::from_iter(cases.into_iter().flatten()));
    }
    Ok(lacking)
}

/// Each case has what a person lost, and what the level would choose from.
fn matching_penalty(cases: &[(f32, Candidates)]) -> f32 {
    let [mut low, mut high] = PENALTIES;
    for _ in 0..16 {
        let penalty = f32::midpoint(low, high);
        let excess = cases.iter().map(|(lost, it)| f64::from(it.expected_loss(penalty) - lost));
        [low, high] = if excess.sum::<f64>() > 0.0 { [penalty, high] } else { [low, penalty] };
    }
    f32::midpoint(low, high)
}
