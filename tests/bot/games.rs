//! Whole games, and their records.

use std::fs;

use tabiya_chess::Color;

use crate::mock::{Mock, TOKEN, Terms};
use crate::running::{BINARY, Bot, assert_says, command, home, online};

#[test]
fn no_settings_are_needed() {
    let (mock, home) = (Mock::new(), home());
    let log = fs::File::create(home.path().join("log")).unwrap();
    let bot = Bot { child: command(&mock, home.path()).stderr(log).spawn().unwrap(), home };
    let id = mock.challenge(Terms::from_position("k7/8/1K6/8/8/8/8/7R w - - 0 1"));
    assert_eq!(mock.await_end(&id), "mate");
    assert_says(&bot.await_pgn(&id), &["Rh8#", "[Result \"1-0\"]"]);
    bot.await_log("won (mate); saved as 2023-11-14_TestBot_Alice_Game0001.pgn");
}

#[test]
fn game_is_greeted_logged_and_saved() {
    let (mock, bot) = online("manners.greeting = 'Hi {opponent} & co'");
    let id = mock.challenge(Terms { rated: true, side: Color::Black, ..Terms::default() });
    mock.play_out(&id);
    let pgn = bot.await_pgn(&id);
    let site = format!("[Site \"{}/{id}\"]", mock.url);
    assert_says(&pgn, &[&site, "[White \"Alice\"]", "[BlackTitle \"BOT\"]", "[Result \"0-1\"]"]);
    assert_says(&pgn, &["[TimeControl \"60+1\"]", "[TabiyaBotFormat \"1\"]", "%clk", "%eval"]);
    assert!(!pgn.contains(TOKEN));
    let start = "starting as Black against Alice (1500), rated bullet standard";
    assert_says(
        &bot.log(),
        &["Alice (1500) asks for rated 1+1 standard: accepting", start, "1... "],
    );
    mock.wait(|site| site.asked("/chat").len() == 2);
    assert_eq!(mock.site().asked("/chat")[0].field("text").replace("%20", "+"), "Hi+Alice+%26+co");
}

#[test]
fn every_variant_is_played_and_saved() {
    let (mock, bot) = online("");
    let shuffled = Some("nrkbbnrq/pppppppp/8/8/8/8/PPPPPPPP/NRKBBNRQ w KQkq - 0 1");
    let black_first = Some("r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b KQkq - 0 12");
    for (variant, fen, shows) in [
        ("standard", None, "1... e6"),
        ("chess960", shuffled, "[Variant \"Chess960\"]"),
        ("fromPosition", black_first, "12... O-O"),
        ("kingOfTheHill", None, "[Variant \"kingofthehill\"]"),
        ("threeCheck", None, "[Variant \"3check\"]"),
        ("antichess", None, "[Variant \"antichess\"]"),
        ("atomic", None, "[Variant \"atomic\"]"),
        ("horde", None, "[Variant \"horde\"]"),
        ("racingKings", None, "[Variant \"racingkings\"]"),
        ("crazyhouse", None, "[Variant \"crazyhouse\"]"),
    ] {
        let id = mock.challenge(Terms { variant, fen, resigns_at: 30, ..Terms::default() });
        mock.play_out(&id);
        assert_says(&bot.await_pgn(&id), &[shows]);
    }
    assert!(!bot.log().contains("cannot follow"));
    let first = bot.await_file("Game0002");
    assert_cmd::Command::new(BINARY).args(["pgn", "check"]).arg(first).assert().success();
}

#[test]
fn castling_is_read_in_both_spellings() {
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    let (mock, bot) = online("");
    for variant in ["fromPosition", "kingOfTheHill"] {
        for text in ["e1g1", "e1h1"] {
            let mut site = mock.site();
            let id = format!("{}{text}", &variant[..4]);
            let terms =
                Terms { variant, side: Color::Black, resigns_at: 2, ..Terms::from_position(fen) };
            site.start_game(&id, terms);
            site.games.get_mut(&id).unwrap().opponent_plays_as_written(text);
            drop(site);
            mock.play_out(&id);
            assert_says(&bot.await_pgn(&id), &["1. O-O"]);
        }
    }
}

#[test]
fn correspondence_is_played_if_it_is_asked_for() {
    let (mock, bot) = online("challenges.speeds = ['correspondence']");
    let id = mock.challenge(Terms { speed: "correspondence", clock: None, ..Terms::default() });
    mock.play_out(&id);
    assert_says(&bot.await_pgn(&id), &["[TimeControl \"-\"]"]);
}

#[test]
fn game_in_an_unknown_variant_is_aborted() {
    let (mock, bot) = online("");
    mock.site().start_game("Duck0001", Terms { variant: "duck", ..Terms::default() });
    assert_eq!(mock.await_end("Duck0001"), "aborted");
    bot.await_log("left unfinished: \"duck\" is not a variant that the bot plays");
}

#[test]
fn game_that_cannot_be_saved_is_kept_in_the_log() {
    let (mock, bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    let folder = bot.home.path().join("lichess");
    fs::remove_dir(&folder).and_then(|()| fs::write(&folder, "")).unwrap();
    mock.play_out(&id);
    bot.await_log(&format!("the moves were {}", mock.with_game(&id, |game| game.moves.join(" "))));
}

#[test]
fn king_castles_from_anywhere_in_a_set_position() {
    let (mock, bot) = online("");
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R2KQBNR w KQkq - 0 1";
    let (mut site, id) = (mock.site(), "Castling".to_owned());
    site.start_game(&id, Terms { side: Color::Black, ..Terms::from_position(fen) });
    let game = site.games.get_mut(&id).unwrap();
    ["d2d4", "d7d5", "d1a1"].into_iter().for_each(|text| game.opponent_plays_as_written(text));
    drop(site);
    mock.play_out(&id);
    assert_says(&bot.await_pgn(&id), &["2. O-O-O", "3. "]);
}

#[test]
fn game_that_cannot_be_followed_is_aborted_or_resigned() {
    let (mock, _bot) = online("manners.abort_after = 0");
    for (side, waits_at, status) in [(Color::Black, 0, "aborted"), (Color::White, 3, "resign")] {
        let id = mock.game_in_progress(Terms { side, ..Terms::waiting_at(waits_at) });
        mock.with_game(&id, |game| {
            game.moves.push("e4e4".into());
            game.publish();
        });
        assert_eq!(mock.await_end(&id), status);
    }
}
