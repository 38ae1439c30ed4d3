//! Judging a position without a search, as a weighted sum of [`terms`]. The weights are estimated
//! from the definition, so a piece that was invented a minute ago is placed and traded as sensibly as
//! a knight. What [`learning`](crate::learning) finds is added to them.

mod army;
mod estimates;
mod goals;
mod king_safety;
mod pair;
mod pawns;
mod profile;
pub(crate) mod terms;

use tabiya_chess::{Color, with_cpu};

use crate::board::Board;
use crate::piece::Kind;
use crate::rules::Rules;
use crate::square::Bitboard;
use army::{Army, KindAttacks};
pub(crate) use pair::Pair;
use profile::{Caste, Profile};
use terms::Tally;

/// Without this much on the board at the start, a game is an endgame from its first move.
const LEAST_MIDDLE_GAME: i32 = 3000;

/// Each side's, in the order of the [`terms`].
pub(crate) type Weights = [Vec<Pair>; 2];

pub(crate) struct Evaluator {
    /// From the cheapest kind to the king.
    profiles: [Vec<Profile>; 2],
    weights: Weights,
    worth: [i32; Kind::COUNT],
    /// The kinds in the same order.
    pub cheapest_first: Vec<Kind>,
    area: Bitboard,
    opening_material: i32,
}

/// One look at a position.
struct Survey<'a, T> {
    rules: &'a Rules,
    board: &'a Board,
    profiles: &'a [Vec<Profile>; 2],
    area: Bitboard,
    tally: &'a mut T,
    armies: [Army; 2],
    kind_attacks: [KindAttacks; 2],
}

/// White's lead.
struct Sum<'a> {
    weights: [&'a [Pair]; 2],
    total: Pair,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, color: Color, weight: usize, count: i32) {
        self.total += self.weights[color.index()][weight] * color.pick(count, -count);
    }
}

impl Evaluator {
    pub fn new(rules: &Rules, start: &Board, learnt: &Weights) -> Evaluator {
        let profiles = Color::ALL.map(|color| Profile::all(rules, color));
        let mut worth = [0; Kind::COUNT];
        profiles[0].iter().for_each(|profile| worth[profile.kind.index()] = profile.worth);
        let weights = Color::ALL.map(|color| {
            let estimates = estimates::weights(rules, start, &profiles[color.index()], color);
            estimates.into_iter().zip(&learnt[color.index()]).map(|(a, &b)| a + b).collect()
        });
        let cheapest_first = profiles[0].iter().map(|profile| profile.kind).collect();
        let area = rules.area();
        let mut evaluator =
            Evaluator { profiles, weights, worth, cheapest_first, area, opening_material: 0 };
        let armies = evaluator.survey(rules, start, &mut evaluator.sum());
        evaluator.opening_material =
            (armies[0].material + armies[1].material).max(LEAST_MIDDLE_GAME);
        evaluator
    }

    /// A kind's worth in centipawns. The king's is zero.
    #[inline(always)]
    pub fn worth(&self, kind: Kind) -> i32 {
        self.worth[kind.index()]
    }

    /// A kind's material and the mean of its squares, for both sides.
    pub fn mean_value(&self, rules: &Rules, kind: Kind) -> Pair {
        let place = rules.pieces.iter().position(|piece| piece.kind == kind).unwrap_or_default();
        let (mut sum, block) = (Pair::default(), terms::block(place));
        for (weights, square) in
            self.weights.iter().flat_map(|it| self.area.into_iter().map(move |at| (it, at)))
        {
            sum += weights[block + terms::MATERIAL.at(0)]
                + weights[block + terms::SQUARES.at(square.index())];
        }
        sum.scaled(0.5 / f64::from(self.area.len()))
    }

    /// Whether a side has two pieces besides its king and pawns, and so is unlikely to be in zugzwang.
    pub fn has_spare_moves(&self, board: &Board, color: Color) -> bool {
        let profiles = self.profiles[color.index()].iter();
        let mobile = profiles.filter(|it| it.caste == Caste::Piece && it.usual_moves > 1);
        board.pieces_among(color, mobile.map(|it| it.kind).collect()).has_several()
    }

    /// Centipawns for the side to move.
    pub fn evaluate(&self, rules: &Rules, board: &Board) -> i32 {
        let for_white = with_cpu!(|_cpu| {
            let mut sum = self.sum();
            let armies = self.survey(rules, board, &mut sum);
            let total = sum.total + goals::lead(rules, board, &armies);
            goals::discount(rules, board, &armies, total.blend(self.phase(&armies)))
        });
        board.turn.pick(for_white, -for_white)
    }

    /// Tells `tally` the terms. Returns what a weight of one in the middle game, and in the endgame,
    /// adds to White's score.
    pub fn trace(&self, rules: &Rules, board: &Board, tally: &mut impl Tally) -> [f32; 2] {
        let armies = self.survey(rules, board, tally);
        let sign = self.evaluate(rules, board) > 0;
        let unit = if sign == (board.turn == Color::White) { 1024 } else { -1024 };
        let scale = goals::discount(rules, board, &armies, unit) as f32 / unit as f32;
        let phase = self.phase(&armies) as f32 / Pair::MIDDLE_GAME as f32;
        [scale * phase, scale * (1.0 - phase)]
    }

    #[inline(always)]
    fn sum(&self) -> Sum<'_> {
        Sum { weights: [&self.weights[0], &self.weights[1]], total: Pair::default() }
    }

    #[inline(always)]
    fn phase(&self, armies: &[Army; 2]) -> i32 {
        let material = (armies[0].material + armies[1].material).min(self.opening_material);
        material * Pair::MIDDLE_GAME / self.opening_material
    }

    /// The calls are written out, so that each is compiled for its colour.
    #[inline(always)]
    fn survey(&self, rules: &Rules, board: &Board, tally: &mut impl Tally) -> [Army; 2] {
        tally.add(board.turn, terms::TEMPO.at(0), 1);
        let (profiles, area) = (&self.profiles, self.area);
        let (armies, kind_attacks) = Default::default();
        let mut survey = Survey { rules, board, profiles, area, tally, armies, kind_attacks };
        survey.king_and_pawns(Color::White);
        survey.king_and_pawns(Color::Black);
        survey.pieces(Color::White);
        survey.pieces(Color::Black);
        survey.relations(Color::White);
        survey.relations(Color::Black);
        survey.armies
    }
}

impl<T: Tally> Survey<'_, T> {
    /// The terms that need all attacks to be known.
    #[inline(always)]
    fn relations(&mut self, color: Color) {
        if self.rules.drops.are_allowed {
            self.hand(color);
        }
        self.threats(color);
        self.pawns(color);
        self.king_attack(color);
        self.shelter(color);
    }
}
