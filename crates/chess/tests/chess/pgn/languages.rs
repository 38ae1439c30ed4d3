//! Piece letters of other languages.

use tabiya_chess::pgn::Reader;

use super::{movetext, read, tree};

/// Every piece moves, and a pawn promotes in a variation.
const GAME: &str = "1. e4 d5 2. exd5 Nf6 3. Bb5+ c6 4. dxc6 Qb6 5. Nc3 \
    (5. cxb7+ Qxb5 6. bxa8=Q) 5... Kd8 6. Rb1 Nxc6 7. Nf3 e6 8. O-O *";

fn spelled(letters: &str) -> String {
    let letters: Vec<&str> = letters.split(' ').collect();
    let spell = |c: char| "KQRBN".find(c).map_or(c.to_string(), |index| letters[index].into());
    GAME.chars().map(spell).collect()
}

#[test]
fn french_knight_is_not_a_pawn() {
    assert_eq!(read("1. e4 e5 2. Cc3 Cc6 3. g3 g6"), ["1. e4 e5 2. Nc3 Nc6 3. g3 g6 *"]);
}

#[test]
fn game_is_read_in_the_one_language_that_makes_it_legal() {
    for letters in [
        "K D T L S",
        "R D T F C",
        "R D T A C",
        "R D T B C",
        "K D T L P",
        "Кр Ф Л С К",
        "Kp Ф Л C K",
        "Кр Ф Т С К",
        "K H W G S",
        "K D V S J",
        "K V B F H",
        "R D T N C",
        "K D T L R",
        "K D H B R",
        "Ş V K F A",
        "Ρ Β Π Α Ι",
        "K Q R B S",
    ] {
        assert_eq!(read(spelled(letters)), [GAME], "{letters}");
    }
}

#[test]
fn cyrillic_letters_are_read_in_windows_1251() {
    let game = spelled("Кр Ф Л С К").replace("c6", "с6").replace("O-O", "О-О");
    assert_eq!(read(encoding_rs::WINDOWS_1251.encode(&game).0), [GAME]);
}

#[test]
fn each_game_of_a_file_has_its_own_language() {
    let file = [spelled("K D T L S"), GAME.into(), spelled("R D T F C")].join("\n");
    assert_eq!(read(file), [GAME; 3]);
}

#[test]
fn two_legal_readings_are_an_error_that_names_both() {
    for (game, readings) in [
        ("1. Pf3 d5", "1. f3 in English or 1. Nf3 in Dutch"),
        ("1. e4 e5 2. Se2", "2. Ne2 in German or 2. Be2 in Czech"),
    ] {
        let [found] = &read(game)[..] else { panic!() };
        assert!(found.contains(readings), "{found}");
    }
}

#[test]
fn capital_is_a_pawn_only_if_no_other_reading_is_legal() {
    assert_eq!(read("1. Pe4 Pc5 2. D4 Cxd4"), ["1. e4 c5 2. d4 cxd4 *"]);
}

#[test]
fn broken_foreign_game_is_reported_at_its_own_fault() {
    let error = "line 1: game 1, move 4: \"Fh8\" is illegal: no bishop can move to h8; \
        the piece letters were read as French";
    assert_eq!(read("1. e4 e5 2. Cf3 Cc6 3. Fb5 a6 4. Fh8"), [error]);
}

#[test]
fn slip_in_english_is_not_taken_for_another_language() {
    for game in ["1. Rf3", "1. e4 e5 2. Re2", "1. Kf3", "1. Nf3 Sf6", "1. Nf3 Nf6 2. Cc3"] {
        assert!(read(game)[0].starts_with("line 1"), "{game}");
    }
}

#[test]
fn visitor_never_hears_a_french_king_as_a_rook() {
    let text = "[FEN \"4k3/8/8/8/8/8/R7/4K3 w - -\"] 1. Re2 Rd7 2. Ta7+ *";
    let (mut reader, mut moves) = (Reader::new(text.as_bytes()), Vec::new());
    let game = reader.next_game().unwrap().unwrap();
    game.for_each_move(|position, mv| moves.push(position.san(mv))).unwrap();
    assert_eq!(moves, ["Ke2", "Kd7", "Ra7+"]);

    let error = &read("1. e4 e5 2. Ke2 Фe7")[0];
    assert!(error.contains("Ke2 in English or Ne2 in Russian"), "{error}");
}

#[test]
fn r_is_a_king_where_there_is_no_rook() {
    let ending = tree("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - -\"] 1. Rd2 Re7 *");
    assert_eq!(movetext(&ending), "1. Kd2 Ke7 *");
}
