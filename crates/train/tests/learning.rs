//! Training and evolving networks.

use std::sync::LazyLock;

use tabiya_chess::Position;
use tabiya_train::checkpoint::CheckpointError;
use tabiya_train::data::{Generation, Record, play};
use tabiya_train::evolve::{self, Evolution};
use tabiya_train::nnue::{Checkpoint, Dataset, Settings, Trainer};

static GAMES: LazyLock<Vec<Record>> = LazyLock::new(|| {
    let mut engine = Generation::new(0).engine().unwrap();
    (0..120).map(|seed| play(&mut engine, seed, 1)).collect()
});

fn dataset(games: &[Record]) -> Dataset {
    let mut dataset = Dataset::default();
    games.iter().for_each(|game| dataset.add(0, game));
    dataset
}

fn trainer(epochs: u32, batch: usize) -> Trainer {
    let mut settings = Settings::default();
    (settings.width, settings.epochs, settings.batch) = (32, epochs, batch);
    Trainer::new(dataset(&GAMES), settings, None).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn network_learns_that_material_counts() {
    let mut trainer = trainer(8, 128);
    while trainer.run_epoch(|_| ()).is_some() {}
    let history = trainer.history();
    assert!(history[7].training < history[0].training / 2.0, "{history:?}");
    let ahead = Position::from_fen("4k3/ppp2ppp/8/8/8/2N2N2/PPP2PPP/R2Q1RK1 w - -").unwrap();
    assert!(trainer.network().evaluate(&ahead) > 100);
    assert!(trainer.network().evaluate(&ahead.play_null().unwrap()) < -100);
}

#[test]
fn resumed_training_on_other_threads_gives_the_same_network() {
    let mut unbroken = trainer(3, 4_500);
    on_threads(1, || unbroken.run_epoch(|_| ()));
    let saved = unbroken.checkpoint();
    on_threads(1, || while unbroken.run_epoch(|_| ()).is_some() {});

    let mut resumed = Checkpoint::from_bytes(&saved).unwrap().resume(dataset(&GAMES)).unwrap();
    assert_ne!(resumed.network(), unbroken.network());
    on_threads(3, || while resumed.run_epoch(|_| ()).is_some() {});
    assert_eq!(resumed.checkpoint(), unbroken.checkpoint());
}

#[test]
fn checkpoint_of_other_games_or_with_damage_is_refused() {
    let mut saved = trainer(1, 128).checkpoint();
    let with_fewer = Checkpoint::from_bytes(&saved).unwrap().resume(dataset(&GAMES[1..]));
    assert_eq!(with_fewer.unwrap_err(), CheckpointError::Changed("games"));
    let as_evolution = Evolution::resume(evolve::Settings::default(), &saved);
    assert_eq!(as_evolution.unwrap_err(), CheckpointError::OtherKind);
    saved[5_000] ^= 1;
    assert_eq!(Checkpoint::from_bytes(&saved).unwrap_err(), CheckpointError::Damaged);
    saved[3] = 2;
    assert_eq!(Checkpoint::from_bytes(&saved).unwrap_err(), CheckpointError::Version(2));
}

#[test]
fn training_goes_on_from_a_given_network() {
    let mut first = trainer(1, 128);
    first.run_epoch(|_| ());
    let (network, mut settings) = (first.network(), Settings::default());
    let wider = Trainer::new(dataset(&GAMES), settings, Some(&network)).unwrap().network();
    settings.width = 32;
    assert!(Trainer::new(dataset(&GAMES), settings, Some(&wider)).is_err());
    assert_eq!(Trainer::new(dataset(&GAMES), settings, Some(&network)).unwrap().network(), network);
}

#[test]
fn resumed_evolution_on_other_threads_breeds_the_same_population() {
    let mut settings = evolve::Settings::default();
    (settings.population, settings.games) = (8, 2);
    let mut unbroken = Evolution::new(settings).unwrap();
    on_threads(2, || unbroken.run_generation());
    let saved = unbroken.checkpoint();
    on_threads(2, || unbroken.run_generation());

    let mut resumed = Evolution::resume(settings, &saved).unwrap();
    on_threads(1, || resumed.run_generation());
    assert_eq!(resumed.checkpoint(), unbroken.checkpoint());
    assert_ne!(resumed.checkpoint(), saved);
    settings.seed += 1;
    assert_eq!(
        Evolution::resume(settings, &saved).unwrap_err(),
        CheckpointError::Changed("settings")
    );
}

#[test]
fn evolution_raises_the_fitness_within_a_few_generations() {
    let mut settings = evolve::Settings::default();
    (settings.population, settings.games) = (16, 8);
    let mut evolution = Evolution::new(settings).unwrap();
    // The first generation meets only the random player, and so does not compare.
    let fitness: Vec<f32> = (0..7).map(|_| evolution.run_generation().mean_fitness).collect();
    assert!(fitness[5] + fitness[6] > fitness[1] + fitness[2] + 0.05, "{fitness:?}");
}
