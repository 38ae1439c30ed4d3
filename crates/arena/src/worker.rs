//! Playing units, and keeping engines alive between them.

use std::sync::Arc;

use tabiya_chess::Color;
use tabiya_uci::OptionKind;
use tabiya_uci::client::{Client, ClientError, Hooks};

use crate::game::{self, Fault};
use crate::{Engine, Error, Game, Host, Played, Rules, Unit, Variant};

/// Plays one [`Unit`] after another.
///
/// It keeps the last two engines running, and reuses one whose command and option names are
/// unchanged. An engine that commits a fault is started anew. Dropping the worker ends them.
#[derive(Debug)]
pub struct Worker {
    host: Host,
    number: usize,
    idle: Vec<Running>,
}

/// An engine's process, with the settings that it has been given.
#[derive(Debug)]
struct Running {
    engine: Engine,
    rules: Rules,
    client: Client,
}

impl Worker {
    /// A worker with no engine running yet.
    pub fn new(host: &Host) -> Worker {
        Worker::numbered(host, 1)
    }

    pub(crate) fn numbered(host: &Host, number: usize) -> Worker {
        Worker { host: host.clone(), number, idle: Vec::new() }
    }

    /// Plays a unit's games.
    ///
    /// # Errors
    /// If it is interrupted, the opening is illegal, or an engine is missing or lacks an option.
    pub fn play(&mut self, unit: Unit) -> Result<Played, Error> {
        self.play_aloud(unit, |_| {})
    }

    pub(crate) fn play_aloud(
        &mut self,
        unit: Unit,
        mut announce: impl FnMut(&Game),
    ) -> Result<Played, Error> {
        unit.engines.iter().try_for_each(Engine::check)?;
        self.idle.retain(|idle| unit.engines.iter().any(|engine| idle.suits(engine, &unit.rules)));
        let play = |number| self.play_game(&unit, unit.sides(number)).inspect(&mut announce);
        let games = (0..unit.games()).map(play).collect::<Result<_, _>>()?;
        Ok(Played { unit, games })
    }

    fn play_game(&mut self, unit: &Unit, engines: [&Engine; 2]) -> Result<Game, Error> {
        let mut ready = Vec::new();
        for (color, engine) in Color::ALL.into_iter().zip(engines) {
            match self.prepare(engine, &unit.rules)? {
                Ok(running) => ready.push(running),
                Err(fault) => {
                    self.idle.append(&mut ready);
                    return game::forfeit(unit, engines, color, fault);
                }
            }
        }
        let (white, black) = ready.split_at_mut(1);
        let (game, fit) =
            game::play(&self.host, unit, engines, [&mut white[0].client, &mut black[0].client])?;
        let kept = ready.into_iter().zip(fit).filter(|(old, fit)| *fit && !old.engine.restart);
        self.idle.extend(kept.map(|(running, _)| running));
        Ok(game)
    }

    /// Gets an engine ready for a game, or gives the fault by which it loses that game.
    fn prepare(&mut self, engine: &Engine, rules: &Rules) -> Result<Result<Running, Fault>, Error> {
        if let Some(place) = self.idle.iter().position(|idle| idle.suits(engine, rules)) {
            let mut running = self.idle.swap_remove(place);
            // One that has died since its last game has harmed no game, and is just replaced.
            if running.renew(engine).is_ok() {
                return Ok(Ok(running));
            }
        }
        match start(
            engine,
            rules,
            self.host.command(engine)?,
            hooks(&self.host, engine, self.number),
        ) {
            Ok(client) => Ok(Ok(Running { engine: engine.clone(), rules: rules.clone(), client })),
            Err(error) => Fault::of(engine, error).map(Err),
        }
    }
}

impl Running {
    fn suits(&self, engine: &Engine, rules: &Rules) -> bool {
        let old = &self.engine;
        let same_names = old.options.iter().map(|o| &o.0).eq(engine.options.iter().map(|o| &o.0));
        (&old.name, &old.command, &old.arguments, &old.directory, old.ponder)
            == (&engine.name, &engine.command, &engine.arguments, &engine.directory, engine.ponder)
            && same_names
            && self.rules == *rules
    }

    fn renew(&mut self, engine: &Engine) -> Result<(), ClientError> {
        for (old, (name, value)) in self.engine.options.iter().zip(&engine.options) {
            if old.1 != *value {
                self.client.set_option(name, value)?;
            }
        }
        self.engine = engine.clone();
        self.client.new_game(engine.patience())
    }
}

/// Starts an engine as it will play, outside any game, so that a fault is an error.
pub(crate) fn audition(engine: &Engine, rules: &Rules, host: &Host) -> Result<Client, Error> {
    let mut client = start(engine, rules, host.command(engine)?, hooks(host, engine, 0))
        .map_err(|error| Error::client(engine, error))?;
    match client.take_complaint() {
        Some(complaint) => Err(Error::engine(engine, format!("refuses an option: {complaint:?}"))),
        None => Ok(client),
    }
}

fn hooks(host: &Host, engine: &Engine, worker: usize) -> Hooks {
    let mut hooks = Hooks::default();
    hooks.interrupt = host.interrupt.clone();
    if let Some(logger) = host.logger.clone() {
        let label = format!("{} #{worker}", engine.label());
        hooks.listener = Some(Arc::new(move |stream, line| logger(&label, stream, line)));
    }
    hooks
}

/// Starts an engine, sets its options, and waits until it is ready for a game.
fn start(
    engine: &Engine,
    rules: &Rules,
    command: std::process::Command,
    hooks: Hooks,
) -> Result<Client, ClientError> {
    let mut client = Client::start(command, hooks, engine.start_timeout())?;
    // Engines that expect to ponder spend their time differently.
    if client
        .option("Ponder")
        .is_some_and(|o| o.kind == OptionKind::Check { default: !engine.ponder })
    {
        client.set_option("Ponder", &engine.ponder.to_string())?;
    }
    engine.options.iter().try_for_each(|(name, value)| client.set_option(name, value))?;
    let has_own_path =
        engine.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("VariantPath"));
    match rules {
        Rules::Standard => {}
        Rules::Variant(Variant(it)) if has_own_path => {
            client.set_own_variant(it.name(), engine.patience())?
        }
        Rules::Chess960 => client.set_option("UCI_Chess960", "true")?,
        Rules::Variant(Variant(it)) => {
            client.set_variant(it.name(), it.definition(), it.is_built_in(), engine.patience())?;
        }
    }
    client.new_game(engine.patience())?;
    Ok(client)
}
