//! Searching and evaluating for the page.

use std::time::Duration;

use tabiya_engine::Network;
use tabiya_engine::people::{Model, Observer};
use tabiya_fairy::{AnyGame, AnyMove};
use tabiya_play::Fault;
use tabiya_search::{Bound, Limits, Progress, Statistics};

use super::record::milliseconds;
use super::scene::steps;
use crate::Surroundings;
use crate::engine::{LazyEngine, SearchSettings};
use crate::protocol::{Analysis, Explanation, LikelyMove, Line, Query, Score, Term};

const MAX_LINES: usize = 256;
/// Reports come no faster than anyone can read them.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

pub fn search(
    game: &AnyGame,
    engine: &mut LazyEngine,
    query: &Query,
    surroundings: &Surroundings<'_>,
    report: &dyn Fn(&Analysis),
) -> Result<Analysis, Fault> {
    if !(1..=MAX_LINES).contains(&query.lines) {
        return Err(format!("a search gives 1 to {MAX_LINES} lines, not {}", query.lines).into());
    }
    let mut limits = Limits::default();
    (limits.depth, limits.nodes) = (query.depth, query.nodes.map(Into::into));
    limits.move_time = query.milliseconds.map(|time| Duration::from_millis(time.into()));
    for uci in query.among.iter().flatten() {
        limits.moves.push(game.parse_uci(uci)?);
    }
    let choices =
        if limits.moves.is_empty() { game.legal_moves().len() } else { limits.moves.len() };
    let last_rank = query.lines.min(choices);

    let (mut lines, mut due) = (Vec::new(), Duration::ZERO);
    let mut listener = |progress: &Progress<'_, AnyMove>| {
        if progress.line.bound != Bound::Exact {
            return;
        }
        lines.truncate(progress.rank - 1);
        lines.push(progress.line.clone());
        if progress.rank == last_rank && progress.statistics.elapsed >= due {
            due = progress.statistics.elapsed + REPORT_INTERVAL;
            report(&describe(game, &lines, progress.statistics));
        }
    };
    let settings = SearchSettings {
        lines: query.lines,
        threads: surroundings.threads,
        level: query.level,
        seed: query.seed.unwrap_or(0),
    };
    let control = surroundings.control().with_listener(&mut listener);
    let decision = engine.with(&settings)?.choose(game, &limits, control);
    Ok(describe(game, &decision.lines, decision.statistics))
}

fn describe(
    game: &AnyGame,
    lines: &[tabiya_search::Line<AnyMove>],
    statistics: Statistics,
) -> Analysis {
    let lines = lines.iter().filter(|line| !line.moves.is_empty()).map(|line| Line {
        score: Score::of(game.turn(), line.score),
        depth: line.depth,
        moves: steps(game.position(), &line.moves),
    });
    Analysis {
        lines: lines.collect(),
        nodes: statistics.nodes as f64,
        milliseconds: milliseconds(statistics.elapsed),
    }
}

/// The likeliest first. People's moves are known only in chess.
pub fn predict(game: &AnyGame, rating: u32) -> Result<Vec<LikelyMove>, Fault> {
    let Some(chess) = game.chess() else { return Ok(Vec::new()) };
    let moves = Model::shipped().predict(&Observer::new()?.observe(chess), rating);
    let describe = |(mv, probability)| {
        Some(LikelyMove { step: steps(game.position(), &[AnyMove::from(mv)]).pop()?, probability })
    };
    Ok(moves.into_iter().filter_map(describe).collect())
}

pub fn explain(game: &AnyGame) -> Explanation {
    match game {
        AnyGame::Chess(game) => {
            let (position, explanation) =
                (game.position(), tabiya_engine::explain(game.position()));
            let terms = explanation.terms.iter().map(|value| Term {
                name: value.term.to_string(),
                white: value.white,
                black: value.black,
                net: value.net,
            });
            let network = tabiya_engine::network_opinion(&Network::shipped(), position)
                * position.turn().pick(1, -1);
            Explanation { terms: terms.collect(), total: explanation.total, network: Some(network) }
        }
        AnyGame::Fairy(game) => {
            let total = game.position().evaluate().value() * game.position().turn().pick(1, -1);
            Explanation { terms: Vec::new(), total, network: None }
        }
    }
}
