use std::io::Write;

use serde_json::{Value, json};

use crate::support::{stderr, tabiya};

const GOOD: &str = "[White \"Réti\"]\n\n1. Nf3 d5 2. g3 (2. c4) e5 3. Bg2 e4 4. 0-0 {safe} 1-0\n\n";
const BROKEN: &str = "[White \"Tal\"]\n\n1. e4 e5\n2. Ke3 0-1\n\n";

/// The status, stdout and stderr of `tabiya pgn` on some input.
fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> (i32, String, String) {
    let output =
        tabiya(&[&["pgn"], arguments, &["-"]].concat()).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn check(input: impl Into<Vec<u8>>) -> Value {
    let (status, report, _) = run(&["check", "--json"], input);
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(status, i32::from(report["errors"] != json!([])));
    report
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// A frame that asks for the largest window, as `zstd --long=31` makes.
fn zstandard(text: &str) -> Vec<u8> {
    const WINDOW_DESCRIPTOR: usize = 5;
    let mut frame = zstd::encode_all(text.as_bytes(), 1).unwrap();
    frame[WINDOW_DESCRIPTOR] = (31 - 10) << 3;
    frame
}

#[test]
fn check_counts_whole_games_and_lists_the_rest() {
    assert_eq!(check(GOOD), json!({"errors": [], "warnings": 0, "games": 1, "plies": 7}));
    let report = check([GOOD, BROKEN, GOOD, BROKEN].concat());
    assert_eq!(
        (&report["games"], &report["plies"], &report["errors"][1]["game"]),
        (&json!(2), &json!(14), &json!(4))
    );
    let message = r#""Ke3" is illegal: no king can move to e3"#;
    assert_eq!(report["errors"][0], json!({"game": 2, "line": 8, "move": 2, "message": message}));
}

#[test]
fn error_names_file_line_game_and_move() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    std::fs::write(&path, [GOOD, BROKEN].concat()).unwrap();
    let messages = stderr(&["pgn", "check", path.to_str().unwrap()], 1);
    assert!(messages.starts_with(&format!("error: {}:8: game 2, move 2: \"Ke3\"", path.display())));
    assert!(
        stderr(&["pgn", "check", "missing.pgn"], 1).starts_with("error: cannot open missing.pgn")
    );
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let file = [GOOD, GOOD, BROKEN, "1. e4 1-0 stray\n"].concat().repeat(1500);
    for command in ["check", "json", "format"] {
        assert!(run(&[command], &*file) == run(&[command, "--threads", "3"], &*file), "{command}");
    }
}

#[test]
fn title_is_a_warning_unless_there_is_nothing_else() {
    let (status, _, messages) = run(&["check"], format!("My games\n{GOOD}"));
    assert_eq!(
        (status, &*messages),
        (0, "warning: <stdin>:1: \"My games\" is not part of a game\n")
    );
    assert_eq!(check("<html>Not found</html>")["errors"][0]["line"], 1);
}

#[test]
fn json_gives_tags_and_the_main_line() {
    let game: Value = serde_json::from_str(&run(&["json"], GOOD).1).unwrap();
    assert_eq!(game["tags"], json!({"White": "Réti"}));
    assert_eq!(game["moves"], json!(["g1f3", "d7d5", "g2g3", "e7e5", "f1g2", "e5e4", "e1g1"]));
    assert_eq!(game["result"], "1-0");
}

#[test]
fn format_keeps_the_good_games_and_settles_at_once() {
    let (status, clean, _) = run(&["format"], [BROKEN, GOOD].concat());
    assert!(
        status == 1 && clean.ends_with("2. g3 (2. c4) 2... e5 3. Bg2 e4 4. O-O {safe} 1-0\n\n")
    );
    assert_eq!(run(&["format"], &*clean), (0, clean, String::new()));
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let file = "[White \"\u{1b}[2J\u{9b}\"] 1. e4 {\u{1b}[2J} *\n1. e4 \u{1b}[2J *\n\u{1b}[2J";
    for command in ["check", "json", "format"] {
        let (_, out, messages) = run(&[command], file);
        assert!(!(out + &messages).contains(['\u{1b}', '\u{9b}']));
    }
}

#[test]
fn compressed_files_of_many_frames_are_known_by_their_content() {
    let (first, second) = GOOD.split_at(30);
    let skippable = b"\x50\x2a\x4d\x18\x04\0\0\0size".to_vec();
    assert_eq!(check([gzip(first), gzip(second)].concat()), check(GOOD));
    assert_eq!(
        check([skippable.clone(), zstandard(first), skippable, zstandard(second)].concat()),
        check(GOOD)
    );
}

#[test]
fn truncated_download_gives_its_whole_games_and_then_an_error() {
    let file = GOOD.repeat(2);
    let (arrived, lost) = file.split_at(GOOD.len() + 26);
    for pack in [gzip, zstandard] {
        let report = check([pack(arrived), pack(lost)[..8].to_vec()].concat());
        assert_eq!((&report["games"], &report["errors"][0]["game"]), (&json!(1), &json!(2)));
        assert!(report["errors"][0]["message"].as_str().unwrap().contains("cut short"), "{report}");
    }
}

#[test]
fn archives_and_documents_are_refused_by_name() {
    assert!(run(&["check"], "PK\x03\x04....").2.contains("ZIP archive"));
    assert!(run(&["check"], "{\\rtf1 1. e4}").2.contains("save it as plain text"));
}

#[test]
fn zeros_after_a_gzip_file_are_padding() {
    assert_eq!(check([gzip(GOOD), vec![0; 70_000]].concat()), check(GOOD));
    assert_eq!(check([gzip(GOOD), vec![0; 9], GOOD.into()].concat())["errors"][0]["game"], 2);
}

#[test]
fn doubtful_code_page_is_told_once_with_the_flag_that_settles_it() {
    let file = b"[White \"Dvo\xf8\xe1k\"]\n\n1. e4 *\n\n".repeat(3);
    let (status, _, messages) = run(&["format"], &*file);
    assert_eq!((status, messages.lines().count()), (0, 1));
    assert!(messages.trim_end().ends_with("add --encoding windows-1250"), "{messages}");

    let (status, games, messages) = run(&["json", "--encoding", "windows-1250"], &*file);
    assert_eq!((status, games.matches("Dvořák").count(), &*messages), (0, 3, ""));
    assert_eq!(run(&["json", "--encoding", "czech"], "").0, 2);
}
