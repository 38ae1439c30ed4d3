use std::time::{Duration, Instant};

use tabiya_chess::{Color, Game};
use tabiya_play::BuiltInEngine;
use tabiya_play::live::{Level, LiveGame, Occupant, Referee, Seat, TimeControl, next_level};

use crate::review::review;

const QUIET: &str = "d4 d5 c4 e6 Nc3 Nf6 Nf3 Be7 Bf4 O-O e3 c6 Bd3 Nbd7 O-O Re8 h3";

fn against(level: Level, clock: &str, moves: &str) -> LiveGame {
    let seats = [Occupant::Person, Occupant::Tabiya(level)].map(|it| Seat::new("", it));
    let mut game = LiveGame::new(&Game::default(), seats, TimeControl::from_minutes(clock));
    moves.split_whitespace().for_each(|text| game.play_text(text).unwrap());
    game
}

#[test]
fn level_thinks_longer_over_a_choice_than_over_a_recapture() {
    let seconds = |moves: &str| against(Level::Elo(1500), "", moves).thinking_time().as_secs_f32();
    assert!(seconds(QUIET) > 1.5 && seconds(QUIET) <= 4.0, "{}", seconds(QUIET));
    assert!(seconds(&format!("{QUIET} Ne4 Nxe4")) < 0.5);
}

#[test]
fn nobody_waits_on_a_short_clock_or_for_the_full_engine() {
    let mut game = against(Level::Elo(1500), "1.5+0", QUIET);
    assert!((1..=1_500).contains(&game.thinking_time().as_millis()));
    game.spend(Duration::from_secs(31));
    assert_eq!(game.thinking_time(), Duration::ZERO);
    assert_eq!(against(Level::Max, "", QUIET).thinking_time(), Duration::ZERO);
}

#[test]
fn suggested_level_follows_the_results() {
    let saved = |&(level, has_won): &(u16, bool)| {
        let mut game = against(Level::Elo(level), "", "e4 e5");
        game.resign(if has_won { Color::Black } else { Color::White }).unwrap();
        game.to_pgn()
    };
    let suggest = |results: &[(u16, bool)]| next_level(results.iter().map(saved)).unwrap();
    assert_eq!([suggest(&[(1200, true)]), suggest(&[(1200, false)])], [1300, 1100]);
    assert_eq!(suggest(&[(1300, true), (1200, true), (1200, true)]), 1500);
    assert_eq!(suggest(&[(1300, false), (1200, true), (1300, false), (1200, true)]), 1200);
    assert_eq!([suggest(&[(400, false)]), suggest(&[(2800, true)])], [400, 2800]);

    assert_eq!(suggest(&[(2000, false), (1200, false)]), 1100);

    let unfinished = against(Level::Elo(2000), "", "e4").to_pgn();
    assert_eq!(next_level([saved(&(1200, true)), unfinished.clone(), "?".into()]), Some(1300));
    assert_eq!(next_level([unfinished, saved(&(1200, true))]), None);
}

#[test]
fn review_tells_a_natural_error_from_a_rare_one() {
    let last = |moves: &str| {
        let review = review(&format!("[BlackElo \"900\"]\n\n{moves} *"));
        review.moves.last().unwrap().likelihood.unwrap()
    };
    let natural =
        last("1. e4 e5 2. Bc4 Nc6 3. Nf3 Nf6 4. Ng5 d5 5. exd5 Nxd5 6. Nxf7 Kxf7 7. Qf3+ Kg8");
    let rare = last("1. e4 e5 2. Nf3 Qg5");
    assert_eq!((natural.kind(), rare.kind()), (Some("natural"), Some("rare")), "{natural}");
    assert!(natural.to_string().ends_with("of players rated 900 would make it."));
}

#[test]
fn mate_in_one_is_easier_than_a_queen_sacrifice() {
    let ease = |fen: &str, san: &str| review(&format!("[FEN \"{fen}\"] {san} *")).ease(0).unwrap();
    let plain = ease("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30", "h3");
    let hidden = ease("r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 15", "h3");
    assert!(plain > 0.7 && hidden < 0.5, "{plain} {hidden}");
}

#[test]
fn referee_holds_a_levels_move_back_for_its_thinking_time() {
    let game = against(Level::Elo(1500), "", "e4 d5 Nc3 e6 exd5");
    let (time, start) = (game.thinking_time(), Instant::now());
    let engine = || Box::new(BuiltInEngine::with_hash(1, 1).unwrap());
    let mut referee =
        Referee::new(game, [None, Some(engine())], engine(), tabiya_search::Limits::depth(1));
    referee.set_taking_time(true);
    while referee.poll().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(start.elapsed() >= time && !time.is_zero());
}
