//! The file of `--out`, which only ever grows.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use tabiya_arena::PgnFile;
use tabiya_chess::compression::Compression;
use tabiya_chess::pgn::{RawGame, Reader};
use tabiya_fairy::{AnyTree, Catalog, pgn};
use tabiya_play::review::{Review, Subject};
use twox_hash::XxHash64;

use crate::input;
use crate::output::{Lock, cannot_write};

/// Its value is the format's version, the nodes, and a hash of the game before its review.
const TAG: &str = "TabiyaReview";
const VERSION: &str = "1";

/// A hash of a game, and its half-moves, by which one that was cut short is told.
type Key = (String, usize);

#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    /// Opened for the first game, so that a review of nothing leaves no file.
    file: Option<PgnFile>,
    nodes: u64,
    /// How often each game is there and has not been met yet.
    held: HashMap<Key, u64>,
    _lock: Lock,
}

impl Archive {
    /// Refuses a file that does not start with a review, or has one made with other nodes.
    pub fn open(path: &Path, nodes: u64) -> anyhow::Result<Archive> {
        Compression::of_name(path).with_context(|| cannot_write(path))?;
        let (_lock, mut held) = (Lock::claim(path)?, HashMap::new());
        let file = path.exists().then(|| PgnFile::open(path)).transpose()?;
        if file.is_some() {
            let mut games = Reader::new(input::open(path)?);
            let mut is_own = false;
            while let Some(game) = games.next_game() {
                let refuse = |cause| {
                    anyhow!(
                        "{}: {cause}; it is left as it is, so choose another --out",
                        path.display()
                    )
                };
                match game
                    .ok()
                    .map(|game| key_of_review(&game, nodes))
                    .transpose()
                    .map_err(refuse)?
                    .flatten()
                {
                    Some(key) => *held.entry(key).or_default() += 1,
                    // A power cut may have torn a game, which is then reviewed again.
                    None if is_own => {}
                    None => {
                        return Err(refuse(anyhow!(
                            "its first game was not written by this command"
                        )));
                    }
                }
                is_own = true;
            }
        }
        Ok(Archive { path: path.into(), file, nodes, held, _lock })
    }

    /// Whether a game's review is there. Each one there stands for one game of the input.
    pub fn tick_off(&mut self, subject: &Subject) -> bool {
        let count = self.held.get_mut(&(hash(subject), subject.plies().len()));
        count.filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    }

    pub fn add(&mut self, review: &Review) -> anyhow::Result<()> {
        let file = self.file.take().map_or_else(|| PgnFile::open(&self.path), Ok)?;
        Ok(self.file.insert(file).append(&annotated(review, self.nodes).to_string())?)
    }
}

/// The annotated game, with the tag by which it is known again.
pub fn annotated(review: &Review, nodes: u64) -> AnyTree {
    let mut tree = review.annotated();
    tree.tags_mut().set(TAG, format_args!("{VERSION} {nodes} {}", hash(&review.subject)));
    tree
}

fn hash(subject: &Subject) -> String {
    format!("{:016x}", XxHash64::oneshot(0, subject.record().to_string().as_bytes()))
}

/// The key of a game that this command wrote. If it is broken, that of no game.
fn key_of_review(game: &RawGame<'_>, nodes: u64) -> anyhow::Result<Option<Key>> {
    let tag = game.tag(TAG).unwrap_or_default();
    let [VERSION, made_with, hash] = tag.split(' ').collect::<Vec<_>>()[..] else {
        return Ok(None);
    };
    ensure!(made_with == nodes.to_string(), "it was reviewed with --nodes {made_with:.20}");
    let tree = pgn::read(&Catalog::built_in(), game);
    Ok(Some((hash.into(), tree.map_or(usize::MAX, |it| it.main_line().count()))))
}
