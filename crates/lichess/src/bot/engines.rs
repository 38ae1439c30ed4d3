//! Starting an engine for each game, within its share of the machine.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::{env, fmt};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tabiya_engine::Tablebases;
use tabiya_fairy::{AnyGame, AnyMove};
use tabiya_openings::Book;
use tabiya_play::live::Level;
use tabiya_play::{BuiltInEngine, Fault, Outside, Player};

use super::config::{self, Config, Share};
use super::context::Log;
use super::kinds::Variant;
use super::{Host, TOKEN_VARIABLE};

/// The megabytes that an engine has until it is given its share.
const FIRST_HASH: usize = 1;

pub type Hired = Box<dyn Player<AnyGame>>;

pub fn fresh_dice() -> Pcg64 {
    Pcg64::seed_from_u64(RandomState::new().hash_one(()))
}

pub struct Engines {
    pub share: Share,
    book: Option<Book>,
    /// Those that the settings allow and the engine plays.
    pub variants: Vec<Variant>,
    name: String,
    settings: config::Engine,
    host: Arc<dyn Host>,
    /// The folders, as `SyzygyPath` takes them.
    table_folders: Option<String>,
    tablebases: Option<Tablebases>,
}

impl Engines {
    /// Tries everything once, so that a wrong setting shows now and not in a game.
    pub fn prepare(config: &Config, host: Arc<dyn Host>, log: &Log) -> Result<Engines, Fault> {
        let settings = config.engine.clone();
        let book = settings.book.as_ref().map(|path| {
            Book::open(path).map_err(|fault| format!("engine.book {}: {fault}", path.display()))
        });
        let folders = env::join_paths(&settings.tablebases)?.to_string_lossy().into_owned();
        let table_folders = Some(folders).filter(|folders| !folders.is_empty());
        let tablebases = table_folders.as_ref().filter(|_| settings.command.is_none()).map(|it| {
            Tablebases::open(it).map_err(|fault| format!("engine.tablebases {it}: {fault}"))
        });
        let mut engines = Engines {
            share: config.share(),
            book: book.transpose()?,
            variants: Vec::new(),
            name: String::new(),
            tablebases: tablebases.transpose()?,
            settings,
            host,
            table_folders,
        };
        engines.tablebases.iter().flat_map(Tablebases::left_out).for_each(|table| log.line(table));
        engines.name = engines.audition(Variant::Standard)?;
        engines.choose_variants(config, log)?;
        Ok(engines)
    }

    fn choose_variants(&mut self, config: &Config, log: &Log) -> Result<(), Fault> {
        let listed = config.challenges.variants.as_deref();
        let offered = Some(&config.matchmaking).filter(|it| it.enabled).map(|it| &*it.variants);
        for variant in Variant::all() {
            let is_accepted = listed.is_none_or(|listed| listed.contains(&variant));
            let is_named = [listed, offered].iter().flatten().any(|it| it.contains(&variant));
            let is_chess = matches!(variant, Variant::Standard | Variant::FromPosition);
            let needs_trial = !is_chess && (is_accepted || is_named);
            match needs_trial.then(|| self.audition(variant)) {
                Some(Err(fault)) if is_named => {
                    return Err(format!("{variant} cannot be played: {fault}").into());
                }
                Some(Err(fault)) => log.line(format_args!("{variant} will be declined: {fault}")),
                _ => self.variants.extend(is_accepted.then_some(variant)),
            }
        }
        Ok(())
    }

    fn audition(&self, variant: Variant) -> Result<String, Fault> {
        Ok(self.hire(&variant.start(None)?, self.share)?.name())
    }

    fn built_in(&self) -> Result<Hired, Fault> {
        let mut engine = BuiltInEngine::with_hash(0, FIRST_HASH)?;
        engine.chess_mut().set_tablebases(self.tablebases.clone());
        Ok(Box::new(engine))
    }

    pub fn book_move(&self, game: &AnyGame) -> Option<AnyMove> {
        // A book knows no history, and could walk into a repetition.
        let game = game.chess().filter(|game| game.repetitions() == 1)?;
        self.book.as_ref()?.choose(game.position(), fresh_dice().random()).map(Into::into)
    }

    /// The configured engine, ready for a game.
    pub fn hire(&self, game: &AnyGame, share: Share) -> Result<Hired, Fault> {
        let mut player = match &self.settings.command {
            Some(text) => self.start_outside(text, game)?,
            None => self.built_in()?,
        };
        let name = player.name();
        let blame = |setting: &str, fault: Fault| format!("{setting}: {name}: {fault}");
        set(&mut *player, "Threads", share.threads).map_err(|it| blame("resources.threads", it))?;
        set(&mut *player, "Hash", share.megabytes).map_err(|it| blame("resources.memory", it))?;
        if let Some(level) = self.settings.level {
            Level::Elo(level).apply(&mut *player).map_err(|it| blame("engine.level", it))?;
        }
        for (option, value) in &self.settings.options {
            let is_offered = set(&mut *player, option, plain(value)?);
            if !is_offered.map_err(|it| blame("engine.options", it))? {
                return Err(format!("engine.options: {name} has no option {option:?}").into());
            }
        }
        player.new_game();
        player.fault().map_or(Ok(player), |fault| Err(format!("{name} {fault}").into()))
    }

    /// A small engine of our own, for when the configured one cannot be had.
    pub fn stand_in(&self) -> Result<Hired, Fault> {
        let mut player = self.built_in()?;
        if let Some(level) = self.settings.level {
            // Any move is better than none, so a level that it lacks is no obstacle.
            let _ = Level::Elo(level).apply(&mut *player);
        }
        Ok(player)
    }

    fn start_outside(&self, text: &str, game: &AnyGame) -> Result<Hired, Fault> {
        let mut command = self.host.command(text)?;
        command.args(&self.settings.arguments).env_remove(TOKEN_VARIABLE);
        let started = Outside::start(command, game);
        let mut player = started.map_err(|fault| format!("engine {text:?} {fault}"))?;
        set(&mut player, "Ponder", self.ponders())?;
        if let Some(folders) = &self.table_folders
            && !set(&mut player, "SyzygyPath", folders)?
        {
            return Err(format!("engine.tablebases: {text:?} has no option SyzygyPath").into());
        }
        Ok(Box::new(player))
    }

    /// Pondering would lift a limit on strength, or gain nothing under it.
    pub fn ponders(&self) -> bool {
        let config::Engine { ponder, level, nodes, depth, .. } = self.settings;
        ponder && level.is_none() && nodes.is_none() && depth.is_none()
    }

    pub fn can_ponder(&self, player: &dyn Player<AnyGame>) -> bool {
        self.settings.command.is_none() || player.options().iter().any(|it| it.is_named("Ponder"))
    }
}

/// Sets an option if it is offered, and tells whether it is.
fn set(player: &mut dyn Player<AnyGame>, name: &str, to: impl ToString) -> Result<bool, Fault> {
    let options = player.options();
    let Some(option) = options.iter().find(|it| it.is_named(name)) else { return Ok(false) };
    player.set_option(&option.name, option.read(&to.to_string())?)?;
    Ok(true)
}

fn plain(value: &toml::Value) -> Result<String, Fault> {
    match value {
        toml::Value::String(text) => Ok(text.clone()),
        toml::Value::Integer(number) => Ok(number.to_string()),
        toml::Value::Float(number) => Ok(number.to_string()),
        toml::Value::Boolean(is_on) => Ok(is_on.to_string()),
        _ => Err("engine.options: a value must be text, a number, true or false".into()),
    }
}

impl fmt::Display for Engines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Share { games, threads, megabytes } = self.share;
        let plural = |count: u32| if count == 1 { "" } else { "s" };
        f.write_str(&self.name)?;
        self.settings.level.iter().try_for_each(|level| write!(f, " at level {level}"))?;
        write!(f, " plays {games} game{} at once, ", plural(games))?;
        write!(f, "each with {threads} thread{} and {megabytes} MB", plural(threads))
    }
}
