//! Where a tactic ends, and what it wins.

use tabiya_chess::{Color, Role, Square};

use crate::review::material::{Trade, finish_exchange};
use crate::review::variation::Variation;

/// Material that is won later than by so many moves is no longer one tactic's doing.
const MOST_MOVES: usize = 4;
/// In pawns: a gain that needs no sequel to be worth telling.
const CLEAR_GAIN: i32 = 2;

/// A line that mates or wins material, up to the move that does it.
#[derive(Clone, Debug)]
pub struct Combination {
    pub attacker: Color,
    /// It may start with the defender's error, and ends with a move by the attacker.
    pub line: Variation,
    /// The same, with the recaptures that follow.
    pub settled: Variation,
    /// The ply from whose position the material is counted.
    pub base: usize,
}

impl Combination {
    /// The whole line, if the attacker mates in it.
    pub fn mate(line: &Variation, attacker: Color) -> Option<Combination> {
        let mates = line.end().is_checkmate() && line.end().turn() != attacker;
        mates.then(|| Combination { attacker, line: line.clone(), settled: line.clone(), base: 0 })
    }

    /// The start of the line, if the attacker wins material there and keeps it.
    pub fn for_material(line: &Variation, attacker: Color) -> Option<Combination> {
        let sign = if line.start().turn() == attacker { 1 } else { -1 };
        let outcome = sign * Trade::along(line.start(), &line.moves).net();
        let mut found: Option<Combination> = None;
        for ply in line.turns(attacker).take(MOST_MOVES) {
            let so_far = found.as_ref().map_or(0, Combination::gain);
            if !line.changes_material(ply) {
                if so_far >= CLEAR_GAIN && !line.positions[ply].is_check() {
                    break;
                }
                continue;
            }
            let ending_at = |end| Combination {
                attacker,
                line: line.cut(ply + 1),
                settled: settle(line, end),
                base: 0,
            };
            // Some of the gain may go back a few quiet moves later, as a knight in a corner does.
            let quiet =
                (ply + 2..line.len()).step_by(2).take_while(|&it| !line.changes_material(it));
            let mut ends = [ply].into_iter().chain(quiet).map(ending_at);
            let Some(next) = ends.find(|it| it.gain() <= outcome + CLEAR_GAIN) else { continue };
            let adds = match so_far {
                0 => next.gain() > 0,
                1 => next.gain() >= CLEAR_GAIN && line.captured(ply) != Some(Role::Pawn),
                _ => next.gain() >= so_far + CLEAR_GAIN,
            };
            if outcome > 0 && adds {
                found = Some(next);
            }
        }
        found
    }

    /// The same, where what the defender's first move took does not count.
    pub fn after_capture(line: &Variation) -> Option<Combination> {
        let rest = Variation::new(line.after(0), &line.moves[1..]);
        let found = Combination::for_material(&rest, rest.start().turn())?;
        let whole = |part: Variation| {
            Variation::new(line.start(), &[&line.moves[..1], &part.moves].concat())
        };
        Some(Combination {
            line: whole(found.line),
            settled: whole(found.settled),
            base: 1,
            ..found
        })
    }

    pub fn is_mate(&self) -> bool {
        self.line.end().is_checkmate()
    }

    /// For the side to move at the base.
    pub fn trade(&self) -> Trade {
        Trade::between(&self.line.positions[self.base], self.settled.end())
    }

    /// The attacker's, in pawns.
    pub fn gain(&self) -> i32 {
        if self.first() == self.base { self.trade().net() } else { -self.trade().net() }
    }

    /// The ply of the attacker's first move.
    pub fn first(&self) -> usize {
        usize::from(self.line.start().turn() != self.attacker)
    }

    /// The ply of the attacker's last move.
    pub fn last(&self) -> usize {
        self.line.len() - 1
    }

    /// The ply at which the defender's piece that stands on a square after `ply` is taken.
    pub(super) fn fall_of(&self, square: Square, ply: usize) -> Option<usize> {
        self.line.capture_of(square, ply + 1)
    }
}

/// The line up to a capture, and on for as long as the defender takes back or checks.
fn settle(line: &Variation, ply: usize) -> Variation {
    let mut end = ply + 1;
    while line.changes_material(end) || line.gives_check(end) && end + 2 < line.len() {
        let is_recaptured =
            line.moves.get(end + 1).is_some_and(|it| it.to() == line.moves[end].to());
        let is_answered = is_recaptured || line.gives_check(end);
        end += 1;
        if !is_answered || end == line.len() {
            break;
        }
        end += 1;
    }
    if end < line.len() {
        return line.cut(end);
    }
    let rest = finish_exchange(*line.end(), line.moves[line.len() - 1]);
    Variation::new(line.start(), &[&line.moves[..], &rest].concat())
}
