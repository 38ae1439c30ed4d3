use std::fs;
use std::io::Write;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::tabiya;

/// A folder with a space in its name, in which commands run.
pub struct Workshop(tempfile::TempDir);

impl Workshop {
    pub fn new() -> Workshop {
        Workshop(tempfile::Builder::new().prefix("my nets").tempdir().unwrap())
    }

    pub fn with_games() -> Workshop {
        let workshop = Workshop::new();
        let made = workshop.json("train data --out a.games --positions 3000 --nodes 20 --seed 0");
        assert!(made["positions"].as_u64().unwrap() >= 3000);
        workshop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The stdout and the stderr of a command that exits with `status`.
    pub fn run(&self, line: &str, input: &str, status: i32) -> [String; 2] {
        let mut command = tabiya(&line.split_whitespace().collect::<Vec<_>>());
        let run = command.current_dir(self.0.path()).write_stdin(input).assert().code(status);
        [&run.get_output().stdout, &run.get_output().stderr]
            .map(|bytes| String::from_utf8(bytes.clone()).unwrap())
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), "", 0)[0]).unwrap()
    }

    pub fn stderr(&self, line: &str, status: i32) -> String {
        self.run(line, "", status)[1].clone()
    }
}

#[test]
fn playouts_need_games_to_start_from() {
    let shop = Workshop::with_games();
    let made = shop.json("train data --out b.games --playouts-from a.games --positions 2000");
    assert!(made["positions"].as_u64().unwrap() >= 2000);
    shop.stderr("train data --out c.games --playouts-from a.games --nodes 50", 2);
    fs::write(shop.path("empty.games"), "").unwrap();
    let message = shop.stderr("train data --out c.games --playouts-from empty.games", 1);
    assert!(message.contains("empty.games has no level position"), "{message}");
    assert!(!shop.path("c.games").exists());
}

#[test]
fn games_become_weights_despite_a_torn_end() {
    let shop = Workshop::with_games();
    let bytes = fs::read(shop.path("a.games")).unwrap();
    fs::write(shop.path("a.games"), &bytes[..bytes.len() - 9]).unwrap();
    assert!(shop.stderr("train classical a.games --out w.rs --epochs 3", 0).contains("at offset"));
    assert!(
        fs::read_to_string(shop.path("w.rs")).unwrap().contains("BISHOP_PAIR in MinorPieces = [(")
    );

    assert!(shop.stderr("train classical a.games --out a.games", 2).contains(".rs"));
    assert!(
        shop.stderr("train classical w.rs --out w.rs", 1).contains("not a file of self-play games")
    );
}

#[test]
fn games_become_a_weight_of_danger_for_each_fact() {
    let shop = Workshop::with_games();
    let report = shop.json("train danger a.games --out d.rs --positions 1000");
    assert!(report["positions"].as_u64() >= Some(1_000));
    let source = fs::read_to_string(shop.path("d.rs")).unwrap();
    assert_eq!(source.split_once("= [").unwrap().1.matches(',').count(), tabiya_nnue::Facts::COUNT);
    assert!(shop.stderr("train danger a.games --out d.rs --positions 1", 1).contains("too few"));
    assert_eq!(fs::read_to_string(shop.path("d.rs")).unwrap(), source);
}

#[test]
fn compressed_games_that_are_cut_short_are_used_as_far_as_they_go() {
    let shop = Workshop::with_games();
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&fs::read(shop.path("a.games")).unwrap()).unwrap();
    let packed = packer.finish().unwrap();
    fs::write(shop.path("a.gz"), &packed[..packed.len() - 200]).unwrap();
    let messages = shop.stderr("train nnue a.gz a.gz --out a.nnue --width 32 --epochs 1", 0);
    assert!(messages.contains("after offset") && messages.contains("named twice"), "{messages}");
}

#[test]
fn games_become_a_network_that_plays_games() {
    let shop = Workshop::with_games();
    let report = shop.json("train nnue a.games --out a.nnue --width 32 --epochs 4 --batch 64");
    let loss = |epoch: usize| report["history"][epoch]["training"].as_f64().unwrap();
    assert!(loss(3) < loss(0));
    assert!(fs::read_to_string(shop.path("a.nnue.svg")).unwrap().contains("Held out"));
    assert_ne!(shop.json("eval --eval-file a.nnue")["network"], shop.json("eval")["network"]);
    assert_eq!(shop.json("eval --eval-file shipped"), shop.json("eval"));

    let result = shop.json(
        "match --engine self option.EvalFile=a.nnue --engine self option.Player=random \
         option.Seed=1 --each depth=3 --rounds 2 --seed 1",
    );
    assert!(result["wins"].as_u64().unwrap() >= 3, "{result}");
}

#[test]
fn default_settings_train_on_more_than_a_full_batch() {
    let shop = Workshop::new();
    shop.json("train data --out a.games --player classical --positions 40000 --nodes 1 --seed 0");
    let report = shop.json("train nnue a.games --out a.nnue --epochs 1");
    let batch = tabiya_train::nnue::Settings::default().batch;
    assert!(report["positions"].as_u64().unwrap() > batch as u64, "{report}");
    assert!(report["history"][0]["held_out"].as_f64().unwrap() > 0.0, "{report}");
}

#[test]
fn network_that_cannot_be_loaded_stops_a_match_before_its_first_game() {
    let shop = Workshop::new();
    fs::write(shop.path("cut.nnue"), "half a network").unwrap();
    for file in ["missing.nnue", "cut.nnue"] {
        let line = format!("match --engine self option.EvalFile={file} --engine self --depth 1");
        let [report, message] = shop.run(&format!("{line} --rounds 1"), "", 1);
        assert!(report.is_empty() && message.contains(file), "{report}{message}");
    }
}

#[test]
fn training_resumes_after_its_games_have_grown_and_replaces_nothing_unasked() {
    let shop = Workshop::with_games();
    let train = "train nnue a.games --out a.nnue --width 32 --epochs 1";
    assert!(shop.stderr(&format!("{train} --resume"), 1).contains("no a.nnue.checkpoint"));
    let first = shop.json(train);
    assert!(shop.stderr(train, 1).contains("--resume"));
    assert!(shop.stderr(&format!("{train} --resume --seed 9"), 1).contains("other settings"));

    shop.json("train data --out a.games --positions 3500 --nodes 20 --seed 0");
    fs::rename(shop.path("a.nnue"), shop.path("old.nnue")).unwrap();
    assert_eq!(shop.json(&format!("{train} --resume"))["positions"], first["positions"]);
    assert_eq!(fs::read(shop.path("a.nnue")).unwrap(), fs::read(shop.path("old.nnue")).unwrap());
    assert!(
        shop.stderr(&format!("{train} --resume --start old.nnue"), 1).contains("other settings")
    );
    assert!(
        shop.stderr("train nnue a.games --out b.nnue --width 48", 2).contains("multiple of 32")
    );
    assert!(shop.stderr("train nnue a.games --out none/b.nnue", 1).contains("cannot write"));
}

#[test]
fn finishing_gives_the_same_network_on_any_threads_and_replaces_nothing() {
    let shop = Workshop::with_games();
    shop.json("train nnue a.games --out a.nnue --width 32 --epochs 1");
    shop.json("train data --out quick.games --positions 1000 --nodes 1 --seed 9");
    let finish = "train finish a.games --shallow quick.games --start a.nnue";
    let report = shop.json(&format!("{finish} --out b.nnue --threads 1"));
    assert!(report["error_after"].as_f64() < report["error_before"].as_f64(), "{report}");
    shop.json(&format!("{finish} --out c.nnue --threads 3"));
    assert!(shop.stderr(&format!("{finish} --out a.nnue"), 1).contains("a.nnue exists"));
    let [a, b, c] = ["a.nnue", "b.nnue", "c.nnue"].map(|it| fs::read(shop.path(it)).unwrap());
    assert!(a != b && b == c);

    fs::write(shop.path("empty.games"), "").unwrap();
    let no_deep = "train finish empty.games --shallow a.games --start a.nnue --out d.nnue";
    assert!(shop.stderr(no_deep, 1).contains("too few deep games"));
    let deep_alone = shop.json("train finish a.games --start a.nnue --out d.nnue");
    assert!(deep_alone["positions"].as_u64() < report["positions"].as_u64());
}

#[test]
fn exported_positions_train_the_same_network_in_either_format() {
    let shop = Workshop::with_games();
    let exported = shop.json("train export a.games --out a.txt");
    assert_eq!(shop.json("train export a.games --out a.bullet"), exported);
    assert_eq!(
        fs::read(shop.path("a.bullet")).unwrap().len() as u64,
        32 * exported["positions"].as_u64().unwrap()
    );
    assert!(shop.stderr("train export a.games --out a.txt", 1).contains("a.txt exists"));
    assert!(shop.stderr("train export a.games --out a.csv", 2).contains("give --format"));

    let text = fs::read_to_string(shop.path("a.txt")).unwrap();
    fs::write(shop.path("a.txt"), text + &"8/8/8/8/8/8/8/8 w | 0 | 0.5\n".repeat(30)).unwrap();
    let messages = shop.stderr("train nnue a.txt --out text.nnue --width 32 --epochs 1", 0);
    let line = exported["positions"].as_u64().unwrap() + 1;
    assert!(messages.contains(&format!("a.txt: line {line}: ")), "{messages}");
    assert!(messages.contains("30 faults in all") && messages.lines().count() < 25);
    let report = shop.json("train nnue a.bullet --out bullet.nnue --width 32 --epochs 1");
    assert_eq!(report["positions"], exported["positions"]);
    let loss = |line: &str| shop.json(line)["held_out_loss"].as_f64().unwrap();
    let of_text = loss("train nnue a.txt --out text.nnue --width 32 --epochs 1 --resume");
    assert!((of_text / report["held_out_loss"].as_f64().unwrap() - 1.0).abs() < 1e-4);
}

#[test]
fn checkpoint_of_version_1_is_resumed_by_the_command_that_made_it() {
    let description = br#"{"settings":{"width":32,"buckets":1,"facts":true,"epochs":2,"batch":16,
        "learning_rate":0.00001,"weight_decay":0.01,"result_weight":0.1,"seed":1},"start":null,
        "origin":{"games":[5],"checksum":2847355692},"sigmoid":{"slope":0.01},"steps":19,
        "history":[{"training":0.12,"held_out":0.9}]}"#;
    let parameters = tabiya_nnue::Shape::new(32, 1).unwrap().with_facts().parameters();
    let mut arrays = vec![0.0_f32; 3 * parameters];
    // The output's bias is a pawn.
    arrays[parameters - 1] = 0.25;
    let mut bytes =
        [&b"TbT\x01"[..], &(description.len() as u32).to_le_bytes(), description].concat();
    bytes.extend(arrays.into_iter().flat_map(f32::to_le_bytes));
    let mut checksum = flate2::Crc::new();
    checksum.update(&bytes);
    bytes.extend(checksum.sum().to_le_bytes());

    let shop = Workshop::new();
    fs::write(shop.path("a.games"), include_bytes!("version_1/a.games")).unwrap();
    fs::write(shop.path("a.nnue.checkpoint"), bytes).unwrap();
    let flags = "--width 32 --epochs 2 --batch 16 --learning-rate 0.00001 --resume";
    let history = &shop.json(&format!("train nnue a.games --out a.nnue {flags}"))["history"];
    assert_eq!((&history[0]["training"], history[1].is_object()), (&0.12.into(), true));
    assert!(
        (99..=101).contains(&shop.json("eval --eval-file a.nnue")["network"].as_i64().unwrap())
    );
}

#[test]
fn refused_network_leaves_the_current_one_in_place() {
    let shop = Workshop::new();
    shop.json("train evolve --out e.nnue --generations 1 --population 8 --games 2");
    fs::write(shop.path("cut.nnue"), &fs::read(shop.path("e.nnue")).unwrap()[..999]).unwrap();
    let dialogue = |files: &[&str]| {
        let options = files.iter().map(|file| format!("setoption name EvalFile value {file}\n"));
        shop.run("", &(options.collect::<String>() + "go depth 4\n"), 0)[0].clone()
    };
    let verdict = |files: &[&str]| {
        let output = dialogue(files);
        output.rsplit_once(" score ").unwrap().1.split(" nps").next().unwrap().to_owned()
    };
    assert!(dialogue(&["cut.nnue"]).contains("error: EvalFile cut.nnue: the network is cut short"));
    assert_eq!(verdict(&["e.nnue", "cut.nnue", "missing.nnue"]), verdict(&["e.nnue"]));
    assert_ne!(verdict(&["e.nnue"]), verdict(&[]));
    assert_eq!(verdict(&["e.nnue", "<empty>"]), verdict(&[]));
}

#[test]
fn evolution_goes_on_where_it_stopped() {
    let shop = Workshop::new();
    let evolve = "train evolve --out e.nnue --population 8 --games 2";
    fs::write(shop.path("e.first.nnue"), "mine").unwrap();
    assert!(shop.stderr(evolve, 1).contains("e.first.nnue exists"));
    fs::remove_file(shop.path("e.first.nnue")).unwrap();
    let first = shop.json(&format!("{evolve} --generations 1"));
    assert_eq!(
        fs::read(shop.path("e.first.nnue")).unwrap(),
        fs::read(shop.path("e.nnue")).unwrap()
    );
    let second = shop.json(&format!("{evolve} --generations 2 --resume"));
    assert_eq!((&second["generations"], &second["history"][0]), (&2.into(), &first["history"][0]));
}

#[test]
fn tuning_refuses_what_it_cannot_tune() {
    let shop = Workshop::new();
    for (request, cause) in [
        ("Nothing", "no such numeric option"),
        ("Player", "not a number"),
        ("Hash=5,0,9", "takes only 1 to"),
        ("Hash=5,6,9", "start must lie in the range"),
        ("Hash=5", "START,MIN,MAX"),
    ] {
        let message = shop.stderr(&format!("train spsa --out t.json --tune {request}"), 2);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn tuning_moves_an_option_toward_its_stronger_values() {
    let shop = Workshop::new();
    let tune = "train spsa --engine self option.UCI_LimitStrength=true option.Seed=1 --each nodes=100000 \
                --tune UCI_Elo=700,400,1200,300 --games 16 --rate 0.05 --out t.json";
    let report = shop.json(&format!("{tune} --seed 1"));
    assert!(report["values"]["UCI_Elo"].as_i64().unwrap() > 780, "{report}");
    assert_eq!(shop.json(&format!("{tune} --resume")), report);
    assert!(shop.stderr(&format!("{tune} --resume --seed 2"), 1).contains("other settings"));
}

#[cfg(feature = "tune")]
#[test]
fn tune_feature_offers_parameters_that_change_the_search() {
    let nodes = |options: &str| {
        let [output, _] = Workshop::new().run("", &format!("{options}go depth 8\n"), 0);
        output.rsplit_once(" nodes ").unwrap().1.split(' ').next().unwrap().to_owned()
    };
    assert_ne!(nodes("setoption name reduction_base value 1000\n"), nodes(""));
}
