use tabiya_fairy::Variant;

use crate::support::{built_in, chess_with, child_of};

fn words(variant: &Variant) -> String {
    let name = |piece: &tabiya_fairy::PieceType| match piece.letter() {
        'k' => "king".into(),
        _ => piece.name().into(),
    };
    variant.objectives(name).join(" ")
}

#[test]
fn built_in_variants_say_how_they_are_won() {
    for (name, expected) in [
        ("capablanca", "Win by checkmate."),
        ("kingofthehill", "Win by checkmate, or by bringing the king to d4, e4, d5 or e5."),
        ("antichess", "Win by losing all your pieces, or by having no move."),
        ("atomic", "Win by checkmate, or by blowing up the opponent's king."),
        ("horde", "White wins by checkmate. Black wins by taking all the opponent's pieces."),
        (
            "racingkings",
            "Win by bringing the king to rank 8. Black draws by arriving one move after White.",
        ),
        (
            "shatranj",
            "Win by checkmate, or by leaving the opponent only 1 piece while you have at least 2, \
             or by leaving the opponent no move.",
        ),
    ] {
        assert_eq!(words(&built_in(name)), expected);
    }
}

#[test]
fn each_rule_that_ends_a_game_has_its_words() {
    for (keys, expected) in [
        ("checkmateValue = win", "Win by being mated."),
        (
            "extinctionValue = win|extinctionPieceTypes = q|flagRegionWhite = *6|flagPiece = p",
            "White wins by checkmate, or by losing its queen, or by bringing any pawn to rank 6. \
             Black wins by checkmate, or by losing its queen.",
        ),
        ("checkmateValue = draw", "No rule wins the game."),
        ("nFoldValue = win", "Win by checkmate. You lose by making a position stand 3 times."),
        ("perpetualCheckIllegal = true", "Win by checkmate. You lose by perpetual check."),
        (
            "connectN = 4|connectHorizontal = false|connectPieceTypes = n|connectValue = loss",
            "Win by checkmate. You lose by lining up 4 pieces (knight) on a file or diagonal.",
        ),
        (
            "extinctionValue = loss|extinctionPieceTypes = nq",
            "Win by checkmate, or by taking the opponent's last knight or queen.",
        ),
        (
            "extinctionValue = loss|extinctionPieceTypes = q|extinctionPseudoRoyal = true",
            "Win by mating the opponent's king or queen.",
        ),
        (
            "checkCounting = true|startFen = 4k3/p7/8/8/8/8/P7/4K3 w - - 1+2",
            "White wins by checkmate, or by giving 1 check. \
             Black wins by checkmate, or by giving 2 checks.",
        ),
    ] {
        assert_eq!(words(&chess_with(keys)), expected);
    }
    assert_eq!(
        words(&child_of("breakthrough")),
        "Win by bringing a piece to the far rank, or by leaving the opponent no move."
    );
}
