use std::fs;

use tempfile::TempDir;

use crate::support::{json, stderr, stdout, tabiya};

const UNICORNS: &str = "[unicorns:chess]
customPiece1 = u:NN
startFen = rubqkbur/pppppppp/8/8/8/8/PPPPPPPP/RUBQKBUR w KQkq - 0 1
";

/// The file's path, and the folder that must outlive its use.
fn file(content: impl AsRef<[u8]>) -> (String, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my.ini");
    fs::write(&path, content).unwrap();
    (path.to_str().unwrap().into(), folder)
}

#[test]
fn list_gives_a_files_variants_before_the_built_in_ones() {
    assert!(stdout(&["variants", "list"]).contains("capablanca     10x8   rnabqkbcnr/"));
    let (path, _folder) = file(UNICORNS);
    let variants = &json(&["variants", "list", &path])["variants"];
    assert_eq!([&variants[0]["name"], &variants[1]["name"]], ["unicorns", "chess"]);
}

#[test]
fn check_draws_each_piece_and_gives_its_value() {
    let (path, _folder) = file(UNICORNS);
    let text = stdout(&["variants", "check", &path]);
    assert!(text.contains("u:NN") && text.contains("* . . * . * . . *\n"), "{text}");
    let pieces = &json(&["variants", "check", &path])["variants"][0]["pieces"];
    assert!(pieces[6]["value"].as_i64() > pieces[1]["value"].as_i64(), "{pieces}");
}

#[test]
fn check_points_at_a_fault_and_still_reports_the_other_variants() {
    let (path, _folder) = file(format!("[typo:chess]\ncustomPiece1 = d:BXN\n{UNICORNS}"));
    let output = tabiya(&["variants", "check", &path]).assert().code(1).get_output().clone();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(messages.contains("my.ini:2:19: customPiece1: in \"BXN\", 'X' is not an atom"));
    assert!(
        messages.contains("\n    customPiece1 = d:BXN\n                      ^\n"),
        "{messages}"
    );
    assert!(output.stdout.starts_with(b"unicorns: 8x8, 24 first moves"));
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let (path, _folder) = file("[a:chess]\ncustomPiece1 = d:B\x1b[2J\n[b:chess]\n\x1b[2J = 1");
    let messages = stderr(&["variants", "check", &path], 1);
    assert!(messages.contains("2 definitions are faulty") && !messages.contains('\x1b'));
}

#[test]
fn self_play_does_not_depend_on_the_threads() {
    let arguments =
        ["variants", "check", "--variant", "losalamos", "--games", "6", "--nodes", "100"];
    let report = json(&arguments);
    assert_eq!(report["variants"][0]["self_play"]["games"], 6);
    assert_eq!(report, json(&[&arguments[..], &["--threads", "2"]].concat()));
    assert!(stdout(&arguments).contains("95% interval"));
}

#[test]
fn perft_takes_a_variant_by_name_or_from_a_file() {
    assert_eq!(json(&["perft", "3", "--variant", "capablanca", "--threads", "2"])["nodes"], 25_228);
    assert_eq!(json(&["perft", "0", "--variant", "capablanca"])["nodes"], 1);
    let utf16: Vec<u8> =
        format!("\u{feff}{UNICORNS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (path, _folder) = file(utf16);
    assert_eq!(json(&["perft", "1", "--divide", "--variant-file", &path])["divide"]["b1e7"], 1);
}

#[test]
fn unclear_choice_of_variant_is_refused() {
    assert!(stderr(&["perft", "1", "--variant", "shogi"], 1).contains("there are chess, dragons"));
    let (path, _folder) = file("[a:chess]\n[b:chess]");
    assert!(stderr(&["perft", "1", "--variant-file", &path], 1).contains("--variant a"));
    assert!(stderr(&["perft", "1", "--variant", "3check", "--chess960"], 2).contains("--chess960"));
}

#[test]
fn analyse_knows_the_variants_goal() {
    let analyse = |fen| ["analyse", "--variant", "kingofthehill", "--depth", "4", "--fen", fen];
    let report = json(&analyse("7k/8/8/8/8/2K5/8/r7 w - -"));
    assert_eq!(report["bestmove"], "c3d4");
    assert_eq!(report["lines"][0]["score"]["mate"], 1);
    assert_eq!(stdout(&analyse("7k/8/8/8/3K4/8/8/r7 b - -")), "White wins by reaching the goal\n");
}

#[test]
fn learn_writes_a_definition_that_plays_and_goes_on_from_it() {
    let (path, folder) = file("[small:losalamos]\n");
    let out = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let learn = |out: &str, threads| {
        json(&[
            "variants",
            "learn",
            &path,
            "--out",
            out,
            "--games",
            "6",
            "--nodes",
            "10",
            "--threads",
            threads,
        ]);
        fs::read_to_string(out).unwrap()
    };
    let first = learn(&out("one.ini"), "1");
    assert_eq!(first, learn(&out("two.ini"), "2"));
    assert_ne!(first, learn(&out("one.ini"), "1"));
    assert!(
        json(&["analyse", "--variant-file", &out("one.ini"), "--depth", "2"])["bestmove"]
            .is_string()
    );

    fs::write(out("two.ini"), format!("{first}# My note\n")).unwrap();
    let again = ["variants", "learn", &path, "--games", "1", "--out", &out("two.ini")];
    assert!(stderr(&again, 1).contains("has been edited"));
    let other = ["variants", "learn", "--variant", "atomic", "--games", "1", "--out"];
    assert!(stderr(&[&other[..], &[&out("one.ini")]].concat(), 1).contains("other rules"));
    assert!(stderr(&[&other[..], &[&path]].concat(), 1).contains("that this command wrote"));
}
