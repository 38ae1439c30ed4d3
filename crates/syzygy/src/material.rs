//! Which pieces are on the board, and so which table holds a position.

use std::{fmt, iter};

use tabiya_chess::{Color, Piece, Position, Role};

use crate::MAX_PIECES;

/// How many pieces there are of each colour and role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Material([[u8; 6]; 2]);

impl Material {
    pub fn of(position: &Position) -> Material {
        Material(
            Color::ALL.map(|color| Role::ALL.map(|it| position.pieces(color, it).count() as u8)),
        )
    }

    /// Reads a table's name, such as `KRPvKR`.
    pub fn from_name(name: &str) -> Option<Material> {
        let (white, black) =
            name.split_once('v').filter(|_| name.len() <= MAX_PIECES as usize + 1)?;
        let letters = white.chars().map(|it| (it, Color::White));
        let letters = letters.chain(black.chars().map(|it| (it, Color::Black)));
        let pieces = letters.map(|(letter, color)| Some(Role::from_letter(letter)?.of(color)));
        let material: Material = pieces.collect::<Option<_>>()?;
        let has_kings = Color::ALL.iter().all(|&color| material.count(Role::King.of(color)) == 1);
        (has_kings && material.total() > 2).then_some(material)
    }

    pub fn count(self, piece: Piece) -> usize {
        self.0[piece.color.index()][piece.role.index()].into()
    }

    pub fn total(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count)).sum()
    }

    /// How many of the two sides have a pawn.
    pub fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|side| side[Role::Pawn.index()] > 0).count()
    }

    /// Whether some piece other than a king is the only one of its colour and role.
    pub fn has_unique_piece(self) -> bool {
        self.0.iter().any(|side| side[..Role::King.index()].contains(&1))
    }

    pub fn flipped(self) -> Material {
        Material([self.0[1], self.0[0]])
    }

    pub fn is_symmetric(self) -> bool {
        self == self.flipped()
    }

    /// With the colours as a table's name has them: first the side with more pieces, or better ones.
    pub fn normalised(self) -> Material {
        let strength = |mut side: [u8; 6]| {
            side.reverse();
            (side.iter().sum::<u8>(), side)
        };
        if strength(self.0[0]) < strength(self.0[1]) { self.flipped() } else { self }
    }

    /// What one capture or one promotion may leave.
    pub fn successors(self) -> Vec<Material> {
        let mut successors = Vec::new();
        for (color, role) in (0..2).flat_map(|color| (0..5).map(move |role| (color, role))) {
            let Some(left) = self.0[color][role].checked_sub(1) else { continue };
            let mut without = self;
            without.0[color][role] = left;
            successors.push(without);
            for promotion in (1..5).filter(|_| role == Role::Pawn.index()) {
                let mut promoted = without;
                promoted.0[color][promotion] += 1;
                successors.push(promoted);
            }
        }
        successors
    }

    /// Whether it is a king and at most one minor piece against a king, which needs no table.
    pub fn is_insufficient(self) -> bool {
        let can_mate = [Role::Pawn, Role::Rook, Role::Queen];
        self.total() <= 3
            && can_mate.iter().all(|it| self.0.iter().all(|side| side[it.index()] == 0))
    }
}

impl FromIterator<Piece> for Material {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Material {
        let mut material = Material::default();
        for piece in pieces {
            material.0[piece.color.index()][piece.role.index()] += 1;
        }
        material
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = self.0.map(|side| {
            let letters = |role: &Role| iter::repeat_n(role.letter(), side[role.index()].into());
            Role::ALL.iter().rev().flat_map(letters).collect::<String>()
        });
        write!(f, "{white}v{black}")
    }
}
