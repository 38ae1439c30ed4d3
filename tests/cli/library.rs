use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::lichess::{response, serve};
use crate::play::assert_says;
use crate::review::texts;
use crate::support::tabiya;

const GAMES: &str = "[White \"Tal, Mikhail\"]\n[Black \"Hübner\u{1b}[2J\"]\n[WhiteElo \"2700\"]\n\n1. e4 {best} c5 1-0\n\n\
                     [White \"Euwe\"]\n[Black \"Tal\"]\n\n1. d4 Nf6 (1... d5) 0-1\n\n";

struct Home(TempDir);

impl Home {
    fn new() -> Home {
        let home = Home(TempDir::new().unwrap());
        fs::write(home.path("old.pgn"), GAMES).unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = tabiya(&line.split(' ').collect::<Vec<_>>());
        command
            .current_dir(&self.0)
            .env("TABIYA_LIBRARY", self.path("own"))
            .env("TABIYA_GAMES", self.path("played"));
        command
    }

    fn run(&self, line: &str, status: i32) -> String {
        texts(self.command(&format!("library {line}")).assert().code(status)).concat()
    }

    fn exported(&self) -> String {
        let [out, _] = texts(self.command("library find --out -").assert().success());
        out
    }

    fn json(&self, line: &str, status: i32) -> Value {
        let [out, _] = texts(self.command(&format!("library {line} --json")).assert().code(status));
        serde_json::from_str(&out).unwrap()
    }
}

#[test]
fn games_are_imported_found_explored_and_exported() {
    let home = Home::new();
    assert_eq!(
        home.json("import old.pgn", 0),
        json!({"added": 2, "duplicates": 0, "errors": [], "unsupported": {}})
    );
    let listed = home.run("find hubner TAL", 0);
    assert_says(&listed, &["Tal, Mikhail (2700)", "B20 Sicilian Defense", "1 game\n"]);
    assert!(!listed.contains('\u{1b}'));
    assert_eq!(home.run("find Fischer", 0), "No games match.\n");
    assert_says(
        &home.run("find --player tal", 0),
        &["Players: Tal, Mikhail (1 game); Tal (1 game)"],
    );
    let moves = &home.json("explore --player tal --color black d4", 0)["moves"];
    assert_eq!(
        moves,
        &json!([{"uci": "g8f6", "san": "Nf6", "games": 1, "white": 0, "draws": 0, "black": 1, "rating": null}])
    );

    home.run("find --collection old --out all.pgn.gz", 0);
    assert_eq!(home.json("import all.pgn.gz", 0)["duplicates"], 2);
    assert_eq!(home.exported(), GAMES);
}

#[test]
fn no_file_is_replaced_or_made_by_mistake() {
    let home = Home::new();
    assert_says(
        &home.run("import old.pgn --library old.pgn", 1),
        &["old.pgn: it is not a Tabiya library"],
    );
    assert_says(&home.run("find --out old.pgn", 1), &["left as it is"]);
    assert_says(&home.run("find --library typo", 1), &["there is no library typo"]);
    assert_says(&home.run("import nope.pgn --library typo", 1), &["cannot open nope.pgn"]);
    assert_eq!(fs::read_to_string(home.path("old.pgn")).unwrap(), GAMES);
    assert!(!home.path("typo").exists());
}

#[test]
fn faults_are_told_with_their_place_and_hold_up_nothing() {
    let home = Home::new();
    fs::write(home.path("bad.pgn"), "[White \"A\"]\n\n1. e4 e5 2. Ke3 *\n").unwrap();
    let told = home.run("import missing.pgn bad.pgn old.pgn", 1);
    assert_says(
        &told,
        &["cannot open missing.pgn", "bad.pgn:3: game 1, move 2:", "kept, and marked", "3 added"],
    );
}

#[test]
fn variant_without_rules_is_named_and_is_no_fault() {
    let home = Home::new();
    fs::write(home.path("zh.pgn"), "[Variant \"Bughouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *\n")
        .unwrap();
    assert_says(
        &home.run("import zh.pgn", 0),
        &["Bughouse is not supported: 1 game", "0 with faults"],
    );
    assert_says(&home.run("find bughouse", 0), &["unsupported  Bughouse"]);
}

#[test]
fn deleted_collection_is_restored() {
    let home = Home::new();
    home.run("import old.pgn", 0);
    assert_says(&home.run("delete --collection old", 0), &["restore 1"]);
    assert_eq!(home.run("list", 0), "The library is empty.\n");
    home.run("restore 1", 0);
    assert_eq!(home.json("list", 0), json!({"collections": [{"name": "old", "games": 2}]}));
}

#[test]
fn game_from_the_terminal_appears_only_in_the_users_own_library() {
    let home = Home::new();
    home.command("play --level 800 --nodes 50").write_stdin("e4\n").assert().success();
    assert_says(&home.run("find", 0), &["level 800, no clock"]);
    home.run("import old.pgn --library shared", 0);
    assert_eq!(home.json("find --library shared", 0)["total"], 2);
}

#[cfg(unix)]
#[test]
fn import_that_runs_out_of_room_or_is_killed_is_finished_by_the_same_command() {
    use std::os::unix::fs::PermissionsExt;

    let pgn: String =
        (0..40_000).map(|round| format!("[Round \"{round}\"]\n\n1. e4 *\n\n")).collect();
    // Past the limit a write fails or, unless the signal is ignored, kills the process.
    for trap in ["trap '' XFSZ", "true"] {
        let home = Home::new();
        fs::write(home.path("many.pgn"), &pgn).unwrap();
        let script =
            format!("{trap}; ulimit -f 900; exec \"$0\" library import many.pgn --library own");
        let mut limited = Command::new("bash");
        limited
            .args(["-c", &script, crate::support::BINARY])
            .current_dir(&home.0)
            .assert()
            .failure();
        let report = home.json("import many.pgn", 0);
        assert_eq!((&report["added"], &report["duplicates"]), (&json!(23_616), &json!(16_384)));
        assert!(home.exported() == pgn);
        assert_eq!(home.path("own").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn chesscom_is_told_who_asks_and_a_pause_loses_nothing() {
    let home = Home::new();
    let months = response(
        200,
        "application/json",
        r#"{"archives": ["x/games/2020/01", "x/games/2020/02", "x/games/2020/03"]}"#,
    );
    let month = |month| {
        response(
            200,
            "application/x-chess-pgn",
            &format!("[EndDate \"2020.0{month}.09\"]\n[Round \"{month}\"]\n\n1. e4 1-0\n"),
        )
    };
    let (url, server) = serve(vec![
        months.clone(),
        month(1),
        month(2),
        response(429, "text/html", ""),
        months,
        month(2),
        month(3),
    ]);
    let line = format!("import --chesscom Bob --contact me --url {url}");
    assert_says(&home.run(&line, 1), &["Chess.com asks for a pause", "2 added"]);
    assert_eq!(home.json(&line, 0)["added"], 1);
    let requests = server.join().unwrap();
    assert_says(
        &requests[5],
        &["get /pub/player/bob/games/2020/02/pgn", "user-agent: tabiya/", "(contact: me)"],
    );
    assert_eq!(requests[5].matches("user-agent").count(), 1);
}

#[test]
fn lichess_is_asked_only_for_what_is_new() {
    let home = Home::new();
    let game = "[UTCDate \"2020.01.01\"]\n[UTCTime \"00:00:00\"]\n\n1. e4 1-0\n";
    let (url, server) =
        serve([game, ""].map(|pgn| response(200, "application/x-chess-pgn", pgn)).into());
    let line = format!("import --lichess Bob --url {url}");
    assert_eq!([(); 2].map(|()| home.json(&line, 0)["added"].clone()), [1, 0]);
    assert_says(&server.join().unwrap()[1], &["get /api/games/user/bob?", "since=1577836800000"]);
    assert_says(&home.run("list", 0), &["bob on Lichess"]);
}
