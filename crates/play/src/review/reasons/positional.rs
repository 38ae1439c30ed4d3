//! Reasons for an error that costs no material at once: what one line has, and the other lacks.

use tabiya_chess::{Color, Position, Role};

use super::features::{self, Feature, cover, passed_pawns, weak_pawn};
use super::tactical::is_cause;
use super::{BETTER, Case, ChessExplanation as Explanation, tell};
use crate::review::Motif;
use crate::review::chances::winning_chances;
use crate::review::judgement::WINNING;
use crate::review::tactics::{Combination, Idea};
use crate::review::threats::{is_pawn_ending, name};
use crate::review::variation::Variation;

/// What changes a position for long is looked for in two moves of each line.
const LASTING: [Feature; 5] = [
    features::broken_cover,
    features::king_attack,
    features::lost_castling,
    features::passed_pawn,
    features::weakened_pawn,
];
const PASSING: [Feature; 7] = [
    features::opposition,
    features::tempo,
    features::pin,
    features::trade,
    features::invasion,
    features::open_file,
    features::pawn_attack,
];
/// These are no threat, so only the best move is looked at.
const QUIET: [Feature; 2] = [features::development, features::active_king];

pub fn explain(case: &Case<'_>) -> Explanation {
    let either = |features: &[Feature], moves| {
        features.iter().find_map(|&it| allowed(case, it, moves).or_else(|| missed(case, it, moves)))
    };
    pawn_ending(case)
        .or_else(|| race(case))
        .or_else(|| own_cover(case))
        .or_else(|| either(&LASTING, 1))
        .or_else(|| slow_loss(case))
        .or_else(|| either(&[features::capture], 1))
        .or_else(|| either(&LASTING, 2))
        .or_else(|| own_damage(case))
        .or_else(|| either(&PASSING, 1))
        .or_else(|| QUIET.into_iter().find_map(|it| missed(case, it, 1)))
        .or_else(|| either(&PASSING, 2))
        .unwrap_or_else(|| standing(case))
}

fn find(feature: Feature, line: &Variation, side: Color, moves: usize) -> Option<Idea> {
    line.turns(side).take(moves).find_map(|ply| feature(line, ply))
}

/// What `side` achieves within so many moves of one line, and not within two of the other.
fn only_in(
    line: &Variation,
    other: &Variation,
    feature: Feature,
    side: Color,
    moves: usize,
) -> Option<Idea> {
    let idea = find(feature, line, side, moves)?;
    let is_shared = |it: Idea| idea.motif == Motif::KingSafety || it.words == idea.words;
    (!find(feature, other, side, 2).is_some_and(is_shared)).then_some(idea)
}

fn allowed(case: &Case<'_>, feature: Feature, moves: usize) -> Option<Explanation> {
    let line = &case.played;
    let idea = only_in(line, &case.best, feature, !line.start().turn(), moves)?;
    let text = format!("allows {}", lead_to(line, 1, &idea));
    Some(case.explanation(text, idea.motif, &line.cut(idea.ply + 3)).drawing(line, 1, &idea))
}

fn missed(case: &Case<'_>, feature: Feature, moves: usize) -> Option<Explanation> {
    let line = &case.best;
    let idea = only_in(line, &case.played, feature, line.start().turn(), moves)?;
    let text = format!("misses {}", lead_to(line, 0, &idea));
    Some(case.explanation(text, idea.motif, &line.cut(idea.ply + 3)).drawing(line, 0, &idea))
}

/// The move at `first`, and what it achieves at once or a move later.
fn lead_to(line: &Variation, first: usize, idea: &Idea) -> String {
    let mv = line.san(first, first);
    if idea.ply == first {
        format!("{mv}, which {}", idea.words)
    } else {
        format!("{mv}: {}", tell(line, first + 1, idea))
    }
}

/// The last pieces come off in one line and not in the other.
fn pawn_ending(case: &Case<'_>) -> Option<Explanation> {
    let begins = |line: &Variation| line.cut(4).positions.iter().position(is_pawn_ending);
    let kind = |score| match winning_chances(score) {
        chances if chances >= BETTER => "a won",
        chances if chances <= 100.0 - BETTER => "a lost",
        _ => "a level",
    };
    let (text, line) = match (begins(&case.played), begins(&case.best)) {
        (Some(plies), None) if winning_chances(case.score) < BETTER => {
            let moves = case.played.san(1.min(plies - 1), plies - 1);
            (
                format!("goes into {} pawn ending after {moves}", kind(case.score)),
                case.played.cut(plies),
            )
        }
        (None, Some(plies)) => {
            let text = format!(
                "misses {}, going into {} pawn ending",
                case.best.san(0, plies - 1),
                kind(case.best_score)
            );
            (text, case.best.cut(plies))
        }
        _ => return None,
    };
    Some(case.explanation(text, Motif::Trade, &line))
}

/// A pawn queens first in one line and not in the other.
fn race(case: &Case<'_>) -> Option<Explanation> {
    let us = case.game.position().turn();
    let queens = |line: &Variation, side| {
        let ply = line.moves.iter().position(|mv| mv.promotion().is_some())?;
        // With queens on the board, a late promotion is a result and no cause.
        let is_cause = ply < 10 || line.start().by_role(Role::Queen).is_empty();
        (line.positions[ply].turn() == side && is_cause).then_some(ply)
    };
    let lost = queens(&case.played, !us).filter(|_| queens(&case.best, !us).is_none());
    let won = queens(&case.best, us).filter(|_| queens(&case.played, us).is_none());
    let (line, ply) = lost.map(|ply| (&case.played, ply)).or(won.map(|ply| (&case.best, ply)))?;
    let origin = line.origin_of(line.moves[ply].from(), ply);
    let pawn = name(line.start(), origin);
    let text = match lost {
        Some(_)
            if line.start().by_role(Role::Queen).is_empty()
                && passed_pawns(&line.positions[ply], us).any() =>
        {
            format!("loses the race: {pawn} queens first")
        }
        Some(_) => format!("lets {pawn} through to queen"),
        None => format!("misses {}, after which {pawn} queens", line.san(0, 0)),
    };
    let arrows = vec![(origin, line.moves[ply].to())];
    Some(Explanation { arrows, ..case.explanation(text, Motif::PassedPawn, &line.cut(ply + 1)) })
}

/// A pawn that goes after a few moves.
fn slow_loss(case: &Case<'_>) -> Option<Explanation> {
    let line = &case.played;
    let loss =
        Combination::for_material(line, !line.start().turn()).filter(|it| is_cause(case, it))?;
    let text = format!("loses {} after {}", loss.trade().describe("the"), line.san(1, loss.last()));
    Some(case.explanation(text, Motif::Material, &loss.settled))
}

/// The move itself takes a pawn from before the king, or gives up castling.
fn own_cover(case: &Case<'_>) -> Option<Explanation> {
    let (before, after, us) =
        (case.played.start(), case.played.after(0), case.played.start().turn());
    let (mv, instead) = (case.played.moves[0], case.best.after(0));
    let castles = |position: &Position| (position.castling_rooks() & position.by_color(us)).any();
    let text = match mv.role() {
        _ if before.pieces(!us, Role::Queen).is_empty() => return None,
        Role::Pawn
            if !castles(after) && cover(after, us) < cover(before, us).min(cover(instead, us)) =>
        {
            format!("weakens the cover of {}", name(before, before.king(us)))
        }
        Role::King
            if mv.castling().is_none()
                && (castles(instead) || case.best.moves[0].castling().is_some()) =>
        {
            format!("leaves {} unable to castle", name(after, mv.to()))
        }
        _ => return None,
    };
    let text = if case.played.len() > 1 {
        format!("{text}, and allows {}", case.played.san(1, 1))
    } else {
        text
    };
    Some(case.explanation(text, Motif::KingSafety, &case.played.cut(2)))
}

/// The move itself spoils a pawn, or makes a trade that the best move avoids.
fn own_damage(case: &Case<'_>) -> Option<Explanation> {
    let (line, us) = (&case.played, case.played.start().turn());
    let weak = weak_pawn(line.start(), line.after(0), us).filter(|_| line.captured(1).is_none());
    if let Some(words) = weak.filter(|_| weak_pawn(line.start(), case.best.after(0), us).is_none())
    {
        return Some(case.explanation(words, Motif::PawnStructure, &line.cut(1)));
    }
    let idea = only_in(line, &case.best, features::trade, us, 1)?;
    Some(case.explanation(
        format!("{}, which helps {}", idea.words, !us),
        Motif::Trade,
        &line.cut(2),
    ))
}

/// What the move did to the position, when nothing concrete shows within the lines.
fn standing(case: &Case<'_>) -> Explanation {
    let [before, after] = [case.best_score, case.score].map(winning_chances);
    let line = case.played.cut(2);
    let sequel = if line.len() > 1 { format!(" after {}", line.san(1, 1)) } else { String::new() };
    let change = match (before, after) {
        (WINNING.., ..BETTER) => "throws away a winning position".into(),
        (BETTER.., ..BETTER) => "gives up the advantage".into(),
        _ if after <= 100.0 - WINNING && before > 100.0 - WINNING => {
            "leaves a lost position".into()
        }
        _ => format!("lowers the winning chances from {before:.0}% to {after:.0}%"),
    };
    case.explanation(change + &sequel, Motif::Position, &line)
}
