//! Tabiya's engine for variants as a player.

use std::time::Duration;

use tabiya_fairy::{Engine, Game, Level, Move, Settings};
use tabiya_search::memory::OutOfMemory;
use tabiya_search::{Control, Decision, Limits};
use tabiya_uci::{OptionSpec, OptionValue};

use super::shared::{
    AUTHOR, DEFAULT_RATING, MAX_HASH_MEGABYTES, MAX_LINES, MAX_OVERHEAD_MILLISECONDS, NAME,
    checked_rating, seed_or_fresh,
};
use crate::{Fault, Player};

const DEFAULT_HASH: usize = tabiya_engine::Engine::DEFAULT_HASH;
const MAX_THREADS: i64 = tabiya_engine::Settings::MAX_THREADS as i64;

/// The built-in engine for any variant, with its settings offered as UCI options.
#[derive(Debug)]
pub struct Fairy {
    engine: Engine,
    /// The option `Seed`, where 0 asks for a fresh one each game.
    seed: u64,
    limits_strength: bool,
    rating: u32,
}

impl Fairy {
    /// The engine with default settings. If `seed` is 0, its random choices differ from game to game.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(seed: u32) -> Result<Fairy, OutOfMemory> {
        Fairy::with_hash(seed, DEFAULT_HASH)
    }

    /// [`new`](Fairy::new), with a hash table of so many megabytes.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn with_hash(seed: u32, megabytes: usize) -> Result<Fairy, OutOfMemory> {
        let engine = Engine::new(megabytes)?;
        let mut player = Fairy { engine, seed: 0, limits_strength: false, rating: DEFAULT_RATING };
        player.set_seed(seed.into());
        Ok(player)
    }

    fn set_seed(&mut self, seed: u64) {
        (self.seed, self.engine.settings.seed) = (seed, seed_or_fresh(seed));
    }
}

impl Player<Game> for Fairy {
    fn name(&self) -> String {
        NAME.into()
    }

    fn author(&self) -> String {
        AUTHOR.into()
    }

    fn choose(
        &mut self,
        game: &Game,
        limits: &Limits<Move>,
        control: Control<'_, Move>,
    ) -> Decision<Move> {
        self.engine.search(game, limits, control)
    }

    fn new_game(&mut self) {
        self.engine.new_game();
        self.set_seed(self.seed);
    }

    fn options(&self) -> Vec<OptionSpec> {
        let defaults = Settings::default();
        let overhead = defaults.move_overhead.as_millis() as i64;
        let [weakest, strongest] =
            [Level::RATINGS.start(), Level::RATINGS.end()].map(|&it| it.into());
        vec![
            OptionSpec::spin("Hash", DEFAULT_HASH as i64, 1, MAX_HASH_MEGABYTES),
            OptionSpec::button("Clear Hash"),
            OptionSpec::spin("Threads", defaults.threads as i64, 1, MAX_THREADS),
            OptionSpec::spin("MultiPV", defaults.lines as i64, 1, MAX_LINES),
            OptionSpec::spin("Move Overhead", overhead, 0, MAX_OVERHEAD_MILLISECONDS),
            OptionSpec::check("UCI_LimitStrength", false),
            OptionSpec::spin("UCI_Elo", DEFAULT_RATING.into(), weakest, strongest),
            OptionSpec::spin("Seed", 0, 0, i32::MAX.into()),
        ]
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), Fault> {
        use OptionValue::{Button, Check, Spin};
        match (name, value) {
            ("Hash", Spin(megabytes)) => self.engine.resize_hash(megabytes.try_into()?)?,
            ("Clear Hash", Button) => self.engine.new_game(),
            ("Threads", Spin(threads)) => self.engine.settings.threads = threads.try_into()?,
            ("MultiPV", Spin(lines)) => self.engine.settings.lines = lines.try_into()?,
            ("Move Overhead", Spin(time)) => {
                self.engine.settings.move_overhead = Duration::from_millis(time.try_into()?)
            }
            ("UCI_LimitStrength", Check(limits)) => self.limits_strength = limits,
            ("UCI_Elo", Spin(rating)) => self.rating = checked_rating(rating, Level::RATINGS)?,
            ("Seed", Spin(seed)) => self.set_seed(seed.try_into()?),
            (name, value) => return Err(format!("{name} cannot be set to {value:?}").into()),
        }
        self.engine.settings.level = Level::new(self.rating).filter(|_| self.limits_strength);
        Ok(())
    }
}
