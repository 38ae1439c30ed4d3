//! What the search found in one position.

use serde::{Deserialize, Serialize};
use tabiya_chess::{Move, Position};
use tabiya_search::{Line, Score, Verdict};

use super::chances::winning_chances;
use crate::Fault;

/// What the search found in one position. Serde can carry it between workers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    played: SentLine,
    /// The best line that starts with another move, if there is one.
    rival: Option<SentLine>,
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

/// The line of the move that was played, and of the best other move. Neither is empty.
#[derive(Debug)]
pub(super) struct Comparison {
    pub played: Line<Move>,
    pub rival: Option<Line<Move>>,
}

impl Comparison {
    pub fn best(&self) -> &Line<Move> {
        self.rival.as_ref().filter(|rival| rival.score > self.played.score).unwrap_or(&self.played)
    }

    /// Takes over an answer to the move that only the next position's search has found. That search
    /// starts a half-move further on, and is led to the answer that was really played.
    pub fn learn_from(&mut self, next: &Comparison) {
        /// Searches differ by fewer points than this without either having seen more.
        const NOISE: f64 = 3.0;
        let (answer, own) = (next.best(), self.played.score);
        let score = match answer.score.verdict() {
            Verdict::Centipawns(_) => -answer.score,
            Verdict::Mate(moves) => Score::mate_in_moves(i32::from(moves <= 0) - moves),
        };
        if !own.is_win() && winning_chances(own) - winning_chances(score) >= NOISE {
            self.played = Line::new([&self.played.moves[..1], &answer.moves].concat(), score);
        }
    }

    /// The points of winning chances that the move lost.
    pub fn loss(&self) -> f64 {
        winning_chances(self.best().score) - winning_chances(self.played.score)
    }
}

impl Finding {
    pub(super) fn new(position: &Position, comparison: &Comparison, nodes: u64) -> Finding {
        let send = |line: &Line<Move>| SentLine {
            moves: line.moves.iter().map(|&mv| position.uci(mv).to_string()).collect(),
            score: match line.score.verdict() {
                Verdict::Centipawns(value) => SentScore::Cp(value),
                Verdict::Mate(moves) => SentScore::Mate(moves),
            },
        };
        Finding {
            played: send(&comparison.played),
            rival: comparison.rival.as_ref().map(send),
            nodes,
        }
    }

    /// The nodes that were searched.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The lines, checked against the position and the move that they should be about.
    pub(super) fn read(&self, position: &Position, mv: Move) -> Result<Comparison, Fault> {
        let played = self.played.read(position).filter(|line| line.moves[0] == mv);
        let played = played.ok_or("a finding is about another move")?;
        Ok(Comparison { played, rival: self.rival.as_ref().and_then(|line| line.read(position)) })
    }
}

impl SentLine {
    /// The line as far as it is legal, unless that is no move at all.
    fn read(&self, start: &Position) -> Option<Line<Move>> {
        let mut position = *start;
        let legal = self.moves.iter().map_while(|text| {
            let mv = position.parse_uci(text).ok()?;
            position = position.play_unchecked(mv);
            Some(mv)
        });
        let score = match self.score {
            SentScore::Cp(value) => Score::centipawns(value),
            SentScore::Mate(moves) => Score::mate_in_moves(moves),
        };
        Some(Line::new(legal.collect(), score)).filter(|line| !line.moves.is_empty())
    }
}
