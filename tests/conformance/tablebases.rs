use std::fs;
use std::time::Instant;

use tabiya_chess::{Color, Epd, Game, Position, Variant};
use tabiya_engine::{Control, Engine, Limits, Tablebases, Wdl};

use crate::suite;

fn open() -> Tablebases {
    Tablebases::open(suite("syzygy")).unwrap()
}

fn engine() -> Engine {
    let mut engine = Engine::new(1).unwrap();
    engine.settings.tablebases = Some(open());
    engine
}

#[test]
#[ignore = "needs TABIYA_SUITES"]
fn results_and_distances_are_the_expected_ones() {
    let tables = open();
    assert_eq!((tables.max_pieces(), tables.missing(), tables.left_out()), (4, vec![], vec![]));
    let text = fs::read_to_string(suite("syzygy/endgame.epd")).unwrap();
    assert_eq!(text.lines().count(), 200);
    for line in text.lines() {
        let epd = Epd::read(line, Variant::Standard).unwrap();
        let expected = |opcode| epd.text(opcode).unwrap().parse::<i32>().ok();
        assert_eq!(tables.wdl(&epd.position).map(|wdl| wdl as i32), expected("wdl"), "{line}");
        assert_eq!(tables.dtz(&epd.position), expected("dtz"), "{line}");
    }
}

#[test]
#[ignore = "needs TABIYA_SUITES"]
fn tables_win_hard_endings_for_the_shallowest_search() {
    let mut engine = engine();
    for fen in [
        "8/8/8/4k3/8/8/8/KBN5 w - -",
        "8/8/3r4/3k4/8/8/8/KQ6 w - -",
        "8/8/8/4k3/8/8/8/R6K w - - 65 90",
        "8/6P1/8/8/8/8/k7/2K5 w - -",
    ] {
        let mut game = Game::new(Position::from_fen(fen).unwrap());
        while game.outcome().is_none() {
            let decision = engine.search(&game, &Limits::depth(1), Control::new(&Instant::now()));
            game.play(decision.best_move().unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(Color::White), "{fen}");
    }
}

#[test]
#[ignore = "needs TABIYA_SUITES"]
fn search_looks_into_the_tables() {
    let mut engine = engine();
    let game = Game::new(Position::from_fen("8/2k5/5r2/8/1n6/8/8/K3Q3 w - -").unwrap());
    let decision = engine.search(&game, &Limits::depth(6), Control::new(&Instant::now()));
    assert!(decision.statistics.tablebase_hits > 0);
    assert!(decision.score().is_win(), "{}", decision.score());
}

#[test]
#[ignore = "needs TABIYA_SUITES"]
fn published_table_with_a_changed_byte_is_named_and_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let (path, good) =
        (folder.path().join("KPvK.rtbw"), fs::read(suite("syzygy/KPvK.rtbw")).unwrap());
    let drawn = Position::from_fen("8/8/4k3/8/4K3/4P3/8/8 w - -").unwrap();
    for place in [1672, 1719] {
        let mut bytes = good.clone();
        bytes[place] ^= 0xff;
        fs::write(&path, bytes).unwrap();
        let tables = Tablebases::open(folder.path()).unwrap();
        assert_eq!((&tables.left_out()[0].path, tables.wdl(&drawn)), (&path, None));
    }
    fs::write(&path, good).unwrap();
    assert_eq!(Tablebases::open(folder.path()).unwrap().wdl(&drawn), Some(Wdl::Draw));
}
