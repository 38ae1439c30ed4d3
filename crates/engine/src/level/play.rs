//! The engine's part in a level's move.

use core::time::Duration;

use tabiya_chess::{Game, Move};
use tabiya_search::{Control, Decision, Limits};

use super::{Candidates, Level};
use crate::engine::task;
use crate::people::{Model, Observer};
use crate::search::Task;
use crate::{Engine, fifty_moves};

/// An iteration is cut short at twice a level's nodes, but not before this many.
const LEAST_NODE_LIMIT: u64 = 20_000;

impl Engine {
    pub(crate) fn play_at(
        &mut self,
        level: Level,
        game: &Game,
        candidates: &[Move],
        limits: &Limits<Move>,
        control: &Control<'_, Move>,
    ) -> Decision<Move> {
        if let Some(nodes) = level.technique(game.position(), candidates) {
            return self.search_briefly(game, candidates, 1, nodes, limits, control);
        }
        let Some(weighed) = self.weigh(level, game, candidates, None, limits, control) else {
            // Without memory for the model, a move is still better than none.
            return self.search_briefly(game, candidates, 1, level.nodes(), limits, control);
        };
        let (penalty, statistics) = (level.penalty(self.people()), weighed.statistics);
        Decision::new(vec![weighed.choose(penalty, &mut self.random_for(game))], statistics)
    }

    /// What a level would choose from, for calibrating it against a move that a person played, which
    /// is scored too. There is nothing where the level leaves nothing to chance.
    pub fn candidates(&mut self, level: Level, game: &Game, played: Move) -> Option<Candidates> {
        let (moves, control) = (game.position().legal_moves(), Control::new(&Duration::ZERO));
        (moves.contains(&played) && level.technique(game.position(), &moves).is_none())
            .then(|| self.weigh(level, game, &moves, Some(played), &Limits::default(), &control))?
    }

    fn people(&self) -> &Model {
        self.settings.people.as_deref().unwrap_or_else(|| Model::shipped())
    }

    /// It fails only for lack of memory.
    fn weigh(
        &mut self,
        level: Level,
        game: &Game,
        allowed: &[Move],
        played: Option<Move>,
        limits: &Limits<Move>,
        control: &Control<'_, Move>,
    ) -> Option<Candidates> {
        let choices = match &mut self.observer {
            Some(observer) => observer.observe(game),
            none => none.insert(Box::new(Observer::new().ok()?)).observe(game),
        };
        let mut plausible = self.people().predict(&choices, level.rating());
        plausible.retain(|it| allowed.contains(&it.0));
        level.keep_plausible(&mut plausible);
        let probability = |mv| plausible.iter().find(|it| it.0 == mv).map(|it| it.1);
        let implausible = played.filter(|&mv| probability(mv).is_none());
        let moves: Vec<Move> = plausible.iter().map(|it| it.0).chain(implausible).collect();
        let Decision { lines, statistics, .. } =
            self.search_briefly(game, &moves, usize::MAX, level.nodes(), limits, control);
        let sharpness = super::sharpness(game.position());
        let mut candidates =
            Candidates::new(lines, |mv| probability(mv).unwrap_or(0.0), sharpness, statistics);
        candidates.notice_gains(game);
        candidates.avoid_when_ahead(|mv| repeats(game, mv));
        Some(candidates)
    }

    /// On one thread, silently, and with no tablebases.
    fn search_briefly(
        &mut self,
        game: &Game,
        candidates: &[Move],
        lines: usize,
        nodes: u64,
        limits: &Limits<Move>,
        control: &Control<'_, Move>,
    ) -> Decision<Move> {
        _ = self.prepare();
        self.tt.start_search();
        let mut limits = limits.clone();
        (limits.soft_nodes, limits.mate) =
            (Some(nodes.min(limits.soft_nodes.unwrap_or(nodes))), None);
        let most = LEAST_NODE_LIMIT.max(2 * nodes);
        limits.nodes = Some(most.min(limits.nodes.unwrap_or(most)));
        let task = Task {
            lines,
            is_solo: true,
            ..task(&self.settings, &self.tt, game, candidates, &limits)
        };
        let threads = self.threads.as_mut().expect("they have been prepared");
        fifty_moves::search(threads, &task, 1, &mut control.without_listener())
    }
}

fn repeats(game: &Game, mv: Move) -> bool {
    let after = game.position().play_unchecked(mv);
    game.positions().iter().any(|earlier| earlier.key() == after.key())
}
