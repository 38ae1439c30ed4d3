//! Matches under a variant's rules.

use tabiya_arena::{Engine, Host, Opening, Played, Rules, Unit, Worker};
use tabiya_fairy::{Catalog, Game};

use crate::support::BINARY;
use crate::variant_games::{Folder, SPIDER, assert_has};

const QUICK: &str = "match --engine self name=A depth=3 --engine self name=B depth=1 --seed 1";

#[test]
fn games_end_by_the_variants_rules_and_are_read_back() {
    let folder = Folder::new();
    let report = folder.run(&format!("{QUICK} --variant 3check --rounds 2 --pgnout a.pgn"), "", 0);
    assert_has(&report, &["count of checks"]);
    assert!(!report.contains("FAULTS"));
    assert_eq!(folder.read("a.pgn").matches("[Variant \"3check\"]").count(), 4);
    assert_has(&folder.run("match --pgnin a.pgn", "", 0), &["count of checks"]);
}

#[test]
fn each_round_of_a_shuffled_variant_has_a_start_of_its_own() {
    let folder = Folder::new();
    folder.write("mixed.ini", "[mixed:capablanca]\nchess960 = true");
    let flags = "--variant-file mixed.ini --rounds 2 --maxmoves 3 --pgnout a.pgn";
    assert!(!folder.run(&format!("{QUICK} {flags}"), "", 0).contains("FAULTS"));
    let games = folder.read("a.pgn");
    let mut starts = Vec::from_iter(games.lines().filter(|line| line.starts_with("[FEN ")));
    starts.sort_unstable();
    assert_eq!(Vec::from_iter(starts.chunk_by(|a, b| a == b).map(<[_]>::len)), [2, 2]);
}

#[test]
fn changed_definition_cannot_resume_a_match() {
    let folder = Folder::new();
    let command =
        format!("{QUICK} --variant-file spider.ini --rounds 1 --maxmoves 6 --pgnout a.pgn");
    assert!(!folder.run(&command, "", 0).contains("FAULTS"));
    let (games, resume) = (folder.read("a.pgn"), command + " --resume");
    folder.run(&resume, "", 0);
    folder.write("spider.ini", &SPIDER.replace("mQcN", "N"));
    assert_has(&folder.run(&resume, "", 1), &["cannot resume: rules.variant.definition was"]);
    assert_eq!(folder.read("a.pgn"), games);
}

#[test]
fn books_are_read_under_the_variant() {
    let folder = Folder::new();
    let fen = "rnqknr/pppppp/6/P5/1PPPPP/RNQKNR b - -";
    folder.write("book", &format!("# Los Alamos\r\n{fen} id \"a\";\r\n"));
    folder.write("book.pgn", "1. b3 e4 2. c3 *\n");
    folder.write("other.pgn", "[Variant \"dragons\"]\n1. b3 *\n");
    folder.write("chess.epd", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -\n");
    let run = |rest: &str, status| {
        let command =
            format!("{QUICK} --variant losalamos --rounds 1 --maxmoves 3 --openings {rest}");
        folder.run(&command, "", status)
    };
    run("book --pgnout a.pgn", 0);
    assert_has(&folder.read("a.pgn"), &[fen]);
    run("book.pgn plies=2 --pgnout b.pgn", 0);
    assert_eq!(folder.read("b.pgn").matches("book").count(), 4);
    assert_has(&run("other.pgn", 1), &["is of dragons, but the match is of losalamos"]);
    assert_has(&run("chess.epd", 1), &["chess.epd: line 1: "]);
}

#[cfg(unix)]
#[test]
fn engine_without_the_variant_is_named_before_any_game() {
    let folder = Folder::new();
    folder.write("plain.sh", "while read line; do [ \"$line\" = uci ] && echo uciok; done");
    let command = "match --engine self --engine sh arg=plain.sh name=Plain --variant dragons";
    assert_has(&folder.run(command, "", 1), &["engine \"Plain\" does not play dragons"]);
}

#[test]
fn generated_openings_repeat_and_leave_a_game_in_every_variant() {
    let catalog = Catalog::built_in();
    for variant in catalog.names().skip(1).map(|name| catalog.variant(name).unwrap()) {
        let (rules, mut game) = (Rules::from(variant.clone()), Game::new(variant.start()));
        let opening = Opening::generate(&rules, 1, 0);
        assert_eq!(opening, Opening::generate(&rules, 1, 0));
        assert_ne!(opening, Opening::generate(&rules, 1, 1));
        assert!(opening.moves.iter().all(|text| game.play_text(text).is_ok()));
        assert_eq!((game.moves().len(), game.outcome()), (4, None));
    }
}

#[test]
fn unit_carries_the_definition_to_a_worker_that_has_no_file() {
    let mut engine = Engine::new(BINARY);
    engine.limits.depth = 1.try_into().ok();
    let moves = ["a2a3", "a7a6", "b1a2"].map(String::from).into();
    let mut unit = Unit::new(0, [engine.clone(), engine], Opening { fen: None, moves });
    unit.rules = Catalog::parse("spider.ini", SPIDER).unwrap().variant("spider").unwrap().into();
    unit.adjudication.max_moves = 4.try_into().ok();

    let sent = serde_json::from_str(&serde_json::to_string(&unit).unwrap()).unwrap();
    let played = Worker::new(&Host::default()).play(sent).unwrap();
    let back: Played = serde_json::from_str(&serde_json::to_string(&played).unwrap()).unwrap();
    assert_eq!(back.unit, unit);
    assert!(back.games.iter().all(|game| game.turns.len() == 8));
}

#[test]
fn game_that_no_rule_ends_is_drawn_at_last() {
    let folder = Folder::new();
    let rules = "[endless:chess]\nstartFen = 4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1\n\
        nMoveRule = 0\nnFoldRule = 0\n";
    folder.write("endless.ini", rules);
    let engines = "match --engine self --engine self --depth 1";
    folder.run(&format!("{engines} --variant-file endless.ini --games 1 --pgnout a.pgn"), "", 0);
    assert_has(&folder.read("a.pgn").replace('\n', " "), &["at the limit of 1000 moves"]);
}

#[test]
fn engine_keeps_the_definitions_that_it_is_given() {
    let folder = Folder::new();
    folder.write("plain.ini", "[small:losalamos]");
    folder.write(
        "misled.ini",
        "[small:losalamos]\nlearnt.material.q = -3000/-3000\nlearnt.material.r = -3000/-3000",
    );
    let engines = "--engine self name=A --engine self name=B option.VariantPath=misled.ini";
    let flags = "--variant-file plain.ini --nodes 300 --rounds 2 --seed 1";
    assert_has(&folder.run(&format!("match {engines} {flags}"), "", 0), &["+4 =0 -0"]);
}
