//! How the search uses Syzygy tablebases: at the root to rank its moves, and inside for cutoffs.

use std::collections::HashSet;

use tabiya_chess::{Game, Move, Position};
use tabiya_search::{Bound, Depth, Score};
use tabiya_syzygy::{Tablebases, Wdl};

use crate::Settings;
use crate::root_ranks::{Rank, RankedMove, RootRanks};

/// A win is not drawn out beyond this half-move clock. The tables' distances may be off by one.
const PATIENCE: u32 = 90;

/// The tables, with the settings that say when to ask them.
#[derive(Clone, Copy)]
pub struct Prober<'a> {
    tables: &'a Tablebases,
    max_pieces: u32,
    /// The least depth at which a position with all of `max_pieces` is probed.
    min_depth: Depth,
}

/// A move with the result that it keeps, and its distance to a capture, a pawn move or mate.
struct Probed {
    mv: Move,
    wdl: Wdl,
    distance: u32,
}

/// A result's score, and how it bounds the true one: a mate may lie behind a win.
pub fn score(wdl: Wdl, ply: usize) -> (Score, Bound) {
    match wdl {
        Wdl::Win => (Score::tablebase_win_in(ply), Bound::Lower),
        Wdl::Loss => (-Score::tablebase_win_in(ply), Bound::Upper),
        Wdl::BlessedLoss | Wdl::Draw | Wdl::CursedWin => (Score::DRAW, Bound::Exact),
    }
}

impl<'a> Prober<'a> {
    pub fn new(settings: &'a Settings) -> Option<Prober<'a>> {
        let tables = settings.tablebases.as_ref()?;
        let max_pieces = settings.syzygy_probe_limit.min(tables.max_pieces());
        let min_depth = Depth(settings.syzygy_probe_depth.try_into().unwrap_or(i32::MAX));
        Some(Prober { tables, max_pieces, min_depth })
    }

    /// The result of a node, if it is worth asking. WDL tables know nothing of the half-move clock, so
    /// they are asked only just after a capture or a pawn move.
    #[inline(always)]
    pub fn probe(&self, position: &Position, depth: Depth) -> Option<Wdl> {
        let most = self.max_pieces.saturating_sub(u32::from(depth < self.min_depth));
        let applies = position.halfmove_clock() == 0 && position.occupied().count() <= most;
        applies.then(|| self.tables.wdl(position))?
    }

    pub fn rank_root(&self, game: &Game, candidates: &[Move]) -> Option<RootRanks> {
        let position = game.position();
        if position.occupied().count() > self.max_pieces || !self.tables.covers(position) {
            return None;
        }
        let ranked = self.rank_by_dtz(game, candidates);
        ranked.or_else(|| self.rank_by_wdl(position, candidates)).map(RootRanks)
    }

    fn rank_by_dtz(&self, game: &Game, candidates: &[Move]) -> Option<Vec<RankedMove>> {
        let moves: Vec<Probed> =
            candidates.iter().map(|&mv| self.probe_move(game, mv)).collect::<Option<_>>()?;
        // The search may choose a natural way to win, as long as that surely comes in time.
        let clock = game.position().halfmove_clock();
        let spare = if has_repeated(game) { 0 } else { PATIENCE.saturating_sub(clock) };
        let ranked = |&Probed { mv, wdl, distance }: &Probed| {
            let is_quickest = moves.iter().all(|it| it.wdl != wdl || it.distance >= distance);
            let makes_progress = wdl > Wdl::Draw && (is_quickest || distance <= spare);
            RankedMove { mv, rank: Rank { wdl: Some(wdl), makes_progress }, result: Some(wdl) }
        };
        Some(moves.iter().map(ranked).collect())
    }

    fn probe_move(&self, game: &Game, mv: Move) -> Option<Probed> {
        let after = game.position().play_unchecked(mv);
        if after.halfmove_clock() == 0 || after.is_checkmate() {
            return Some(Probed { mv, wdl: -self.tables.wdl(&after)?, distance: 1 });
        }
        let dtz = self.tables.dtz(&after)?;
        let is_third_time =
            game.positions().iter().filter(|it| it.key() == after.key()).count() > 1;
        let wdl = match -Wdl::from_dtz(dtz, after.halfmove_clock()) {
            // A lost position stays worse than a drawn one, in case nobody claims the draw.
            Wdl::Loss if is_third_time => Wdl::BlessedLoss,
            Wdl::Win | Wdl::CursedWin if is_third_time => Wdl::Draw,
            wdl => wdl,
        };
        Some(Probed { mv, wdl, distance: dtz.unsigned_abs() + 1 })
    }

    fn rank_by_wdl(&self, position: &Position, candidates: &[Move]) -> Option<Vec<RankedMove>> {
        let ranked = |&mv: &Move| {
            let wdl = -self.tables.wdl(&position.play_unchecked(mv))?;
            let result = (!matches!(wdl, Wdl::Win | Wdl::Loss)).then_some(wdl);
            Some(RankedMove { mv, rank: Rank { wdl: Some(wdl), makes_progress: false }, result })
        };
        candidates.iter().map(ranked).collect()
    }
}

/// Whether any position has come twice since the last capture or pawn move.
fn has_repeated(game: &Game) -> bool {
    let recent = game.positions().iter().rev().take(1 + game.position().halfmove_clock() as usize);
    let mut seen = HashSet::new();
    !recent.into_iter().all(|position| seen.insert(position.key()))
}
