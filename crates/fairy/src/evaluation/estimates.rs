//! The weights before anything is learnt, estimated from the pieces' moves and the board.
//!
//! What is learnt is stored as a difference from these, so changing one needs a new `learnt.version`.

use tabiya_chess::Color;

use super::pair::Pair;
use super::profile::{Caste, Profile, ROOK_CENTIPAWNS, centipawns, steps_to};
use super::terms::{self, *};
use crate::board::Board;
use crate::movement::Mover;
use crate::piece::PieceType;
use crate::rules::{Role, Rules};
use crate::square::{BySquare, Square};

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
const COLORBOUND_PAIR: Pair = Pair(24, 44);
/// By the moves left to promotion.
const PASSED_PAWN: [Pair; 5] =
    [Pair(70, 125), Pair(36, 75), Pair(14, 40), Pair(4, 20), Pair(0, 10)];
const MOST_DANGER: i32 = 550;
/// For needing only one more check. Needing two is worth half as much, and so on.
const LAST_CHECK: i32 = 700;
/// Where the aim is to lose pieces, each is a burden, and free moves keep captures from being forced.
const GIVEAWAY_PIECE: Pair = Pair(-45, -45);
const GIVEAWAY_MOVE: Pair = Pair(4, 4);

/// The weights from one block on.
struct Block<'a>(&'a mut [Pair]);

impl Block<'_> {
    fn fill(&mut self, term: Term, weight: impl Fn(i32) -> Pair) {
        (0..term.len).for_each(|entry| self.0[term.at(entry)] = weight(entry as i32));
    }

    fn set(&mut self, term: Term, weight: Pair) {
        self.fill(term, |_| weight);
    }
}

pub(super) fn weights(
    rules: &Rules,
    start: &Board,
    profiles: &[Profile],
    color: Color,
) -> Vec<Pair> {
    let mut weights = vec![Pair::default(); terms::block(profiles.len())];
    for profile in profiles {
        let mut block = Block(&mut weights[profile.block..]);
        if rules.is_giveaway() {
            block.set(MATERIAL, GIVEAWAY_PIECE + GIVEAWAY_MOVE * profile.usual_moves);
            block.set(PER_MOVE, GIVEAWAY_MOVE);
        } else {
            for_squares(&mut block, rules, start, profile, color);
            for_piece(&mut block, rules, profile, color);
        }
    }
    Block(&mut weights).set(TEMPO, Pair::both(14));
    if !rules.is_giveaway() {
        for_side(&mut Block(&mut weights), rules);
    }
    weights
}

/// Where checks count, or attackers come from nowhere, the king is worth twice the care.
fn care(rules: &Rules) -> i32 {
    1 + i32::from(rules.counts_checks || rules.drops.captures_to_hand)
}

fn for_side(block: &mut Block<'_>, rules: &Rules) {
    block.set(DOUBLED, Pair(-8, -18));
    block.set(ISOLATED, Pair(-9, -11));
    block.fill(KING_PRESSURE, |pressure| {
        let danger = (pressure * pressure).min(MOST_DANGER);
        Pair(danger, danger / 8) * care(rules)
    });
    block.fill(SHELTER, |pawns| Pair(15, 0) * (pawns * care(rules)));
    block.fill(FAR_SHELTER, |pawns| Pair(10, 0) * (pawns * care(rules)));
    block.fill(CHECKS_LEFT, |checks| Pair::both(LAST_CHECK / checks.max(1)));
}

fn for_piece(block: &mut Block<'_>, rules: &Rules, profile: &Profile, color: Color) {
    let piece = rules.piece(profile.kind).expect("a profile is of a piece");
    block.set(MATERIAL, material(piece, profile.caste));
    block.set(PER_MOVE, FREEDOM.scaled(1.0 / (profile.usual_reach + 2.5)));
    block.set(OPEN_FILE, Pair(16, 6));
    block.set(THREATENED, Pair(-36, -26));
    block.set(HANGING, Pair(-16, -18));
    block.set(SAFE_CHECK, Pair(20, 6) * care(rules));
    block.set(SAFE_DROP_CHECK, Pair::both(30));
    block.set(DEFENDED, Pair(8, 7));
    if piece.movements.iter().all(|it| (it.step.0 + it.step.1) % 2 == 0) {
        block.set(PAIR, COLORBOUND_PAIR.scaled((f64::from(profile.worth) / 330.0).min(1.0)));
    }
    let promotes = rules.mover(color, piece.kind).is_pawn;
    let choices = rules.kinds(Role::PromotionChoice, color).iter().filter(|_| promotes);
    let best = choices.chain(piece.upgrade).filter_map(|it| rules.piece(it)).map(centipawns).max();
    let ambition = f64::from(best.map_or(0, |best| best - profile.worth).max(0)) / QUEENING_GAIN;
    let passed = |steps: i32| {
        PASSED_PAWN.get(steps as usize).map_or(Pair::default(), |it| it.scaled(ambition.min(1.5)))
    };
    block.fill(PASSED, passed);
    block.fill(PASSED_BLOCKED, |steps| passed(steps).scaled(-0.4));
    block.fill(ESCORT, |steps| Pair(0, passed(steps).1 / 7));
}

fn for_squares(
    block: &mut Block<'_>,
    rules: &Rules,
    start: &Board,
    profile: &Profile,
    color: Color,
) {
    let flag = flag_bonus(rules, start, rules.mover(color, profile.kind), color);
    for square in rules.area() {
        let spot = Spot::new(rules, square, color);
        let merit = match profile.caste {
            Caste::Pawn => spot.for_pawn(),
            Caste::King if !rules.allows_checks && rules.has_flag() => KING_IN_RACE * spot.advance,
            Caste::King => spot.for_king(),
            Caste::Piece => {
                spot.for_piece(profile.worth, profile.reach[square] / profile.usual_reach.max(1.0))
            }
        };
        block.0[SQUARES.at(square.index())] = merit + flag[square];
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
