//! The search stack: the line of play from the start of the game to the node being searched.

use arrayvec::ArrayVec;
use tabiya_chess::{Bitboard, Game, Move, Position};
use tabiya_search::Score;

use super::MAX_PLY;
use super::correction::CorrectionKeys;
use super::history::{Context, Noisy, PieceTo, Quiet};
use super::params::turn_value;
use super::threats::Threats;

/// What the search knows of one position on the path.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The move that led here.
    pub piece_to: PieceTo,
    /// The same move, if it was quiet and the main search played it.
    pub quiet: Option<Quiet>,
    /// Or else as a capture or promotion.
    pub noisy: Option<Noisy>,
    /// That move's place in the main search's order, from 1.
    pub move_number: i32,
    /// That move's history.
    pub history: i32,
    /// The half-moves by which that move's search is being reduced.
    pub reduction: i32,
    pub in_check: bool,
    pub correction_keys: CorrectionKeys,
    /// Known once the main search turns to the moves here.
    pub threats: Threats,
    /// The corrected static evaluation; none in check.
    pub evaluation: Option<Score>,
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
        noisy: None,
        move_number: 0,
        history: 0,
        reduction: 0,
        in_check: false,
        correction_keys: CorrectionKeys::NONE,
        threats: Threats::NONE,
        evaluation: None,
        cutoffs: 0,
        double_extensions: 0,
        reversible_plies: 0,
    };
}

/// What it takes to recognise a position again.
#[derive(Clone, Copy)]
struct Visit {
    key: u64,
    occupied: Bitboard,
}

impl Visit {
    #[inline(always)]
    fn of(position: &Position) -> Visit {
        Visit { key: position.key(), occupied: position.occupied() }
    }
}

/// Blank frames before the root and after the deepest node spare tests at both ends.
const PADDING: usize = 4;
const FRAMES: usize = u8::MAX as usize + 2 * PADDING;
const _: () = assert!(MAX_PLY < u8::MAX as usize);

pub struct SearchStack {
    /// A byte cannot index past the frames, so no look at them needs a check.
    ply: u8,
    frames: [Frame; FRAMES],
    /// The game's last positions, then the root and the path.
    visits: Vec<Visit>,
    /// For each ply, the best line found from there.
    lines: Vec<ArrayVec<Move, MAX_PLY>>,
}

impl SearchStack {
    pub fn new(game: &Game) -> SearchStack {
        let root = game.position();
        let since_null = game.moves().iter().rev().take_while(|&&mv| mv != Move::NULL);
        let reversible_plies = since_null.take(root.halfmove_clock().min(100) as usize).count();
        let recent = &game.positions()[game.moves().len() - reversible_plies..];
        let mut visits = Vec::with_capacity(recent.len() + MAX_PLY);
        visits.extend(recent.iter().map(Visit::of));

        let mut frames = [Frame::BLANK; FRAMES];
        let correction_keys = CorrectionKeys::of(root, [PieceTo::NONE; 3]);
        frames[PADDING] =
            Frame { in_check: root.is_check(), correction_keys, reversible_plies, ..Frame::BLANK };
        SearchStack { ply: 0, frames, visits, lines: vec![ArrayVec::new(); MAX_PLY + 2] }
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
        self.frames[PADDING + self.ply() + 1].cutoffs = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, piece_to: PieceTo, position: &Position, in_check: bool) {
        let Frame { double_extensions, reversible_plies, .. } = *self.here();
        let is_reversible = piece_to != PieceTo::NONE && position.halfmove_clock() > 0;
        self.ply += 1;
        self.visits.push(Visit::of(position));
        let frame = self.here_mut();
        frame.piece_to = piece_to;
        (frame.quiet, frame.noisy) = (None, None);
        (frame.move_number, frame.history, frame.reduction) = (0, 0, 0);
        frame.in_check = in_check;
        frame.double_extensions = double_extensions;
        frame.reversible_plies = if is_reversible { reversible_plies + 1 } else { 0 };
        self.here_mut().correction_keys = CorrectionKeys::of(position, self.context(0));
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.ply -= 1;
        self.visits.pop();
    }

    /// One return to a position inside the search is a draw, since whoever chose it can choose it
    /// again. A position from the game itself must really stand for the third time.
    #[inline(always)]
    pub fn is_repetition(&self) -> bool {
        let now = self.visits.len() - 1;
        debug_assert!(self.here().reversible_plies <= now);
        let mut seen_in_game = false;
        let mut distance = 4;
        while distance <= self.here().reversible_plies {
            if self.visits[now - distance].key == self.visits[now].key {
                if distance < self.ply() || seen_in_game {
                    return true;
                }
                seen_in_game = true;
            }
            distance += 2;
        }
        false
    }

    /// Upcoming repetition: one move would bring back a position of this search, so the side to
    /// move has at least a draw.
    #[inline(always)]
    pub fn has_upcoming_repetition(&self, position: &Position) -> bool {
        let (now, occupied) = (self.visits.len() - 1, position.occupied());
        let farthest = self.here().reversible_plies.min(self.ply().saturating_sub(1));
        let mut distance = 3;
        while distance <= farthest {
            let earlier = self.visits[now - distance];
            let changed = earlier.occupied ^ occupied;
            if changed.count() == 2
                && let Some(from) = (changed & position.ours()).first()
                && let Some(to) = (changed - occupied).first()
                && let Some(mv) = position.find_move(from, to, None)
                && position.likely_key_after(mv) == earlier.key
            {
                return true;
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

#[cfg(test)]
mod tests {
    use super::*;

    fn can_repeat_after(moves: &str) -> bool {
        let mut position = Position::from_fen("r3k3/8/8/8/8/8/8/R3K2N w - -").unwrap();
        let mut stack = SearchStack::new(&Game::new(position));
        for text in moves.split(' ') {
            let mv = position.parse_move(text).unwrap();
            let piece_to = PieceTo::as_context(&position, mv);
            position = position.play_unchecked(mv);
            stack.push(piece_to, &position, position.is_check());
        }
        stack.has_upcoming_repetition(&position)
    }

    #[test]
    fn move_back_to_a_position_of_the_search_is_an_upcoming_repetition() {
        assert!(can_repeat_after("Ng3 Rb8 Rb1 Ra8"));
        assert!(can_repeat_after("Ng3 Rb8 Rb1 Rc8 Rc1 Ra8"));
    }

    #[test]
    fn repetition_is_not_upcoming_if_it_takes_the_opponent_or_two_moves() {
        assert!(!can_repeat_after("Ng3 Rb8 Rb1 Rc8"));
        assert!(!can_repeat_after("Ng3 Rb8 Rb1 Rc8 Rb2 Ra8"));
    }

    #[test]
    fn return_to_the_root_is_no_draw_yet() {
        assert!(!can_repeat_after("Rb1 Rb8 Ra1"));
    }
}
