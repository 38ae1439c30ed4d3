//! Reading and writing the protocol's lines.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tabiya_uci::{Command, Line, Lines, MAX_LINE_BYTES, OptionSpec, OptionValue, Reply};

#[test]
fn clean_lines_are_written_as_they_were_read() {
    for line in [
        "setoption name Clear Hash",
        "setoption name BookFile value C:\\My  Books\\a.bin",
        "position startpos moves e2e4 e7e5",
        "position fen 4k3/8/8/8/8/8/8/4K3 w - - 0 1",
        "go ponder wtime -4000 btime 1 winc 2 binc 3 movestogo 4",
        "go depth 5 nodes 6 mate 7 movetime 8 infinite searchmoves e2e4 a7a8q",
        "go perft 3",
    ] {
        assert_eq!(Command::parse(line).unwrap().to_string(), line);
    }
    for line in [
        "id name Deep  Thought 2",
        "option name Move Overhead type spin default 10 min 0 max 5000",
        "option name Style type combo default Very Solid var Very Solid var Risky",
        "option name Path type string default <empty>",
        "info depth 3 seldepth 4 multipv 1 score mate -2 upperbound wdl 0 1 999 nodes 9 time 2 pv e2e4",
        "info string depth 3 is text here",
        "bestmove e2e4 ponder e7e5",
        "bestmove (none)",
    ] {
        assert_eq!(Reply::parse(line).unwrap().to_string(), line);
    }
}

#[test]
fn unknown_words_and_stray_spaces_are_skipped() {
    for (untidy, clean) in [
        ("joho debug on", "debug on"),
        ("\u{feff}uci\r", "uci"),
        ("  go\tfast depth  3 ", "go depth 3"),
        ("go searchmoves e2e4 depth 2", "go depth 2 searchmoves e2e4"),
        ("go depth movetime 12.5", "go movetime 12"),
        ("go nodes 99999999999999999999999", "go nodes 9223372036854775807"),
        ("setoption name  move   overhead value 5", "setoption name move overhead value 5"),
        ("position now startpos please moves e2e4", "position startpos moves e2e4"),
        ("position startpos move e2e4 e7e5", "position startpos moves e2e4 e7e5"),
        (
            "position fen 4k3/8/8/8/8/8/8/4K3 w - - e1e2",
            "position fen 4k3/8/8/8/8/8/8/4K3 w - - moves e1e2",
        ),
        ("go searchmoves O-O e2e4 Depth 2", "go depth 2 searchmoves O-O e2e4"),
        ("setoption name Hash Value 32", "setoption name Hash value 32"),
        ("setoption name Pawn Value value 90", "setoption name Pawn Value value 90"),
        ("position moves e2e4", "position fen  moves e2e4"),
    ] {
        assert_eq!(Command::parse(untidy).unwrap().to_string(), clean);
    }
    assert_eq!(Command::parse("hello there"), None);
    assert_eq!(Reply::parse("bestmove e2e4 ").unwrap().to_string(), "bestmove e2e4");
}

#[test]
fn fen_keeps_its_count_of_checks_and_both_counters() {
    for fen in ["4k3/8/8/8/8/8/8/R3K3 w - - 1+3 4 20", "4k3/8/8/8/8/8/8/R3K3 w - - 4 20 +2+0"] {
        let expected = Command::Position { fen: Some(fen.into()), moves: vec!["a1a8".into()] };
        assert_eq!(Command::parse(&format!("position fen {fen} stray moves a1a8")), Some(expected));
    }
}

#[test]
fn en_passant_field_of_two_squares_is_not_taken_for_a_move() {
    let fen = "7k/8/8/8/1pP5/8/8/K7 b - b3c4 0 1";
    let expected = Command::Position { fen: Some(fen.into()), moves: vec!["b4b3".into()] };
    assert_eq!(Command::parse(&format!("position fen {fen} moves b4b3")), Some(expected));

    let short = Command::parse("position fen 4k3/8/8/8/8/8/8/4K3 w - e1e2 0000").unwrap();
    assert_eq!(short.to_string(), "position fen 4k3/8/8/8/8/8/8/4K3 w - moves e1e2 0000");
}

#[test]
fn text_cannot_start_a_second_message() {
    let command = Command::SetOption { name: "Name".into(), value: Some("x\nquit".into()) };
    assert_eq!(command.to_string(), "setoption name Name value x quit");
    assert_eq!(Reply::message("a\r\nbestmove").to_string(), "info string a  bestmove");
}

#[test]
fn option_values_are_checked() {
    let hash = OptionSpec::spin("Hash", 16, 1, 64);
    assert_eq!(hash.read("64"), Ok(OptionValue::Spin(64)));
    assert_eq!(
        hash.read("65").unwrap_err().to_string(),
        r#"Hash must be a whole number from 1 to 64, not "65""#
    );
    let player = OptionSpec::combo("Player", "classical", &["classical", "random"]);
    assert_eq!(player.read("RANDOM"), Ok(OptionValue::Text("random".into())));
}

#[test]
fn overlong_line_is_skipped_and_the_next_is_read() {
    let input = [&vec![b'x'; 3 * MAX_LINE_BYTES][..], b"\nis\xffready\r\nquit"].concat();
    let lines: Vec<Line> = Lines::new(&input[..]).collect();
    assert!(matches!(lines[0], Line::TooLong { .. }));
    assert_eq!(lines[1..], [Line::Text("is\u{fffd}ready".into()), Line::Text("quit".into())]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_go_or_info_line_reads_back_from_its_clean_form(
        words in "((depth|nodes|wtime|cp|mate|pv|searchmoves|ponder|wdl|e2e4|-?[0-9]{1,22}|\\PC) ){0,12}"
    ) {
        let command = Command::parse(&format!("go {words}")).unwrap();
        prop_assert_eq!(Command::parse(&command.to_string()), Some(command));
        let reply = Reply::parse(&format!("info {words}")).unwrap();
        prop_assert_eq!(Reply::parse(&reply.to_string()), Some(reply));
    }
}
