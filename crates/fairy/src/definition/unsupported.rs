//! The format's other rules. Playing without one would be another game, so each is refused unless
//! its key only switches it off.

use super::error::Complaint;
use super::values::is_nothing;

/// Each family of rules, and its keys. A key that is off at some value other than `false`, `none`,
/// `0` or `-` has that value after an equals sign.
const FAMILIES: &[(&str, &str)] = &[
    ("drops from a second board", "twoBoards"),
    ("other ways to capture", "captureType=out"),
    ("drops on top of pieces", "dropOnTop"),
    ("drops from an endless supply", "freeDrops"),
    ("drops of promoted pieces", "dropPromoted"),
    (
        "the drops of placement chess and sittuyin",
        "sittuyinRookDrop dropOppositeColoredBishop castlingDroppedPiece",
    ),
    ("enclosing drops other than top", "enclosingDropStart"),
    ("gating moves", "gating seirawanGating commitGates cambodianMoves"),
    (
        "walls",
        "wallingRule wallingRegion wallOrMove petrifyOnCapture petrifyOnCaptureTypes \
         petrifyBlastPieces",
    ),
    ("pieces that change colour", "flipEnclosedPieces"),
    ("immune pieces", "mutuallyImmuneTypes blastImmuneTypes"),
    ("wins by castling", "castlingWins"),
    ("demotions", "pieceDemotion"),
    ("the promotions of sittuyin", "sittuyinPromotion"),
    ("special rules of check", "makpongRule shatarMateRule dupleCheck"),
    (
        "the special rules of xiangqi and janggi",
        "soldierPromotionRank=1 diagonalLines bikjangRule chasingRule",
    ),
    ("bans on moving back and forth", "moveRepetitionIllegal"),
    ("wins by joining two regions", "connectRegion1 connectRegion2"),
    ("counting rules", "countingRule materialCounting stalematePieceCount adjudicateFullBoard"),
];

/// Judges a key, given without `White` or `Black` at its end. `None` if it is not one of these.
pub(super) fn check(key: &str, value: &str) -> Option<Result<(), Complaint>> {
    FAMILIES.iter().find_map(|(family, keys)| {
        let mut keys = keys.split(' ').map(|it| it.split_once('=').unwrap_or((it, "")));
        let (_, off) = keys.find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        let is = |word: &str| value.eq_ignore_ascii_case(word);
        let is_off = if off.is_empty() {
            is_nothing(value) || ["false", "none", "0"].into_iter().any(is)
        } else {
            is(off)
        };
        Some(if is_off { Ok(()) } else { Err(format!("{family} are not supported").into()) })
    })
}

/// The family of rules that keeps a well-known variant from being built in.
pub(super) fn needed_by(variant: &str) -> Option<&'static str> {
    match variant.to_ascii_lowercase().as_str() {
        "bughouse" => Some("drops from a second board"),
        "placement" | "sittuyin" => Some("the drops of placement chess and sittuyin"),
        "xiangqi" | "minixiangqi" | "janggi" => Some("the special rules of xiangqi and janggi"),
        "makruk" | "cambodian" | "asean" => Some("counting rules"),
        "ataxx" | "flipello" | "flipersi" => Some("pieces that change colour"),
        "amazons" | "duck" | "snailtrail" | "isolation" => Some("walls"),
        "seirawan" => Some("gating moves"),
        _ => None,
    }
}
