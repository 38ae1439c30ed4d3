//! Files as people save and type them.

use std::time::Duration;

use tabiya_chess::pgn::{Eval, GameResult, NodeId, Reader, Score};
use tabiya_chess::{Color, Variant};

use super::{movetext, read, tree, trees};

const CLEAN: &str = "[White \"Réti\"]\n[Result \"1/2-1/2\"]\n\n\
    1. Nf3 {café\nnoir} 1... d5 2. g3 e5 3. Bg2 e4 4. O-O exf3 1/2-1/2\n\n\
    [White \"Tal\"]\n[Result \"1-0\"]\n\n1. e4 1-0\n";

fn assert_same_games(file: impl AsRef<[u8]>) {
    assert_eq!(trees(&file), trees(CLEAN), "{}", String::from_utf8_lossy(file.as_ref()));
}

#[test]
fn encoding_does_not_matter() {
    assert_eq!(trees(CLEAN)[0].tags().get("White"), Some("Réti"));
    assert_same_games(CLEAN.chars().map(|c| c as u8).collect::<Vec<_>>());
    for text in [CLEAN.to_owned(), format!("\u{feff}{CLEAN}")] {
        assert_same_games(&text);
        assert_same_games(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        assert_same_games(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    }
}

#[test]
fn layout_does_not_matter() {
    for line_end in ["\r\n", "\r", "\r\r\n", "\n\n", " \t\n  ", " ", "\u{a0}\n", "\u{2028}"] {
        assert_same_games(CLEAN.replace('\n', line_end));
    }
    assert_same_games(CLEAN.replace("\n\n", "\n"));
    assert_same_games(CLEAN.replace("\n\n[", "["));
    assert_same_games(CLEAN.replace("\n\n[", "\u{feff}["));
    assert_same_games(CLEAN.replace("\n\n", "\n%an escape {\n"));
    assert_same_games(format!("%an escape (\n{CLEAN}\u{1a}\0\0\0"));
}

#[test]
fn word_processors_do_not_matter() {
    let typeset = CLEAN.replace(" \"", " “").replace("\"]", "”]").replace('-', "–");
    let typeset = typeset.replace("1/2", "½").replace("...", "…").replace(". ", ".\u{a0}");
    assert_same_games(&typeset);
    assert_same_games(encoding_rs::WINDOWS_1252.encode(&typeset).0);
    assert_same_games(
        CLEAN.replace("Nf3", "♘f3").replace("exf3", "E×f3").replace("Bg2", "B\u{ad}g2"),
    );
    assert_same_games(CLEAN.replace("O-O", "О-О").replace("exf3", "ехf3"));
}

#[test]
fn typed_moves_and_numbers_are_read() {
    for typed in [
        "1.e4 d5 2.e5 f5 3.exf6e.p. Nxf6 4.Bb5+ c6",
        "1 e4 d5 2 e5 f5 3 exf6 e.p. Nxf6 4 Bb5 + c6.",
        "e2e4, d7-d5, e5, f5, ef6 ep, Ng8xf6, Bb5, c6",
        "1. e4 1. ... d5 2. e5 2...f5 3. exf6 3 ... Nxf6 4. Bb5+ 4.. c6",
    ] {
        assert_eq!(read(typed), ["1. e4 d5 2. e5 f5 3. exf6 Nxf6 4. Bb5+ c6 *"], "{typed}");
    }
    for promotion in ["a8=Q+", "a8Q", "a8(Q)", "a8/Q+", "a8=♕", "a7a8q"] {
        assert_eq!(
            read(format!("[FEN \"7k/P7/8/8/8/8/8/K7 w - -\"] 1. {promotion} *")),
            ["1. a8=Q+ *"]
        );
    }
}

#[test]
fn null_moves_are_plies() {
    for null in ["Z0", "--", "0000", "<>"] {
        assert_eq!(read(format!("1. d4 {null} 2. c4")), ["1. d4 -- 2. c4 *"]);
    }
}

#[test]
fn symbols_become_glyphs() {
    let text = "1. e4!? e5?? 2. f4!± Qh4+! +/- 3. g3 N Qe7= 4. d3$201 -+ d6 +− 5. c3 += *";
    let expected = "1. e4 $5 e5 $4 2. f4 $1 $16 Qh4+ $1 $16 3. g3 $146 Qe7 $10 4. d3 $201 $19 d6 $18 5. c3 $14 *";
    assert_eq!(read(text), [expected]);
    assert_eq!(read("1. e4 ($142 1. d4) (=) *"), ["1. e4 {(=)} (1. d4 $142) *"]);
}

#[test]
fn typed_results_end_a_game() {
    for draw in ["1/2-1/2", "½-½", "1/2 - 1/2", "0.5-0.5"] {
        assert_eq!(
            read(format!("e4 {draw} d4 0 – 1 c4 * f4")),
            ["1. e4 1/2-1/2", "1. d4 0-1", "1. c4 *", "1. f4 *"]
        );
    }
    assert_eq!(tree("1. e4 1:0").result(), GameResult::Win(Color::White));
    assert_eq!(tree("1. e4 1/2").result(), GameResult::Draw);
    assert_eq!(tree("[Result \"0-1\"] 1. e4 *").result(), GameResult::Win(Color::Black));
    assert_eq!(tree("[Result \"?\"] 1. e4 0-1").tags().get("Result"), Some("0-1"));
}

#[test]
fn double_forfeit_is_not_castling() {
    let moves = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7";
    assert_eq!(tree(&format!("[Result \"0-0\"] {moves} 0-0")).main_line().count(), 6);
    assert_eq!(tree(&format!("[Result \"*\"] {moves} 0-0")).main_line().count(), 7);
}

#[test]
fn games_with_no_tags_and_no_result_part_at_move_one() {
    assert_eq!(read("1. e4 e5\n1. d4\n\n 1. c4"), ["1. e4 e5 *", "1. d4 *", "1. c4 *"]);
    assert_eq!(read("1. e4\n1... e5 (\n1... c5)\n2. f4"), ["1. e4 e5 (1... c5) 2. f4 *"]);
    assert_eq!(read("1. e4 (1. c4 c5) (\n\n1. d4) {\n\n1. f4} *").len(), 1);
}

#[test]
fn games_with_no_moves_part_at_a_repeated_tag() {
    let names = |file: &str| -> Vec<usize> {
        trees(file).iter().map(|tree| tree.tags().iter().len()).collect()
    };
    assert_eq!(names("[Event \"a\"]\n[Site \"a\"]\n[Event \"b\"]\n*"), [2, 1]);
    assert_eq!(names("[White \"a\"]\n\n[Site \"b\"]\n[White \"b\"]\n*"), [1, 2]);
}

#[test]
fn awkward_tag_values_are_kept() {
    for (tag, value) in [
        (r#"[Event "a \"b\" \\"]"#, r#"a "b" \"#),
        (r#"[Event "Club "Victory""]"#, r#"Club "Victory""#),
        (r#"[Event "C:\games\"]"#, r"C:\games\"),
        (r#"[Event "a [b] {c;"]"#, "a [b] {c;"),
        (r#"[Event "the “Open”"]"#, "the “Open”"),
        (r#"[ event"a" ]"#, "a"),
        ("[Event \"no bracket\"\n", "no bracket"),
        ("[Event \"wrapped\r\nline\"]", "wrapped line"),
    ] {
        for gap in ["\n", " "] {
            let tree = tree(&format!("{tag}{gap}[Site \"s\"]\n1. e4 *"));
            assert_eq!(
                (tree.tags().get("Event"), tree.tags().get("Site")),
                (Some(value), Some("s"))
            );
        }
    }
}

#[test]
fn comment_may_hold_anything_but_its_end() {
    let comment = "{1-0 * ( ; \n\n[Event \"quoted\"]\n\n1. d4\n% 0-1}";
    let games = trees(format!(
        "[Event \"a\"]\n1. e4 {comment} e5 ; {{ 1-0 [A \"b\"]\n2. f4 *\n[Event \"b\"] *"
    ));
    assert_eq!(games.iter().map(|tree| tree.main_line().count()).collect::<Vec<_>>(), [3, 0]);
}

#[test]
fn comments_around_tags_and_results_are_kept() {
    let file =
        "; first\n[Event \"a\"] {second}\n[Site \"b\"]\n{third} 1. e4 1-0 {mate}\n{next} 1. d4 *";
    assert_eq!(read(file), ["{first second third} 1. e4 {mate} 1-0", "{next} 1. d4 *"]);
}

#[test]
fn result_in_a_variation_does_not_end_the_game() {
    assert_eq!(
        read("1. e4 (1. d4 0-1 {Wijk}) (1. c4 *) e5 *"),
        ["1. e4 (1. d4 {0-1 Wijk}) (1. c4) 1... e5 *"]
    );
}

#[test]
fn clocks_and_evaluations_are_read() {
    let notes = |comment: &str| {
        let tree = tree(&format!("1. e4 {comment} *"));
        tree.annotations(tree.end()).clone()
    };
    let lichess = notes("{ Good. [%eval -0.29] } { [%clk 1:02:03.4] [%csl Ge4] }");
    assert_eq!(lichess.clock, Some(Duration::from_millis(3_723_400)));
    assert_eq!(lichess.eval, Some(Eval { score: Score::Centipawns(-29), depth: None }));
    assert_eq!(lichess.comment(), "Good. [%csl Ge4]");
    assert_eq!(
        notes("{[%eval\n#-3,20]}").eval,
        Some(Eval { score: Score::Mate(-3), depth: Some(20) })
    );
    assert_eq!(notes("{[%eval 25,18]}").eval.unwrap().score, Score::Centipawns(25));
    assert_eq!(notes("{[%eval 2]}").eval.unwrap().score, Score::Centipawns(200));
    assert_eq!(notes("{[%clk soon] [%eval nan]}").comment(), "[%clk soon] [%eval nan]");
}

#[test]
fn variant_tags_choose_the_rules() {
    let variant = |name| tree(&format!("[Variant \"{name}\"] 1. e4 *")).start().variant();
    assert_eq!(["Standard", "From Position", ""].map(variant), [Variant::Standard; 3]);
    assert_eq!(["Chess960", "chess 960", "Fischerandom"].map(variant), [Variant::Chess960; 3]);
}

#[test]
fn game_from_a_position_may_count_from_one() {
    let tree = tree("[FEN \"4k3/8/8/8/8/8/8/4K3 b - - 0 40\"] 1... Kd7 2. Kd2 *");
    assert_eq!((&*movetext(&tree), tree.warnings()), ("40... Kd7 41. Kd2 *", &[][..]));
    assert_eq!(tree.children(NodeId::ROOT).len(), 1);
}

#[test]
fn tag_has_the_same_value_with_and_without_a_tree() {
    let mut reader = Reader::new("[Result \"1\0-0\"] *".as_bytes());
    let game = reader.next_game().unwrap().unwrap();
    assert_eq!(game.tag("Result").as_deref(), game.tags().get("Result"));
    assert_eq!(game.check().unwrap().result, game.tree().unwrap().result());
}

#[test]
fn tags_can_be_read_when_the_moves_cannot() {
    let mut reader = Reader::new("\n\n[Variant \"Crazyhouse\"] 1. P@e4 *".as_bytes());
    let game = reader.next_game().unwrap().unwrap().into_owned();
    assert_eq!(
        (game.number(), game.line(), game.tag("variant").as_deref()),
        (1, 3, Some("Crazyhouse"))
    );
    assert!(game.check().is_err() && reader.next_game().is_none());
}

#[test]
fn comment_under_a_result_stays_with_its_game() {
    for comment in ["{on time}", "; on time", "{on}\n{time}"] {
        for line_end in ["\n", "\r\n", "\r"] {
            let game = format!("[Event \"a\"]\n1. e4 1-0\n{comment}\n\n").replace('\n', line_end);
            assert_eq!(read(game.repeat(500).trim_end()), ["1. e4 {on time} 1-0"; 500]);
        }
    }
    for next in ["{next}\n[Event \"b\"] 1. d4 *", "{next} 1. d4 *", "\n{next}\n\n1. d4 *"] {
        assert_eq!(read(format!("1. e4 1-0\n{next}")), ["1. e4 1-0", "{next} 1. d4 *"]);
    }
}

#[test]
fn mate_in_zero_keeps_its_sign() {
    assert_eq!(read("1. e4 {[%eval #-0]} *"), ["1. e4 {[%eval #-0]} *"]);
}
