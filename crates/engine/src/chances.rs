//! From a score to the chances of a win, a draw and a loss.

use tabiya_chess::{Color, Position};
use tabiya_search::Score;

/// How often self-play games with some score are won, drawn and lost.
///
/// A win's chance is a sigmoid of the score, and a loss's the same of minus the score. Its middle
/// and its width change in a straight line from the empty board to the full one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WinModel {
    /// The centipawns at which half the games are won: with no material, and with all.
    pub middle: [f64; 2],
    /// The centipawns over which the odds of a win grow e-fold: with no material, and with all.
    pub width: [f64; 2],
}

impl WinModel {
    /// What `tabiya train wdl` finds for the shipped network.
    pub const SHIPPED: WinModel = WinModel::new([97.0, 72.0], [15.0, 73.0]);
    /// The material that a game starts with, in pawns.
    const FULL_MATERIAL: u32 = 78;

    /// The model with a [`middle`](WinModel::middle) and a [`width`](WinModel::width).
    pub const fn new(middle: [f64; 2], width: [f64; 2]) -> WinModel {
        WinModel { middle, width }
    }

    /// Both sides' material, in pawns, up to what a game starts with.
    pub fn material(position: &Position) -> u32 {
        let sum = position.material(Color::White) + position.material(Color::Black);
        sum.min(WinModel::FULL_MATERIAL)
    }

    /// The chances of a win, a draw and a loss, from 0 to 1.
    pub fn chances(&self, material: u32, centipawns: f64) -> [f64; 3] {
        let fullness = f64::from(material) / f64::from(WinModel::FULL_MATERIAL);
        let [middle, width] =
            [self.middle, self.width].map(|[bare, full]| bare + (full - bare) * fullness);
        let [win, loss] =
            [centipawns, -centipawns].map(|lead| 1.0 / (1.0 + ((middle - lead) / width).exp()));
        [win, 1.0 - win - loss, loss]
    }

    /// The side to move's wins, draws and losses in a thousand games.
    pub fn thousandths(&self, position: &Position, score: Score) -> [u32; 3] {
        let is_past_limit = position.halfmove_clock() >= 100 && score == Score::DRAW;
        if is_past_limit || position.is_insufficient_material() {
            return [0, 1000, 0];
        }
        let chances = self.chances(WinModel::material(position), score.value().into());
        let share = |chance: f64, winner: Color| {
            if position.has_mating_material(winner) { (1000.0 * chance).round() as u32 } else { 0 }
        };
        let (win, loss) = (share(chances[0], position.turn()), share(chances[2], !position.turn()));
        [win, 1000_u32.saturating_sub(win + loss), loss]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bare_king_wins_no_game() {
        let chances = |turn: &str| {
            let position = Position::from_fen(&format!("8/8/8/4k3/8/8/8/KNN5 {turn} - -")).unwrap();
            WinModel::SHIPPED.thousandths(&position, Score::DRAW)
        };
        assert_eq!([chances("w")[2], chances("b")[0]], [0, 0]);
    }

    #[test]
    fn only_a_draw_by_rule_is_certain() {
        let draws = |fen: &str| {
            WinModel::SHIPPED.thousandths(&Position::from_fen(fen).unwrap(), Score::DRAW)[1]
        };
        assert_eq!(draws("7k/8/8/6K1/8/8/8/8 w - - 0 100"), 1000);
        assert_eq!(draws("7k/8/8/6K1/8/8/8/R7 w - - 100 100"), 1000);
        assert!(draws("1r5k/8/8/6K1/8/8/8/R7 w - - 0 100") < 1000);
    }
}
