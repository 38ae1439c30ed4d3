//! One score for each position of a game, on which the moves before and after it agree.
//!
//! A position is worth the better of two things: the best move that was not played, and the position
//! that the game went on to. So scores are handed back from the end of the game to its start.

use serde::{Deserialize, Serialize};
use tabiya_chess::Move;
use tabiya_fairy::AnyMove;
use tabiya_search::{Line, Score, Verdict};

use super::chances::winning_chances;
use super::{Finding, Judgement, Subject};
use crate::Fault;

/// A move that seems to lose this many points is searched again, before anyone is blamed for it.
const SUSPICIOUS_LOSS: f64 = 4.0;
/// Searches differ by fewer points than this without either having seen more.
const NOISE: f64 = 4.0;
/// The winning chances of a side that is probably lost.
const DESPERATE: std::ops::Range<f64> = 12.0..30.0;
/// The half-moves of a line that are kept.
const LONGEST_LINE: usize = 30;

/// A position to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// The index of the move that was played in it.
    pub ply: usize,
    /// 0 for the first look, 1 for a move that looks like an error, and 2 if its score is unstable.
    pub effort: u8,
}

/// The line of the move that was played, and of the best others. None is empty.
#[derive(Clone, Debug)]
pub(super) struct Comparison<M = AnyMove> {
    pub played: Line<M>,
    pub rival: Option<Line<M>>,
    /// The best of the remaining moves, if the rival is far ahead.
    pub runner_up: Option<Score>,
}

impl Comparison {
    /// For each move of a game.
    pub fn all(subject: &Subject, findings: &[Finding]) -> Result<Vec<Comparison>, Fault> {
        Comparison::as_found(subject, findings).map(Comparison::handed_back)
    }

    fn handed_back(mut all: Vec<Comparison>) -> Vec<Comparison> {
        for ply in (1..all.len()).rev() {
            let answer = all[ply].best();
            let score = match answer.score.verdict() {
                Verdict::Centipawns(_) => -answer.score,
                Verdict::Mate(moves) => Score::mate_in_moves(i32::from(moves <= 0) - moves),
            };
            let moves = all[ply - 1].played.moves[..1].iter().chain(&answer.moves);
            all[ply - 1].played = Line::new(moves.copied().take(LONGEST_LINE).collect(), score);
        }
        all
    }

    fn as_found(subject: &Subject, findings: &[Finding]) -> Result<Vec<Comparison>, Fault> {
        let moves = subject.game.moves();
        if findings.len() != moves.len() {
            return Err(format!("{} findings for {} moves", findings.len(), moves.len()).into());
        }
        let positions = subject.plies().filter_map(|ply| subject.game.position_after(ply));
        positions
            .zip(moves)
            .zip(findings)
            .map(|((position, mv), it)| it.read(&position, mv))
            .collect()
    }

    /// The same, for a position of chess.
    pub fn of_chess(&self) -> Comparison<Move> {
        let (played, rival) = (of_chess(&self.played), self.rival.as_ref().map(of_chess));
        Comparison { played, rival, runner_up: self.runner_up }
    }
}

pub(super) fn of_chess(line: &Line<AnyMove>) -> Line<Move> {
    line.map(|mv| mv.chess().expect("the game is of chess"))
}

impl<M> Comparison<M> {
    pub fn best(&self) -> &Line<M> {
        self.rival.as_ref().filter(|rival| rival.score > self.played.score).unwrap_or(&self.played)
    }

    pub fn is_best(&self) -> bool {
        self.best().score == self.played.score
    }

    /// The score of the second best move, if there is one.
    pub fn second(&self) -> Option<Score> {
        if self.is_best() {
            return self.rival.as_ref().map(|rival| rival.score);
        }
        Some(self.played.score.max(self.runner_up?))
    }

    /// The points of winning chances that the move lost.
    pub fn loss(&self) -> f64 {
        winning_chances(self.best().score) - winning_chances(self.played.score)
    }
}

impl Subject {
    /// The positions that deserve a longer search than their findings had. Those that it gives
    /// replace the findings, and after a few rounds no doubt is left. With no findings yet, it is every position.
    ///
    /// # Errors
    /// If the findings are not those of this game.
    pub fn doubts(&self, findings: &[Finding]) -> Result<Vec<Task>, Fault> {
        if findings.is_empty() {
            return Ok(self.plies().map(|ply| Task { ply, effort: 0 }).collect());
        }
        let found = Comparison::as_found(self, findings)?;
        let agreed = Comparison::handed_back(found.clone());
        let mut efforts = vec![0; findings.len()];
        for (ply, comparison) in agreed.iter().enumerate() {
            let judgement = Judgement::of(comparison, false);
            let is_error = judgement.is_error();
            if !is_error && comparison.loss() < SUSPICIOUS_LOSS {
                continue;
            }
            let [own, handed_back] =
                [&found[ply], comparison].map(|it| winning_chances(it.played.score));
            let is_unstable =
                is_error && findings[ply].effort() > 0 && (own - handed_back).abs() >= NOISE;
            // The played move's score comes from the next position whose best move was not played.
            let source = (ply + 1..agreed.len()).find(|&later| !agreed[later].is_best());
            let last = agreed.len() - 1;
            for witness in [ply, last.min(ply + 1), source.unwrap_or(last)] {
                // A defence in a bad position often only puts the loss off beyond the horizon.
                let is_defence = judgement >= Judgement::Mistake
                    && findings[witness].effort() > 0
                    && !agreed[witness].is_best()
                    && DESPERATE.contains(&winning_chances(agreed[witness].best().score));
                efforts[witness] = efforts[witness].max(1 + u8::from(is_unstable || is_defence));
            }
        }
        let tasks = efforts.into_iter().enumerate().map(|(ply, effort)| Task { ply, effort });
        Ok(tasks.filter(|task| task.effort > findings[task.ply].effort()).collect())
    }
}
