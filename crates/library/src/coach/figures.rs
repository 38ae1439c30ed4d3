//! How much one kind of error costs, and whether that is more than chance.

use std::collections::BTreeSet;

/// No habit is claimed from fewer mistakes, or from fewer games with one.
const LEAST_CASES: usize = 5;
const LEAST_GAMES: usize = 4;
/// A motif is a habit if it comes up in one of so many games.
const RECURRENCE: usize = 8;
/// A rate stands out if it is so many standard errors above that of the other moves.
pub const SIGNIFICANCE: f64 = 2.0;

json_types! {
    /// The mistakes and blunders of one kind, or among one kind of move.
    pub struct Figure {
        /// A motif's, a phase's or an opening's name.
        pub name: String,
        /// A heading for it.
        pub title: String,
        /// The games in its sample. For a motif, those in which it came up.
        pub games: usize,
        /// The player's moves in its sample.
        pub moves: usize,
        /// The points of winning chances that its mistakes lost together.
        pub cost: f64,
        /// Whether there are enough cases to call it a habit.
        pub is_habit: bool,
        /// The indices of its mistakes, the worst first.
        pub mistakes: Vec<usize>,
    }
}

/// One of the player's moves.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub game: usize,
    /// Its index among the mistakes, and what it lost.
    pub mistake: Option<(usize, f64)>,
}

impl Figure {
    /// Of some of the moves of `all`. It is a habit if they go wrong more often than the others.
    pub(super) fn of_moves(name: &str, title: &str, some: &[Sample], all: &[Sample]) -> Figure {
        let figure = Figure::new(name, title, some);
        let errors = all.iter().filter(|it| it.mistake.is_some()).count() as f64;
        let (own, moves, others) =
            (figure.mistakes.len() as f64, some.len() as f64, (all.len() - some.len()) as f64);
        let rate = errors / all.len() as f64;
        let excess = own / moves - (errors - own) / others;
        let stands_out =
            excess >= SIGNIFICANCE * (rate * (1.0 - rate) * (1.0 / moves + 1.0 / others)).sqrt();
        Figure { is_habit: stands_out && excess > 0.0 && has_enough_cases(some), ..figure }
    }

    /// Of the mistakes that have one cause. It is a habit if they recur.
    pub(super) fn of_cause(name: &str, title: &str, cases: &[Sample], all: &[Sample]) -> Figure {
        let figure = Figure::new(name, title, cases);
        let recurs = figure.games * RECURRENCE >= games(all.iter());
        Figure { is_habit: recurs && has_enough_cases(cases), moves: all.len(), ..figure }
    }

    fn new(name: &str, title: &str, samples: &[Sample]) -> Figure {
        let mut mistakes: Vec<(usize, f64)> = samples.iter().filter_map(|it| it.mistake).collect();
        mistakes.sort_by(|a, b| b.1.total_cmp(&a.1));
        Figure {
            name: name.into(),
            title: title.into(),
            games: games(samples.iter()),
            moves: samples.len(),
            cost: mistakes.iter().fold(0.0, |sum, it| sum + it.1).round(),
            is_habit: false,
            mistakes: mistakes.iter().map(|it| it.0).collect(),
        }
    }
}

fn games<'a>(samples: impl Iterator<Item = &'a Sample>) -> usize {
    samples.map(|it| it.game).collect::<BTreeSet<_>>().len()
}

fn has_enough_cases(samples: &[Sample]) -> bool {
    let cases = || samples.iter().filter(|it| it.mistake.is_some());
    cases().count() >= LEAST_CASES && games(cases()) >= LEAST_GAMES
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten moves in each of so many games, of which the first few are mistakes.
    fn moves(games: std::ops::Range<usize>, mistakes: usize) -> Vec<Sample> {
        let sample =
            |game, index| Sample { game, mistake: (index < mistakes).then_some((0, 20.0)) };
        games.flat_map(|game| (0..10).map(move |index| sample(game, index))).collect()
    }

    #[test]
    fn habit_needs_enough_cases_in_enough_games_and_a_rate_that_stands_out() {
        let is_habit = |some: Vec<Sample>, others| {
            Figure::of_moves("", "", &some, &[some.clone(), others].concat()).is_habit
        };
        assert!(is_habit(moves(0..5, 4), moves(5..20, 1)));
        assert!(!is_habit(moves(0..2, 9), moves(5..20, 1)), "two bad games");
        assert!(!is_habit(moves(0..4, 1), moves(5..20, 0)), "four cases");
        assert!(!is_habit(moves(0..5, 4), moves(5..20, 3)), "much like the rest");
        assert!(!is_habit(moves(0..5, 4), Vec::new()), "nothing to compare with");
    }
}
