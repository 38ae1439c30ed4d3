//! Puzzles from a player's own errors.

use std::collections::HashSet;

use super::assessment::{Assessment, ErrorNote, PuzzleNote};
use super::cards::{Deck, Exercise, PUZZLES, card_name};
use super::games_with;
use crate::{GameId, Library, Query, Result};

impl Library {
    /// The puzzles from all assessed games of a query's player, the latest game first. A position that
    /// came up twice is given once, from its earliest game, which has its card.
    pub fn puzzles(&mut self, query: &Query) -> Result<Vec<Exercise>> {
        let assessed: HashSet<GameId> =
            self.read(|store| games_with(store, "review"))?.into_iter().collect();
        let (mut puzzles, mut seen) = (Vec::new(), HashSet::new());
        for played in self.games_of(query)?.into_iter().rev().filter(|it| assessed.contains(&it.id))
        {
            let Some(assessment) = self.assessment(played.id)? else { continue };
            let deck = self.deck(played.id, PUZZLES)?;
            let errors =
                assessment.moves_of(played.side).filter_map(|(_, note)| note.error.as_deref());
            let fresh = errors.filter_map(|error| {
                Some((error, error.puzzle.as_ref().filter(|it| seen.insert(it.key))?))
            });
            let own: Vec<Exercise> = fresh
                .map(|(error, puzzle)| exercise(played.id, &assessment, error, puzzle, &deck))
                .collect();
            puzzles.push(own);
        }
        Ok(puzzles.into_iter().rev().flatten().collect())
    }
}

fn exercise(
    game: GameId,
    assessment: &Assessment,
    error: &ErrorNote,
    puzzle: &PuzzleNote,
    deck: &Deck,
) -> Exercise {
    let task = match puzzle.is_refutation {
        true => format!(
            "You played {}. Take the other side, and show what is wrong with it.",
            error.played
        ),
        false => format!("You played {} here.", error.played),
    };
    Exercise {
        card: card_name(game, PUZZLES, puzzle.key),
        due: deck.get(&puzzle.key).map(|card| card.due),
        game: game.to_string(),
        is_chess960: assessment.is_chess960,
        fen: puzzle.fen.clone(),
        moves: puzzle.lead.iter().cloned().collect(),
        solution: puzzle.solution.clone(),
        alternatives: Vec::new(),
        task: format!("{task} ({})", assessment.title),
        played: (!puzzle.is_refutation).then(|| error.uci.0.clone()),
        moral: error.verdict(),
        motif: Some(error.cause.clone()),
        ease: puzzle.ease,
    }
}
