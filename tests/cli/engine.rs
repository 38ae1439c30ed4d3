//! `analyse`, `eval`, `solve`, `bench` and `genfens`.

use tabiya_chess::Position;

use crate::support::{json, stderr, stdout, tabiya};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

#[test]
fn analysis_gives_the_lines_asked_for() {
    let arguments = ["analyse", "--fen", BACK_RANK, "--depth", "4", "--multipv", "3"];
    let report = json(&arguments);
    assert_eq!(
        (&report["bestmove"], &report["lines"][0]["score"]["mate"]),
        (&"a1a8".into(), &1.into())
    );
    assert_eq!(report["lines"].as_array().unwrap().len(), 3);
    assert!(stdout(&arguments).contains("#1  depth 4   1. Ra8#\n"));
}

#[test]
fn analysis_of_a_finished_game_has_no_move() {
    let arguments = ["analyse", "--fen", "R5k1/5ppp/8/8/8/8/8/4K3 b - -"];
    assert_eq!(stdout(&arguments), "White wins by checkmate\n");
    assert!(json(&arguments)["bestmove"].is_null());
}

#[test]
fn evaluation_terms_add_up_to_the_total() {
    let report = json(&["eval", "--fen", BACK_RANK]);
    let sum: i64 =
        report["terms"].as_array().unwrap().iter().map(|term| term["net"].as_i64().unwrap()).sum();
    assert!(sum > 0 && report["total"] == sum);
}

#[test]
fn suite_is_scored_and_its_faulty_lines_are_named() {
    let suite = ["bm Ra8#;", "am Ra8#;", "dm 1;", "bm Qh5;", "id \"empty\";"]
        .map(|operations| format!("{BACK_RANK} {operations}\n"));
    let run = tabiya(&["solve", "-", "--depth", "3", "--json"])
        .write_stdin(suite.concat())
        .assert()
        .code(1);
    let report: serde_json::Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!([&report["solved"], &report["total"], &report["skipped"]], [2, 3, 2]);
    let messages = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert!(
        messages.contains("-:4: \"Qh5\" is illegal")
            && messages.contains("-:5: there is nothing to solve")
    );
    assert!(stderr(&["solve", "no such.epd"], 1).contains("cannot open no such.epd"));
}

#[test]
fn bench_count_is_repeatable() {
    let output = stdout(&["bench", "--depth", "5"]);
    let [nodes, "nodes", _, "nps"] =
        output.lines().last().unwrap().split(' ').collect::<Vec<_>>()[..]
    else {
        panic!("{output}");
    };
    assert_eq!(json(&["bench", "--depth", "5"])["nodes"].to_string(), nodes);
}

#[test]
fn openings_come_in_the_form_that_openbench_asks_for() {
    let output = stdout(&["genfens 3 seed 18446744073709551615 book None", "quit"]);
    let fens: Vec<&str> =
        output.lines().map(|line| line.strip_prefix("info string genfens ").unwrap()).collect();
    assert!(
        fens.len() == 3
            && fens[0] != fens[1]
            && fens.iter().all(|fen| Position::from_fen(fen).is_ok())
    );
    assert_eq!(stdout(&["genfens", "3", "seed", "18446744073709551615"]), output);
}

#[test]
fn analysis_goes_on_past_the_fifty_move_limit() {
    let analysis =
        json(&["analyse", "--fen", "8/7k/8/3q4/8/8/5Q1K/8 w - - 100 91", "--depth", "6"]);
    assert_ne!(analysis["bestmove"], "f2f7");
    assert!(analysis["lines"][0]["pv"].as_array().unwrap().len() > 1, "{analysis}");
}

#[test]
fn wrong_bishop_is_a_draw_for_both_evaluations() {
    let evaluation = json(&["eval", "--fen", "7k/8/8/7P/7P/3B3P/8/4K3 w"]);
    assert_eq!([&evaluation["total"], &evaluation["network"]], [0, 0]);
}

#[test]
#[cfg(unix)]
fn makefile_hands_evalfile_to_the_build() {
    let mut make = std::process::Command::new("make");
    make.args(["-s", "EXE=x", "EVALFILE=my nets/a.nnue", "CARGO=printenv TABIYA_EVALFILE; echo"]);
    let Ok(run) = make.current_dir(env!("CARGO_MANIFEST_DIR")).output() else {
        return eprintln!("skipped: make is not installed");
    };
    assert!(String::from_utf8(run.stdout).unwrap().starts_with("my nets/a.nnue\nrustc --release"));
}
