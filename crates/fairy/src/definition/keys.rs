//! What each rule's key sets. Keys arrive here in lower case.

use tabiya_chess::Color;

use super::error::Complaint;
use super::values::{self, boolean, fate, file, is_nothing, number, rank};
use super::{older_keys, pieces, unsupported};
use crate::piece::{Kind, Kinds, PieceType};
use crate::rules::{Role, Rules};
use crate::square::{Bitboard, MAX_FILES, MAX_RANKS};

const SQUARES: u32 = MAX_FILES as u32 * MAX_RANKS as u32;
const MAX_PIECE_VALUE: u32 = 30_000;
const MAX_MOVE_COUNT: u32 = 10_000;

type Setter = fn(&mut Rules, &str) -> Result<(), Complaint>;

fn set<T>(field: &mut T, value: Result<T, Complaint>) -> Result<(), Complaint> {
    value.map(|value| *field = value)
}

/// The keys that set one thing for both sides.
const SHARED: &[(&str, Setter)] = &[
    ("maxFile", |rules, value| set(&mut rules.files, file(value).map(|last| last + 1))),
    ("maxRank", |rules, value| set(&mut rules.ranks, rank(value).map(|last| last + 1))),
    ("pieceValueMg", |rules, value| set_piece_values(rules, value, 0)),
    ("pieceValueEg", |rules, value| set_piece_values(rules, value, 1)),
    ("promotedPieceType", set_upgrades),
    ("promotionLimit", set_promotion_limits),
    ("mandatoryPawnPromotion", |rules, value| set(&mut rules.promotion.pawns_must, boolean(value))),
    ("mandatoryPiecePromotion", |it, value| set(&mut it.promotion.pieces_must, boolean(value))),
    ("piecePromotionOnCapture", |it, on| set(&mut it.promotion.pieces_need_capture, boolean(on))),
    ("doubleStep", |rules, value| set(&mut rules.has_double_step, boolean(value))),
    ("castling", |rules, value| set(&mut rules.castling.is_allowed, boolean(value))),
    ("castlingRank", |rules, value| set(&mut rules.castling.rank, rank(value))),
    ("castlingKingFile", |rules, value| set(&mut rules.castling.king_file, file(value))),
    ("castlingKingsideFile", |it, value| set(&mut it.castling.destinations[0], file(value))),
    ("castlingQueensideFile", |it, value| set(&mut it.castling.destinations[1], file(value))),
    ("castlingRookKingsideFile", |it, value| set(&mut it.castling.rook_files[0], file(value))),
    ("castlingRookQueensideFile", |it, value| set(&mut it.castling.rook_files[1], file(value))),
    ("mustCapture", |rules, value| set(&mut rules.must_capture, boolean(value))),
    ("stalemateValue", |rules, value| set(&mut rules.stalemate, fate(value))),
    ("checkmateValue", |rules, value| set(&mut rules.checkmate, fate(value))),
    ("nMoveRule", |rules, value| set(&mut rules.move_limit, number(value, 0..=MAX_MOVE_COUNT))),
    ("nFoldRule", |it, value| set(&mut it.repetition.limit, number(value, 0..=MAX_MOVE_COUNT))),
    ("nFoldValue", |rules, value| set(&mut rules.repetition.fate, fate(value))),
    ("nFoldValueAbsolute", |rules, value| set(&mut rules.repetition.is_for_white, boolean(value))),
    ("flagPieceCount", |it, value| set(&mut it.flag.bearers_needed, number(value, 1..=SQUARES))),
    ("flagMove", |rules, value| set(&mut rules.flag.may_be_answered, boolean(value))),
    ("checkCounting", |rules, value| set(&mut rules.counts_checks, boolean(value))),
    ("extinctionValue", set_extinction_fate),
    ("extinctionPieceTypes", set_endangered),
    ("extinctionPieceCount", |it, value| set(&mut it.extinction.count, number(value, 0..=SQUARES))),
    ("extinctionOpponentPieceCount", |rules, value| {
        set(&mut rules.extinction.opponent_count, number(value, 0..=SQUARES))
    }),
    ("extinctionClaim", |rules, value| set(&mut rules.extinction.needs_claim, boolean(value))),
    ("extinctionPseudoRoyal", |it, value| set(&mut it.extinction.is_pseudo_royal, boolean(value))),
    ("flagPieceSafe", |it, value| set(&mut it.flag.must_be_safe, boolean(value))),
    ("flagPieceBlockedWin", |it, value| set(&mut it.flag.blocked_wins, boolean(value))),
    ("oppositeCastling", |it, value| set(&mut it.castling.is_opposite, boolean(value))),
    ("blastOnCapture", |it, value| set(&mut it.blasts, boolean(value))),
    ("checking", |it, value| set(&mut it.allows_checks, boolean(value))),
    ("flyingGeneral", |it, value| set(&mut it.has_flying_general, boolean(value))),
    ("immobilityIllegal", |it, value| set(&mut it.bans_dead_ends, boolean(value))),
    ("perpetualCheckIllegal", |it, value| {
        set(&mut it.repetition.bans_perpetual_check, boolean(value))
    }),
    ("pieceDrops", |it, value| set(&mut it.drops.are_allowed, boolean(value))),
    ("capturesToHand", |it, value| set(&mut it.drops.captures_to_hand, boolean(value))),
    ("dropLoop", |it, value| set(&mut it.drops.keep_promotions, boolean(value))),
    ("mustDrop", |it, value| set(&mut it.drops.are_forced, boolean(value))),
    ("dropChecks", |it, value| set(&mut it.drops.may_check, boolean(value))),
    ("firstRankPawnDrops", |it, value| set(&mut it.drops.pawns_on_first_rank, boolean(value))),
    ("promotionZonePawnDrops", |it, value| {
        set(&mut it.drops.pawns_in_promotion_region, boolean(value))
    }),
    ("shogiPawnDropMateIllegal", |it, value| {
        set(&mut it.drops.shogi_pawn_mate_loses, boolean(value))
    }),
    ("dropNoDoubledCount", |it, value| set(&mut it.drops.most_on_file, number(value, 0..=SQUARES))),
    ("enclosingDrop", |it, value| set(&mut it.drops.fall, values::falls(value))),
    ("connectN", |it, value| set(&mut it.connection.row, number(value, 0..=SQUARES))),
    ("connectNxN", |it, value| set(&mut it.connection.square, number(value, 0..=SQUARES))),
    ("collinearN", |it, value| set(&mut it.connection.collinear, number(value, 0..=SQUARES))),
    ("connectHorizontal", |it, value| set(&mut it.connection.directions[0], boolean(value))),
    ("connectVertical", |it, value| set(&mut it.connection.directions[1], boolean(value))),
    ("connectDiagonal", |it, value| {
        boolean(value).map(|on| it.connection.directions[2..].fill(on))
    }),
    ("connectValue", |it, value| set(&mut it.connection.fate, fate(value))),
    ("chess960", |it, value| set(&mut it.castling.is_chess960, boolean(value))),
];

/// The keys that list pieces. With `White` or `Black` at the end, each is for that side alone.
const ROLES: &[(&str, &[Role])] = &[
    (
        "pawnTypes",
        &[Role::PromotingPawn, Role::EnPassantCapturer, Role::ClockResetter, Role::DemotedPawn],
    ),
    ("promotionPawnTypes", &[Role::PromotingPawn, Role::DemotedPawn]),
    ("promotionPieceTypes", &[Role::PromotionChoice]),
    ("enPassantTypes", &[Role::EnPassantCapturer]),
    ("nMoveRuleTypes", &[Role::ClockResetter]),
    ("castlingKingPiece", &[Role::CastlingKing]),
    ("castlingRookPieces", &[Role::CastlingRook]),
    ("flagPiece", &[Role::FlagBearer]),
    ("connectPieceTypes", &[Role::Connector]),
    ("mustDropType", &[Role::ForcedDrop]),
    ("dropNoDoubled", &[Role::NeverDoubled]),
];

type RegionField = fn(&mut Rules) -> &mut [Bitboard; 2];

/// The keys that list squares, which take a side at the end in the same way.
const REGIONS: &[(&str, RegionField)] = &[
    ("promotionRegion", |rules| &mut rules.promotion.region),
    ("doubleStepRegion", |rules| &mut rules.double_step_region),
    ("tripleStepRegion", |rules| &mut rules.triple_step_region),
    ("enPassantRegion", |rules| &mut rules.en_passant_region),
    ("flagRegion", |rules| &mut rules.flag.region),
    ("dropRegion", |rules| &mut rules.drops.region),
];

type SwitchField = fn(&mut Rules) -> &mut [bool; 2];

/// The keys that are true or false, and take a side.
const SWITCHES: &[(&str, SwitchField)] = &[
    ("pass", |rules| &mut rules.may_pass),
    ("passOnStalemate", |rules| &mut rules.may_pass_if_stalemated),
];

/// Keys that only tell a GUI how to draw the game.
const COSMETIC: [&str; 4] = ["variantTemplate", "pieceToCharTable", "pocketSize", "nnueAlias"];

/// Keys are applied in rising order of this.
pub(super) fn stage(key: &str) -> (u8, bool) {
    let (stem, colors) = split_color(key);
    let stage = match stem {
        "maxfile" | "maxrank" => 0,
        "doublesteprank" => 2,
        _ if stem == "pawntypes" || older_keys::is_older(key) => 1,
        _ => 3,
    };
    (stage, colors.len() == 1)
}

fn split_color(key: &str) -> (&str, &'static [Color]) {
    match (key.strip_suffix("white"), key.strip_suffix("black")) {
        (Some(stem), _) => (stem, &[Color::White]),
        (_, Some(stem)) => (stem, &[Color::Black]),
        _ => (key, &Color::ALL),
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], key: &str) -> Option<T> {
    table.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, meaning)| meaning)
}

pub(super) fn apply(rules: &mut Rules, key: &str, value: &str) -> Result<(), Complaint> {
    let key = older_keys::present_name(key);
    let (stem, colors) = split_color(key);
    if let Some(result) = older_keys::apply(rules, key, value) {
        result?;
    } else if let Some(field) = look_up(SWITCHES, stem) {
        let is_on = boolean(value)?;
        colors.iter().for_each(|color| field(rules)[color.index()] = is_on);
    } else if let Some(setter) = look_up(SHARED, key) {
        setter(rules, value)?;
    } else if let Some(roles) = look_up(ROLES, stem) {
        let all = values::pieces(rules, value)?;
        let last = value.chars().rev().find_map(Kind::from_letter).into_iter().collect();
        for &role in roles {
            let kinds = if matches!(role, Role::DemotedPawn) { last } else { all };
            colors.iter().for_each(|color| rules.roles[role as usize][color.index()] = kinds);
        }
    } else if let Some(field) = look_up(REGIONS, stem) {
        let region = values::region(rules, value)?;
        colors.iter().for_each(|color| field(rules)[color.index()] = region);
    } else if let Some(whose) = key.strip_prefix("mobilityregion") {
        set_mobility_region(rules, whose, value)?;
    } else if !COSMETIC.iter().any(|name| name.eq_ignore_ascii_case(key)) {
        unsupported::check(stem, value).unwrap_or_else(|| Err(unknown(key)))?;
    }
    Ok(())
}

fn unknown(key: &str) -> Complaint {
    const MOST_SLIPS: usize = 3;
    let sided = ROLES.iter().map(|(name, _)| *name).chain(REGIONS.iter().map(|(name, _)| *name));
    let plain = SHARED.iter().map(|(name, _)| *name).chain(pieces::NAMED.map(|(name, _)| name));
    let names = sided
        .chain(SWITCHES.iter().map(|(name, _)| *name))
        .flat_map(|name| ["", "White", "Black"].map(|side| format!("{name}{side}")))
        .chain(plain.chain(["startFen", "customPiece1"]).map(String::from));
    let nearest = names
        .filter(|name| name.len().abs_diff(key.len()) <= MOST_SLIPS)
        .map(|name| (strsim::osa_distance(key, &name.to_ascii_lowercase()), name))
        .min();
    match nearest {
        Some((slips, name)) if slips <= MOST_SLIPS.min(key.len() / 3) => {
            Complaint::about_key(format!("there is no such key; did you mean {name}?"))
        }
        _ => Complaint::about_key("there is no such key"),
    }
}

fn set_mobility_region(rules: &mut Rules, whose: &str, value: &str) -> Result<(), Complaint> {
    let (color, name) = match whose.split_at_checked("white".len()) {
        Some(("white", name)) => (Color::White, name),
        Some(("black", name)) => (Color::Black, name),
        _ => {
            return Err(Complaint::about_key(
                "name a side and a piece, as in mobilityRegionWhiteRook",
            ));
        }
    };
    let region = values::region(rules, value)?;
    let piece = rules.pieces.iter_mut().find(|piece| piece.name.eq_ignore_ascii_case(name));
    let piece = piece.ok_or_else(|| {
        Complaint::about_key("the key must end in that of a piece which this variant has")
    })?;
    piece.region[color.index()] = if region.is_empty() { Bitboard::FULL } else { region };
    Ok(())
}

fn update<T>(rules: &mut Rules, values: Vec<(Kind, T)>, change: impl Fn(&mut PieceType, T)) {
    for (kind, value) in values {
        if let Some(piece) = rules.pieces.iter_mut().find(|piece| piece.kind == kind) {
            change(piece, value);
        }
    }
}

fn set_piece_values(rules: &mut Rules, value: &str, phase: usize) -> Result<(), Complaint> {
    let values = values::by_piece(rules, value, |value| number(value, 0..=MAX_PIECE_VALUE))?;
    update(rules, values, |piece, value| piece.given_values[phase] = Some(value as i32));
    Ok(())
}

fn set_promotion_limits(rules: &mut Rules, value: &str) -> Result<(), Complaint> {
    let limits = values::by_piece(rules, value, |value| number(value, 0..=SQUARES))?;
    update(rules, limits, |piece, limit| piece.promotion_limit = (limit > 0).then_some(limit));
    Ok(())
}

fn set_upgrades(rules: &mut Rules, value: &str) -> Result<(), Complaint> {
    let read = |it: &str| (!is_nothing(it)).then(|| values::piece(rules, it)).transpose();
    let upgrades = values::by_piece(rules, value, read)?;
    if upgrades.is_empty() {
        rules.pieces.iter_mut().for_each(|piece| piece.upgrade = None);
    }
    update(rules, upgrades, |piece, upgrade| piece.upgrade = upgrade);
    Ok(())
}

fn set_extinction_fate(rules: &mut Rules, value: &str) -> Result<(), Complaint> {
    let is_off = value.eq_ignore_ascii_case("none");
    set(&mut rules.extinction.fate, (!is_off).then(|| fate(value)).transpose())
}

/// Here `*` means the pieces counted together, and not each kind by itself.
fn set_endangered(rules: &mut Rules, value: &str) -> Result<(), Complaint> {
    let kinds: Kinds = values::listed(rules, value, |letter| letter != '*')?;
    rules.roles[Role::Endangered as usize] = [kinds; 2];
    rules.extinction.counts_all = value.contains('*');
    Ok(())
}
