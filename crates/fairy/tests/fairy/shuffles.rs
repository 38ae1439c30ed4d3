use std::collections::BTreeSet;

use tabiya_chess::pgn::RawGame;
use tabiya_fairy::{AnyGame, AnyVariant, Catalog, Variant, pgn};

use crate::support::{at, built_in, chess_with, child_of};

/// White's first rank, and Black's in upper case, in the starts of some seeds.
fn first_ranks(variant: &Variant, seeds: u64) -> BTreeSet<(String, String)> {
    let ranks = |seed| {
        let fen = variant.seeded_start(seed).fen();
        let ranks: Vec<&str> = fen.split(' ').next().unwrap().split('/').collect();
        (ranks[ranks.len() - 1].into(), ranks[0].to_uppercase())
    };
    (0..seeds).map(ranks).collect()
}

#[test]
fn shuffles_of_chess_are_the_960_of_chess960() {
    let numbered = (0..960).map(|number| {
        let rank = tabiya_chess::Position::chess960(number).unwrap().fen()[..8].to_uppercase();
        (rank.clone(), rank)
    });
    assert_eq!(first_ranks(&child_of("fischerandom"), 12_000), numbered.collect());
}

#[test]
fn start_is_shuffled_only_where_the_definition_asks() {
    let capablanca = built_in("capablanca");
    assert_eq!(capablanca.seeded_start(7), capablanca.start());
}

#[test]
fn shuffled_start_keeps_its_castling_rights_in_fen_and_pgn() {
    let catalog = Catalog::parse("t.ini", "[t:capablanca]\nchess960 = true").unwrap();
    let variant = catalog.variant("t").unwrap();
    for seed in 0..20 {
        let start = variant.seeded_start(seed.into());
        assert_eq!(start.fen().split(' ').nth(2).unwrap().len(), 4, "{start:?}");
        assert_eq!(at(&variant, &start.fen()), start);
        let text = AnyVariant::Fairy(variant.clone()).new_game(seed).to_tree().to_string();
        let tree = pgn::read(&Catalog::built_in(), &RawGame::only(&text).unwrap()).unwrap();
        assert_eq!(AnyGame::main_line(&tree).fen(), start.fen());
    }
}

#[test]
fn armies_that_are_turned_half_round_stay_so() {
    let ranks = first_ranks(
        &chess_with("chess960 = true|startFen = rnbkq3/8/pppppppp/8/8/PPPPPPPP/8/3QKBNR w -"),
        30,
    );
    assert!(ranks.len() > 10);
    for (white, black) in ranks {
        assert_eq!(white, black.chars().rev().collect::<String>());
    }
}

#[test]
fn different_armies_are_shuffled_apart_and_nobody_starts_in_check() {
    let variant = chess_with("chess960 = true|startFen = nkn5/8/8/8/8/8/8/R1K5 w -");
    let ranks = first_ranks(&variant, 60);
    let expected = [("K1R5", "KNN5"), ("K1R5", "NKN5"), ("R1K5", "NKN5"), ("R1K5", "NNK5")];
    assert_eq!(ranks, expected.map(|(white, black)| (white.into(), black.into())).into());
}

#[test]
fn confined_piece_stays_in_its_region() {
    let ranks = first_ranks(&chess_with("chess960 = true|mobilityRegionWhiteKing = d* e*"), 40);
    let files = BTreeSet::from_iter(ranks.iter().map(|(white, _)| white.find('K').unwrap()));
    assert_eq!(files, [3, 4].into());
}
