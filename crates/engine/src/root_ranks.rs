//! What is known of the root moves before the search, from tablebases or a solved ending.

use tabiya_chess::Move;
use tabiya_syzygy::Wdl;

/// Of two root moves, the one with the higher rank gets the earlier line, whatever their scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub wdl: Option<Wdl>,
    /// It surely wins in time.
    pub makes_progress: bool,
}

#[derive(Clone, Copy)]
pub struct RankedMove {
    pub mv: Move,
    pub rank: Rank,
    /// What to show in place of the search's score. None if the search must still find the way.
    pub result: Option<Wdl>,
}

/// Empty if nothing is known.
#[derive(Default)]
pub struct RootRanks(pub Vec<RankedMove>);

impl RootRanks {
    pub const NONE: &RootRanks = &RootRanks(Vec::new());

    pub fn rank(&self, mv: Move) -> Rank {
        self.find(mv).map_or(Rank::default(), |it| it.rank)
    }

    pub fn result(&self, mv: Move) -> Option<Wdl> {
        self.find(mv)?.result
    }

    /// Whether the result of each of these moves is known.
    pub fn settles(&self, moves: &[Move]) -> bool {
        moves.iter().all(|&mv| self.result(mv).is_some())
    }

    /// The candidates that rank high enough to get one of so many lines.
    pub fn contenders(&self, candidates: &[Move], lines: usize) -> Vec<Move> {
        let above = |rank| self.0.iter().filter(|it| it.rank > rank).count();
        candidates.iter().copied().filter(|&mv| above(self.rank(mv)) < lines).collect()
    }

    /// Puts some of the candidates before the others that keep the same result.
    pub fn prefer(&mut self, candidates: &[Move], quickest: &[Move]) {
        let ranked = |&mv: &Move| {
            let rank = Rank { makes_progress: quickest.contains(&mv), ..self.rank(mv) };
            RankedMove { mv, rank, result: self.result(mv) }
        };
        self.0 = candidates.iter().map(ranked).collect();
    }

    fn find(&self, mv: Move) -> Option<&RankedMove> {
        self.0.iter().find(|it| it.mv == mv)
    }
}
