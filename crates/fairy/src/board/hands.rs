//! Pieces in hand: how they get there, and where they may be dropped.

use tabiya_chess::Color;

use super::{Board, Token, keys};
use crate::movement::Mover;
use crate::piece::Kind;
use crate::rules::{Role, Rules};
use crate::square::Bitboard;

impl Board {
    #[inline(always)]
    pub fn in_hand(&self, color: Color, kind: Kind) -> u32 {
        self.hands[color.index()][kind.index()].into()
    }

    pub fn hand_size(&self, color: Color) -> u32 {
        self.hands[color.index()].iter().map(|&count| u32::from(count)).sum()
    }

    /// A hand that has 255 of the kind takes no more.
    pub fn add_to_hand(&mut self, color: Color, kind: Kind) {
        let count = &mut self.hands[color.index()][kind.index()];
        if let Some(more) = count.checked_add(1) {
            *count = more;
            self.placement_key ^= keys::in_hand(color, kind, more);
        }
    }

    pub(super) fn take_from_hand(&mut self, color: Color, kind: Kind) {
        let count = &mut self.hands[color.index()][kind.index()];
        self.placement_key ^= keys::in_hand(color, kind, *count);
        *count -= 1;
    }

    /// Gives a piece that `owner` has lost to the other side, as it was before any promotion.
    pub(super) fn pocket(&mut self, rules: &Rules, owner: Color, token: Token) {
        let pawn = || rules.kinds(Role::DemotedPawn, owner).iter().next();
        let kind = match token.is_former_pawn() {
            _ if rules.drops.keep_promotions => token.kind(rules),
            true => pawn().unwrap_or(token.original()),
            false => token.original(),
        };
        self.add_to_hand(!owner, kind);
    }

    /// The squares on which the side to move could drop a piece, were it not for check.
    pub(super) fn drop_targets(&self, rules: &Rules, mover: &Mover) -> Bitboard {
        let mut targets = mover.drop_region & !self.occupied();
        if rules.drops.fall {
            targets &= self.occupied().shifted(0, 1) | Bitboard::rank(0);
        }
        if rules.kinds(Role::NeverDoubled, self.turn).contains(mover.kind) {
            let own = self.pieces(self.turn, mover.kind);
            let files = (0..rules.files).map(Bitboard::file);
            for file in files.filter(|&file| (file & own).len() >= rules.drops.most_on_file) {
                targets &= !file;
            }
        }
        targets
    }
}
