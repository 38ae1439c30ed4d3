//! Keeping each role in the rules with its piece, while letters change hands. A piece that changes
//! its letter keeps its roles, and one that takes another's letter does not get that one's.

use super::pieces::NAMED;
use super::sections::Entry;
use crate::piece::{Kind, Kinds};
use crate::rules::{Role, Rules};

/// The letters that the default rules mean by the first six of [`NAMED`].
const CHESS_LETTERS: &str = "pnbrqk";

/// The roles that a designer may expect to go with a letter: each with its key, and in words.
const EXPECTED: [(Role, &str, &str); 4] = [
    (Role::PromotingPawn, "pawnTypes", "promotes"),
    (Role::PromotionChoice, "promotionPieceTypes", "can be promoted to"),
    (Role::CastlingKing, "castlingKingPiece", "castles"),
    (Role::CastlingRook, "castlingRookPieces", "castles"),
];

/// The name of the piece that the roles mean by each letter, even if it is not defined at present.
pub(super) struct Holders(Vec<(String, Kind)>);

/// A role that a letter had, before another piece took it.
pub(super) struct Loss {
    kind: Kind,
    /// The place in [`EXPECTED`].
    role: usize,
}

impl Holders {
    pub fn of_chess() -> Holders {
        let kinds = CHESS_LETTERS.chars().filter_map(Kind::from_letter);
        Holders(NAMED.iter().map(|&(name, _)| name.into()).zip(kinds).collect())
    }

    /// Brings the roles up to date with the pieces, and returns what the `inherited` ones lost.
    pub fn follow(&mut self, rules: &mut Rules, inherited: Kinds) -> Vec<Loss> {
        let now: Vec<_> = rules.pieces.iter().map(|it| (it.name.clone(), it.kind)).collect();
        let keeps_letters = rules.is_first_reading;
        let successor = |kind: Kind| {
            let holder = self.0.iter().find(|(_, old)| *old == kind);
            let moved = holder.and_then(|(holder, _)| now.iter().find(|(name, _)| name == holder));
            let is_taken = !keeps_letters && now.iter().any(|&(_, new)| new == kind);
            moved.map(|&(_, new)| new).or((!is_taken).then_some(kind))
        };
        let mut losses = Vec::new();
        for kind in inherited.iter().filter(|&kind| successor(kind).is_none()) {
            let had = |&role: &usize| rules.has_role(EXPECTED[role].0, kind);
            losses.extend((0..EXPECTED.len()).filter(had).map(|role| Loss { kind, role }));
        }
        // A role that every piece has stays so.
        for kinds in rules.roles.as_flattened_mut().iter_mut().filter(|it| **it != Kinds::ALL) {
            *kinds = kinds.iter().filter_map(successor).collect();
        }
        rules.pieces.iter_mut().for_each(|piece| piece.upgrade = piece.upgrade.and_then(successor));
        self.0.retain(|(holder, old)| now.iter().all(|(name, new)| name != holder && new != old));
        self.0.extend(now);
        losses
    }
}

impl Loss {
    /// Nothing is said if the section's `entries` settle the matter.
    pub fn warning(&self, rules: &Rules, entries: &[Entry]) -> Option<String> {
        let (role, key, deed) = EXPECTED[self.role];
        let is_settled = rules.has_role(role, self.kind)
            || entries.iter().any(|it| it.folded_key().starts_with(&key.to_ascii_lowercase()))
            || (matches!(role, Role::CastlingKing | Role::CastlingRook)
                && !rules.castling.is_allowed);
        let piece = rules.piece(self.kind).filter(|_| !is_settled)?;
        Some(format!("{} {deed} only if {key} lists {}", piece.name(), piece.letter()))
    }
}
