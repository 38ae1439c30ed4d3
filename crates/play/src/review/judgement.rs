//! How good a move was.

use std::fmt;

use tabiya_chess::pgn::Glyph;
use tabiya_chess::{Game, Move, Position, Role};
use tabiya_search::{Line, Score, Verdict};

use super::chances::{CAP, winning_chances};
use super::comparison::Comparison;
use super::material::{Trade, after_exchange};

/// The points of winning chances from which a move is an inaccuracy, a mistake and a blunder.
const INACCURACY: f64 = 5.0;
pub(super) const MISTAKE: f64 = 10.0;
pub(super) const BLUNDER: f64 = 15.0;
/// A move that loses a mate is a blunder unless it keeps this many centipawns. So is one that allows a
/// mate, unless the best move was as far behind.
const DECIDED: i32 = 700;
/// Whether a mate that is further away exists depends on which search happened to see it.
const SURE_MATE: i32 = 8;
/// With these chances a side is winning, and with what is left of a hundred it is lost.
pub(super) const WINNING: f64 = 75.0;
/// A sacrifice is sound if it leaves these chances.
const SOUND: f64 = 45.0;
/// A sacrifice gives up at least this many pawns' worth.
const SACRIFICE: i32 = 2;

/// How good a move was, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Judgement {
    /// It leads to a named opening, and is no mistake.
    Book,
    /// The search found nothing better.
    Best,
    /// It lost under 5 points of winning chances.
    Good,
    /// It lost 5 points or more. Losing or allowing a mate is judged by the score without the mate.
    Inaccuracy,
    /// It lost 10 points or more.
    Mistake,
    /// It lost 15 points or more.
    Blunder,
}

/// Why a best move deserves a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Praise {
    /// Every other move was a blunder, and this one does not simply take material.
    OnlyMove,
    /// It gives up a piece that could have been kept, and the position stays sound.
    Sacrifice,
}

impl Judgement {
    /// Every judgement, from best to worst.
    pub const ALL: &[Judgement] =
        &[Self::Book, Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub(super) fn of(comparison: &Comparison, is_theory: bool) -> Judgement {
        let (best, played) = (comparison.best().score, comparison.played.score);
        let is_mate = |score: Score| matches!(score.verdict(), Verdict::Mate(1..=SURE_MATE));
        let without_mate = if is_mate(best) && !played.is_win() {
            Some(played)
        } else {
            (is_mate(-played) && !best.is_loss()).then_some(-best)
        };
        if let Some(score) = without_mate {
            return match score.value() {
                CAP.. => Judgement::Inaccuracy,
                ..=DECIDED => Judgement::Blunder,
                _ => Judgement::Mistake,
            };
        }
        match comparison.loss() {
            BLUNDER.. => Judgement::Blunder,
            MISTAKE.. => Judgement::Mistake,
            _ if is_theory => Judgement::Book,
            INACCURACY.. => Judgement::Inaccuracy,
            _ if played < best => Judgement::Good,
            _ => Judgement::Best,
        }
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_error(self) -> bool {
        self >= Judgement::Inaccuracy
    }

    pub(super) fn glyph(self) -> Option<Glyph> {
        match self {
            Judgement::Book | Judgement::Best | Judgement::Good => None,
            Judgement::Inaccuracy => Some(Glyph::DUBIOUS),
            Judgement::Mistake => Some(Glyph::MISTAKE),
            Judgement::Blunder => Some(Glyph::BLUNDER),
        }
    }
}

/// Its name in lower case.
impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["book", "best", "good", "inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

impl Praise {
    /// The praise for a best move, played in the game's current position.
    pub(super) fn of(game: &Game, comparison: &Comparison<Move>) -> Option<Praise> {
        let (position, played, rival) =
            (game.position(), &comparison.played, comparison.rival.as_ref()?);
        let (chances, otherwise) = (winning_chances(played.score), winning_chances(rival.score));
        let mates_sooner = played.score.is_win() && played.score > rival.score;
        let could_keep = Trade::along(position, &rival.moves).net() > -SACRIFICE;
        // Giving a piece away is no feat when anything wins.
        let matters = mates_sooner || (otherwise < 95.0 && could_keep);
        if chances >= SOUND && matters && gives_up_piece(position, played) {
            return Some(Praise::Sacrifice);
        }
        let mv = played.moves[0];
        let exchanged = after_exchange(position.play_unchecked(mv), mv);
        let is_recapture = game.moves().last().is_some_and(|last| last.to() == mv.to());
        let is_obvious = is_recapture
            || Trade::between(position, &exchanged).net() > 0
            || position.is_check()
            || exchanged.is_checkmate();
        let decides = chances - otherwise >= BLUNDER && otherwise < WINNING;
        (decides && chances > 100.0 - WINNING && !is_obvious).then_some(Praise::OnlyMove)
    }

    pub(super) fn glyph(self) -> Glyph {
        match self {
            Praise::OnlyMove => Glyph::GOOD,
            Praise::Sacrifice => Glyph::BRILLIANT,
        }
    }
}

/// `only move` or `sacrifice`.
impl fmt::Display for Praise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Praise::OnlyMove => "only move",
            Praise::Sacrifice => "sacrifice",
        })
    }
}

/// Whether the moved piece is taken at once, and the next move does not win it back.
fn gives_up_piece(start: &Position, line: &Line<Move>) -> bool {
    let [offer, answer, next, ..] = line.moves[..] else { return false };
    let accepted = start.play_unchecked(offer).play_unchecked(answer);
    let is_down = |position: &Position| Trade::between(start, position).net() <= -SACRIFICE;
    offer.role() != Role::Pawn
        && answer.to() == offer.to()
        && is_down(&accepted.play_unchecked(next))
}
