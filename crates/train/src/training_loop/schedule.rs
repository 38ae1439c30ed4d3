//! How the loop grows with its data: the nodes, the generations, the window, the steps and the shape.

use tabiya_nnue::Shape;

use super::ledger::Ledger;
use super::{Generation, Outcome, Settings};
use crate::data::Labels;
use crate::nnue::{self, Dataset, SettingsError};

/// The positions that a trained start is taken to have learnt from. The shipped one has somewhat more.
const TRAINED_START: u64 = 500_000_000;
/// With this much experience, a network knows what positions are worth in shallow games. What it
/// lacks is their worth in better ones.
const MATURE: u64 = 150_000_000;
/// A deep match has so many times self-play's nodes.
const DEEP_MATCH_FACTOR: u64 = 25;
/// A smaller generation would leave time for too few deep games.
const FEWEST_FOR_DEEP_MATCH: u64 = 1_000_000;
/// Playouts start from the deep matches of so many generations.
const PLAYOUT_PARENTS: usize = 4;
/// On disk, with its share of its game's header.
const POSITION_BYTES: u64 = 5;
const FEWEST_POSITIONS: u64 = 20_000;

/// From so many quiet positions in the window: the width, the output buckets, the king buckets and
/// the hidden units. The last one's file is just under 8 MB.
const LADDER: [(usize, [usize; 4]); 7] = [
    (0, [64, 1, 1, 0]),
    (1_000_000, [128, 8, 1, 0]),
    (40_000_000, [128, 8, 4, 0]),
    (70_000_000, [192, 8, 4, 0]),
    (120_000_000, [256, 8, 4, 0]),
    (250_000_000, [256, 8, 8, 0]),
    (600_000_000, [256, 8, 12, 0]),
];

/// The positions that the best network has behind it, once the current generation's are added.
fn experience(ledger: &Ledger) -> u64 {
    ledger.start.map_or(0, |_| TRAINED_START) + ledger.imported_since(0) + ledger.positions_before()
}

/// A weak network learns most from many shallow games, and a strong one needs deeper ones to find
/// its errors. This is 100 at 100 million positions, and doubles with sixteen times the data.
pub fn nodes(settings: &Settings, ledger: &Ledger) -> u64 {
    let millions = (experience(ledger) as f64 / 1e6).max(5.0);
    settings.nodes.unwrap_or(10 * (3.2 * millions.sqrt().sqrt()).round() as u64)
}

/// The best network's nodes in a match. Deeper games are a better test, where there is time for
/// enough of them.
pub fn test_nodes(current: &Generation) -> u64 {
    let usual = (current.positions / 1_000_000).clamp(1, 3);
    current.nodes.saturating_mul(if current.has_deep_match { DEEP_MATCH_FACTOR } else { usual })
}

pub fn wants_deep_match(ledger: &Ledger) -> bool {
    experience(ledger) >= MATURE && ledger.current.positions >= FEWEST_FOR_DEEP_MATCH
}

/// Whether to finish the best network, and not train on the window. Training teaches a mature network
/// less and less, and undoes its finishing. So each way goes on for as long as it seems to pay.
pub fn is_finishing(settings: &Settings, ledger: &Ledger) -> bool {
    let is_due = match ledger.generations.last() {
        Some(last) if !last.has_deep_match => false,
        // The first had no deep games to learn from, and so shows nothing.
        Some(last) if last.number == 1 && last.is_finishing => true,
        Some(last) if last.is_promising() => last.is_finishing,
        Some(last) => !last.is_finishing,
        None => ledger.began_as_shipped && quota(settings, ledger) >= FEWEST_FOR_DEEP_MATCH,
    };
    is_due && !settings.asks_for_training()
}

/// Whether self-play is to be playouts, if there are deep games to start them from.
pub fn wants_playouts(settings: &Settings, ledger: &Ledger) -> bool {
    settings.nodes.is_none() && !ledger.current.is_finishing
}

/// The generations from whose deep matches playouts start.
pub fn parents_of_playouts(ledger: &Ledger) -> impl Iterator<Item = u32> {
    let latest = &ledger.generations[ledger.generations.len().saturating_sub(PLAYOUT_PARENTS)..];
    latest.iter().filter(|it| it.has_deep_match).map(|it| it.number)
}

/// How to learn the results of so many positions from deep matches. Results are noisy, so the
/// steps are tiny, and only what many games agree on is learnt.
pub fn deep_results(training: nnue::Settings, positions: usize) -> nnue::Settings {
    let learning_rate = (0.015 / (positions as f32).sqrt()).min(0.000_02);
    nnue::Settings { epochs: 1, batch: 2_048, learning_rate, ..training }
}

/// The positions to play in the current generation. Each adds a share to the data, since a gain
/// that is too small cannot be shown in the time that its match has.
pub fn quota(settings: &Settings, ledger: &Ledger) -> u64 {
    let usual = (experience(ledger) / 50).max(ledger.positions_before() / 3).max(FEWEST_POSITIONS);
    let most = (capacity(settings) / 2).min(ledger.disk / generation_bytes(3));
    // New data from elsewhere stands in for games, but for those that pay for the match.
    let (wanted, fresh) = (
        settings.positions.unwrap_or(usual).min(most),
        ledger.imported_since(ledger.current.number),
    );
    wanted.saturating_sub(fresh).max(wanted / 2).max(1)
}

/// The room that a generation's games take, with those of its match.
pub fn generation_bytes(quota: u64) -> u64 {
    quota * POSITION_BYTES * 5 / 4
}

/// The most quiet positions that fit the memory.
pub fn capacity(settings: &Settings) -> u64 {
    settings.memory / Dataset::POSITION_BYTES as u64
}

/// The positions to train on. The older half of all that a network has seen came from weaker ones.
pub fn window(ledger: &Ledger) -> u64 {
    let fresh = ledger.current.positions + ledger.imported_since(ledger.current.number);
    fresh.max((experience(ledger) + ledger.current.positions) / 2)
}

/// Results tie the scores to their scale, which a young network has yet to find. A mature one looks
/// less far ahead in shallow games, which would undo what deep ones have taught it. Playouts see too
/// little in one move for that.
pub fn labels(settings: &Settings, ledger: &Ledger) -> Labels {
    let usual = (0.2 / (experience(ledger) as f32 / 1e6).sqrt()).clamp(0.02, 0.15);
    let labels =
        Labels { result_weight: settings.result_weight.unwrap_or(usual), ..Labels::default() };
    let is_cautious = experience(ledger) >= MATURE && !ledger.current.has_playouts;
    if is_cautious { Labels { lambda: 0.5, ..labels } } else { labels }
}

/// Refuses settings that no network, or none that starts from `best`, could be trained with.
pub fn check(settings: &Settings, best: Option<Shape>) -> Result<(), SettingsError> {
    let mut training = shaped(settings, best.map_or(LADDER[0].1, sizes));
    training.learning_rate = settings.learning_rate.unwrap_or(training.learning_rate);
    training.labels.result_weight = settings.result_weight.unwrap_or_default();
    training.check(best).map(drop)
}

/// The shape of a random start.
pub fn first_shape(settings: &Settings) -> Result<Shape, SettingsError> {
    shaped(settings, LADDER[0].1).check(None)
}

/// How to train a candidate from the `best` network on so many positions.
pub fn training(
    settings: &Settings,
    ledger: &Ledger,
    best: Shape,
    positions: usize,
) -> Result<nnue::Settings, SettingsError> {
    let rung = LADDER.iter().rfind(|rung| positions >= rung.0).map_or(LADDER[0].1, |rung| rung.1);
    // After a larger shape has failed, the old one gets its turn.
    let last = ledger.trainings().next_back();
    let has_failed = last.is_some_and(|it| it.is_grown && it.outcome != Outcome::Promoted);
    let mut wanted = sizes(best);
    if !has_failed {
        wanted = std::array::from_fn(|place| wanted[place].max(rung[place]));
    }
    let mut training = shaped(settings, wanted);
    let share = window_share(ledger, positions);
    training.relabel = ledger.current.has_playouts;
    // An epoch of relabelling is three passes over the games already.
    training.epochs = if training.relabel { 1 } else { 2 };
    training.weight_decay = 0.2 * share;
    training.batch = (positions / 400).next_power_of_two().clamp(256, 8_192);
    training.learning_rate = settings.learning_rate.unwrap_or_else(|| learning_rate(ledger, share));
    training.labels = labels(settings, ledger);
    training.seed = ledger.series().into();
    training.check(Some(best)).map(|_| training)
}

/// The less of a network's experience is in the window, the less it may change, and forget.
fn window_share(ledger: &Ledger, positions: usize) -> f32 {
    let experience = (experience(ledger) + ledger.current.positions).max(FEWEST_POSITIONS);
    (positions as f32 / experience as f32).min(1.0)
}

fn learning_rate(ledger: &Ledger, share: f32) -> f32 {
    // Each failure halves the steps, and each promotion wins a half of that back.
    let backoff = ledger.trainings().fold(1.0_f32, |factor, it| match it.outcome {
        Outcome::Promoted => (factor * std::f32::consts::SQRT_2).min(1.0),
        Outcome::Rejected | Outcome::Diverged if !it.is_grown => (factor / 2.0).max(1.0 / 16.0),
        _ => factor,
    });
    // Large steps leave noise in the rare inputs' weights, and an experienced network loses more
    // by that than it learns.
    let largest = (1e5 / experience(ledger) as f32).min(0.005 * libm::powf(share, 0.75));
    largest * backoff
}

fn sizes(shape: Shape) -> [usize; 4] {
    [shape.width().next_multiple_of(32), shape.buckets(), shape.king_buckets(), shape.hidden()]
}

fn shaped(
    settings: &Settings,
    [width, buckets, king_buckets, hidden]: [usize; 4],
) -> nnue::Settings {
    nnue::Settings {
        width: settings.width.unwrap_or(width),
        buckets,
        king_buckets: settings.king_buckets.unwrap_or(king_buckets),
        hidden: settings.hidden.unwrap_or(hidden),
        ..nnue::Settings::default()
    }
}

#[cfg(test)]
mod tests {
    use tabiya_nnue::Network;

    use super::*;

    fn from_trained_start(has_playouts: bool) -> nnue::Settings {
        let mut ledger = Ledger::new(1, Some(7));
        ledger.current.has_playouts = has_playouts;
        training(&Settings::default(), &ledger, Network::shipped().shape(), 100_000_000).unwrap()
    }

    #[test]
    fn playouts_are_relabelled_and_searched_games_are_not() {
        assert_eq!([true, false].map(|it| from_trained_start(it).relabel), [true, false]);
    }

    #[test]
    fn shipped_network_is_finished_first_and_each_way_goes_on_while_it_pays() {
        let mut ledger = Ledger { began_as_shipped: true, ..Ledger::new(1, Some(7)) };
        let (ahead, behind) = ([0, 0, 9, 1, 0], [0, 1, 9, 0, 0]);
        let ways = [behind, ahead, behind, ahead, behind, ahead].map(|pentanomial| {
            let is_finishing = is_finishing(&Settings::default(), &ledger);
            let current = &mut ledger.current;
            (current.is_finishing, current.pentanomial) = (is_finishing, pentanomial);
            current.has_deep_match = true;
            ledger.conclude(Outcome::Undecided);
            is_finishing
        });
        assert_eq!(ways, [true, true, true, false, false, true]);
    }

    #[test]
    fn network_is_trained_if_it_is_the_users_own_or_is_to_grow_or_has_few_games() {
        let shipped = Ledger { began_as_shipped: true, ..Ledger::new(1, Some(7)) };
        let usual = Settings::default;
        assert!(!is_finishing(&usual(), &Ledger::new(1, Some(7))));
        assert!(!is_finishing(&Settings { width: Some(512), ..usual() }, &shipped));
        assert!(!is_finishing(&Settings { positions: Some(50_000), ..usual() }, &shipped));
    }

    #[test]
    fn finishing_in_between_changes_neither_trainings_steps_nor_the_old_shapes_turn() {
        let (mut ledger, best) = (Ledger::new(1, Some(7)), Network::shipped().shape());
        let next = |ledger: &Ledger| {
            let next = training(&Settings::default(), ledger, best, 700_000_000).unwrap();
            (next.king_buckets, next.learning_rate)
        };
        assert_eq!(next(&ledger), (12, 0.000_2));
        ledger.current.is_grown = true;
        ledger.conclude(Outcome::Undecided);
        ledger.current.is_finishing = true;
        ledger.conclude(Outcome::Rejected);
        assert_eq!(next(&ledger), (8, 0.000_2));
    }

    #[test]
    fn trained_network_takes_small_steps_even_with_a_large_window() {
        assert_eq!(from_trained_start(true).learning_rate, 0.000_2);
    }
}
