//! Tests of the public API.

use tabiya_chess::{Game, Position};
use tabiya_openings::{Book, BookError, Opening};

/// From the format's specification.
const START_KEY: u64 = 0x463b_9618_1691_fc9c;

fn game(start: Position, moves: &str) -> Game {
    let mut game = Game::new(start);
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

fn name(moves: &str) -> Option<String> {
    Opening::of_game(&game(Position::START, moves)).map(|opening| opening.to_string())
}

/// A book's bytes, with every move under one key.
fn bytes(key: u64, moves: &[(&str, u16)]) -> Vec<u8> {
    let entry = |&(uci, weight): &(&str, u16)| {
        let square =
            |at: usize| u16::from(uci.as_bytes()[at] - b'a' + 8 * (uci.as_bytes()[at + 1] - b'1'));
        let promotion =
            ["", "n", "b", "r", "q"].iter().position(|&letter| letter == &uci[4..]).unwrap();
        let mv = (promotion as u16) << 12 | square(0) << 6 | square(2);
        [&key.to_be_bytes()[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    };
    moves.iter().flat_map(entry).collect()
}

fn listed(key: u64, moves: &[(&str, u16)], position: &Position) -> Vec<String> {
    let book = Book::read(&bytes(key, moves)[..]).unwrap();
    book.moves(position).iter().map(|found| position.san(found.mv)).collect()
}

#[test]
fn transposition_has_the_same_name() {
    assert_eq!(name("d4 Nf6 c4 e6 Nc3 Bb4").as_deref(), Some("E20 Nimzo-Indian Defense"));
    assert_eq!(name("c4 e6 Nc3 Bb4 d4 Nf6"), name("d4 Nf6 c4 e6 Nc3 Bb4"));
    assert_eq!(name("e3 c6 e4 c5"), name("e4 c5"));
}

#[test]
fn game_keeps_its_last_name() {
    let game = game(Position::START, "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Ke2 Kd7");
    assert_eq!(Opening::of(game.position()), None);
    let (plies, opening) = Opening::last_in(game.positions()).unwrap();
    assert_eq!(
        (plies, opening.family(), opening.variation()),
        (10, "Sicilian Defense", Some("Najdorf Variation"))
    );
}

#[test]
fn start_and_composed_positions_have_no_name() {
    assert_eq!(name(""), None);
    assert_eq!(Opening::of(&Position::chess960(0).unwrap()), None);
    let many_queens = Position::from_fen("6nk/6pp/1Q6/3Q4/QQQQQQ2/QQQQQQ2/QQQQQQ2/KQ1Q4 w - -");
    assert_eq!(Opening::of(&many_queens.unwrap()), None);
}

#[test]
fn book_lists_legal_moves_heaviest_first() {
    let moves = [("d2d4", 1), ("e2e5", 9), ("e2e4", 3), ("a1a1", 2)];
    assert_eq!(listed(START_KEY, &moves, &Position::START), ["e4", "d4"]);
    assert!(listed(START_KEY + 1, &moves, &Position::START).is_empty());
}

#[test]
fn book_castles_and_promotes() {
    let position = Position::from_fen("4k3/1P6/8/8/8/8/8/4K2R w K -").unwrap();
    assert_eq!(
        listed(0xbb78_3d58_5fa0_064b, &[("e1h1", 2), ("b7b8n", 1)], &position),
        ["O-O", "b8=N"]
    );
    let chess960 = Position::from_fen("rk2r3/8/8/8/8/8/8/RK2R3 w EAea -").unwrap();
    assert_eq!(listed(0x3d3c_76e5_ff9c_7003, &[("b1a1", 1)], &chess960), ["O-O-O"]);
}

#[test]
fn key_counts_en_passant_even_when_the_capture_is_illegal() {
    let legal = game(Position::START, "e4 d5 e5 f5");
    assert_eq!(listed(0x22a4_8b5a_8e47_ff78, &[("e5f6", 1)], legal.position()), ["exf6"]);
    let pinned = game(Position::from_fen("4k3/3p4/8/K3P2r/8/8/8/8 b - -").unwrap(), "d5");
    assert_eq!(listed(0x2004_29d3_a5ab_9df1, &[("a5a6", 1)], pinned.position()), ["Ka6"]);
}

#[test]
fn choice_follows_the_weights_and_the_seed() {
    let book = Book::read(&bytes(START_KEY, &[("e2e4", 3), ("d2d4", 1), ("g2g4", 0)])[..]).unwrap();
    let choices = |first: u64| -> Vec<String> {
        let choice = |seed| book.choose(&Position::START, seed).unwrap().to_string();
        (first..first + 1000).map(choice).collect()
    };
    let count = |uci| choices(1).iter().filter(|&choice| choice == uci).count();
    assert!((700..800).contains(&count("e2e4")) && count("e2e4") + count("d2d4") == 1000);
    assert!(choices(1) == choices(1) && choices(1) != choices(2));

    let weightless = Book::read(&bytes(START_KEY, &[("e2e4", 0)])[..]).unwrap();
    assert_eq!(weightless.choose(&Position::START, 1), None);
}

#[test]
fn file_that_is_no_whole_book_is_refused() {
    let refusal = |bytes: &[u8]| Book::read(bytes).unwrap_err();
    let book = bytes(START_KEY, &[("e2e4", 1), ("d2d4", 1)]);
    assert!(matches!(refusal(&book[..25]), BookError::Truncated { bytes: 25 }));
    assert!(matches!(
        refusal(b"[Event \"Match\"]\n1. e4 e5 2. Nf3 Nc6 *"),
        BookError::Unsorted { entry: 2 }
    ));
    assert!(matches!([refusal(b""), refusal(&[0; 64])], [BookError::Empty, BookError::Empty]));
    assert!(matches!(Book::open("no such book.bin"), Err(BookError::Io(_))));
}
