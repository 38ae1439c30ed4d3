//! What the search found in one position.

use serde::{Deserialize, Serialize};
use tabiya_chess::pgn::Board;
use tabiya_fairy::{AnyMove, AnyPosition};
use tabiya_search::{Line, Score, Verdict};

use super::comparison::Comparison;
use crate::Fault;

/// What the search found in one position. Serde can carry it between workers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    played: SentLine,
    /// The best line that starts with another move, if there is one.
    rival: Option<SentLine>,
    #[serde(default)]
    runner_up: Option<SentScore>,
    #[serde(default)]
    effort: u8,
    nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SentLine {
    /// In UCI notation.
    moves: Vec<String>,
    score: SentScore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SentScore {
    Cp(i32),
    Mate(i32),
}

impl From<Score> for SentScore {
    fn from(score: Score) -> SentScore {
        match score.verdict() {
            Verdict::Centipawns(value) => SentScore::Cp(value),
            Verdict::Mate(moves) => SentScore::Mate(moves),
        }
    }
}

impl From<SentScore> for Score {
    fn from(score: SentScore) -> Score {
        match score {
            SentScore::Cp(value) => Score::centipawns(value),
            SentScore::Mate(moves) => Score::mate_in_moves(moves),
        }
    }
}

impl Finding {
    pub(super) fn new(
        position: &AnyPosition,
        comparison: &Comparison,
        effort: u8,
        nodes: u64,
    ) -> Finding {
        let send = |line: &Line<AnyMove>| SentLine {
            moves: line.moves.iter().map(|&mv| position.uci(mv)).collect(),
            score: line.score.into(),
        };
        Finding {
            played: send(&comparison.played),
            rival: comparison.rival.as_ref().map(send),
            runner_up: comparison.runner_up.map(Into::into),
            effort,
            nodes,
        }
    }

    /// The nodes that were searched.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn effort(&self) -> u8 {
        self.effort
    }

    /// The lines, checked against the position and the move that they should be about.
    pub(super) fn read(&self, position: &AnyPosition, mv: AnyMove) -> Result<Comparison, Fault> {
        let played = self.played.read(position).filter(|line| line.moves[0] == mv);
        let played = played.ok_or("a finding is about another move")?;
        let rival = self.rival.as_ref().and_then(|line| line.read(position));
        Ok(Comparison {
            played,
            rival: rival.filter(|line| line.moves[0] != mv),
            runner_up: self.runner_up.map(Into::into),
        })
    }
}

impl SentLine {
    /// The line as far as it is legal, unless that is no move at all.
    fn read(&self, start: &AnyPosition) -> Option<Line<AnyMove>> {
        let mut position = start.clone();
        let legal = self.moves.iter().map_while(|text| {
            let mv = position.parse_uci(text).ok()?;
            position.advance(mv);
            Some(mv)
        });
        Some(Line::new(legal.collect(), self.score.into())).filter(|line| !line.moves.is_empty())
    }
}
