//! The search stack: the line of play from the start of the game to the node being searched.

use arrayvec::ArrayVec;
use tabiya_chess::{Game, Move, Position};
use tabiya_search::Score;

use super::MAX_PLY;
use super::history::{Context, PieceTo, Quiet};
use super::params::turn_value;
use super::threats::Threats;

/// What the search knows of one position on the path.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The move that led here.
    pub piece_to: PieceTo,
    /// The same move, if it was quiet and the main search played it.
    pub quiet: Option<Quiet>,
    /// The half-moves by which that move's search is being reduced.
    pub reduction: i32,
    pub in_check: bool,
    /// Known once the main search turns to the moves here.
    pub threats: Threats,
    /// The corrected static evaluation; none in check.
    pub evaluation: Option<Score>,
    /// The quiet move that last refuted a sibling of this position.
    pub killer: Option<Move>,
    /// How many of this position's siblings have cut off.
    pub cutoffs: i32,
    pub double_extensions: i32,
    /// How far back a repetition could lie: no capture, pawn move or null move came between.
    reversible_plies: usize,
}

impl Frame {
    const BLANK: Frame = Frame {
        piece_to: PieceTo::NONE,
        quiet: None,
        reduction: 0,
        in_check: false,
        threats: Threats::NONE,
        evaluation: None,
        killer: None,
        cutoffs: 0,
        double_extensions: 0,
        reversible_plies: 0,
    };
}

/// Blank frames before the root and after the deepest node spare tests at both ends.
const PADDING: usize = 4;
const FRAMES: usize = u8::MAX as usize + 2 * PADDING;
const _: () = assert!(MAX_PLY < u8::MAX as usize);

pub struct SearchStack {
    /// A byte cannot index past the frames, so no look at them needs a check.
    ply: u8,
    frames: [Frame; FRAMES],
    /// The keys of the game's last positions, then the root's and those of the path.
    keys: Vec<u64>,
    /// For each ply, the best line found from there.
    lines: Vec<ArrayVec<Move, MAX_PLY>>,
}

impl SearchStack {
    pub fn new(game: &Game) -> SearchStack {
        let root = game.position();
        let since_null = game.moves().iter().rev().take_while(|&&mv| mv != Move::NULL);
        let reversible_plies = since_null.take(root.halfmove_clock().min(100) as usize).count();
        let recent = &game.positions()[game.moves().len() - reversible_plies..];
        let mut keys = Vec::with_capacity(recent.len() + MAX_PLY);
        keys.extend(recent.iter().map(Position::key));

        let mut frames = [Frame::BLANK; FRAMES];
        frames[PADDING] = Frame { in_check: root.is_check(), reversible_plies, ..Frame::BLANK };
        SearchStack { ply: 0, frames, keys, lines: vec![ArrayVec::new(); MAX_PLY + 2] }
    }

    /// Half-moves from the root.
    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.ply.into()
    }

    #[inline(always)]
    pub fn here(&self) -> &Frame {
        self.back(0)
    }

    #[inline(always)]
    pub fn here_mut(&mut self) -> &mut Frame {
        &mut self.frames[PADDING + self.ply()]
    }

    #[inline(always)]
    pub fn back(&self, plies: usize) -> &Frame {
        &self.frames[PADDING + self.ply() - plies]
    }

    /// The moves before the position so many plies back.
    #[inline(always)]
    pub fn context(&self, plies: usize) -> Context {
        [self.back(plies).piece_to, self.back(plies + 1).piece_to, self.back(plies + 3).piece_to]
    }

    /// What the last move did for its player's evaluation, beyond what any move costs by passing
    /// the turn.
    #[inline(always)]
    pub fn last_move_gain(&self) -> Option<i32> {
        Some(-self.here().evaluation? - self.back(1).evaluation? + turn_value())
    }

    #[inline(always)]
    pub fn forget_children(&mut self) {
        let next = &mut self.frames[PADDING + self.ply() + 1];
        (next.killer, next.cutoffs) = (None, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, piece_to: PieceTo, position: &Position, in_check: bool) {
        let Frame { double_extensions, reversible_plies, .. } = *self.here();
        let is_reversible = piece_to != PieceTo::NONE && position.halfmove_clock() > 0;
        self.ply += 1;
        self.keys.push(position.key());
        let frame = self.here_mut();
        frame.piece_to = piece_to;
        (frame.quiet, frame.reduction) = (None, 0);
        frame.in_check = in_check;
        frame.double_extensions = double_extensions;
        frame.reversible_plies = if is_reversible { reversible_plies + 1 } else { 0 };
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.ply -= 1;
        self.keys.pop();
    }

    /// One return to a position inside the search is a draw, since whoever chose it can choose it
    /// again. A position from the game itself must really stand for the third time.
    #[inline(always)]
    pub fn is_repetition(&self) -> bool {
        let now = self.keys.len() - 1;
        debug_assert!(self.here().reversible_plies <= now);
        let mut seen_in_game = false;
        let mut distance = 4;
        while distance <= self.here().reversible_plies {
            if self.keys[now - distance] == self.keys[now] {
                if distance < self.ply() || seen_in_game {
                    return true;
                }
                seen_in_game = true;
            }
            distance += 2;
        }
        false
    }

    /// The best line from the current position.
    pub fn line(&self) -> &[Move] {
        &self.lines[self.ply()]
    }

    #[inline(always)]
    pub fn clear_line(&mut self) {
        let ply = self.ply();
        self.lines[ply].clear();
    }

    /// Makes the best line `mv`, followed by the line just found after it.
    pub fn extend_line(&mut self, mv: Move) {
        if let [line, continuation, ..] = &mut self.lines[self.ply.into()..] {
            line.clear();
            line.push(mv);
            line.extend(continuation.iter().copied());
        }
    }
}
