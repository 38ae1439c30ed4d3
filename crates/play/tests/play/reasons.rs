use rand::prelude::*;
use rand_pcg::Pcg64;
use tabiya_chess::pgn::Tree;
use tabiya_chess::{Color, Game, Position, Role};
use tabiya_play::review::{Examiner, Explanation, ReviewedMove};

use crate::review::{judged, review};

/// The explanation for two lines in SAN, of which the first scores three pawns less.
fn explained(fen: &str, played: &str, best: &str) -> Explanation {
    let uci = |line: &str| {
        let mut game = Game::new(fen.parse().unwrap());
        let moves: Vec<_> = line.split(' ').map(|san| game.play_text(san).unwrap()).collect();
        moves.iter().map(|&mv| game.start().uci(mv).to_string()).collect::<Vec<_>>().join(" ")
    };
    judged(fen, (&uci(played), -200), (&uci(best), 100)).explanation.unwrap()
}

#[test]
fn tactic_is_named_with_its_pieces_and_squares() {
    for (fen, played, best, motif, text) in [
        (
            "r1r3k1/2q2ppp/4p3/p1bp4/1p6/1NP1P2P/PP1Q1PP1/R3R1K1 w",
            "cxb4 Bxb4 Qd1 Bxe1 Qxe1 Qb6",
            "Rac1 Qb6",
            "skewer",
            "loses the exchange: Bxb4 skewers the queen on d2 and the rook on e1",
        ),
        (
            "r2qk1nr/ppp2ppp/8/2b2N1b/3PP3/1P3nPN/PB3K1P/R2Q1B1R b kq",
            "Bb6 Nxg7+ Ke7 Nxh5 Bxd4+ Bxd4 Qxd4+ Qxd4 Nxd4",
            "Qf6 Nf4",
            "fork",
            "loses the bishop: Nxg7+ forks the king on e8 and the bishop on h5",
        ),
        (
            "r1bq3k/pppn2pp/5r2/2b5/2B5/1P3N2/P1PP1PPP/RN1QK2R b KQ",
            "Bxf2+ Kxf2 Ne5 d4 Rxf3+ gxf3 Qh4+",
            "Ne5 Nc3",
            "hangingPiece",
            "loses the bishop for a pawn: Kxf2 takes the undefended bishop on f2",
        ),
        (
            "4k3/pp6/3p4/4n3/8/8/PP3P2/4R1K1 b",
            "a6 f4 Kd7 fxe5 dxe5 Kf2",
            "Kd7 Kg2",
            "pin",
            "loses the knight for a pawn: f4 attacks the knight on e5, pinned to the king on e8",
        ),
        (
            "6k1/pp3ppp/8/3q4/8/3B4/PP3PPP/3R2K1 b",
            "a6 Bxh7+ Kxh7 Rxd5 Kg6",
            "Qe5 g3",
            "discoveredAttack",
            "loses the queen and a pawn for a bishop: Bxh7+ discovers an attack by the rook on d1 on the queen on d5",
        ),
        (
            "2k5/ppp5/8/8/8/4B3/5PPP/6K1 w",
            "Bxa7 b6 Kf1 Kb7 Ke2 Kxa7 Kd3",
            "Kf1 Kd7",
            "trappedPiece",
            "loses the bishop for a pawn: after b6 Kf1, Kb7 traps the bishop on a7",
        ),
        (
            "6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 b",
            "h6 Bxf6 gxf6 Rxd5 Kg7",
            "Be6 f3",
            "capturingDefender",
            "loses a piece: Bxf6 removes the defender of the bishop on d5",
        ),
        (
            "3qk3/5p2/8/8/2B5/8/7P/3QK3 w",
            "h3 Qxd1+ Kxd1 Ke7",
            "Bxf7+ Kxf7 Qxd8 Ke6",
            "deflection",
            "misses Bxf7+, winning the queen and a pawn for a bishop: it deflects the king on e8 from guarding the queen on d8",
        ),
        (
            "8/8/1P6/4k3/8/8/8/K7 b",
            "Kd5 b7 Kc6 b8=Q Kc5",
            "Kd6 Kb2",
            "promotion",
            "lets the pawn on b6 promote after b7 Kc6 b8=Q",
        ),
    ] {
        let why = explained(fen, played, best);
        assert_eq!((why.motif.name(), &*why.text), (motif, text));
        assert!(why.motifs.contains(&motif) && !why.arrows.is_empty(), "{why:?}");
    }
}

#[test]
fn material_that_is_not_the_point_is_not_named() {
    // Both lines lose the rook.
    let why = explained(
        "r4k1r/ppp2p1p/8/8/3qP3/1P3QPN/P4K1P/R4B1R w",
        "Qe3 Qxa1 Kg2 Qxa2+ Nf2 Qa3",
        "Kg2 Qxa1 Bc4 Qb2+ Nf2 Rg8",
    );
    assert!(!why.text.contains("loses") && why.motifs.is_empty(), "{why:?}");
    // The pawn goes later, and not because of d4.
    let why = explained(
        "rnbqkb1r/ppppp1pp/5n2/5P2/8/8/PPPP1PPP/RNBQKBNR w KQkq",
        "b3 d5 Nf3 Nc6",
        "d4 e6 Bd3 Be7 fxe6 O-O Nf3",
    );
    assert!(!why.text.contains("winning a"), "{why:?}");
}

#[test]
fn wrong_recapture_is_not_said_to_miss_the_piece_that_it_takes() {
    let why =
        explained("6k1/5p1p/6p1/n4B1q/8/8/5PPP/4Q1K1 b", "gxf5 Qxa5 Kg7 g3", "Qxf5 Qe8+ Kg7 g3");
    assert_eq!(
        why.text,
        "takes the bishop, but loses the knight: Qxa5 takes the undefended knight on a5"
    );
}

#[test]
fn without_a_tactic_the_reason_says_what_changed() {
    for (fen, played, best, text) in [
        (
            "3q2k1/5ppp/8/8/8/8/5PPP/4Q1K1 w",
            "g4 Qd5",
            "Qe3 h6",
            "weakens the cover of the king on g1, and allows Qd5",
        ),
        (
            "r5k1/pp3ppp/8/8/1b6/2N5/PPP2PPP/5RK1 w",
            "a3 Bxc3 bxc3 Kf8",
            "Nd5 Bd6",
            "allows Bxc3, which doubles White's pawns on the c-file",
        ),
        (
            "3r4/p3kppp/1p6/8/8/8/P3KPPP/3R4 w",
            "Rxd8 Kxd8 Kd3",
            "Rc1 Rd7",
            "goes into a lost pawn ending after Kxd8",
        ),
        (
            "7k/8/8/p7/4K3/7P/8/8 w",
            "h4 a4 h5 a3 Kd3 a2 Kc2 a1=Q",
            "Kd3 a4 Kc3",
            "lets the pawn on a5 promote after a4 h5 a3 Kd3 a2 Kc2 a1=Q",
        ),
        (
            "7k/p7/8/8/6K1/7P/8/8 w",
            "Kg5 a5 h4 a4 h5 a3 Kg6 a2 h6 a1=Q",
            "Kf4 a5 Ke4",
            "loses the race: the pawn on a7 queens first",
        ),
    ] {
        assert_eq!(explained(fen, played, best).text, text);
    }
}

/// A game in which one move in five is random.
fn careless_game(rng: &mut Pcg64) -> Game {
    let (mut game, mut examiner) = (Game::default(), Examiner::new(50).unwrap());
    while game.outcome().is_none() && game.moves().len() < 70 {
        let moves = if rng.random_ratio(1, 5) {
            game.position().legal_moves().to_vec()
        } else {
            vec![examiner.solve(&game.clone().into())[0].chess().unwrap()]
        };
        game.play(*moves.choose(rng).unwrap()).unwrap();
    }
    game
}

/// The pawns' worth of "the rook and two pawns for a knight", read up to the first other word.
fn worth_of(words: &[&str]) -> i32 {
    let (mut sum, mut sign, mut count) = (0, 1, 1);
    for &word in words {
        let role =
            Role::ALL.into_iter().find(|role| word.trim_end_matches('s') == role.to_string());
        match (word, role) {
            (_, Some(role)) => sum += sign * count * role.pawns() as i32,
            ("piece", _) => sum += sign * 3,
            ("exchange", _) => sum += sign * 2,
            ("a" | "the" | "and", _) => count = 1,
            ("two", _) => count = 2,
            ("three", _) => count = 3,
            ("for", _) => sign = -1,
            _ => break,
        }
    }
    sum
}

/// Checks a reason against its line, and counts the pieces, the material and the mates that it names.
fn verify(mv: &ReviewedMove, why: &Explanation, counts: &mut [usize; 3]) {
    let mut game = Game::new(*mv.position.chess().unwrap());
    why.line.iter().for_each(|&it| game.play(it.chess().unwrap()).unwrap());
    assert_eq!(why.line[0], if why.is_missed { mv.best_line[0] } else { mv.played });
    let (moves, context) =
        (mv.position.san_line(&why.line), format!("{} {}: {why:?}", mv.position.fen(), mv.san()));
    let lead = |position: &Position| {
        position.material(mv.side()) as i32 - position.material(!mv.side()) as i32
    };
    let gain =
        lead(game.position()) - lead(&game.positions()[usize::from(why.text.starts_with("takes"))]);

    let words: Vec<&str> = why.text.split([' ', ',', ':']).filter(|it| !it.is_empty()).collect();
    for (index, &word) in words.iter().enumerate() {
        match words[index..] {
            ["the" | "undefended", role, "on", square, ..] => {
                let stands = |it: &Position| {
                    it.role_at(square.parse().unwrap()).is_some_and(|it| it.to_string() == role)
                };
                assert!(game.positions().iter().any(stands), "{context}");
                counts[0] += 1;
            }
            ["loses" | "winning", ref rest @ ..] if worth_of(rest) != 0 => {
                assert_eq!(worth_of(rest), if word == "loses" { -gain } else { gain }, "{context}");
                counts[1] += 1;
            }
            ["mate", "in", length @ ("1" | "2" | "3"), ..] => {
                assert!(game.position().is_checkmate(), "{context}");
                assert_eq!((moves.len().div_ceil(2)).to_string(), length, "{context}");
                counts[2] += 1;
            }
            _ if word.starts_with(['K', 'Q', 'R', 'B', 'N', 'O'])
                && word.ends_with(|it: char| !it.is_lowercase()) =>
            {
                assert!(moves.iter().any(|it| it == word), "{word} in {context}");
            }
            _ => {}
        }
    }
}

#[test]
fn every_reason_is_borne_out_by_its_line_and_each_position_has_one_score() {
    let (mut rng, mut counts) = (Pcg64::seed_from_u64(1), [0; 3]);
    for _ in 0..9 {
        let review = review(&Tree::from(&careless_game(&mut rng)).to_string());
        for mv in &review.moves {
            mv.explanation.iter().for_each(|why| verify(mv, why, &mut counts));
        }
        let course = review.course();
        for (mv, chances) in review.moves.iter().zip(course) {
            let own = tabiya_play::review::chances::winning_chances(mv.best_score);
            assert!(
                (if mv.side() == Color::White { own } else { 100.0 - own } - chances).abs() < 0.01
            );
        }
    }
    assert!(counts[0] > 20 && counts[1] > 20 && counts[2] > 0, "{counts:?}");
}
