//! The training loop, with stops and faults at every stage.

use std::cell::Cell;
use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use tabiya_chess::{Color, Position};
use tabiya_nnue::Network;
use tabiya_train::data::{Reader, Record};
use tabiya_train::nnue::Weights;
use tabiya_train::training_loop::{Error, Event, Generation, Host, Loop, Outcome, Settings, Start};

/// Interrupts the loop at an event.
#[derive(Debug)]
struct Stopper(fn(Event<'_>) -> bool, Cell<bool>);

impl Host for Stopper {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(fs::File::open(path)?))
    }

    fn tell(&self, event: Event<'_>) {
        self.1.set(self.1.get() || self.0(event));
    }

    fn is_interrupted(&self) -> bool {
        self.1.get()
    }
}

fn settings(generations: u32) -> Settings {
    let mut settings = Settings::default();
    (settings.generations, settings.positions) = (Some(generations), Some(12_000));
    (settings.nodes, settings.width) = (Some(20), Some(32));
    settings
}

fn open(
    folder: &Path,
    settings: Settings,
    stop: fn(Event<'_>) -> bool,
) -> Result<Loop<Stopper>, Error> {
    Loop::open(folder, Some(Start::Random), settings, Stopper(stop, Cell::default()))
}

fn run(folder: &Path, settings: Settings, stop: fn(Event<'_>) -> bool) -> Loop<Stopper> {
    let mut training_loop = open(folder, settings, stop).unwrap();
    training_loop.run(1).unwrap();
    training_loop
}

fn network(folder: &Path, name: &str) -> Network {
    Network::open(folder.join(name)).unwrap()
}

#[test]
fn loop_that_is_stopped_in_each_phase_promotes_what_an_unbroken_one_does() {
    let [unbroken, broken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let whole = run(unbroken.path(), settings(1), |_| false);
    let (generation, (_, seconds)) = (&whole.generations()[0], whole.totals());
    assert_eq!(generation.outcome, Outcome::Promoted, "{generation}");
    assert!(seconds.testing < (seconds.playing + seconds.training) / 4.0);

    let stops: [fn(Event<'_>) -> bool; 3] = [
        |event| matches!(event, Event::Playing { done: 3_000.., .. }),
        |event| matches!(event, Event::Training { done, total, .. } if 4 * done > 3 * total),
        |event| matches!(event, Event::Testing { .. }),
    ];
    for stop in stops {
        assert!(run(broken.path(), settings(1), stop).generations().is_empty());
        assert_eq!(
            network(broken.path(), "best.nnue"),
            network(broken.path(), "networks/0000.nnue")
        );
    }
    run(broken.path(), settings(1), |_| false);
    assert_eq!(network(broken.path(), "best.nnue"), network(unbroken.path(), "networks/0001.nnue"));
    assert!(
        fs::read_to_string(broken.path().join("loop.log"))
            .unwrap()
            .starts_with("Generation 1: promoted.")
    );
    assert!(fs::read_to_string(broken.path().join("elo.svg")).unwrap().contains("CPU-hours"));
}

#[test]
fn promotion_that_was_cut_short_is_finished_and_a_lost_best_network_restored() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    run(folder.path(), settings(1), |_| false);
    let promoted = network(folder.path(), "best.nnue");

    fs::rename(path("best.weights"), path("candidate.weights")).unwrap();
    fs::copy(path("networks/0000.nnue"), path("best.nnue")).unwrap();
    open(folder.path(), settings(1), |_| false).unwrap();
    assert_eq!(network(folder.path(), "best.nnue"), promoted);

    fs::remove_file(path("best.nnue")).unwrap();
    open(folder.path(), settings(1), |_| false).unwrap();
    assert_eq!(network(folder.path(), "best.nnue"), promoted);
}

#[test]
fn diverged_candidate_is_dropped_and_old_games_make_room() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), settings(1), |_| false);
    let (best, mut wild) = (network(folder.path(), "best.nnue"), settings(3));
    (wild.learning_rate, wild.disk, wild.positions) = (Some(1.0), Some(80_000), Some(4_000));
    let after = run(folder.path(), wild, |_| false);
    assert_eq!(after.generations()[1].outcome, Outcome::Diverged);
    assert_eq!(network(folder.path(), "best.nnue"), best);

    let files = ["games", "networks"].map(|name| fs::read_dir(folder.path().join(name)).unwrap());
    let used: u64 =
        files.into_iter().flatten().map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!(used <= 80_000 && folder.path().join("games/0003.games").exists());
}

#[test]
fn window_stays_within_the_memory_and_the_network_grows() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), settings(1), |_| false);
    let mut small = settings(2);
    small.memory = 4_000 * tabiya_train::nnue::Dataset::POSITION_BYTES as u64;
    (small.width, small.king_buckets) = (Some(64), Some(2));
    let generation = run(folder.path(), small, |_| false).generations()[1].clone();
    assert!((4_000..4_500).contains(&generation.window), "{generation}");
    assert!(generation.is_grown && generation.shape == "width 64, 2 king buckets");
}

#[test]
fn second_loop_other_start_foreign_file_and_later_format_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = || open(folder.path(), settings(1), |_| false).unwrap_err();
    fs::write(folder.path().join("best.nnue"), "mine").unwrap();
    assert!(matches!(refusal(), Error::Foreign(_)));
    let on_file = open(&folder.path().join("best.nnue"), settings(1), |_| false);
    assert!(matches!(on_file.unwrap_err(), Error::NotAFolder(_)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    fs::remove_file(folder.path().join("best.nnue")).unwrap();

    let first =
        Loop::open(folder.path(), None, Settings::default(), Stopper(|_| false, Cell::default()));
    assert_eq!(network(folder.path(), "best.nnue"), *Network::shipped());
    assert!(matches!(refusal(), Error::Busy(_)));
    drop(first);
    assert!(matches!(refusal(), Error::OtherStart(_)));
    fs::write(folder.path().join("loop.json"), r#"{"format": 2}"#).unwrap();
    assert!(matches!(refusal(), Error::Read(_, cause) if cause.to_string().contains("format 2")));
}

#[test]
fn folder_that_cannot_be_written_keeps_its_best_network_and_goes_on_later() {
    let folder = tempfile::tempdir().unwrap();
    let mut training_loop = open(folder.path(), settings(1), |_| false).unwrap();
    let (best, draft) = (network(folder.path(), "best.nnue"), folder.path().join("loop.draft"));
    fs::create_dir(&draft).unwrap();
    assert!(matches!(training_loop.run(1), Err(Error::Write(..))));
    assert_eq!(network(folder.path(), "best.nnue"), best);
    drop(training_loop);

    fs::remove_dir(draft).unwrap();
    assert_eq!(
        run(folder.path(), settings(1), |_| false).generations()[0].outcome,
        Outcome::Promoted
    );
}

#[test]
fn data_that_is_added_later_comes_before_older_games() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), settings(1), |_| false);
    let (path, mut later) = (folder.path().join("theirs.txt"), settings(2));
    fs::write(&path, "4k3/8/8/8/8/8/4P3/4K3 w - - | 300 | 1.0\n".repeat(12_000)).unwrap();
    (later.data, later.positions) = (vec![path], Some(2_000));
    // Each of those is quiet, while the loop's own games have fewer quiet positions in all.
    assert!(run(folder.path(), later, |_| false).generations()[1].window > 12_000);
}

#[test]
fn games_files_full_of_zeros_are_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), settings(1), |_| false);
    for name in ["games/0001-test.games", "games/0002.games"] {
        fs::write(folder.path().join(name), [0; 3_000]).unwrap();
    }
    let mut short = settings(2);
    short.positions = Some(3_000);
    assert!(run(folder.path(), short, |_| false).generations()[1].window > 3_000);
}

#[test]
fn run_with_no_time_finishes_its_training_and_a_new_opponent_restarts_the_match() {
    let folder = tempfile::tempdir().unwrap();
    let phase = || {
        let ledger = fs::read(folder.path().join("loop.json")).unwrap();
        serde_json::from_slice::<serde_json::Value>(&ledger).unwrap()["phase"].clone()
    };
    run(folder.path(), settings(1), |event| matches!(event, Event::Training { .. }));
    assert_eq!(phase(), "training");
    let mut hurried = settings(1);
    hurried.time = Some(Duration::ZERO);
    run(folder.path(), hurried, |_| false);
    assert!(phase()["testing"].is_object());

    let other = Weights::random(network(folder.path(), "best.nnue").shape(), 7).quantise();
    fs::write(folder.path().join("best.nnue"), other.to_bytes()).unwrap();
    open(folder.path(), settings(1), |_| false).unwrap();
    assert_eq!(phase(), "training");
}

/// A loop whose first generation is made out to have had a deep match, with these results.
fn after_deep_match(pentanomial: [u64; 5]) -> (tempfile::TempDir, Generation) {
    let folder = tempfile::tempdir().unwrap();
    let first = run(folder.path(), settings(1), |_| false).generations()[0].clone();
    assert_eq!((first.result_positions, first.has_deep_match), (0, false));
    let path = folder.path().join("loop.json");
    let mut ledger: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    ledger["generations"][0]["has_deep_match"] = true.into();
    ledger["generations"][0]["pentanomial"] = pentanomial.into();
    fs::write(&path, ledger.to_string()).unwrap();
    // Unlike the match's own, these are sure to be enough to hold some out.
    let games = folder.path().join("games");
    fs::copy(games.join("0001.games"), games.join("0001-test.games")).unwrap();
    (folder, first)
}

#[test]
fn trained_candidate_learns_the_results_of_a_deep_match() {
    let (folder, first) = after_deep_match([0, 0, 0, 0, 20]);
    let second = run(folder.path(), settings(2), |_| false).generations()[1].clone();
    assert!((first.positions / 2..first.positions).contains(&second.result_positions));
    assert!(!second.has_playouts, "its nodes are fixed");
}

#[test]
fn games_after_a_deep_match_are_playouts_from_it() {
    let ((folder, first), mut free) = (after_deep_match([0, 0, 0, 0, 20]), settings(2));
    free.nodes = None;
    run(folder.path(), free, |event| matches!(event, Event::Playing { done: 6_000.., .. }));
    // Fixed nodes would have meant searched games, but the generation has begun.
    let second = run(folder.path(), settings(2), |_| false).generations()[1].clone();
    assert_eq!([first.has_playouts, second.has_playouts], [false, true]);
    let games = fs::File::open(folder.path().join("games/0002.games")).unwrap();
    let latest_start = Reader::new(games).map(|game| game.unwrap().start.move_number()).max();
    assert!(latest_start > Some(15));
}

#[test]
fn best_network_is_finished_on_deep_and_own_games_once_training_has_stopped_paying() {
    let ((folder, first), mut free) = (after_deep_match([0, 1, 19, 0, 0]), settings(2));
    (free.nodes, free.width) = (None, None);
    run(folder.path(), free.clone(), |event| matches!(event, Event::Training { .. }));
    let second = run(folder.path(), free, |_| false).generations()[1].clone();
    assert!(second.is_finishing && !second.has_playouts && second.window == 0, "{second}");
    let all = first.positions + second.positions;
    assert!((all / 2..all).contains(&second.finishing_positions), "{second}");
    assert!(second.losses.is_some_and(|[before, after]| after < before));
    assert_ne!(second.pentanomial, [0; 5]);
}

#[test]
fn match_goes_on_after_a_stop_and_past_its_time_until_it_can_be_judged() {
    let folder = tempfile::tempdir().unwrap();
    let mut tiny = settings(1);
    tiny.positions = Some(4_000);
    let stop = |event: Event<'_>| matches!(event, Event::Testing { games: 4.., .. });
    let stopped = run(folder.path(), tiny.clone(), stop).generations().to_vec();
    assert!(stopped.is_empty(), "{stopped:?}");
    let pairs = run(folder.path(), tiny, |_| false).generations()[0].pentanomial;
    assert!(pairs.iter().sum::<u64>() >= 16, "{pairs:?}");
}

#[test]
fn interruption_is_no_chance_of_promotion_for_a_candidate_that_leads() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), settings(1), |event| matches!(event, Event::Testing { .. }));
    // Ten wins and thirty draws would pass at the match's end, but are not beyond doubt.
    let game = |seed: u64| {
        let winner = seed.is_multiple_of(4).then_some(Color::White);
        let moves = vec![(Position::START.parse_move("e4").unwrap(), 0)];
        Record { seed, start: Position::START, moves, winner }.encode().unwrap()
    };
    let games = Vec::from_iter((0..40).flat_map(game));
    fs::write(folder.path().join("games/0001-test.games"), games).unwrap();
    let stopped = Stopper(|_| true, true.into());
    let mut resumed = Loop::open(folder.path(), None, settings(1), stopped).unwrap();
    resumed.run(1).unwrap();
    assert_eq!(resumed.generations(), []);
}
