//! What a player may do besides moving: take back, ask for a hint, offer a draw, resign.

use tabiya_chess::pgn::Score;
use tabiya_chess::{Color, Reason};
use tabiya_fairy::AnyMove;
use tabiya_search::{Control, GameClock, Limits};

use super::LiveGame;
use crate::player::consult;
use crate::{Fault, Player, Rules};

/// An engine that is this many centipawns behind takes a draw at any time.
const CLEARLY_WORSE: i32 = -150;
/// From this move on, it also takes one unless it is ahead by more than [`ABOUT_EQUAL`].
const LATE_MOVE: u32 = 25;
const ABOUT_EQUAL: i32 = 20;

/// What came of offering a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawOffer {
    /// The game is drawn.
    Accepted,
    /// The engine plays on.
    Declined,
    /// The other person accepts by offering too, or declines by moving.
    Open,
}

impl LiveGame {
    /// Takes back a person's last move and any answer to it, or one move between engines. A
    /// resignation or an agreed draw is withdrawn instead. It returns the half-moves taken back.
    ///
    /// # Errors
    /// If there is nothing to take back.
    pub fn undo(&mut self) -> Result<usize, Fault> {
        let reason = self.ending.map(|ending| ending.reason);
        let count = if matches!(reason, Some(Reason::Resignation | Reason::Agreement)) {
            0
        } else {
            let has_person = self.seats.iter().any(|seat| seat.is_person());
            let mut sides = self.plies.iter().rev().map(|ply| ply.side);
            let own = sides.position(|side| !has_person || self.seat(side).is_person());
            own.ok_or("there is no move to take back")? + 1
        };
        if count > 0 {
            self.plies.truncate(self.plies.len() - count);
            self.rules.truncate(self.plies.len());
            for child in self.record.children(self.last_node()).to_vec() {
                self.record.remove(child);
            }
            self.rewind_clocks();
        }
        self.draw_offer = None;
        self.consult_rules();
        Ok(count)
    }

    /// Gives each side the time that it had after its last move.
    fn rewind_clocks(&mut self) {
        for (side, clock) in Color::ALL.into_iter().zip(self.clocks.iter_mut().flatten()) {
            let mut own = self.plies.iter().rev().filter(|ply| ply.side == side);
            *clock = GameClock::new(clock.control());
            let last = own.find_map(|ply| self.record.annotations(ply.node).clock);
            clock.left = last.unwrap_or(clock.left);
        }
    }

    /// The move that `coach` would play, unless the game is over.
    pub fn hint<R: Rules>(
        &self,
        coach: &mut dyn Player<R>,
        limits: &Limits<AnyMove>,
        control: Control<'_, AnyMove>,
    ) -> Option<AnyMove> {
        self.require_going_on().ok()?;
        consult(coach, &self.rules, limits, control).best_move()
    }

    /// Gives the game to the other side.
    ///
    /// # Errors
    /// If the game is over.
    pub fn resign(&mut self, side: Color) -> Result<(), Fault> {
        self.require_going_on()?;
        self.end(Some(!side), Reason::Resignation);
        Ok(())
    }

    /// Offers a draw, or accepts the other side's offer. An engine answers at once, by the score
    /// of its last move.
    ///
    /// # Errors
    /// If the game is over.
    pub fn offer_draw(&mut self, side: Color) -> Result<DrawOffer, Fault> {
        self.require_going_on()?;
        let is_person = self.seat(!side).is_person();
        if self.draw_offer == Some(!side) || (!is_person && self.wants_draw(!side)) {
            self.end(None, Reason::Agreement);
            return Ok(DrawOffer::Accepted);
        }
        self.draw_offer = is_person.then_some(side);
        Ok(if is_person { DrawOffer::Open } else { DrawOffer::Declined })
    }

    /// The side whose offer of a draw is open.
    pub fn draw_offer(&self) -> Option<Color> {
        self.draw_offer
    }

    fn wants_draw(&self, engine: Color) -> bool {
        let Some(last) = self.plies.iter().rfind(|ply| ply.side == engine) else { return false };
        let most = if last.number >= LATE_MOVE { ABOUT_EQUAL } else { CLEARLY_WORSE };
        let sign = engine.pick(1, -1);
        self.record.annotations(last.node).eval.is_some_and(|eval| match eval.score {
            Score::Centipawns(white) => white.saturating_mul(sign) <= most,
            Score::Mate(white) => white.signum() != sign,
        })
    }
}
