//! Arguments that several commands share.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tabiya_chess::{Position, Setup, Variant};
use tabiya_engine::{Engine, Limits, Method, Network};

use tabiya_search::Depth;

use crate::terminal;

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
    pub fn fen(&self) -> Option<&str> {
        self.fen.as_deref()
    }

    /// Reads the position, and warns of any repair.
    pub fn read(&self) -> anyhow::Result<Position> {
        let variant = if self.chess960 { Variant::Chess960 } else { Variant::Standard };
        let read = match self.fen.as_deref() {
            None | Some("startpos") => Setup { variant, ..Position::START.setup() }.validate()?,
            Some(fen) => Position::read_fen(fen, variant).context("--fen")?,
        };
        read.repairs.iter().for_each(terminal::warning);
        Ok(read.position)
    }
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
    /// A network from `tabiya train` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
}

impl NetworkArgument {
    pub fn is_given(&self) -> bool {
        self.eval_file.is_some()
    }

    pub fn read(&self) -> anyhow::Result<Arc<Network>> {
        let Some(path) = &self.eval_file else { return Ok(Network::shipped()) };
        Ok(Arc::new(Network::open(path).with_context(|| format!("cannot use {}", path.display()))?))
    }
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
    pub fn start_for_variants(&self) -> anyhow::Result<tabiya_fairy::Engine> {
        let is_default = self.player == Method::default() && !self.network.is_given();
        anyhow::ensure!(
            is_default,
            crate::usage::usage("--player and --eval-file are for chess, not for variants")
        );
        if self.threads > 1 {
            terminal::warning("variants are searched on one thread");
        }
        let mut engine = tabiya_fairy::Engine::new(self.hash)?;
        engine.settings.move_overhead = Duration::ZERO;
        Ok(engine)
    }

    pub fn start(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::new(self.hash)?;
        engine.settings.method = self.player;
        engine.settings.network = self.network.read()?;
        engine.settings.threads = self.threads;
        engine.settings.move_overhead = Duration::ZERO;
        engine.prepare()?;
        Ok(engine)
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
