//! Challenging other bots.

use crate::mock::{Answer, Fault, Mock, Terms};
use crate::running::{Bot, assert_says};

const ON: &str = "[matchmaking]\nenabled = true\npause = 0\n";

fn among(bots: &[(&'static str, u32, Answer)]) -> Mock {
    let mock = Mock::new();
    mock.site().online_bots = bots.into();
    mock
}

#[test]
fn bots_near_our_rating_are_played_up_to_the_days_games() {
    let mock = among(&[("Giant", 2900, Answer::Accept), ("Peer", 1600, Answer::Accept)]);
    let bot = Bot::start(&mock, &format!("{ON}clocks = ['1.5+1']\ndaily_games = 2"));
    bot.await_log("the day's games are played; no challenges for 14");
    ["Game0001", "Game0002"].iter().for_each(|id| mock.play_out(id));
    let site = mock.site();
    let paths: Vec<&str> = site.asked("/challenge/").iter().map(|it| &*it.path).collect();
    let (sent, others): (Vec<_>, Vec<_>) = paths.iter().partition(|it| it.ends_with("/peer"));
    assert!(
        sent.len() == 2 && others.iter().all(|it: &&&str| it.ends_with("/cancel")),
        "{paths:?}"
    );
    let fields = ["clock.limit", "clock.increment", "rated", "variant"];
    assert_eq!(fields.map(|it| site.asked("/peer")[0].field(it)), ["90", "1", "true", "standard"]);
}

#[test]
fn bot_that_declines_or_is_silent_is_not_asked_again() {
    let mock = among(&[("Shy", 1500, Answer::Decline), ("Deaf", 1500, Answer::Ignore)]);
    let bot = Bot::start(&mock, ON);
    bot.await_log("no bot is free within 300 points of our blitz rating");
    let site = mock.site();
    assert_eq!([site.asked("/shy").len(), site.asked("/deaf").len()], [1, 1]);
    assert!(site.answers.values().any(|answer| answer == "cancelled"));
}

#[test]
fn our_daily_limit_stops_challenges_but_not_games() {
    let mock = among(&[("Peer", 1500, Answer::Accept)]);
    mock.site().inject("/challenge/peer", Fault::daily_limit(429, 7200));
    let bot = Bot::start(&mock, ON);
    bot.await_log("no challenges for 7200s");
    mock.play_out(&mock.challenge(Terms::default()));
    // Long enough for several challenges, had the limit been forgotten.
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_eq!(mock.site().asked("/bot/online").len(), 1);
}

#[test]
fn opponents_daily_limit_is_not_taken_for_ours() {
    let mock = among(&[("Tired", 1500, Answer::Accept)]);
    mock.site().inject("/challenge/tired", Fault::daily_limit(400, 7200));
    let bot = Bot::start(&mock, ON);
    bot.await_log("no bot is free");
    mock.site().online_bots.push(("Fresh", 1500, Answer::Accept));
    mock.play_out("Game0001");
    assert_eq!(mock.site().asked("/tired").len(), 1);
    assert_says(&bot.log(), &["tired cannot be challenged: 100 games"]);
}

#[test]
fn retry_after_is_honoured() {
    let mock = among(&[("Peer", 1500, Answer::Accept)]);
    mock.site().inject("/challenge/peer", Fault::RetryAfter(900));
    Bot::start(&mock, ON).await_log("no challenges for 900s");
}
