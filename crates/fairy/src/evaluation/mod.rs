//! Judging a position without a search. Every term is derived from the definition, so a piece that
//! was invented a minute ago is placed and traded as sensibly as a knight.

mod goals;
mod pair;
mod pawns;
mod profile;

use tabiya_chess::Color;

use crate::board::Board;
use crate::movement::Mover;
use crate::piece::Kind;
use crate::rules::Rules;
use crate::square::{Bitboard, BySquare, Square};
use pair::Pair;
use profile::{Caste, Profile};

const TEMPO: i32 = 14;
const COLORBOUND_PAIR: Pair = Pair(24, 44);
const OPEN_FILE: Pair = Pair(16, 6);
const THREAT_BY_PAWN: Pair = Pair(44, 32);
const THREAT_TO_LOOSE_PIECE: Pair = Pair(16, 18);
const SHELTERING_PAWN: Pair = Pair(15, 0);
/// Each attacker of the squares round the king adds this, and one more for each square.
const DANGER_PER_ATTACKER: i32 = 2;
const MOST_DANGER: i32 = 550;
/// Without this much on the board at the start, a game is an endgame from its first move.
const LEAST_MIDDLE_GAME: i32 = 3000;
/// Where the aim is to lose pieces, each is a burden, and free moves keep captures from being forced.
const GIVEAWAY_PIECE: i32 = -45;
const GIVEAWAY_MOVE: i32 = 4;

pub(crate) struct Evaluator {
    /// In the order of the rules' movers.
    profiles: [Vec<Profile>; 2],
    worth: [i32; Kind::COUNT],
    /// The kinds from the cheapest to the king.
    pub cheapest_first: Vec<Kind>,
    /// The squares next to each square.
    surroundings: BySquare<Bitboard>,
    light_squares: Bitboard,
    opening_material: i32,
}

/// What is learnt about one side on the way through its pieces.
#[derive(Clone, Copy, Default)]
struct Army {
    score: Pair,
    king: Option<Square>,
    pawns: Bitboard,
    non_pawn_pieces: Bitboard,
    /// The non-pawn material.
    material: i32,
    pawn_attacks: Bitboard,
    attacks: Bitboard,
    /// How hard it presses on the enemy's king.
    pressure: i32,
}

impl Evaluator {
    pub fn new(rules: &Rules, start: &Board) -> Evaluator {
        let side =
            |color| rules.pieces.iter().map(|it| Profile::new(rules, start, it, color)).collect();
        let mut worth = [0; Kind::COUNT];
        rules
            .pieces
            .iter()
            .for_each(|piece| worth[piece.kind.index()] = profile::centipawns(piece));
        let mut cheapest_first: Vec<Kind> = rules.pieces.iter().map(|piece| piece.kind).collect();
        cheapest_first.sort_by_key(|&kind| (Some(kind) == rules.movers.king, worth[kind.index()]));
        let area = rules.area();
        let mut evaluator = Evaluator {
            profiles: Color::ALL.map(side),
            worth,
            cheapest_first,
            surroundings: BySquare::new(area, |centre| {
                area.such_that(|it| it.distance(centre) <= 1)
            }),
            light_squares: area.such_that(|square| (square.file() + square.rank()) % 2 == 1),
            opening_material: 0,
        };
        let material: i32 = evaluator.armies(rules, start).iter().map(|army| army.material).sum();
        evaluator.opening_material = material.max(LEAST_MIDDLE_GAME);
        evaluator
    }

    /// A kind's worth in centipawns. The king's is zero.
    #[inline(always)]
    pub fn worth(&self, kind: Kind) -> i32 {
        self.worth[kind.index()]
    }

    /// Whether a side has two pieces besides its king and pawns, and so is unlikely to be in zugzwang.
    pub fn has_spare_moves(&self, rules: &Rules, board: &Board, color: Color) -> bool {
        let non_pawn_pieces =
            self.kinds(rules, color, Caste::Piece).filter(|(_, it)| it.usual_moves > 1);
        board
            .pieces_among(color, non_pawn_pieces.map(|(mover, _)| mover.kind).collect())
            .has_several()
    }

    /// Centipawns for the side to move.
    pub fn evaluate(&self, rules: &Rules, board: &Board) -> i32 {
        let for_white = if rules.is_giveaway() {
            giveaway(rules, board, Color::White) - giveaway(rules, board, Color::Black)
        } else {
            let armies = self.armies(rules, board);
            let material = armies[0].material + armies[1].material;
            let [white, black] = Color::ALL.map(|color| {
                let (own, enemy) = (&armies[color.index()], &armies[(!color).index()]);
                let score = own.score
                    + self.pressure(rules, own, enemy, color)
                    + self.pawn_terms(rules, board, own, enemy, color)
                    + self.hand(rules, board, color)
                    + goals::progress(rules, board, own, enemy, color);
                score.blend(material, self.opening_material)
            });
            goals::discount(rules, board, &armies, white - black)
        };
        board.turn.pick(for_white, -for_white) + TEMPO
    }

    fn kinds<'a>(
        &'a self,
        rules: &'a Rules,
        color: Color,
        caste: Caste,
    ) -> impl Iterator<Item = (&'a Mover, &'a Profile)> {
        let all = rules.movers.of(color).iter().zip(&self.profiles[color.index()]);
        all.filter(move |(_, profile)| profile.caste == caste)
    }

    fn armies(&self, rules: &Rules, board: &Board) -> [Army; 2] {
        let mut armies = Color::ALL.map(|color| self.king_and_pawns(rules, board, color));
        for color in Color::ALL {
            let enemy = armies[(!color).index()];
            self.add_non_pawn_pieces(rules, board, color, &mut armies[color.index()], &enemy);
        }
        armies
    }

    fn king_and_pawns(&self, rules: &Rules, board: &Board, color: Color) -> Army {
        let mut army = Army::default();
        for (mover, profile) in rules.movers.of(color).iter().zip(&self.profiles[color.index()]) {
            if profile.caste == Caste::Piece {
                continue;
            }
            for square in board.pieces(color, mover.kind) {
                let attacks = mover.attacks(square, board.occupied());
                army.score += profile.placement[square];
                army.attacks |= attacks;
                if profile.caste == Caste::Pawn {
                    army.pawns |= square.bitboard();
                    army.pawn_attacks |= attacks;
                } else {
                    army.king = Some(square);
                }
            }
        }
        army
    }

    fn add_non_pawn_pieces(
        &self,
        rules: &Rules,
        board: &Board,
        color: Color,
        own: &mut Army,
        enemy: &Army,
    ) {
        let occupied = board.occupied();
        let safe = !(enemy.pawn_attacks | board.side(color));
        let palace = enemy.king.map_or(Bitboard::EMPTY, |king| self.surroundings[king]);
        for (mover, profile) in self.kinds(rules, color, Caste::Piece) {
            let pieces = board.pieces(color, mover.kind);
            own.non_pawn_pieces |= pieces;
            for square in pieces {
                let attacks = mover.attacks(square, occupied);
                let moves = match mover.captures_as_it_moves() {
                    true => attacks,
                    false => mover.targets(square, occupied, occupied),
                };
                own.score += profile.placement[square]
                    + profile.per_move * ((moves & safe).len() as i32 - profile.usual_moves);
                own.material += profile.worth;
                own.attacks |= attacks;
                if attacks.intersects(palace) {
                    own.pressure += DANGER_PER_ATTACKER + (attacks & palace).len() as i32;
                }
                if profile.rides_up_files && !Bitboard::file(square.file()).intersects(own.pawns) {
                    own.score += OPEN_FILE;
                }
            }
            let on_light = pieces & self.light_squares;
            if profile.is_colorbound && !on_light.is_empty() && on_light != pieces {
                own.score += COLORBOUND_PAIR.scaled((f64::from(profile.worth) / 330.0).min(1.0));
            }
        }
    }

    /// A piece in hand can go anywhere, which makes up for its doing nothing yet.
    fn hand(&self, rules: &Rules, board: &Board, color: Color) -> Pair {
        if !rules.drops.are_allowed {
            return Pair::default();
        }
        let worth = |kind| self.worth(kind) * board.in_hand(color, kind) as i32;
        Pair::both(rules.pieces.iter().map(|piece| worth(piece.kind)).sum())
    }

    /// Threats to the enemy's pieces and king, and the shelter of one's own.
    fn pressure(&self, rules: &Rules, own: &Army, enemy: &Army, color: Color) -> Pair {
        let count = |squares: Bitboard| squares.len() as i32;
        let loose = (enemy.non_pawn_pieces | enemy.pawns) & own.attacks & !enemy.attacks;
        let danger = (own.pressure * own.pressure).min(MOST_DANGER);
        let ahead = own.king.and_then(|king| king.offset(0, color.pick(1, -1)));
        let shelter = ahead.map_or(0, |ahead| count(self.surroundings[ahead] & own.pawns).min(3));
        // Where checks count, or attackers come from nowhere, the king is worth twice the care.
        let king_safety = (Pair(danger, danger / 8) + SHELTERING_PAWN * shelter)
            * (1 + i32::from(rules.counts_checks || rules.drops.captures_to_hand));
        THREAT_BY_PAWN * count(own.pawn_attacks & enemy.non_pawn_pieces)
            + THREAT_TO_LOOSE_PIECE * count(loose)
            + king_safety
    }
}

fn giveaway(rules: &Rules, board: &Board, color: Color) -> i32 {
    let piece = |square| {
        let mover = rules.mover(color, board.kind_on(rules, square));
        let moves = mover.targets(square, board.occupied(), Bitboard::EMPTY);
        GIVEAWAY_PIECE + GIVEAWAY_MOVE * moves.len() as i32
    };
    board.side(color).into_iter().map(piece).sum::<i32>()
        + GIVEAWAY_PIECE * board.hand_size(color) as i32
}
