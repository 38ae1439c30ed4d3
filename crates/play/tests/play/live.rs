use std::time::{Duration, Instant};

use tabiya_chess::{Color, Game, Move, Position, Square, Variant};
use tabiya_play::live::{DrawOffer, Level, LiveGame, Occupant, Seat, TimeControl};
use tabiya_play::{Control, Decision, Fault, Limits, Player, Tabiya};
use tabiya_search::Score;
use tabiya_uci::{OptionSpec, OptionValue};

use crate::{AGAINST_ENGINE, PEOPLE, START, ending, game};

fn seconds(game: &LiveGame) -> [u64; 2] {
    Color::ALL.map(|side| game.time_left(side).unwrap().as_secs())
}

#[test]
fn refused_move_is_explained_and_changes_nothing() {
    let mut game = game("4r1k1/8/8/8/8/R6R/4N3/4K3 w - -", PEOPLE, "");
    let mut refusal = |text| game.play_text(text).unwrap_err().to_string();
    assert!(refusal("Nd4").ends_with("the knight on e2 is pinned"));
    assert!(refusal("Rd3").ends_with("ambiguous: Rad3 or Rhd3"));
    assert!(game.plies().is_empty());
}

#[test]
fn lower_case_b_is_a_bishop_only_if_no_pawn_fits() {
    assert_eq!(game(START, PEOPLE, "e4 e5 bc4").plies()[2].san, "Bc4");
    assert_eq!(game("4k3/8/8/8/2p5/1P6/4B3/4K3 w - -", PEOPLE, "bxc4").plies()[0].san, "bxc4");
}

#[test]
fn clocks_start_after_each_sides_first_move_and_gain_the_increment() {
    let mut game = game(START, PEOPLE, "");
    for text in ["e4", "e5", "Nf3"] {
        game.spend(Duration::from_secs(10));
        game.play_text(text).unwrap();
    }
    assert_eq!(seconds(&game), [52, 60]);
    game.spend(Duration::from_secs(60));
    assert_eq!(ending(&game), "White wins on time");
    assert_eq!(game.play_text("Nc6").unwrap_err().to_string(), "the game is over");

    game.undo().unwrap();
    assert_eq!((seconds(&game), game.ending()), ([60, 60], None));
}

#[test]
fn flag_against_a_bare_king_is_a_draw() {
    let mut game = game("6k1/8/8/8/8/8/8/Q3K3 w - -", PEOPLE, "Kd1 Kf7");
    game.spend(Duration::MAX);
    assert_eq!(ending(&game), "Draw by timeout against insufficient material");
}

#[test]
fn senseless_time_controls_are_refused() {
    for text in ["", "0", "-1+2", "5+", "5+-1", "nan", "inf", "1e9", "5+3+1"] {
        assert!(TimeControl::from_minutes(text).is_none(), "{text}");
    }
    assert_eq!(TimeControl::from_minutes("0.5+1").unwrap().parts().0, Duration::from_secs(30));
}

#[test]
fn undo_returns_to_the_persons_last_move() {
    let mut game = game(START, AGAINST_ENGINE, "e4 d5 exd5 Qxd5 Nc3");
    assert_eq!(game.captured_by(Color::Black, 5)[0].name, "pawn");
    assert_eq!([game.undo().unwrap(), game.undo().unwrap()], [1, 2]);
    assert!(game.captured_by(Color::Black, 5).is_empty());
    assert_eq!(game.opening(), Some("B01 Scandinavian Defense"));
    assert_eq!(game.undo().unwrap(), 2);
    assert!(game.undo().is_err());
}

#[test]
fn undo_withdraws_a_resignation_and_no_move() {
    let mut game = game(START, AGAINST_ENGINE, "e4 e5");
    game.resign(Color::White).unwrap();
    assert_eq!(ending(&game), "Black wins by resignation");
    assert_eq!((game.undo().unwrap(), game.ending()), (0, None));
}

#[test]
fn draw_offer_stands_until_the_other_person_moves() {
    let mut game = game(START, PEOPLE, "");
    assert_eq!(game.offer_draw(Color::White).unwrap(), DrawOffer::Open);
    game.play_text("e4").unwrap();
    assert_eq!(game.clone().offer_draw(Color::Black).unwrap(), DrawOffer::Accepted);
    game.play_text("e5").unwrap();
    assert_eq!(game.draw_offer(), None);
}

#[test]
fn engine_takes_a_draw_when_it_is_worse_or_late_in_an_even_game() {
    let answer = |number: u32, centipawns| {
        let mut game = game(&format!("r3k3/8/8/8/8/8/8/4K2R b - - 0 {number}"), AGAINST_ENGINE, "");
        let mut decision = Decision::from(game.rules().position().parse_move("Kd7").unwrap());
        (decision.lines[0].score, decision.lines[0].depth) = (Score::centipawns(centipawns), 1);
        game.play_decision(&decision).unwrap();
        game.offer_draw(Color::White).unwrap() == DrawOffer::Accepted
    };
    let answers = [answer(5, -300), answer(5, 0), answer(40, 0), answer(40, 100)];
    assert_eq!(answers, [true, false, true, false]);
}

#[test]
fn hint_finds_the_mate() {
    let game = game(START, PEOPLE, "f3 e5 g4");
    let mut coach = Tabiya::new(1).unwrap();
    let hint = game.hint(&mut coach, &Limits::depth(2), Control::new(&Instant::now()));
    assert_eq!(game.rules().san(hint.unwrap()), "Qh4#");
}

#[test]
fn pointing_tells_a_kings_step_from_castling() {
    let start = Position::read_fen("4k3/8/8/8/8/8/8/5K1R w H -", Variant::Chess960).unwrap();
    let seats = ["A", "B"].map(|name| Seat::new(name, Occupant::Person));
    let game = LiveGame::new(&Game::new(start.position), seats, None);
    let meant = |to: Square| {
        let moves = game.moves_between(Square::F1.into(), to.into()).unwrap();
        moves.iter().map(|&(mv, _)| game.rules().san(mv)).collect::<Vec<_>>()
    };
    assert_eq!([meant(Square::G1), meant(Square::H1)], [["Kg1"], ["O-O"]]);
    assert!(game.targets(Square::F1.into()).contains(&Square::H1.into()));
}

#[test]
fn promotion_without_a_piece_offers_all_four() {
    let game = game("4k3/1P6/8/8/8/8/8/4K3 w - -", PEOPLE, "");
    let kinds = game.promotions("b8").into_iter().map(|(_, gesture)| gesture.promotion.unwrap());
    assert_eq!(kinds.map(|kind| kind.letter).collect::<String>(), "QRBN");
}

#[derive(Default)]
struct Adjustable(Vec<String>);

impl Player for Adjustable {
    fn name(&self) -> String {
        "Adjustable".into()
    }

    fn choose(&mut self, game: &Game, _: &Limits<Move>, _: Control<'_, Move>) -> Decision<Move> {
        game.position().legal_moves()[0].into()
    }

    fn options(&self) -> Vec<OptionSpec> {
        vec![
            OptionSpec::check("UCI_LimitStrength", false),
            OptionSpec::spin("UCI_Elo", 800, 400, 2000),
        ]
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), Fault> {
        self.0.push(format!("{name} {value:?}"));
        Ok(())
    }
}

#[test]
fn level_is_set_through_the_two_options_and_within_their_range() {
    let mut player = Adjustable::default();
    let refusal = Level::Elo(100).apply(&mut player).unwrap_err().to_string();
    assert!(refusal.contains("from 400 to 2000"), "{refusal}");
    Level::Elo(1200).apply(&mut player).unwrap();
    Level::Max.apply(&mut player).unwrap();
    let expected =
        ["UCI_Elo Spin(1200)", "UCI_LimitStrength Check(true)", "UCI_LimitStrength Check(false)"];
    assert_eq!(player.0, expected);
}
