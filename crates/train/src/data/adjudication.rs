//! Ending a game once its scores leave no doubt.

use tabiya_chess::Color;

use super::record::is_played_out;

/// When the scores settle a game.
pub struct Adjudication {
    win: Rule,
    otherwise: Undecided,
}

/// A score in centipawns, and for how many half-moves it must hold.
#[derive(Clone, Copy)]
struct Rule {
    score: i16,
    plies: usize,
}

/// How a game ends that nobody is winning.
enum Undecided {
    /// In a draw, by a rule that applies `from` so many half-moves on.
    Draw { rule: Rule, from: usize },
    /// By its last score, after so many half-moves.
    Cut(usize),
}

const EARLY: Adjudication = Adjudication {
    win: Rule { score: 400, plies: 4 },
    otherwise: Undecided::Draw { rule: Rule { score: 15, plies: 10 }, from: 50 },
};
const LATE: Adjudication = Adjudication {
    win: Rule { score: 1_500, plies: 6 },
    otherwise: Undecided::Draw { rule: Rule { score: 6, plies: 16 }, from: 80 },
};
/// Games are lost on a full board, and playouts teach little about endings.
const EARLY_IN_PLAYOUT: Adjudication = Adjudication { otherwise: Undecided::Cut(48), ..EARLY };
/// A playout cannot be trusted to mate a bare king.
const LATE_IN_PLAYOUT: Adjudication = Adjudication { win: Rule { score: 1_000, plies: 4 }, ..LATE };
/// From this score, the expected result is nearer to a win than to a draw.
const WINNING_LEAD: i16 = 120;

impl Adjudication {
    pub fn of_game(seed: u64) -> Adjudication {
        if is_played_out(seed) { LATE } else { EARLY }
    }

    pub fn of_playout(seed: u64) -> Adjudication {
        if is_played_out(seed) { LATE_IN_PLAYOUT } else { EARLY_IN_PLAYOUT }
    }

    /// The winner, or none for a draw, if the scores settle the game.
    pub fn verdict<M>(&self, turn: Color, moves: &[(M, i16)]) -> Option<Option<Color>> {
        let lasted = |count: usize, test: &dyn Fn(i16) -> bool| {
            let signs = [1, -1].into_iter().cycle();
            let for_last_mover =
                moves.iter().rev().zip(signs).map(|((_, score), sign)| score * sign);
            for_last_mover.take(count).take_while(|&score| test(score)).count() == count
        };
        if lasted(self.win.plies, &|score| score >= self.win.score) {
            return Some(Some(!turn));
        }
        match self.otherwise {
            Undecided::Draw { rule, from } => {
                let is_level = |score: i16| score.abs() <= rule.score;
                (moves.len() >= from && lasted(rule.plies, &is_level)).then_some(None)
            }
            Undecided::Cut(length) => {
                let &(_, score) = moves.last().filter(|_| moves.len() >= length)?;
                let leader = if score > 0 { !turn } else { turn };
                Some((score.abs() >= WINNING_LEAD).then_some(leader))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_playout_is_judged_by_its_last_score_unless_it_is_played_out() {
        let verdict = |seed, length, score| {
            let mut moves = vec![((), 50); length];
            moves[length - 1].1 = score;
            Adjudication::of_playout(seed).verdict(Color::White, &moves)
        };
        let winners = [Some(Color::Black), None, Some(Color::White)];
        assert_eq!([120, 119, -120].map(|score| verdict(2, 48, score)), winners.map(Some));
        assert_eq!([verdict(2, 47, 120), verdict(0, 48, 120)], [None, None]);
    }
}
