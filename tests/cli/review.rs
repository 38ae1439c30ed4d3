use std::fs;

use assert_cmd::assert::Assert;
use serde_json::Value;
use tempfile::TempDir;

use crate::play::assert_says;
use crate::support::{stdout, tabiya};

pub const GAME: &str =
    "[White \"Alice\"]\n[Black \"Bob\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

fn review(arguments: &[&str], input: &str) -> Assert {
    tabiya(&[&["review", "--nodes", "1000"], arguments].concat()).write_stdin(input).assert()
}

/// What a command wrote to stdout and to stderr.
pub fn texts(run: Assert) -> [String; 2] {
    let output = run.get_output();
    [&output.stdout, &output.stderr].map(|bytes| String::from_utf8(bytes.clone()).unwrap())
}

#[test]
fn summary_has_a_table_a_chart_and_the_worst_moment() {
    let [summary, _] = texts(review(&["-", "--player", "bob"], GAME).success());
    assert_says(
        &summary,
        &[
            "Game 1: Alice - Bob  1-0",
            "accuracy  book  best  good  inaccuracy  mistake  blunder",
            "Black's winning chances",
            "3... Nf6??  blunder",
            "Nf6 allows mate in 1 with Qxf7#.",
            "h  g  f  e  d  c  b  a",
        ],
    );
    assert!(summary.lines().all(|line| line.chars().count() <= 80), "{summary}");
}

#[test]
fn player_selects_their_games() {
    let games = [GAME, &GAME.replace("Bob", "Carol Jones"), GAME].concat();
    let [json, _] =
        texts(review(&["-", "--json", "--player", "jon", "--games", "1"], &games).success());
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        (json.as_array().unwrap().len(), &json[0]["game"], &json[0]["side"]),
        (1, &2.into(), &"black".into())
    );
    assert_says(
        &texts(review(&["-", "--player", "dave"], &games).code(1))[1],
        &["no games of dave"],
    );
}

#[test]
fn json_is_the_same_on_any_number_of_threads() {
    let run =
        |threads| texts(review(&["-", "--json", "--threads", threads], &GAME.repeat(2)).success());
    let [text, _] = run("1");
    assert_eq!(text, run("3")[0]);
    let games: Value = serde_json::from_str(&text).unwrap();
    let blunder = &games[1]["moves"][5];
    assert_eq!([&blunder["san"], &blunder["judgement"]], ["Nf6", "blunder"]);
    assert_eq!(blunder["motifs"], serde_json::json!(["mate", "mateIn1"]));
    assert!(blunder["best"].is_string() && games[1]["accuracy"]["black"].is_f64());
}

#[test]
fn broken_game_is_reported_and_the_others_are_written() {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("annotated games.pgn");
    let games = format!("{GAME}1. e4 Ke7 *\n\n[White \"No moves\"]\n\n*\n\n{GAME}");
    let [_, messages] = texts(review(&["-", "--out", out.to_str().unwrap()], &games).code(1));
    assert_says(&messages, &["<stdin>:6: game 2", "1 of 4 games could not be reviewed"]);
    assert_eq!(stdout(&["pgn", "json", out.to_str().unwrap()]).lines().count(), 3);
    assert_says(&fs::read_to_string(&out).unwrap().replace('\n', " "), &["Nf6 $4", "[%eval #1]"]);
}

#[test]
fn failed_review_leaves_files_as_they_were() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("games.pgn");
    let name = path.to_str().unwrap();
    fs::write(&path, GAME).unwrap();
    assert_says(&texts(review(&[name, "--out", name], "").code(2))[1], &["named twice"]);
    assert_says(&texts(review(&["-", "--out", name], "").code(1))[1], &["left as it is"]);
    let new = folder.path().join("new.pgn");
    assert_says(
        &texts(review(&["-", "--out", new.to_str().unwrap()], "").code(1))[1],
        &["no games"],
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), GAME);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn games_can_be_picked_from_a_file() {
    let [text, _] =
        texts(review(&["-", "--json", "--skip", "1", "--games", "1"], &GAME.repeat(3)).success());
    let games: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(games.iter().map(|game| &game["game"]).collect::<Vec<_>>(), [2]);
}

#[test]
fn names_and_comments_cannot_steer_the_terminal() {
    let game = GAME.replace("Alice", "A\u{1b}[2J\u{9b}").replace("e5", "e5 {\u{1b}]0;title\u{7}}");
    for output in [&["-"][..], &["-", "--out", "-"], &["-", "--json"]] {
        let text = texts(review(output, &game).success()).concat();
        assert!(text.contains("[2J") && !text.contains(['\u{1b}', '\u{9b}', '\u{7}']), "{text:?}");
    }
}

#[test]
fn killed_review_keeps_its_games_and_goes_on() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = TempDir::new().unwrap();
    let [games, out] = ["games.pgn", "out.pgn"].map(|name| folder.path().join(name));
    let [games, out] = [games.to_str().unwrap(), out.to_str().unwrap()];
    fs::write(games, GAME.repeat(12)).unwrap();
    let mut command = Command::new(crate::support::BINARY);
    command.args(["review", "--nodes", "1000", games, "--out", out]).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    let [summary, messages] = texts(review(&[games, "--out", out], "").success());
    assert!(!summary.contains("Game 1:") && messages.contains("held already"), "{messages}");
    let [json, _] = texts(review(&[games, "--out", out, "--json"], "").success());
    assert_eq!(serde_json::from_str::<Vec<Value>>(&json).unwrap().len(), 12);
    let [unbroken, _] = texts(review(&[games, "--out", "-"], "").success());
    assert_eq!(fs::read_to_string(out).unwrap(), unbroken);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn review_adds_new_games_and_keeps_the_readers_notes() {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("out.pgn");
    let arguments = ["-", "--out", out.to_str().unwrap()];
    review(&arguments, GAME).success();
    let noted = fs::read_to_string(&out).unwrap().replacen("1. e4", "1. e4 {Mine.}", 1);
    fs::write(&out, &noted).unwrap();
    review(&arguments, &(GAME.replace("Bob", "Carol") + GAME)).success();
    let grown = fs::read_to_string(&out).unwrap();
    assert!(grown.starts_with(&noted) && grown.matches("[White ").count() == 2, "{grown}");
    let deeper = tabiya(&["review", "--nodes", "2000"]).args(arguments).write_stdin(GAME).assert();
    assert_says(&texts(deeper.code(1))[1], &["reviewed with --nodes 1000"]);
}

#[test]
fn review_goes_on_after_a_torn_game() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("out.pgn");
    let games = GAME.to_owned() + "\n\n" + &GAME.replace("Alice", "Carol");
    let run = || review(&["-", "--out", path.to_str().unwrap()], &games).success();
    run();
    let whole = fs::read_to_string(&path).unwrap();
    let second = whole.rfind("[Event").unwrap();
    for cut in [second + 40, whole.rfind('}').unwrap()] {
        fs::write(&path, &whole[..cut]).unwrap();
        run();
        assert!(fs::read_to_string(&path).unwrap().ends_with(&whole[second..]));
    }
}

#[test]
fn variant_is_reviewed_on_its_own_board() {
    let game = "[Variant \"losalamos\"]\n\n1. c3 e4 2. Qc2 f4 3. Qd3 exd3 *";
    let [summary, _] = texts(review(&["-"], game).success());
    assert_says(&summary, &["3. Qd3??", "after exd3", "Better: 3."]);
}
