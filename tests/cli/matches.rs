use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tabiya_chess::pgn::Reader;

use crate::support::{BINARY, json, stderr, stdout, tabiya};

const QUICK: &str = "match --engine self name=A depth=2 --engine self name=B depth=1 --maxmoves 10";

fn words<'a>(parts: &[&'a str]) -> Vec<&'a str> {
    parts.iter().flat_map(|part| part.split(' ')).collect()
}

/// Each game's round and White.
fn games_in(path: &Path) -> Vec<[String; 2]> {
    let (mut reader, mut games) = (Reader::new(fs::File::open(path).unwrap()), Vec::new());
    while let Some(game) = reader.next_game() {
        let game = game.unwrap();
        game.check().unwrap();
        games.push(["Round", "White"].map(|tag| game.tag(tag).unwrap().into_owned()));
    }
    games
}

/// Starts a match in `folder`, and returns once it has counted some more games.
fn under_way(folder: &Path, arguments: &[&str]) -> Child {
    let mut command = Command::new(BINARY);
    command.args(arguments).args(["--ratinginterval", "2"]).current_dir(folder);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("After"));
    child
}

fn json_in(folder: &Path, arguments: &[&str]) -> Value {
    let run = tabiya(arguments).arg("--json").current_dir(folder).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

#[test]
fn fastchess_command_line_can_be_pasted() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book.epd"), "4k3/pp6/8/8/8/8/PP6/4K3 w - -\n").unwrap();
    let line = "match -engine cmd=self name=New -engine cmd=self name=Old restart=on \
        -each proto=uci tc=600+1 plies=2 timemargin=100 option.Hash=1 -rounds 3 -repeat -games 2 \
        -concurrency 2 -openings file=book.epd format=epd order=random -srand 7 -recover \
        -sprt elo0=-3 elo1=1 alpha=0.05 beta=0.1 model=logistic -draw movenumber=4 movecount=2 \
        score=500 -resign movecount=3 score=600 twosided=true -maxmoves 20 -tournament roundrobin \
        -variant standard -ratinginterval 2 -report penta=true -pgnout file=out.pgn nodes=true \
        -log file=log.txt level=trace engine=true -event Test -chart chart.svg \
        -output format=cutechess -scoreinterval 5 -autosaveinterval 0 -show-latency -testEnv \
        -crc32 pgn=true -force-concurrency -config outname=saved.json";
    let run = tabiya(&words(&[line])).current_dir(&folder).assert().success();
    let messages = String::from_utf8_lossy(&run.get_output().stderr);
    for part in ["Up to 6 games", "[-3, 1] in logistic Elo", "openings wrap", "After 6 games"] {
        assert!(messages.contains(part), "{part} is not in {messages}");
    }
    assert!(run.get_output().stdout.starts_with(b"New vs Old\nGames    6: "));
    assert_eq!(games_in(&folder.path().join("out.pgn")).len(), 6);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("log.txt").contains("< go wtime 601000 btime 601000 winc 1000 binc 1000 depth 2"));
    assert!(read("chart.svg").contains("New vs Old"));
}

#[test]
fn games_are_rounds_times_games() {
    for (flags, games) in [
        ("-rounds 2 -repeat", 4),
        ("-games 6 -repeat 2", 6),
        ("-games 4 -rounds 2", 8),
        ("-games 2", 2),
        ("-games 2 -concurrency 0", 2),
        ("-games 2 -concurrency -1", 2),
        ("-games 2 -each tc=infinite -debug all", 2),
        ("-games 1 -rounds 3", 3),
        ("-rounds 1 -tournament round-robin -engine self depth=1", 6),
        ("-rounds 1 -tournament gauntlet -engine self depth=1", 4),
    ] {
        assert_eq!(json(&words(&[QUICK, flags]))["games"], games, "{flags}");
    }
}

#[test]
fn json_has_the_promised_keys_and_a_pgn_gives_the_same_report() {
    let folder = tempfile::tempdir().unwrap();
    let flags =
        "--rounds 4 --seed 1 --sprt --variant fischerandom --resign score=50 --pgnout a.pgn fi";
    let played = json_in(folder.path(), &words(&[QUICK, flags]));
    for key in ["wins", "draws", "losses", "pentanomial", "elo", "elo_error"] {
        assert!(played.get(key).is_some(), "{key}");
    }
    assert_eq!(json_in(folder.path(), &words(&["match --pgnin a.pgn --sprt"])), played);
}

#[test]
fn wrong_usage_is_named_and_exits_with_two() {
    for (flags, problem) in [
        ("-noswap", "-noswap"),
        ("-config file=config.json", "--resume goes on"),
        ("-use-affinity 3-1", "3,5,7-11"),
        ("-each book=a.bin", "--each does not take \"book=a.bin\""),
        ("-each proto=xboard", "proto must be uci"),
        ("-each tc=fast", "tc must be a clock such as"),
        ("-each tc=9999999:0", "tc must be a clock such as"),
        ("-each tc=1 st=1", "give only one"),
        ("-each depth=0", "depth must be a whole number from 1"),
        ("-engine self tc=inf", "has no limit"),
        ("-engine self name=A", "two engines are named \"A\""),
        ("-engine self -sprt", "an SPRT compares two engines"),
        ("-sprt elo0=5 elo1=0", "must be below"),
        ("-games 3", "1 or even"),
        ("-variant duck", "standard and chess960"),
        ("-resign movecount=3", "needs score="),
        ("-chart games.pgn", ".svg"),
        ("-pgnout a.pgn -log ./a.pgn", "named twice"),
        ("-pgnout a.pgn -log src/../a.pgn", "named twice"),
        ("-pgnout a.pgn -log a.pgn.state", "the games' state and the log"),
        ("-pgnout a.svg -chart a.svg", "the games and the chart"),
        ("--resume", "--pgnout"),
    ] {
        let message = stderr(&words(&[QUICK, flags]), 2);
        assert!(message.contains(problem), "{flags}: {message}");
    }
    assert!(stderr(&["match", "--engine", "self"], 2).contains("two engines"));
    assert!(stdout(&["match", "-help"]).contains("Examples:"));
}

#[test]
fn missing_engine_or_option_fails_before_any_file_is_made() {
    let folder = tempfile::tempdir().unwrap();
    for engine in ["./missing", "self option.Nonsense=1"] {
        let arguments = words(&["match -pgnout a.pgn -engine self -engine", engine]);
        tabiya(&arguments).current_dir(&folder).assert().code(1);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn killed_match_resumes_with_every_game_once() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = words(&[QUICK, "--rounds 30 --concurrency 2 --pgnout a.pgn --resume"]);
    for _ in 0..3 {
        let mut child = under_way(folder.path(), &arguments);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let resumed = json_in(folder.path(), &arguments);
    let games = games_in(&folder.path().join("a.pgn"));
    assert_eq!((games.len(), games.iter().collect::<HashSet<_>>().len()), (60, 60));
    assert_eq!(json_in(folder.path(), &words(&["match --pgnin a.pgn"])), resumed);
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_results_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let child =
        under_way(folder.path(), &words(&[QUICK, "--rounds 1000000 --pgnout a.pgn --json"]));
    let signal = Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status();
    assert!(signal.unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("--resume"));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["games"], games_in(&folder.path().join("a.pgn")).len());
    assert_eq!(report["endings"].get("crash"), None);
}

#[cfg(unix)]
#[test]
fn changed_binary_is_not_resumed() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["match", "-engine", "self", "-engine", "cmd=my engine", "-depth", "1"];
    let arguments =
        [&arguments[..], &words(&["-rounds 1 -maxmoves 5 -pgnout a.pgn --resume"])].concat();
    let run = |version| {
        let path = folder.path().join("my engine");
        fs::write(&path, format!("#!/bin/sh\n# {version}\nexec '{BINARY}'\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        tabiya(&arguments).current_dir(&folder).assert()
    };
    run(1).success();
    run(1).success();
    assert!(String::from_utf8_lossy(&run(2).code(1).get_output().stderr).contains("binary"));
}

#[test]
fn rate_names_a_missing_opponent() {
    let message = stderr(&["rate", "--opponent", "./missing"], 1);
    assert!(message.contains("\"./missing\" is not found"), "{message}");
}

#[cfg(unix)]
#[test]
fn hung_engine_does_not_outlive_a_runner_that_is_killed() {
    // It shows that it lives by holding a pipe open, and hangs once it is asked to move.
    let engine = "while read line; do case $line in uci) echo uciok;; isready) echo readyok;; \
        go*) exec sleep 600 3>alive;; quit) exit;; esac; done";
    for signal in ["HUP", "KILL"] {
        let folder = tempfile::tempdir().unwrap();
        let alive = folder.path().join("alive");
        assert!(Command::new("mkfifo").arg(&alive).status().unwrap().success());
        fs::write(folder.path().join("engine"), engine).unwrap();
        let mut runner = Command::new(BINARY);
        runner.args(words(&["match -engine sh args=engine -engine self -each st=600"]));
        let mut runner = runner.current_dir(&folder).stderr(Stdio::null()).spawn().unwrap();
        let alive = fs::File::open(alive).unwrap();
        let kill = format!("kill -{signal} {}", runner.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        // Under `nohup`, the first has done nothing.
        runner.kill().unwrap();
        runner.wait().unwrap();
        let (ended, wait) = std::sync::mpsc::channel();
        std::thread::spawn(move || ended.send(std::io::read_to_string(alive)));
        wait.recv_timeout(std::time::Duration::from_secs(60)).unwrap().unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn engines_are_pinned_to_a_cpu() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("grep Cpus_allowed_list /proc/$$/status > cpus; exec '{BINARY}'");
    fs::write(folder.path().join("engine"), script).unwrap();
    let flags = "match -engine sh args=engine -engine self -depth 1 -rounds 1 -maxmoves 2";
    json_in(folder.path(), &words(&[flags, "-use-affinity"]));
    let cpus = fs::read_to_string(folder.path().join("cpus")).unwrap();
    assert!(cpus.split_whitespace().last().unwrap().parse::<u32>().is_ok(), "{cpus}");
    let message = stderr(&words(&[QUICK, "-use-affinity -concurrency 1000"]), 2);
    assert!(message.contains("cannot be pinned"), "{message}");
}

#[test]
fn every_notation_is_read_back() {
    for variant in ["standard", "chess960", "capablanca"] {
        let folder = tempfile::tempdir().unwrap();
        for notation in ["lan", "uci"] {
            let flags =
                format!("-rounds 1 -variant {variant} -pgnout {notation} notation={notation}");
            let played = json_in(folder.path(), &words(&[QUICK, &flags]));
            assert_eq!(json_in(folder.path(), &["match", "-pgnin", notation]), played);
        }
    }
}

#[test]
fn tablebases_adjudicate_as_far_as_they_are_asked_to() {
    let folder = tempfile::tempdir().unwrap();
    let tables = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/syzygy/tests/tables");
    let (won, drawn) = ("8/8/8/3k4/8/8/8/R3K3 w - - 0 1", "k7/8/8/8/8/8/P7/7K w - - 0 1");
    let too_late = &*won.replace("0 1", "90 80");
    for (fen, flags, ending) in [
        (won, "-tbpieces 0", "White wins by tablebase"),
        (won, "-tbpieces 2", "at the limit"),
        (won, "-tbadjudicate DRAW", "at the limit"),
        (drawn, "-tbadjudicate BOTH", "Draw by tablebase"),
        (drawn, "-tbadjudicate WIN_LOSS", "at the limit"),
        (too_late, "-tbpieces 3", "Draw by tablebase"),
        (too_late, "-tbignore50", "White wins by tablebase"),
    ] {
        fs::write(folder.path().join("book.epd"), fen).unwrap();
        let line =
            words(&[QUICK, "-games 1 -maxmoves 1 -openings book.epd -pgnout a append", flags]);
        json_in(folder.path(), &[&line[..], &["-tb", tables]].concat());
        let games = fs::read_to_string(folder.path().join("a")).unwrap().replace('\n', " ");
        assert!(games.rsplit("[Event").next().unwrap().contains(ending), "{fen} {flags}: {games}");
    }
    assert!(stderr(&words(&[QUICK, "-tb /missing"]), 1).contains("/missing"));
}
