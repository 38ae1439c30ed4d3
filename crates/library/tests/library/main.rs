//! The library through its public interface.

mod accounts;
#[cfg(feature = "coach")]
mod coach;
mod explore;
mod faults;
mod find;
mod import;
mod items;

use rand::prelude::*;
use rand_pcg::Pcg64;
use tabiya_chess::pgn::Tree;
use tabiya_chess::{Color, Game};
use tabiya_library::{Import, Imported, Library, MemoryStore, Query};

fn empty() -> Library {
    Library::new(MemoryStore::default())
}

fn import(library: &mut Library, collection: &str, pgn: impl AsRef<[u8]>) -> Imported {
    let mut import = Import::new(collection).unwrap();
    import.run(library, pgn.as_ref(), 2, |_| {}).unwrap();
    import.imported()
}

fn holding(pgn: &str) -> Library {
    let mut library = empty();
    import(&mut library, "Games", pgn);
    library
}

fn total(library: &mut Library) -> usize {
    library.find(&Query::default(), 0..0).unwrap().total
}

fn exported(library: &mut Library) -> String {
    let ids = library.ids(&Query::default()).unwrap();
    library.export(&ids).unwrap()
}

/// Games that choose among few moves, so that they often meet, transpose and repeat.
fn random_games(count: usize, plies: usize) -> Vec<Tree> {
    let mut rng = Pcg64::seed_from_u64(1);
    let game = |round| {
        let mut game = Game::default();
        for _ in 0..rng.random_range(0..=plies) {
            let moves = game.position().legal_moves();
            let Some(&mv) = moves[moves.len().saturating_sub(5)..].choose(&mut rng) else { break };
            game.play(mv).unwrap();
        }
        let mut tree = Tree::from(&game);
        tree.tags_mut().set("Round", round);
        for color in Color::ALL {
            tree.tags_mut()
                .set(color.pick("White", "Black"), format!("p{}", rng.random_range(0..12)));
        }
        let result = ["1-0", "0-1", "1/2-1/2", "*"].choose(&mut rng).unwrap();
        tree.set_result(tabiya_chess::pgn::GameResult::parse(result).unwrap());
        tree
    };
    (0..count).map(game).collect()
}

fn text_of(games: &[Tree]) -> String {
    games.iter().map(Tree::to_string).collect()
}
