//! Who attacks, defends and pins whom in one position.

use tabiya_chess::{Bitboard, Color, Position, Role, Square, attacks};

/// In pawns. The king outweighs everything, and an empty square is worth nothing.
pub fn worth(position: &Position, square: Square) -> u32 {
    position.role_at(square).map_or(0, |role| if role == Role::King { 100 } else { role.pawns() })
}

/// As in "the knight on f3".
pub fn name(position: &Position, square: Square) -> String {
    match position.role_at(square) {
        Some(role) => format!("the {role} on {square}"),
        None => square.to_string(),
    }
}

/// The squares that the piece on a square attacks.
pub fn reach(position: &Position, square: Square) -> Bitboard {
    let piece = position.piece_at(square);
    piece.map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, position.occupied()))
}

pub fn attackers(position: &Position, side: Color, square: Square) -> Bitboard {
    position.attackers(square) & position.by_color(side)
}

/// A side's knights, bishops, rooks and queens.
pub fn pieces(position: &Position, side: Color) -> Bitboard {
    position.by_color(side) & !position.by_role(Role::Pawn) & !position.by_role(Role::King)
}

pub fn is_pawn_ending(position: &Position) -> bool {
    Color::ALL.into_iter().all(|side| pieces(position, side).is_empty())
}

pub fn sliders(position: &Position, side: Color) -> Bitboard {
    (position.diagonal_sliders() | position.straight_sliders()) & position.by_color(side)
}

/// The piece that a slider would attack if `front` were not in its way.
pub fn behind(position: &Position, slider: Square, front: Square) -> Option<Square> {
    let through =
        attacks::of(position.piece_at(slider)?, slider, position.occupied() ^ front.bitboard());
    (through & !reach(position, slider) & position.occupied()).first()
}

/// Whether a piece has a defender, if only one that stands behind an attacker.
pub fn is_defended(position: &Position, square: Square) -> bool {
    let Some(owner) = position.piece_at(square).map(|it| it.color) else { return false };
    let is_backed = |attacker: Square| {
        let backers = attackers(position, owner, attacker) & sliders(position, owner);
        backers.into_iter().any(|backer| behind(position, backer, attacker) == Some(square))
    };
    attackers(position, owner, square).any()
        || (attackers(position, !owner, square) & sliders(position, !owner))
            .into_iter()
            .any(is_backed)
}

/// En prise: a piece is attacked by a lesser one, or attacked and not defended.
pub fn is_en_prise(position: &Position, square: Square) -> bool {
    let Some(piece) = position.piece_at(square) else { return false };
    let mut enemies = attackers(position, !piece.color, square).into_iter();
    enemies.any(|enemy| {
        worth(position, enemy) < worth(position, square) || !is_defended(position, square)
    })
}

/// A piece that shields a greater one from a slider.
#[derive(Clone, Copy, Debug)]
pub struct Pin {
    pub pinner: Square,
    pub pinned: Square,
    pub shielded: Square,
    /// It shields the king.
    pub is_absolute: bool,
}

impl Pin {
    /// Whether the pinned piece may go to a square and still shield.
    pub fn allows(&self, square: Square) -> bool {
        square == self.pinner || attacks::between(self.pinner, self.shielded).contains(square)
    }
}

/// The pins that a side's sliders make.
pub fn pins(position: &Position, side: Color) -> impl Iterator<Item = Pin> {
    let enemies = position.by_color(!side);
    sliders(position, side).into_iter().flat_map(move |pinner| {
        (reach(position, pinner) & enemies).into_iter().filter_map(move |pinned| {
            let shielded = behind(position, pinner, pinned).filter(|&it| enemies.contains(it))?;
            let value = worth(position, shielded);
            let is_at_risk = value > worth(position, pinner) || !is_defended(position, shielded);
            let is_absolute = shielded == position.king(!side);
            (value > worth(position, pinned) && is_at_risk).then_some(Pin {
                pinner,
                pinned,
                shielded,
                is_absolute,
            })
        })
    })
}
