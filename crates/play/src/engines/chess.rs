//! Tabiya's own engine as a player.

use std::sync::Arc;
use std::time::Duration;

use tabiya_chess::{Game, Move};
#[cfg(feature = "tune")]
use tabiya_engine::Tunable;
use tabiya_engine::people::Model;
use tabiya_engine::{Engine, Level, Method, Network, Settings, Tablebases};
use tabiya_openings::Book;
use tabiya_search::memory::OutOfMemory;
use tabiya_search::{Control, Decision, Limits};
use tabiya_uci::{OptionSpec, OptionValue};

use super::shared::{
    AUTHOR, DEFAULT_RATING, MAX_HASH_MEGABYTES, MAX_LINES, MAX_OVERHEAD_MILLISECONDS, NAME,
    checked_rating, given_path, seed_or_fresh,
};
use crate::{Fault, Player};

/// The built-in engine, with its settings offered as UCI options.
#[derive(Debug)]
pub struct Tabiya {
    engine: Engine,
    book: Option<Book>,
    uses_book: bool,
    /// The option `Seed`, where 0 asks for a fresh one each game.
    seed: u64,
    limits_strength: bool,
    rating: u32,
    warnings: Vec<String>,
    /// How many of the tables that are left out have been warned of.
    tables_named: usize,
}

impl Tabiya {
    /// The engine with default settings. If `seed` is 0, its random choices differ from game to game.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(seed: u32) -> Result<Tabiya, OutOfMemory> {
        Tabiya::with_hash(seed, Engine::DEFAULT_HASH)
    }

    /// [`new`](Tabiya::new), with a hash table of so many megabytes.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn with_hash(seed: u32, megabytes: usize) -> Result<Tabiya, OutOfMemory> {
        let mut player = Tabiya {
            engine: Engine::new(megabytes)?,
            book: None,
            uses_book: false,
            seed: 0,
            limits_strength: false,
            rating: DEFAULT_RATING,
            warnings: Vec::new(),
            tables_named: 0,
        };
        player.set_seed(seed.into());
        Ok(player)
    }

    /// Uses tables that are open already, which spares many players opening them again.
    pub fn set_tablebases(&mut self, tablebases: Option<Tablebases>) {
        self.engine.settings.tablebases = tablebases;
        self.tables_named = 0;
    }

    /// The settings that the options change too.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.engine.settings
    }

    /// A move from the book, unless the position is being analysed.
    fn book_move(&self, game: &Game, limits: &Limits<Move>) -> Option<Move> {
        let is_playing = !limits.is_unbounded() && limits.mate.is_none() && limits.moves.is_empty();
        let book = self.book.as_ref().filter(|_| self.uses_book && is_playing)?;
        // A book knows no history, and could walk into a repetition.
        book.choose(game.position(), self.engine.settings.seed).filter(|_| game.repetitions() == 1)
    }

    fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
        self.engine.settings.seed = seed_or_fresh(seed);
    }
}

impl Player for Tabiya {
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
        match self.book_move(game, limits) {
            Some(mv) => Decision::from(mv),
            None => self.engine.search(game, limits, control),
        }
    }

    fn new_game(&mut self) {
        self.engine.new_game();
        self.set_seed(self.seed);
    }

    fn options(&self) -> Vec<OptionSpec> {
        let defaults = Settings::default();
        let methods: Vec<&str> = Method::ALL.iter().map(|method| method.name()).collect();
        let (weakest, strongest) = Level::RATINGS.into_inner();
        let most_pieces = defaults.syzygy_probe_limit.into();
        let own = [
            OptionSpec::spin("Hash", Engine::DEFAULT_HASH as i64, 1, MAX_HASH_MEGABYTES),
            OptionSpec::button("Clear Hash"),
            OptionSpec::spin("Threads", defaults.threads as i64, 1, Settings::MAX_THREADS as i64),
            OptionSpec::spin("MultiPV", defaults.lines as i64, 1, MAX_LINES),
            OptionSpec::spin(
                "Move Overhead",
                defaults.move_overhead.as_millis() as i64,
                0,
                MAX_OVERHEAD_MILLISECONDS,
            ),
            OptionSpec::combo("Player", defaults.method.name(), &methods),
            OptionSpec::string("EvalFile", ""),
            OptionSpec::check("UCI_LimitStrength", false),
            OptionSpec::spin("UCI_Elo", DEFAULT_RATING.into(), weakest.into(), strongest.into()),
            OptionSpec::string("LevelFile", ""),
            OptionSpec::check("UCI_ShowWDL", false),
            OptionSpec::string("SyzygyPath", ""),
            OptionSpec::spin("SyzygyProbeDepth", defaults.syzygy_probe_depth.into(), 1, 100),
            OptionSpec::spin("SyzygyProbeLimit", most_pieces, 0, most_pieces),
            OptionSpec::check("OwnBook", false),
            OptionSpec::string("BookFile", ""),
            OptionSpec::spin("Seed", 0, 0, i32::MAX.into()),
        ];
        #[cfg(feature = "tune")]
        let own = own.into_iter().chain(Tunable::ALL.iter().map(
            |Tunable { name, default, range, .. }| {
                OptionSpec::spin(
                    name,
                    (*default).into(),
                    (*range.start()).into(),
                    (*range.end()).into(),
                )
            },
        ));
        Vec::from_iter(own)
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), Fault> {
        use OptionValue::{Button, Check, Spin, Text};
        #[cfg(feature = "tune")]
        if let (Some(tunable), Spin(value)) =
            (Tunable::ALL.iter().find(|it| it.name == name), &value)
        {
            tunable.set((*value).try_into()?);
            return Ok(());
        }
        let settings = &mut self.engine.settings;
        match (name, value) {
            ("Hash", Spin(megabytes)) => self.engine.resize_hash(megabytes.try_into()?)?,
            ("Clear Hash", Button) => self.engine.new_game(),
            ("Threads", Spin(threads)) => settings.threads = threads.try_into()?,
            ("MultiPV", Spin(lines)) => settings.lines = lines.try_into()?,
            ("Move Overhead", Spin(time)) => {
                settings.move_overhead = Duration::from_millis(time.try_into()?)
            }
            ("Player", Text(name)) => {
                let method = Method::ALL.iter().find(|method| method.name() == name);
                settings.method = *method.ok_or_else(|| format!("there is no player {name:?}"))?;
            }
            ("EvalFile", Text(path)) => settings.network = open_network(&path)?,
            ("UCI_LimitStrength", Check(limits)) => self.limits_strength = limits,
            ("UCI_Elo", Spin(rating)) => self.rating = checked_rating(rating, Level::RATINGS)?,
            ("LevelFile", Text(path)) => settings.people = open_model(&path)?,
            ("UCI_ShowWDL", Check(shows)) => settings.shows_chances = shows,
            ("SyzygyPath", Text(folders)) => {
                let tablebases = open_tablebases(&folders)?;
                self.warnings.extend(tablebases.as_ref().and_then(missing_tables));
                self.warnings.extend(tablebases.as_ref().and_then(unverified_tables));
                self.set_tablebases(tablebases);
            }
            ("SyzygyProbeDepth", Spin(depth)) => settings.syzygy_probe_depth = depth.try_into()?,
            ("SyzygyProbeLimit", Spin(pieces)) => {
                settings.syzygy_probe_limit = pieces.try_into()?
            }
            ("OwnBook", Check(uses_book)) => self.uses_book = uses_book,
            ("BookFile", Text(path)) => self.book = open_book(&path)?,
            ("Seed", Spin(seed)) => self.set_seed(seed.try_into()?),
            (name, value) => return Err(format!("{name} cannot be set to {value:?}").into()),
        }
        self.engine.settings.level = Level::new(self.rating).filter(|_| self.limits_strength);
        Ok(self.engine.prepare()?)
    }

    fn take_warnings(&mut self) -> Vec<String> {
        let left_out = self.engine.settings.tablebases.iter().flat_map(Tablebases::left_out);
        for table in left_out.skip(self.tables_named) {
            self.warnings.push(table.to_string());
            self.tables_named += 1;
        }
        std::mem::take(&mut self.warnings)
    }
}

fn open_book(text: &str) -> Result<Option<Book>, Fault> {
    let Some(path) = given_path(text) else { return Ok(None) };
    Ok(Some(Book::open(path).map_err(|fault| format!("BookFile {path}: {fault}"))?))
}

fn open_network(text: &str) -> Result<Arc<Network>, Fault> {
    let Some(path) = given_path(text) else { return Ok(Network::shipped()) };
    Ok(Arc::new(Network::open(path).map_err(|fault| format!("EvalFile {path}: {fault}"))?))
}

fn open_model(text: &str) -> Result<Option<Arc<Model>>, Fault> {
    let Some(path) = given_path(text) else { return Ok(None) };
    Ok(Some(Arc::new(Model::open(path).map_err(|fault| format!("LevelFile {path}: {fault}"))?)))
}

fn open_tablebases(text: &str) -> Result<Option<Tablebases>, Fault> {
    let Some(folders) = given_path(text) else { return Ok(None) };
    Ok(Some(Tablebases::open(folders).map_err(|fault| format!("SyzygyPath {folders}: {fault}"))?))
}

fn missing_tables(tablebases: &Tablebases) -> Option<String> {
    let missing = tablebases.missing();
    let (first, others) = missing.split_first()?;
    let more =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    Some(format!("SyzygyPath lacks {first}{more}; such endings are searched instead"))
}

fn unverified_tables(tablebases: &Tablebases) -> Option<String> {
    let text =
        "SyzygyPath has tables that are being verified; until then their endings are searched";
    (!tablebases.is_verified()).then(|| text.into())
}
