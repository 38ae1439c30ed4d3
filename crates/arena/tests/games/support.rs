use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use tabiya_arena::{
    Contest, Engine, Game, Host, Match, Opening, Report, Settings, Stream, Unit, Worker,
};

/// Stands for "hangs": longer than any test.
pub const HANG: &str = "sleep=600000";

/// A puppet with a depth limit, so that no test depends on how busy the machine is.
pub fn puppet(name: &str, habits: &str) -> Engine {
    let mut engine = Engine::new("self puppet");
    (engine.name, engine.arguments) = (name.into(), habits.into());
    (engine.limits.time, engine.limits.depth) = (None, NonZeroU32::new(1));
    engine
}

pub fn timed(mut engine: Engine, control: &str) -> Engine {
    engine.limits.time = Some(tabiya_arena::TimeControl::from_seconds(control).unwrap());
    engine
}

/// Games of at most twelve moves between puppets that play differently.
pub fn settings(names: &[&str], rounds: u64) -> Settings {
    let engines = names.iter().zip(0..).map(|(name, seed)| puppet(name, &format!("seed={seed}")));
    let mut settings = Settings::new(engines.collect());
    (settings.rounds, settings.adjudication.max_moves) = (rounds, NonZeroU32::new(12));
    settings
}

pub fn finish(mut contest: Match, concurrency: usize) -> Report {
    contest.run(&Host::default(), concurrency, |_, _| {}).unwrap();
    contest.report()
}

pub fn play(settings: Settings) -> Report {
    finish(Match::new(settings, &Host::default()).unwrap(), 1)
}

/// One game of at most twelve moves.
pub fn unit(white: Engine, black: Engine, fen: Option<&str>) -> Unit {
    let mut unit =
        Unit::new(0, [white, black], Opening { fen: fen.map(Into::into), moves: vec![] });
    (unit.paired, unit.adjudication.max_moves) = (false, NonZeroU32::new(12));
    unit
}

pub fn game(unit: Unit) -> Game {
    Worker::new(&Host::default()).play(unit).unwrap().games.remove(0)
}

/// The commands that were sent, each after its engine's name.
#[derive(Clone, Default)]
pub struct Commands(Arc<Mutex<Vec<String>>>);

impl Commands {
    pub fn host(&self) -> Host {
        let (mut host, lines) = (Host::default(), self.0.clone());
        host.logger = Some(Arc::new(move |engine, stream, line| {
            let name = engine.split(' ').next().unwrap();
            lines
                .lock()
                .unwrap()
                .extend((stream == Stream::Input).then(|| format!("{name} {line}")));
        }));
        host
    }

    pub fn of(unit: Unit) -> (Commands, Game) {
        let commands = Commands::default();
        let game = Worker::new(&commands.host()).play(unit).unwrap().games.remove(0);
        (commands, game)
    }

    pub fn starting(&self, start: &str) -> Vec<String> {
        self.0.lock().unwrap().iter().filter(|line| line.starts_with(start)).cloned().collect()
    }

    /// How often an engine's process was started.
    pub fn starts(&self, name: &str) -> usize {
        self.starting(&format!("{name} uci")).iter().filter(|line| line.ends_with("uci")).count()
    }
}
