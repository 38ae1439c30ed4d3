//! Playing weakly, in the way that people do.
//!
//! A level scores every move with a search of few nodes, so it misses long tactics on any machine.
//! It misjudges each score a little, and sometimes moves without looking at the replies. It never
//! overlooks a plain gain of material.

use std::ops::RangeInclusive;

use rand::Rng;
use tabiya_chess::{Game, Move, Position, cpu::Portable};
use tabiya_search::Line;

use crate::search::see;

/// A level's rating, then its [`Habits`]. Those between the rows are interpolated.
const LADDER: [(u32, Habits); 7] = [
    (400, Habits { nodes: 1, misjudgement: 310, carelessness: 390 }),
    (800, Habits { nodes: 140, misjudgement: 190, carelessness: 105 }),
    (1200, Habits { nodes: 1_200, misjudgement: 112, carelessness: 12 }),
    (1600, Habits { nodes: 4_500, misjudgement: 79, carelessness: 3 }),
    (2000, Habits { nodes: 11_000, misjudgement: 60, carelessness: 0 }),
    (2400, Habits { nodes: 32_000, misjudgement: 40, carelessness: 0 }),
    (2800, Habits { nodes: 200_000, misjudgement: 18, carelessness: 0 }),
];
/// In so many first moves it misjudges at least so much, to vary its openings.
const OPENING_VARIETY: (u32, u64) = (6, 40);
/// A capture that beats every quiet move by so many centipawns is plain to anyone.
const PLAIN_GAIN: i32 = 150;
/// From this rating on it knows how to mate a bare king, which takes so many nodes.
const TECHNIQUE: (u32, u64) = (1_000, 15_000);

/// A playing strength below the engine's own, as a rough Elo rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u32);

#[derive(Clone, Copy)]
struct Habits {
    /// For all moves together, after which the iteration is finished.
    nodes: u64,
    /// The most that a score is off, in centipawns. Small errors are commoner.
    misjudgement: u64,
    /// Moves in a thousand that are made without looking at the replies.
    carelessness: u64,
}

impl Level {
    /// The ratings that there are levels for.
    pub const RATINGS: RangeInclusive<u32> = LADDER[0].0..=LADDER[LADDER.len() - 1].0;

    /// The level with a rating, if it is among [`RATINGS`](Level::RATINGS).
    pub fn new(rating: u32) -> Option<Level> {
        Level::RATINGS.contains(&rating).then_some(Level(rating))
    }

    /// Its rating.
    pub fn rating(self) -> u32 {
        self.0
    }

    fn habits(self) -> Habits {
        let above = LADDER.iter().position(|row| row.0 >= self.0).unwrap_or(0).max(1);
        let ((low, weaker), (high, stronger)) = (LADDER[above - 1], LADDER[above]);
        let (climbed, left) = (u64::from(self.0 - low), u64::from(high - self.0));
        let between = |habit: fn(Habits) -> u64| {
            (habit(weaker) * left + habit(stronger) * climbed) / (climbed + left)
        };
        Habits {
            // Strength grows with the logarithm of the nodes, which their root is nearer to.
            nodes: between(|it| (10_000 * it.nodes).isqrt()).pow(2) / 10_000,
            misjudgement: between(|it| it.misjudgement),
            carelessness: between(|it| it.carelessness),
        }
    }

    /// How many lines to search, and for how many nodes.
    pub(crate) fn effort(self, position: &Position) -> (usize, u64) {
        let nodes = self.habits().nodes;
        let is_mating = self.0 >= TECHNIQUE.0 && !position.theirs().several();
        if is_mating { (1, nodes.max(TECHNIQUE.1)) } else { (usize::MAX, nodes) }
    }

    /// Chooses among the searched `lines`, which come best first. `glance` scores the same moves
    /// by the position just after them.
    pub(crate) fn choose(
        self,
        game: &Game,
        mut lines: Vec<Line<Move>>,
        glance: impl FnOnce() -> Vec<Line<Move>>,
        random: &mut impl Rng,
    ) -> Line<Move> {
        let (position, habits) = (game.position(), self.habits());
        if lines.len() == 1 || lines[0].score.is_win() || is_plain_gain(position, &lines) {
            return lines.swap_remove(0);
        }
        let is_careless = random.random_range(0..1_000) < habits.carelessness;
        let impressions = if is_careless { glance() } else { Vec::new() };
        let least = if position.move_number() <= OPENING_VARIETY.0 { OPENING_VARIETY.1 } else { 0 };
        let reach = habits.misjudgement.max(least) as i32 / 2;

        let mut appeal = |line: &Line<Move>| {
            // Even a careless player looks at what can take back.
            let is_quiet = !position.is_capture(line.moves[0]);
            let impression = impressions.iter().find(|it| is_quiet && it.moves[0] == line.moves[0]);
            let [one, other] = [(); 2].map(|()| random.random_range(-reach..=reach));
            impression.unwrap_or(line).score + one + other
        };
        let appeals = lines.iter().map(&mut appeal).enumerate();
        let (chosen, _) = appeals.max_by_key(|&(_, appeal)| appeal).expect("there are lines");
        lines.swap_remove(chosen)
    }
}

/// Whether the best line starts by taking material for nothing, as a recapture does.
fn is_plain_gain(position: &Position, lines: &[Line<Move>]) -> bool {
    let best_quiet = lines.iter().find(|line| !position.is_capture(line.moves[0]));
    see::see_at_least(Portable, position, lines[0].moves[0], 1)
        && best_quiet.is_none_or(|quiet| lines[0].score - quiet.score >= PLAIN_GAIN)
}
