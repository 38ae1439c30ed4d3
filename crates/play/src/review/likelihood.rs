//! What people would have played where a game went wrong.

use std::fmt;

use tabiya_chess::{Color, Game, Move};
use tabiya_engine::people::{KNOTS, Model, Observer};

use super::{Review, Subject};

/// For a player whose rating is not known, and for the ease of puzzles.
const USUAL_RATING: u32 = 1_500;
/// An error with this probability is natural, and one with less than the second is rare.
const NATURAL: f32 = 0.15;
const RARE: f32 = 0.03;

/// How likely people of the mover's rating are to make an error.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Likelihood {
    /// The mover's, within those that the model knows.
    pub rating: u32,
    /// The probability of the error.
    pub played: f32,
    /// The probability of the best move.
    pub best: f32,
}

impl Likelihood {
    pub(super) fn of(
        observer: &mut Observer,
        game: &Game,
        rating: u32,
        moves: [Move; 2],
    ) -> Likelihood {
        let [played, best] = probabilities(observer, game, rating, moves);
        Likelihood { rating, played, best }
    }

    /// `natural` if many would make the error, or `rare` if few would.
    pub fn kind(&self) -> Option<&'static str> {
        match self.played {
            NATURAL.. => Some("natural"),
            ..RARE => Some("rare"),
            _ => None,
        }
    }
}

/// A sentence, as in "A natural error: about 31% of players rated 1200 would make it."
impl fmt::Display for Likelihood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (percent, rating) = (100.0 * self.played, self.rating);
        match self.kind() {
            Some(kind) if percent < 1.0 => write!(f, "A {kind} error: under 1%")?,
            Some(kind) => write!(f, "A {kind} error: about {percent:.0}%")?,
            None => write!(f, "About {percent:.0}%")?,
        }
        let verb = if self.kind().is_some() { "make it" } else { "make this error" };
        write!(f, " of players rated {rating} would {verb}.")
    }
}

impl Subject {
    /// A side's rating by the tags, or else the opponent's, since people seek their equals.
    pub(super) fn rating(&self, side: Color) -> u32 {
        let tagged = |side: Color| {
            self.record.tags().get(&format!("{side}Elo"))?.trim().parse().ok().filter(|&it| it > 0)
        };
        let rating: u32 = tagged(side).or(tagged(!side)).unwrap_or(USUAL_RATING);
        rating.clamp(KNOTS[0], KNOTS[KNOTS.len() - 1])
    }
}

impl Review {
    /// The probability that a player rated 1500 plays the whole solution of a move's position in chess.
    pub fn ease(&self, ply: usize) -> Option<f32> {
        let (mut observer, mut game) =
            (Observer::new().ok()?, self.subject.before(ply).chess()?.clone());
        let mut ease = 1.0;
        for (index, mv) in
            self.moves.get(ply)?.solution.iter().filter_map(|it| it.chess()).enumerate()
        {
            if index.is_multiple_of(2) {
                ease *= probabilities(&mut observer, &game, USUAL_RATING, [mv])[0];
            }
            game.play(mv).ok()?;
        }
        Some(ease)
    }
}

fn probabilities<const N: usize>(
    observer: &mut Observer,
    game: &Game,
    rating: u32,
    moves: [Move; N],
) -> [f32; N] {
    let all = Model::shipped().predict(&observer.observe(game), rating);
    moves.map(|mv| all.iter().find(|it| it.0 == mv).map_or(0.0, |it| it.1))
}
