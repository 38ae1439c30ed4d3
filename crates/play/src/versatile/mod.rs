//! Both built-in engines as one player, whose options choose the rules.

mod game;
mod menu;

use tabiya_engine::Engine;
use tabiya_search::memory::OutOfMemory;
use tabiya_search::{Control, Decision, Limits};
use tabiya_uci::{OptionSpec, OptionValue};

pub use game::{AnyGame, AnyMove};
use menu::{CHESS, Menu};

use crate::rules::set_up_variant;
use crate::shared::given_path;
use crate::{Fairy, Fault, Player, Rules, Tabiya};

pub(crate) const VARIANT: &str = "UCI_Variant";
pub(crate) const VARIANT_PATH: &str = "VariantPath";
const HASH: &str = "Hash";
/// The megabytes that the engine which is not playing keeps.
const IDLE_HASH: i64 = 1;

/// [`Tabiya`] for chess and [`Fairy`] for variants, as the options `UCI_Variant` and `VariantPath`
/// decide. An option that both engines have is set on both.
#[derive(Debug)]
pub struct Versatile {
    chess: Tabiya,
    fairy: Fairy,
    menu: Menu,
    hash: i64,
    /// Which engine has the table of `hash` megabytes.
    fairy_has_hash: bool,
    warnings: Vec<String>,
}

impl Versatile {
    /// A player of chess. If `seed` is 0, its random choices differ from game to game.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(seed: u32) -> Result<Versatile, OutOfMemory> {
        Ok(Versatile {
            chess: Tabiya::new(seed)?,
            fairy: Fairy::with_hash(seed, IDLE_HASH as usize)?,
            menu: Menu::new(),
            hash: Engine::DEFAULT_HASH as i64,
            fairy_has_hash: false,
            warnings: Vec::new(),
        })
    }

    fn resize(&mut self, for_fairy: bool, megabytes: i64) -> Result<(), Fault> {
        let size = OptionValue::Spin(megabytes);
        if for_fairy {
            self.fairy.set_option(HASH, size)
        } else {
            self.chess.set_option(HASH, size)
        }
    }

    /// Gives the memory to the engine that plays the chosen rules.
    fn follow_menu(&mut self, warnings: Vec<String>) {
        self.warnings.extend(warnings);
        let needs_fairy = self.menu.chosen() != Ok(None);
        if needs_fairy != std::mem::replace(&mut self.fairy_has_hash, needs_fairy) {
            let freed = self.resize(!needs_fairy, IDLE_HASH);
            let moved = freed.and_then(|()| self.resize(needs_fairy, self.hash));
            self.warnings.extend(moved.err().map(|fault| format!("{HASH}: {fault}")));
        }
    }
}

impl Player<AnyGame> for Versatile {
    fn name(&self) -> String {
        self.chess.name()
    }

    fn author(&self) -> String {
        self.chess.author()
    }

    fn set_up(&self, fen: Option<&str>, chess960: bool) -> Result<(AnyGame, Vec<String>), Fault> {
        let Some(variant) = self.menu.chosen()? else { return AnyGame::set_up(fen, chess960) };
        let (game, repairs) = set_up_variant(variant, fen)?;
        Ok((AnyGame::Variant { game, is_chess960: chess960 }, repairs))
    }

    fn choose(
        &mut self,
        game: &AnyGame,
        limits: &Limits<AnyMove>,
        control: Control<'_, AnyMove>,
    ) -> Decision<AnyMove> {
        match game {
            AnyGame::Chess(game) => consult(&mut self.chess, game, limits, control),
            AnyGame::Variant { game, .. } => consult(&mut self.fairy, game, limits, control),
        }
    }

    fn new_game(&mut self) {
        self.chess.new_game();
        self.fairy.new_game();
    }

    fn options(&self) -> Vec<OptionSpec> {
        let mut options = self.chess.options();
        options.push(OptionSpec::string(VARIANT_PATH, ""));
        options.push(OptionSpec::combo(VARIANT, CHESS, &self.menu.names()));
        options
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), Fault> {
        match (name, value) {
            (VARIANT, OptionValue::Text(name)) => {
                let warnings = self.menu.choose(name);
                self.follow_menu(warnings);
            }
            (VARIANT_PATH, OptionValue::Text(path)) => {
                let warnings = self.menu.load(given_path(&path))?;
                self.follow_menu(warnings);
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

fn consult<R: Rules<Move: Into<AnyMove>>>(
    engine: &mut impl Player<R>,
    game: &R,
    limits: &Limits<AnyMove>,
    control: Control<'_, AnyMove>,
) -> Decision<AnyMove> {
    let legal = game.legal_moves();
    let own = |&any: &AnyMove| legal.iter().copied().find(|&mv| mv.into() == any);
    let limits = limits.among(limits.moves.iter().filter_map(own).collect());
    let decision = control.relay(Into::into, |control| engine.choose(game, &limits, control));
    let lines = decision.lines.iter().map(|line| line.map(Into::into)).collect();
    Decision::new(lines, decision.statistics)
}
