use serde_json::Value;
use tempfile::TempDir;

use crate::play::assert_says;
use crate::review::{GAME, texts};
use crate::support::tabiya;

#[test]
fn coach_reviews_each_game_once_and_names_a_habit_only_from_enough_cases() {
    let folder = TempDir::new().unwrap();
    let run = |line: &str, input: &str, status: i32| {
        let mut command = tabiya(&line.split(' ').collect::<Vec<_>>());
        command
            .env("TABIYA_LIBRARY", folder.path().join("own"))
            .env("TABIYA_GAMES", folder.path().join("played"));
        texts(command.write_stdin(input).assert().code(status))
    };
    assert_says(&run("coach", "", 1)[1], &["tabiya library import"]);
    let games: String =
        (1..=6).map(|number| GAME.replace("Alice", &format!("Rival{number}"))).collect();
    run("library import -", &games, 0);
    assert_says(&run("coach --player Nobody", "", 1)[1], &["by Nobody"]);

    let [few, messages] = run("coach --nodes 1000 --games 2", "", 0);
    assert_says(
        &(few + &messages),
        &["Bob: 2 games, 6 moves", "Nothing comes up often enough", "Reviewing 2 games"],
    );
    let [all, messages] = run("coach --nodes 1000", "", 0);
    assert_says(
        &(all + &messages),
        &["* Mates: 6 allowed and 0 missed, in 6 games.", "Reviewing 4 games"],
    );

    let [json, messages] = run("coach --player bob --nodes 500 --json", "", 0);
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        (&json["games"], &json["motifs"][0]["name"], &*messages),
        (&6.into(), &"mate".into(), "")
    );
    assert!(json["phases"][0]["name"] == "opening" && json["openings"][0]["games"] == 6, "{json}");
    assert_says(
        &run("coach --nodes 1000 --show mates", "", 0)[0],
        &["Mates: 6 errors", "3... Nf6?? allows mate in 1"],
    );
    assert_says(&run("coach --nodes 2000 --games 1", "", 0)[1], &["Reviewing 1 game"]);
}
