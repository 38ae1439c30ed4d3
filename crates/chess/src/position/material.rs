//! What the pieces left on the board are worth, and whether they can ever mate.

use super::Position;
use crate::{Bitboard, Color, Role};

impl Position {
    /// The worth of `color`'s pieces, in [pawns](Role::pawns).
    pub fn material(&self, color: Color) -> u32 {
        Role::ALL.into_iter().map(|role| role.pawns() * self.pieces(color, role).count()).sum()
    }

    /// Whether `color`'s pieces could mate with the opponent's help. If not, the opponent's
    /// running out of time is a draw. Only material is judged, not blocked pawn chains.
    pub fn has_mating_material(&self, color: Color) -> bool {
        let pawns = self.by_role(Role::Pawn);
        let knights = self.by_role(Role::Knight);
        let bishops = self.by_role(Role::Bishop);
        let own = self.by_color(color) - self.by_role(Role::King);
        let other = self.by_color(!color) - self.by_role(Role::King);

        if (own & (pawns | self.straight_sliders())).any() {
            true
        } else if (own & knights).any() {
            // A lone knight needs an enemy piece to block the king in. A queen there would take it.
            own.several() || (other - self.by_role(Role::Queen)).any()
        } else {
            // Bishops on one colour need a blocker on the other that cannot step into the check.
            own.any() && (on_both_colors(bishops) || (pawns | knights).any())
        }
    }

    /// Whether the game is drawn because neither side has the material to mate.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        (self.by_role(Role::Pawn) | self.straight_sliders()).is_empty()
            && !self.has_mating_material(Color::White)
            && !self.has_mating_material(Color::Black)
    }
}

fn on_both_colors(squares: Bitboard) -> bool {
    (squares & Bitboard::DARK_SQUARES).any() && (squares & Bitboard::LIGHT_SQUARES).any()
}
