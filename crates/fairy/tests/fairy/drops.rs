use tabiya_fairy::{Color, Variant};

use crate::support::{after, at, built_in, chess_with, child_of, ending, moves};

fn with_drops(keys: &str) -> Variant {
    chess_with(&format!("pieceDrops = true|{keys}"))
}

#[test]
fn captured_piece_changes_sides_and_can_be_dropped() {
    let game = after(built_in("crazyhouse").start(), "e4 d5 exd5 Qxd5 @e4");
    assert_eq!(
        game.position().fen(),
        "rnb1kbnr/ppp1pppp/8/3q4/4P3/8/PPPP1PPP/RNBQKBNR[p] b KQkq - 0 3"
    );
    assert_eq!(game.positions()[4].san(game.moves()[4]).unwrap(), "P@e4");
}

#[test]
fn promoted_piece_returns_to_the_hand_as_a_pawn_unless_drops_loop() {
    let hand = |variant: &Variant| {
        let game = after(at(variant, "4k3/P7/1n6/8/8/8/8/4K3 w"), "a8=Q Nxa8");
        game.position().hand(Color::Black)[0].0.letter()
    };
    assert_eq!([hand(&built_in("crazyhouse")), hand(&child_of("loop"))], ['p', 'q']);
}

#[test]
fn hands_are_read_in_brackets_or_as_a_rank_and_count_in_the_key() {
    let read = |fen| at(&built_in("crazyhouse"), fen);
    let position = read("4k3/8/8/8/8/8/8/Q~3K3/nPQP w - - 0 1");
    assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/Q~3K3[QPPn] w - - 0 1");
    assert_ne!(position.key(), read("4k3/8/8/8/8/8/8/Q~3K3[QPn]").key());
    assert!(built_in("crazyhouse").read_fen("4k3/8/8/8/8/8/8/4K3[K]").is_err());
}

#[test]
fn drop_must_end_a_check_and_may_not_screen_a_cannon() {
    assert_eq!(moves(&at(&with_drops(""), "7k/8/8/8/8/8/8/K2r4[N] w"), "N@"), "N@b1 N@c1");
    let cannons = with_drops("cannon = c|dropRegion = a2 b1");
    assert_eq!(moves(&at(&cannons, "7k/8/8/8/8/8/8/K2c4[N] w"), "N@"), "N@a2");
}

#[test]
fn drops_keep_to_their_restrictions() {
    let drops = |keys: &str, prefix| {
        moves(
            &at(
                &with_drops(&format!("dropRegion = a1 a2 b7 c8|{keys}")),
                "k7/8/8/8/8/1P6/8/7K[P] w",
            ),
            prefix,
        )
    };
    assert_eq!(drops("", "P@"), "P@a2 P@b7");
    assert_eq!(drops("firstRankPawnDrops = true", "P@"), "P@a1 P@a2 P@b7");
    assert_eq!(drops("promotionZonePawnDrops = true", "P@c"), "P@c8");
    assert_eq!(drops("promotionZonePawnDrops = true|immobilityIllegal = true", "P@c"), "");
    assert_eq!(drops("dropNoDoubled = p", "P@"), "P@a2");
    assert_eq!(drops("dropChecks = false", "P@"), "P@a2");
    assert_eq!(drops("mustDrop = true", ""), "P@a2 P@b7");
}

#[test]
fn dropped_piece_falls_down_its_file() {
    let falling = with_drops("enclosingDrop = top|dropRegion = a* b*");
    assert_eq!(moves(&at(&falling, "7k/8/8/8/8/8/8/K7[N] w"), "N@"), "N@a2 N@b1");
}

#[test]
fn mate_by_dropping_a_shogi_pawn_loses() {
    let (shogi, fen) = (child_of("minishogi"), "k4/2G2/G4/5/4K[PS] w");
    assert_eq!(ending(&shogi, fen, "P@a4"), "Black wins by checkmate");
    assert_eq!(ending(&shogi, fen, "S@a4"), "White wins by checkmate");
}

#[test]
fn refused_drop_says_why() {
    let position = at(&built_in("crazyhouse"), "4k3/8/8/8/8/8/8/4K3[P] w");
    let reason = |text| position.parse_move(text).unwrap_err().to_string();
    assert!(reason("N@f3").ends_with("no such piece is in hand"));
    assert!(reason("P@a8").ends_with("it may not be dropped there"));
}
