//! `--engine` and `--each`.

use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command};
use tabiya_arena::{Engine, Limits, TimeControl};

use super::keys::Keys;
use crate::usage::{Usage, usage};

const NO_CLOCK: [&str; 2] = ["inf", "infinite"];

/// The words of each `--engine`. Derived arguments cannot keep the occurrences apart.
#[derive(Debug)]
pub struct EngineWords(pub Vec<Vec<String>>);

impl clap::FromArgMatches for EngineWords {
    fn from_arg_matches(matches: &ArgMatches) -> Usage<EngineWords> {
        let occurrences = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(EngineWords(occurrences.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Usage<()> {
        EngineWords::from_arg_matches(matches).map(|words| *self = words)
    }
}

impl clap::Args for EngineWords {
    fn augment_args(command: Command) -> Command {
        let help = "An engine: [cmd=]COMMAND, where self is this program, and any of name=, args=, \
                    dir=, option.NAME=, tc=, st=, depth=, nodes=, timemargin=MS, timeout=S, \
                    restart=on and ponder";
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").help(help);
        command.arg(engine.num_args(1..).action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        EngineWords::augment_args(command)
    }
}

/// What holds for every engine that does not say otherwise.
#[derive(Debug, clap::Args)]
pub struct Each {
    /// Keys of --engine, for all engines
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// Each engine's clock, as [MOVES/]SECONDS[+INCREMENT] [default with no other limit: 4+0.04]
    #[arg(long, value_name = "CLOCK")]
    tc: Option<String>,
    /// Each engine's seconds for a move
    #[arg(long, value_name = "SECONDS")]
    st: Option<String>,
    /// Each engine's depth, in half-moves
    #[arg(long, value_name = "N")]
    depth: Option<String>,
    /// Each engine's nodes for a move
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
}

impl Each {
    /// The engine that `flag` describes with `words`.
    pub fn engine(&self, flag: &str, words: &[String]) -> Usage<Engine> {
        let mut engine = Engine::new("");
        let default = std::mem::take(&mut engine.limits);
        let short =
            [("tc", &self.tc), ("st", &self.st), ("depth", &self.depth), ("nodes", &self.nodes)];
        let short =
            short.iter().filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?)));
        let each: Vec<String> = self.each.iter().cloned().chain(short).collect();
        configure(&mut engine, Keys::new("--each", &each))?;
        configure(&mut engine, Keys::new(flag, words))?;
        if engine.command.is_empty() {
            return Err(usage(format_args!(
                "{flag} needs a command, such as cmd=./engine or self"
            )));
        }
        let is_unlimited = each
            .iter()
            .chain(words)
            .any(|word| word.strip_prefix("tc=").is_some_and(|clock| NO_CLOCK.contains(&clock)));
        if engine.limits == Limits::default() && !is_unlimited {
            engine.limits = default;
        }
        Ok(engine)
    }
}

fn configure(engine: &mut Engine, mut keys: Keys<'_>) -> Usage<()> {
    set(&mut engine.name, keys.text("name"));
    set(&mut engine.directory, keys.text("dir").map(|folder| Some(folder.into())));
    set(&mut engine.arguments, keys.text("args"));
    for argument in keys.starting("arg=", "arg") {
        engine.arguments += &format!(" \"{}\"", argument.replace('"', r#""'"'""#));
    }
    for option in keys.starting("option.", "option.NAME") {
        let (name, value) = option.split_once('=').unwrap_or((option, "true"));
        engine.set_option(name, value);
    }
    limit(&mut engine.limits, &mut keys)?;
    set(
        &mut engine.time_margin,
        keys.whole("timemargin")?.map(|ms| Some(Duration::from_millis(ms))),
    );
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let positive = |text: &str| seconds(text).filter(|time| !time.is_zero());
    set(&mut engine.timeout, keys.read("timeout", "seconds above 0", positive)?.map(Some));
    let restarts = [("on", true), ("off", false), ("auto", false)];
    set(&mut engine.restart, keys.choice("restart", &restarts)?);
    set(&mut engine.ponder, keys.switch("ponder")?);
    set(&mut engine.scores_for_white, keys.switch("whitepov")?);
    keys.choice("proto", &[("uci", ())])?;
    set(&mut engine.command, keys.main("cmd"));
    keys.finish()
}

fn limit(limits: &mut Limits, keys: &mut Keys<'_>) -> Usage<()> {
    let clock =
        keys.read("tc", "a clock such as 10+0.1 or 40/1:30, or inf", |text| match text {
            text if NO_CLOCK.contains(&text) => Some(None),
            text => TimeControl::from_seconds(text).map(Some),
        })?;
    let per_move = |text: &str| TimeControl::from_seconds(&format!("{text}/move"));
    let fixed = keys.read("st", "seconds from 0.001", per_move)?;
    if clock.flatten().is_some() && fixed.is_some() {
        return Err(usage("tc is a clock and st a time for each move; give only one"));
    }
    set(&mut limits.time, fixed.map(Some).or(clock));
    set(&mut limits.depth, keys.positive("depth")?.or(keys.positive("plies")?).map(Some));
    set(&mut limits.nodes, keys.positive("nodes")?.map(Some));
    Ok(())
}

fn set<T>(field: &mut T, value: Option<impl Into<T>>) {
    if let Some(value) = value {
        *field = value.into();
    }
}
