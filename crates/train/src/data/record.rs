//! One game, and its bytes.

use tabiya_chess::{Color, Move, PackedPosition, Position, Role, Square};

pub(super) const MAGIC: &[u8; 3] = b"TbG";
pub(super) const VERSION: u8 = 1;
/// The magic, the version and the number of moves.
pub(super) const PREFIX_BYTES: usize = 6;
const HEADER_BYTES: usize = PREFIX_BYTES + 8 + 32 + 1;
const CHECKSUM_BYTES: usize = 4;
pub(crate) const HELD_OUT_EVERY: u64 = 20;
/// One pair of games in so many is adjudicated late, so that endings are learnt too.
const PLAYED_OUT_EVERY: u64 = 7;

pub(crate) fn is_played_out(seed: u64) -> bool {
    (seed / 2).is_multiple_of(PLAYED_OUT_EVERY)
}

/// Too few games to learn from some and hold others out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are too few games to learn from; make thousands with `tabiya train data`")]
pub struct TooFewGames;

/// A self-play game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The seed that decided the game.
    pub seed: u64,
    /// The position after the random opening.
    pub start: Position,
    /// Each move, with the search's score for the mover: centipawns, or a mate beyond
    /// ±[`Record::HIGHEST_ESTIMATE`].
    pub moves: Vec<(Move, i16)>,
    /// None for a draw.
    pub winner: Option<Color>,
}

/// A position to learn from, with labels from White's point of view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// The position.
    pub position: Position,
    /// The search's score, in centipawns.
    pub score: i16,
    /// The game's result: 1, ½ or 0.
    pub result: f32,
}

impl Sample {
    /// Whether a static evaluation could judge it: it is not in check, and has no mate in sight.
    pub fn is_static(&self) -> bool {
        self.score.unsigned_abs() <= Record::HIGHEST_ESTIMATE as u16 && !self.position.is_check()
    }
}

impl Record {
    /// A game may have this many moves.
    pub const MAX_MOVES: usize = u16::MAX as usize;
    /// For guesses at how many games some positions take. Playouts are shorter, which only makes
    /// their units of work smaller.
    pub const USUAL_MOVES: u64 = 80;
    /// Higher scores are proven wins.
    pub const HIGHEST_ESTIMATE: i16 = 20_000;

    /// Whether this is the one game in twenty that is kept from training, to judge it by. Whole
    /// games are held out because the positions of one game resemble each other.
    pub fn is_held_out(&self) -> bool {
        self.seed.is_multiple_of(HELD_OUT_EVERY)
    }

    /// The positions that a static evaluation could judge: not in check, with a best move that is no
    /// capture or promotion, and with no mate in sight.
    pub fn quiet_samples(&self) -> impl Iterator<Item = Sample> {
        self.numbered_samples().map(|(_, sample)| sample)
    }

    /// The same, each with the number of moves before it.
    pub(super) fn numbered_samples(&self) -> impl Iterator<Item = (usize, Sample)> {
        let result = f32::from(self.white_half_points()) / 2.0;
        let mut next = self.start;
        self.moves.iter().enumerate().filter_map(move |(ply, &(mv, score))| {
            let position = next;
            next = position.play_unchecked(mv);
            let score = position.turn().pick(score, score.saturating_neg());
            let sample = Sample { position, score, result };
            let is_quiet = !position.is_capture(mv) && mv.promotion().is_none();
            (is_quiet && sample.is_static()).then_some((ply, sample))
        })
    }

    fn white_half_points(&self) -> u8 {
        self.winner.map_or(1, |winner| winner.pick(2, 0))
    }

    /// The bytes that a file holds for this game; none if it has too many moves.
    pub fn encode(&self) -> Option<Vec<u8>> {
        let mut bytes = [&MAGIC[..], &[VERSION]].concat();
        bytes.extend(u16::try_from(self.moves.len()).ok()?.to_le_bytes());
        bytes.extend(self.seed.to_le_bytes());
        bytes.extend(self.start.pack().0);
        bytes.push(self.white_half_points());
        for &(mv, score) in &self.moves {
            let promotion = mv.promotion().map_or(0, Role::index);
            bytes.extend(
                ((mv.from().index() | mv.to().index() << 6 | promotion << 12) as u16).to_le_bytes(),
            );
            bytes.extend(score.to_le_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Some(bytes)
    }

    /// The length of the record that starts with `prefix`.
    pub(super) fn length([.., low, high]: &[u8; PREFIX_BYTES]) -> usize {
        HEADER_BYTES + 4 * usize::from(u16::from_le_bytes([*low, *high])) + CHECKSUM_BYTES
    }

    /// Reads exactly one record, if its checksum holds and its moves are legal.
    pub(super) fn decode(bytes: &[u8]) -> Option<Record> {
        let (content, checksum) = bytes.split_last_chunk()?;
        if crc32fast::hash(content) != u32::from_le_bytes(*checksum) {
            return None;
        }
        let (seed, rest) = content.get(PREFIX_BYTES..)?.split_first_chunk()?;
        let (start, rest) = rest.split_first_chunk()?;
        let (&result, rest) = rest.split_first()?;
        let start = PackedPosition(*start).unpack().ok()?;

        let mut position = start;
        let read_move = |&[low, high, score_low, score_high]: &[u8; 4]| {
            let bits = usize::from(u16::from_le_bytes([low, high]));
            let promotion = Some(*Role::ALL.get(bits >> 12)?).filter(|&role| role != Role::Pawn);
            let mv = position.find_move(
                Square::ALL[bits % 64],
                Square::ALL[(bits >> 6) % 64],
                promotion,
            )?;
            position = position.play_unchecked(mv);
            Some((mv, i16::from_le_bytes([score_low, score_high])))
        };
        let moves = rest.as_chunks().0.iter().map(read_move).collect::<Option<_>>()?;
        let winner = *[Some(Color::Black), None, Some(Color::White)].get(usize::from(result))?;
        Some(Record { seed: u64::from_le_bytes(*seed), start, moves, winner })
    }
}
