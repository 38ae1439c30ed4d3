//! The search with tablebases, on the three endings that `tabiya-syzygy` has for its tests.

use std::fs;
use std::path::Path;
use std::time::Instant;

use tabiya_chess::{Color, Game, Move, Position};
use tabiya_engine::{Control, Decision, Engine, Limits, Score, Tablebases, Verdict, Wdl};

const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../syzygy/tests/tables");
/// A skewer wins the rook in three half-moves.
const SKEWER: &str = "8/8/8/8/3k3r/8/8/RK6 w - -";

fn engine_with(folder: impl AsRef<Path>) -> Engine {
    let mut engine = Engine::new(1).unwrap();
    engine.settings.tablebases = Some(Tablebases::open(folder.as_ref()).unwrap());
    engine
}

fn game(fen: &str) -> Game {
    Game::new(Position::from_fen(fen).unwrap())
}

fn search(engine: &mut Engine, game: &Game, depth: u32) -> Decision<Move> {
    engine.search(game, &Limits::depth(depth), Control::new(&Instant::now()))
}

fn winner(engine: &mut Engine, mut game: Game) -> Option<Color> {
    while game.outcome().is_none() {
        game.play(search(engine, &game, 1).best_move().unwrap()).unwrap();
    }
    game.outcome().unwrap().winner
}

#[test]
fn tables_win_and_hold_for_the_shallowest_search() {
    for (fen, expected) in [
        ("8/8/8/4k3/8/8/8/R6K w - - 65 90", Some(Color::White)),
        ("8/6P1/8/8/8/8/k7/2K5 w - -", Some(Color::White)),
        ("4k3/4p3/8/8/8/8/8/4K3 b - -", Some(Color::Black)),
        ("8/8/4k3/8/4K3/4P3/8/8 w - -", None),
    ] {
        assert_eq!(winner(&mut engine_with(TABLES), game(fen)), expected, "{fen}");
    }
}

#[test]
fn win_that_comes_too_late_is_a_draw() {
    let score = |fen| search(&mut engine_with(TABLES), &game(fen), 3).score();
    assert_eq!(score("8/8/8/4k3/8/8/8/R6K w - - 0 90"), Score::tablebase_win_in(0));
    assert_eq!(score("8/8/8/4k3/8/8/8/R6K w - - 90 90"), Score::DRAW);
}

#[test]
fn without_dtz_no_root_move_gives_the_result_away() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["KPvK.rtbw", "KQvK.rtbw", "KRvK.rtbw"] {
        fs::copy(Path::new(TABLES).join(name), folder.path().join(name)).unwrap();
    }
    let (mut engine, tables) = (engine_with(folder.path()), Tablebases::open(TABLES).unwrap());
    for king in ["k7", "1k6", "2k5", "3k4", "4k3", "5k2", "6k1", "7k"] {
        for turn in ["w", "b"] {
            let game = game(&format!("8/{king}/8/8/8/3K4/3P4/8 {turn} - -"));
            let mv = search(&mut engine, &game, 1).best_move().unwrap();
            let after = tables.wdl(&game.position().play_unchecked(mv)).map(|wdl| -wdl);
            assert_eq!(after, tables.wdl(game.position()), "{king} {turn}");
        }
    }
}

#[test]
fn tablebase_score_keeps_its_distance_through_pruning_and_the_hash_table() {
    let (mut engine, mut game) = (engine_with(TABLES), game(SKEWER));
    for depth in [6, 9, 7] {
        assert_eq!(search(&mut engine, &game, depth).score(), Score::tablebase_win_in(3));
    }
    game.play_text("Ra4+").unwrap();
    assert_eq!(search(&mut engine, &game, 6).score().verdict(), Verdict::Centipawns(-19_998));
}

#[test]
fn tablebase_scores_do_not_leak_into_evaluations() {
    let mut engine = engine_with(TABLES);
    engine.settings.lines = 30;
    for line in search(&mut engine, &game(SKEWER), 8).lines {
        assert!(line.score.is_decisive() || line.score.value().abs() < 300, "{}", line.score);
    }
}

#[test]
fn probe_limit_and_depth_hold_probes_back() {
    let hits = |fen, limit, depth| {
        let mut engine = engine_with(TABLES);
        (engine.settings.syzygy_probe_limit, engine.settings.syzygy_probe_depth) = (limit, depth);
        search(&mut engine, &game(fen), 8).statistics.tablebase_hits
    };
    assert!(hits(SKEWER, 7, 1) > hits(SKEWER, 7, 4) && hits(SKEWER, 7, 4) > 0);
    assert_eq!([hits(SKEWER, 2, 1), hits(SKEWER, 7, 100)], [0, 0]);
    let rook = "8/8/8/4k3/8/8/8/R6K w - -";
    assert_eq!([hits(rook, 3, 100), hits(rook, 0, 1)], [1, 0]);
}

#[test]
fn mate_is_preferred_to_a_tablebase_win() {
    let decision = search(&mut engine_with(TABLES), &game("7k/8/6K1/8/8/8/8/n3R3 w - -"), 5);
    assert_eq!(decision.score(), Score::mate_in(1));
}

#[test]
fn each_of_several_lines_shows_its_own_result_in_order() {
    let (mut engine, tables) = (engine_with(TABLES), Tablebases::open(TABLES).unwrap());
    engine.settings.lines = 30;
    for clock in [0, 72, 90] {
        let game = game(&format!("8/8/8/4k3/8/8/8/R6K w - - {clock} 90"));
        let lines = search(&mut engine, &game, 3).lines;
        assert_eq!(lines.len(), game.position().count_moves());
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
        for line in lines {
            let after = tables.wdl_with_clock(&game.position().play_unchecked(line.moves[0]));
            let wins = after == Some(Wdl::Loss);
            assert_eq!(line.score, if wins { Score::tablebase_win_in(0) } else { Score::DRAW });
        }
    }
}

#[test]
fn several_lines_throw_no_win_away() {
    let mut engine = engine_with(TABLES);
    engine.settings.lines = 3;
    assert_eq!(winner(&mut engine, game("8/8/8/4k3/8/8/8/R6K w - - 65 90")), Some(Color::White));
}
