//! What programs and people write beyond the standard.

use std::time::Duration;

use tabiya_chess::Variant;
use tabiya_chess::pgn::{Concern, GameResult, Score};

use super::{movetext, read, tree, trees};

/// The movetext of a game that is read with no warning.
fn quietly(text: &str) -> String {
    let tree = tree(text);
    assert_eq!(tree.warnings(), [], "{text}");
    movetext(&tree)
}

#[test]
fn lower_case_b_is_a_bishop_when_no_pawn_can_make_the_move() {
    assert_eq!(quietly("1.d4 nf6 2.c4 e6 3.Nc3 bb4"), "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 *");
    assert_eq!(quietly("e4 e5 b4 a6 bb5 bf8-e7"), "1. e4 e5 2. b4 a6 3. Bb5 Be7 *");
    assert_eq!(quietly("e4 c5 b3 c4 bxc4"), "1. e4 c5 2. b3 c4 3. bxc4 *");
    assert_eq!(quietly("e4 c5 a3 c4 bxc4"), "1. e4 c5 2. a3 c4 3. Bxc4 *");
    assert!(read("1. bb5")[0].ends_with("no bishop can move to b5"));
}

#[test]
fn capture_may_be_two_files_or_end_in_a_colon() {
    for capture in ["ed", "exd", "e:d", "ed:", "ed5:", "ed!"] {
        assert!(quietly(&format!("1. e4 d5 2. {capture} Qd5:")).contains("2. exd5"), "{capture}");
    }
    assert_eq!(quietly("[FEN \"1r5k/P7/8/8/8/8/8/K7 w - -\"] abQ+ *"), "1. axb8=Q+ *");
    assert!(read("1. e4 e5 2. ed")[0].ends_with("no pawn can make that capture"));
    let doubled = "[FEN \"7k/8/3p4/3pP3/4P3/8/8/K7 w - -\"] ed *";
    assert!(read(doubled)[0].contains("\"ed\" is ambiguous: exd"));
    assert!(read("Tournoi de Paris\n1. e4 *")[0].ends_with("is not part of a game"));
}

#[test]
fn moves_may_be_numbered_from_zero() {
    for text in ["0. e4 e5 1. Nf3 *", "0.e4 0...e5\n1.Nf3 *", "[Event \"a\"]\n0. e4 e5\n1. Nf3 *"] {
        assert_eq!(quietly(text), "1. e4 e5 2. Nf3 *");
    }
    let set_up = "[FEN \"4k3/8/8/8/8/8/8/4K3 b - - 0 1\"] 0... Kd7\n1. Kd2 *";
    assert_eq!(quietly(set_up), "1... Kd7 2. Kd2 *");
    assert_eq!(read("0. e4 e5\n1. f4\n0. d4"), ["1. e4 e5 2. f4 *", "1. d4 *"]);
}

#[test]
fn other_names_of_standard_chess_are_read() {
    for name in ["Regular", "Odds Chess", "odds", "Standard Chess"] {
        assert_eq!(tree(&format!("[Variant \"{name}\"] *")).start().variant(), Variant::Standard);
    }
}

#[test]
fn glyphs_may_be_written_in_letters() {
    assert_eq!(
        quietly("1. e4 D e5 N 2. Nf3 RR d6 inf 3. d4 ~ (RR 3. c3 --+) N h5 D *"),
        "1. e4 $201 e5 $146 2. Nf3 $145 d6 $13 3. d4 $13 $146 (3. c3 $145 $21) 3... h5 $201 *"
    );
}

#[test]
fn letter_apart_from_its_square_is_not_a_glyph_and_a_pawn_move() {
    for text in ["1. e4 N f6", "1. e4 e5 2. D f3"] {
        assert!(read(text)[0].contains("is ambiguous: write"), "{text}");
    }
}

#[test]
fn comment_may_hold_nested_or_escaped_braces() {
    for (written, meant) in [
        ("a {b} c", "a {b} c"),
        ("a {b {c}} d {e} f", "a {b {c}} d {e} f"),
        (r"a \} b \} c", "a } b } c"),
        (r"a \{b\} c", "a {b} c"),
        ("a {b}; 1-0 * {c; d}\n1. d4", "a {b}; 1-0 * {c; d} 1. d4"),
        (r"C:\games\", r"C:\games\"),
    ] {
        let game = format!("{{{written}}}\n[Event \"a\"]\n1. e4 {{{written}}} e5 {{x}} 1-0\n\n");
        let games = trees(game.repeat(2));
        assert_eq!(games.len(), 2, "{written}");
        for game in games {
            let comment = |node| game.annotations(node).comment();
            let comments: Vec<_> = game.main_line().map(comment).collect();
            assert_eq!((&comments[..], game.warnings()), (&[meant, "x"][..], &[][..]));
            assert_eq!(tree(&game.to_string()), game);
        }
    }
}

#[test]
fn clock_that_may_be_hours_or_minutes_is_left_as_written() {
    for command in ["[%clk 1:29]", "[%clk 89]", "[%emt 1:29]", "[%egt 1:29]", "[%mct 1:29]"] {
        let text = format!("1. e4 {{{command}}} *");
        assert_eq!(quietly(&text), text);
    }
    let tree = tree("1. e4 {[%clk 1:29.5]}");
    assert_eq!(tree.annotations(tree.end()).clock, Some(Duration::from_millis(89_500)));
}

#[test]
fn mate_may_be_marked_with_an_m_and_signed_before_its_mark() {
    for (text, moves) in [("-M1", -1), ("M3", 3), ("+M3,20", 3), ("M-2", -2), ("-#4", -4)] {
        let tree = tree(&format!("1. e4 {{[%eval {text}]}}"));
        assert_eq!(tree.annotations(tree.end()).eval.unwrap().score, Score::Mate(moves));
    }
}

#[test]
fn evaluation_keeps_its_digits_until_it_is_changed() {
    let text = "1. e4 {[%eval 0.1234,20]} *";
    let mut tree = tree(text);
    assert_eq!(movetext(&tree), text);
    tree.annotations_mut(tree.end()).eval.as_mut().unwrap().score = Score::Centipawns(50);
    assert_eq!(movetext(&tree), "1. e4 {[%eval 0.50,20]} *");
}

#[test]
fn forfeit_is_kept_and_is_no_glyph() {
    for forfeit in ["+/-", "-/+", "+--", "--+", "-/-", "+-", "+:-", "- - +", "+/−", "=/=", "0-0"]
    {
        for moves in ["", "1. e4 "] {
            let tree = tree(&format!("[Result \"{forfeit}\"]\n\n{moves}{forfeit}\n"));
            assert_eq!((movetext(&tree), tree.warnings()), (format!("{moves}*"), &[][..]));
            assert_eq!(tree.tags().get("Result"), Some(forfeit));
            assert_eq!(tree.result(), GameResult::Unknown);
        }
    }
    assert_eq!(quietly("[Result \"1F-0F\"] 1F-0F {absent}"), "{absent} *");
    assert_eq!(quietly("[Result \"1-0\"] +/- 1-0"), "{+/-} 1-0");
    assert_eq!(quietly("[Result \"*\"] 1. e4 -/-"), "1. e4 {-/-} *");
}

#[test]
fn judgement_of_a_move_is_no_forfeit() {
    assert_eq!(quietly("1. e4 +/-"), "1. e4 $16 *");
    assert_eq!(quietly("[Result \"+/-\"] 1. e4 +/- e5 +/- *"), "1. e4 $16 e5 $16 *");
}

#[test]
fn set_up_without_a_fen_is_never_the_usual_start_in_silence() {
    let missing = "the SetUp tag is \"1\", but there is no FEN tag to give the position";
    for tags in ["[Variant \"Chess960\"]", "[Variant \"Chess960\"] [FEN \"\"]"] {
        let game = format!("{tags}\n[SetUp \"1\"] 1. e4 *");
        assert_eq!(read(game), [format!("line 2: game 1: {missing}")]);
    }
    assert!(read("[SetUp \"1\"] 1. Qh5 *")[0].ends_with(missing));
    for tags in ["[SetUp \"1\"]", "[Variant \"Chess960\"]"] {
        assert_eq!(tree(&format!("{tags} 1. e4 *")).warnings()[0].concern, Concern::MissingFen);
    }
}
