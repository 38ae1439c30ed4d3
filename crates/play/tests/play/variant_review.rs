use tabiya_chess::pgn::RawGame;
use tabiya_fairy::{Catalog, pgn};
use tabiya_play::review::{Motif, Review, Subject};

use crate::review::review_of;

fn review(variant: &str, fen: &str, moves: &str) -> Review {
    let text = format!("[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n\n{moves} *");
    let tree = pgn::read(&Catalog::built_in(), &RawGame::only(&text).unwrap()).unwrap();
    review_of(Subject::of_any(tree).unwrap())
}

#[test]
fn error_is_explained_by_the_variants_own_rules() {
    for (variant, fen, played, motif, reason) in [
        (
            "crazyhouse",
            "6rk/6pp/8/8/8/8/PP6/K7[Nq] b",
            "Q@a5",
            Motif::Mate,
            "allows mate in 1 with N@f7#",
        ),
        (
            "atomic",
            "",
            "Nf3 f6 e3 e6 Ne5 a6",
            Motif::Mate,
            "allows a win by extinction in 1 with Nx",
        ),
        (
            "kingofthehill",
            "r6k/8/8/8/8/2K5/8/8 w",
            "Kb3",
            Motif::Mate,
            "misses a win by reaching the goal in 1 with Kd4",
        ),
        (
            "capablanca",
            "r4k4/pp8/10/10/3N6/10/PP8/1R3K4 b",
            "Rc8 Nb5 Rc3",
            Motif::HangingPiece,
            "loses the rook to",
        ),
        (
            "dragons",
            "r3k3/pp5p/8/3N4/8/8/PP5P/2R1K3 b",
            "h6",
            Motif::Fork,
            "allows the fork Nc7+, which wins the rook",
        ),
    ] {
        let mv = review(variant, fen, played).moves.pop().unwrap();
        let why = mv.explanation.unwrap_or_else(|| panic!("{played}: {}", mv.judgement));
        assert!(why.text.starts_with(reason) && why.motif == motif, "{played}: {why:?}");
        assert!(mv.likelihood.is_none());
    }
}

#[test]
fn explosion_is_named_by_the_greatest_piece_in_it() {
    let mv = review("atomic", "", "Nf3 f6 Nc3 a6").moves.pop().unwrap();
    assert_eq!(mv.reason.as_deref(), Some("loses the queen after Nd5"));
}

#[test]
fn giving_a_piece_away_is_no_loss_of_material_in_antichess() {
    let review = review("antichess", "", "d4 e5 dxe5 Qg5 Qxd7 Bxd7 Bxg5 Ba3 Nxa3");
    let reasons: Vec<_> = review.moves.iter().filter_map(|it| it.explanation.as_ref()).collect();
    let is_material = |motif| matches!(motif, Motif::Material | Motif::HangingPiece | Motif::Fork);
    assert!(!reasons.is_empty() && !reasons.iter().any(|it| is_material(it.motif)), "{reasons:?}");
}

#[test]
fn annotated_game_keeps_its_variant_and_opens_again() {
    let text = review("crazyhouse", "", "e4 d5 exd5 Qxd5 Nc3 P@e4 Nxd5").annotated().to_string();
    assert!(text.replace('\n', " ").contains("Blunder. P@e4 loses the queen to Nxd5"), "{text}");
    let again = pgn::read(&Catalog::built_in(), &RawGame::only(&text).unwrap()).unwrap();
    assert_eq!(again.to_string(), text);
}
