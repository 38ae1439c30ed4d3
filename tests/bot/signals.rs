//! Ctrl-C and SIGTERM.

use rustix::process::{Pid, Signal, kill_process};

use crate::mock::{Fault, Mock, Terms};
use crate::running::{Bot, online};

fn signal(bot: &Bot, signal: Signal) {
    kill_process(Pid::from_child(&bot.child), signal).unwrap();
}

#[test]
fn first_signal_finishes_the_games() {
    for first in [Signal::INT, Signal::TERM] {
        let (mock, mut bot) = online("");
        let id = mock.game_in_progress(Terms::waiting_at(3));
        signal(&bot, first);
        bot.await_log("games to play out: 1");
        assert_eq!(mock.answer_to(Terms::default()), "later");
        mock.play_out(&id);
        assert_eq!(bot.await_exit(), Some(0));
        assert_eq!(bot.saved().len(), 1);
    }
}

#[test]
fn second_signal_exits_and_leaves_the_game_to_be_picked_up() {
    let (mock, mut bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    signal(&bot, Signal::TERM);
    bot.await_log("finishing");
    signal(&bot, Signal::INT);
    assert_eq!(bot.await_exit(), Some(1));
    assert_eq!(mock.with_game(&id, |game| game.status), "started");
}

#[test]
fn correspondence_game_is_not_waited_for() {
    let (mock, mut bot) = online("challenges.speeds = ['correspondence']");
    mock.game_in_progress(Terms { speed: "correspondence", clock: None, ..Terms::waiting_at(3) });
    signal(&bot, Signal::TERM);
    assert_eq!(bot.await_exit(), Some(0));
}

#[test]
fn signal_ends_the_wait_for_a_server() {
    let mock = Mock::new();
    mock.site().inject("/api/account", Fault::daily_limit(429, 3600));
    let mut bot = Bot::start(&mock, "");
    bot.await_log("trying again");
    signal(&bot, Signal::INT);
    assert_eq!(bot.await_exit(), Some(0));
}
