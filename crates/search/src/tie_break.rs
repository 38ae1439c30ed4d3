//! Choosing among moves that reach the move limit.

use crate::{Control, Decision, Limits, Line, TimeBudget};

/// About half a second's work.
const SOFT_NODES: u64 = 500_000;

/// At the fifty-move limit every quiet move scores a draw, even one that hangs the queen. But if
/// nobody claims the draw the game goes on. So a first search ranks those moves as though the clock
/// stood at zero, and the real search gets only the best of them, beside the moves that do not
/// draw.
#[derive(Debug)]
#[non_exhaustive]
pub struct TieBreak<M> {
    /// The moves for the real search.
    pub candidates: Vec<M>,
    /// What is left of the limits for it.
    pub limits: Limits<M>,
    ranking: Decision<M>,
}

impl<M: Copy + PartialEq> TieBreak<M> {
    /// None unless several candidates draw at once. `rank` is the first search: it gets those
    /// moves, with a share of the limits and the time, and returns the best few.
    pub fn run(
        candidates: &[M],
        draws: impl Fn(M) -> bool,
        (limits, budget): (&Limits<M>, TimeBudget),
        rank: impl FnOnce(&[M], &Limits<M>, TimeBudget) -> Decision<M>,
    ) -> Option<TieBreak<M>> {
        let (drawing, mut candidates): (Vec<M>, Vec<M>) =
            candidates.iter().partition(|&&mv| draws(mv));
        if drawing.len() < 2 {
            return None;
        }
        let share = Limits {
            nodes: limits.nodes.map(|nodes| nodes / 2),
            soft_nodes: Some(SOFT_NODES.min(limits.soft_nodes.unwrap_or(SOFT_NODES))),
            mate: None,
            ..limits.clone()
        };
        let [soft, hard] = [budget.soft, budget.hard].map(|time| Some(time? / 2));
        let ranking = rank(&drawing, &share, TimeBudget { soft, hard });
        candidates.extend(ranking.lines.iter().map(|line| line.moves[0]));
        let nodes = limits.nodes.map(|nodes| nodes.saturating_sub(ranking.statistics.nodes));
        Some(TieBreak { candidates, limits: Limits { nodes, ..limits.clone() }, ranking })
    }

    /// Runs the real search, and puts its drawing moves in their order. If the game is past the limit
    /// already, their lines show how it would go on.
    pub fn finish<'c>(
        &self,
        control: &mut Control<'c, M>,
        is_past_limit: bool,
        search: impl FnOnce(&mut Control<'c, M>) -> Decision<M>,
    ) -> Decision<M> {
        control.earlier_nodes = self.ranking.statistics.nodes;
        let mut decision = search(control);
        decision.statistics.nodes += std::mem::take(&mut control.earlier_nodes);
        let ranked = &self.ranking.lines;
        let draws = |line: &&mut Line<M>| ranked.iter().any(|it| it.moves[0] == line.moves[0]);
        for (line, ranked) in decision.lines.iter_mut().filter(draws).zip(ranked) {
            line.moves.clone_from(&ranked.moves);
            if is_past_limit {
                (line.depth, line.selective_depth) = (ranked.depth, ranked.selective_depth);
            } else {
                line.moves.truncate(1);
            }
        }
        decision
    }
}
