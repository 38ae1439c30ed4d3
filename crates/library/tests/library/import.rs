use tabiya_chess::Position;
use tabiya_library::{Import, Library, Query};

use crate::{empty, exported, holding, import, random_games, text_of, total};

const GAME: &str = "[White \"Tal\"]\n[Odd \"x\"]\n\n{Start} 1.e4! {[%cal Ge2e4] [%clk 1:29]} (1. d4 $14) 1...c5 1-0";

#[test]
fn export_gives_back_the_text() {
    let pgn = format!("{GAME}\n\n[Variant \"Antichess\"]\n\n1. e3 b5 2. Bxb5 *\n\n");
    assert_eq!(exported(&mut holding(&pgn)), pgn);
}

#[test]
fn code_page_becomes_utf8() {
    let mut library = empty();
    import(&mut library, "Games", b"[White \"H\xfcbner\"]\n\n1. e4 *");
    assert!(exported(&mut library).contains("Hübner"));
}

#[test]
fn duplicate_is_the_same_game_in_any_layout_but_not_with_other_notes() {
    let mut library = holding(GAME);
    let relaid = GAME
        .replace("1.e4!", "1. e2-e4 $1\r\n")
        .replace("[Odd \"x\"]", "[Round \"?\"][ODD \"X\"][ECO \"B20\"]");
    let others =
        [("Start", "Begin"), ("d4", "c4"), ("Tal", "Euwe"), ("1-0", "0-1"), ("Odd", "Board")];
    let pgn = others.iter().fold(relaid, |pgn, (old, new)| pgn + "\n\n" + &GAME.replace(old, new));
    let imported = import(&mut library, "Games", [&*pgn, &pgn].join("\n\n"));
    assert_eq!((imported.added, imported.duplicates), (5, 7));
}

#[test]
fn duplicate_joins_the_new_collection_and_outlives_the_old() {
    let mut library = holding(GAME);
    assert_eq!(import(&mut library, "Other", GAME).duplicates, 1);
    assert_eq!((total(&mut library), library.collections().unwrap().len()), (1, 2));
    library.delete_collection("games").unwrap();
    library.purge().unwrap();
    assert_eq!(exported(&mut library).trim(), GAME);
}

#[test]
fn faulty_game_keeps_its_text_and_its_legal_part() {
    let pgn = "[Round \"1\"]\n1. e4 e5 2. Ke3 Nc6 *\n\n[Round \"2\"]\n1. d4 (1. c4 Qh4 {no}) d5 2. c4 {yes} *\n\n[Variant \"Nope\"]\n\n1. a9 *\n\n";
    let mut library = empty();
    let imported = import(&mut library, "Games", pgn);
    assert_eq!((imported.added, imported.errors, exported(&mut library)), (3, 2, pgn.into()));
    let rows = library.find(&Query::default(), 0..9).unwrap().games;
    assert!(rows.iter().map(|row| (row.plies, row.fault.is_some(), row.is_unsupported)).eq([
        (0, false, true),
        (3, true, false),
        (2, true, false)
    ]));
    let original = library.original(rows[1].id.parse().unwrap()).unwrap();
    assert!(
        original.legal.contains("1. d4 (1. c4) 1... d5 2. c4 {yes}")
            && original.pgn.contains("Qh4"),
        "{original:?}"
    );
    assert_eq!(library.explore(&Position::START, &Query::default()).unwrap().games, 2);
}

#[test]
fn import_that_stopped_is_finished_by_the_same_one() {
    let pgn: String =
        (0..20_000).map(|round| format!("[Round \"{round}\"]\n\n1. e4 *\n\n")).collect();
    let mut library = empty();
    assert!(
        Import::new("Games").unwrap().reading(pgn.as_bytes()).step(&mut library, |_| {}).unwrap()
    );
    let imported = import(&mut library, "Games", &pgn);
    assert_eq!((imported.added, imported.duplicates), (3_616, 16_384));
    assert!(exported(&mut library) == pgn);
}

#[test]
fn imports_at_once_add_each_game_once() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Library::open(folder.path().join("library")).unwrap();
    let pgn = text_of(&random_games(50, 8)) + "1. Ke2 *";
    // The other import runs when this one has read its games, and has not stored them.
    let mut first = Import::new("First").unwrap();
    first
        .run(&mut open(), pgn.as_bytes(), 1, |_| {
            assert_eq!(import(&mut open(), "Second", &pgn).added, 51)
        })
        .unwrap();
    assert_eq!(
        (first.imported().added, first.imported().duplicates, total(&mut open())),
        (0, 51, 51)
    );
    assert!(open().collections().unwrap().iter().all(|it| it.games == 51));
}

#[test]
fn deleting_takes_just_that_game_and_can_be_undone() {
    let pgn = text_of(&random_games(9, 8));
    let mut library = holding(&pgn);
    let id = library.ids(&Query::default()).unwrap()[4];
    library.collect(&[id], "Best").unwrap();
    library.rename("best", "Finest").unwrap();
    let deletion = library.delete(&[id]).unwrap();
    assert_eq!((total(&mut library), library.collections().unwrap().len()), (8, 1));
    assert!(library.original(id).is_err() && library.delete(&[id]).is_err());
    assert_eq!(library.trash().unwrap()[0].collections, ["Finest", "Games"]);
    library.restore(deletion).unwrap();
    assert_eq!((exported(&mut library), library.collections().unwrap().len()), (pgn, 2));
    assert!(library.rename("Finest", "GAMES").is_err());
}

#[test]
fn games_without_tags_or_results_stay_apart_in_an_export() {
    let mut library = empty();
    for pgn in ["1. e4 e5 {open", "1. d4", "{Intro} 1. c4"] {
        import(&mut library, "Games", pgn);
    }
    assert_eq!(total(&mut holding(&exported(&mut library))), 3);
}
