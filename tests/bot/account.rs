//! The token, and upgrading.

use std::fs;

use serde_json::json;

use crate::mock::{BOT, Fault, Frame, Mock, TOKEN, Terms, eventually, user};
use crate::running::{BINARY, assert_says, command, home, online};

/// Everything that a command prints, which must end with `status` and keep the token secret.
#[track_caller]
fn run(mock: &Mock, token: Option<&str>, words: &[&str], input: &str, status: i32) -> String {
    let home = home();
    let mut command = command(mock, home.path());
    command
        .args(words)
        .env_remove("LICHESS_BOT_TOKEN")
        .envs(token.map(|it| ("LICHESS_BOT_TOKEN", it)));
    let mut command = assert_cmd::Command::from_std(command);
    let output =
        command.write_stdin(input).timeout(std::time::Duration::from_secs(90)).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    assert!(!text.contains("Secret"), "{text}");
    text
}

#[test]
fn each_problem_with_the_token_says_what_to_do() {
    let mock = Mock::new();
    let error = |token| run(&mock, token, &[], "", 1);
    let page = "/account/oauth/token/create?scopes[]=bot:play";
    assert_says(&error(None), &["LICHESS_BOT_TOKEN is not set", page]);
    assert_says(&error(Some("lip_Secret\nHost: x")), &["LICHESS_BOT_TOKEN: it is not a token"]);
    assert!(mock.site().requests.is_empty());
    assert_says(&error(Some("lip_OtherSecret")), &["wrong, expired or revoked", page]);
    mock.site().scopes = "challenge:read";
    assert_says(&error(Some(TOKEN)), &["lacks the scope bot:play", page]);
    mock.site().inject("/token/test", Fault::Page(404));
    assert_says(&error(Some(TOKEN)), &["lacks the scope bot:play", page]);
    mock.site().scopes = "bot:play";
    mock.site().is_bot = false;
    let pasted = format!("\"{TOKEN}\"\r\n");
    assert_says(&error(Some(&pasted)), &["TestBot is not a bot account", "tabiya lichess upgrade"]);
    assert!(mock.site().asked("upgrade").is_empty());
}

#[test]
fn revoked_token_ends_the_bot() {
    let (mock, mut bot) = online("");
    bot.await_log("waiting for challenges");
    mock.site().token = "lip_another";
    mock.site().send(Frame::Cut);
    assert_eq!(bot.await_exit(), Some(1));
    assert_says(&bot.log(), &["error: the token is wrong, expired or revoked"]);
}

#[test]
fn token_that_the_server_quotes_stays_out_of_the_log() {
    let (mock, bot) = online("");
    mock.site().inject("/move/", Fault::Json(400, json!({"error": format!("bad {TOKEN}")})));
    let id = mock.game_in_progress(Terms::waiting_at(1));
    let chat = json!({"type": "chatLine", "room": "player", "username": "Alice", "text": TOKEN});
    eventually(|| {
        mock.with_game(&id, |game| game.say(chat.clone()));
        bot.log().contains("Alice says: <token>").then_some(())
    });
    assert_says(&bot.log(), &["bad <token>"]);
    assert!(mock.site().asked(TOKEN).is_empty());
}

#[test]
fn opponents_words_and_name_stay_text() {
    let (mock, bot) = online("");
    let opponent = user("../..\\x:\"]\u{1b}[2J\n", None, 1500);
    let id = mock.game_in_progress(Terms { opponent, ..Terms::waiting_at(3) });
    let text = "\u{1b}]0;x\u{7}\nerror: \u{202e}forged";
    let chat = json!({"type": "chatLine", "room": "player", "username": "x", "text": text});
    eventually(|| {
        mock.with_game(&id, |game| game.say(chat.clone()));
        bot.log().contains("forged").then_some(())
    });
    mock.play_out(&id);
    let file = bot.await_file(&id);
    assert_eq!(file.file_name().unwrap(), "2023-11-14_TestBot_------x-----2J-_Game0001.pgn");
    assert_says(&fs::read_to_string(&file).unwrap(), &[r#"[Black "../..\\x:\"] [2J"#]);
    assert_cmd::Command::new(BINARY).args(["pgn", "check"]).arg(file).assert().success();
    let log = bot.log();
    assert!(!log.contains(['\u{1b}', '\u{7}', '\u{202e}']) && !log.contains("\nerror"), "{log}");
}

#[test]
fn upgrade_needs_the_accounts_name() {
    let mock = Mock::new();
    mock.site().is_bot = false;
    for answer in ["", "yes\n"] {
        let text = run(&mock, Some(TOKEN), &["upgrade"], answer, 1);
        assert_says(&text, &["cannot be undone", "nothing was changed"]);
    }
    run(&mock, Some(TOKEN), &["upgrade", "--confirm", "Someone"], "", 1);
    assert!(mock.site().asked("upgrade").is_empty());
    assert_says(&run(&mock, Some(TOKEN), &["upgrade"], "testbot\r\n", 0), &["is now a bot"]);
    assert!(mock.site().is_bot);
    assert_says(&run(&mock, Some(TOKEN), &["upgrade"], "", 0), &["is a bot already"]);
}

#[test]
fn account_that_has_played_is_told_why_it_cannot_be_upgraded() {
    let mock = Mock::new();
    mock.site().is_bot = false;
    mock.site().start_game("OldGame1", Terms::default());
    let text = run(&mock, Some(TOKEN), &["upgrade", "--confirm", BOT], "", 1);
    assert_says(&text, &["has never played", "already played games"]);
}

#[test]
fn faulty_settings_are_refused_before_anything_is_sent() {
    let (mock, home) = (Mock::new(), home());
    let file = home.path().join("bot.toml");
    let path = file.to_str().unwrap();
    for (settings, cause) in [
        ("[engine]\n\nlevle = 1", "bot.toml:3: unknown field `levle`"),
        ("engine.level = 5", "engine.level: Tabiya"),
        ("engine.book = 'missing.bin'", "engine.book"),
        ("engine.tablebases = ['missing']", "engine.tablebases"),
        ("engine.command = 'no such engine'", "is not found"),
        ("engine.options.Contempt = 5", "has no option \"Contempt\""),
        ("folder = 'bot.toml'", "cannot write"),
    ] {
        fs::write(&file, settings).unwrap();
        assert_says(&run(&mock, Some(TOKEN), &["--config", path], "", 1), &[cause]);
    }
    fs::write(&file, "resources = {games = 2, threads = 4, memory = 8}").unwrap();
    let summary = run(&mock, None, &["check", path], "", 0);
    assert_says(&summary, &["2 games at once, each with 2 threads and 4 MB", "antichess"]);
    assert!(mock.site().requests.is_empty());
}
