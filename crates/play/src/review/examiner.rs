//! Searching one position of a game.

use core::time::Duration;

use tabiya_fairy::{AnyGame, AnyMove};
use tabiya_search::memory::OutOfMemory;
use tabiya_search::{Control, Limits, Line, Verdict};

use super::chances::{damped, winning_chances};
use super::comparison::Comparison;
use super::judgement::{BLUNDER, MISTAKE};
use super::reasons::TELLING_MATE;
use super::threats::is_pawn_ending;
use super::{Finding, Subject, Task};
use crate::{BuiltInEngine, Player};

/// Enough for searches of a few million nodes, and quick to clear for each position.
const HASH_MEGABYTES: usize = 8;
/// How many times the usual nodes a search gets, by its task's effort.
const EFFORTS: [u64; 3] = [1, 2, 6];
/// Pawn endings are decided by long lines, and their nodes are cheap.
const PAWN_ENDING: u64 = 4;
/// The played move gets one part in so many, at the first look and at later ones. Its score comes
/// from the next position, and its own search only checks that.
const PLAYED_SHARES: [u64; 2] = [16, 3];

/// The first look at the other moves ends after one part in so many if they are far worse, as beside a
/// recapture, or far better, which brings a second look anyway.
const GLANCE: u64 = 8;

/// Searches positions for a review. What it finds does not depend on what it searched before.
#[derive(Debug)]
pub struct Examiner {
    engine: BuiltInEngine,
    pub(super) nodes: u64,
    spent: u64,
}

impl Examiner {
    /// The nodes for each search, unless a review is to be quicker or deeper.
    pub const DEFAULT_NODES: u64 = 100_000;

    /// An examiner that gives each position's first search about so many nodes.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(nodes: u64) -> Result<Examiner, OutOfMemory> {
        Ok(Examiner { engine: BuiltInEngine::with_hash(1, HASH_MEGABYTES)?, nodes, spent: 0 })
    }

    /// Takes the first look at one move of a game, and at the best of the others.
    ///
    /// # Panics
    /// If `ply` is not one of the subject's [`plies`](Subject::plies).
    pub fn examine(&mut self, subject: &Subject, ply: usize) -> Finding {
        self.perform(subject, Task { ply, effort: 0 })
    }

    /// Looks at a move with the effort that one of the subject's [`doubts`](Subject::doubts) asks for.
    ///
    /// # Panics
    /// If the task is not for one of the subject's [`plies`](Subject::plies).
    pub fn perform(&mut self, subject: &Subject, Task { ply, effort }: Task) -> Finding {
        let (game, mv) = (subject.before(ply), subject.game.moves()[ply]);
        let position = game.position();
        self.start_afresh();
        let factor = EFFORTS[usize::from(effort).min(EFFORTS.len() - 1)]
            * if game.chess().is_some_and(|it| is_pawn_ending(it.position())) {
                PAWN_ENDING
            } else {
                1
            };
        let nodes = self.nodes.saturating_mul(factor);
        let is_last = ply + 1 == subject.plies().len();
        let share = if is_last { 1 } else { PLAYED_SHARES[usize::from(effort > 0)] };

        // The searches share a hash table, so the rivals are tried against what refutes the move.
        let played = self.search(&game, vec![mv], nodes.div_ceil(share));
        let glance = (effort == 0 && !is_last)
            .then(|| self.search_but(&game, &[mv], nodes.div_ceil(GLANCE)));
        let is_obvious = |rival: &Line<AnyMove>| {
            (winning_chances(rival.score) - winning_chances(played.score)).abs() >= BLUNDER
        };
        let rival =
            glance.flatten().filter(is_obvious).or_else(|| self.search_but(&game, &[mv], nodes));
        let mut comparison = Comparison { played, rival, runner_up: None };
        let stands_out = comparison.loss() >= MISTAKE || comparison.best().score.is_win();
        if effort > 0 && stands_out && !comparison.is_best() {
            let rest =
                self.search_but(&game, &[mv, comparison.best().moves[0]], self.nodes.div_ceil(2));
            comparison.runner_up = Some(rest.map_or(comparison.played.score, |line| line.score));
        }
        Finding::new(&position, &comparison, effort, self.spent)
    }

    pub(super) fn start_afresh(&mut self) {
        self.engine.new_game();
        self.spent = 0;
    }

    /// The best line that starts with none of these moves, if any other is legal.
    pub(super) fn search_but(
        &mut self,
        game: &AnyGame,
        left_out: &[AnyMove],
        nodes: u64,
    ) -> Option<Line<AnyMove>> {
        let mut others = game.position().legal_moves();
        others.retain(|other| !left_out.contains(other));
        (!others.is_empty()).then(|| self.search(game, others, nodes))
    }

    pub(super) fn search(
        &mut self,
        game: &AnyGame,
        moves: Vec<AnyMove>,
        nodes: u64,
    ) -> Line<AnyMove> {
        let mut line = self.search_once(game, moves, nodes);
        if matches!(line.score.verdict(), Verdict::Mate(moves) if moves.abs() <= TELLING_MATE) {
            self.play_out_mate(game, &mut line);
        }
        line
    }

    /// A line may stop short of its mate, where the hash table knew the rest.
    fn play_out_mate(&mut self, game: &AnyGame, line: &mut Line<AnyMove>) {
        let mut ahead = game.clone();
        for ply in 0..=2 * TELLING_MATE as usize {
            if ply == line.moves.len() && !ahead.position().legal_moves().is_empty() {
                line.moves.extend(
                    self.search_once(&ahead, Vec::new(), self.nodes.div_ceil(GLANCE)).moves,
                );
            }
            if line.moves.get(ply).is_none_or(|&mv| ahead.play(mv).is_err()) {
                return;
            }
        }
    }

    fn search_once(&mut self, game: &AnyGame, moves: Vec<AnyMove>, nodes: u64) -> Line<AnyMove> {
        // Most searches end with a whole iteration, whose line is complete.
        let mut limits = Limits::nodes(nodes.saturating_mul(3));
        (limits.soft_nodes, limits.moves) = (Some(nodes - nodes / 4), moves);
        let mut decision = self.engine.choose(game, &limits, Control::new(&Duration::ZERO));
        self.spent += decision.statistics.nodes;
        let mut line = decision.lines.swap_remove(0);
        line.score = damped(line.score);
        line
    }
}
