//! The fairness report. The page asks for each game by itself, so that it can use all cores.

use std::ops::RangeInclusive;

use tabiya_fairy::self_play::{self, Tally};
use tabiya_play::Fault;
use tabiya_search::Signals;

use crate::protocol::{Fairness, Interval, PlayedGame, SelfPlay};
use crate::{Rulebook, Surroundings};

/// That of `tabiya variants check`, which then plays the same games.
const SEED: u32 = 1;
/// A game is stopped only between its moves.
const NODES: RangeInclusive<u32> = 1..=100_000;

pub fn play(
    rulebook: &mut Rulebook,
    SelfPlay { rules, nodes, number }: &SelfPlay,
    surroundings: &Surroundings<'_>,
) -> Result<PlayedGame, Fault> {
    if !NODES.contains(nodes) {
        return Err(format!("a move may take 1 to {} nodes, not {nodes}", NODES.end()).into());
    }
    let variant = rulebook.variant(rules)?.fairy().ok_or("the report is for variants")?;
    let unheard = Signals::new();
    let signals = surroundings.signals.unwrap_or(&unheard);
    Ok(PlayedGame { sample: self_play::sample(variant, (*nodes).into(), SEED, *number, signals)? })
}

/// Nothing, until there are two games.
pub fn tally(games: &[PlayedGame]) -> Option<Fairness> {
    let mut tally = Tally::default();
    games.iter().for_each(|game| tally.add(game.sample));
    let summary = tally.summary()?;
    let interval =
        |it: self_play::Interval| Interval { value: it.value, low: it.low, high: it.high };
    Some(Fairness {
        first: games.first()?.sample.first.into(),
        wins: tally.wins as u32,
        draws: tally.draws as u32,
        losses: tally.losses as u32,
        score: interval(summary.first_mover_score),
        draw_rate: interval(summary.draw_rate),
        moves: interval(summary.moves),
        endings: tally.endings_in_words(),
    })
}
