use crate::support::{after, at, built_in, ending, moves};

#[test]
fn explosion_spares_only_the_pawns_around_and_takes_castling_with_the_rook() {
    let game = after(at(&built_in("atomic"), "rnb1k2r/ppp5/8/8/8/8/8/1R2K3 w kq -"), "Rxb7");
    assert_eq!(game.position().fen(), "4k2r/p1p5/8/8/8/8/8/4K3 b k - 0 1");
}

#[test]
fn no_capture_may_blow_up_the_own_king() {
    let position = at(&built_in("atomic"), "4k3/8/8/8/8/8/R2n4/4K3 w");
    assert_eq!([moves(&position, "a2d2"), moves(&position, "e1d2")], ["", ""]);
}

#[test]
fn blowing_up_the_king_beats_check() {
    let fen = "4k3/3p4/8/8/8/8/8/r2RK2r w";
    assert_eq!(ending(&built_in("atomic"), fen, "Rxd7"), "White wins by extinction");
}

#[test]
fn touching_kings_are_never_in_check() {
    let position = at(&built_in("atomic"), "8/8/8/8/8/3k4/3K3r/8 w");
    assert!(!position.is_check());
    assert_eq!(moves(&position, "d2e"), "d2e1 d2e2 d2e3");
}

#[test]
fn lone_rook_cannot_win_at_atomic_but_a_queen_can() {
    let end = |fen| ending(&built_in("atomic"), fen, "");
    assert_eq!(end("4k3/8/8/8/8/8/8/R3K3 w"), "Draw by insufficient material");
    assert_eq!([end("4k3/8/8/8/8/8/8/Q3K3 w"), end("4kn2/8/8/8/8/8/8/R3K3 w")], ["", ""]);
}
