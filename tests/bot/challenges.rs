//! Which challenges are accepted, and what the others are told.

use crate::mock::{Terms, user};
use crate::running::online;

fn at(speed: &'static str) -> Terms {
    Terms { speed, ..Terms::default() }
}

fn of(variant: &'static str) -> Terms {
    Terms { variant, ..Terms::default() }
}

#[test]
fn by_default_every_real_time_clock_is_accepted() {
    let (mock, _bot) = online("resources.games = 4");
    assert_eq!(mock.answer_to(Terms { clock: None, ..at("correspondence") }), "tooSlow");
    assert_eq!(mock.answer_to(at("ultraBullet")), "tooFast");
    assert_eq!(mock.answer_to(at("novelty")), "timeControl");
    assert_eq!(mock.answer_to(of("duck")), "variant");
    assert_eq!(mock.answer_to(Terms::from_position("8/8/8/8/8/8/8/8 w - - 0 1")), "variant");
    for (speed, rated) in
        [("bullet", true), ("blitz", false), ("rapid", true), ("classical", false)]
    {
        assert_eq!(mock.answer_to(Terms { rated, ..at(speed) }), "accepted");
    }
}

#[test]
fn each_filter_gives_its_reason() {
    let (mock, _bot) = online(
        "[challenges]\nspeeds = ['blitz', 'classical']\nvariants = ['standard']\nrated = false\n\
         bots = false\nmin_rating = 1000\nmax_rating = 2000\nblock = ['Mallory']",
    );
    let from = |name, title, rating| Terms { opponent: user(name, title, rating), ..at("blitz") };
    for (terms, reason) in [
        (at("bullet"), "tooFast"),
        (at("rapid"), "timeControl"),
        (at("correspondence"), "tooSlow"),
        (of("chess960"), "standard"),
        (Terms { rated: true, ..at("blitz") }, "casual"),
        (from("Robot", Some("BOT"), 1500), "noBot"),
        (from("Novice", None, 999), "generic"),
        (from("Master", Some("GM"), 2001), "generic"),
        (from("mallory", None, 1500), "generic"),
        (from("Master", Some("GM"), 2000), "accepted"),
    ] {
        assert_eq!(mock.answer_to(terms.clone()), reason, "{terms:?}");
    }
}

#[test]
fn bot_can_be_kept_for_rated_games_against_chosen_bots() {
    let (mock, _bot) =
        online("[challenges]\ncasual = false\npeople = false\nallow = ['Alice', 'Robot']");
    let from =
        |name, rated| Terms { opponent: user(name, Some("BOT"), 9), rated, ..Terms::default() };
    assert_eq!(mock.answer_to(Terms::default()), "onlyBot");
    assert_eq!(mock.answer_to(from("Stranger", true)), "generic");
    assert_eq!(mock.answer_to(from("Robot", false)), "rated");
    assert_eq!(mock.answer_to(from("Robot", true)), "accepted");
}

#[test]
fn challenge_beyond_the_seats_is_told_to_come_later() {
    let (mock, bot) = online("");
    let ids = [(); 3].map(|()| mock.challenge(Terms::waiting_at(3)));
    mock.wait(|site| site.answers.len() == 3);
    assert_eq!(Vec::from_iter(mock.site().answers.values()), ["accepted", "accepted", "later"]);
    mock.play_out(&ids[0]);
    bot.await_file(&ids[0]);
    assert_eq!(mock.answer_to(Terms::default()), "accepted");
}
