//! Games that the first release saved, under definitions that are read otherwise now.

use tabiya_chess::pgn::RawGame;
use tabiya_fairy::{AnyGame, AnyTree, Catalog, pgn};

fn open(text: &str) -> Result<AnyTree, pgn::Error> {
    pgn::read(&Catalog::built_in(), &RawGame::only(text).unwrap())
}

fn saved(definition: &str, fen: &str, moves: &str) -> String {
    format!("[Variant \"t\"]\n[VariantDefinition \"{definition}\"]\n[FEN \"{fen}\"]\n\n{moves} *")
}

#[test]
fn game_that_only_the_first_reading_allows_opens_and_can_be_saved_again() {
    let promoting = "6k1/P7/8/8/8/8/8/4K2R w K - 0 1";
    for (definition, fen, moves) in [
        ("[t:chess]; customPiece1 = p:fmWfcF", promoting, "1. Pa8=Q+"),
        ("[t:chess]; amazon = q", promoting, "1. a8=Q+"),
        ("[t:chess]; commoner = k", promoting, "1. O-O"),
        ("[t:chess]; pawnTypes = n", promoting, "1. a8"),
        (
            "[t]; pawn = p; queen = q; rook = r; king = k; startFen = k7/8/8/8/8/8/8/K7",
            promoting,
            "1. a8=Q+",
        ),
        ("[t:chess]; promotionRegionWhite = *6", "7k/8/8/Pp6/8/8/8/K7 w - b6 0 1", "1. axb6=Q"),
        ("[t:chess]; janggiCannon = c", "7k/8/8/8/8/c7/8/C6K w - - 0 1", "1. Ca5"),
    ] {
        let again = open(&saved(definition, fen, moves)).unwrap().to_string();
        assert!(again.contains("tabiyaFirstReading = true") && again.contains(moves), "{again}");
        assert_eq!(open(&again).unwrap().to_string(), again);
    }
}

#[test]
fn game_that_is_legal_now_has_the_present_rules() {
    let tree = open(&saved("[t:chess]; amazon = q", "7k/P7/8/8/8/8/8/K7 w", "1. Kb1 Kh7")).unwrap();
    assert!(AnyGame::main_line(&tree).parse_move("a8=Q").is_err());
}

#[test]
fn game_that_neither_reading_allows_is_refused() {
    assert!(open(&saved("[t:chess]; amazon = q", "7k/P7/8/8/8/8/8/K7 w", "1. a8=K")).is_err());
}

#[test]
fn played_game_keeps_the_ending_that_it_had() {
    let flag = "[t:chess]; flagPiece = r; flagRegion = *8; flagMove = true";
    let ending = |definition, fen, moves: &str, result: &str| {
        let text = saved(definition, fen, moves).trim_end_matches('*').to_owned() + result;
        let tree = open(&format!("[Termination \"normal\"]\n{text}")).unwrap();
        AnyGame::main_line(&tree).outcome().map(|it| it.to_string())
    };
    let won = ending(flag, "8/7k/8/8/8/8/8/R3K3 w - - 0 1", "1. Ra8", "1-0");
    assert_eq!(won.as_deref(), Some("White wins by reaching the goal"));
    let drawn = ending(flag, "8/1r5k/8/8/8/8/8/R3K3 w - - 0 1", "1. Ra8 Rb8", "1/2-1/2");
    assert_eq!(drawn.as_deref(), Some("Draw by reaching the goal"));
    // Under the present rules the rook must outlast the answer, and this game is not over.
    assert_eq!(ending(flag, "8/7k/8/8/8/8/8/R3K3 w - - 0 1", "1. Ra8", "*"), None);
}
