use std::fs;
use std::path::PathBuf;

use assert_cmd::assert::Assert;
use tempfile::TempDir;

use crate::support::tabiya;

const QUICK: [&str; 6] = ["--level", "max", "--depth", "2", "--seed", "1"];

/// A folder of saved games, with a space in its name.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::Builder::new().prefix("my games").tempdir().unwrap())
    }

    fn run(&self, arguments: &[&str], input: &str) -> Assert {
        let mut command = tabiya(arguments);
        command.current_dir(&self.0).env("TABIYA_GAMES", self.0.path()).write_stdin(input).assert()
    }

    fn play(&self, arguments: &[&str], input: &str) -> String {
        let run = self.run(&[&["play"], &QUICK[..], arguments].concat(), input).success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    fn refusal(&self, arguments: &[&str], input: &str) -> String {
        let run = self.run(&[&["play"], &QUICK[..], arguments].concat(), input).code(1);
        String::from_utf8(run.get_output().stderr.clone()).unwrap()
    }

    fn files(&self) -> Vec<PathBuf> {
        fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}

#[test]
fn next_level_is_suggested_from_the_saved_games() {
    let home = Home::new();
    let lose = |level| {
        let run = home.run(&["play", "--level", level, "--seed", "1"], "e4\nresign\n").success();
        String::from_utf8(run.get_output().stderr.clone()).unwrap()
    };
    assert_says(&lose("1200"), &["suggest --level 1100"]);
    assert_says(&lose("1200"), &["suggest --level 1000"]);
    assert!(!lose("max").contains("--level"));
}

#[test]
fn game_goes_on_after_refused_moves() {
    let moves = "e4\r\ne5\nKe3\nwhat\n\ng1f3\nd6\nBb5\nNf6\nNc6\nd3\nNd4\nboard\nmoves\nresign\n";
    let said = Home::new().play(&["--color", "both"], moves);
    assert_says(
        &said,
        &[
            "no king can move to e3",
            "\"what\" is not a move",
            "White plays Bb5+: bishop from f1 to b5. Check.",
            "the king would be in check",
            "the knight on c6 is pinned",
            "8  r  .  b  q  k  b  n  r",
            "1. e4 e5 2. Nf3 d6 3. Bb5+ Nc6 4. d3 (C62 Ruy Lopez: Steinitz Defense)",
            "White wins by resignation. 1-0",
        ],
    );
}

#[test]
fn engine_answers_hints_and_is_mated() {
    let fen = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1";
    let said = Home::new().play(&["--fen", fen], "Ra3\nundo\nRa7\nhint\neval\nRb8\n");
    assert_says(
        &said,
        &["Took back Ra3 and K", "Hint: Rb8#", "for White: #1", "wins by checkmate"],
    );
}

#[test]
fn unfinished_game_is_resumed_and_then_reviewed() {
    let home = Home::new();
    home.play(&["--color", "both", "--clock", "600+1"], "f3\ne5\n");
    assert_says(&home.play(&["--resume"], "g4\nQh4\n"), &["1. f3 e5", "Black wins by checkmate"]);
    assert_eq!(home.files().len(), 1);
    assert_says(&home.refusal(&["--resume"], ""), &["no unfinished game"]);
    let review = home.run(&["review", "--nodes", "1000"], "").success();
    assert_says(&String::from_utf8_lossy(&review.get_output().stdout), &["g4 allows mate in 1"]);
}

#[test]
fn game_without_a_move_leaves_no_file() {
    let home = Home::new();
    home.play(&[], "help\nquit\n");
    assert!(home.files().is_empty());
}

#[test]
fn other_files_are_never_saved_over() {
    let (home, text) = (Home::new(), "[White \"\u{1b}[2J\"]\n1. e4 c5 *\n");
    home.write("mine.pgn", text);
    assert_says(&home.refusal(&["--save", "mine.pgn"], "e4\n"), &["mine.pgn exists already"]);
    assert_says(&home.refusal(&["--resume", "mine.pgn"], "Nf3\n"), &["not saved by Tabiya"]);
    assert_says(&home.refusal(&["--save", "no/such.pgn"], "e4\n"), &["folder does not exist"]);
    home.play(&["--pgn", "mine.pgn", "--save", "new.pgn"], "Nf3\n");
    assert_eq!(home.read("mine.pgn"), text);
    assert_says(&home.read("new.pgn"), &["1. e4 c5 2. Nf3"]);

    home.write("two.pgn", &home.read("new.pgn").repeat(2));
    assert_says(&home.refusal(&["--resume", "two.pgn"], ""), &["more than one game"]);
}

#[test]
fn names_cannot_steer_the_terminal() {
    let said = Home::new().play(&["--name", "A\u{1b}[2J\u{9b}B"], "\u{1b}[31m\n");
    assert!(said.contains("[2J") && !said.contains(['\u{1b}', '\u{9b}']), "{said:?}");
}

#[test]
fn endless_line_is_refused_and_the_game_kept() {
    let home = Home::new();
    let said = home.refusal(&["--save", "game.pgn"], &format!("e4\n{}", "e".repeat(2_000)));
    assert_says(&said, &["longer than 1024 bytes", "--resume game.pgn"]);
}

#[test]
fn outside_engine_plays_chess960_against_tabiya_to_the_end() {
    let home = Home::new();
    let fen = "1r4kr/8/8/8/8/8/8/6K1 w hb - 0 1";
    let players = ["--white", "tabiya", "--black", "self", "--save", "game.pgn"];
    home.play(&[&players[..], &["--chess960", "--fen", fen]].concat(), "");
    assert_says(
        &home.read("game.pgn"),
        &["\"Chess960\"", "\"outside max\"", "Termination \"normal\""],
    );
}

#[test]
fn missing_engine_is_named() {
    assert_says(&Home::new().refusal(&["--engine", "no-such-engine"], ""), &["is not found"]);
}

#[cfg(unix)]
#[test]
fn game_outlives_an_engine_that_dies_or_cheats() {
    for (misdeed, cause) in [("exit 3", "exited"), ("echo bestmove a1a8", "cannot be played")] {
        let home = Home::new();
        let replies = "uci) echo id name Frail; echo uciok;; isready) echo readyok;; quit) exit;;";
        home.write(
            "frail",
            &format!("while read line; do case $line in {replies} go*) {misdeed};; esac; done"),
        );
        let said = home.refusal(&["--engine", "sh frail", "--save", "game.pgn"], "e4\n");
        assert_says(&said, &["error: Frail: ", cause, "--resume game.pgn --engine CMD"]);

        assert_says(&home.refusal(&["--resume", "game.pgn"], ""), &["never starts a program"]);
        assert_says(
            &home.play(&["--resume", "game.pgn", "--engine", "self"], ""),
            &["Black plays"],
        );
    }
}
