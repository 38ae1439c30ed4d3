//! Dialogues with the engine. None is timed: a search that should end and does not hangs the test
//! until the time-out fails it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tabiya_chess::{Game, Position};

use crate::support::{BINARY, tabiya};

const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// Sends commands divided by " / " in one write, closes the input, and returns all output.
fn piped(commands: &str) -> String {
    let run = tabiya(&[]).write_stdin(commands.replace(" / ", "\n") + "\n").assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn best_moves(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect()
}

fn is_legal_after(moves: &str, best: &str) -> bool {
    let mut game = Game::default();
    moves.split_whitespace().chain([best]).all(|text| game.play_text(text).is_ok())
}

/// An engine whose input stays open.
struct Live(Child, Receiver<String>);

impl Live {
    fn start() -> Live {
        let mut child =
            Command::new(BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Live(child, lines)
    }

    /// Sends commands, and returns the output up to the first line that contains `wanted`.
    fn ask(&mut self, commands: &str, wanted: &str) -> String {
        let input = self.0.stdin.as_mut().unwrap();
        input.write_all((commands.replace(" / ", "\n") + "\n").as_bytes()).unwrap();
        let mut output = String::new();
        while !output.contains(wanted) {
            output += &(self.1.recv_timeout(Duration::from_secs(60)).expect(&output) + "\n");
        }
        output
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn every_announced_option_takes_its_default() {
    let introduction = piped("uci");
    assert!(introduction.starts_with("id name Tabiya") && introduction.ends_with("uciok\n"));
    let settings: Vec<String> = introduction
        .lines()
        .filter_map(|line| line.strip_prefix("option name ")?.split_once(" type "))
        .map(|(name, kind)| {
            format!("setoption name {name} value {}", kind.split(' ').nth(2).unwrap_or(""))
        })
        .collect();
    assert!(settings.len() >= 8);
    assert_eq!(piped(&(settings.join(" / ") + " / isready")), "readyok\n");
}

#[test]
fn empty_or_negative_clock_still_gives_a_legal_move() {
    for go in [
        "wtime -4000 btime 1000",
        "wtime 500 btime 0 winc 10 binc 10",
        "wtime 300 btime 300 movestogo 1",
        "wtime 300 btime 300 movestogo 0",
        "wtime 100",
        "movetime -1",
        "depth 0",
        "nodes 0",
    ] {
        let output =
            Live::start().ask(&format!("position startpos moves e2e4 / go {go}"), "bestmove");
        assert!(is_legal_after("e2e4", best_moves(&output)[0]), "{go}: {output}");
    }
}

#[test]
fn readyok_comes_while_the_search_goes_on() {
    let mut engine = Live::start();
    let output = engine.ask("go infinite / isready", "readyok") + &engine.ask("", "nodes");
    assert!(!output.contains("bestmove"));
    engine.ask("stop", "bestmove");
}

#[test]
fn finished_search_holds_its_move_until_stop_or_ponderhit() {
    for (go, release) in [("go infinite", "stop"), ("go ponder wtime 500 btime 500", "ponderhit")] {
        let mut engine = Live::start();
        let output = engine.ask(&format!("{MATE_IN_ONE} / {go}"), "depth 127")
            + &engine.ask("isready", "readyok");
        assert!(!output.contains("bestmove"));
        assert_eq!(best_moves(&engine.ask(release, "bestmove")), ["a1a8"]);
    }
}

#[test]
fn ponderhit_in_the_same_write_starts_the_clock() {
    let output = Live::start().ask("go ponder wtime 500 btime 500 / ponderhit", "bestmove");
    assert!(is_legal_after("", best_moves(&output)[0]));
}

#[test]
fn searches_sent_in_one_write_each_answer_for_their_own_position() {
    for first in
        ["go infinite / stop", "go depth 6", "go infinite", "go ponder wtime 9 btime 9 / ponderhit"]
    {
        let output = piped(&format!("{first} / go infinite / stop / {MATE_IN_ONE} / go depth 2"));
        let [first, second, third] = best_moves(&output)[..] else { panic!("{output}") };
        assert!(
            is_legal_after("", first) && is_legal_after("", second) && third == "a1a8",
            "{output}"
        );
    }
}

#[test]
fn end_of_input_stops_only_a_search_that_has_no_limit() {
    for endless in
        ["go infinite", "go", "go ponder wtime 900000 btime 900000", "go depth 99 / quit"]
    {
        assert_eq!(best_moves(&piped(endless)).len(), 1, "{endless}");
    }
    assert!(piped("go depth many").starts_with("info string warning: go has no usable limit"));
    assert!(piped("go depth 12").contains("info depth 12 "));
}

#[test]
fn illegal_search_move_is_passed_over() {
    let output = piped("go depth 3 searchmoves e2e5 h2h3");
    assert_eq!(best_moves(&output), ["h2h3"]);
    assert!(output.contains("\"e2e5\" is illegal"));
}

#[test]
fn finished_game_gives_a_score_and_no_move() {
    assert_eq!(
        piped(&format!("{MATE_IN_ONE} moves a1a8 / go depth 3")),
        "info depth 0 score mate 0\nbestmove (none)\n"
    );
    assert_eq!(
        piped("position fen 7k/5Q2/6K1/8/8/8/8/8 b - - / go depth 3"),
        "info depth 0 score cp 0\nbestmove (none)\n"
    );
}

#[test]
fn very_long_game_gives_a_legal_move() {
    let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(300);
    assert!(is_legal_after(
        "",
        best_moves(&piped(&format!("position startpos moves {moves} / go depth 5")))[0]
    ));
}

#[test]
fn refused_position_is_explained_and_never_replaced_by_the_last() {
    let endless = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for (position, reason) in [
        ("fen 6k1/5ppp/8/8/8/8/8/R7 w - - 0 1", "White has no king"),
        ("startpos moves e2e4 e2e4", "half-move 2: \"e2e4\" is illegal"),
        ("", "the FEN is empty"),
        (&endless, "longer than"),
    ] {
        let output = piped(&format!(
            "{MATE_IN_ONE} / position {position} / go depth 1 / {MATE_IN_ONE} / go depth 1"
        ));
        assert!(output.starts_with("info string error") && output.contains(reason), "{output}");
        assert_eq!(best_moves(&output), ["(none)", "a1a8"]);
    }
}

#[test]
fn repaired_position_is_mentioned_and_searched() {
    let output = piped("position fen 4k3/8/8/8/8/8/8/R3K3 w KQ - 0 1 / go depth 1");
    assert!(output.starts_with("info string warning: castling with h1 is dropped"));
    assert_ne!(best_moves(&output), ["(none)"]);
}

#[test]
fn unusable_option_is_refused_and_the_engine_goes_on() {
    for setting in ["Hash value 33554432", "Hash value 0", "Threads value many", "Colour value red"]
    {
        let output = piped(&format!("setoption name {setting} / {MATE_IN_ONE} / go depth 2"));
        assert!(
            output.starts_with("info string error") && best_moves(&output) == ["a1a8"],
            "{output}"
        );
    }
}

#[test]
fn untidy_commands_are_understood() {
    let output = piped("joho  setoption name multipv value 2\r / please  go  fast depth 1\r");
    assert!(output.contains("multipv 2") && best_moves(&output).len() == 1);
}

#[test]
fn castling_is_written_as_the_chess960_option_says() {
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K - / go depth 1 searchmoves e1h1";
    assert_eq!(best_moves(&piped(castle)), ["e1g1"]);
    let late = castle.replace("/ go", "/ setoption name UCI_Chess960 value true / go");
    assert_eq!(best_moves(&piped(&late)), ["e1h1"]);
    assert_eq!(
        best_moves(&piped(&format!("setoption name UCI_Chess960 value true / {castle}"))),
        ["e1h1"]
    );
}

#[test]
fn debugging_commands_answer_as_scripts_expect() {
    assert!(piped("go perft 3 / isready / quit").ends_with("\nNodes searched: 8902\n\nreadyok\n"));
    assert!(piped("go perft 30 / stop").contains("stopped"));
    assert!(piped("d").contains(&format!("Fen: {}", Position::START.fen())));
}

#[test]
fn random_player_follows_its_seed() {
    let moves = |seed| {
        piped(&format!(
            "setoption name Player value random / setoption name Seed value {seed} / go depth 1"
        ))
    };
    assert_eq!(moves(1), moves(1));
    assert!((2..8).any(|seed| moves(seed) != moves(1)));
}

#[test]
fn book_move_is_played_only_when_asked_for_and_waits_while_pondering() {
    // The start position's Polyglot key, then h2h4 with weight 1.
    let entry = [0x463b_9618_1691_fc9c_u64.to_be_bytes(), [0x03, 0xdf, 0, 1, 0, 0, 0, 0]].concat();
    let folder = tempfile::tempdir().unwrap();
    let [whole, cut] = ["my book.bin", "cut.bin"].map(|name| folder.path().join(name));
    std::fs::write(&whole, &entry).unwrap();
    std::fs::write(&cut, &entry[..9]).unwrap();
    let [whole, cut] =
        [whole, cut].map(|path| format!("setoption name BookFile value {}", path.display()));

    assert_ne!(best_moves(&piped(&format!("{whole} / go depth 4"))), ["h2h4"]);
    let output =
        piped(&format!("setoption name OwnBook value true / {whole} / {cut} / go depth 4"));
    assert!(
        output.starts_with("info string error: BookFile") && best_moves(&output) == ["h2h4"],
        "{output}"
    );

    let mut engine = Live::start();
    let pondering = format!(
        "setoption name OwnBook value true / {whole} / go ponder wtime 500 btime 500 / isready"
    );
    assert!(
        !(engine.ask(&pondering, "readyok") + &engine.ask("isready", "readyok"))
            .contains("bestmove")
    );
    assert_eq!(best_moves(&engine.ask("ponderhit", "bestmove")), ["h2h4"]);
}

const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/syzygy/tests/tables");

fn copy_of_tables() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in std::fs::read_dir(TABLES).unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

#[test]
fn damaged_table_is_named_once_and_the_others_are_used() {
    let folder = copy_of_tables();
    let path = folder.path().join("KPvK.rtbw");
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[1719] ^= 1;
    std::fs::write(&path, bytes).unwrap();
    let output = piped(&format!(
        "setoption name SyzygyPath value {} / position fen 8/8/8/4k3/8/8/8/R6K w - - / go depth 2",
        folder.path().display()
    ));
    assert_eq!(output.matches("KPvK.rtbw is left out: it is damaged").count(), 1, "{output}");
    assert!(output.contains("score cp 20000") && output.contains("tbhits 1"), "{output}");
}

#[test]
fn table_cut_short_while_in_use_is_named_and_the_engine_goes_on() {
    let (folder, mut engine) = (copy_of_tables(), Live::start());
    let set = format!("setoption name SyzygyPath value {} / isready", folder.path().display());
    assert_eq!(engine.ask(&set, "readyok"), "readyok\n");
    std::fs::write(folder.path().join("KRvK.rtbw"), "").unwrap();
    let search = engine.ask("position fen 8/8/8/4k3/8/8/8/R6K w - - / go depth 2", "bestmove");
    assert!(!search.contains("tbhits") && !search.contains("(none)"), "{search}");
    assert!(engine.ask("isready", "readyok").contains("KRvK.rtbw is left out: it changed"));
}

#[test]
fn probe_options_reach_the_search() {
    let has_hits = |option: &str| {
        let search = "position fen 8/8/8/8/3k3r/8/8/RK6 w - - / go depth 6";
        piped(&format!(
            "setoption name SyzygyPath value {TABLES} / setoption name {option} / {search}"
        ))
        .contains("tbhits")
    };
    let options =
        ["SyzygyProbeLimit value 3", "SyzygyProbeLimit value 2", "SyzygyProbeDepth value 99"];
    assert_eq!(options.map(has_hits), [true, false, false]);
}

/// The program, in a gigabyte of address space.
#[cfg(target_os = "linux")]
fn capped(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", &format!("ulimit -v 1048576; exec \"$0\" {arguments}"), BINARY]);
    command.timeout(Duration::from_secs(120));
    command
}

#[test]
#[cfg(target_os = "linux")]
fn fewer_threads_are_granted_when_more_would_not_fit() {
    let set = |(name, value)| format!("setoption name {name} value {value}\ngo depth 2\n");
    let input = [("Threads", 30), ("Hash", 400), ("Threads", 60), ("Threads", 29)].map(set);
    // Or glibc would reserve a varying amount for each thread.
    let run = capped("").env("MALLOC_ARENA_MAX", "1").write_stdin(input.concat()).output();
    let output = String::from_utf8(run.unwrap().stdout).unwrap();
    let errors: Vec<_> = output.lines().filter(|line| line.contains("error")).collect();
    assert!(errors.len() == 1 && errors[0].contains("60 threads"), "{output}");
    assert_eq!(best_moves(&output).len(), input.len());
}

#[test]
#[cfg(target_os = "linux")]
fn settings_beyond_a_memory_cap_are_refused_and_the_engine_goes_on() {
    let set = |name, value| format!("setoption name {name} value {value}\ngo depth 2\n");
    // Each size lies nearer to the cap, so some are granted with little to spare.
    let sizes = (600..1000).step_by(40).map(|size| set("Hash", 1) + &set("Hash", size));
    let input = [set("Threads", 1024), set("Hash", 4096), set("Threads", 40)].concat();
    let input = input + &sizes.collect::<String>();
    let run = capped("").write_stdin(input.clone()).output().unwrap();
    let output = String::from_utf8(run.stdout).unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    assert!(output.contains("error: there is not enough free memory for 1024 threads"), "{output}");
    assert!(output.contains("error: there is not enough free memory for a table of 4096 MB"));
    assert_eq!(best_moves(&output).len(), input.matches("go depth").count());

    let run = capped("analyse --threads 1024 --depth 2").output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&run.stderr).contains("1024 threads"));
}
