use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use tabiya_fairy::{Catalog, Game, Move, Position, Variant, VariantError};

pub fn built_in(name: &str) -> Variant {
    Catalog::built_in().variant(name).unwrap()
}

/// Chess with more keys, which `|` separates. The first key is on line 2 of `t.ini`.
pub fn try_chess_with(keys: &str) -> Result<Variant, VariantError> {
    Catalog::parse("t.ini", &format!("[t:chess]\n{}", keys.replace('|', "\n")))?.variant("t")
}

pub fn chess_with(keys: &str) -> Variant {
    try_chess_with(keys).unwrap()
}

/// A variant that adds nothing to its parent.
pub fn child_of(parent: &str) -> Variant {
    Catalog::parse("t.ini", &format!("[t:{parent}]")).unwrap().variant("t").unwrap()
}

pub fn at(variant: &Variant, fen: &str) -> Position {
    let read = variant.read_fen(fen).unwrap();
    assert_eq!(read.repairs, []);
    read.position
}

/// The game after moves that spaces separate.
pub fn after(start: Position, moves: &str) -> Game {
    let mut game = Game::new(start);
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

/// The outcome after some moves in words, or nothing.
pub fn ending(variant: &Variant, fen: &str, moves: &str) -> String {
    after(at(variant, fen), moves).outcome().map(|it| it.to_string()).unwrap_or_default()
}

/// The legal moves whose UCI notation starts with `prefix`, sorted and joined by spaces.
pub fn moves(position: &Position, prefix: &str) -> String {
    let mut moves: Vec<String> = position.legal_moves().iter().map(Move::to_string).collect();
    moves.retain(|mv| mv.starts_with(prefix));
    moves.sort();
    moves.join(" ")
}

pub fn random_game(start: Position, plies: usize, dice: &mut Pcg64) -> Game {
    let mut game = Game::new(start);
    while game.moves().len() < plies && game.outcome().is_none() {
        game.play(*game.position().legal_moves().choose(dice).unwrap()).unwrap();
    }
    game
}

/// The largest board, with every manner of moving and both kinds of promotion.
pub fn menagerie() -> Variant {
    chess_with(
        "maxFile = 12|maxRank = 10|cannon = c|horse = h|customPiece1 = g:gQ|customPiece2 = x:NN\
         |customPiece3 = o:fmFfcWifmnA|pawnTypes = po|promotionPieceTypes = qx\
         |promotedPieceType = h:n n:q p:q|promotionRegionWhite = *9 *10|promotionRegionBlack = *1 *2\
         |doubleStepRegionWhite = *3|doubleStepRegionBlack = *8|castlingKingsideFile = k\
         |startFen = r5k4r/1hcg1x2gcn1/pppooppooppp/12/12/12/12/PPPOOPPOOPPP/1HCG1X2GCN1/R5K4R w KQkq -",
    )
}
