use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tabiya_nnue::Network;

use crate::support::BINARY;
use crate::train::Workshop;

const LOOP: &str =
    "train loop --dir mine --start random --seed 1 --nodes 20 --width 32 --positions 12000";

#[test]
fn killed_loop_goes_on_with_its_games_and_keeps_a_second_one_out() {
    let shop = Workshop::new();
    let mut command = Command::new(BINARY);
    command.args(LOOP.split(' ')).current_dir(shop.path("")).stderr(Stdio::null());
    let (mut first, games) = (command.spawn().unwrap(), shop.path("mine/games/0001.games"));
    while games.metadata().map_or(0, |file| file.len()) < 5_000 {
        assert!(first.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(5));
    }
    let [_, refusal] = shop.run(&format!("{LOOP} --generations 0"), "", 1);
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(refusal.contains("another loop is running in mine"));

    let played = fs::read(&games).unwrap();
    let report = shop.json(&format!("{LOOP} --generations 1"));
    // Threads finish their games in any order, so the match's outcome is not fixed.
    let generation = &report["history"][0];
    assert!(generation["positions"].as_u64().unwrap() >= 12_000, "{report}");
    assert!(generation["window"].as_u64().unwrap() > 6_000, "{report}");
    assert!(fs::read(&games).unwrap().starts_with(&played));
    assert_eq!(Network::open(shop.path("mine/best.nnue")).unwrap().shape().width(), 32);
}

#[test]
fn loop_that_runs_out_of_time_says_how_far_its_generation_has_come() {
    let line = "train loop --dir mine --start random --nodes 20 --width 32 --positions 90000000";
    let said = Workshop::new().stderr(&format!("{line} --minutes 0.05"), 0);
    assert!(said.contains("Generation 1 is unfinished, with "), "{said}");
}

#[test]
fn loop_learns_from_other_files_and_reports_their_faults() {
    let shop = Workshop::with_games();
    let text = shop.run("train export a.games --out -", "", 0)[0].clone();
    fs::write(shop.path("a.txt"), format!("nonsense\n{text}")).unwrap();
    let line = "train loop a.txt --dir mine --start random --seed 1 --nodes 20 --positions 1000 --generations 1";
    assert!(shop.stderr(line, 0).contains("a.txt: line 1: "));
    assert!(
        shop.json(line)["history"][0]["window"].as_u64().unwrap() > text.lines().count() as u64
    );
}

#[test]
fn wrong_usage_of_the_loop_makes_no_folder() {
    let shop = Workshop::new();
    for (flags, status, cause) in [
        ("--width 48", 2, "multiple of 32"),
        ("--width 32", 2, "can grow, but not shrink"),
        ("--minutes soon", 2, "number of minutes"),
        ("--memory 0", 2, "gigabytes"),
        ("-", 2, "ordinary file"),
        ("missing.games", 1, "missing.games"),
        ("--start missing.nnue", 1, "missing.nnue"),
    ] {
        assert!(
            shop.stderr(&format!("train loop --dir mine {flags}"), status).contains(cause),
            "{flags}"
        );
        assert!(!shop.path("mine").exists(), "{flags}");
    }
}
