//! Trying each engine before the first game.

use std::time::Duration;

use tabiya_uci::client::{Client, ClientError};
use tabiya_uci::{Go, OptionKind, OptionSpec};

use crate::text::{LONGEST_NAME, plain_name, shortened};
use crate::{Engine, Error, Host, Rules, Settings, worker};

/// What an engine showed of itself.
pub struct Inspection {
    pub options: Vec<OptionSpec>,
    pub warnings: Vec<String>,
}

/// Checks the settings, starts each engine as it will play, and names those without a name.
pub fn inspect_all(settings: &mut Settings, host: &Host) -> Result<Vec<Inspection>, Error> {
    settings.engines.iter_mut().for_each(|engine| engine.name = plain_name(&engine.name));
    settings.check()?;
    let mut inspections = Vec::new();
    for index in 0..settings.engines.len() {
        let engine = &settings.engines[index];
        let mut client = worker::audition(engine, &settings.rules, host)?;
        if engine.name.is_empty() {
            let own = client.name().map(plain_name).filter(|name| !name.is_empty());
            let own = own.unwrap_or_else(|| plain_name(&engine.command));
            settings.engines[index].name = unused_name(&own, settings);
        }

        let engine = &settings.engines[index];
        let mut warnings = surprising_defaults(engine, client.options());
        if engine.limits.nodes.is_some() {
            warnings.extend(try_node_limit(engine, &settings.rules, &mut client)?);
        }
        inspections.push(Inspection { options: client.options().into(), warnings });
    }
    if let Some(rule) = &settings.adjudication.tablebases {
        let left_out = host.tablebases(rule)?.left_out();
        inspections[0].warnings.extend(left_out.iter().map(ToString::to_string));
    }
    Ok(inspections)
}

fn unused_name(own: &str, settings: &Settings) -> String {
    let mut name = own.to_owned();
    let mut number = 1;
    while settings.engines.iter().any(|engine| engine.name == name) {
        number += 1;
        let suffix = format!(" ({number})");
        name = shortened(own, LONGEST_NAME - suffix.len()) + &suffix;
    }
    name
}

/// Defaults that quietly make a match unfair.
fn surprising_defaults(engine: &Engine, options: &[OptionSpec]) -> Vec<String> {
    let unset = options.iter().filter(|option| engine.option(&option.name).is_none());
    let warnings = unset.filter_map(|option| match option.kind {
        OptionKind::Spin { default: default @ 2.., .. } if option.is_named("Threads") => {
            Some(format!("uses {default} threads unless given option.Threads=1"))
        }
        OptionKind::Check { default: true } if option.is_named("OwnBook") => {
            Some("uses its own book unless given option.OwnBook=false".into())
        }
        _ => None,
    });
    warnings.map(|warning| format!("{} {warning}", engine.name)).collect()
}

/// Some engines take `go nodes` as an order to search for ever, and others to move at once.
fn try_node_limit(
    engine: &Engine,
    rules: &Rules,
    client: &mut Client,
) -> Result<Option<String>, Error> {
    const ASKED: u64 = 2000;
    // With no castling rights, it reads the same in Chess960.
    const OUT_OF_BOOK: &str = "rnbqkbnr/1pppppp1/p6p/8/8/P6P/1PPPPPP1/RNBQKBNR w - - 0 7";
    let fen = (!matches!(rules, Rules::Variant(_))).then_some(OUT_OF_BOOK);
    client.go(fen, &[], Go { nodes: Some(ASKED), ..Go::default() });
    let mut answer = client.answer(Duration::from_secs(1));
    let ran_on = matches!(answer, Err(ClientError::Timeout { .. }));
    if ran_on {
        client.stop();
        answer = client.answer(Duration::from_secs(10));
    }
    // A fault here will show again in the games, where it has its penalty.
    let Some(nodes) = answer.ok().and_then(|answer| answer.info.nodes) else {
        // With no count, it may only be slow.
        let doubt = format!("may ignore node limits: {ASKED} nodes took it over a second");
        return Ok(ran_on.then(|| format!("{} {doubt}", engine.name)));
    };
    let finding = format!("ignores node limits: asked for {ASKED} nodes, it reported {nodes}");
    if engine.limits.time.is_none() && engine.limits.depth.is_none() && ran_on && nodes > 10 * ASKED
    {
        return Err(Error::engine(engine, format!("{finding}; give it a depth or a time instead")));
    }
    let is_far_off = !(ASKED / 50..=ASKED * 10).contains(&nodes);
    Ok(is_far_off.then(|| format!("{} {finding}", engine.name)))
}
