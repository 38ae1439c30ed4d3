//! The start positions of Chess960.

use super::Position;
use crate::{Color, File, Rank, Role, Setup, Square, Variant};

impl Position {
    /// The Chess960 start position with this Scharnagl number, from 0 to 959. Number 518 has the
    /// standard arrangement.
    pub fn chess960(number: u32) -> Option<Position> {
        const KNIGHT_PLACES: [(usize, usize); 10] =
            [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
        let number = number as usize;
        let &(left_knight, right_knight) = KNIGHT_PLACES.get(number / 96)?;

        let mut row = alloc::vec![Role::Rook, Role::King, Role::Rook];
        row.insert(left_knight, Role::Knight);
        row.insert(right_knight, Role::Knight);
        row.insert(number / 16 % 6, Role::Queen);
        let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
        row.insert(light.min(dark), Role::Bishop);
        row.insert(light.max(dark), Role::Bishop);

        let mut setup = Setup { variant: Variant::Chess960, ..Setup::EMPTY };
        for color in Color::ALL {
            for (file, role) in File::ALL.into_iter().zip(&row) {
                setup[Square::new(file, Rank::First.relative_to(color))] = Some(role.of(color));
                setup[Square::new(file, Rank::Second.relative_to(color))] =
                    Some(Role::Pawn.of(color));
            }
            setup.castling_rooks |= setup.squares_of(Role::Rook.of(color));
        }
        Some(setup.validate().ok()?.position)
    }
}
