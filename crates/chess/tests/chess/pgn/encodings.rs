//! Names and comments in code pages.

use encoding_rs::{Encoding, GBK, KOI8_U, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
use tabiya_chess::pgn::{Fault, Reader};

use super::trees;

fn game(name: &str, comment: &str) -> String {
    format!("[White \"{name}\"]\n\n1. e4 {{{comment}}} e5 *\n\n")
}

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let (bytes, _, is_lossy) = encoding.encode(text);
    assert!(!is_lossy, "{text}");
    bytes.into()
}

#[test]
fn joined_files_are_each_read_in_their_own_code_page() {
    let parts = [
        (game("Карпов, Анатолий", "и"), WINDOWS_1251),
        (game("Réti", "très bien"), WINDOWS_1252),
        (game("Таль", ""), WINDOWS_1251),
        (game("Dvořák", "♘"), encoding_rs::UTF_8),
        (game("Tal", "Белые выигрывают"), KOI8_U),
        (game("Κοτρωνιάς, Βασίλειος", ""), WINDOWS_1253),
        (game("侯逸凡", "国际象棋锦标赛"), GBK),
    ];
    let file: Vec<u8> = parts.iter().flat_map(|(text, code)| encoded(text, code)).collect();
    assert_eq!(trees(file), trees(parts.map(|(text, _)| text).concat()));
}

#[test]
fn short_western_text_is_never_taken_for_another_code_page() {
    let words = "Réti Hübner Muñoz Tromsø Forlì Liège Loïc Benoît Þórhallsson Leitão Ærø Weiß Škoda \
        d´Amore ½–½ ± £100 «bien» à è Ø … “Open” MÜLLER";
    for name in words.split(' ') {
        for comment in words.split(' ').chain([""]) {
            let text = game(name, comment);
            assert_eq!(trees(encoded(&text, WINDOWS_1252)), trees(&text), "{text}");
        }
    }
}

#[test]
fn typeset_result_does_not_sway_the_code_page() {
    let text = format!("[Result \"½-½\"]\n{}", game("Ibáñez", "Ordóñez"));
    assert_eq!(trees(encoded(&text, WINDOWS_1252)), trees(text));
}

#[test]
fn short_game_appended_to_utf16_is_an_error() {
    let text = game("Tal", "");
    let file: Vec<u8> =
        text.encode_utf16().flat_map(u16::to_le_bytes).chain(text.bytes()).collect();
    let error = Reader::new(&file[..]).find_map(Result::err).unwrap();
    assert!(matches!(error.fault, Fault::Encoding), "{error}");
}

#[test]
fn one_game_may_mix_utf8_with_a_code_page() {
    let tags = "[Site \"Liège\"]\n";
    let rest = game("Карпов", "хорошо");
    let file = [tags.as_bytes(), &encoded(&rest, WINDOWS_1251)].concat();
    assert_eq!(trees(file), trees(format!("{tags}{rest}")));
}

#[test]
fn doubt_between_latin_code_pages_is_a_warning() {
    let warning = |name, encoding| {
        let file = encoded(&game(name, ""), encoding);
        let game = Reader::new(&file[..]).next_game().unwrap().unwrap().into_owned();
        game.encoding_warning().map(|warning| warning.concern.to_string())
    };
    let doubt = r#"the text is not UTF-8, and "Dvoøák" would be "Dvořák" in windows-1250"#;
    assert_eq!(warning("Dvořák", WINDOWS_1250).unwrap(), doubt);
    assert_eq!(warning("Réti", WINDOWS_1252), None);
    assert_eq!(warning("Карпов", WINDOWS_1251), None);
}

#[test]
fn short_words_follow_the_code_page_of_earlier_games() {
    let cyrillic = ["Карпов, Анатолий", "Сочи", "шах", "Ход", "Таль", "и", "ничья", "Уфа"];
    let latin = ["Hübner", "Tromsø", "Liège", "Ibáñez"];
    let names =
        cyrillic.map(|it| (it, WINDOWS_1251)).into_iter().chain(latin.map(|it| (it, WINDOWS_1252)));
    let game = |(name, encoding)| encoded(&format!("[White \"{name}\"]\n\n1. e4 *\n\n"), encoding);
    let file: Vec<u8> = names.flat_map(game).collect();
    let white = |tree: Result<tabiya_chess::pgn::Tree, _>| {
        tree.unwrap().tags().get("White").unwrap().to_string()
    };
    let read: Vec<String> = tabiya_chess::pgn::Reader::new(&file[..]).map(white).collect();
    assert_eq!(read, [&cyrillic[..], &latin].concat());
}
