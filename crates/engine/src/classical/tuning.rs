//! The hand-written evaluation as a linear model, for a tuner to fit.

use tabiya_chess::{Color, Position};

use super::board::Board;
use super::endgame::{FULL_CHANCES, winning_chances};
use super::trace::Trace;
use super::weight::{Group, Tapered, Term};
use super::weights::{COUNT, GROUPS, VALUES};

/// A middlegame and an endgame value, in centipawns.
pub type Weight = [f32; 2];

/// The weights that the engine was built with.
pub fn weights() -> Vec<Weight> {
    VALUES.iter().map(|value| [value.middlegame() as f32, value.endgame() as f32]).collect()
}

/// The places of the weights that must keep their values. Mop-up guides play in positions that are
/// won whatever it says, so results can teach it nothing but noise.
pub fn fixed_places() -> impl Iterator<Item = usize> {
    let groups = GROUPS.iter().filter(|group| group.term == Term::MopUp);
    groups.flat_map(|group| group.start..group.start + group.length)
}

/// What the evaluation sees in a position, apart from the weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Features {
    /// Each weight's place, and how much more often White has its feature than Black.
    counts: Box<[(u16, i16)]>,
    /// How much the middlegame and endgame sums count if the latter favours White, and if it
    /// favours Black.
    shares: [[f32; 2]; 2],
}

impl Features {
    /// Traces the evaluation of a position.
    pub fn of(position: &Position) -> Features {
        let board = Board::new(position);
        let Trace([white, black]) = Trace::of(&board);
        let counts = (0..COUNT).map(|place| (place as u16, (white[place] - black[place]) as i16));
        let middlegame_share = board.phase() as f32 / Tapered::OPENING_PHASE as f32;
        let shares = |leader| match winning_chances(&board, leader) as f32 / FULL_CHANCES as f32 {
            0.0 => [0.0; 2],
            chances => [middlegame_share, (1.0 - middlegame_share) * chances],
        };
        Features {
            counts: counts.filter(|&(_, count)| count != 0).collect::<Vec<_>>().as_slice().into(),
            shares: Color::ALL.map(shares),
        }
    }

    /// The features that do not cancel: each one's place among the weights, and White's surplus.
    pub fn counts(&self) -> impl Iterator<Item = (usize, f32)> {
        self.counts.iter().map(|&(place, count)| (place.into(), count.into()))
    }

    /// The evaluation for White under `weights`, and how much the two halves of a weight count in it.
    ///
    /// # Panics
    /// If there are fewer weights than [`weights`] gives.
    pub fn evaluate(&self, weights: &[Weight]) -> (f32, [f32; 2]) {
        let [middlegame, endgame] = self.counts().fold([0.0; 2], |sum, (place, count)| {
            [sum[0] + weights[place][0] * count, sum[1] + weights[place][1] * count]
        });
        let shares = self.shares[usize::from((endgame, middlegame) <= (0.0, 0.0))];
        (middlegame * shares[0] + endgame * shares[1], shares)
    }
}

/// The text of the engine's `weights.rs`, with `weights` rounded in place of the present ones.
///
/// # Panics
/// If there are fewer weights than [`weights`] gives.
pub fn source(weights: &[Weight]) -> String {
    let groups: Vec<String> = GROUPS.iter().map(|group| group_source(group, weights)).collect();
    format!(
        "//! The value of each feature in centipawns, as (middlegame, endgame).\n\
         //!\n\
         //! `tabiya train classical` writes this file.\n\n\
         use super::weight::{{Group, Tapered, Term, weights}};\n\n\
         weights! {{\n{}}}\n",
        groups.join("\n")
    )
}

fn group_source(group: &Group, weights: &[Weight]) -> String {
    let pair = |&[middlegame, endgame]: &Weight| {
        format!("({}, {})", middlegame.round() as i16, endgame.round() as i16)
    };
    let pairs: Vec<String> = weights[group.start..][..group.length].iter().map(pair).collect();
    let list = if pairs.len() <= 4 {
        pairs.join(", ")
    } else {
        let board = |squares: &[String]| {
            squares.chunks(8).map(|row| format!("        {},\n", row.join(", "))).collect()
        };
        format!("\n{}    ", pairs.chunks(64).map(board).collect::<Vec<String>>().join("\n"))
    };
    format!("    ///{}\n    {} in {:?} = [{list}];\n", group.description, group.name, group.term)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn linear_model_equals_the_evaluation() {
        for game in crate::bench::games() {
            let modelled = Features::of(game.position()).evaluate(&weights()).0;
            assert!((modelled - crate::explain(game.position()).total as f32).abs() < 2.0);
        }
    }

    #[test]
    fn present_weights_are_written_as_their_file() {
        assert_eq!(source(&weights()), include_str!("weights.rs"));
    }
}
