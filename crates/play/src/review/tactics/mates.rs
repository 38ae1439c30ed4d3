//! The mates that have a name.

use tabiya_chess::{File, Position, Rank, Role, Square, attacks};

use super::{Combination, Idea};
use crate::review::Motif;
use crate::review::threats::attackers;

pub fn pattern(combination: &Combination, ply: usize) -> Option<Idea> {
    let position = combination.line.after(ply);
    let checker = position.checkers().first().filter(|_| position.is_checkmate())?;
    let (motif, words) = named(position, checker).unwrap_or((Motif::Mate, "mate"));
    Some(Idea {
        motif,
        ply,
        words: words.into(),
        arrows: vec![(checker, position.king(position.turn()))],
    })
}

fn named(position: &Position, checker: Square) -> Option<(Motif, &'static str)> {
    let (us, king) = (position.turn(), position.king(position.turn()));
    let (around, home) = (attacks::king(king), Rank::First.relative_to(us));
    let flights = around & !position.ours();
    let is_guarded_by =
        |role, square| (attackers(position, !us, square) & position.by_role(role)).any();
    let is_on_side = matches!(king.file(), File::A | File::H);
    let is_in_corner = is_on_side && matches!(king.rank(), Rank::First | Rank::Eighth);
    match position.role_at(checker)? {
        Role::Knight if flights.is_empty() => Some((Motif::SmotheredMate, "a smothered mate")),
        Role::Rook | Role::Queen
            if king.rank() == home
                && checker.rank() == home
                && (flights & !home.bitboard()).is_empty() =>
        {
            Some((Motif::BackRankMate, "a back-rank mate"))
        }
        Role::Rook
            if is_in_corner && around.contains(checker) && is_guarded_by(Role::Knight, checker) =>
        {
            Some((Motif::ArabianMate, "an Arabian mate"))
        }
        Role::Rook | Role::Queen if is_on_side && checker.file() == king.file() => {
            let inward = flights & !king.file().bitboard();
            let is_cut_off =
                inward.count() == 2 && inward.into_iter().all(|it| is_guarded_by(Role::Knight, it));
            is_cut_off.then_some((Motif::AnastasiaMate, "Anastasia's mate"))
        }
        Role::Bishop => {
            let across = flights & !attacks::bishop_rays(king);
            let is_crossed =
                across.any() && across.into_iter().all(|it| is_guarded_by(Role::Bishop, it));
            is_crossed.then_some((Motif::BodenMate, "Boden's mate"))
        }
        _ => None,
    }
}
