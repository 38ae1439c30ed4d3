//! Labels from the network in training, in place of those from the one that played.
//!
//! A stored label looks a few half-moves ahead, and then trusts the player's network, with all its
//! lasting errors. One that is made afresh passes on what has been learnt since, so that knowledge
//! travels back through whole games, and old games stay useful.

use super::example::Example;

/// Shallow games play endings too badly to judge them by. So the stored labels stand with so few
/// pieces, and give way to the new ones by the second number.
const PIECES: [f32; 2] = [10.0, 18.0];
/// The blunders of shallow games draw each label toward a draw, and relabelling would compound that.
/// So a new label gets this share of its position's score in addition.
const STRETCH: f32 = 0.07;

/// Makes TD(λ) returns for the examples of a run, from the last to the first.
#[derive(Clone, Copy, Debug)]
pub struct Relabelling {
    lambda: f32,
    /// The next example's expected result and its return, for its mover.
    next: Option<[f32; 2]>,
}

impl Relabelling {
    pub fn new(lambda: f32) -> Relabelling {
        Relabelling { lambda, next: None }
    }

    /// The label of the example before the last one, of which the network now says `expected`.
    #[inline(always)]
    pub fn label(&mut self, example: &Example, expected: f32) -> f32 {
        let (stored, plies) = (example.target(), example.plies_to_next);
        let Some([next, later]) = self.next.filter(|_| plies > 0) else {
            self.next = Some([expected, stored]);
            return stored;
        };
        let fresh = next + (later - next) * (0..plies).map(|_| self.lambda).product::<f32>();
        let fresh = if plies % 2 == 0 { fresh } else { 1.0 - fresh };
        let [few, many] = PIECES;
        let trust = ((example.pieces() as f32 - few) / (many - few)).clamp(0.0, 1.0);
        let label = stored + trust * (fresh - stored);
        self.next = Some([expected, label]);
        label + trust * stretch(expected)
    }
}

/// What [`STRETCH`] adds to an expected result.
#[inline(always)]
fn stretch(expected: f32) -> f32 {
    let expected = expected.clamp(0.001, 0.999);
    STRETCH * expected * (1.0 - expected) * libm::logf(expected / (1.0 - expected))
}

#[cfg(test)]
mod tests {
    use tabiya_chess::Position;

    use super::*;

    /// The labels of examples that each have a stored label, a distance to the next, and the
    /// network's opinion.
    fn labels<const N: usize>(position: Position, game: [(f32, u8, f32); N]) -> [f32; N] {
        let (mut relabelling, mut labels) = (Relabelling::new(0.5), [0.0; N]);
        for (label, (stored, plies, expected)) in labels.iter_mut().zip(game).rev() {
            let mut example = Example::new(&position, stored).unwrap();
            example.plies_to_next = plies;
            *label = (relabelling.label(&example, expected) * 1_000.0).round() / 1_000.0;
        }
        labels
    }

    #[test]
    fn label_blends_the_networks_later_opinions_and_ends_on_the_stored_one() {
        let game = [(0.0, 1, 0.5), (0.0, 2, 0.5), (0.9, 0, 0.7)];
        assert_eq!(labels(Position::START, game), [0.375, 0.75, 0.9]);
    }

    #[test]
    fn next_game_has_no_say() {
        assert_eq!(labels(Position::START, [(0.2, 0, 0.5), (0.9, 0, 0.9)]), [0.2, 0.9]);
    }

    #[test]
    fn ending_keeps_its_stored_label() {
        let ending = Position::from_fen("4k3/4p3/8/8/8/8/8/R3K3 w - -").unwrap();
        assert_eq!(labels(ending, [(0.8, 1, 0.9), (0.6, 0, 0.6)]), [0.8, 0.6]);
    }

    #[test]
    fn lead_that_holds_is_stretched() {
        assert_eq!(labels(Position::START, [(0.0, 2, 0.8), (0.8, 0, 0.8)]), [0.816, 0.8]);
    }
}
