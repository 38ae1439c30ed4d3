use std::fs;
use std::path::PathBuf;

use tabiya_arena::{BookFile, Contest, Host, Match, Output, PgnReading, Report, Settings, Worker};
use tabiya_chess::pgn::Reader;

use crate::support::{finish, play, puppet, settings};

struct Saved {
    _folder: tempfile::TempDir,
    output: Output,
    state: PathBuf,
    settings: Settings,
}

impl Saved {
    fn new() -> Saved {
        let folder = tempfile::tempdir().unwrap();
        let output = Output::new(folder.path().join("my games.pgn"));
        let state = folder.path().join("my games.pgn.state");
        Saved { _folder: folder, output, state, settings: settings(&["a", "b"], 3) }
    }

    fn open(&self, resume: bool) -> Result<Match, String> {
        let mut output = self.output.clone();
        output.resume = resume;
        Match::saved(self.settings.clone(), &Host::default(), &output).map_err(|it| it.to_string())
    }

    /// Plays some pairs, and gives the state and the PGN after each, and before the first.
    fn begin(&self, pairs: u64) -> Vec<[Vec<u8>; 2]> {
        let (mut contest, mut worker) = (self.open(false).unwrap(), Worker::new(&Host::default()));
        let mut stages = vec![self.files()];
        for index in 0..pairs {
            contest.record(worker.play(contest.unit(index)).unwrap()).unwrap();
            stages.push(self.files());
        }
        stages
    }

    fn files(&self) -> [Vec<u8>; 2] {
        [&self.state, &self.output.path].map(|path| fs::read(path).unwrap())
    }

    fn write(&self, state: &[u8], pgn: &[u8]) {
        fs::write(&self.state, state).unwrap();
        fs::write(&self.output.path, pgn).unwrap();
    }

    fn report(&self) -> Report {
        Report::of_pgn(&self.files()[1][..], &self.output.path, &PgnReading::default()).unwrap()
    }

    fn assert_refused(&self, resume: bool, problem: &str) {
        let before = self.files();
        let error = self.open(resume).unwrap_err();
        assert!(error.contains(problem), "{error}");
        assert!(before == self.files());
    }
}

tests! {
    fn stop_in_the_middle_of_any_write_leaves_every_game_once() {
        let saved = Saved::new();
        let whole = play(saved.settings.clone());
        let [[head, _], [state, pgn], [next_state, next_pgn]] = &saved.begin(2)[..] else { panic!() };
        for (state, pgn, done) in [
            (&head[..0], &pgn[..0], 0),
            (&head[..head.len() - 1], &pgn[..0], 0),
            (&next_state[..state.len() + 9], &pgn[..], 1),
            (&next_state[..next_state.len() - 1], &pgn[..], 1),
            (&next_state[..], &pgn[..], 1),
            (&next_state[..], &next_pgn[..pgn.len() + 300], 1),
            (&next_state[..], &next_pgn[..next_pgn.len() - 1], 1),
            (&next_state[..], &next_pgn[..], 2),
        ] {
            saved.write(state, pgn);
            let resumed = saved.open(true).unwrap();
            assert_eq!(resumed.remaining(), done..3);
            assert_eq!(finish(resumed, 2), whole);
            assert_eq!(saved.report(), whole);
            assert!(saved.open(true).unwrap().remaining().is_empty());
        }
    }

    fn changed_setting_is_refused_by_name() {
        let mut saved = Saved::new();
        saved.begin(1);
        saved.settings.engines[1].limits.depth = 2.try_into().ok();
        saved.assert_refused(true, "engines.2.limits.depth was 1 and is now 2");
    }

    fn changed_network_or_wrapped_program_is_refused_but_a_log_may_grow() {
        for (flag, name, start, is_part) in [
            ("", "my weights.nnue", "", true),
            ("--net=", "weights.ONNX", "", true),
            ("", "engine-1.2", "\x7fELF", true),
            ("", "engine", "#!/bin/sh", true),
            ("--log=", "engine.log", "uciok", false),
        ] {
            let mut saved = Saved::new();
            let file = saved.state.with_file_name(name);
            fs::write(&file, format!("{start} old")).unwrap();
            saved.settings.engines[1].arguments = format!("\"{flag}{}\"", file.display());
            saved.begin(1);
            fs::write(&file, format!("{start} new")).unwrap();
            if is_part {
                saved.assert_refused(true, r#"the binary or files of "b" changed"#);
            } else {
                saved.open(true).unwrap();
            }
        }
    }

    fn state_that_is_older_than_the_pgn_is_refused() {
        let saved = Saved::new();
        let [[head, _], [state, _], [_, pgn]] = &saved.begin(2)[..] else { panic!() };
        for older in [head, state] {
            saved.write(older, pgn);
            saved.assert_refused(true, "has been changed");
        }
    }

    fn changed_book_is_refused() {
        let mut saved = Saved::new();
        let book = saved.state.with_file_name("book.pgn");
        fs::write(&book, "1. e4 *").unwrap();
        saved.settings.book = Some(BookFile::new(&book));
        saved.begin(1);
        fs::write(&book, "1. d4 *").unwrap();
        saved.assert_refused(true, "the openings changed");
    }

    fn edited_or_damaged_files_are_refused_and_left_alone() {
        let saved = Saved::new();
        let [state, pgn] = saved.begin(1).pop().unwrap();
        let replaced = |bytes: &[u8], old, new| str::from_utf8(bytes).unwrap().replacen(old, new, 1);
        saved.write(&state, replaced(&pgn, "{book}", "{mine}").as_bytes());
        saved.assert_refused(true, "has been changed");
        saved.write(&state, b"1. e4 {My own game.} *");
        saved.assert_refused(true, "has been changed");
        saved.write(replaced(&state, "\"format\":1", "\"format\":2").as_bytes(), &pgn);
        saved.assert_refused(true, "its format is 2");
        saved.write(replaced(&state, "\"start\"", "?").as_bytes(), &pgn);
        saved.assert_refused(true, "line 2 is damaged");
    }

    fn second_run_on_the_same_output_is_refused() {
        let saved = Saved::new();
        let first = saved.open(false).unwrap();
        assert!(saved.open(true).unwrap_err().ends_with("another match is writing to it"));
        finish(first, 1);
        saved.assert_refused(false, "go on with --resume");
    }

    fn someones_games_are_only_ever_appended_to() {
        let mut saved = Saved::new();
        let theirs = "[White \"a\"]\n[Black \"c\"]\n\n1. e4 1-0";
        fs::write(&saved.output.path, theirs).unwrap();
        for resume in [false, true] {
            assert!(saved.open(resume).unwrap_err().contains("is not empty"));
        }
        assert!(!saved.state.exists());
        saved.output.append = true;
        saved.begin(1);
        assert_eq!(finish(saved.open(true).unwrap(), 1).games, 6);
        assert!(saved.files()[1].starts_with(format!("{theirs}\n\n[Event").as_bytes()));
        assert_eq!(saved.report().games, 7);
    }

    fn names_stay_text_in_tags() {
        let mut saved = Saved::new();
        saved.settings.engines[0].name = "x\"]\n[Result \"1-0\"] \\".into();
        let [_, pgn] = saved.begin(1).pop().unwrap();
        let mut reader = Reader::new(&pgn[..]);
        let game = reader.next_game().unwrap().unwrap();
        assert_eq!(game.tag("White").unwrap(), "x\"] [Result \"1-0\"] \\");
        assert_eq!(game.tag("Result").unwrap(), "1/2-1/2");
    }

    fn twins_with_a_long_name_are_told_apart_in_the_pgn() {
        let mut saved = Saved::new();
        saved.settings.engines = vec![puppet("", &format!("name={}", "x".repeat(120))); 2];
        assert_eq!(finish(saved.open(false).unwrap(), 1), saved.report());
    }

    fn resumed_match_may_have_more_rounds() {
        let mut saved = Saved::new();
        let book = saved.state.with_file_name("book.pgn");
        fs::write(&book, "1. e4 *\n1. d4 *\n1. c4 *\n1. f4 *\n1. b3 *\n").unwrap();
        saved.settings.book.insert(BookFile::new(&book)).shuffle = true;
        saved.begin(3);
        for rounds in [4, 6] {
            saved.settings.rounds = rounds;
            assert_eq!(saved.open(true).map(|it| finish(it, 1).first), Ok(play(saved.settings.clone()).first));
            assert_eq!(saved.report().games, 2 * rounds);
        }
        saved.settings.rounds = 2;
        saved.assert_refused(true, "rounds was 3 and is now 2");
    }

    fn stop_in_the_middle_of_a_compressed_pair_is_mended() {
        let mut saved = Saved::new();
        saved.output.path.add_extension("gz");
        saved.state = saved.output.state_path();
        let [_, [_, pgn], [state, next_pgn]] = &saved.begin(2)[..] else { panic!() };
        for length in [pgn.len() + 1, next_pgn.len() - 1] {
            saved.write(state, &next_pgn[..length]);
            assert_eq!(saved.open(true).unwrap().remaining(), 1..3);
            assert_eq!(&saved.files()[1], pgn);
        }
    }
}
