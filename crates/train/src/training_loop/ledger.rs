//! `loop.json`: what a loop has done, and where it stands.

use serde::{Deserialize, Serialize};
use tabiya_arena::Estimate;

use super::folder::Name;
use super::gate;

pub const FORMAT: u32 = 1;
const USUAL_DISK: u64 = 10_000_000_000;
/// Testing may take this much of the time of all else, which is a little under a fifth of the whole.
const TESTING_SHARE: f64 = 0.24;
/// Deep matches are training data too, and get half of the whole.
const DEEP_TESTING_SHARE: f64 = 1.0;
/// Finishing gains little at a time, which takes many games to show. They get four fifths.
const FINISHING_TESTING_SHARE: f64 = 4.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ledger {
    pub format: u32,
    /// The series of seeds go on from this one.
    pub seed: u32,
    /// The fingerprint of the first network, or none if it was random.
    pub start: Option<u32>,
    /// Whether that was the shipped one, which changes with the release.
    #[serde(default)]
    pub began_as_shipped: bool,
    /// The bytes that games and earlier networks may take.
    pub disk: u64,
    /// The files from elsewhere, as the last run named them.
    pub imports: Vec<Import>,
    pub phase: Phase,
    pub current: Generation,
    pub generations: Vec<Generation>,
}

/// A file of data from elsewhere.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Import {
    /// Of its content, so that it is known under any name.
    pub checksum: u32,
    pub positions: u64,
    /// The first that had it.
    pub generation: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Playing,
    Training,
    Testing {
        /// The candidate's, for each move.
        nodes: u64,
        /// The fingerprint of the best network.
        opponent: u32,
    },
}

/// One turn of the loop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// From 1.
    pub number: u32,
    /// Nodes for each move.
    pub nodes: u64,
    /// Whether its self-play was playouts from deep matches, to which the nodes do not apply.
    #[serde(default)]
    pub has_playouts: bool,
    /// Whether its candidate was the best network, finished, and not one trained on the window.
    #[serde(default)]
    pub is_finishing: bool,
    /// The positions of its self-play.
    pub positions: u64,
    /// The positions of its match, which later generations learn from too.
    pub test_positions: u64,
    /// The quiet positions that the candidate was trained on.
    pub window: u64,
    /// The quiet positions from deep matches, whose results it then learnt.
    #[serde(default)]
    pub result_positions: u64,
    /// The quiet positions that it was finished on.
    #[serde(default)]
    pub finishing_positions: u64,
    /// Whether its match is deep enough for later candidates to learn from.
    #[serde(default)]
    pub has_deep_match: bool,
    /// The candidate's shape, in words.
    pub shape: String,
    /// Whether that is larger than the best network's was.
    pub is_grown: bool,
    /// The size of training's first steps.
    pub learning_rate: f32,
    /// The loss on held-out games, before training and after.
    pub losses: Option<[f64; 2]>,
    /// The pairs of games in which the candidate scored 0, ½, 1, 1½ and 2.
    pub pentanomial: [u64; 5],
    /// What became of the candidate.
    pub outcome: Outcome,
    /// The CPU time that it took.
    pub seconds: Seconds,
}

/// What became of a candidate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It won its match beyond doubt, and became the best network.
    Promoted,
    /// Its match left doubt.
    #[default]
    Undecided,
    /// It lost its match beyond doubt.
    Rejected,
    /// Its training went wrong, so it played no match.
    Diverged,
    /// There were too few games to train one.
    Untrained,
    /// Finishing did not lower its loss, so it played no match.
    Unimproved,
}

/// CPU time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seconds {
    /// For self-play.
    pub playing: f64,
    /// For reading games and learning from them.
    pub training: f64,
    /// For matches.
    pub testing: f64,
}

impl Seconds {
    /// All of it, in hours.
    pub fn hours(self) -> f64 {
        (self.playing + self.training + self.testing) / 3_600.0
    }
}

impl Generation {
    /// The candidate's strength against the best network before it, as it was judged: with one more
    /// pair won, and one more lost.
    pub fn estimate(&self) -> Estimate {
        gate::estimate(self.pentanomial)
    }

    /// Whether the candidate scored more than half, if perhaps by chance.
    pub(super) fn is_promising(&self) -> bool {
        self.estimate().score.is_some_and(|score| score > 0.5)
    }

    /// The Elo that the best network gained in it.
    pub fn gain(&self) -> f64 {
        self.estimate().elo.filter(|_| self.outcome == Outcome::Promoted).unwrap_or(0.0)
    }

    /// The CPU seconds that it has earned for matches.
    pub(super) fn testing_budget(&self) -> f64 {
        self.testing_share(self.has_deep_match) * (self.seconds.playing + self.seconds.training)
    }

    /// Its match's time, as a share of the rest of its own.
    pub(super) fn testing_share(&self, is_deep: bool) -> f64 {
        match (is_deep, self.is_finishing) {
            (false, _) => TESTING_SHARE,
            (true, false) => DEEP_TESTING_SHARE,
            (true, true) => FINISHING_TESTING_SHARE,
        }
    }
}

impl Ledger {
    pub fn new(seed: u32, start: Option<u32>) -> Ledger {
        Ledger {
            format: FORMAT,
            seed,
            start,
            began_as_shipped: false,
            disk: USUAL_DISK,
            imports: Vec::new(),
            phase: Phase::Playing,
            current: Generation { number: 1, ..Generation::default() },
            generations: Vec::new(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a ledger has only text keys") + "\n"
    }

    /// The file that the current phase's games go to.
    pub fn games_file(&self) -> Name {
        match self.phase {
            Phase::Testing { .. } => Name::TestGames(self.current.number),
            Phase::Playing | Phase::Training => Name::Games(self.current.number),
        }
    }

    /// Each file has a series of seeds of its own.
    pub fn series(&self) -> u32 {
        let is_test = matches!(self.phase, Phase::Testing { .. });
        self.seed.wrapping_add(2 * self.current.number + u32::from(is_test))
    }

    /// The positions of the finished generations.
    pub fn positions_before(&self) -> u64 {
        self.generations.iter().map(|it| it.positions + it.test_positions).sum()
    }

    /// The positions in the files from elsewhere that came in a generation or after it.
    pub fn imported_since(&self, generation: u32) -> u64 {
        self.imports.iter().filter(|it| it.generation >= generation).map(|it| it.positions).sum()
    }

    pub fn positions_played(&self) -> u64 {
        self.positions_before() + self.current.positions + self.current.test_positions
    }

    pub fn seconds(&self) -> Seconds {
        let all = self.generations.iter().chain([&self.current]).map(|it| it.seconds);
        all.fold(Seconds::default(), |sum, it| Seconds {
            playing: sum.playing + it.playing,
            training: sum.training + it.training,
            testing: sum.testing + it.testing,
        })
    }

    /// The CPU seconds that the current match may take, with what earlier ones left unused.
    pub fn testing_allowance(&self) -> f64 {
        let unused = self.generations.iter().map(|it| it.testing_budget() - it.seconds.testing);
        self.current.testing_budget() + unused.sum::<f64>()
    }

    /// The finished generations whose candidates were trained on the window.
    pub fn trainings(&self) -> impl DoubleEndedIterator<Item = &Generation> {
        self.generations.iter().filter(|it| !it.is_finishing)
    }

    /// The generations whose deep matches the best network has not learnt from.
    pub fn fresh_deep_matches(&self) -> impl DoubleEndedIterator<Item = u32> {
        let since = &self.generations[self.last_promotion().unwrap_or(0)..];
        since.iter().filter(|it| it.has_deep_match).map(|it| it.number)
    }

    /// The generations, the current one too, in whose self-play the best network searched.
    pub fn searched_by_best(&self) -> impl DoubleEndedIterator<Item = u32> {
        let since = &self.generations[self.last_promotion().map_or(0, |index| index + 1)..];
        since.iter().chain([&self.current]).filter(|it| !it.has_playouts).map(|it| it.number)
    }

    fn last_promotion(&self) -> Option<usize> {
        self.generations.iter().rposition(|it| it.outcome == Outcome::Promoted)
    }

    pub fn has_just_promoted(&self) -> bool {
        self.generations.last().is_some_and(|it| it.outcome == Outcome::Promoted)
    }

    pub fn conclude(&mut self, outcome: Outcome) {
        let next = Generation { number: self.current.number + 1, ..Generation::default() };
        self.generations.push(Generation { outcome, ..std::mem::replace(&mut self.current, next) });
        self.phase = Phase::Playing;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ledger(generations: &[(bool, Outcome)]) -> Ledger {
        let mut ledger = Ledger::new(1, None);
        for &(has_deep_match, outcome) in generations {
            ledger.current.has_deep_match = has_deep_match;
            ledger.current.seconds = Seconds { playing: 90.0, training: 10.0, testing: 20.0 };
            ledger.conclude(outcome);
        }
        ledger
    }

    #[test]
    fn deep_match_is_learnt_from_until_a_later_candidate_is_promoted() {
        let (won, open) = (Outcome::Promoted, Outcome::Undecided);
        let ledger = ledger(&[(true, open), (true, won), (false, open), (true, open)]);
        assert_eq!(Vec::from_iter(ledger.fresh_deep_matches()), [2, 4]);
    }

    #[test]
    fn best_networks_own_searches_leave_out_its_parents_games_and_playouts() {
        let (won, open) = (Outcome::Promoted, Outcome::Undecided);
        let mut ledger = ledger(&[(true, open), (true, won), (true, open), (true, open)]);
        ledger.generations[3].has_playouts = true;
        assert_eq!(Vec::from_iter(ledger.searched_by_best()), [3, 5]);
    }

    #[test]
    fn deep_match_may_take_as_long_as_the_rest_of_its_generation_and_longer_when_finishing() {
        let allowance = |is_deep| ledger(&[(is_deep, Outcome::Undecided)]).testing_allowance();
        assert_eq!([allowance(false).round(), allowance(true).round()], [4.0, 80.0]);
        let mut finishing = ledger(&[(true, Outcome::Undecided)]);
        finishing.generations[0].is_finishing = true;
        assert_eq!(finishing.testing_allowance().round(), 380.0);
    }
}
