use std::cell::Cell;
use std::time::Duration;

use rand::SeedableRng;
use rand_pcg::Pcg64;
use tabiya_fairy::self_play::{self, Tally};
use tabiya_fairy::{Catalog, Color, Engine, Game, Level, Move, Reason, Variant};
use tabiya_search::{Clock, Control, Decision, Limits, Score, Signals, TimeLeft, Verdict};

use crate::support::{after, at, built_in, chess_with, menagerie, random_game};

/// Moves on by a millisecond whenever it is read.
#[derive(Default)]
struct TickingClock(Cell<u64>);

impl Clock for TickingClock {
    fn elapsed(&self) -> Duration {
        Duration::from_millis(self.0.replace(self.0.get() + 1))
    }
}

fn think(engine: &mut Engine, game: &Game, limits: &Limits<Move>) -> Decision<Move> {
    engine.search(game, limits, Control::new(&TickingClock::default()))
}

fn best(variant: &Variant, fen: &str, depth: u32) -> (String, Verdict) {
    let game = Game::new(at(variant, fen));
    let decision = think(&mut Engine::new(1).unwrap(), &game, &Limits::depth(depth));
    (decision.best_move().unwrap().to_string(), decision.score().verdict())
}

#[test]
fn finds_the_win_that_each_rule_offers() {
    for (variant, fen, mv, moves) in [
        (built_in("chess"), "kbK5/pp6/1P6/8/8/8/8/R7 w - -", "a1a6", 2),
        (built_in("dragons"), "k7/8/1K6/8/3D4/8/8/8 w - -", "d4c6", 1),
        (built_in("kingofthehill"), "7k/8/8/8/8/2K5/8/r7 w - -", "c3d4", 1),
        (built_in("3check"), "5rk1/5ppp/8/8/8/8/8/1B4K1 w - - 1+3", "b1h7", 1),
        (built_in("antichess"), "7r/8/8/8/8/8/8/6N1 w - -", "g1h3", 1),
        (built_in("crazyhouse"), "6rk/6pp/8/8/8/8/8/K7[N] w - -", "N@f7", 1),
        (built_in("atomic"), "4k3/3p4/8/8/8/8/8/3RK3 w - -", "d1d7", 1),
        (built_in("racingkings"), "8/6K1/8/8/k7/8/8/5r1r w - -", "g7g8", 1),
        (chess_with("connectN = 3"), "7k/8/8/8/8/1PP5/8/3R3K w - -", "d1d3", 1),
        (chess_with("stalemateValue = loss"), "7k/5K2/8/6P1/8/8/8/8 w - -", "g5g6", 1),
    ] {
        assert_eq!(best(&variant, fen, 6), (mv.into(), Verdict::Mate(moves)), "{fen}");
    }
}

#[test]
fn uses_an_invented_pieces_fork() {
    let camels = chess_with("customPiece1 = n:C");
    assert_eq!(best(&camels, "2q1k3/7p/8/8/8/8/P1N5/2B1K3 w - -", 4).0, "c2d5");
}

#[test]
fn shuns_a_repetition_that_loses() {
    let variant = chess_with("nFoldRule = 2|nFoldValue = win");
    let game = after(at(&variant, "7k/8/8/8/8/8/8/RK6 b - -"), "Kg8 Ra2 Kh8");
    let mut limits = Limits::depth(3);
    limits.moves = vec![game.position().parse_move("Ra1").unwrap()];
    assert_eq!(think(&mut Engine::new(1).unwrap(), &game, &limits).score(), Score::mated_in(1));
}

#[test]
fn knows_that_perpetual_check_loses_where_it_is_banned() {
    let start =
        at(&chess_with("perpetualCheckIllegal = true|nFoldRule = 2"), "7k/8/8/8/8/8/8/K5R1 w");
    let game = after(start, "Rh1 Kg8 Rg1");
    let decision = think(&mut Engine::new(1).unwrap(), &game, &Limits::depth(3));
    assert_eq!(
        (decision.best_move().unwrap().to_string(), decision.score()),
        ("g8h8".into(), Score::mate_in(1))
    );
}

#[test]
fn lines_are_legal_distinct_and_in_order_in_every_variant() {
    let (catalog, mut dice) = (Catalog::built_in(), Pcg64::seed_from_u64(3));
    let mut engine = Engine::new(1).unwrap();
    engine.settings.lines = 3;
    for variant in catalog.names().map(|it| catalog.variant(it).unwrap()).chain([menagerie()]) {
        let game = random_game(variant.start(), 20, &mut dice);
        let lines = think(&mut engine, &game, &Limits::nodes(5000)).lines;
        assert_eq!(lines.len(), game.position().legal_moves().len().clamp(1, 3));
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score && a.moves[0] != b.moves[0]));
        for line in lines {
            line.moves.iter().try_fold(game.position().clone(), |it, &mv| it.play(mv)).unwrap();
        }
    }
}

#[test]
fn finished_game_has_a_score_and_no_move() {
    let game = Game::new(at(&built_in("antichess"), "8/8/8/8/8/8/R7/8 b - -"));
    let decision = think(&mut Engine::new(1).unwrap(), &game, &Limits::depth(3));
    assert_eq!((decision.best_move(), decision.score()), (None, Score::mate_in(0)));
}

#[test]
fn every_limit_ends_the_search_with_a_move() {
    let (game, mut engine) = (Game::new(built_in("capablanca").start()), Engine::new(1).unwrap());
    assert!(think(&mut engine, &game, &Limits::nodes(3000)).statistics.nodes < 3100);
    let timed = think(&mut engine, &game, &Limits::move_time(Duration::from_millis(50)));
    assert!((40..=52).contains(&timed.statistics.elapsed.as_millis()));
    let mut limits = Limits::default();
    limits.time_left = Some(TimeLeft::new(Duration::ZERO, Duration::ZERO));
    assert_eq!(think(&mut engine, &game, &limits).lines[0].depth, 1);

    let (clock, signals) = (TickingClock::default(), Signals::new());
    signals.stop();
    let control = Control::new(&clock).with_signals(&signals);
    assert!(engine.search(&game, &Limits::default(), control).best_move().is_some());
}

#[test]
fn evaluation_is_the_same_for_both_colours() {
    let (variant, mut dice) = (built_in("capablanca"), Pcg64::seed_from_u64(4));
    for position in random_game(variant.start(), 200, &mut dice).positions() {
        let fen = position.fen();
        let ranks: Vec<&str> = fen.split(' ').next().unwrap().split('/').rev().collect();
        let swap = |it: char| {
            if it.is_uppercase() { it.to_ascii_lowercase() } else { it.to_ascii_uppercase() }
        };
        let placement: String = ranks.join("/").chars().map(swap).collect();
        let clock = fen.split(' ').nth(4).unwrap();
        let mirror =
            at(&variant, &format!("{placement} {} {clock}", position.turn().pick('b', 'w')));
        assert_eq!(mirror.evaluate(), position.evaluate(), "{fen}");
    }
}

#[test]
fn higher_level_beats_a_lower_one() {
    let start = built_in("losalamos").start();
    for (seed, stronger) in (0..4).zip(Color::ALL.repeat(2)) {
        let mut engines = Color::ALL.map(|color| {
            let mut engine = Engine::new(1).unwrap();
            engine.settings.level = Level::new(if color == stronger { 1400 } else { 400 });
            engine.settings.seed = seed;
            engine
        });
        let mut game = Game::new(start.clone());
        while game.outcome().is_none() {
            let engine = &mut engines[game.position().turn().index()];
            game.play(think(engine, &game, &Limits::default()).best_move().unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(stronger));
    }
}

#[test]
fn self_play_follows_its_seed() {
    let (start, mut engine) = (built_in("losalamos").start(), Engine::new(1).unwrap());
    let [first, second, again] =
        [1, 2, 1].map(|seed| self_play::play(&mut engine, &start, 200, seed));
    assert!(first == again && first != second);
}

#[test]
fn self_play_shows_up_an_unfair_start() {
    let start = chess_with("startFen = 4k3/8/8/8/8/8/8/R3K2R b - -").start();
    let (mut engine, mut tally) = (Engine::new(1).unwrap(), Tally::default());
    (0..6).for_each(|seed| tally.add(&self_play::play(&mut engine, &start, 1000, seed)));
    assert_eq!((tally.losses, tally.endings[&Reason::Checkmate]), (6, 6));
    assert!(tally.summary().unwrap().first_mover_score.high < 0.5);
}

#[test]
fn move_at_the_move_limit_is_good_in_case_the_game_goes_on() {
    for clock in [99, 100] {
        let start = at(&built_in("chess"), &format!("8/7k/8/3q4/8/8/5Q1K/8 w - - {clock} 91"));
        for lines in [1, 40] {
            let (mut game, mut engine) = (Game::new(start.clone()), Engine::new(1).unwrap());
            engine.settings.lines = lines;
            let decision = think(&mut engine, &game, &Limits::depth(4));
            let mv = decision.best_move().unwrap();
            game.play(mv).unwrap();
            let target = mv.to_string().split_off(2);
            let replies = game.position().legal_moves();
            assert!(replies.iter().all(|reply| !reply.to_string().ends_with(&target)), "{mv}");
            assert_eq!(decision.score(), Score::DRAW);
        }
    }
}

#[test]
fn several_threads_find_a_mate_and_keep_to_a_limit() {
    let mut engine = Engine::new(1).unwrap();
    engine.settings.threads = 3;
    let mate = Game::new(at(&built_in("capablanca"), "kbK7/pp8/1P8/10/10/10/10/R9 w - -"));
    assert_eq!(think(&mut engine, &mate, &Limits::depth(9)).score().verdict(), Verdict::Mate(2));
    let start = Game::new(built_in("crazyhouse").start());
    let nodes = think(&mut engine, &start, &Limits::nodes(20_000)).statistics.nodes;
    assert!((20_000..25_000).contains(&nodes), "{nodes}");
}

#[test]
fn ponder_hit_after_the_soft_limit_is_answered_at_once() {
    let (clock, signals) = (Duration::from_secs(20), Signals::new());
    signals.set_pondering(true);
    let mut listener =
        |it: &tabiya_search::Progress<'_, Move>| signals.set_pondering(it.line.depth < 10);
    let mut limits = Limits::default();
    limits.time_left = Some(TimeLeft::new(Duration::from_secs(60), Duration::ZERO));
    let control = Control::new(&clock).with_signals(&signals).with_listener(&mut listener);
    let game = Game::new(at(
        &built_in("chess"),
        "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -",
    ));
    assert_eq!(Engine::new(1).unwrap().search(&game, &limits, control).lines[0].depth, 10);
}
