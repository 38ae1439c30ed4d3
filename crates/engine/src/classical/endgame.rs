//! Mating a bare king, and endings that a lead does not win.

use tabiya_chess::{Bitboard, Color, File, Position, Rank, Role, Square};

use super::board::Board;

use super::weight::Tally;
use super::weights::*;

/// The winning chances of an ordinary ending; others are a fraction of this.
pub const FULL_CHANCES: i32 = 64;
/// Added against a bare king, so that taking its last pawn never looks like a step back.
const CERTAIN_WIN: i32 = 1_000;

/// Corrects a network's `estimate` for the side to move, in the endings that self-play teaches
/// badly: its games stop before the mate, and seldom reach a dead draw with material in hand.
#[inline(always)]
pub fn overrule(position: &Position, estimate: i32) -> i32 {
    let (leaders, others) = (position.ours(), position.theirs());
    let (leaders, others) = if estimate > 0 { (leaders, others) } else { (others, leaders) };
    let is_ordinary = others.several() && (leaders & inner_pawns(position)).any();
    if is_ordinary { estimate } else { judge_sparse_ending(position, estimate) }
}

/// Those that are no rook's pawns. A side that has one always has winning chances.
#[inline(always)]
fn inner_pawns(position: &Position) -> Bitboard {
    position.by_role(Role::Pawn) - File::A.bitboard() - File::H.bitboard()
}

#[inline(never)]
fn judge_sparse_ending(position: &Position, estimate: i32) -> i32 {
    let (board, us) = (Board::new(position), position.turn());
    let leader = if estimate > 0 { us } else { !us };
    let force_chances = chances_without_pawns(&board, leader);
    if !board.side(!leader).several() && force_chances == FULL_CHANCES {
        let lead = CERTAIN_WIN + progress_against_bare_king(&board, leader);
        // At the horizon the search does not see stalemate, which here looks like progress.
        if leader == us {
            lead
        } else if position.is_stalemate() {
            0
        } else {
            -lead
        }
    } else if board.pawns(leader).is_empty() {
        estimate * force_chances / FULL_CHANCES
    } else if is_corner_fortress(&board, leader) {
        0
    } else {
        estimate
    }
}

/// The material, and how near the mate is. Other terms would only be noise.
fn progress_against_bare_king(board: &Board<'_>, us: Color) -> i32 {
    let values = Role::ALL.into_iter().zip([100, 350, 350, 600, 1_100]);
    let material: u32 = values.map(|(role, value)| value * board.pieces(us, role).count()).sum();
    let Hunt { nearness, on_edge, in_corner } = Hunt::of(board, us);
    let knights = board.pieces(us, Role::Knight);
    match (in_corner, knights.first()) {
        // Unless the right corner outweighs all else, the king is left to sit in the wrong one.
        (Some(in_corner), Some(knight)) if board.side(us).count() == 3 => {
            300 * in_corner + 12 * nearness - 4 * knight.distance(board.king(!us)) as i32
        }
        _ => material as i32 + 80 * on_edge + 12 * nearness,
    }
}

/// How far the hunt for a bare king has come. Each measure grows toward the mate.
struct Hunt {
    /// Of the two kings.
    nearness: i32,
    on_edge: i32,
    /// Toward a corner of the bishop's colour, if the mate can be forced only there.
    in_corner: Option<i32>,
}

impl Hunt {
    #[inline(always)]
    fn of(board: &Board<'_>, us: Color) -> Hunt {
        let (file, rank) = coordinates(board.king(!us));
        let (own_file, own_rank) = coordinates(board.king(us));
        let bishops = board.pieces(us, Role::Bishop);
        let on_dark = (bishops & Bitboard::DARK_SQUARES).any();
        let needs_corner = bishops.count() == 1 && board.non_pawn_pieces(us) == board.minors(us);
        Hunt {
            nearness: 14 - (file - own_file).abs() - (rank - own_rank).abs(),
            on_edge: (2 * file - 7).abs() / 2 + (2 * rank - 7).abs() / 2,
            in_corner: needs_corner
                .then(|| if on_dark { file + rank - 7 } else { file - rank }.abs()),
        }
    }
}

/// Mate comes at the edge with the kings close, which is too far off for the search to see.
#[inline(always)]
pub fn tally_mop_up(board: &Board<'_>, tally: &mut impl Tally) {
    for us in Color::ALL {
        if board.side(!us).several() || board.non_pawn_pieces(us).is_empty() {
            continue;
        }
        let Hunt { nearness, on_edge, in_corner } = Hunt::of(board, us);
        tally.count(us, BARE_KING_NEARBY, nearness);
        tally.count(us, BARE_KING_ON_EDGE, on_edge);
        tally.count(us, BARE_KING_IN_CORNER, in_corner.unwrap_or(0));
    }
}

#[inline(always)]
fn coordinates(square: Square) -> (i32, i32) {
    (square.file().index() as i32, square.rank().index() as i32)
}

/// How much of `leader`'s endgame advantage counts, out of [`FULL_CHANCES`].
#[inline(always)]
pub fn winning_chances(board: &Board<'_>, leader: Color) -> i32 {
    let pawns = board.pawns(leader).count() as i32;
    if pawns == 0 {
        return chances_without_pawns(board, leader);
    }
    if is_corner_fortress(board, leader) {
        return 0;
    }
    let bishops = board.position.by_role(Role::Bishop);
    let only_opposite_bishops =
        (board.non_pawn_pieces(Color::White) | board.non_pawn_pieces(Color::Black)) == bishops
            && (bishops & Bitboard::DARK_SQUARES).count() == 1
            && (bishops & Bitboard::LIGHT_SQUARES).count() == 1
            && (bishops & board.side(leader)).count() == 1;
    if only_opposite_bishops { 16 + 4 * pawns } else { 44 + 5 * pawns }.min(FULL_CHANCES)
}

/// Whether a side has material and yet no winning chances, so that a score of zero is a known draw.
#[inline(never)]
pub fn is_unwinnable(position: &Position) -> bool {
    let has_material = |side| position.by_color(side).several();
    Color::ALL.into_iter().any(|side| has_material(side) && cannot_win(position, side))
}

/// Whether a side has no winning chances.
#[inline(always)]
pub fn cannot_win(position: &Position, side: Color) -> bool {
    #[inline(never)]
    fn has_no_chances(position: &Position, side: Color) -> bool {
        winning_chances(&Board::new(position), side) == 0
    }
    (position.by_color(side) & inner_pawns(position)).is_empty() && has_no_chances(position, side)
}

/// Whether the board alone proves a draw: neither side can mate, or a fortress holds.
#[inline(always)]
pub fn is_certain_draw(position: &Position) -> bool {
    position.is_insufficient_material() || is_certain_fortress(position)
}

/// Whether a bare king holds the corner against rook's pawns and wrong bishops. It can always step
/// into the corner, where nothing can check it.
#[inline(always)]
fn is_certain_fortress(position: &Position) -> bool {
    #[inline(never)]
    fn holds(position: &Position) -> bool {
        let board = Board::new(position);
        Color::ALL
            .into_iter()
            .any(|us| !board.side(!us).several() && is_corner_fortress(&board, us))
    }
    !(position.ours().several() && position.theirs().several()) && holds(position)
}

/// Whether such a fortress surely keeps `side` from winning, though the defender may have pawns on
/// the other wing. Nearer ones could be forced to lead a rook's pawn off its file.
#[inline(always)]
pub fn faces_fortress(position: &Position, side: Color) -> bool {
    #[inline(never)]
    fn holds(position: &Position, side: Color) -> bool {
        let board = Board::new(position);
        let is_far =
            |pawn: Square| pawn.file().index().abs_diff(board.king(!side).file().index()) > 3;
        board.non_pawn_pieces(!side).is_empty()
            && is_corner_fortress(&board, side)
            && board.pawns(!side).into_iter().all(is_far)
    }
    (position.by_color(side) & inner_pawns(position)).is_empty() && holds(position, side)
}

/// Rook's pawns cannot drive a king from their corner, even with bishops of the other colour.
#[inline(always)]
fn is_corner_fortress(board: &Board<'_>, leader: Color) -> bool {
    let is_held = |file: File| {
        let corner = Square::new(file, Rank::Eighth.relative_to(leader));
        let is_dark = Bitboard::DARK_SQUARES.contains(corner);
        let other_colour = if is_dark { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
        (board.pawns(leader) - file.bitboard()).is_empty()
            && board.non_pawn_pieces(leader) == board.pieces(leader, Role::Bishop) & other_colour
            && board.king(!leader).distance(corner) <= 1
    };
    is_held(File::A) || is_held(File::H)
}

/// Without pawns it takes about a rook more to win, and two knights or bishops of one colour never do.
#[inline(always)]
fn chances_without_pawns(board: &Board<'_>, leader: Color) -> i32 {
    let force = |color| {
        let count = |role| board.pieces(color, role).count();
        3 * board.minors(color).count() + 5 * count(Role::Rook) + 9 * count(Role::Queen)
    };
    let (own, other) = (force(leader), force(!leader));
    let only_knights = board.non_pawn_pieces(leader) == board.pieces(leader, Role::Knight);
    let stays_on = |colour| {
        (board.non_pawn_pieces(leader) - (board.pieces(leader, Role::Bishop) & colour)).is_empty()
    };
    let only_one_colour = stays_on(Bitboard::DARK_SQUARES) || stays_on(Bitboard::LIGHT_SQUARES);
    if only_one_colour || (own <= 6 && only_knights) {
        0
    } else if own <= other + 3 {
        FULL_CHANCES / 8
    } else {
        FULL_CHANCES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fortress_is_sure_only_with_the_defenders_pawns_far_away() {
        let holds = |fen| faces_fortress(&Position::from_fen(fen).unwrap(), Color::White);
        assert!(holds("7k/8/1p6/7P/8/3B4/8/4K3 w - -"));
        assert!(!holds("7k/8/6p1/8/7P/3B4/8/4K3 w - -"));
        assert!(!holds("7k/8/1p6/7P/8/4B3/8/4K3 w - -"));
    }
}
