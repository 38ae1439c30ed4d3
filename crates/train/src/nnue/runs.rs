//! Runs: the positions that stay together, and in order, when an epoch is shuffled.

use rayon::prelude::*;

use super::Settings;
use super::dataset::Examples;
use super::example::Example;
use super::worker::TILE;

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
}

impl<'e> Runs<'e> {
    /// Only relabelling needs an order. Otherwise each position is a run.
    pub fn new(examples: &'e Examples, settings: Settings) -> Runs<'e> {
        let length = if settings.relabel { LENGTH.min(1 << settings.batch.ilog2()) } else { 1 };
        Runs { examples, length }
    }

    /// None of them is empty.
    pub fn count(self) -> usize {
        let (examples, span) = (self.examples.count(), self.length * STRIDE);
        examples / span * STRIDE + (examples % span).min(STRIDE)
    }

    /// How many fit a batch of so many positions.
    pub fn in_batch(self, batch: usize) -> usize {
        batch / self.length
    }

    /// The examples of some runs. Fetched in one go, their cache misses overlap.
    pub fn fetch(self, numbers: &[u32]) -> Vec<Example> {
        let numbers = numbers.par_iter().with_min_len(TILE / self.length).map(|&it| it as usize);
        if self.length > 1 {
            return numbers.flat_map_iter(|number| self.get(number)).collect();
        }
        let mut examples: Vec<_> = numbers.map(|number| self.examples.get(number)).collect();
        examples.par_sort_by_cached_key(Example::material);
        examples
    }

    /// Its last example has no next.
    #[inline(always)]
    fn get(self, number: usize) -> impl Iterator<Item = Example> {
        let Runs { examples, length } = self;
        let start = number / STRIDE * length * STRIDE;
        let end = (start + length * STRIDE).min(examples.count());
        (start + number % STRIDE..end).step_by(STRIDE).map(move |index| {
            let add_link = |sum: u8, at| match examples.get(at).plies_to_next {
                0 => None,
                plies => sum.checked_add(plies),
            };
            let has_next = index + STRIDE < end;
            let plies = has_next.then(|| (index..index + STRIDE).try_fold(0, add_link));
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
