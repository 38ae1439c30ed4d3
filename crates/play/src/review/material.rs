//! What a line of play wins or loses on the board.

use tabiya_chess::{Color, Move, Position, Role};

/// Material that changes hands later than this many half-moves is no longer one move's doing.
const HORIZON: usize = 8;

/// From the queen down, as people list them.
const ROLES: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// How the material differs between two positions, for one side.
#[derive(Clone, Copy, Debug)]
pub struct Trade {
    /// For each of [`ROLES`], the pieces that this side has gained less those that the other has.
    gains: [i32; 5],
    /// The side that has ended with a new piece, if only one has.
    pub promoter: Option<Color>,
    /// A side has lost both a bishop and a knight, so it is not clear which went for nothing.
    mixes_minors: bool,
}

impl Trade {
    /// For the side to move at `start`.
    pub fn between(start: &Position, end: &Position) -> Trade {
        let growth = |side, role| {
            end.pieces(side, role).count() as i32 - start.pieces(side, role).count() as i32
        };
        let promotes = |side| ROLES[..4].iter().any(|&role| growth(side, role) > 0);
        let loses_both = |side| growth(side, Role::Bishop) < 0 && growth(side, Role::Knight) < 0;
        let us = start.turn();

        Trade {
            gains: ROLES.map(|role| growth(us, role) - growth(!us, role)),
            promoter: Color::ALL.into_iter().find(|&side| promotes(side) && !promotes(!side)),
            mixes_minors: Color::ALL.into_iter().any(loses_both),
        }
    }

    /// What a line comes to once its exchanges are over.
    pub fn along(start: &Position, line: &[Move]) -> Trade {
        let (mut position, mut lulls) = (*start, Vec::new());
        for (index, &mv) in line.iter().enumerate() {
            let is_forcing = position.is_capture(mv) || mv.promotion().is_some();
            let after = position.play_unchecked(mv);
            if index >= 2 && !is_forcing && !position.is_check() && !after.is_check() {
                lulls.push(Trade::between(start, &position));
                if index >= HORIZON {
                    break;
                }
            }
            position = after;
            if index + 1 == line.len() {
                lulls.push(Trade::between(start, &after_exchange(position, mv)));
            }
        }
        // The first lull that already shows the outcome leaves out even trades that follow.
        let outcome = lulls.last().map(Trade::net);
        let first = lulls.into_iter().find(|trade| Some(trade.net()) == outcome);
        first.unwrap_or(Trade::between(start, start))
    }

    /// The gain in pawns.
    pub fn net(&self) -> i32 {
        ROLES.iter().zip(self.gains).map(|(&role, gain)| value(role) * gain).sum()
    }

    /// The same, with pawns left out.
    pub fn net_of_pieces(&self) -> i32 {
        self.net() - self.gains[4]
    }

    /// What the side that comes out ahead gets, such as "a rook for two pawns". `article` goes
    /// before a single piece that it wins.
    pub fn describe(&self, article: &str) -> String {
        let mut gains = self.gains.map(|gain| gain * self.net().signum());
        // A bishop for a knight is an even trade.
        if gains[2] * gains[3] < 0 {
            let even = gains[2].abs().min(gains[3].abs());
            gains[2] -= even * gains[2].signum();
            gains[3] -= even * gains[3].signum();
        }
        if matches!(gains, [0, 1, -1, 0, 0] | [0, 1, 0, -1, 0]) {
            return "the exchange".into();
        }
        let is_vague = self.mixes_minors && (gains[2] + gains[3]).abs() == 1;
        match (list(gains, article, is_vague), list(gains.map(|gain| -gain), "a", is_vague)) {
            (won, given) if given.is_empty() => won,
            (won, given) => format!("{won} for {given}"),
        }
    }
}

fn value(role: Role) -> i32 {
    role.pawns() as i32
}

fn list(counts: [i32; 5], article: &str, is_vague: bool) -> String {
    let name = |(role, count): (Role, i32)| match (role, count) {
        (_, ..=0) => None,
        (Role::Queen, 1) => Some("the queen".into()),
        (Role::Pawn, 1) => Some("a pawn".into()),
        (Role::Bishop | Role::Knight, 1) if is_vague => Some("a piece".into()),
        (_, 1) => Some(format!("{article} {role}")),
        (_, 2) => Some(format!("two {role}s")),
        (_, 3) => Some(format!("three {role}s")),
        _ => Some(format!("{count} {role}s")),
    };
    ROLES.into_iter().zip(counts).filter_map(name).collect::<Vec<String>>().join(" and ")
}

/// The captures by which a side still gains where `last` landed. A search's line may end in the
/// middle of an exchange.
pub fn finish_exchange(position: Position, last: Move) -> Vec<Move> {
    let captures = position.legal_moves().into_iter();
    let captures = captures.filter(|&mv| mv.to() == last.to() && position.is_capture(mv));
    let Some(cheapest) = captures.min_by_key(|mv| mv.role()) else { return Vec::new() };
    let moves =
        [vec![cheapest], finish_exchange(position.play_unchecked(cheapest), cheapest)].concat();
    let end = moves.iter().fold(position, |position, &mv| position.play_unchecked(mv));
    if Trade::between(&position, &end).net() > 0 { moves } else { Vec::new() }
}

/// The position after those captures.
pub fn after_exchange(position: Position, last: Move) -> Position {
    finish_exchange(position, last)
        .into_iter()
        .fold(position, |position, mv| position.play_unchecked(mv))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trade(fen: &str, line: &str) -> (i32, String) {
        let mut game = tabiya_chess::Game::new(fen.parse().unwrap());
        let moves: Vec<Move> = line.split(' ').map(|text| game.play_text(text).unwrap()).collect();
        let trade = Trade::along(game.start(), &moves);
        (trade.net(), trade.describe("a"))
    }

    #[test]
    fn line_that_ends_before_the_recapture_wins_nothing() {
        assert_eq!(trade("4k3/8/4p3/3n4/8/2N5/8/4K3 w - -", "Nxd5").0, 0);
    }

    #[test]
    fn piece_is_not_named_when_a_trade_of_minors_blurs_which_was_lost() {
        let fen = "4k3/1p6/2n5/1B1p4/4N3/8/8/4K3 w - -";
        assert_eq!(trade(fen, "Kd1 dxe4 Bxc6+ bxc6 Kd2"), (-3, "a piece".into()));
    }

    #[test]
    fn uneven_trades_are_named_as_players_name_them() {
        assert_eq!(trade("4k3/8/4p3/3r4/8/2N5/8/4K3 w - -", "Nxd5"), (2, "the exchange".into()));
        let sacrifice = trade("4k3/8/4p3/3p4/8/2N5/8/4K3 w - -", "Nxd5 exd5 Kd2");
        assert_eq!(sacrifice, (-2, "a knight for a pawn".into()));
    }
}
