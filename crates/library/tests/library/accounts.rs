use tabiya_library::{Account, Import, Library, Query, Site};

use crate::{empty, total};

fn fetch(library: &mut Library, account: &Account, pgn: &str) -> usize {
    let mut import = Import::new("Site").unwrap().from_account(account.clone());
    import.run(library, pgn.as_bytes(), 1, |_| {}).unwrap();
    import.imported().added
}

fn lichess_game(second: u32, moves: &str) -> String {
    format!("[UTCDate \"2020.01.01\"]\n[UTCTime \"00:00:{second:02}\"]\n\n{moves}\n\n")
}

#[test]
fn lichess_is_asked_from_the_first_game_that_was_not_whole() {
    let (mut library, account) =
        (empty(), Account::new(Site::Lichess, "https://lichess.org/@/Some_One/all").unwrap());
    let path = |library: &mut Library| library.paths_to_fetch(&account, "").unwrap().concat();
    assert!(
        path(&mut library).starts_with("/api/games/user/some_one?")
            && !path(&mut library).contains("since")
    );

    let ongoing =
        [lichess_game(1, "1. e4 1-0"), lichess_game(2, "1. d4 *"), lichess_game(3, "1. c4 0-1")];
    assert_eq!(fetch(&mut library, &account, &ongoing.concat()), 2);
    assert!(path(&mut library).ends_with("since=1577836802000"));

    let cut =
        [lichess_game(2, "1. d4 d5 1-0"), lichess_game(3, "1. c4 0-1"), lichess_game(4, "1. e4 e")];
    assert_eq!(fetch(&mut library, &account, &cut.concat()), 1);
    assert!(path(&mut library).ends_with("since=1577836804000"));
}

#[test]
fn chesscom_is_asked_from_the_last_month_and_brings_back_no_deleted_game() {
    let (mut library, account) = (empty(), Account::new(Site::Chesscom, "@Someone").unwrap());
    let months = ["2019/12", "2020/01", "2020/02", "../../x"]
        .map(|it| format!("https://example.org/pub/player/someone/games/{it}"));
    let index = serde_json::json!({"archives": months}).to_string();
    assert_eq!(library.paths_to_fetch(&account, &index).unwrap().len(), 3);

    let game = "[Date \"2019.12.20\"]\n[EndDate \"2020.01.03\"]\n\n1. e4 1-0";
    assert_eq!(fetch(&mut library, &account, game), 1);
    let paths = library.paths_to_fetch(&account, &index).unwrap();
    assert_eq!(
        paths,
        ["2020/01", "2020/02"].map(|it| format!("/pub/player/someone/games/{it}/pgn"))
    );

    let ids = library.ids(&Query::default()).unwrap();
    fetch(&mut library, &account, &game.replace("e4", "d4"));
    library.delete(&ids).unwrap();
    assert_eq!((fetch(&mut library, &account, game), total(&mut library)), (0, 1));

    library.delete_collection("Site").unwrap();
    assert_eq!(library.paths_to_fetch(&account, &index).unwrap().len(), 3);
    assert_eq!(fetch(&mut library, &account, game), 1);
}

fn chesscom_game(month: u32, moves: &str) -> String {
    format!("[EndDate \"2020.{month:02}.09\"]\n\n{moves} 1-0\n\n")
}

#[test]
fn fetched_game_stays_deleted_after_the_trash_is_emptied() {
    let (mut library, account) = (empty(), Account::new(Site::Chesscom, "someone").unwrap());
    let [old, new] = [chesscom_game(1, "1. e4"), chesscom_game(2, "1. d4")];
    assert_eq!([&old, &new].map(|pgn| fetch(&mut library, &account, pgn)), [1, 1]);
    let ids = library.ids(&Query::default()).unwrap();
    library.delete(&ids[1..]).unwrap();
    library.purge().unwrap();
    let month = new + &chesscom_game(2, "1. c4");
    assert_eq!((fetch(&mut library, &account, &month), total(&mut library)), (1, 2));
}

/// The page imports each month by itself.
#[test]
fn every_month_comes_again_after_the_collection_is_deleted() {
    let (mut library, account) = (empty(), Account::new(Site::Chesscom, "someone").unwrap());
    let months = [chesscom_game(1, "1. e4"), chesscom_game(2, "1. d4")];
    for _ in 0..2 {
        assert_eq!(months.each_ref().map(|pgn| fetch(&mut library, &account, pgn)), [1, 1]);
        library.delete_collection("Site").unwrap();
    }
}

#[test]
fn user_name_cannot_change_the_path() {
    assert!(
        ["a/../b", "a?x=1", "", "a b"]
            .iter()
            .all(|name| Account::new(Site::Lichess, name).is_err())
    );
}
