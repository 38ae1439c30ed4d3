//! What the evaluation works out once about each kind of piece, from its moves and the board.

use tabiya_chess::Color;

use super::pair::Pair;
use crate::board::Board;
use crate::movement::{Manner, Movement, Mover, worth};
use crate::piece::PieceType;
use crate::rules::{Role, Rules};
use crate::square::{Bitboard, BySquare, Square};

const ROOK_CENTIPAWNS: i32 = 500;
/// The endgame's scale for given values has its own rook.
const ENDGAME_ROOK_VALUE: i32 = 1380;
/// A piece worth less than this should be developed early, and is worth a good square.
const MINOR_LIMIT: i32 = 400;
/// The gain from promoting that the bonuses for pawns are written for.
const QUEENING_GAIN: f64 = 850.0;

const PAWN_MATERIAL: [f64; 2] = [0.9, 1.2];
const PAWN_ADVANCE: Pair = Pair(3, 6);
const PAWN_IN_CENTRE: Pair = Pair(16, 0);
const PIECE_IN_CENTRE: Pair = Pair(14, 14);
/// For a square with twice the piece's average reach.
const PIECE_REACH: Pair = Pair(36, 30);
const UNDEVELOPED: Pair = Pair(-14, 0);
const KING_IN_CENTRE: Pair = Pair(0, 40);
const KING_ON_CENTRAL_FILE: Pair = Pair(-28, 0);
const KING_ADVANCE: Pair = Pair(-24, 0);
/// For each rank, where no check can drive it back.
const KING_IN_RACE: Pair = Pair(70, 70);
/// For a flag bearer one move from its goal.
const FLAG_IN_REACH: Pair = Pair(200, 320);
/// For moving freely, shared out over the squares that the piece reaches on average.
const FREEDOM: Pair = Pair(32, 38);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caste {
    Pawn,
    Piece,
    King,
}

pub(super) struct Profile {
    pub caste: Caste,
    /// In centipawns.
    pub worth: i32,
    /// Its material value and the merit of its square.
    pub placement: BySquare<Pair>,
    pub per_move: Pair,
    pub usual_moves: i32,
    /// Whether two of them, on squares of both colours, complete each other.
    pub is_colorbound: bool,
    pub rides_up_files: bool,
    pub steps_to_promotion: BySquare<u8>,
    /// What promotion gains, in percent of what it gains in chess.
    pub ambition: i32,
}

pub(super) fn centipawns(piece: &PieceType) -> i32 {
    if piece.is_royal() { 0 } else { piece.value() * ROOK_CENTIPAWNS / PieceType::ROOK_VALUE }
}

impl Profile {
    pub fn new(rules: &Rules, start: &Board, piece: &PieceType, color: Color) -> Profile {
        let mover = rules.mover(color, piece.kind);
        let can_explode =
            rules.blasts && rules.kinds(Role::Endangered, color).iter().eq([piece.kind]);
        let caste = match piece.is_royal() || can_explode {
            true => Caste::King,
            false if mover.is_pawn || piece.is_orthodox_pawn() => Caste::Pawn,
            false => Caste::Piece,
        };
        let area = rules.area();
        let reach =
            BySquare::new(area, |it| worth::mobility(&piece.movements, color, it, mover.region));
        let usual_reach = area.into_iter().map(|it| reach[it]).sum::<f64>() / f64::from(area.len());
        let worth = centipawns(piece);
        let choices = rules.kinds(Role::PromotionChoice, color).iter().filter(|_| mover.is_pawn);
        let best =
            choices.chain(piece.upgrade).filter_map(|it| rules.piece(it)).map(centipawns).max();
        let ambition = f64::from(best.map_or(0, |best| best - worth).max(0)) / QUEENING_GAIN;

        let material = material(piece, caste);
        let flag = flag_bonus(rules, start, mover, color);
        let placement = BySquare::new(area, |square| {
            let spot = Spot::new(rules, square, color);
            let merit = match caste {
                Caste::Pawn => spot.for_pawn(),
                Caste::King if !rules.allows_checks && rules.has_flag() => {
                    KING_IN_RACE * spot.advance
                }
                Caste::King => spot.for_king(),
                Caste::Piece => spot.for_piece(worth, reach[square] / usual_reach.max(1.0)),
            };
            material + merit + flag[square]
        });
        let has_move = |test: fn(&Movement) -> bool| piece.movements.iter().any(test);
        Profile {
            caste,
            worth,
            placement,
            per_move: FREEDOM.scaled(1.0 / (usual_reach + 2.5)),
            usual_moves: (usual_reach * 0.75).round() as i32,
            is_colorbound: !has_move(|it| (it.step.0 + it.step.1) % 2 != 0),
            rides_up_files: has_move(|it| it.step == (0, 1) && it.manner == Manner::Ride),
            steps_to_promotion: steps_to(rules.promotion.region[color.index()], mover),
            ambition: (ambition.min(1.5) * 100.0) as i32,
        }
    }
}

fn material(piece: &PieceType, caste: Caste) -> Pair {
    let worth = centipawns(piece);
    match (piece.given_values, caste) {
        (_, Caste::King) => Pair::default(),
        ([_, Some(late)], _) => Pair(worth, late * ROOK_CENTIPAWNS / ENDGAME_ROOK_VALUE),
        ([None, None], Caste::Pawn) => {
            let [early, late] = PAWN_MATERIAL.map(|share| (f64::from(worth) * share) as i32);
            Pair(early, late)
        }
        _ => Pair::both(worth),
    }
}

/// The fewest moves from each square to `goal` on an empty board, or `u8::MAX`.
fn steps_to(goal: Bitboard, mover: &Mover) -> BySquare<u8> {
    let mut steps = BySquare::new(Bitboard::FULL, |_| u8::MAX);
    let (mut front, mut seen) = (goal & mover.region, Bitboard::EMPTY);
    for count in 0..u8::MAX {
        seen |= front;
        let mut next = Bitboard::EMPTY;
        for square in front {
            steps[square] = count;
            next |= mover.quiet.sources[square];
        }
        front = next & !seen;
    }
    steps
}

fn flag_bonus(rules: &Rules, start: &Board, mover: &Mover, color: Color) -> BySquare<Pair> {
    let (goal, kinds) = (rules.flag.region[color.index()], rules.kinds(Role::FlagBearer, color));
    if goal.is_empty() || !kinds.contains(mover.kind) {
        return BySquare::default();
    }
    let steps = steps_to(goal, mover);
    let rivals = f64::from(start.pieces_among(color, kinds).len().max(1)).sqrt();
    BySquare::new(rules.area(), |square| {
        // A rider is few moves from anywhere, but its way is likelier open if it is short.
        let distance = goal.into_iter().map(|it| it.distance(square)).min().unwrap_or(0);
        let moves =
            f64::from(steps[square]).midpoint(f64::from(steps[square].max(distance))).max(1.0);
        FLAG_IN_REACH.scaled(1.0 / (moves * moves.sqrt() * rivals))
    })
}

/// A square in terms that suit any board.
struct Spot {
    /// From -1 on the edge to nearly 1 in the middle.
    file_centrality: f64,
    centrality: f64,
    /// Ranks from the side's own edge.
    advance: i32,
}

impl Spot {
    fn new(rules: &Rules, square: Square, color: Color) -> Spot {
        let central = |place: u8, count: u8| {
            let middle = f64::from(count - 1) / 2.0;
            1.0 - 2.0 * (f64::from(place) - middle).abs() / middle.max(1.0)
        };
        let file_centrality = central(square.file(), rules.files);
        Spot {
            file_centrality,
            centrality: file_centrality.midpoint(central(square.rank(), rules.ranks)),
            advance: color.pick(square.rank(), rules.ranks - 1 - square.rank()).into(),
        }
    }

    fn for_pawn(&self) -> Pair {
        let steps = (self.advance - 1).max(0);
        PAWN_ADVANCE * steps + PAWN_IN_CENTRE.scaled(self.file_centrality.max(-0.25)) * steps.min(2)
    }

    fn for_king(&self) -> Pair {
        KING_IN_CENTRE.scaled(self.centrality)
            + KING_ON_CENTRAL_FILE.scaled(self.file_centrality.max(-0.5))
            + KING_ADVANCE * self.advance.min(4)
    }

    fn for_piece(&self, worth: i32, relative_reach: f64) -> Pair {
        let merit =
            PIECE_IN_CENTRE.scaled(self.centrality) + PIECE_REACH.scaled(relative_reach - 1.0);
        match worth {
            // A strong piece in the centre is only chased about, until the board has emptied.
            MINOR_LIMIT.. => Pair(merit.0 / 3, merit.1),
            _ if self.advance == 0 => merit + UNDEVELOPED,
            _ => merit,
        }
    }
}
