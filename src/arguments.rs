//! Arguments that several commands share.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Error, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tabiya_chess::{Position, text};
use tabiya_engine::{Engine, Limits, Method, Network, Settings};
use tabiya_play::{AnyGame, AnyVariant, BuiltInEngine, Player};
use tabiya_search::Depth;
use tabiya_uci::OptionValue;

use crate::terminal;
use crate::usage::usage;

/// The position that a command works on.
#[derive(Debug, clap::Args)]
pub struct PositionArguments {
    /// The position, as FEN in quotation marks [default: the start position]
    #[arg(long)]
    fen: Option<String>,
    /// Use Chess960's castling rights and notation
    #[arg(long)]
    chess960: bool,
}

impl PositionArguments {
    pub fn of_fen(fen: String) -> PositionArguments {
        PositionArguments { fen: Some(fen), chess960: false }
    }

    /// Sets the position up under `variant`, or else as chess, and warns of any repair.
    pub fn game(&self, variant: Option<AnyVariant>) -> anyhow::Result<AnyGame> {
        let chess = if self.chess960 { AnyVariant::CHESS960 } else { AnyVariant::CHESS };
        set_up(&variant.unwrap_or(chess), self.fen.as_deref())
    }

    /// The same for a command that knows only chess.
    pub fn read(&self) -> anyhow::Result<Position> {
        Ok(*self.game(None)?.chess().expect("no variant was named").position())
    }
}

/// The game that starts from `--fen`, with a warning for any repair.
pub fn set_up(variant: &AnyVariant, fen: Option<&str>) -> anyhow::Result<AnyGame> {
    let (game, repairs) = variant.set_up(fen).context("--fen")?;
    repairs.iter().for_each(terminal::warning);
    Ok(game)
}

/// The most threads that any command starts.
pub const MAX_THREADS: u64 = 1024;

/// Reads the value of a `--threads` flag.
pub fn threads() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(1..=MAX_THREADS)
}

/// The threads that a `--threads` flag asks for, or else one for each core.
pub fn threads_or_cores(threads: Option<usize>) -> usize {
    threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Reads a number from 0 to 1.
pub fn share(text: &str) -> Result<f32, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("it must be a number from 0 to 1")
}

/// The network that a command uses.
#[derive(Debug, clap::Args)]
pub struct NetworkArgument {
    /// A network from `tabiya train` [default: `shipped`, the built-in one]
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
}

impl NetworkArgument {
    pub fn is_given(&self) -> bool {
        self.eval_file.is_some()
    }

    pub fn read(&self) -> anyhow::Result<Arc<Network>> {
        self.eval_file.as_deref().map_or_else(|| Ok(Network::shipped()), read_network)
    }
}

/// A network's file, or `shipped` for the built-in one.
pub fn read_network(path: &Path) -> anyhow::Result<Arc<Network>> {
    if path == "shipped" {
        return Ok(Network::shipped());
    }
    Network::open(path).map(Arc::new).with_context(|| format!("cannot use {}", path.display()))
}

/// Reads the value of a `--player` flag, which may be one of `methods`.
pub fn player(methods: &'static [Method]) -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(methods.iter().map(|method| method.name())).try_map(|name| {
        methods.iter().copied().find(|it| it.name() == name).ok_or("no such player")
    })
}

/// The resources of the engine that a command runs.
#[derive(Debug, clap::Args)]
pub struct EngineArguments {
    /// Threads to search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads())]
    threads: usize,
    /// Megabytes for the hash table
    #[arg(long, value_name = "MB", default_value_t = Engine::DEFAULT_HASH)]
    hash: usize,
    /// How moves are chosen
    #[arg(long, value_name = "NAME", default_value = "hybrid", value_parser = player(Method::ALL))]
    player: Method,
    #[command(flatten)]
    network: NetworkArgument,
}

impl EngineArguments {
    /// The player for a game, which gives so many of the best lines.
    pub fn player(&self, game: &AnyGame, lines: u16) -> anyhow::Result<BuiltInEngine> {
        if game.chess().is_none() {
            let is_default = self.player == Method::default() && !self.network.is_given();
            ensure!(is_default, usage("--player and --eval-file are for chess, not for variants"));
        }
        let mut player = BuiltInEngine::with_hash(1, self.hash)?;
        self.apply(player.chess_mut().settings_mut())?;
        for (name, value) in
            [("MultiPV", lines.into()), ("Threads", self.threads as i64), ("Move Overhead", 0)]
        {
            player.set_option(name, OptionValue::Spin(value)).map_err(Error::from_boxed)?;
        }
        Ok(player)
    }

    pub fn start(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::new(self.hash)?;
        self.apply(&mut engine.settings)?;
        engine.prepare()?;
        Ok(engine)
    }

    fn apply(&self, settings: &mut Settings) -> anyhow::Result<()> {
        (settings.method, settings.network) = (self.player, self.network.read()?);
        (settings.threads, settings.move_overhead) = (self.threads, Duration::ZERO);
        Ok(())
    }
}

/// When a search ends: at the first limit met, or after one second if none is given.
#[derive(Debug, clap::Args)]
pub struct LimitArguments {
    /// Stop after this many milliseconds [default: 1000, if no other limit is given]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Stop after looking this many half-moves ahead
    #[arg(long, value_name = "N", value_parser = depth())]
    depth: Option<u32>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
}

impl LimitArguments {
    pub fn limits<M>(&self) -> Limits<M> {
        let limits = self.given();
        if limits.is_unbounded() { Limits::move_time(Duration::from_secs(1)) } else { limits }
    }

    /// The limits that were given, which may be none.
    pub fn given<M>(&self) -> Limits<M> {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.move_time = self.movetime.map(Duration::from_millis);
        limits
    }
}

/// Reads the value of a `--depth` flag.
pub fn depth() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(Depth::MAX.0 - 1))
}

/// The encoding of a file of games.
#[derive(Debug, clap::Args)]
pub struct Encoding {
    /// The file's encoding, such as windows-1250, if the wrong one is detected
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static text::Encoding>,
}

impl Encoding {
    pub fn decode<R: io::Read>(&self, input: R) -> text::Decoder<R> {
        text::Decoder::with_encoding(input, self.encoding)
    }
}

fn encoding(name: &str) -> Result<&'static text::Encoding, &'static str> {
    text::Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("no such encoding; names look like windows-1250, koi8-r and shift_jis")
}

/// A time that is given in minutes.
pub fn minutes(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|it: f64| Duration::try_from_secs_f64(60.0 * it).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("it must be a number of minutes above 0, such as 90 or 0.5")
}
