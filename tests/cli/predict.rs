use serde_json::Value;
use tempfile::TempDir;

use crate::play::assert_says;
use crate::review::texts;
use crate::support::tabiya;

fn predict(arguments: &[&str]) -> Vec<(String, f64)> {
    let [json, _] = texts(tabiya(&[&["predict", "--json"], arguments].concat()).assert().success());
    let json: Value = serde_json::from_str(&json).unwrap();
    let read =
        |it: &Value| (it["san"].as_str().unwrap().into(), it["probability"].as_f64().unwrap());
    json["moves"].as_array().unwrap().iter().map(read).collect()
}

#[test]
fn people_open_in_the_centre_and_the_stronger_see_a_mate_more_often() {
    let moves = predict(&["--level", "1500"]);
    assert_eq!((moves.len(), &*moves[0].0, &*moves[1].0), (20, "e4", "d4"));
    assert!((moves.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-4);
    let falls_for_it = |level| {
        let moves = predict(&["--level", level, "e4 e5 Bc4 Nc6 Qh5"]);
        moves.into_iter().find(|it| it.0 == "Nf6").unwrap().1
    };
    assert!(falls_for_it("800") > 1.5 * falls_for_it("2200"));
    assert_says(
        &texts(tabiya(&["predict", "--level", "900", "f3 e5 g4 Qh4"]).assert().code(1))[1],
        &["game is over"],
    );
}

#[test]
fn fitted_model_learns_its_games_and_replaces_no_file() {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("odd.people");
    let out = out.to_str().unwrap();
    let game = |control: &str, moves: &str| {
        format!(
            "[WhiteElo \"1200\"]\n[BlackElo \"1200\"]\n[TimeControl \"{control}\"]\n\n{moves} *\n\n"
        )
    };
    let train = |games: String| {
        tabiya(&["train", "levels", "-", "--out", out, "--epochs", "30"])
            .write_stdin(games)
            .assert()
    };
    assert_says(&texts(train(game("60+0", "1. a4").repeat(9)).code(1))[1], &["not bullet"]);

    let games = game("600+0", "1. h4 a5").repeat(10) + &game("60+0", "1. a4").repeat(30);
    assert_says(&texts(train(games.clone()).success())[0], &["18 moves from 10 games"]);
    assert_eq!(predict(&["--level", "1200", "--model", out])[0].0, "h4");
    assert_says(&texts(train(games).code(1))[1], &["exists"]);
    let plays_h4 = |options: &str| {
        let level = format!("{options}setoption name UCI_LimitStrength value true\n");
        (1..=6).any(|seed| {
            let commands = format!("{level}setoption name Seed value {seed}\ngo movetime 60000\n");
            texts(tabiya(&[]).write_stdin(commands).assert())[0].contains("bestmove h2h4")
        })
    };
    assert!(plays_h4(&format!("setoption name LevelFile value {out}\n")) && !plays_h4(""));

    let mut bytes = std::fs::read(out).unwrap();
    bytes[1_000] ^= 1;
    for damaged in [&bytes[..], b"TbP\x01 cut short"] {
        std::fs::write(out, damaged).unwrap();
        assert_says(
            &texts(tabiya(&["predict", "--level", "900", "--model", out]).assert().code(1))[1],
            &["damaged"],
        );
    }
}
