//! The moves of a game, kept equal to the server's list.

use std::time::Duration;

use tabiya_fairy::AnyGame;
use tabiya_play::Fault;
use tabiya_search::Score;

/// A move as the server wrote it, with what we know about it.
#[derive(Debug)]
pub struct Entry {
    text: String,
    /// The mover's time afterwards.
    pub clock: Option<Duration>,
    /// Our engine's score, if we searched for it.
    pub score: Option<Score>,
}

/// How a list of moves differed from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub taken_back: usize,
    pub played: usize,
}

pub struct MoveList {
    pub game: AnyGame,
    pub entries: Vec<Entry>,
    /// Why the last of the server's moves are missing, if they are.
    pub fault: Option<Fault>,
}

impl MoveList {
    pub fn new(game: AnyGame) -> MoveList {
        MoveList { game, entries: Vec::new(), fault: None }
    }

    /// Makes the game that of `moves`, as far as they are legal. None if nothing changed.
    pub fn follow(&mut self, moves: &str) -> Option<Change> {
        let pairs = self.entries.iter().zip(moves.split_whitespace());
        let common = pairs.take_while(|(entry, text)| entry.text == *text).count();
        let taken_back = self.entries.len() - common;
        self.entries.truncate(common);
        self.game.truncate(common);
        let replay = moves.split_whitespace().skip(common).try_for_each(|text| {
            self.game.play(self.game.parse_uci(text)?)?;
            self.entries.push(Entry { text: text.into(), clock: None, score: None });
            Ok(())
        });
        let was_faulty = std::mem::replace(&mut self.fault, replay.err()).is_some();
        let played = self.entries.len() - common;
        let has_changed = taken_back + played > 0 || was_faulty != self.fault.is_some();
        has_changed.then_some(Change { taken_back, played })
    }

    /// Our scores, the latest first.
    pub fn scores(&self) -> impl Iterator<Item = Score> {
        self.entries.iter().rev().filter_map(|entry| entry.score)
    }
}

#[cfg(test)]
mod tests {
    use tabiya_fairy::AnyVariant;

    use super::*;

    #[test]
    fn any_list_of_moves_is_followed() {
        let mut list = MoveList::new(AnyVariant::CHESS.start());
        let change = |taken_back, played| Some(Change { taken_back, played });
        assert_eq!(list.follow("e2e4 e7e5 g1f3"), change(0, 3));
        assert_eq!(list.follow("e2e4 e7e5 g1f3"), None);
        assert_eq!(list.follow("e2e4 c7c5"), change(2, 1));
        assert_eq!(list.follow("e2e4 c7c5 e4e6"), change(0, 0));
        assert!(list.fault.is_some());
        assert_eq!(list.follow(""), change(2, 0));
        assert!(list.fault.is_none() && list.game == AnyVariant::CHESS.start());
    }
}
