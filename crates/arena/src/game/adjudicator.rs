//! Ending a game by tablebases, on the engines' scores, or on its length.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::sync::Arc;

use tabiya_chess::Color;
use tabiya_syzygy::Tablebases;
use tabiya_uci::Bound;

use super::Board;
use crate::{Adjudication, Ending, Error, Host, Rules, Turn, Unit, Verdict};

/// The centipawns within which an engine has shown its true score to lie.
type Proof = RangeInclusive<i64>;

const UNKNOWN: Proof = i64::MIN..=i64::MAX;

/// Counts how long the scores have stayed where the rules look for them.
pub struct Adjudicator {
    rules: Adjudication,
    tables: Option<Arc<Tablebases>>,
    plies: u32,
    level_plies: u32,
    losing_moves: [u32; 2],
    winning_moves: [u32; 2],
}

impl Adjudicator {
    pub fn new(unit: &Unit, host: &Host) -> Result<Adjudicator, Error> {
        let mut rules = unit.adjudication.clone();
        let tables = rules.tablebases.as_ref().map(|rule| host.tablebases(rule)).transpose()?;
        if matches!(unit.rules, Rules::Variant(_)) {
            rules.max_moves = rules.max_moves.or(NonZeroU32::new(Adjudication::MOVES_OF_A_VARIANT));
        }
        let (plies, level_plies, losing_moves, winning_moves) = Default::default();
        Ok(Adjudicator { rules, tables, plies, level_plies, losing_moves, winning_moves })
    }

    /// Judges the game after `turn` was played on `board`, with a score that may be only a `bound`.
    pub fn judge(&mut self, board: &Board, turn: &Turn, bound: Option<Bound>) -> Option<Verdict> {
        let mate = turn.mate.map(|moves| i64::from(moves.clamp(0, 1) * 2 - 1) << 40);
        let score = mate.or(turn.centipawns.map(i64::from)).map_or(UNKNOWN, |score| match bound {
            None => score..=score,
            Some(Bound::Lower) => score..=i64::MAX,
            Some(Bound::Upper) => i64::MIN..=score,
        });
        self.plies += 1;
        self.known_result(board)
            .or_else(|| self.resignation(!board.game.turn(), &score))
            .or_else(|| self.draw(board, &score))
            .or_else(|| self.move_limit())
    }

    fn known_result(&self, board: &Board) -> Option<Verdict> {
        self.rules.tablebases.as_ref()?.judge(self.tables.as_ref()?, board.game.chess()?.position())
    }

    fn resignation(&mut self, mover: Color, score: &Proof) -> Option<Verdict> {
        let rule = self.rules.resign?;
        let threshold = i64::from(rule.score);
        extend(&mut self.losing_moves[mover.index()], *score.end() <= -threshold);
        extend(&mut self.winning_moves[mover.index()], *score.start() >= threshold);
        let winner = [!mover, mover].into_iter().find(|&winner| {
            self.losing_moves[(!winner).index()] >= rule.moves.get()
                && (!rule.two_sided || self.winning_moves[winner.index()] >= rule.moves.get())
        })?;
        let reason = format!("{winner} wins by adjudication");
        Some(Verdict::new(Some(winner), Ending::AdjudicatedWin, reason))
    }

    fn draw(&mut self, board: &Board, score: &Proof) -> Option<Verdict> {
        let rule = self.rules.draw?;
        let margin = i64::from(rule.score);
        let is_level = -margin <= *score.start() && *score.end() <= margin;
        extend(&mut self.level_plies, is_level && board.game.position().halfmove_clock() > 0);
        (board.game.move_number() > rule.after_move && self.level_plies / 2 >= rule.moves.get())
            .then(|| Verdict::new(None, Ending::AdjudicatedDraw, "Draw by adjudication".into()))
    }

    fn move_limit(&self) -> Option<Verdict> {
        let limit = self.rules.max_moves.filter(|limit| self.plies / 2 >= limit.get())?;
        let reason = format!("Draw by adjudication at the limit of {limit} moves");
        Some(Verdict::new(None, Ending::AdjudicatedDraw, reason))
    }
}

fn extend(streak: &mut u32, goes_on: bool) {
    *streak = if goes_on { *streak + 1 } else { 0 };
}
