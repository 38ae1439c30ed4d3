use crate::support::{after, at, built_in, chess_with, moves};

fn legal(keys: &str, fen: &str, prefix: &str) -> String {
    moves(&at(&chess_with(keys), fen), prefix)
}

#[test]
fn piece_may_not_become_a_cannons_hurdle() {
    assert_eq!(
        legal("cannon = c", "4c2k/8/8/8/8/8/3N4/4K3 w - -", "d2"),
        "d2b1 d2b3 d2c4 d2f1 d2f3"
    );
}

#[test]
fn cannons_check_ends_with_no_hurdle_or_with_two() {
    let fen = "4c2k/8/8/8/R7/8/4B3/4K3 w - -";
    assert_eq!(legal("cannon = c", fen, "a4"), "a4e4");
    assert_eq!(legal("cannon = c", fen, "e2").split(' ').count(), 9);
}

#[test]
fn nightrider_and_horse_pin_off_the_lines() {
    assert_eq!(legal("customPiece1 = x:NN", "7k/8/8/2x5/8/1R6/8/K7 w - -", "b3"), "");
    assert_eq!(legal("horse = x", "7k/8/8/8/8/1x6/1R6/K7 w - -", "b2"), "b2b3");
}

#[test]
fn piece_neither_moves_nor_checks_outside_its_region() {
    let keys = "mobilityRegionBlackRook = a8 a7 a5";
    assert_eq!(legal(keys, "r6k/8/8/8/8/8/8/K7 b - -", "a8"), "a8a5 a8a7");
}

#[test]
fn capture_is_forced_only_if_it_is_legal() {
    assert_eq!(legal("mustCapture = true", "7k/8/8/1p6/8/2N5/8/K7 w - -", ""), "c3b5");
    assert_eq!(legal("mustCapture = true", "7k/6b1/8/1p6/8/2N5/8/K7 w - -", ""), "a1a2 a1b1 a1b2");
}

#[test]
fn promotion_may_be_optional_or_limited() {
    let fen = "7k/P7/8/8/8/8/8/KQ6 w - -";
    assert_eq!(
        legal("promotionPieceTypes = q|mandatoryPawnPromotion = false", fen, "a7"),
        "a7a8 a7a8q"
    );
    assert_eq!(legal("promotionPieceTypes = qr|promotionLimit = q:1", fen, "a7"), "a7a8r");
}

#[test]
fn promoted_piece_type_applies_into_and_out_of_the_region() {
    let (keys, fen) = ("promotedPieceType = n:q", "N7/8/8/7k/8/8/8/K7 w - -");
    assert_eq!(legal(keys, fen, "a8"), "a8b6 a8b6+ a8c7 a8c7+");
    let game = after(at(&chess_with(keys), fen), "Nb6=Q Kh4 Qb1");
    assert_eq!(game.position().fen(), "8/8/8/8/7k/8/8/K+N6 b - - 2 2");
}

#[test]
fn pawn_types_promote_besides_the_pawn() {
    let fen = "8/P4N2/8/8/7k/8/8/K7 w - -";
    let keys = "pawnTypes = n|promotionPieceTypes = q";
    assert_eq!([legal(keys, fen, "a7"), legal(keys, fen, "f7d8")], ["a7a8q", "f7d8q"]);
}

#[test]
fn custom_pawn_is_captured_en_passant() {
    let berolina = chess_with("customPiece1 = p:fmFfceWifmnA|pawnTypes = p");
    let start = at(&berolina, "7k/8/8/8/1p6/8/P7/K7 w - -");
    assert_eq!(after(start.clone(), "a2c4").position().fen(), "7k/8/8/8/1pP5/8/8/K7 b - b3c4 0 1");
    assert_eq!(after(start, "a2c4 b4b3").position().fen(), "7k/8/8/8/8/1p6/8/K7 w - - 0 2");
}

#[test]
fn triple_step_can_be_caught_on_either_square() {
    let start = at(&chess_with("tripleStepRegionWhite = *2"), "7k/8/8/2p5/p7/8/1P6/K7 w - -");
    let game = after(start, "b5");
    assert_eq!(
        [moves(game.position(), "a4"), moves(game.position(), "c5")],
        ["a4a3 a4b3", "c5b4 c5c4"]
    );
}

#[test]
fn en_passant_into_the_region_does_not_promote() {
    let keys = "promotionRegionWhite = *6|promotionPieceTypes = q";
    assert_eq!(legal(keys, "7k/8/8/Pp6/8/8/8/K7 w - b6", "a5b6"), "a5b6");
}

#[test]
fn castling_that_looks_like_a_kings_move_is_written_as_taking_the_rook() {
    let start = at(&chess_with("castlingKingsideFile = f"), "4k3/8/8/8/8/8/8/4K2R w K -");
    assert_eq!(after(start.clone(), "O-O").moves()[0].to_string(), "e1h1");
    assert_eq!(after(start, "e1h1").position().fen(), "4k3/8/8/8/8/8/8/4RK2 b - - 1 1");
}

#[test]
fn castling_follows_its_rank_and_pieces() {
    let keys = "castlingRank = 2|castlingRookPieces = n";
    let game = after(at(&chess_with(keys), "4k3/8/8/8/8/8/N3K3/8 w Q -"), "O-O-O");
    assert_eq!(game.position().fen(), "4k3/8/8/8/8/8/2KN4/8 b - - 1 1");
}

#[test]
fn only_a_royal_piece_fears_castling_through_check() {
    let fen = "4kr2/8/8/8/8/8/8/4K2R w K -";
    let commoner = "commoner = k|castlingKingPiece = k";
    assert_eq!([legal("", fen, "e1g1"), legal(commoner, fen, "e1g1")], ["", "e1g1"]);
}

#[test]
fn last_pseudo_royal_piece_must_be_saved() {
    let keys =
        "commoner = k|extinctionValue = loss|extinctionPieceTypes = k|extinctionPseudoRoyal = true";
    assert_eq!(legal(keys, "r6k/8/8/8/8/8/7P/K7 w - -", ""), "a1b1 a1b2");
    assert_eq!(legal(keys, "r6k/8/8/8/8/8/7P/K6K w - -", "h2"), "h2h3 h2h4");
}

#[test]
fn banned_check_cannot_be_given() {
    assert_eq!(legal("checking = false", "7k/8/8/8/8/8/K7/6R1 w", "g1h"), "");
    assert_eq!(built_in("racingkings").start().legal_moves().len(), 21);
}

#[test]
fn kings_may_not_face_under_the_flying_general() {
    assert_eq!(legal("flyingGeneral = true", "4k3/8/8/8/8/8/8/3K4 w", "d1"), "d1c1 d1c2 d1d2");
    assert_eq!(legal("flyingGeneral = true", "5k2/8/8/8/8/8/8/4K2R w K -", "e1g"), "");
}

#[test]
fn piece_must_promote_where_it_could_never_move_again() {
    let (keys, fen) = ("lance = l|promotedPieceType = l:r", "8/L6k/8/8/8/8/8/K7 w");
    assert_eq!(legal(keys, fen, "a7"), "a7a8 a7a8+");
    assert_eq!(legal(&format!("{keys}|immobilityIllegal = true"), fen, "a7"), "a7a8+");
}

#[test]
fn janggi_cannon_neither_hops_over_nor_takes_its_own_kind() {
    assert_eq!(legal("janggiCannon = c", "7k/8/8/8/8/c7/7K/C1N1c3 w", "a1"), "a1d1");
}

#[test]
fn stalemated_side_passes_where_it_may() {
    let keys = "passOnStalemate = true";
    assert_eq!(legal(keys, "7k/5Q2/6K1/8/8/8/8/8 b", ""), "h8h8");
    assert_eq!(legal(keys, "7k/8/6K1/8/8/8/8/Q6n b", "h8"), "h8g8");
}

#[test]
fn opposite_castling_denies_the_same_wing() {
    let game = after(
        at(&chess_with("oppositeCastling = true"), "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"),
        "O-O-O",
    );
    assert!(game.position().fen().contains(" b k "));
}

#[test]
fn chess960_castles_by_taking_the_rook() {
    assert_eq!(legal("chess960 = true", "4k3/8/8/8/8/8/8/4K2R w H -", "e1h"), "e1h1");
}

#[test]
fn horde_has_no_en_passant_after_a_double_step_from_the_first_rank() {
    let game = after(at(&built_in("horde"), "4k3/8/8/8/8/1p6/8/P7 w"), "a3");
    assert_eq!(moves(game.position(), "b3"), "b3b2");
}

#[test]
fn custom_pawn_restarts_the_count_only_by_a_move_that_it_cannot_take_back() {
    let start = at(&chess_with("soldier = s|pawnTypes = s"), "7k/8/8/8/8/8/S7/7K w - - 5 9");
    assert_eq!(
        ["Sb2", "Sa3"].map(|mv| after(start.clone(), mv).position().halfmove_clock()),
        [6, 0]
    );
}

#[test]
fn pseudo_royal_piece_cannot_be_dropped_or_promoted_into_check() {
    let keys = "extinctionValue = loss|extinctionPieceTypes = q|extinctionPseudoRoyal = true|pieceDrops = true";
    let fen = "7r/P7/7k/8/8/8/8/K7[Q] w";
    assert_eq!([legal(keys, fen, "a7"), legal(keys, fen, "Q@a8")], ["a7a8b a7a8n a7a8r", ""]);
}
