use std::fs;

use super::{committed, copy_of_tables, open, position};
use crate::encoding::Encoding;
use crate::{TablebaseError, Tablebases, Wdl};

#[test]
fn textbook_endings_have_their_results() {
    let tables = open(&committed());
    for (fen, wdl, dtz) in [
        ("4k3/8/4K3/4P3/8/8/8/8 b - -", Wdl::Loss, -4),
        ("8/8/4k3/8/4K3/4P3/8/8 w - -", Wdl::Draw, 0),
        ("k7/8/K7/P7/8/8/8/8 w - -", Wdl::Draw, 0),
        ("k7/8/1K6/8/8/8/8/7R w - -", Wdl::Win, 1),
        ("k6R/8/1K6/8/8/8/8/8 b - -", Wdl::Loss, -1),
        ("k7/1Q6/8/8/8/8/8/K7 b - -", Wdl::Draw, 0),
        ("k7/2Q5/8/8/8/8/8/K7 b - -", Wdl::Draw, 0),
        // Only a rook wins: a queen stalemates.
        ("8/6P1/8/8/8/8/k7/2K5 w - -", Wdl::Win, 1),
        ("k7/8/8/8/8/8/8/KB6 w - -", Wdl::Draw, 0),
    ] {
        let position = position(fen);
        assert_eq!((tables.wdl(&position), tables.dtz(&position)), (Some(wdl), Some(dtz)), "{fen}");
    }
}

#[test]
fn castling_rights_and_more_pieces_are_not_covered() {
    let tables = open(&committed());
    assert_eq!(tables.max_pieces(), 3);
    assert_eq!(tables.wdl(&position("4k3/8/8/8/8/8/8/4K2R w K -")), None);
    assert_eq!(tables.dtz(&position("4k3/8/8/8/8/8/8/R3K2R w - -")), None);
}

#[test]
fn running_clock_curses_a_win() {
    let tables = open(&committed());
    let at = |clock: u32| {
        tables.wdl_with_clock(&position(&format!("8/8/8/8/8/2k5/8/KR6 w - - {clock} 90")))
    };
    assert_eq!(tables.dtz(&position("8/8/8/8/8/2k5/8/KR6 w - -")), Some(27));
    assert_eq!(
        [0, 72, 73, 74].map(at),
        [Some(Wdl::Win), Some(Wdl::Win), None, Some(Wdl::CursedWin)]
    );
    assert_eq!(at(74).map(Wdl::without_fifty_move_rule), Some(Wdl::Win));
    let mated = position("k6R/8/1K6/8/8/8/8/8 b - - 100 90");
    assert_eq!(tables.wdl_with_clock(&mated), Some(Wdl::Loss));
}

#[test]
fn missing_tables_are_named_and_give_no_answer() {
    let folder = copy_of_tables();
    assert_eq!(open(folder.path()).missing(), [""; 0]);
    for name in ["KQvK.rtbw", "KQvK.rtbz", "KRvK.rtbz"] {
        fs::remove_file(folder.path().join(name)).unwrap();
    }
    let (tables, rook) = (open(folder.path()), position("8/8/8/8/8/2k5/8/KR6 w - -"));
    assert_eq!(tables.missing(), ["KQvK.rtbw", "KQvK.rtbz", "KRvK.rtbz"]);
    assert_eq!((tables.wdl(&rook), tables.dtz(&rook)), (Some(Wdl::Win), None));
    assert_eq!(tables.wdl(&position("8/8/8/8/8/2k5/8/KQ6 w - -")), None);
}

#[test]
fn folder_without_tables_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.rtbw"), "").unwrap();
    assert!(matches!(Tablebases::open(folder.path()), Err(TablebaseError::NoTables)));
    assert!(matches!(Tablebases::open(folder.path().join("none")), Err(TablebaseError::Io(..))));
}

#[test]
fn tables_of_seven_pieces_have_a_place_for_every_arrangement() {
    let size = |letters: &str, order| {
        let pieces = letters.chars().map(|it| tabiya_chess::Piece::from_letter(it).unwrap());
        Encoding::new(pieces.collect(), order, 0).unwrap().size
    };
    assert_eq!(size("KQkRrbn", [4, 15]), 31_332 * 61 * 60 * 59 * 58);
    assert_eq!(size("KkRRRnn", [1, 15]), 462 * (62 * 61 * 60 / 6) * (59 * 58 / 2));
    assert_eq!(size("PppKkRr", [2, 0]), 6 * (47 * 46 / 2) * 61 * 60 * 59 * 58);
}
