//! Whole games by best-first search.

use tabiya_chess::{Game, Position};
use tabiya_engine::{BestFirst, Network, Score};

/// The first moves from a position, in SAN, with their scores.
fn play(fen: &str, most: usize) -> Vec<(String, Score)> {
    let mut game = Game::new(Position::from_fen(fen).unwrap());
    let mut player = BestFirst::new(Network::shipped());
    player.start(game.position());
    let name = |(mv, score)| {
        let san = game.position().san(mv);
        game.play(mv).unwrap();
        (san, score)
    };
    std::iter::from_fn(|| player.next_move()).take(most).map(name).collect()
}

#[test]
fn game_ends_with_the_mate() {
    assert_eq!(play("6k1/5ppp/8/8/8/8/8/R5K1 w - -", 9), [("Ra8#".into(), Score::mate_in(1))]);
    assert_eq!(play("R5k1/5ppp/8/8/8/8/8/6K1 b - -", 9), []);
}

#[test]
fn capture_that_allows_a_quiet_mate_is_taken_back() {
    assert_eq!(play("4r1k1/5pp1/7p/3q4/8/8/5PP1/3R2K1 w - -", 1)[0].0, "Rxd5");
    assert_ne!(play("4r1k1/5pp1/7p/3q4/8/8/5PPP/3R2K1 w - -", 1)[0].0, "Rxd5");
}

#[test]
fn capture_that_stalemates_is_taken_back() {
    assert_ne!(play("k7/2p5/8/8/8/8/8/2Q1K3 w - -", 1)[0].0, "Qxc7");
}

#[test]
fn losing_side_takes_a_draw_by_rule() {
    let moves = play("7k/7q/8/8/8/8/P7/K7 w - - 99 80", 9);
    assert!(matches!(&moves[..], [(san, Score::DRAW)] if san.starts_with('K')), "{moves:?}");
}

#[test]
fn game_that_nobody_wins_ends() {
    let moves = play("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -", 200);
    assert!(moves.len() <= 100 && moves[moves.len() - 1].1 == Score::DRAW);
}

#[test]
fn glance_plays_the_captures_out() {
    let mut player = BestFirst::new(Network::shipped());
    let mut glance = |fen| player.glance(&Position::from_fen(fen).unwrap()).value();
    // Whoever moves wins.
    assert!(glance("4k3/pp6/8/3q4/4P3/8/PP6/4K2R w - -") > 300);
    assert!(glance("4k3/pp6/8/3q4/4P3/8/PP6/4K2R b - -") > 300);
}
