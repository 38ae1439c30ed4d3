//! What a search must get right, whatever its heuristics.

use std::cell::Cell;
use std::time::{Duration, Instant};

use tabiya_chess::{Game, Move, Position};
use tabiya_engine::{
    Bound, Clock, Control, Decision, Engine, Limits, Method, Progress, Score, Signals, TimeLeft,
    Verdict, bench,
};

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen).unwrap());
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

fn search(game: &Game, limits: &Limits<Move>) -> Decision<Move> {
    Engine::new(2).unwrap().search(game, limits, Control::new(&Instant::now()))
}

fn best_san(game: &Game, decision: &Decision<Move>) -> String {
    game.position().san(decision.best_move().unwrap())
}

/// Advances by a millisecond whenever it is read.
#[derive(Default)]
struct TickingClock(Cell<Duration>);

impl Clock for TickingClock {
    fn elapsed(&self) -> Duration {
        self.0.replace(self.0.get() + Duration::from_millis(1))
    }
}

#[test]
fn score_on_the_way_to_a_mate_is_an_estimate_or_a_mate() {
    for (fen, nodes) in
        [("8/8/8/4k3/8/8/8/R3K3 w - -", 2_000_000), ("7k/8/4B1K1/8/4R3/1r6/8/8 b - -", 100_000)]
    {
        let mut scores = Vec::new();
        let mut listener = |progress: &Progress<'_, Move>| scores.push(progress.line.score);
        let control = Control::new(&Duration::ZERO).with_listener(&mut listener);
        let last = Engine::new(16).unwrap().search(&game(fen, ""), &Limits::nodes(nodes), control);
        scores.push(last.score());
        assert!(scores.iter().all(|it| it.is_mate() || it.value().abs() < 5_000), "{scores:?}");
    }
}

#[test]
fn mates_are_found_at_their_true_distance() {
    for (fen, moves) in [
        ("4r2k/6pp/7N/3Q4/8/8/8/6K1 w - -", 2),
        ("7k/8/5K2/8/8/8/8/R7 w - -", 2),
        ("7k/R7/5K2/8/8/8/8/8 b - -", -3),
    ] {
        assert_eq!(
            search(&game(fen, ""), &Limits::depth(12)).score().verdict(),
            Verdict::Mate(moves),
            "{fen}"
        );
    }
}

#[test]
fn mate_limit_finds_a_zugzwang_and_ends_without_one() {
    let mut limits = Limits::default();
    limits.mate = Some(2);
    let morphy = game("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "");
    let decision = search(&morphy, &limits);
    assert_eq!((best_san(&morphy, &decision), decision.score()), ("Ra6".into(), Score::mate_in(3)));
    assert!(!search(&game("4k3/8/8/8/8/8/4P3/4K3 w - -", ""), &limits).score().is_decisive());
}

#[test]
fn ordinary_search_finds_a_short_mate_by_zugzwang() {
    let morphy = game("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "");
    let decision = search(&morphy, &Limits::nodes(40_000));
    assert_eq!((best_san(&morphy, &decision), decision.score()), ("Ra6".into(), Score::mate_in(3)));
}

#[test]
fn mate_beats_the_fifty_move_rule() {
    let rook = "7k/8/6K1/8/8/8/8/R7 w - - 99 120";
    assert_eq!(search(&game(rook, ""), &Limits::depth(5)).score(), Score::mate_in(1));
    assert_eq!(
        search(&game(&rook.replace("6K1", "K7"), ""), &Limits::depth(5)).score(),
        Score::DRAW
    );
}

#[test]
fn losing_side_takes_a_third_repetition_of_the_game() {
    let fen = "7k/8/8/8/8/8/QR6/K6n b - -";
    let twice = game(fen, "Ng3 Rc2 Nh1 Rb2 Ng3 Rc2 Nh1 Rb2");
    let decision = search(&twice, &Limits::depth(6));
    assert_eq!((best_san(&twice, &decision), decision.score()), ("Ng3".into(), Score::DRAW));
    assert!(
        search(&game(fen, "Ng3 Rc2 Nh1 Rb2"), &Limits::depth(6)).score() < Score::centipawns(-500)
    );
}

#[test]
fn pawn_becomes_a_rook_to_avoid_stalemate() {
    let trap = game("8/5P1k/5K2/8/8/8/8/8 w - -", "");
    assert_eq!(best_san(&trap, &search(&trap, &Limits::depth(14))), "f8=R");
}

#[test]
fn bare_king_is_mated_within_fifty_moves() {
    for fen in ["8/8/8/3k4/8/8/8/R3K3 w - -", "8/8/8/3k4/8/8/8/Q3K3 w - -"] {
        let (mut game, mut engine) = (game(fen, ""), Engine::new(2).unwrap());
        while game.outcome().is_none() {
            let decision =
                engine.search(&game, &Limits::nodes(8_000), Control::new(&Instant::now()));
            game.play(decision.best_move().unwrap()).unwrap();
        }
        assert!(game.position().is_checkmate(), "{fen}");
    }
}

#[test]
fn every_reported_line_is_legal_on_any_number_of_threads() {
    let mut engine = Engine::new(1).unwrap();
    for (index, game) in bench::games().enumerate() {
        (engine.settings.threads, engine.settings.lines) = (1 + index % 3, 1 + index % 2);
        let mut last = None;
        let mut check = |progress: &Progress<'_, Move>| {
            progress
                .line
                .moves
                .iter()
                .try_fold(*game.position(), |position, &mv| position.play(mv))
                .unwrap();
            last = Some(progress.line.clone());
        };
        let start = Instant::now();
        let decision = engine.search(
            &game,
            &Limits::nodes(20_000),
            Control::new(&start).with_listener(&mut check),
        );
        assert_eq!(decision.lines.last(), last.as_ref());
    }
}

#[test]
fn several_lines_are_distinct_and_in_order() {
    let mut engine = Engine::new(2).unwrap();
    engine.settings.lines = 99;
    let lines =
        engine.search(&Game::default(), &Limits::depth(6), Control::new(&Instant::now())).lines;
    let first_moves: std::collections::HashSet<Move> =
        lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!((lines.len(), first_moves.len()), (20, 20));
    assert!(lines.is_sorted_by(|better, worse| better.score >= worse.score));
}

#[test]
fn node_limit_is_exact_and_a_new_game_repeats_the_search() {
    let mut engine = Engine::new(2).unwrap();
    let [first, second] = [(); 2].map(|()| {
        engine.new_game();
        engine.search(&Game::default(), &Limits::nodes(30_000), Control::new(&Instant::now()))
    });
    assert_eq!(first.lines, second.lines);
    assert!((30_000..30_100).contains(&first.statistics.nodes));
}

#[test]
fn search_keeps_within_the_clock_it_is_given() {
    let mut limits = Limits::default();
    let remaining = Duration::from_millis(300);
    limits.time_left.insert(TimeLeft::new(remaining, Duration::ZERO)).moves_to_go = Some(1);
    let decision = Engine::new(2).unwrap().search(
        &Game::default(),
        &limits,
        Control::new(&TickingClock::default()),
    );
    assert!((remaining / 10..remaining * 3 / 4).contains(&decision.statistics.elapsed));
}

#[test]
fn stop_is_heard_even_among_two_dozen_queens() {
    let queens = game("qqqqkqqq/qq1ppp1q/q6q/8/8/Q6Q/QQ1PPP1Q/QQQQKQQQ w - -", "");
    let (start, signals) = (Instant::now(), Signals::new());
    signals.stop();
    let decision = Engine::new(2).unwrap().search(
        &queens,
        &Limits::default(),
        Control::new(&start).with_signals(&signals),
    );
    assert!(
        queens.position().is_legal(decision.best_move().unwrap())
            && decision.statistics.nodes < 10_000
    );
}

#[test]
fn proof_of_mate_knows_the_games_repetitions() {
    let mut limits = Limits::default();
    limits.mate = Some(2);
    let game = game("k7/2K5/8/8/8/8/8/1R6 b - - 0 1", "a8a7 c7c6 a7a8 c6c7 a8a7 c7c6 a7a8");
    assert_eq!(search(&game, &limits).score().verdict(), Verdict::Mate(3));
}

#[test]
fn mate_within_the_depth_limit_is_proven() {
    let mut limits = Limits::depth(3);
    limits.mate = Some(2);
    assert_eq!(
        search(&game("kbK5/pp6/1P6/8/8/8/8/R7 w - -", ""), &limits).score(),
        Score::mate_in(3)
    );
}

#[test]
fn interrupted_search_has_lines_in_order_and_a_move_to_ponder_on() {
    let mut engine = Engine::new(1).unwrap();
    for game in bench::games() {
        for lines in [1, 4] {
            engine.settings.lines = lines;
            let decision =
                engine.search(&game, &Limits::nodes(9_000), Control::new(&Instant::now()));
            assert!(decision.lines.is_sorted_by(|better, worse| better.score >= worse.score));
            assert!(decision.expected_reply().is_some(), "{:?}", game.position());
        }
    }
}

#[test]
fn search_cut_short_announces_no_unproven_mate() {
    let game = Game::new(Position::from_fen("7k/p7/5K2/8/8/8/7P/1Q6 b - -").unwrap());
    let (mut engine, mut mates) = (Engine::new(1).unwrap(), 0);
    for nodes in (20..6_000).step_by(37) {
        engine.new_game();
        let decision = engine.search(&game, &Limits::nodes(nodes), Control::new(&Instant::now()));
        if decision.score().is_loss() {
            assert_eq!(decision.lines[0].bound, Bound::Exact, "at {nodes} nodes");
            mates += 1;
        }
    }
    assert!(mates > 10);
}

#[cfg(debug_assertions)]
#[test]
fn invariants_hold_through_seeded_games() {
    use rand::{SeedableRng, seq::IndexedRandom};

    for (seed, method) in (0..6).zip([Method::Hybrid, Method::Classical].into_iter().cycle()) {
        let (mut dice, mut engine) =
            (rand_pcg::Pcg64::seed_from_u64(seed), Engine::new(1).unwrap());
        (engine.settings.method, engine.settings.lines) = (method, 1 + seed as usize % 3);
        let mut game = Game::new(Position::chess960(100 * seed as u32 + 18).unwrap());
        while game.outcome().is_none() && game.moves().len() < 120 {
            let decision =
                engine.search(&game, &Limits::nodes(4_000), Control::new(&Instant::now()));
            let mut line = game.clone();
            assert!(decision.lines[0].moves.iter().all(|&mv| line.play(mv).is_ok()), "{game:?}");
            // Blunders lead to the mates and the lopsided endings that good play avoids.
            let blunder = game.position().legal_moves().choose(&mut dice).copied();
            game.play(
                if game.moves().len().is_multiple_of(7) { blunder } else { decision.best_move() }
                    .unwrap(),
            )
            .unwrap();
        }
    }
}

#[test]
fn ponder_hit_after_the_soft_limit_is_answered_at_once() {
    let (clock, signals, mut depths) = (Duration::from_secs(20), Signals::new(), Vec::new());
    signals.set_pondering(true);
    let mut listener = |progress: &Progress<'_, Move>| {
        depths.push((progress.line.depth, progress.statistics.nodes));
        signals.set_pondering(progress.line.depth < 12);
    };
    let mut limits = Limits::default();
    limits.time_left = Some(TimeLeft::new(Duration::from_secs(60), Duration::ZERO));
    let control = Control::new(&clock).with_signals(&signals).with_listener(&mut listener);
    let decision = Engine::new(2).unwrap().search(&Game::default(), &limits, control);
    assert_eq!(depths[11].0, 12);
    assert!(decision.statistics.nodes <= depths[11].1 + 1_000);
}

#[test]
fn depth_limit_is_reached_on_several_threads() {
    let mut engine = Engine::new(2).unwrap();
    engine.settings.threads = 4;
    for game in bench::games() {
        let decision = engine.search(&game, &Limits::depth(6), Control::new(&Instant::now()));
        assert_eq!(decision.lines[0].depth, 6);
    }
}

#[test]
fn third_repetition_has_no_winning_chances() {
    let game = game(&Position::START.fen(), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    let (mut engine, mut limits) = (Engine::new(2).unwrap(), Limits::depth(3));
    engine.settings.shows_chances = true;
    limits.moves = vec![game.position().parse_move("Ng8").unwrap()];
    let decision = engine.search(&game, &limits, Control::new(&Instant::now()));
    assert_eq!(decision.lines[0].chances, Some([0, 1000, 0]));
}

#[test]
fn reports_at_the_fifty_move_limit_count_the_tie_breaks_nodes() {
    let game = game("r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 99 60", "");
    let mut nodes = Vec::new();
    let mut listener = |progress: &Progress<'_, Move>| nodes.push(progress.statistics.nodes);
    let control = Control::new(&Duration::ZERO).with_listener(&mut listener);
    Engine::new(2).unwrap().search(&game, &Limits::nodes(10_000), control);
    assert!(nodes[0] > 5_000 && nodes.is_sorted() && nodes.last() < Some(&10_100), "{nodes:?}");
}
