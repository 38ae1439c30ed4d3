use std::fs;

use tabiya_chess::Position;
use tabiya_library::{Error, ItemKind, Library, Query};

use crate::{exported, import, random_games, text_of};

#[test]
fn other_file_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    drop(Library::open(&path).unwrap());
    let own = fs::read(&path).unwrap();
    let with_byte = |at: usize, byte| [&own[..at], &[byte], &own[at + 1..]].concat();
    // SQLite's header has the version at 60, and the application's mark at 68.
    for (bytes, message) in [
        (b"x".into(), "not a"),
        (b"1. e4 *\n".repeat(99), "not a"),
        (with_byte(68, 0), "not a"),
        (with_byte(63, 2), "version 2"),
    ] {
        fs::write(&path, &bytes).unwrap();
        assert!(Library::open(&path).unwrap_err().to_string().contains(message));
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn damage_is_reported_or_harmless() {
    let folder = tempfile::tempdir().unwrap();
    let (path, pgn) = (folder.path().join("library"), text_of(&random_games(300, 30)));
    import(&mut Library::open(&path).unwrap(), "Games", &pgn);
    let read = || {
        let mut library = Library::open(&path)?;
        let ids = library.ids(&Query::default())?;
        Ok::<_, Error>((
            library.export(&ids)?,
            library.explore(&Position::START, &Query::default())?,
        ))
    };
    let (sound, expected, mut reported) = (fs::read(&path).unwrap(), read().unwrap(), 0);
    let changed = (0..sound.len())
        .step_by(499)
        .map(|at| [&sound[..at], &[!sound[at]], &sound[at + 1..]].concat());
    for bytes in changed.chain([sound[..sound.len() / 2].into()]) {
        fs::write(&path, &bytes).unwrap();
        match read() {
            Ok(read) => assert!(read == expected),
            Err(_) => {
                assert!(Library::open(&path).and_then(|mut it| it.verify()).is_err());
                reported += 1;
            }
        }
        assert!(fs::read(&path).unwrap() == bytes);
    }
    assert!(reported > 20);
}

/// It also pins the Zobrist keys, the moves' bits and the fingerprints, which the file holds.
#[test]
fn version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library");
    fs::write(&path, include_bytes!("version-1.sqlite")).unwrap();
    let mut library = Library::open(&path).unwrap();
    let pgn: String = (1..=4)
        .map(|round| format!("[Round \"{round}\"]\n[White \"Tal\"]\n\n1. e4 c5 1-0\n\n"))
        .collect();
    assert!(exported(&mut library).starts_with(&pgn));
    assert_eq!(import(&mut library, "Old", &pgn).duplicates, 4);
    let query = Query { words: "tal sicilian".into(), ..Query::default() };
    assert_eq!(library.explore(&Position::START, &query).unwrap().moves[0].white, 4);
    assert!(
        library.items(ItemKind::Terminal, 9).unwrap()[0].pgn.as_ref().unwrap().contains("1. d4")
    );
    assert_eq!(library.trash().unwrap()[0].games, 1);
}
