//! One test for each fault that bots meet.

use std::time::Duration;

use serde_json::json;

use crate::mock::{Fault, Frame, Mock, Terms};
use crate::running::{Bot, assert_says, online};

#[test]
fn game_stream_that_closes_is_reopened_and_our_turn_is_taken() {
    let (mock, bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    mock.with_game(&id, |game| {
        game.close_streams();
        game.terms.waits_at = 5;
    });
    mock.await_pause(&id);
    mock.with_game(&id, |game| game.send(Frame::Cut));
    mock.play_out(&id);
    assert_says(&bot.log(), &["reconnecting"]);
}

#[test]
fn silent_game_stream_is_reopened() {
    let (mock, _bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    mock.with_game(&id, |game| game.send(Frame::Silence));
    mock.play_out(&id);
    assert!(mock.site().asked("/game/stream/").len() >= 2);
}

#[test]
fn silent_event_stream_is_reopened_with_back_off() {
    let (mock, bot) = online("");
    bot.await_log("waiting for challenges");
    let mut site = mock.site();
    site.send(Frame::Silence);
    (0..3).for_each(|_| site.inject("/stream/event", Fault::Page(502)));
    let id = site.challenge(Terms::default());
    drop(site);
    mock.play_out(&id);
    let log = bot.log();
    let waits = log.lines().filter_map(|line| line.split_once("502; reconnecting in "));
    let waits: Vec<&str> = waits.map(|(_, wait)| wait).collect();
    assert!(waits.len() == 3 && waits[0] != waits[1] && waits[1] != waits[2], "{waits:?}");
}

#[test]
fn move_is_repeated_after_a_reset() {
    let (mock, _bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    (0..2).for_each(|_| mock.site().inject("/move/", Fault::Reset));
    mock.play_out(&id);
    let site = mock.site();
    let moves = site.asked("/move/");
    assert!(moves[2].path == moves[3].path && moves[3].path == moves[4].path);
}

#[test]
fn repeated_move_that_gets_a_400_is_no_harm() {
    let (mock, bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    let mut site = mock.site();
    site.inject("/move/", Fault::AnswerLost);
    let game = site.games.get_mut(&id).unwrap();
    (game.terms.waits_at, game.hides_bots_move) = (5, true);
    drop(site);
    bot.await_log("status 400");
    mock.play_out(&id);
    assert!(mock.with_game(&id, |game| game.repeated) > 0);
}

#[test]
fn move_that_was_accepted_but_never_played_is_sent_again() {
    let (mock, bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    mock.site().inject("/move/", Fault::Json(200, json!({"ok": true})));
    mock.play_out(&id);
    assert_says(&bot.log(), &["has not shown our move"]);
}

#[test]
fn move_that_is_refused_for_good_is_replaced() {
    let (mock, _bot) = online("");
    (0..3).for_each(|_| mock.site().inject("/move/", Fault::Json(400, json!({"error": "No"}))));
    mock.play_out(&mock.challenge(Terms::default()));
    let site = mock.site();
    let moves = site.asked("/move/");
    assert!(moves[0].path == moves[2].path && moves[2].path != moves[3].path);
}

#[test]
fn web_page_with_a_429_is_waited_out_everywhere() {
    let mock = Mock::new();
    mock.site().inject("/accept", Fault::Json(429, json!({"ratelimit": {"seconds": 0}})));
    for part in ["/game/stream/", "/move/", "/move/"] {
        mock.site().inject(part, Fault::Page(429));
    }
    let bot = Bot::start(&mock, "");
    mock.play_out(&mock.challenge(Terms::default()));
    assert!(mock.site().faults.is_empty());
    assert_says(&bot.log(), &["too many requests; repeating in 50.0ms"]);
}

#[test]
fn moves_wait_for_no_other_endpoint() {
    let (mock, _bot) = online("");
    let an_hour = Fault::Json(429, json!({"ratelimit": {"seconds": 3600}}));
    mock.site().inject("/chat", an_hour.clone());
    mock.site().inject("/decline", Fault::Delay(Duration::from_secs(3600)));
    mock.site().inject("/move/", an_hour);
    mock.challenge(Terms { variant: "duck", ..Terms::default() });
    mock.play_out(&mock.challenge(Terms::default()));
    mock.play_out(&mock.challenge(Terms::default()));
    assert_eq!(mock.site().asked("/chat").len(), 1);
}

#[test]
fn repeated_state_is_answered_once() {
    let (mock, _bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    mock.site().inject("/move/", Fault::Delay(Duration::from_millis(300)));
    mock.with_game(&id, |game| game.terms.waits_at = 5);
    mock.wait(|site| site.games[&id].moves.len() >= 4);
    mock.with_game(&id, |game| (0..5).for_each(|_| game.publish()));
    mock.play_out(&id);
    let plies = mock.with_game(&id, |game| game.moves.len());
    assert_eq!(mock.site().asked("/move/").len(), plies.div_ceil(2));
}

#[test]
fn take_back_shortens_the_game_and_its_record() {
    let (mock, bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    mock.with_game(&id, |game| {
        game.terms.favourites = "a7a6 e7e6";
        game.take_back();
    });
    mock.play_out(&id);
    assert_says(&bot.await_pgn(&id), &["1... a6"]);
    assert_eq!(mock.with_game(&id, |game| game.repeated), 0);
}

#[test]
fn unknown_and_broken_events_are_skipped() {
    let (mock, bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    let mut state = mock.with_game(&id, |game| game.state());
    state["novelty"] = json!({"deep": [1, 2]});
    let (state, endless) = (state.to_string(), "x".repeat(2 << 20));
    let outside = r#"{"type":"gameStart","game":{"gameId":"../../account"}}"#;
    for line in [r#"{"type":"novelty"}"#, "<html>", "[]", outside, &state, &endless] {
        mock.site().send(Frame::Line(line.into()));
        mock.with_game(&id, |game| game.send(Frame::Line(line.into())));
    }
    mock.play_out(&id);
    mock.play_out(&mock.challenge(Terms::default()));
    assert_says(&bot.log(), &["skipped an unreadable event", "longer than 1 MiB"]);
    assert!(mock.site().asked("..").is_empty());
}

#[test]
fn accepted_game_is_played_while_the_event_stream_is_down() {
    let (mock, bot) = online("");
    bot.await_log("waiting for challenges");
    let mut site = mock.site();
    site.inject("/stream/event", Fault::Json(429, json!({"ratelimit": {"seconds": 3600}})));
    let id = site.challenge(Terms::default());
    site.send(Frame::Cut);
    drop(site);
    mock.play_out(&id);
    bot.await_log("reconnecting in 3600.0s");
}

#[test]
fn games_are_picked_up_after_a_restart_even_beyond_the_seats() {
    let (mock, first) = online("");
    let ids = [(); 2].map(|()| mock.game_in_progress(Terms::waiting_at(3)));
    mock.wait(|site| site.asked("/chat").len() == 2);
    drop(first);
    let second = Bot::start(&mock, "resources.games = 1\nmanners.farewell = ''");
    for id in &ids {
        second.await_log(&format!("{id}: resuming as White"));
    }
    for id in &ids {
        mock.play_out(id);
        assert_says(&second.await_pgn(id), &["\n1. ", " e6"]);
    }
    assert_eq!(mock.site().asked("/chat").len(), 2);
}

#[test]
fn server_that_is_down_at_the_start_is_waited_for() {
    let mock = Mock::new();
    for fault in [Fault::Reset, Fault::Page(503), Fault::Page(200)] {
        mock.site().inject("/api/account", fault);
    }
    let bot = Bot::start(&mock, "");
    bot.await_log("signed in");
    assert_eq!(mock.site().asked("/api/account").len(), 4);
}

#[test]
fn reserve_grows_with_the_lag() {
    let (mock, bot) = online("");
    (0..3).for_each(|_| mock.site().inject("/move/", Fault::Delay(Duration::from_millis(500))));
    mock.game_in_progress(Terms::waiting_at(7));
    let log = bot.log();
    let lags = log.split(", lag ").skip(1).map(|rest| rest.split(' ').next().unwrap().parse());
    let lags: Vec<u32> = lags.map(Result::unwrap).collect();
    assert!(lags[0] < 200 && lags[3] >= 500, "{lags:?}");
}

#[test]
fn move_that_the_stream_shows_does_not_wait_for_its_answer() {
    let (mock, bot) = online("");
    (0..6).for_each(|_| mock.site().inject("/move/", Fault::AnswerHeld));
    mock.play_out(&mock.challenge(Terms::default()));
    assert!(!bot.log().contains("repeating"), "{}", bot.log());
}

#[test]
fn game_outlasts_a_spell_of_refusals_of_its_stream() {
    let (mock, _bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    for status in [403, 401, 404].repeat(4) {
        mock.site().inject("/game/stream/", Fault::Page(status));
    }
    mock.with_game(&id, |game| game.close_streams());
    mock.play_out(&id);
}

#[test]
fn rate_limit_that_outlasts_a_challenge_frees_its_seat() {
    let (mock, bot) = online("");
    mock.site().inject("/accept", Fault::Json(429, json!({"ratelimit": {"seconds": 3600}})));
    mock.challenge(Terms::default());
    bot.await_log("cannot accept");
}
