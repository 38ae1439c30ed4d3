use std::time::Instant;

use tabiya_chess::Color;
use tabiya_chess::pgn::Reader;
use tabiya_fairy::{Catalog, Game, Variant, pgn};
use tabiya_play::live::{Level, LiveGame, Occupant, Seat};
use tabiya_play::tabletop::{Kind, Tabletop};
use tabiya_play::{Control, Fairy, Limits, Player};

const DEFINITIONS: &str = "
[camels:chess]
customPiece1 = n:C ; the knight's letter
[spiders:camels]
customPiece2 = b:mQcN
[striders:chess]
king = k:KD";

fn variant(name: &str) -> Variant {
    Catalog::parse("my.ini", DEFINITIONS).unwrap().variant(name).unwrap()
}

fn game(name: &str, fen: Option<&str>, moves: &str) -> LiveGame {
    let variant = variant(name);
    let start = fen.map_or(variant.start(), |fen| variant.read_fen(fen).unwrap().position);
    let seats = ["A", "B"].map(|name| Seat::new(name, Occupant::Person));
    let mut game = LiveGame::new(&Game::new(start), seats, None);
    moves.split_whitespace().for_each(|text| game.play_text(text).unwrap());
    game
}

#[test]
fn piece_is_named_for_what_it_is_and_not_for_its_letter() {
    for (name, letter, expected) in [
        ("dragons", 'd', "dragon"),
        ("capablanca", 'c', "chancellor"),
        ("antichess", 'k', "king"),
        ("knightmate", 'm', "commoner"),
        ("shatranj", 'q', "fers"),
        ("spiders", 'n', "camel"),
        ("spiders", 'b', "piece B"),
        ("spiders", 'r', "rook"),
    ] {
        assert_eq!(Kind::from(variant(name).piece(letter).unwrap()).name, expected);
    }
}

#[test]
fn castling_shows_where_the_king_lands_even_if_it_is_written_as_taking_the_rook() {
    for (name, fen, expected) in [
        ("capablanca", "5k4/10/10/10/10/10/10/5K3R w K - 0 1", "f1 i1 j1"),
        ("striders", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1 g1 h1"),
    ] {
        let gesture = game(name, Some(fen), "O-O").plies()[0].gesture.clone();
        assert_eq!(
            format!("{} {} {}", gesture.from, gesture.to, gesture.partner.unwrap()),
            expected
        );
    }
}

#[test]
fn en_passant_names_the_pawn_that_it_takes() {
    let game = game("dragons", None, "e4 a6 e5 d5 exd6");
    assert_eq!(game.plies()[4].gesture.to_string(), "pawn from e5 takes pawn on d6");
}

#[test]
fn lower_case_letter_is_a_file_first_and_then_a_piece() {
    let game = game("dragons", None, "d3 d6 dc3");
    assert_eq!(game.plies().iter().map(|ply| &*ply.san).collect::<Vec<_>>(), ["d3", "d6", "Dc3"]);
}

#[test]
fn checks_to_go_and_goals_are_shown() {
    let checked = game("3check", None, "e4 f5 Qh5");
    let notes = Color::ALL.map(|side| checked.rules().note(side).unwrap());
    assert_eq!(notes, ["2 checks to go", "3 checks to go"]);
    assert_eq!(checked.rules().diagram().checked[0].to_string(), "e8");
    let goals = game("kingofthehill", None, "").rules().diagram().goals;
    assert_eq!(goals.iter().map(ToString::to_string).collect::<Vec<_>>(), ["d4", "e4", "d5", "e5"]);
}

#[test]
fn saved_game_carries_its_definition_with_its_ancestors() {
    let played = game("spiders", None, "Nc4 e5");
    let text = played.to_pgn();
    let mut reader = Reader::new(text.as_bytes());
    let tree = pgn::read(&Catalog::built_in(), &reader.next_game().unwrap().unwrap()).unwrap();
    let resumed = LiveGame::resume(tree).unwrap();
    assert_eq!(resumed.rules().variant().definition().unwrap(), variant("spiders").definition());
    assert_eq!(resumed.to_pgn(), text);
}

#[test]
fn level_limits_the_nodes_and_refuses_a_rating_out_of_range() {
    let (mut player, game) = (Fairy::new(1).unwrap(), Game::new(variant("capablanca").start()));
    Level::Elo(1200).apply(&mut player).unwrap();
    let decision = player.choose(&game, &Limits::nodes(50_000), Control::new(&Instant::now()));
    assert!(decision.best_move().is_some() && decision.statistics.nodes < 2_000);
    assert!(Level::Elo(3000).apply(&mut player).unwrap_err().to_string().contains("400 to 2800"));
}
