//! Training and evolving networks.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use tabiya_chess::Position;
use tabiya_train::checkpoint::CheckpointError;
use tabiya_train::data::{Labels, Players, Record, SelfPlay};
use tabiya_train::evolve::{self, Evolution};
use tabiya_train::interchange::Entry;
use tabiya_train::nnue::{Checkpoint, Dataset, Error, Losses, Settings, Trainer, Weights};

static GAMES: LazyLock<Vec<Record>> = LazyLock::new(|| {
    let mut self_play = SelfPlay::default();
    self_play.nodes = 1;
    let mut players = Players::new(&self_play).unwrap();
    (0..160).map(|seed| players.play(seed)).collect()
});
static DATASET: LazyLock<Dataset> = LazyLock::new(|| dataset(&GAMES));

fn dataset(games: &[Record]) -> Dataset {
    let mut dataset = Dataset::default();
    games.iter().for_each(|game| dataset.add(0, &Entry::Game(game.clone())));
    dataset
}

fn settings(epochs: u32, batch: usize) -> Settings {
    let mut settings = Settings::default();
    (settings.width, settings.epochs, settings.batch) = (32, epochs, batch);
    settings
}

fn trainer(settings: Settings) -> Trainer<'static> {
    Trainer::new(&DATASET, settings, None).unwrap()
}

fn epoch(trainer: &mut Trainer<'_>) -> Result<Losses, Error> {
    trainer.run_epoch(|_| ControlFlow::Continue(()))
}

fn finish(trainer: &mut Trainer<'_>) {
    while !trainer.is_finished() {
        epoch(trainer).unwrap();
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn network_learns_that_material_counts() {
    let mut trainer = trainer(settings(4, 256));
    finish(&mut trainer);
    let (history, network) = (trainer.history(), trainer.weights().quantise());
    assert!(history[3].training < history[0].training / 2.0, "{history:?}");
    let ahead = Position::from_fen("4k3/ppp2ppp/8/8/8/2N2N2/PPP2PPP/R2Q1RK1 w - -").unwrap();
    assert!(network.evaluate(&ahead) > 100);
    assert!(network.evaluate(&ahead.play_null().unwrap()) < -100);
}

#[test]
fn resumed_training_on_other_threads_gives_the_same_network() {
    let (mut plain, mut relabelled) = (settings(3, 4_500), settings(2, 4_096));
    (plain.king_buckets, plain.hidden, relabelled.relabel) = (2, 16, true);
    assert_resumes(plain);
    assert_resumes(relabelled);
}

fn assert_resumes(settings: Settings) {
    let mut unbroken = trainer(settings);
    on_threads(1, || epoch(&mut unbroken)).unwrap();
    let saved = unbroken.checkpoint();
    on_threads(1, || finish(&mut unbroken));

    let mut resumed = Checkpoint::from_bytes(&saved).unwrap().resume(&DATASET).unwrap();
    assert_ne!(resumed.weights(), unbroken.weights());
    on_threads(3, || finish(&mut resumed));
    assert_eq!(resumed.checkpoint(), unbroken.checkpoint());
}

#[test]
fn relabelling_does_not_learn_the_players_errors() {
    // This player believed that whoever has the move wins the opening.
    let mut labels = Labels::default();
    labels.lambda = 0.0;
    let mut dataset = Dataset::new(labels);
    for mut game in GAMES.iter().cloned() {
        game.moves.iter_mut().take(20).for_each(|(_, score)| *score = 900);
        dataset.add(0, &Entry::Game(game));
    }
    let [stored, fresh] = [false, true].map(|relabel| {
        let mut settings = settings(2, 257);
        settings.relabel = relabel;
        let mut trainer = Trainer::new(&dataset, settings, None).unwrap();
        finish(&mut trainer);
        trainer.weights().quantise().evaluate(&Position::START)
    });
    assert!(stored > 150 && fresh.abs() < 50, "{stored} and {fresh}");
}

#[test]
fn training_that_diverges_is_an_error() {
    let mut settings = settings(1, 256);
    let mut sound = trainer(settings);
    finish(&mut sound);
    (settings.learning_rate, settings.epochs) = (1.0, 20);
    let mut wild = Trainer::new(&DATASET, settings, Some(sound.weights())).unwrap();
    assert!(matches!(epoch(&mut wild), Err(Error::Diverged)));
}

#[test]
fn checkpoint_of_other_games_or_with_damage_is_refused() {
    let (mut saved, fewer) = (trainer(settings(1, 128)).checkpoint(), dataset(&GAMES[1..]));
    let with_fewer = Checkpoint::from_bytes(&saved).unwrap().resume(&fewer);
    assert_eq!(with_fewer.unwrap_err(), CheckpointError::Changed("games"));
    let as_evolution = Evolution::resume(evolve::Settings::default(), &saved);
    assert_eq!(as_evolution.unwrap_err(), CheckpointError::OtherKind);
    saved[5_000] ^= 1;
    assert_eq!(Checkpoint::from_bytes(&saved).unwrap_err(), CheckpointError::Damaged);
    saved[3] = 3;
    assert_eq!(Checkpoint::from_bytes(&saved).unwrap_err(), CheckpointError::Version(3));
}

#[test]
fn training_goes_on_from_a_given_network() {
    let mut first = trainer(settings(1, 1_024));
    finish(&mut first);
    let weights = Weights::from_bytes(&first.weights().to_bytes()).unwrap();
    let wider = Trainer::new(&DATASET, Settings::default(), Some(&weights)).unwrap();
    assert!(Trainer::new(&DATASET, settings(1, 128), Some(wider.weights())).is_err());
    let same = Trainer::new(&DATASET, settings(1, 128), Some(&weights)).unwrap();
    assert_eq!(same.weights(), first.weights());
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
