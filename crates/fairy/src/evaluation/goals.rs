//! How near each side is to the variant's ways of winning. These terms are not learnt, so that no game's chance can
//! spoil the way to a mate.

use tabiya_chess::Color;

use super::army::Army;
use super::pair::Pair;
use crate::board::Board;
use crate::rules::{Fate, Role, Rules};
use crate::square::Bitboard;

/// For an enemy one capture from extinction. Two captures are worth half as much, and so on.
const LAST_CAPTURE: i32 = 300;
/// The lead in pieces with which a side can usually mate without pawns.
const MATING_LEAD: i32 = 400;
const KING_DRIVEN_OUT: i32 = 6;
const KINGS_CLOSE: i32 = 8;

/// White's lead.
#[inline(always)]
pub(super) fn lead(rules: &Rules, board: &Board, [white, black]: &[Army; 2]) -> Pair {
    progress(rules, board, white, black, Color::White)
        + progress(rules, board, black, white, Color::Black) * -1
}

#[inline(always)]
fn progress(rules: &Rules, board: &Board, own: &Army, enemy: &Army, color: Color) -> Pair {
    let mut score = 0;
    if rules.extinction.fate == Some(Fate::Loss) {
        let rule = &rules.extinction;
        let scarcity =
            |it: Bitboard| LAST_CAPTURE / it.len().saturating_sub(rule.count).max(1) as i32;
        let kinds = rules.kinds(Role::Endangered, !color).iter();
        score += kinds.map(|kind| scarcity(board.pieces(!color, kind))).sum::<i32>();
        score += if rule.counts_all { scarcity(board.side(!color)) } else { 0 };
    }
    Pair(score, score + cornering(rules, own, enemy))
}

/// Drives a lonely king to the edge, where the search can find the mate.
fn cornering(rules: &Rules, own: &Army, enemy: &Army) -> i32 {
    let is_hunt = enemy.pawns.is_empty()
        && own.material >= enemy.material + MATING_LEAD
        && !rules.is_giveaway();
    let Some(prey) = enemy.king.filter(|_| is_hunt) else { return 0 };
    let off_centre = |place: u8, count: u8| i32::from((2 * place).abs_diff(count - 1));
    let gap = own.king.map_or(0, |king| i32::from(king.distance(prey)));
    KING_DRIVEN_OUT * (off_centre(prey.file(), rules.files) + off_centre(prey.rank(), rules.ranks))
        + KINGS_CLOSE * (i32::from(rules.files.max(rules.ranks)) - gap)
}

/// Shrinks White's score if the leader lacks the means to mate, or the move limit draws near.
pub(super) fn discount(rules: &Rules, board: &Board, armies: &[Army; 2], mut score: i32) -> i32 {
    let (leader, trailer) =
        if score > 0 { (&armies[0], &armies[1]) } else { (&armies[1], &armies[0]) };
    let needs_mate =
        rules.is_won_by_attacking_the_king() && !rules.counts_checks && !rules.has_hands();
    if needs_mate && leader.pawns.is_empty() && leader.material < trailer.material + MATING_LEAD {
        score /= 4;
    }
    if rules.move_limit > 0 {
        let spent = i64::from(board.clock.min(2 * rules.move_limit));
        score -= (i64::from(score) * spent / i64::from(4 * rules.move_limit)) as i32;
    }
    score
}
