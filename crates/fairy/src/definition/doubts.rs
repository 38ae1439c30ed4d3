//! Warnings about definitions that can be played, but probably not as their authors meant.

use tabiya_chess::Color;

use crate::board::Board;
use crate::rules::{Role, Rules};

/// What is allowed, but unlikely to be meant.
pub(super) fn doubts(rules: &Rules, start: &Board) -> Vec<String> {
    let mut doubts = Vec::new();
    for color in Color::ALL {
        let pawns = start.pieces_among(color, rules.kinds(Role::PromotingPawn, color));
        let has_choices = !rules.kinds(Role::PromotionChoice, color).is_empty();
        let has_region = !rules.promotion.region[color.index()].is_empty();
        let lacks_upgrade = |pawn| rules.mover(color, start.kind_on(rules, pawn)).upgrade.is_none();
        if !pawns.is_empty() && has_choices && !has_region {
            doubts.push(format!("{color}'s pawns never promote; set promotionRegion{color}"));
        }
        if has_region
            && !has_choices
            && rules.promotion.pawns_must
            && pawns.into_iter().any(lacks_upgrade)
        {
            doubts.push(format!("{color}'s pawns must promote, but promotionPieceTypes is empty"));
        }
    }
    doubts.extend(missing_kings(rules, start));
    doubts.extend(unfitted_regions(rules, start));
    for piece in &rules.pieces {
        let (name, letter) = (piece.name(), piece.letter());
        let appears = Color::ALL.iter().any(|&color| {
            !start.pieces(color, piece.kind).is_empty() || start.in_hand(color, piece.kind) > 0
        }) || rules.has_role(Role::PromotionChoice, piece.kind)
            || rules.pieces.iter().any(|other| other.upgrade == Some(piece.kind));
        if piece.is_custom() && !appears {
            doubts.push(format!("{name} never appears; put {letter} in startFen"));
        }
    }
    let has_subjects =
        rules.extinction.counts_all || !rules.kinds(Role::Endangered, Color::White).is_empty();
    if rules.extinction.fate.is_some() && !has_subjects {
        doubts.push("extinctionValue does nothing without extinctionPieceTypes".into());
    }
    doubts
}

/// A horde has no king on purpose: it loses by extinction.
fn missing_kings(rules: &Rules, start: &Board) -> impl Iterator<Item = String> {
    let king = rules.movers.king.filter(|_| rules.extinction.fate.is_none());
    Color::ALL.into_iter().filter_map(move |color| {
        let letter = king.filter(|&king| start.pieces(color, king).is_empty())?.letter(color);
        Some(format!("{color} has no king, and so cannot be mated; put {letter} in startFen"))
    })
}

/// The regions of chess stay where they are on a board of another height.
fn unfitted_regions(rules: &Rules, start: &Board) -> Vec<String> {
    let (usual, mut doubts) = (Rules::default(), Vec::new());
    let pawns = |color| start.pieces_among(color, rules.kinds(Role::PromotingPawn, color));
    let [white, black] = Color::ALL.map(Color::index);
    let keeps_eighth_rank =
        rules.promotion.region[white] == usual.promotion.region[white] & rules.area();
    if rules.ranks > 8 && keeps_eighth_rank && !pawns(Color::White).is_empty() {
        let last = rules.ranks;
        doubts.push(format!(
            "White's pawns promote on rank 8; promotionRegionWhite = *{last} is the last"
        ));
    }
    let only_white_can_dash = pawns(Color::White).intersects(rules.double_step_region[white])
        && !pawns(Color::Black).is_empty()
        && !pawns(Color::Black).intersects(rules.double_step_region[black]);
    if rules.ranks != 8
        && only_white_can_dash
        && rules.double_step_region[black] == usual.double_step_region[black]
    {
        doubts.push("Black's pawns have no double step; set doubleStepRegionBlack".into());
    }
    doubts
}
