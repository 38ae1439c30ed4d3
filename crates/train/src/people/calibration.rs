//! Making each level lose as much as people of its rating do.

use tabiya_engine::people::{KNOTS, Model};
use tabiya_engine::{Candidates, Engine, Level, OutOfMemory};

use super::Corpus;

/// Fewer moves say too little about how much people lose.
const LEAST_MOVES: usize = 500;
/// Beyond these, a level would no longer play as people do.
const CARES: [f32; 2] = [-0.05, 0.5];

/// Sets the model's care at each knot, from up to `count` moves by people of about that rating. It
/// returns the ratings that had too few, and keep their care. `on_move` is called for each move.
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
    for (care, rating) in model.care.iter_mut().zip(KNOTS) {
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
        *care = matching_care(&Vec::from_iter(cases.into_iter().flatten()));
    }
    Ok(lacking)
}

/// Each case has what a person lost, and what the level would choose from.
fn matching_care(cases: &[(f32, Candidates)]) -> f32 {
    let [mut low, mut high] = CARES;
    for _ in 0..16 {
        let care = f32::midpoint(low, high);
        let excess = cases.iter().map(|(lost, it)| f64::from(it.expected_loss(care) - lost));
        *if excess.sum::<f64>() > 0.0 { &mut low } else { &mut high } = care;
    }
    f32::midpoint(low, high)
}
