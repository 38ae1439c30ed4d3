//! Nothing is dropped or misread in silence.

use std::io::{self, Read};

use tabiya_chess::pgn::{Fault, Reader, Tree, limits};

use super::{read, tree};

/// The error of a game that stands between two good ones, which must both be read.
fn error_of(broken: &str) -> String {
    let games = read(format!(
        "[Event \"a\"]\n1. d4 *\n[Event \"b\"]\n{broken}\n\n[Event \"c\"]\n1. c4 {{ok}} *"
    ));
    let [first, error, last] = &games[..] else { panic!("{games:?}") };
    assert_eq!([first, last], ["1. d4 *", "1. c4 {ok} *"]);
    error.clone()
}

#[test]
fn broken_game_is_reported_with_line_and_move_and_the_rest_are_read() {
    for (broken, message) in [
        (
            "1. d4 d5 2. Nf3 e6\n3. Nd2 *",
            r#"line 5: game 2, move 3: "Nd2" is ambiguous: Nbd2 or Nfd2"#,
        ),
        ("1. e4 (1. d4 d5\n2. Ke2) *", r#"line 5: game 2, move 2: "Ke2" is illegal"#),
        ("1. Xf3 *", r#"line 4: game 2, move 1: "Xf3" is not a move; pieces are K, Q, R"#),
        ("1. e4 {lost\ne5 1-0", "line 4: game 2, move 1: the comment that opens here has no"),
        ("1. e4 (1. d4\nd5 1-0", "line 4: game 2, move 1: the variation that opens here has no"),
        ("1. e4 e5 ) *", "line 4: game 2, move 2: \")\" closes nothing"),
        ("1. e4 } *", "line 4: game 2, move 1: \"}\" closes nothing"),
        ("(1. e4) *", "line 4: game 2, move 1: a variation must follow"),
        ("1. N f3 *", r#"line 4: game 2, move 1: "N f3" is ambiguous"#),
        ("1. e4 $256 *", r#"line 4: game 2, move 1: "$256" is not a glyph"#),
        ("1. e4 1:0 e5", "line 4: game 2, move 1: the game goes on after its result"),
        ("[White Tal]\n1. e4 *", r#"line 4: game 2: "[White Tal]" is not a tag"#),
        ("[Variant \"Atomic\"]\n1. e4 *", r#"line 4: game 2: unsupported variant "Atomic""#),
        ("[FEN \"8/8/8/8/8/8/8/k7 w - -\"] *", "line 4: game 2: FEN tag: White has no king"),
    ] {
        let error = error_of(broken);
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn lines_are_counted_alike_for_every_line_ending() {
    let file = "[Event \"a\"]\n\n1. e4 {a\nb} *\n\n".repeat(9_000) + "1. e5 *";
    for line_end in ["\n", "\r\n", "\r"] {
        let mut reader = Reader::new(io::Cursor::new(file.replace('\n', line_end)));
        let error = reader.find_map(Result::err).unwrap();
        assert_eq!((error.game, error.line), (9_001, 45_001));
    }
}

#[test]
fn moves_after_a_result_are_not_a_new_game() {
    assert!(read("1. e4 e5 1-0 2. Nf3 *")[1].contains("the moves start at number 2"));
}

#[test]
fn stray_text_is_reported_and_not_counted_as_a_game() {
    let games = read("My games\n*****\n[Event \"a\"] 1. e4 *\nRound two\n1. e5 *");
    assert_eq!(
        games[..3],
        [
            r#"line 1: "My games" is not part of a game"#,
            "1. e4 *",
            r#"line 4: "Round two" is not part of a game"#
        ]
    );
    assert!(games[3].starts_with("line 5: game 2, move 1:"));
}

#[test]
fn oddities_are_warnings() {
    for (text, warning) in [
        ("1. e4 e5\n3. Nf3 Nc6 4. Bb5 *", "line 2: game 1: move 2 is numbered 3"),
        ("1. e4 {lost e5 2. Nf3 {ok} Nc6 *", "line 1: game 1: a comment holds a \"{\""),
        ("[Result \"1-0\"]\n1. e4 0-1", "line 2: game 1: the moves end in 0-1 but the Result tag"),
        ("[Result \"1-0\"]\n1. e4 e5\n", "line 2: game 1: the input ends without a result"),
        ("[White \"a\"]\n[White \"b\"] *", "line 2: game 1: the White tag has two values"),
        ("[FEN \"4k3/8/8/8/8/8/8/R3K3 w KQ -\"] *", "line 1: game 1: FEN tag: castling with h1"),
    ] {
        let tree = tree(text);
        let [found] = tree.warnings() else { panic!("{:?}", tree.warnings()) };
        assert!(found.to_string().starts_with(warning), "{found}");
    }
}

#[test]
fn parsing_one_game_refuses_none_and_two() {
    for text in ["", "1. e4 * 1. d4 *"] {
        assert!(matches!(text.parse::<Tree>().unwrap_err().fault, Fault::NotOneGame));
    }
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

#[test]
fn failing_input_gives_its_whole_games_and_then_an_error() {
    let game = "[Event \"a\"]\n\n1. e4 {b} e5 1/2-1/2";
    let file = format!("{game}\n\n{game}\n");
    for cut in 4..=file.len() {
        let games: Vec<_> = Reader::new(file.as_bytes()[..cut].chain(Failing)).collect();
        let (last, whole) = games.split_last().unwrap();
        assert!(matches!(last.as_ref().unwrap_err().fault, Fault::Io(_)));
        assert_eq!(whole.len(), file[..cut].matches(game).count(), "{}", &file[..cut]);
        assert!(whole.iter().all(|read| *read.as_ref().unwrap() == tree(game)));
    }
}

fn shuffle(plies: usize) -> String {
    ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "].into_iter().cycle().take(plies).collect()
}

fn nest(depth: usize) -> String {
    let moves = shuffle(depth);
    let opened: String = moves.split_whitespace().map(|mv| format!("{mv} ({mv} ")).collect();
    opened + &")".repeat(depth)
}

#[test]
fn games_at_the_limits_are_read_written_and_dropped_on_a_small_stack() {
    let work = || {
        for text in [shuffle(limits::PLIES), nest(limits::VARIATION_DEPTH)] {
            let game = tree(&text);
            assert!(tree(&game.clone().to_string()) == game);
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn games_beyond_the_limits_are_refused_and_the_rest_are_read() {
    let tags: String = (0..limits::TAGS).map(|number| format!("[T{number} \"\"]\n")).collect();
    for (broken, message) in [
        (shuffle(limits::PLIES + 1), "longer than 50000 half-moves"),
        (nest(limits::VARIATION_DEPTH + 1), "nested more than 1000 deep"),
        ("e".repeat(limits::WORD_BYTES + 1), "a word is longer than 255 bytes"),
        (
            format!("[Site \"{}\"] *", "a".repeat(limits::TAG_BYTES)),
            "a tag is longer than 65536 bytes",
        ),
        (tags + "*", "more than 1000 tags"),
        (format!("{{{}}} *", "a".repeat(limits::GAME_BYTES)), "longer than 8 MiB"),
        (format!("{{{}}} *", "a".repeat(3 * limits::GAME_BYTES)), "longer than 8 MiB"),
    ] {
        let error = error_of(&broken);
        assert!(error.contains("game 2") && error.ends_with(message), "{error}");
    }
}

#[test]
fn endless_game_is_refused_without_waiting_for_its_end() {
    let error = Reader::new(io::repeat(b'x')).next().unwrap().unwrap_err();
    assert!(matches!(error.fault, Fault::GameTooLong));
}

#[test]
fn moves_after_a_semicolon_are_not_lost_in_silence() {
    for text in ["1. e4 e5; 2. Nf3 Nc6; 3. Bb5 1-0\n", "1. e4 ; best\u{b}e5 2. Nf3"] {
        assert!(tree(text).warnings()[0].to_string().contains("are not played"), "{text}");
    }
    for text in ["1. e4 ; or 1. d4\ne5", "1. e4 1-0 ; 1. d4 next time", "1. e4 ; adjourned"] {
        assert_eq!(tree(text).warnings(), []);
    }
}

#[test]
fn games_appended_in_another_encoding_are_an_error() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for game in ["[Event \"a\"]\r\n1. e4 1-0\r\n", "1. e4 1-0\n"] {
        let (narrow, marked) = (game.repeat(50).into_bytes(), wide(&format!("\u{feff}{game}")));
        for file in [[&narrow[..], &marked].concat(), [&marked[..], &narrow].concat()] {
            let error = Reader::new(&file[..]).find_map(Result::err).unwrap();
            assert!(matches!(error.fault, Fault::Encoding), "{error}");
        }
    }
    assert!(read("象棋 1. edition\n[Event \"a\"] *")[0].ends_with("is not part of a game"));
}
