use std::time::Duration;

use tabiya_chess::Color;
use tabiya_chess::pgn::RawGame;
use tabiya_fairy::Catalog;
use tabiya_play::Fault;
use tabiya_play::live::LiveGame;

use crate::{AGAINST_ENGINE, PEOPLE, START, ending, game};

fn resume(pgn: &str) -> Result<LiveGame, Fault> {
    LiveGame::resume(tabiya_fairy::pgn::read(&Catalog::built_in(), &RawGame::only(pgn)?)?)
}

#[test]
fn resumed_game_has_its_players_clocks_and_start() {
    let mut game = game("r3k3/8/8/8/8/8/8/4K2R b Kq - 0 30", AGAINST_ENGINE, "O-O-O O-O");
    game.spend(Duration::from_millis(12_345));
    let resumed = resume(&game.to_pgn()).unwrap();
    assert_eq!(resumed.rules(), game.rules());
    assert_eq!(resumed.seat(Color::Black), game.seat(Color::Black));
    assert_eq!(resumed.time_left(Color::Black), Some(Duration::from_millis(47_655)));
    assert_eq!(resumed.to_pgn(), game.to_pgn());
}

#[test]
fn every_ending_survives_saving() {
    let ends: [fn(&mut LiveGame); 4] = [
        |game| game.play_text("Qh4").unwrap(),
        |game| game.resign(Color::Black).unwrap(),
        |game| game.spend(Duration::MAX),
        |game| Color::ALL.into_iter().for_each(|side| assert!(game.offer_draw(side).is_ok())),
    ];
    let endings = ends.map(|end| {
        let mut game = game(START, PEOPLE, "f3 e5 g4");
        end(&mut game);
        ending(&resume(&game.to_pgn()).unwrap())
    });
    let expected = [
        "Black wins by checkmate",
        "White wins by resignation",
        "White wins on time",
        "Draw by agreement",
    ];
    assert_eq!(endings, expected);
}

#[test]
fn comments_added_to_a_saved_game_are_kept() {
    let saved = game(START, PEOPLE, "e4").to_pgn().replace("1. e4", "1. e4 {My choice} (1. d4)");
    let mut resumed = resume(&saved).unwrap();
    resumed.play_text("c5").unwrap();
    assert!(resumed.to_pgn().contains("1. e4 {My choice} (1. d4) 1... c5"));
}

#[test]
fn move_that_was_taken_back_is_not_saved() {
    let mut game = game(START, PEOPLE, "e4");
    game.undo().unwrap();
    game.play_text("d4").unwrap();
    assert!(game.to_pgn().ends_with("\n1. d4 *\n\n"));
}

#[test]
fn foreign_later_and_damaged_files_are_refused_with_the_cause() {
    let saved = game(START, AGAINST_ENGINE, "e4").to_pgn();
    let refusal = |pgn: &str| resume(pgn).unwrap_err().to_string();
    assert!(refusal("1. e4 *").contains("not saved by Tabiya"));
    assert!(refusal(&saved.replace("Format \"1\"", "Format \"2\"")).contains("format 2"));
    assert_eq!(refusal(&saved.replace("tabiya 1500", "x")), "its TabiyaBlack tag is damaged");
    assert_eq!(refusal(&saved.replace("60000 60000", "1")), "its TabiyaClocks tag is damaged");
}
