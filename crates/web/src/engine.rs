//! The built-in engine, set up anew for each request.

use tabiya_play::{AnyGame, BuiltInEngine, Fault, Player};
use tabiya_uci::OptionValue::{Check, Spin};

/// The milliseconds that a move loses on its way to the page and back.
const MOVE_OVERHEAD: i64 = 100;

/// It takes no memory until it is first needed.
#[derive(Debug)]
pub struct LazyEngine {
    hash_megabytes: usize,
    engine: Option<BuiltInEngine>,
}

/// How to search.
pub struct SearchSettings {
    pub lines: usize,
    pub threads: usize,
    pub level: Option<u16>,
    pub seed: u32,
}

impl LazyEngine {
    pub fn new(hash_megabytes: usize) -> LazyEngine {
        LazyEngine { hash_megabytes, engine: None }
    }

    pub fn with(&mut self, settings: &SearchSettings) -> Result<&mut dyn Player<AnyGame>, Fault> {
        let engine = match &mut self.engine {
            Some(engine) => engine,
            none => none.insert(BuiltInEngine::with_hash(1, self.hash_megabytes)?),
        };
        let options = [
            ("UCI_LimitStrength", Check(settings.level.is_some())),
            ("MultiPV", Spin(settings.lines.try_into()?)),
            ("Threads", Spin(settings.threads.try_into()?)),
            ("Move Overhead", Spin(MOVE_OVERHEAD)),
            // 0 would ask for a fresh one.
            ("Seed", Spin(settings.seed.max(1).into())),
        ];
        let rating = settings.level.map(|rating| ("UCI_Elo", Spin(rating.into())));
        rating
            .into_iter()
            .chain(options)
            .try_for_each(|(name, value)| engine.set_option(name, value))?;
        Ok(engine)
    }
}
