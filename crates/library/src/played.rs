//! The games that `tabiya play` saves, each in its own file.

use std::fs;
use std::path::Path;
use std::time::UNIX_EPOCH;

use crate::parsed::ParsedGame;
use crate::{Item, ItemKind, Library, Result};

impl Library {
    /// Brings a folder's PGN files into [`MY_GAMES`](crate::MY_GAMES), if they are new or changed. A
    /// game that was deleted here stays deleted, and one whose file is removed stays here.
    pub fn follow_folder(&mut self, folder: &Path) -> Result<()> {
        let known = self.items(ItemKind::Terminal, usize::MAX)?;
        for file in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, id) = (file.path(), format!("terminal:{}", file.file_name().display()));
            let Ok(about) = file.metadata() else { continue };
            let time = about.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
            let stamp = format!("{} {}", about.len(), time.as_nanos());
            let old = known.iter().find(|item| item.id == id);
            let is_game = path.extension().is_some_and(|it| it == "pgn")
                && about.len() <= tabiya_chess::pgn::limits::GAME_BYTES as u64;
            let is_current = old.is_some_and(|old| old.content == stamp);
            if !is_game || is_current || old.is_none() && self.id_of_item(&id)?.is_some() {
                continue;
            }
            let Ok(pgn) = fs::read_to_string(path) else { continue };
            self.save(&Item {
                id,
                kind: ItemKind::Terminal,
                revision: old.map_or(0, |old| old.revision),
                updated: time.as_millis() as f64,
                content: stamp,
                pgn: (ParsedGame::of_text(&pgn).line.plies > 0).then_some(pgn),
                status: Some("Played in the terminal".into()),
            })?;
        }
        Ok(())
    }
}
