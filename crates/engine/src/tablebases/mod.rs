//! Syzygy endgame tablebases, which know the result of every position with few pieces.

#[cfg_attr(not(feature = "syzygy"), path = "absent.rs")]
mod fathom;
mod files;

use std::path::PathBuf;

use tabiya_chess::{Game, Move, Position};
use tabiya_search::Score;

/// The score of a won position: above any realistic evaluation, and below any mate.
const WIN: i32 = 20_000;
/// A win is not drawn out beyond this half-move clock. The tables' distances may be off by one.
const PATIENCE: u32 = 90;

/// The result with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    /// It is mated.
    Loss = -2,
    /// Only the fifty-move rule saves it.
    BlessedLoss = -1,
    /// Neither side can win.
    Draw = 0,
    /// Only the fifty-move rule keeps it from winning.
    CursedWin = 1,
    /// It mates.
    Win = 2,
}

impl Wdl {
    /// A win that is reached sooner is better.
    pub(crate) fn score(self, ply: usize) -> Score {
        Score::centipawns(self as i32 / 2 * (WIN - ply as i32))
    }
}

/// Why tablebases cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// A folder or a file cannot be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Io(PathBuf, std::io::Error),
    /// No folder has a table.
    #[error("there are no .rtbw files in it")]
    NoTables,
    /// A file is not what its name says.
    #[error("{} is damaged or cut short; download it again, or remove it", .0.display())]
    Damaged(PathBuf),
    /// The prober would not take the folders.
    #[error("{0}")]
    Refused(&'static str),
}

/// Proof that tables are open.
///
/// The prober, Fathom, keeps one set for the whole process: opening another replaces it, for every
/// engine. It then prints one UCI `info string` to stdout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tablebases {
    most_pieces: u32,
    missing: Vec<String>,
}

impl Tablebases {
    /// Opens the tables in some folders, which are parted as in `PATH`: by `;` on Windows, and by
    /// `:` elsewhere.
    ///
    /// # Errors
    /// If a folder cannot be read, there is no table, or one has a faulty length or header. Any
    /// earlier tables then stay open.
    pub fn open(folders: &str) -> Result<Tablebases, TablebaseError> {
        let missing = files::inspect(folders)?;
        Ok(Tablebases { most_pieces: fathom::open(folders)?, missing })
    }

    /// The most pieces in any table, kings included.
    pub fn most_pieces(&self) -> u32 {
        self.most_pieces
    }

    /// The files that those present need, and that are absent. Such endings are searched instead.
    pub fn missing(&self) -> &[String] {
        &self.missing
    }

    #[inline(always)]
    fn covers(&self, position: &Position) -> bool {
        position.occupied().count() <= self.most_pieces && position.castling_rooks().is_empty()
    }

    /// The result, as though the half-move clock stood at zero.
    #[inline(always)]
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        self.covers(position).then(|| fathom::wdl(position)).flatten()
    }

    /// The half-moves until the next capture, pawn move or mate with best play, which may be given
    /// one too low: negative if the side to move loses, and zero in a draw or a finished game.
    pub fn dtz(&self, position: &Position) -> Option<i32> {
        let (wdl, (distance, _)) = (self.wdl(position)?, fathom::root(position)?);
        Some((wdl as i32).signum() * distance as i32)
    }

    /// The best result that `candidates` allow, and those of them that make sure of it.
    pub(crate) fn filter(&self, game: &Game, candidates: &[Move]) -> Option<(Wdl, Vec<Move>)> {
        let position = game.position();
        let (_, mut moves) = self.covers(position).then(|| fathom::root(position)).flatten()?;
        moves.retain(|ranked| candidates.contains(&ranked.mv));
        let best = moves.iter().map(|ranked| ranked.wdl).max()?;
        moves.retain(|ranked| ranked.wdl == best);
        if best > Wdl::Draw {
            // The search may choose a natural way to win, as long as that surely comes in time.
            let spare = if has_repeated(game) {
                0
            } else {
                PATIENCE.saturating_sub(position.halfmove_clock())
            };
            let longest = moves.iter().map(|ranked| ranked.distance).min()?.max(spare);
            moves.retain(|ranked| ranked.distance <= longest);
        }
        Some((best, moves.iter().map(|ranked| ranked.mv).collect()))
    }
}

/// A move with the result that it keeps, and its distance to a capture, a pawn move or mate.
struct Ranked {
    mv: Move,
    wdl: Wdl,
    distance: u32,
}

/// Whether any position has come twice since the last capture or pawn move.
fn has_repeated(game: &Game) -> bool {
    let recent = game.positions().iter().rev().take(1 + game.position().halfmove_clock() as usize);
    let mut seen = std::collections::HashSet::new();
    !recent.into_iter().all(|position| seen.insert(position.key()))
}
