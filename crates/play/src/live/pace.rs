//! How long a level takes over a move, as a person would.

use core::time::Duration;

use tabiya_engine::people::{Model, Observer};

use super::{Level, LiveGame, Occupant};

/// For a move that all would play, and for one on which nobody agrees.
const SECONDS: [f32; 2] = [0.4, 4.0];
/// So many first moves are known by heart, and take a share of the time.
const OPENING_MOVES: u32 = 6;
const OPENING_SHARE: f32 = 0.3;
/// With less on either clock, it never waits. A person in a hurry wants the game to move on.
const SHORT_CLOCK: Duration = Duration::from_secs(60);
/// Nor does it ever spend more than one part in so many of its time.
const PARTS_OF_THE_CLOCK: u32 = 60;

impl LiveGame {
    /// How long the side to move should seem to think. It is zero unless a level plays chess against
    /// a person, and both have time to spare.
    pub fn thinking_time(&self) -> Duration {
        let side = self.turn();
        let Occupant::Tabiya(Level::Elo(rating)) = self.seat(side).occupant else {
            return Duration::ZERO;
        };
        let is_short = |side| self.time_left(side).is_some_and(|left| left < SHORT_CLOCK);
        let may_wait = self.seat(!side).is_person() && !is_short(side) && !is_short(!side);
        let Some(game) = self.rules.chess().filter(|_| may_wait) else { return Duration::ZERO };
        let Ok(mut observer) = Observer::new() else { return Duration::ZERO };

        let probabilities = Model::shipped().probabilities(&observer.observe(game), rating.into());
        let agreement: f32 = probabilities.iter().map(|it| it * it).sum();
        let hardness = (1.0 - agreement).max(0.0).powi(4);
        let haste = if self.rules.move_number() <= OPENING_MOVES { OPENING_SHARE } else { 1.0 };
        let time =
            Duration::from_secs_f32(SECONDS[0] + (SECONDS[1] - SECONDS[0]) * hardness * haste);
        self.time_left(side).map_or(time, |left| time.min(left / PARTS_OF_THE_CLOCK))
    }
}
