//! No command replaces or spoils a file that it did not make.

use std::fs;
use std::io::Read;

use crate::review::GAME;
use crate::variant_games::{Folder, assert_has};

const MATCH: &str = "match -engine self -engine self -depth 1 -rounds 1 -maxmoves 3";
const REVIEW: &str = "review --nodes 100 --threads 1";

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// By the reference decoders, which take no plain text.
fn decompressed(folder: &Folder, name: &str) -> String {
    let (bytes, mut text) = (fs::read(folder.path(name)).unwrap(), String::new());
    if name.ends_with(".zst") {
        return String::from_utf8(zstd::decode_all(&bytes[..]).unwrap()).unwrap();
    }
    flate2::read::MultiGzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
    text
}

#[test]
fn someone_elses_file_is_left_as_it_is() {
    let utf16: Vec<u8> =
        format!("\u{feff}{GAME}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut cut_short = zstd::encode_all(GAME.as_bytes(), 0).unwrap();
    cut_short.pop();
    for (name, content, command, cause) in [
        (
            "db.pgn",
            GAME.as_bytes(),
            &*format!("{REVIEW} - --out db.pgn"),
            "first game was not written by",
        ),
        ("notes", b"Buy milk\n", &format!("{REVIEW} - --out notes"), "is not PGN"),
        ("run.state", b"running\n", &format!("{MATCH} -pgnout run"), "holds something else"),
        ("run.state", b"42", &format!("{MATCH} -pgnout run --resume"), "holds something else"),
        ("logo.svg", b"<svg/>", &format!("{MATCH} -chart logo.svg"), "is not a chart"),
        ("logo.svg", b"<svg/>", "match -pgnin - -chart logo.svg", "is not a chart"),
        ("db.pgn", GAME.as_bytes(), &format!("{MATCH} -log db.pgn"), "is not a log"),
        (
            "a.toml",
            b"[package]\nname = \"a\"\n",
            &format!("{MATCH} -pgnout a.toml append"),
            "not PGN",
        ),
        ("db.pgn", &utf16, &format!("{MATCH} -pgnout db.pgn append"), "UTF-16"),
        ("db.zst", &cut_short, &format!("{MATCH} -pgnout db.zst append"), "cut short"),
        ("main.rs", b"fn main() {}", "train classical - --out main.rs", "is not weights"),
        ("tabiya.1", b"My notes", "man --out .", "is not a manual page"),
    ] {
        let folder = Folder::new();
        fs::write(folder.path(name), content).unwrap();
        let before = names(&folder);
        assert_has(&folder.run(command, GAME, 1), &[cause]);
        assert_eq!(fs::read(folder.path(name)).unwrap(), content, "{command}");
        assert_eq!(names(&folder), before, "{command}");
    }
}

#[test]
fn commands_own_files_are_written_again() {
    let folder = Folder::new();
    for _ in 0..2 {
        folder.run(&format!("{MATCH} -chart a.svg -log a.log -pgnout a.pgn append"), "", 0);
        folder.run("man --out .", "", 0);
    }
    assert_eq!(folder.read("a.pgn").matches("[Event ").count(), 4);
}

#[test]
fn lock_does_not_take_the_name_of_another_file() {
    let folder = Folder::new();
    folder.write("Cargo.lock", "version = 4");
    folder.run("play --color both --save Cargo", "e4\nquit\n", 0);
    assert_eq!(folder.read("Cargo.lock"), "version = 4");
}

#[test]
fn outputs_are_compressed_as_their_names_say() {
    for name in ["a.pgn.gz", "a.pgn.zst"] {
        let folder = Folder::new();
        folder.run(&format!("{MATCH} -pgnout {name}"), "", 0);
        folder.run(&format!("{MATCH} -pgnout {name} append=true"), "", 0);
        folder.run(&format!("{MATCH} -pgnout {name} append=true -rounds 2 --resume"), "", 0);
        assert_eq!(decompressed(&folder, name).matches("[Event ").count(), 6);

        folder.run(&format!("{REVIEW} {name} --games 1 --out b{name}"), "", 0);
        folder.run(&format!("{REVIEW} {name} --games 2 --out b{name}"), "", 0);
        assert_eq!(decompressed(&folder, &format!("b{name}")).matches("[Event ").count(), 2);

        folder.run(&format!("play --color both --save c{name}"), "e4\nquit\n", 0);
        folder.run(&format!("play --resume c{name}"), "e5\nquit\n", 0);
        assert_has(&decompressed(&folder, &format!("c{name}")), &["1. e4 e5"]);
    }
    let folder = Folder::new();
    folder.run("train export - --out a.txt.gz", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 | 90 | 1.0\n", 0);
    assert_has(&decompressed(&folder, "a.txt.gz"), &["| 90 |"]);
}

#[test]
fn name_that_would_lie_about_the_content_is_refused() {
    let folder = Folder::new();
    let before = names(&folder);
    for (command, cause) in [
        (&*format!("{MATCH} -pgnout a.pgn.bz2"), ".gz and .zst can"),
        (&format!("{REVIEW} - --out a.zip"), ".gz and .zst can"),
        (&format!("{MATCH} -log a.gz"), "would not be compressed"),
        ("train data --positions 1 --out a.zst", "would not be compressed"),
    ] {
        assert_has(&folder.run(command, GAME, 1), &[cause]);
    }
    assert_eq!(names(&folder), before);
}
