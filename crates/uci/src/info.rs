//! An engine's reports on its search.

use std::fmt;

use crate::words::{OneLine, Words, write_field, write_moves};

/// A score from the engine's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Moves until mate: negative if the engine is mated, and zero if it already is.
    Mate(i32),
}

/// Says that a score is only a limit on the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// `lowerbound`: the true score is at least this.
    Lower,
    /// `upperbound`: the true score is at most this.
    Upper,
}

/// The contents of an `info` line. To make one, fill in the fields of [`Info::default`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// `depth`, in half-moves.
    pub depth: Option<u32>,
    /// `seldepth`: the longest line looked at.
    pub selective_depth: Option<u32>,
    /// `multipv`: the line's rank, from 1.
    pub multi_pv: Option<u32>,
    /// `score`.
    pub score: Option<Score>,
    /// Set if the score is not exact.
    pub bound: Option<Bound>,
    /// `wdl`: wins, draws and losses in a thousand.
    pub wdl: Option<[u32; 3]>,
    /// `nodes`.
    pub nodes: Option<u64>,
    /// `nps`.
    pub nodes_per_second: Option<u64>,
    /// `hashfull`, in thousandths.
    pub hash_full: Option<u32>,
    /// `tbhits`.
    pub tablebase_hits: Option<u64>,
    /// `time`, in milliseconds.
    pub time: Option<u64>,
    /// `currmove`: the root move being searched.
    pub current_move: Option<String>,
    /// `currmovenumber`, from 1.
    pub current_move_number: Option<u32>,
    /// `pv`: the expected line.
    pub pv: Vec<String>,
    /// `string`: a message for people.
    pub text: Option<String>,
}

impl Info {
    pub(crate) fn parse(mut words: Words<'_>) -> Info {
        let mut info = Info::default();
        let score = |words: &mut Words<'_>| {
            words.integer().map(|value| value.clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32)
        };
        while let Some(word) = words.next() {
            match word {
                "depth" => info.depth = words.small_unsigned(),
                "seldepth" => info.selective_depth = words.small_unsigned(),
                "multipv" => info.multi_pv = words.small_unsigned(),
                "cp" => info.score = score(&mut words).map(Score::Centipawns),
                "mate" => info.score = score(&mut words).map(Score::Mate),
                "lowerbound" => info.bound = Some(Bound::Lower),
                "upperbound" => info.bound = Some(Bound::Upper),
                "wdl" => {
                    let mut next = || words.small_unsigned();
                    info.wdl = next()
                        .zip(next())
                        .zip(next())
                        .map(|((wins, draws), losses)| [wins, draws, losses]);
                }
                "nodes" => info.nodes = words.unsigned(),
                "nps" => info.nodes_per_second = words.unsigned(),
                "hashfull" => info.hash_full = words.small_unsigned(),
                "tbhits" => info.tablebase_hits = words.unsigned(),
                "time" => info.time = words.unsigned(),
                "currmove" => info.current_move = words.next().map(str::to_owned),
                "currmovenumber" => info.current_move_number = words.small_unsigned(),
                "pv" => {
                    while let Some(mv) =
                        words.next_if(|word| word.contains(|c: char| c.is_ascii_digit()))
                    {
                        info.pv.push(mv.to_owned());
                    }
                }
                "string" => info.text = Some(words.rest().to_owned()),
                _ => {}
            }
        }
        info
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Score::Centipawns(value) => write!(f, "cp {value}"),
            Score::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("info")?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "seldepth", self.selective_depth)?;
        write_field(f, "multipv", self.multi_pv)?;
        write_field(f, "score", self.score)?;
        f.write_str(match self.bound {
            Some(Bound::Lower) => " lowerbound",
            Some(Bound::Upper) => " upperbound",
            None => "",
        })?;
        write_field(
            f,
            "wdl",
            self.wdl.map(|[wins, draws, losses]| format!("{wins} {draws} {losses}")),
        )?;
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "nps", self.nodes_per_second)?;
        write_field(f, "hashfull", self.hash_full)?;
        write_field(f, "tbhits", self.tablebase_hits)?;
        write_field(f, "time", self.time)?;
        write_field(f, "currmove", self.current_move.as_deref().map(OneLine))?;
        write_field(f, "currmovenumber", self.current_move_number)?;
        write_moves(f, "pv", &self.pv)?;
        write_field(f, "string", self.text.as_deref().map(OneLine))
    }
}
