//! The ways of choosing a move, other than the plain search.

use std::collections::HashSet;
use std::time::Instant;

use tabiya_chess::{Color, Game, Move, Position};
use tabiya_engine::{
    Control, Decision, Engine, Level, Limits, Method, Network, Score, WinModel, explain,
    network_opinion,
};

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen).unwrap());
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

fn opening(moves: &str) -> Game {
    game(&Position::START.fen(), moves)
}

fn engine(method: Method, rating: Option<u32>, seed: u64) -> Engine {
    let mut engine = Engine::new(1).unwrap();
    (engine.settings.method, engine.settings.seed) = (method, seed);
    engine.settings.level = rating.map(|rating| Level::new(rating).unwrap());
    engine
}

fn decide(engine: &mut Engine, game: &Game, limits: &Limits<Move>) -> Decision<Move> {
    engine.search(game, limits, Control::new(&Instant::now()))
}

/// The moves that a level plays under many seeds.
fn choices(rating: u32, game: &Game) -> HashSet<String> {
    let mut engine = engine(Method::Hybrid, Some(rating), 0);
    let choose = |seed| {
        engine.settings.seed = seed;
        game.position().san(decide(&mut engine, game, &Limits::default()).best_move().unwrap())
    };
    (0..30).map(choose).collect()
}

/// Of twenty.
fn times_played(rating: u32, game: &Game, san: &str) -> usize {
    let mut engine = engine(Method::Hybrid, Some(rating), 0);
    let plays = |&seed: &u64| {
        engine.settings.seed = seed;
        let mv = decide(&mut engine, game, &Limits::default()).best_move().unwrap();
        game.position().san(mv) == san
    };
    (0..20).filter(plays).count()
}

fn play_out(mut game: Game, engines: &mut [Engine; 2], limits: &Limits<Move>) -> Option<Color> {
    while game.outcome().is_none() {
        let mover = &mut engines[game.position().turn().index()];
        game.play(decide(mover, &game, limits).best_move().unwrap()).unwrap();
    }
    game.outcome().unwrap().winner
}

#[test]
fn neural_player_sees_the_end_of_the_game_and_no_further() {
    let mut neural = engine(Method::Neural, None, 0);
    neural.settings.lines = 256;
    let mut score_of = |game: &Game, text: &str| {
        let mv = game.position().parse_move(text).unwrap();
        let decision = decide(&mut neural, game, &Limits::depth(9));
        assert_eq!(decision.statistics.nodes, game.position().count_moves() as u64);
        decision.lines.iter().find(|line| line.moves == [mv]).unwrap().score
    };
    let queen = game("7k/8/6K1/8/8/8/8/5Q2 w - -", "");
    assert_eq!(score_of(&queen, "Qf8#"), Score::mate_in(1));
    assert_eq!(score_of(&queen, "Qf7"), Score::DRAW);
    assert!(!score_of(&queen, "Qf2").is_decisive());

    let shuffle = |moves| game("7k/8/8/8/8/8/8/Q3K3 b - -", moves);
    assert!(score_of(&shuffle("Kh7 Qa2 Kh8"), "Qa1+") > Score::DRAW);
    assert_eq!(score_of(&shuffle("Kh7 Qa2 Kh8 Qa1+ Kh7 Qa2 Kh8"), "Qa1+"), Score::DRAW);
}

#[test]
fn change_of_evaluation_leaves_nothing_of_the_old_one() {
    let (game, limits) = (opening("e4 e5"), Limits::depth(7));
    let mut changed = engine(Method::Classical, None, 0);
    decide(&mut changed, &game, &limits);
    changed.settings.method = Method::Hybrid;
    let fresh = decide(&mut engine(Method::Hybrid, None, 0), &game, &limits);
    assert_eq!(decide(&mut changed, &game, &limits).lines, fresh.lines);
}

#[test]
fn dead_draws_are_known() {
    for fen in [
        "8/8/4k3/8/8/2NN4/4K3/8 w - -",
        "7k/8/8/7P/8/3B2K1/8/8 w - -",
        "8/8/8/p2b4/p2k4/8/8/1K6 b - -",
        "8/8/4k3/8/8/3B4/2B1K3/8 w - -",
        "7k/8/8/7P/7P/3B3P/8/4K3 w - -",
        "7k/8/7P/7P/7P/3B3P/2B4P/4K3 b - -",
        "7k/8/1p6/7P/7P/3B3P/8/4K3 w - -",
        "k7/8/8/P7/P7/P7/8/4K3 w - -",
        "4k3/8/p1b5/p7/p7/8/8/1K6 w - -",
    ] {
        let game = game(fen, "");
        for method in [Method::Hybrid, Method::Classical] {
            let decision = decide(&mut engine(method, None, 0), &game, &Limits::nodes(400_000));
            assert_eq!(decision.score(), Score::DRAW, "{fen} {method:?}");
        }
        let network = Network::shipped();
        assert_eq!(
            [explain(game.position()).total, network_opinion(&network, game.position())],
            [0, 0]
        );
    }
    let right_bishop = game("7k/8/8/7P/8/4B1K1/8/8 w - -", "");
    let decision = decide(&mut engine(Method::Hybrid, None, 0), &right_bishop, &Limits::depth(6));
    assert!(decision.score().value() > 200);
}

#[test]
fn levels_recapture_and_take_a_piece_that_is_given_away() {
    for rating in [400, 800, 1200] {
        assert_eq!(choices(rating, &opening("e4 e5 Nf3 Qg5")), ["Nxg5".into()].into());
        let takers = choices(rating, &opening("e4 e6 d4 Ba3"));
        assert!(takers.iter().all(|san| san.ends_with("xa3")), "{takers:?}");
        let recaptures = choices(rating, &opening("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"));
        assert!(recaptures.iter().all(|san| san.ends_with("xc6")), "{recaptures:?}");
    }
}

#[test]
fn weakest_level_sees_a_queen_left_hanging_as_often_as_800_does() {
    let game = opening("e4 e5 d4 Qh4 Nf3 Nc6");
    let [weakest, beginner] = [400, 800].map(|rating| times_played(rating, &game, "Nxh4"));
    assert!(weakest >= 12 && weakest + 2 >= beginner, "{weakest} and {beginner} of 20");
}

#[test]
fn weakest_level_takes_a_mate_in_one() {
    assert_eq!(choices(400, &opening("f3 e5 g4")), ["Qh4#".into()].into());
    let promotion = game("6nb/5Ppk/7p/8/8/8/8/6RK w - -", "");
    assert_eq!(choices(400, &promotion), ["f8=N#".into()].into());
}

#[test]
fn levels_vary_their_openings_as_people_do() {
    for rating in [400, 1600] {
        let (firsts, answers) = (choices(rating, &opening("")), choices(rating, &opening("e4")));
        assert!(firsts.contains("e4") && firsts.contains("d4"), "{firsts:?}");
        assert!(firsts.len() >= 3 && answers.len() >= 3, "{firsts:?} {answers:?}");
        assert!(["Na3", "Nh3", "a4"].iter().all(|&odd| !firsts.contains(odd)), "{firsts:?}");
    }
}

#[test]
fn level_that_is_ahead_repeats_no_position() {
    let game = game("5r2/2Q2kp1/pB2p2p/3pPn1P/2p5/2P2P2/PP4P1/2K4R b - - 5 34", "Ke8 Qd8+ Kf7");
    assert!(!choices(1200, &game).contains("Qc7+"));
}

#[test]
fn level_that_is_ahead_would_rather_repeat_than_lose_its_queen() {
    let game = game("8/5ppk/7p/1R1Q4/5q2/7P/5PP1/6K1 b - - 0 30", "Qc1+ Kh2 Qf4+ Kg1 Qc1+");
    assert!(times_played(800, &game, "Kh2") >= 17);
}

#[test]
fn level_keeps_to_the_moves_that_it_is_given() {
    let (game, mut limits) = (opening(""), Limits::default());
    limits.moves.push(game.position().parse_move("Na3").unwrap());
    let decision = decide(&mut engine(Method::Hybrid, Some(1500), 1), &game, &limits);
    assert_eq!(decision.best_move(), Some(limits.moves[0]));
}

#[test]
fn level_does_not_depend_on_the_time_or_the_threads_that_it_has() {
    let game = opening("d4 Nf6 c4 e6");
    let mut rich = engine(Method::Hybrid, Some(1700), 5);
    rich.settings.threads = 3;
    let long = decide(&mut rich, &game, &Limits::move_time(std::time::Duration::from_secs(999)));
    let plain = decide(&mut engine(Method::Hybrid, Some(1700), 5), &game, &Limits::default());
    assert_eq!((long.lines, long.statistics.nodes), (plain.lines, plain.statistics.nodes));
}

#[test]
fn higher_level_beats_a_much_lower_one() {
    let wins = (0..18).filter(|&seed| {
        let mut engines = [400, 1400].map(|rating| engine(Method::Hybrid, Some(rating), seed));
        play_out(opening(""), &mut engines, &Limits::default()) == Some(Color::Black)
    });
    assert!(wins.count() >= 15);
}

#[test]
fn level_1200_mates_with_queen_or_rook() {
    for fen in ["8/8/8/4k3/8/8/8/1Q5K w - -", "8/8/8/4k3/8/8/8/R6K w - -"] {
        let mut engines = [Some(1200), None].map(|rating| engine(Method::Hybrid, rating, 1));
        assert_eq!(
            play_out(game(fen, ""), &mut engines, &Limits::nodes(30_000)),
            Some(Color::White)
        );
    }
}

#[test]
fn bishop_and_knight_mate_with_the_shallowest_search() {
    let mut engines = [0, 1].map(|seed| engine(Method::Hybrid, None, seed));
    engines[0].settings.lines = 2;
    for (fen, winner) in [
        ("8/8/8/4k3/8/8/8/KBN5 w - -", Color::White),
        ("1n6/7K/8/8/8/4k3/3b4/8 b - -", Color::Black),
    ] {
        assert_eq!(play_out(game(fen, ""), &mut engines, &Limits::depth(3)), Some(winner));
    }
}

#[test]
fn chances_follow_the_score_and_add_up() {
    let chances = |score| WinModel::SHIPPED.thousandths(&Position::START, score);
    let [win, draw, loss] = chances(Score::centipawns(150));
    assert!(win > loss && win + draw + loss == 1000);
    assert_eq!(chances(Score::centipawns(-150)), [loss, draw, win]);
    assert_eq!(chances(Score::mate_in(9)), [1000, 0, 0]);
}

#[test]
fn move_at_the_fifty_move_limit_is_good_in_case_nobody_claims() {
    for clock in [99, 100, 140] {
        let game = game(&format!("8/7k/8/3q4/8/8/5Q1K/8 w - - {clock} 91"), "");
        for (method, rating, lines) in [
            (Method::Hybrid, None, 1),
            (Method::Hybrid, None, 40),
            (Method::Classical, None, 1),
            (Method::Hybrid, Some(2000), 1),
        ] {
            let mut engine = engine(method, rating, 1);
            engine.settings.lines = lines;
            let decision = decide(&mut engine, &game, &Limits::depth(5));
            let after = game.position().play_unchecked(decision.best_move().unwrap());
            let hangs = after.legal_moves().iter().any(|&mv| after.is_capture(mv));
            assert!(!hangs && decision.score() == Score::DRAW, "{clock} {method:?} {rating:?}");
            assert_eq!(decision.lines[0].moves.len() > 1, clock >= 100);
        }
    }
}

#[test]
fn winner_at_the_fifty_move_limit_resets_the_clock_and_loser_does_not() {
    for method in [Method::Hybrid, Method::Neural] {
        for (turn, resets) in [("w", true), ("b", false)] {
            let game = game(&format!("7k/7p/8/8/8/8/P7/KQ6 {turn} - - 99 91"), "");
            let decision = decide(&mut engine(method, None, 1), &game, &Limits::depth(5));
            let after = game.position().play_unchecked(decision.best_move().unwrap());
            assert_eq!(after.halfmove_clock() == 0, resets, "{method:?} {turn}");
        }
    }
}

#[test]
fn analysis_goes_on_after_an_unclaimed_repetition() {
    let game = opening("e4 e5 Nf3 Qh4 Ng1 Qd8 Nf3 Qh4 Ng1 Qd8 Nf3 Qh4");
    assert_eq!(game.repetitions(), 3);
    let decision = decide(&mut engine(Method::Hybrid, None, 0), &game, &Limits::depth(5));
    assert_eq!(game.position().san(decision.best_move().unwrap()), "Nxh4");
    assert!(decision.score().value() > 300 && decision.lines[0].moves.len() > 1);
}
