//! Runs: the positions that stay together, and in order, when an epoch is shuffled.

use super::Settings;
use super::dataset::Examples;
use super::example::Example;

/// The most positions in a run.
const LENGTH: usize = 256;
/// Neighbours in a game have nearly the same inputs and label, and teach little more together than
/// one does. So a run takes one position in so many, and leaves those between to other runs.
const STRIDE: usize = 3;

/// A division of examples into runs.
#[derive(Clone, Copy, Debug)]
pub struct Runs<'e> {
    examples: &'e Examples,
    length: usize,
    stride: usize,
}

impl<'e> Runs<'e> {
    /// Only relabelling needs an order. Otherwise each position is a run.
    pub fn new(examples: &'e Examples, settings: Settings) -> Runs<'e> {
        let (length, stride) = if settings.relabel {
            (LENGTH.min(1 << settings.batch.ilog2()), STRIDE)
        } else {
            (1, 1)
        };
        Runs { examples, length, stride }
    }

    /// None of them is empty.
    pub fn count(self) -> usize {
        let (examples, span) = (self.examples.count(), self.length * self.stride);
        examples / span * self.stride + (examples % span).min(self.stride)
    }

    /// How many fit a batch of so many positions.
    pub fn in_batch(self, batch: usize) -> usize {
        batch / self.length
    }

    /// Its last example has no next.
    #[inline(always)]
    pub fn get(self, number: usize) -> impl Iterator<Item = Example> {
        let Runs { examples, length, stride } = self;
        let start = number / stride * length * stride;
        let end = (start + length * stride).min(examples.count());
        (start + number % stride..end).step_by(stride).map(move |index| {
            let add_link = |sum: u8, at| match examples.get(at).plies_to_next {
                0 => None,
                plies => sum.checked_add(plies),
            };
            let has_next = index + stride < end;
            let plies = has_next.then(|| (index..index + stride).try_fold(0, add_link));
            let mut example = examples.get(index);
            example.plies_to_next = plies.flatten().unwrap_or(0);
            example
        })
    }
}

#[cfg(test)]
mod tests {
    use tabiya_chess::Position;

    use super::*;

    /// The runs of two, as each example's place and its distance to the next.
    fn runs(links: &[u8]) -> Vec<Vec<(u8, u8)>> {
        let mut examples = Examples::default();
        for (place, &plies) in links.iter().enumerate() {
            let mut example = Example::new(&Position::START, place as f32 / 100.0).unwrap();
            example.plies_to_next = plies;
            examples.push(example);
        }
        let runs =
            Runs::new(&examples, Settings { relabel: true, batch: 2, ..Settings::default() });
        let describe = |it: Example| ((it.target() * 100.0).round() as u8, it.plies_to_next);
        (0..runs.count()).map(|number| runs.get(number).map(describe).collect()).collect()
    }

    #[test]
    fn every_position_is_in_one_run_and_links_only_within_its_game() {
        let expected = [
            vec![(0, 4), (3, 0)],
            vec![(1, 0), (4, 0)],
            vec![(2, 0), (5, 0)],
            vec![(6, 0)],
            vec![(7, 0)],
        ];
        assert_eq!(runs(&[1, 2, 1, 0, 1, 1, 1, 0]), expected);
    }
}
