//! Shuffled starts: the rules of Chess960, for any army on any board.

use tabiya_chess::{Color, Wing};

use super::{Board, Repeats, Rights, scramble};
use crate::piece::PieceType;
use crate::rules::{Role, Rules};
use crate::square::{Bitboard, Square};

/// In chess, one arrangement in five is sound.
const ATTEMPTS: usize = 2_000;

/// For each piece that is shuffled, where it stood and where it goes.
type Permutation = Vec<(Square, Square)>;

/// Whether the files are reversed, and whether the ranks are.
#[derive(Clone, Copy)]
struct Reflection(bool, bool);

impl Reflection {
    const ALL: [Reflection; 3] =
        [Reflection(false, true), Reflection(true, true), Reflection(true, false)];

    fn of(self, rules: &Rules, square: Square) -> Square {
        let file = if self.0 { rules.files - 1 - square.file() } else { square.file() };
        let rank = if self.1 { rules.ranks - 1 - square.rank() } else { square.rank() };
        Square::new(file, rank).expect("a reflection stays on the board")
    }
}

impl Board {
    /// This start with the pieces on each side's castling rank in another order, unless no sound
    /// one is found. Armies that mirror each other still do.
    pub fn shuffled(&self, rules: &Rules, seed: u64) -> Option<Board> {
        let mut state = seed;
        let mut permute = |color| -> Permutation {
            let homes: Vec<Square> = self.home_rank(rules, color).into_iter().collect();
            let mut places = homes.clone();
            for last in 1..places.len() {
                state = scramble(state);
                places.swap(last, (state % (last as u64 + 1)) as usize);
            }
            homes.into_iter().zip(places).collect()
        };
        let mirror = Reflection::ALL.into_iter().find(|&it| self.is_mirrored(rules, it));
        (0..ATTEMPTS).find_map(|_| {
            let white = permute(Color::White);
            let black = match mirror {
                Some(it) => {
                    white.iter().map(|&(a, b)| (it.of(rules, a), it.of(rules, b))).collect()
                }
                None => permute(Color::Black),
            };
            self.rearranged(rules, [white, black])
        })
    }

    /// Pawns stay where they are.
    fn home_rank(&self, rules: &Rules, color: Color) -> Bitboard {
        let pawns = self.pieces_among(color, rules.kinds(Role::PromotingPawn, color));
        self.side(color) & rules.relative_rank(color, rules.castling.rank) & !pawns
    }

    fn is_mirrored(&self, rules: &Rules, reflection: Reflection) -> bool {
        let homes = self.home_rank(rules, Color::White);
        let has_twin = |square| {
            let twin = reflection.of(rules, square);
            self.color_on(twin) == Some(Color::Black)
                && self.token_on(twin) == self.token_on(square)
        };
        !homes.is_empty() && homes.into_iter().all(has_twin)
    }

    fn rearranged(&self, rules: &Rules, permutations: [Permutation; 2]) -> Option<Board> {
        let mut board = Board { castling: [Rights::default(); 2], passage: None, ..*self };
        for (color, permutation) in Color::ALL.into_iter().zip(permutations) {
            for &(from, _) in &permutation {
                board.take(rules, color, from);
            }
            for (from, to) in permutation {
                let region = rules.mover(color, self.kind_on(rules, from)).region;
                if region.contains(from) && !region.contains(to) {
                    return None;
                }
                board.put(rules, color, self.token_on(from), to);
            }
            let keeps_colours = |it| board.colour_bias(color, it) == self.colour_bias(color, it);
            if !rules.pieces.iter().filter(|it| it.is_colour_bound()).all(keeps_colours) {
                return None;
            }
            // Castling is kept on each wing, so the king stays between its rooks.
            for (wing, rook) in Wing::ALL.into_iter().zip(self.castling[color.index()].rooks) {
                if rook.is_some() {
                    let file = board.usual_rook(rules, color, wing)?.file();
                    board.grant_castling(rules, color, file)?;
                }
            }
        }
        board.is_check = false;
        let is_quiet = Color::ALL.into_iter().all(|color| !board.is_in_check(rules, color));
        (is_quiet && board.outcome(rules, Repeats::FIRST).is_none()).then_some(board)
    }

    /// How many more of a side's pieces of one kind stand on one colour of square than on the other.
    fn colour_bias(&self, color: Color, piece: &PieceType) -> u32 {
        let pieces = self.pieces(color, piece.kind);
        let dark = pieces.such_that(|square| (square.file() + square.rank()) % 2 == 0).len();
        dark.abs_diff(pieces.len() - dark)
    }
}
