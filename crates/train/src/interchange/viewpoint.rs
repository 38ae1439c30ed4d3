//! Noticing scores that are the mover's, where White's are wanted.

use tabiya_chess::{Color, Role};

use crate::data::Sample;

/// So many positions with each side to move are enough to tell.
const ENOUGH: u64 = 100;
const PAWNS: [(Role, i32); 5] =
    [(Role::Pawn, 1), (Role::Knight, 3), (Role::Bishop, 3), (Role::Rook, 5), (Role::Queen, 9)];

/// By the side to move: how often a score went against a clear lead in material, and with it.
#[derive(Debug, Default)]
pub struct Viewpoint([[u64; 2]; 2]);

impl Viewpoint {
    pub fn note(&mut self, Sample { position, score, .. }: &Sample) {
        let count = |color, role| position.pieces(color, role).count() as i32;
        let lead = |(role, pawns)| pawns * (count(Color::White, role) - count(Color::Black, role));
        let lead: i32 = PAWNS.map(lead).iter().sum();
        if lead.abs() >= 2 && *score != 0 {
            self.0[position.turn().index()][usize::from((lead > 0) == (*score > 0))] += 1;
        }
    }

    /// Whether scores follow the material with White to move, and oppose it with Black to move.
    pub fn is_movers(&self) -> bool {
        let [[white_against, white_with], [black_against, black_with]] = self.0;
        white_with >= ENOUGH.max(3 * white_against) && black_against >= ENOUGH.max(3 * black_with)
    }
}
