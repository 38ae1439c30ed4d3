//! Many games on a bad network.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tabiya_chess::Color;

use crate::mock::{Mock, Terms, eventually};
use crate::running::Bot;

const AT_ONCE: usize = 4;
const CHESS960: &str = "nrkbbnrq/pppppppp/8/8/8/8/PPPPPPPP/NRKBBNRQ w KQkq - 0 1";
/// A challenger gives up after this, as Lichess does after 20 s.
const CHALLENGE_LIFE: Duration = Duration::from_secs(1);

fn random_terms(dice: &mut Pcg64) -> Terms {
    let variants = ["standard", "chess960", "kingOfTheHill", "threeCheck", "antichess"];
    let variant = variants[dice.random_range(0..8_usize).saturating_sub(3)];
    Terms {
        variant,
        fen: (variant == "chess960").then_some(CHESS960),
        side: Color::ALL[dice.random_range(0..2)],
        clock: Some((30, 0)),
        favourites: "",
        resigns_at: dice.random_range(10..80),
        ..Terms::default()
    }
}

/// Resident kilobytes, threads and open files, where the system shows them.
fn footprint(bot: &Bot) -> Option<[usize; 3]> {
    let folder = format!("/proc/{}", bot.child.id());
    let status = std::fs::read_to_string(format!("{folder}/status")).ok()?;
    let field = |name| status.split_once(name)?.1.split_whitespace().next()?.parse().ok();
    let files = std::fs::read_dir(format!("{folder}/fd")).ok()?.count();
    Some([field("VmRSS:")?, field("Threads:")?, files])
}

/// Plays games under chaos, and gives the bot's footprint as each one started.
fn soak(games: usize) -> Vec<[usize; 3]> {
    let seed = std::env::var("TABIYA_SOAK_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (mock, mut dice, mut footprints) = (Mock::new(), Pcg64::seed_from_u64(seed), Vec::new());
    let bot = Bot::start(&mock, &format!("resources.games = {AT_ONCE}"));
    mock.site().chaos = Some(Pcg64::from_rng(&mut dice));
    let mut open: Option<(String, Instant)> = None;
    for started in 0..games {
        eventually(|| {
            let mut site = mock.site();
            if site.games.len() > started {
                return Some(());
            }
            if let Some((id, _)) = open.take_if(|(_, sent)| sent.elapsed() > CHALLENGE_LIFE) {
                site.settle(&id, "cancelled");
            }
            if site.challenges.is_empty() && site.games_on() < AT_ONCE {
                open = Some((site.challenge(random_terms(&mut dice)), Instant::now()));
            }
            None
        });
        footprints.extend(footprint(&bot));
    }
    let ids: Vec<String> = mock.site().games.keys().cloned().collect();
    for id in &ids {
        mock.play_out(id);
        assert!(!bot.await_pgn(id).contains("[Result \"*\"]"));
    }
    let site = mock.site();
    let plies: usize = site.games.values().map(|game| game.moves.len()).sum();
    let repeated: u32 = site.games.values().map(|game| game.repeated).sum();
    println!("seed {seed}: {} games, {plies} half-moves, {repeated} moves sent twice", ids.len());
    println!("{} requests; faults: {:?}", site.requests.len(), site.faults_dealt);
    assert_eq!((ids.len(), site.most_games_at_once), (games, AT_ONCE));
    footprints
}

#[test]
fn a_few_games_survive_chaos() {
    soak(12);
}

#[test]
#[ignore = "takes over half a minute"]
fn two_hundred_games_survive_chaos_in_flat_memory() {
    let footprints = soak(200);
    assert!(footprints.len() == 200 || !cfg!(target_os = "linux"));
    let medians = footprints.chunks(50).map(|quarter| {
        [0, 1, 2].map(|index| {
            let mut values: Vec<usize> = quarter.iter().map(|sample| sample[index]).collect();
            values.sort_unstable();
            values[values.len() / 2]
        })
    });
    let medians: Vec<[usize; 3]> = medians.collect();
    println!("median resident kB, threads and files in each quarter: {medians:?}");
    if let [_, early, _, late] = medians[..] {
        assert!(late[0] < 150_000, "freed engines are being hoarded");
        assert!(late[0] <= early[0] + early[0] / 10);
        assert!(late[1] <= early[1] + 5 && late[2] <= early[2] + 5);
    }
}
