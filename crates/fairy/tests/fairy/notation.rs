use rand::SeedableRng;
use rand_pcg::Pcg64;
use tabiya_chess::pgn::Reader;
use tabiya_fairy::{AnyGame, AnyVariant, Catalog, Repair, Square, pgn};

use crate::support::{after, at, built_in, chess_with, menagerie, random_game};

#[test]
fn every_position_and_move_survives_being_written() {
    let (catalog, mut dice) = (Catalog::built_in(), Pcg64::seed_from_u64(2));
    let built_in = catalog.names().map(|name| catalog.variant(name).unwrap());
    for variant in built_in.chain(vec![menagerie(); 8]) {
        let game = random_game(variant.start(), 300, &mut dice);
        for (position, &mv) in game.positions().iter().zip(game.moves()) {
            assert_eq!(at(&variant, &position.fen()), *position);
            for text in [mv.to_string(), position.san(mv).unwrap()] {
                assert_eq!(position.parse_move(&text), Ok(mv), "{position:?}");
            }
        }
        let game = AnyGame::from(game);
        let text = game.to_tree().to_string();
        let mut reader = Reader::new(text.as_bytes());
        let tree = game.variant().read_pgn(&reader.next_game().unwrap().unwrap()).unwrap();
        assert_eq!(AnyGame::main_line(&tree), game);
    }
}

#[test]
fn passes_and_lichess_spellings_survive_pgn() {
    let passing = AnyGame::from(after(chess_with("pass = true").start(), "e4 pass d4"));
    let read = |text: &str| {
        pgn::read(&Catalog::built_in(), &Reader::new(text.as_bytes()).next_game().unwrap().unwrap())
            .unwrap()
    };
    assert_eq!(
        AnyGame::main_line(&read(&passing.to_tree().to_string())).uci_moves(),
        passing.uci_moves()
    );
    for (tag, moves, plies) in
        [("Racing Kings", "1. Kh3", 1), ("Crazyhouse", "1. e4 d5 2. exd5 Qxd5 3. @e4 P@e5", 6)]
    {
        assert_eq!(read(&format!("[Variant \"{tag}\"] {moves} *")).main_line().count(), plies);
    }
}

#[test]
fn set_up_without_a_fen_is_refused() {
    let mut reader = Reader::new("[Variant \"Three-check\"] [SetUp \"1\"] 1. e4 *".as_bytes());
    let read = pgn::read(&Catalog::built_in(), &reader.next_game().unwrap().unwrap());
    assert!(read.unwrap_err().to_string().contains("there is no FEN tag"));
}

#[test]
fn pgn_resumes_from_its_variant_and_fen_tags() {
    let text = "[Variant \"Three-check\"] [FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0\"] 1. Ra8+ *\n\
                [Variant \"Duck\"] 1. e4 *";
    let (catalog, mut reader) = (Catalog::built_in(), Reader::new(text.as_bytes()));
    let tree = pgn::read(&catalog, &reader.next_game().unwrap().unwrap()).unwrap();
    let saved = AnyGame::main_line(&tree).to_tree().to_string();
    assert!(
        saved.contains("[Variant \"3check\"]") && saved.contains("w - - 1+3 0 1\"]"),
        "{saved}"
    );
    assert!(saved.ends_with("1. Ra8# 1-0\n\n"), "{saved}");
    let error = pgn::read(&catalog, &reader.next_game().unwrap().unwrap()).unwrap_err();
    assert!(error.to_string().starts_with("Variant tag: there is no variant \"Duck\""));
}

#[test]
fn moves_are_read_however_they_are_typed() {
    let position = at(&built_in("capablanca"), "5k4/1P8/10/10/10/10/10/R1A2K3R w KQ -");
    for (texts, uci) in [
        (&["Ad3", "Ac1-d3", "Ac1d3!?", " c1d3 "][..], "c1d3"),
        (&["b8=C", "b8C", "b7-b8c"], "b7b8c"),
        (&["O-O", "0-0", "f1j1"], "f1i1"),
        (&["♖a2"], "a1a2"),
    ] {
        for text in texts {
            assert_eq!(position.parse_move(text).unwrap().to_string(), uci, "{text}");
        }
    }
}

#[test]
fn refused_move_says_why() {
    let position = at(&built_in("dragons"), "8/P6k/8/8/8/8/8/D3D2K w - -");
    let error = |text| position.parse_move(text).unwrap_err().to_string();
    assert_eq!(error("Dc2"), "\"Dc2\" is ambiguous: Dac2+ or Dec2+");
    assert_eq!(error("hello"), "\"hello\" is not a move");
    assert!(error("a8").ends_with("name the piece that the pawn becomes"));
    assert!(error("Da2").ends_with("no such piece can go there"));
    let forced = after(built_in("antichess").start(), "e4 d5").position().parse_move("e5");
    assert!(forced.unwrap_err().to_string().ends_with("a capture must be made"));
}

#[test]
fn two_ways_to_the_same_piece_are_written_apart() {
    let position = at(&chess_with("promotedPieceType = p:q"), "8/P7/8/7k/8/8/8/K7 w - -");
    let san = |uci| position.san(position.parse_move(uci).unwrap()).unwrap();
    assert_eq!([san("a7a8q"), san("a7a8+")], ["a8=Q", "a8=+Q"]);
    assert_eq!(position.parse_move("a8=+Q"), position.parse_move("a7a8+"));
}

#[test]
fn fen_is_repaired_where_it_has_one_reading() {
    let read = built_in("chess").read_fen("4k3/8/8/8/2P5/8/8/R3K3 b KQ c6 0 0").unwrap();
    assert_eq!(read.position.fen(), "4k3/8/8/8/2P5/8/8/R3K3 b Q - 0 1");
    assert_eq!(
        read.repairs,
        [Repair::Castling('K'), Repair::EnPassant(Square::parse("c6").unwrap())]
    );
}

#[test]
fn inner_rook_keeps_its_right_by_its_file() {
    let fen = "4k3/8/8/8/8/8/8/RR2K3 w B - 0 1";
    assert_eq!(at(&built_in("chess"), fen).fen(), fen);
}

#[test]
fn unplayable_fen_is_refused_with_its_cause() {
    let chess = built_in("chess");
    for (fen, message) in [
        ("", "there are 1 ranks"),
        ("6k1/8/8/8/8/8/8/R7 w", "White has no king"),
        ("6k1/8/8/8/8/8/8/KK6 w", "White has more than one king"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "Black is in check but it is White's move"),
        ("4k3/8/8/8/8/8/8/4K99 w", "rank 1 has 104 squares"),
        ("4k3/8/8/8/8/8/8/+N3K3 w", "+ goes before"),
        ("4k3/8/8/8/8/8/8/é3K3 w", "no piece has the letter 'é'"),
        ("4k3/8/8/8/8/8/8/4K3 x", "\"x\" is not the side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w - é3", "\"é3\" is not an en passant square"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", "\"2\" is not part of a FEN"),
    ] {
        let error = chess.read_fen(fen).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn chess_and_chess960_mean_the_main_board_unless_a_file_defines_them() {
    let named = |catalog: &Catalog, name| AnyVariant::named(catalog, name).unwrap();
    for name in ["chess", "standard", "Chess960", "fischerandom"] {
        assert!(named(&Catalog::built_in(), name).start().chess().is_some(), "{name}");
    }
    let own = Catalog::parse("my.ini", "[chess:chess]\ncastling = false").unwrap();
    assert!(named(&own, "chess").definition().is_some_and(|it| it.contains("castling")));
}

#[test]
fn move_of_the_other_board_is_illegal() {
    let [mut chess, dragons] = ["chess", "dragons"]
        .map(|name| AnyVariant::named(&Catalog::built_in(), name).unwrap().start());
    let refusal = chess.play(dragons.parse_move("e4").unwrap()).unwrap_err();
    assert_eq!((refusal.to_string(), chess.plies()), ("e2e4 is not a legal move".into(), 0));
}
