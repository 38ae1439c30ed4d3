//! The built-in engines as players: each alone, and both as one.

mod chess;
mod fairy;
mod shared;
mod variant_option;

use tabiya_engine::Engine;
use tabiya_fairy::{AnyGame, AnyMove, AnyVariant};
use tabiya_search::memory::OutOfMemory;
use tabiya_search::{Control, Decision, Limits};
use tabiya_uci::{OptionSpec, OptionValue};

pub use chess::Tabiya;
pub use fairy::Fairy;
pub(crate) use shared::NAME;
pub use shared::checked_rating;
use shared::given_path;
use variant_option::{CHESS, VariantOption};

use crate::player::consult;
use crate::{Fault, Player};

pub(crate) const VARIANT: &str = "UCI_Variant";
pub(crate) const VARIANT_PATH: &str = "VariantPath";
const HASH: &str = "Hash";
/// The megabytes that the engine which is not playing keeps.
const IDLE_HASH: i64 = 1;

/// [`Tabiya`] for chess and [`Fairy`] for variants, as each game needs. An option that both have is
/// set on both. Over UCI, `UCI_Variant` and `VariantPath` choose the rules.
#[derive(Debug)]
pub struct BuiltInEngine {
    chess: Tabiya,
    fairy: Fairy,
    variant: VariantOption,
    hash: i64,
    /// Which engine has the table of `hash` megabytes.
    fairy_has_hash: bool,
    warnings: Vec<String>,
}

impl BuiltInEngine {
    /// The engines with default settings. If `seed` is 0, its random choices differ from game to game.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(seed: u32) -> Result<BuiltInEngine, OutOfMemory> {
        BuiltInEngine::with_hash(seed, Engine::DEFAULT_HASH)
    }

    /// [`new`](BuiltInEngine::new), with a hash table of so many megabytes.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn with_hash(seed: u32, megabytes: usize) -> Result<BuiltInEngine, OutOfMemory> {
        Ok(BuiltInEngine {
            chess: Tabiya::with_hash(seed, megabytes)?,
            fairy: Fairy::with_hash(seed, IDLE_HASH as usize)?,
            variant: VariantOption::new(),
            hash: megabytes as i64,
            fairy_has_hash: false,
            warnings: Vec::new(),
        })
    }

    /// The engine for chess, for what only that has.
    pub fn chess_mut(&mut self) -> &mut Tabiya {
        &mut self.chess
    }

    fn resize(&mut self, for_fairy: bool, megabytes: i64) -> Result<(), Fault> {
        let size = OptionValue::Spin(megabytes);
        if for_fairy {
            self.fairy.set_option(HASH, size)
        } else {
            self.chess.set_option(HASH, size)
        }
    }

    /// Moves the memory now, so that the first move does not wait for that.
    fn follow_variant(&mut self, warnings: Vec<String>) {
        self.warnings.extend(warnings);
        self.give_hash(!matches!(self.variant.chosen(), Ok(AnyVariant::Chess(_))));
    }

    fn give_hash(&mut self, needs_fairy: bool) {
        if needs_fairy != std::mem::replace(&mut self.fairy_has_hash, needs_fairy) {
            let freed = self.resize(!needs_fairy, IDLE_HASH);
            let moved = freed.and_then(|()| self.resize(needs_fairy, self.hash));
            self.warnings.extend(moved.err().map(|fault| format!("{HASH}: {fault}")));
        }
    }
}

impl Player<AnyGame> for BuiltInEngine {
    fn name(&self) -> String {
        self.chess.name()
    }

    fn author(&self) -> String {
        self.chess.author()
    }

    fn variant(&self) -> Result<AnyVariant, Fault> {
        Ok(self.variant.chosen()?.clone())
    }

    fn choose(
        &mut self,
        game: &AnyGame,
        limits: &Limits<AnyMove>,
        control: Control<'_, AnyMove>,
    ) -> Decision<AnyMove> {
        self.give_hash(game.fairy().is_some());
        match game {
            AnyGame::Chess(_) => consult(&mut self.chess, game, limits, control),
            AnyGame::Fairy(_) => consult(&mut self.fairy, game, limits, control),
        }
    }

    fn new_game(&mut self) {
        self.chess.new_game();
        self.fairy.new_game();
    }

    fn options(&self) -> Vec<OptionSpec> {
        let mut options = self.chess.options();
        options.push(OptionSpec::string(VARIANT_PATH, ""));
        options.push(OptionSpec::combo(VARIANT, CHESS, &self.variant.names()));
        options
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), Fault> {
        match (name, value) {
            (VARIANT, OptionValue::Text(name)) => {
                let warnings = self.variant.choose(name);
                self.follow_variant(warnings);
            }
            (VARIANT_PATH, OptionValue::Text(path)) => {
                let warnings = self.variant.load(given_path(&path))?;
                self.follow_variant(warnings);
            }
            (HASH, OptionValue::Spin(megabytes)) => {
                self.resize(self.fairy_has_hash, megabytes)?;
                self.hash = megabytes;
            }
            (name, value) => {
                self.chess.set_option(name, value.clone())?;
                if self.fairy.options().iter().any(|option| option.is_named(name)) {
                    self.fairy.set_option(name, value)?;
                }
            }
        }
        Ok(())
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.drain(..).chain(self.chess.take_warnings()).collect()
    }
}
