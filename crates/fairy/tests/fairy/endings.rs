use tabiya_fairy::Color;

use crate::support::{after, at, built_in, chess_with, ending};

#[test]
fn mate_and_stalemate_have_the_given_values() {
    let (mate, stalemate) = ("R6k/8/6K1/8/8/8/8/8 b - -", "7k/5Q2/6K1/8/8/8/8/8 b - -");
    assert_eq!(ending(&chess_with("checkmateValue = win"), mate, ""), "Black wins by checkmate");
    assert_eq!(
        ending(&chess_with("stalemateValue = loss"), stalemate, ""),
        "White wins by stalemate"
    );
    assert_eq!(ending(&chess_with(""), stalemate, ""), "Draw by stalemate");
}

#[test]
fn mate_beats_the_move_limit() {
    let (variant, fen) = (chess_with("nMoveRule = 10"), "7k/8/6K1/8/8/8/8/R7 w - - 19 30");
    assert_eq!(ending(&variant, fen, "Ra8"), "White wins by checkmate");
    assert_eq!(ending(&variant, fen, "Ra7"), "Draw by the move limit");
    assert_eq!(ending(&chess_with("nMoveRule = 0"), fen, "Ra7"), "");
}

#[test]
fn repetition_has_the_given_count_and_value() {
    let (fen, back) = ("7k/8/8/8/8/8/8/RK6 b - -", "Kg8 Ra2 Kh8 Ra1");
    assert_eq!(ending(&chess_with(""), fen, back), "");
    let keys = "nFoldRule = 2|nFoldValue = win";
    assert_eq!(ending(&chess_with(keys), fen, back), "Black wins by repetition");
    let absolute = chess_with(&format!("{keys}|nFoldValueAbsolute = true"));
    assert_eq!(ending(&absolute, fen, back), "White wins by repetition");
}

#[test]
fn illegal_en_passant_does_not_make_a_position_different() {
    let moves = "a5a4 e8e7 a4a5 e7e8 ".repeat(2);
    let fen = "4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 1";
    assert_eq!(ending(&built_in("chess"), fen, &moves), "Draw by repetition");
}

#[test]
fn last_check_wins_and_leaves_no_moves() {
    let game = after(at(&built_in("3check"), "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1"), "Ra8");
    assert_eq!(game.outcome().unwrap().to_string(), "White wins by the count of checks");
    assert_eq!(game.position().legal_moves(), []);
}

#[test]
fn black_may_answer_the_flag_and_draw() {
    let (race, fen) =
        (chess_with("flagPiece = k|flagRegion = *4|flagMove = true"), "8/8/8/7k/8/K7/8/8 w");
    assert_eq!(ending(&race, fen, "Ka4"), "");
    assert_eq!(ending(&race, fen, "Ka4 Kh4"), "Draw by reaching the goal");
    assert_eq!(ending(&race, fen, "Ka4 Kh6"), "White wins by reaching the goal");
}

#[test]
fn bare_king_in_shatranj_may_bare_the_other() {
    let (shatranj, fen) = (built_in("shatranj"), "4k3/3R4/8/8/8/8/4r3/4K3 w - -");
    assert_eq!(ending(&shatranj, fen, "Kxe2 Kf8"), "White wins by extinction");
    assert_eq!(ending(&shatranj, fen, "Kxe2 Kxd7"), "Draw by insufficient material");
}

#[test]
fn antichess_is_won_by_losing_everything() {
    let fen = "8/8/8/8/8/8/r7/R7 w - -";
    assert_eq!(ending(&built_in("antichess"), fen, "Rxa2"), "Black wins by extinction");
}

#[test]
fn material_is_insufficient_only_if_no_goal_is_left() {
    let fen = "7k/8/8/8/8/8/8/KN6 w - -";
    assert_eq!(ending(&built_in("chess"), fen, ""), "Draw by insufficient material");
    assert_eq!(ending(&built_in("kingofthehill"), fen, ""), "");
    assert_eq!(ending(&built_in("3check"), &format!("{fen} 3+3"), ""), "");
}

#[test]
fn timeout_is_a_draw_against_a_bare_king() {
    let game = after(at(&built_in("dragons"), "7k/8/8/8/8/8/8/KD6 w - -"), "");
    assert_eq!(Color::ALL.map(|it| game.outcome_on_time(it).winner), [None, Some(Color::White)]);
}

#[test]
fn undo_restores_the_game() {
    let start = built_in("capablanca").start();
    let mut game = after(start.clone(), "e4 e5");
    assert_eq!(game.undo().unwrap().to_string(), "e7e5");
    assert_eq!(game, after(start, "e4"));
}

#[test]
fn pseudo_royal_piece_is_mated_and_never_extinct() {
    let maharajah = chess_with(
        "amazon = m|extinctionValue = loss|extinctionPieceTypes = m|extinctionPseudoRoyal = true|startFen = 4k3/8/8/8/8/8/8/3M4",
    );
    assert_eq!(maharajah.start().outcome(), None);
    assert_eq!(ending(&maharajah, "3rk3/8/8/8/8/8/PP6/M2q4 w", ""), "Black wins by checkmate");
}

#[test]
fn bearer_other_than_the_king_must_outlast_the_answer() {
    let (race, fen) =
        (chess_with("flagPiece = n|flagRegion = *4|flagMove = true"), "r6k/8/8/8/8/2N5/8/7K w");
    assert_eq!(ending(&race, fen, "Na4"), "");
    assert_eq!(ending(&race, fen, "Na4 Kg8"), "White wins by reaching the goal");
    assert_eq!(ending(&race, fen, "Na4 Rxa4"), "");
    let both = "7k/8/6n1/8/8/2N5/8/K7 w";
    assert_eq!(ending(&race, both, "Na4 Nh4"), "White wins by reaching the goal");
}

#[test]
fn bearer_that_must_be_safe_wins_once_it_is() {
    let (race, fen) = (
        chess_with("flagPiece = n|flagRegion = *4|flagPieceSafe = true"),
        "r6k/8/8/8/8/2N5/8/7K w",
    );
    assert_eq!(ending(&race, fen, "Ne4"), "White wins by reaching the goal");
    assert_eq!(ending(&race, fen, "Na4 Ra7"), "");
    assert_eq!(ending(&race, fen, "Na4 Rb8"), "White wins by reaching the goal");
    let spare = "rr5k/8/8/8/1N6/2N5/8/7K w";
    assert_eq!(ending(&race, spare, "Na4"), "White wins by reaching the goal");
}

#[test]
fn one_bearer_is_enough_in_a_full_region() {
    let (keys, fen) =
        ("flagPiece = n|flagRegionWhite = a4 b4|flagPieceCount = 2", "7k/8/8/8/1r6/2N5/8/7K w");
    assert_eq!(ending(&chess_with(keys), fen, "Na4"), "");
    let blocked = chess_with(&format!("{keys}|flagPieceBlockedWin = true"));
    assert_eq!(ending(&blocked, fen, "Na4"), "White wins by reaching the goal");
}

#[test]
fn perpetual_check_loses_where_it_is_banned() {
    let (banned, fen) = (chess_with("perpetualCheckIllegal = true"), "7k/8/8/8/8/8/8/K5R1 w");
    assert_eq!(
        ending(&banned, fen, &"Rh1 Kg8 Rg1 Kh8 ".repeat(2)),
        "Black wins by the ban on perpetual check"
    );
    assert_eq!(ending(&banned, fen, &"Rg2 Kh7 Rg1 Kh8 ".repeat(2)), "Draw by repetition");
}

#[test]
fn shapes_end_the_game_in_the_directions_that_count() {
    let end = |keys, mv| ending(&chess_with(keys), "7k/8/8/8/2N5/1NN5/4R3/7K w", mv);
    assert_eq!(end("connectN = 3", "Ra2"), "White wins by connection");
    assert_eq!(end("connectN = 3|connectValue = loss", "Rc2"), "Black wins by connection");
    assert_eq!(end("connectN = 3|connectDiagonal = false", "Ra2"), "");
    assert_eq!(end("connectN = 3|connectPieceTypes = n", "Ra2"), "");
    assert_eq!(
        [end("connectN = 3", "Re3"), end("collinearN = 3", "Re3")],
        ["", "White wins by connection"]
    );
    let square = chess_with("connectNxN = 2");
    assert_eq!(ending(&square, "7k/8/8/8/R1N5/1NN5/8/7K w", "Rb4"), "White wins by connection");
}

#[test]
fn row_does_not_wrap_round_the_widest_board() {
    let wide = chess_with("maxFile = 12|connectN = 2|startFen = k11/12/12/12/N11/12/11R/5K6");
    assert_eq!(after(wide.start(), "Rl3").outcome(), None);
}

#[test]
fn two_passes_draw() {
    let (passing, fen) = (chess_with("pass = true"), "r3k3/8/8/8/8/8/8/4K2R w Kq -");
    assert!(after(at(&passing, fen), "pass").position().fen().contains(" b Kq "));
    assert_eq!(ending(&passing, fen, "-- Kd8 --"), "");
    assert_eq!(ending(&passing, fen, "-- e8e8"), "Draw by two passes");
}

#[test]
fn horde_loses_with_its_last_piece() {
    assert_eq!(
        ending(&built_in("horde"), "8/8/8/8/8/1k6/P7/8 b", "Kxa2"),
        "Black wins by extinction"
    );
}

#[test]
fn hopping_king_gives_no_mate_by_itself() {
    let hoppers = chess_with("king = k:cgR|immobile = i|castling = false");
    assert_eq!(ending(&hoppers, "8/8/8/8/8/8/8/Ki3k2 w", ""), "Draw by stalemate");
}

#[test]
fn repetitions_count_only_since_the_clock_restarted() {
    let (passing, fen) =
        (chess_with("commoner = k|passOnStalemate = true"), "7k/8/8/p7/P7/8/8/8 w");
    assert_eq!(ending(&passing, fen, &"-- Kg8 -- Kh8 ".repeat(3)), "");
}
