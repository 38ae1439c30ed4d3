//! Variants at the terminal board, and over UCI.

use std::fs;

use tempfile::TempDir;

use crate::support::tabiya;

pub const SPIDER: &str = "[spider:chess]
customPiece1 = s:mQcN
startFen = rsbqkbsr/pppppppp/8/8/8/8/PPPPPPPP/RSBQKBSR w KQkq - 0 1
promotionPieceTypes = sbrq
knight = -
";

/// A folder with `spider.ini`, and a space in its name.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        let folder = Folder(tempfile::Builder::new().prefix("my variants").tempdir().unwrap());
        folder.write("spider.ini", SPIDER);
        folder
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// All that a command prints, which must exit with `status`. " / " divides the input's lines.
    pub fn run(&self, arguments: &str, input: &str, status: i32) -> String {
        let mut command = tabiya(&arguments.split_whitespace().collect::<Vec<_>>());
        command.current_dir(&self.0).env("TABIYA_GAMES", self.0.path());
        let run = command.write_stdin(input.replace(" / ", "\n") + "\n").assert().code(status);
        let output = run.get_output();
        String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap()
    }

    fn uci(&self, commands: &str) -> String {
        self.run("", &commands.replace("set ", "setoption name "), 0)
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}

#[test]
fn dialogue_introduces_new_pieces_and_gives_hints() {
    let text =
        Folder::new().run("play --variant capablanca --depth 2 --seed 1", "Ad3 / board / hint", 0);
    assert_has(&text, &["A: archbishop, which moves as BN.", "archbishop from c1 to d3"]);
    assert_has(&text, &["Black plays", "h  i  j\n", "Hint: "]);
}

#[test]
fn dialogue_lists_the_hands_and_takes_drops() {
    let moves = "e4 / d5 / exd5 / Qxd5 / p@e4";
    let text = Folder::new().run("play --variant crazyhouse --color both", moves, 0);
    assert_has(&text, &["In hand: White P; Black P.", "White plays P@e4: pawn dropped on e4."]);
}

#[test]
fn shuffled_start_follows_the_seed_and_is_resumed() {
    let (folder, text) = (Folder::new(), "[mixed:capablanca]\nchess960 = true");
    folder.write("mixed.ini", text);
    folder.run("play --variant-file mixed.ini --seed 3 --depth 1 --save game.pgn", "a3", 0);
    let variant = tabiya_fairy::Catalog::of_text(Some(text)).unwrap().variant("mixed").unwrap();
    let tag = format!("[FEN \"{}\"]", variant.seeded_start(3).fen());
    assert_has(&folder.read("game.pgn"), &[&tag, "1. a3"]);
    folder.run("play --resume game.pgn --depth 1", "a4", 0);
    assert_has(&folder.read("game.pgn"), &[&tag, "2. a4"]);
}

#[test]
fn uci_takes_hands_and_drops() {
    let position = "position fen 6rk/6pp/8/8/8/8/8/K7[Np] b - - 0 1 moves P@h4";
    let text =
        Folder::new().uci(&format!("set UCI_Variant value crazyhouse / {position} / go depth 2"));
    assert_has(&text, &["bestmove N@f7"]);
}

#[test]
fn king_on_the_hill_ends_the_game() {
    let moves = "board / e3 / a6 / Ke2 / a5 / Kd3 / a4 / Kd4";
    let text = Folder::new().run("play --variant kingofthehill --color both", moves, 0);
    assert_has(&text, &["{.}{.}", "White wins by reaching the goal. 1-0"]);
}

#[test]
fn custom_game_resumes_under_its_own_rules_whatever_became_of_the_file() {
    let folder = Folder::new();
    folder.run("play --variant-file spider.ini --color both --save a.pgn", "a3 / a6", 0);
    folder.write("spider.ini", &format!("# A comment changes nothing.\n{SPIDER}"));
    assert_has(&folder.run("play --resume --variant-file spider.ini", "Sa2", 0), &["plays Sa2"]);

    folder.write("spider.ini", &SPIDER.replace("mQcN", "N"));
    let refusal = folder.run("play --resume a.pgn --variant-file spider.ini", "", 1);
    assert_has(&refusal, &["the definition of spider has changed"]);
    assert_has(&folder.run("play --resume a.pgn --variant dragons", "", 1), &["not of dragons"]);
    assert_has(&folder.run("play --resume", "Sa7", 0), &["plays Sa7"]);
}

#[test]
fn game_without_its_definition_needs_the_file() {
    let folder = Folder::new();
    folder.write("a.pgn", "[Variant \"spider\"]\n\n1. a3 a6 2. Sa2 *\n");
    assert_has(&folder.run("play --pgn a.pgn", "", 1), &["no definition of \"spider\""]);
    let text = folder.run("play --pgn a.pgn --variant-file spider.ini --color both", "Sa7", 0);
    assert_has(&text, &["plays Sa7"]);
}

#[test]
fn outside_engine_is_given_the_definition() {
    let arguments = "play --variant-file spider.ini --engine self --depth 2";
    assert_has(&Folder::new().run(arguments, "a3 / Sa2", 0), &["plays Sa2", "Move 3, White"]);
}

#[test]
fn variant_and_its_file_may_be_set_in_any_order() {
    let (path, name) = ("set VariantPath value spider.ini", "set UCI_Variant value Spider");
    let position = "position startpos moves a2a3 a7a6 b1a2";
    for order in [[path, name, position], [name, path, position], [position, name, path]] {
        let text = Folder::new().uci(&(order.join(" / ") + " / uci / d / go perft 1"));
        assert_has(&text, &["var spider", "Variant: spider", "b8a7: 1"]);
    }
}

#[test]
fn unknown_variant_is_never_played_as_chess() {
    let text = Folder::new().uci("set UCI_Variant value duck / position startpos / go depth 1");
    assert_has(&text, &["there is no variant \"duck\"", "bestmove (none)"]);
}

#[test]
fn faulty_variant_is_not_announced_and_a_missing_file_changes_nothing() {
    let folder = Folder::new();
    folder.write("two.ini", &format!("{SPIDER}[duck:chess]\nwallingRule = duck"));
    let text = folder.uci("set VariantPath value two.ini / set VariantPath value gone.ini / uci");
    assert_has(
        &text,
        &["duck is left out: two.ini:7", "error: VariantPath gone.ini", "var spider"],
    );
    assert!(!text.contains("var duck"));
}

#[test]
fn chess_after_a_variant_is_searched_as_before() {
    let nodes = |commands: &str| {
        let text = Folder::new().uci(&format!("{commands} / position startpos / go depth 7"));
        text.rsplit(" nodes ").next().unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    let detour = "set UCI_Variant value capablanca / go depth 2 / set UCI_Variant value chess";
    assert_eq!(nodes(detour), nodes("isready"));
}

#[test]
fn variant_search_takes_multipv_searchmoves_and_ponder() {
    let text = Folder::new().uci(
        "set MultiPV value 2 / set UCI_Variant value capablanca / go perft 2 / \
         go ponder depth 3 searchmoves j2j3 i2i3 / ponderhit",
    );
    assert_has(&text, &["Nodes searched: 784", "multipv 2", "pv j2j3", "pv i2i3", " ponder "]);
}

#[test]
fn chess960_option_writes_a_variants_castling_as_taking_the_rook() {
    let text = Folder::new().uci(
        "set UCI_Variant value 3check / position fen 4k3/8/8/8/8/8/8/4K2R w K - 3+3 0 1 / \
         go perft 1 / set UCI_Chess960 value true / go perft 1",
    );
    assert_eq!(["e1g1", "e1h1"].map(|text_of_move| text.matches(text_of_move).count()), [1, 1]);
}
