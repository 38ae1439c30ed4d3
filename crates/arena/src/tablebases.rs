//! Adjudication by endgame tablebases.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use tabiya_chess::Position;
use tabiya_syzygy::{Tablebases, Wdl};

use crate::{Ending, Error, Host, TablebaseRule, Verdict};

/// The sets that a host has opened, by their folders, so that its workers share them.
pub type OpenTablebases = Arc<Mutex<HashMap<String, Arc<Tablebases>>>>;

impl Host {
    /// It waits until they are verified, or results would depend on when a game was played.
    pub(crate) fn tablebases(&self, rule: &TablebaseRule) -> Result<Arc<Tablebases>, Error> {
        let mut open = self.tablebases.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tables) = open.get(&rule.folders) {
            return Ok(tables.clone());
        }
        let tables = Tablebases::open(&rule.folders);
        let tables = Arc::new(tables.map_err(|error| Error::file(Path::new("tablebases"), error))?);
        while !tables.is_verified() {
            if self.interrupt.is_raised() {
                return Err(Error::Interrupted);
            }
            thread::sleep(Duration::from_millis(50));
        }
        open.insert(rule.folders.clone(), tables.clone());
        Ok(tables)
    }
}

impl TablebaseRule {
    pub(crate) fn judge(&self, tables: &Tablebases, position: &Position) -> Option<Verdict> {
        if self.max_pieces.is_some_and(|most| position.occupied().count() > most.get()) {
            return None;
        }
        let wdl = match self.ignores_fifty_moves {
            true => tables.wdl(position)?.without_fifty_move_rule(),
            false => tables.wdl_with_clock(position)?,
        };
        let winner = match wdl {
            Wdl::Win => position.turn(),
            Wdl::Loss => !position.turn(),
            _ => {
                let reason = "Draw by tablebase adjudication".into();
                return self.draws.then(|| Verdict::new(None, Ending::AdjudicatedDraw, reason));
            }
        };
        let reason = format!("{winner} wins by tablebase adjudication");
        self.wins.then(|| Verdict::new(Some(winner), Ending::AdjudicatedWin, reason))
    }
}
