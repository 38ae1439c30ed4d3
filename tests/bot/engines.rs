//! Books, levels, pondering and outside engines.

use std::fs;
use std::time::Duration;

use crate::mock::{Mock, Terms};
use crate::running::{Bot, assert_says, home};

/// Black has one legal move at every turn, so the bot's guess is always right.
fn predictable(fen: &'static str) -> Terms {
    let thinks = Duration::from_millis(150);
    Terms { clock: Some((10, 0)), thinks, resigns_at: 7, ..Terms::from_position(fen) }
}

const FORCED: &str = "5b1k/4p1p1/4P1P1/8/8/8/8/K7 w - - 0 1";

#[test]
fn book_is_followed_and_then_the_level() {
    let (mock, home) = (Mock::new(), home());
    let (start, a2a3) = (0x463b_9618_1691_fc9c_u64, 8_u16 << 6 | 16);
    let entry = [&start.to_be_bytes()[..], &a2a3.to_be_bytes(), &[0, 1, 0, 0, 0, 0]].concat();
    fs::write(home.path().join("my book.bin"), entry).unwrap();
    let bot = Bot::start_in(home, &mock, "[engine]\nbook = 'my book.bin'\nlevel = 800");
    mock.play_out(&mock.challenge(Terms::default()));
    assert_says(&bot.log(), &["at level 800", "1. a3 (book, "]);
}

#[test]
fn pondering_search_is_carried_on() {
    let mock = Mock::new();
    let bot = Bot::start_in(home(), &mock, "engine.ponder = true");
    mock.play_out(&mock.challenge(predictable(FORCED)));
    assert_says(&bot.log(), &["after pondering"]);
}

#[test]
fn outside_engine_plays_chess_and_variants() {
    let mock = Mock::new();
    // A node limit could end a search on a bound, which is no score.
    let bot = Bot::start_in(home(), &mock, "[engine]\ndepth = 3\ncommand = 'self'");
    let ids = ["standard", "threeCheck"]
        .map(|variant| mock.challenge(Terms { variant, ..Terms::default() }));
    ids.iter().for_each(|id| mock.play_out(id));
    assert!(!bot.log().contains("stands in") && !bot.log().contains("no score"));
}

#[test]
#[ignore = "needs TABIYA_SUITES"]
fn tablebases_win_an_ending_that_the_search_cannot() {
    let tables = std::path::Path::new(&std::env::var_os("TABIYA_SUITES").unwrap()).join("syzygy");
    let settings = format!("[engine]\ndepth = 1\ntablebases = ['{}']", tables.display());
    let mock = Mock::new();
    let _bot = Bot::start_in(home(), &mock, &settings);
    let terms =
        Terms { resigns_at: 200, ..Terms::from_position("8/8/3r4/3k4/8/8/8/KQ6 w - - 0 1") };
    assert_eq!(mock.await_end(&mock.challenge(terms)), "mate");
}

#[cfg(unix)]
mod scripted {
    use super::*;
    use crate::running::BINARY;

    /// A bot whose engine is a shell script, which gets the binary as `$1`.
    fn bot_with(mock: &Mock, script: &str, settings: &str) -> Bot {
        let home = home();
        fs::write(home.path().join("engine.sh"), script).unwrap();
        let engine = format!("[engine]\ncommand = 'sh'\narguments = ['engine.sh', '{BINARY}']");
        Bot::start_in(home, mock, &format!("{engine}\n{settings}"))
    }

    const RECORDED: &str = "env > environment\ntee -a dialogue | \"$1\"";
    const PONDERING: &str = "ponder = true\n[challenges]\nvariants = ['fromPosition']";

    #[test]
    fn outside_engine_ponders_within_its_share_and_never_sees_the_token() {
        let mock = Mock::new();
        let bot = bot_with(&mock, RECORDED, &format!("options.Seed = 7\n{PONDERING}"));
        mock.play_out(&mock.challenge(predictable(FORCED)));
        let options = ["Threads value 1", "Hash value 2", "Seed value 7", "Ponder value true"];
        assert_says(&bot.file("dialogue"), &[&options[..], &[" ponder", "ponderhit"]].concat());
        assert!(!bot.file("environment").contains("lip_"));
    }

    #[test]
    fn move_that_ends_the_game_starts_no_pondering() {
        let mock = Mock::new();
        let bot = bot_with(&mock, RECORDED, PONDERING);
        let id = mock.challenge(predictable("5b1k/4p1p1/4P1P1/8/8/8/8/K7 w - - 97 80"));
        assert_eq!(mock.await_end(&id), "draw");
        bot.await_file(&id);
        let dialogue = bot.file("dialogue");
        assert!(dialogue.contains("wtime") && !dialogue.contains(" ponder"), "{dialogue}");
    }

    #[test]
    fn engine_that_keeps_crashing_is_replaced() {
        let script = "while read -r word _; do case $word in\n\
                      uci) echo uciok;; isready) echo readyok;; go|quit) exit 3;; esac; done";
        let mock = Mock::new();
        let bot = bot_with(&mock, script, "nodes = 300");
        mock.play_out(&mock.challenge(Terms::default()));
        assert_says(&bot.log(), &["starting it again", "stands in", "crazyhouse will be declined"]);
        assert_eq!(mock.answer_to(Terms { variant: "chess960", ..Terms::default() }), "variant");
    }

    #[test]
    fn engine_that_ignores_its_clock_is_stopped() {
        let script = "while read -r word _; do case $word in\n\
                      uci) echo uciok;; isready) echo readyok;; stop) echo bestmove h2h4;;\n\
                      quit) exit;; esac; done";
        let mock = Mock::new();
        let bot = bot_with(&mock, script, "");
        let id = mock.game_in_progress(Terms::waiting_at(1));
        assert_eq!(mock.with_game(&id, |game| game.moves.clone()), ["h2h4"]);
        assert_says(&bot.log(), &["taking too long"]);
    }
}
