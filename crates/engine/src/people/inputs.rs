//! The model's inputs. Each is a choice among a few values, and each value has a row of weights.
//! Squares are seen from the mover's side.

use tabiya_chess::cpu::Portable;
use tabiya_chess::{Bitboard, Color, Game, Move, Position, Role, Square, attacks};
use tabiya_search::{Line, Score};

use super::observer::Opinions;
use crate::search::see::see_at_least;

const MOVE_INPUTS: usize = 31;
/// The rows of a move's inputs come first, and then the shared ones.
const MOVE_ROWS: usize = 4_160;
pub const ROWS: usize = MOVE_ROWS + 896;

/// In centipawns: the steps in which a move's loss against the best is told.
const LOSSES: [i32; 15] = [1, 8, 16, 26, 38, 54, 75, 100, 140, 190, 260, 350, 480, 700, 2_000];
const RANKS: [i32; 7] = [1, 2, 3, 4, 6, 10, 18];
const EXCHANGES: [i32; 7] = [-550, -350, -150, 0, 50, 150, 450];
/// In half-moves: how long a piece has stood on its square.
const STAYS: [i32; 5] = [3, 5, 9, 17, 33];
const SCORES: [i32; 10] = [-900, -500, -280, -140, -50, 50, 140, 280, 500, 900];

pub type MoveInputs = [u16; MOVE_INPUTS];

/// One of `count` values.
#[derive(Clone, Copy)]
struct Input {
    value: usize,
    count: usize,
}

impl Input {
    fn of(value: usize, count: usize) -> Input {
        Input { value: value.min(count - 1), count }
    }

    fn flag(is_set: bool) -> Input {
        Input::of(is_set.into(), 2)
    }

    fn step(value: i32, steps: &[i32]) -> Input {
        Input::of(steps.partition_point(|&step| step <= value), steps.len() + 1)
    }

    fn role(role: Option<Role>) -> Input {
        Input::of(role.map_or(6, Role::index), 7)
    }

    /// A value for each pair of values.
    fn by(self, other: Input) -> Input {
        Input { value: self.value * other.count + other.value, count: self.count * other.count }
    }
}

/// The inputs' rows, if their first is `next`, which moves on past them.
fn rows<const N: usize>(inputs: [Input; N], next: &mut usize) -> [u16; N] {
    inputs.map(|Input { value, count }| (std::mem::replace(next, *next + count) + value) as u16)
}

/// A position, with what is the same for all its moves.
pub struct Situation<'a> {
    game: &'a Game,
    position: &'a Position,
    opinions: &'a Opinions,
    /// The opponent's last move, and the mover's before it.
    last: [Option<Move>; 2],
    was_capture: bool,
    /// The mover's pieces that are en prise, and the opponent's.
    en_prise: [Bitboard; 2],
    /// The mover's last turn. What someone overlooked then, they are likely to overlook again.
    earlier: Option<&'a Position>,
    /// The mover's pieces that the last turn left en prise.
    neglected: Bitboard,
    /// Whether the opponent threatens mate in one.
    faces_mate: bool,
    /// The mover's, in pawns.
    lead: i32,
}

impl<'a> Situation<'a> {
    pub fn new(game: &'a Game, opinions: &'a Opinions) -> Situation<'a> {
        let (position, plies) = (game.position(), game.moves().len());
        let last = [1, 2].map(|back| {
            Some(game.moves()[plies.checked_sub(back)?]).filter(|&mv| mv != Move::NULL)
        });
        let was_capture = last[0].is_some_and(|mv| game.positions()[plies - 1].is_capture(mv));
        let en_prise = [position.turn(), !position.turn()].map(|side| en_prise(position, side));
        let before = |back| plies.checked_sub(back).map(|ply: usize| &game.positions()[ply]);
        let neglected = before(1).map_or(Bitboard::EMPTY, |it| self::en_prise(it, position.turn()));
        Situation {
            game,
            position,
            opinions,
            last,
            was_capture,
            en_prise,
            earlier: before(2),
            neglected: neglected & en_prise[0],
            faces_mate: threatens_mate(position),
            lead: position.material(position.turn()) as i32
                - position.material(!position.turn()) as i32,
        }
    }

    pub fn shared(&self) -> Vec<u16> {
        let (position, us, mut next) = (self.position, self.position.turn(), MOVE_ROWS);
        let score = self.opinions.deep.as_ref().map_or(Score::DRAW, |it| it.score);
        let inputs = [
            Input::step(score.value(), &SCORES),
            Input::step(self.lead, &[-8, -4, -2, 0, 1, 3, 5, 9]),
            Input::step(position.move_number() as i32, &[2, 3, 4, 6, 8, 11, 15, 20, 30, 45])
                .by(Input::flag(us == Color::White)),
            Input::of(position.material(!us) as usize / 4, 10),
            greatest(position, self.en_prise[0]).by(Input::flag(position.is_check())),
            greatest(position, self.en_prise[1]),
            Input::role(self.last[0].map(Move::role)).by(Input::flag(self.was_capture)),
            Input::flag((position.castling_rooks() & position.ours()).any()),
            greatest(position, self.neglected).by(Input::flag(self.faces_mate)),
        ];
        let mut shared = rows(inputs, &mut next).to_vec();
        debug_assert!(next + 768 <= ROWS);
        shared.extend(position.occupied().into_iter().filter_map(|square| {
            let piece = position.piece_at(square)?;
            let kind = 6 * usize::from(piece.color != us) + piece.role.index();
            Some((next + 64 * kind + square.relative_to(us).index()) as u16)
        }));
        shared
    }

    pub fn inputs(&self, mv: Move) -> MoveInputs {
        let (position, us, after) =
            (self.position, self.position.turn(), self.position.play_unchecked(mv));
        let (from, to, role) = (mv.from(), mv.destination(), Input::of(mv.role().index(), 6));
        let square = |square: Square| Input::of(square.relative_to(us).index(), 64);
        let near = |one: Square, other: Option<Square>| {
            Input::of(other.map_or(7, |it| one.distance(it)), 8)
        };
        let sideways = from.file().index().abs_diff(to.file().index());
        let forward = 7 + to.relative_to(us).rank().index() - from.relative_to(us).rank().index();
        let exchange = EXCHANGES
            .into_iter()
            .take_while(|&it| see_at_least(Portable, position, mv, it))
            .count();
        let (is_safe, is_capture) =
            (Input::flag(exchange > 3), Input::flag(position.is_capture(mv)));

        let (reach, last) = (reach(&after, to), self.last[0].map(Move::destination));
        let (own, theirs) = (en_prise(&after, us), en_prise(&after, !us) & !self.en_prise[1]);
        let guards =
            |side| Input::of((after.attackers(to) & after.by_color(side)).count() as usize, 3);
        let [glance, first, second] =
            self.opinions.shallow.each_ref().map(|lines| Standing::of(lines, mv));
        let reply = second.line.and_then(|line| line.moves.get(1).copied());
        let reply = reply.map_or(0, |it| match after.is_capture(it) {
            true => 1 + usize::from(it.to() == to),
            false => 3 * usize::from(after.play_unchecked(it).is_check()),
        });
        let deep = self.opinions.deep.as_ref().map_or(&[][..], |it| &it.moves);
        let in_deep_line = deep.iter().step_by(2).take(2).position(|&it| it == mv).unwrap_or(2);
        let own_last = self.last[1].filter(|it| it.destination() == from);
        let seen = self.game.positions().iter().rev().take(after.halfmove_clock() as usize);
        let was_possible = Input::flag(
            self.earlier
                .is_some_and(|it| it.is_legal(mv) && it.captured(mv) == position.captured(mv)),
        );
        let stay = self.game.moves().iter().rev().position(|it| it.destination() == from);
        let stay =
            stay.map_or(Input::of(6, 7), |it| Input::of(Input::step(it as i32, &STAYS).value, 7));
        let follows_up =
            self.last[1].is_some_and(|it| self::reach(position, it.destination()).contains(to));

        let inputs = [
            role.by(square(to)),
            role.by(square(from)),
            role.by(Input::of(sideways, 8)).by(Input::of(forward, 15)),
            role.by(Input::role(position.captured(mv))),
            Input::of(exchange, 8).by(role).by(is_capture),
            Input::flag(after.is_check())
                .by(is_safe)
                .by(role)
                .by(Input::flag(after.is_checkmate())),
            Input::role(mv.promotion()).by(Input::flag(mv.castling().is_some())),
            glance.loss,
            first.loss.by(is_capture),
            second.loss.by(Input::of(reply, 4)),
            first.rank.by(second.rank),
            Input::of(in_deep_line, 3).by(second.rank),
            role.by(guards(us)).by(guards(!us)),
            role.by(Input::flag(self.en_prise[0].contains(from)))
                .by(Input::flag(own.contains(to)))
                .by(Input::flag((position.attackers(from) & position.theirs()).any())),
            greatest(position, self.en_prise[0]).by(greatest(&after, own)),
            greatest(&after, theirs).by(role).by(Input::flag(theirs.several())).by(is_safe),
            greatest(&after, reach & after.by_color(!us))
                .by(Input::of((reach & after.by_color(!us)).count() as usize, 4)),
            Input::flag((reach & self.en_prise[0]).any()).by(greatest(&after, theirs & !reach)),
            near(to, last)
                .by(Input::flag(self.was_capture))
                .by(is_capture)
                .by(Input::flag(last.is_some_and(|it| reach.contains(it)))),
            near(from, last)
                .by(Input::flag(last.is_some_and(|it| self::reach(position, it).contains(from)))),
            near(to, self.last[1].map(Move::destination))
                .by(Input::of(own_last.map_or(0, |it| 1 + usize::from(it.from() == to)), 3))
                .by(role),
            role.by(near(to, Some(position.king(!us))))
                .by(Input::of((reach & attacks::king(position.king(!us))).count() as usize, 3)),
            role.by(near(to, Some(position.king(us)))),
            role.by(pawns_ahead(&after, to, us)),
            Input::flag(seen.into_iter().any(|it| it.key() == after.key()))
                .by(Input::flag(after.is_stalemate()))
                .by(role)
                .by(Input::step(
                    reach.count() as i32 - self::reach(position, from).count() as i32,
                    &[-3, -1, 1, 2, 4],
                )),
            was_possible
                .by(Input::of(exchange, 8))
                .by(is_capture)
                .by(Input::flag(after.is_check())),
            was_possible
                .by(second.rank)
                .by(Input::flag(self.neglected.contains(from)))
                .by(is_capture),
            role.by(stay).by(was_possible),
            role.by(Input::flag(follows_up))
                .by(is_capture)
                .by(is_safe)
                .by(Input::flag(threatens_mate(&after))),
            Input::role(position.captured(mv))
                .by(Input::flag(exchange == 4))
                .by(Input::step(self.lead, &[-4, -1, 2, 5])),
            role.by(Input::of(position.material(!us) as usize / 10, 3))
                .by(Input::step(forward as i32, &[7, 8]))
                .by(Input::flag(self.faces_mate)),
        ];
        let mut next = 0;
        let rows = rows(inputs, &mut next);
        debug_assert!(next <= MOVE_ROWS, "{next}");
        rows
    }
}

/// Where a move stands in one search.
struct Standing<'a> {
    loss: Input,
    rank: Input,
    line: Option<&'a Line<Move>>,
}

impl Standing<'_> {
    fn of(lines: &[Line<Move>], mv: Move) -> Standing<'_> {
        let rank =
            lines.iter().position(|line| line.moves.first() == Some(&mv)).unwrap_or(lines.len());
        let loss = lines.get(rank).map_or(i32::MAX, |line| lines[0].score - line.score);
        Standing {
            loss: Input::step(loss, &LOSSES),
            rank: Input::step(rank as i32, &RANKS),
            line: lines.get(rank),
        }
    }
}

fn reach(position: &Position, square: Square) -> Bitboard {
    position
        .piece_at(square)
        .map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, position.occupied()))
}

/// A side's pieces that a lesser one attacks, or that are attacked and not defended.
fn en_prise(position: &Position, side: Color) -> Bitboard {
    let worth = |square| {
        position.role_at(square).map_or(0, |it| if it == Role::King { 99 } else { it.pawns() })
    };
    let is_loose = |&square: &Square| {
        let attackers = position.attackers(square);
        let is_defended = (attackers & position.by_color(side)).any();
        (attackers & position.by_color(!side))
            .into_iter()
            .any(|enemy| !is_defended || worth(enemy) < worth(square))
    };
    (position.by_color(side) & !position.by_role(Role::King)).into_iter().filter(is_loose).collect()
}

/// Whether the side that has just moved could mate if it moved again.
fn threatens_mate(position: &Position) -> bool {
    position.play_null().is_some_and(|passed| {
        passed.legal_moves().iter().any(|&mv| passed.play_unchecked(mv).is_checkmate())
    })
}

fn greatest(position: &Position, squares: Bitboard) -> Input {
    Input::role(squares.into_iter().filter_map(|square| position.role_at(square)).max())
}

/// Whether a square has a pawn of either side ahead of it, and an enemy one ahead on a file beside it.
fn pawns_ahead(position: &Position, square: Square, us: Color) -> Input {
    let ahead = square.bitboard().ahead(us);
    let has =
        |side, squares: Bitboard| Input::flag((position.pieces(side, Role::Pawn) & squares).any());
    has(us, ahead).by(has(!us, ahead)).by(has(!us, ahead.east() | ahead.west()))
}
