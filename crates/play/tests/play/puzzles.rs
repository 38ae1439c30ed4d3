use tabiya_chess::Game;
use tabiya_fairy::AnyMove;
use tabiya_play::review::{Attempt, Examiner};

use crate::review::last_move;

fn moves(game: &Game, line: &str) -> Vec<AnyMove> {
    let mut game = game.clone();
    line.split(' ').map(|san| game.play_text(san).unwrap().into()).collect()
}

fn attempt(fen: &str, solution: &str, tried: &str) -> Attempt {
    let game = Game::new(fen.parse().unwrap());
    let solution = moves(&game, solution);
    Examiner::new(5_000).unwrap().attempt(
        &game.clone().into(),
        solution[0],
        &solution[1..],
        moves(&game, tried)[0],
    )
}

#[test]
fn puzzle_is_played_out_to_the_end_of_its_tactic() {
    for (fen, played, solution) in [
        ("r3k3/pp6/8/3N4/8/8/PP6/4K3 w - -", "a3", "Nc7+ Kd7 Nxa8"),
        ("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "Qd1", "Qg8+ Rxg8 Nf7#"),
    ] {
        let mv = last_move(fen, played);
        let (found, expected): (_, Vec<_>) =
            (mv.position.san_line(&mv.solution), solution.split(' ').collect());
        assert!(mv.is_puzzle && found.len() == 3, "{found:?}");
        assert_eq!([&found[0], &found[2]], [expected[0], expected[2]]);
    }
}

#[test]
fn position_with_several_good_moves_is_no_puzzle() {
    let mv = last_move("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -", "Ba6");
    assert!(mv.judgement.is_error() && !mv.is_puzzle);
}

#[test]
fn equally_good_move_is_accepted() {
    let two_mates = "6k1/5ppp/8/8/8/8/8/RR4K1 w - -";
    assert_eq!(attempt(two_mates, "Ra8#", "Rb8#"), Attempt::Right(Vec::new()));
    assert!(matches!(attempt(two_mates, "Ra8#", "Ra7"), Attempt::Wrong(_)));
}

#[test]
fn wrong_move_is_explained_without_the_answer() {
    let fork = "r3k3/pp6/8/3N4/8/8/PP6/4K3 w - -";
    assert_eq!(
        attempt(fork, "Nc7+ Kd7 Nxa8", "a3"),
        Attempt::Wrong("misses something stronger".into())
    );
    let Attempt::Wrong(why) = attempt("3rk3/pp6/8/8/8/8/PP6/2Q1K3 w - -", "Qe3+", "Qd1") else {
        panic!()
    };
    assert!(why.contains("Rxd1") && !why.contains("Qe3"), "{why}");
}

#[test]
fn move_that_gets_mated_is_wrong_even_in_a_lost_position() {
    let Attempt::Wrong(why) = attempt("r5k1/1r3ppp/8/8/8/8/5PPP/6K1 w - -", "h3", "Kh1") else {
        panic!()
    };
    assert!(why.starts_with("allows mate in 1"), "{why}");
}
