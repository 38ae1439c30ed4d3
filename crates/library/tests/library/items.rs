use std::fs;

use tabiya_chess::Position;
use tabiya_library::{ANALYSES, Item, ItemKind, Query, Saved};

use crate::{empty, exported, total};

fn item(id: &str, kind: ItemKind, revision: u32, pgn: &str) -> Item {
    let (content, pgn) = (format!("of {pgn}"), Some(pgn.into()));
    Item { id: id.into(), kind, revision, updated: 1.7e12, content, pgn, status: None }
}

fn game(revision: u32, pgn: &str) -> Item {
    item("a", ItemKind::Game, revision, pgn)
}

#[test]
fn write_from_an_old_revision_replaces_nothing() {
    let mut library = empty();
    let mut save = |revision, pgn| library.save(&game(revision, pgn)).unwrap().revision;
    assert_eq!([save(0, "1. e4 *"), save(1, "1. e4 e5 *")], [Some(1), Some(2)]);
    assert_eq!([save(1, "1. e4 c5 *"), save(0, "1. d4 *"), save(7, "1. c4 *")], [None; 3]);
    assert_eq!(save(1, "1. e4 e5 *"), Some(2), "a write may be repeated");
    assert_eq!(library.item("a").unwrap(), Some(game(2, "1. e4 e5 *")));
    assert_eq!(exported(&mut library), "[Event \"?\"]\n\n1. e4 e5 *\n\n");
    let imported = crate::import(&mut library, "Copy", "1. e4 e5 *");
    assert_eq!((imported.duplicates, total(&mut library)), (1, 1));
}

#[test]
fn deleted_item_comes_back_only_by_undoing() {
    let mut library = empty();
    library.save(&game(0, "1. e4 *")).unwrap();
    let id = library.id_of_item("a").unwrap().unwrap();
    let (deletion, refused) =
        (library.delete(&[id]).unwrap(), Saved { revision: None, is_deleted: true });
    assert_eq!(library.save(&game(1, "1. e4 e5 *")).unwrap(), refused);
    assert_eq!((total(&mut library), library.item("a").unwrap()), (0, None));
    library.restore(deletion).unwrap();
    assert_eq!(library.items(ItemKind::Game, 9).unwrap(), [game(1, "1. e4 *")]);
    library.delete(&[id]).unwrap();
    library.purge().unwrap();
    assert_eq!((library.save(&game(0, "1. e4 *")).unwrap(), total(&mut library)), (refused, 0));
}

#[test]
fn nothing_is_evicted_and_analyses_are_explored_only_by_name() {
    let mut library = empty();
    for number in 0..100 {
        library.save(&item(&number.to_string(), ItemKind::Study, 0, "1. d4 *")).unwrap();
    }
    library.save(&Item { pgn: None, ..item("draft", ItemKind::Draft, 0, "") }).unwrap();
    library.save(&game(0, "1. e4 *")).unwrap();
    assert_eq!((total(&mut library), library.items(ItemKind::Draft, 9).unwrap().len()), (101, 1));
    let analyses = Query { collection: Some(ANALYSES.into()), ..Query::default() };
    assert_eq!(
        [Query::default(), analyses]
            .map(|it| library.explore(&Position::START, &it).unwrap().games),
        [1, 100]
    );
    let played = Query { without_analyses: true, ..Query::default() };
    assert_eq!(library.find(&played, 0..0).unwrap().total, 1);
}

#[test]
fn terminals_games_follow_their_files_until_they_are_deleted() {
    let (folder, mut library) = (tempfile::tempdir().unwrap(), empty());
    let mut write = |moves: &str| {
        let tags =
            "[TimeControl \"300+3\"]\n[TabiyaWhite \"person\"]\n[TabiyaBlack \"tabiya 1200\"]";
        fs::write(folder.path().join("game.pgn"), format!("{tags}\n\n{moves} *\n")).unwrap();
        library.follow_folder(folder.path()).unwrap();
        let rows = library.find(&Query::default(), 0..9).unwrap().games;
        if moves.ends_with("e5") {
            library.delete(&[rows[0].id.parse().unwrap()]).unwrap();
        }
        rows.into_iter()
            .map(|row| (row.plies, row.level.unwrap(), row.clock.unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(write(""), []);
    assert_eq!(write("1. e4"), [(1, "1200".into(), "5+3".into())]);
    assert_eq!(write("1. e4 e5")[0].0, 2);
    assert_eq!(write("1. e4 e5 2. Nf3"), []);
}
