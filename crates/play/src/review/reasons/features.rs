//! What one move of a line achieves, short of winning material.

use tabiya_chess::{Bitboard, Color, Position, Role, Square, attacks};

use crate::review::Motif;
use crate::review::tactics::Idea;
use crate::review::threats::{attackers, is_en_prise, is_pawn_ending, name, pieces, pins, reach};
use crate::review::variation::Variation;

pub type Feature = fn(&Variation, usize) -> Option<Idea>;

fn idea(motif: Motif, ply: usize, words: String) -> Idea {
    Idea { motif, ply, words, arrows: Vec::new() }
}

/// From 1 to 8, counted from a side's own end.
fn advance(square: Square, side: Color) -> usize {
    square.relative_to(side).rank().index() + 1
}

fn with_neighbours(squares: Bitboard) -> Bitboard {
    squares | squares.east() | squares.west()
}

/// The pawn shield of a king on its first two ranks: 2 for each file with a pawn beside it or one
/// step ahead, and 1 for a pawn two steps ahead.
pub fn cover(position: &Position, side: Color) -> u32 {
    let (king, pawns) = (position.king(side), position.pieces(side, Role::Pawn));
    let near = with_neighbours(king.bitboard()).forward(side);
    let score = 2 * (pawns & (near | with_neighbours(king.bitboard()))).count()
        + (pawns & near.forward(side)).count();
    if advance(king, side) <= 2 { score } else { 0 }
}

pub fn passed_pawns(position: &Position, side: Color) -> Bitboard {
    let stoppers = position.pieces(!side, Role::Pawn);
    let is_passed =
        |pawn: &Square| (with_neighbours(pawn.bitboard().ahead(side)) & stoppers).is_empty();
    position.pieces(side, Role::Pawn).into_iter().filter(is_passed).collect()
}

/// What has become weak in a side's pawns between two positions.
pub fn weak_pawn(before: &Position, after: &Position, side: Color) -> Option<String> {
    let on =
        |position: &Position, files: Bitboard| (position.pieces(side, Role::Pawn) & files).count();
    after.pieces(side, Role::Pawn).into_iter().find_map(|pawn| {
        let file = pawn.file().bitboard();
        let beside = file.east() | file.west();
        let is_isolated = |position| on(position, file) > 0 && on(position, beside) == 0;
        if on(after, file) > on(before, file).max(1) {
            return Some(format!("doubles {side}'s pawns on the {}-file", pawn.file().letter()));
        }
        let is_weak =
            is_isolated(after) && !is_isolated(before) && !passed_pawns(after, side).contains(pawn);
        is_weak.then(|| format!("isolates the pawn on {pawn}"))
    })
}

/// The mover, and the positions before a move and after the answer to it.
fn exchange(line: &Variation, ply: usize) -> Option<(Color, &Position, &Position)> {
    Some((line.positions[ply].turn(), &line.positions[ply], line.positions.get(ply + 2)?))
}

pub fn broken_cover(line: &Variation, ply: usize) -> Option<Idea> {
    let (side, before, after) = exchange(line, ply)?;
    let king = before.king(!side);
    let is_broken = line.captured(ply).is_some()
        && (king == after.king(!side) || line.moves[ply + 1].to() == line.moves[ply].to())
        && line.moves[ply].to().distance(king) <= 2
        && cover(after, !side) + 1 < cover(before, !side);
    (is_broken && after.pieces(side, Role::Queen).any()).then(|| {
        idea(
            Motif::KingSafety,
            ply,
            format!("breaks up the pawns in front of {}", name(before, king)),
        )
    })
}

pub fn king_attack(line: &Variation, ply: usize) -> Option<Idea> {
    let (side, after, landed) =
        (line.positions[ply].turn(), line.after(ply), line.moves[ply].destination());
    let king = after.king(!side);
    let bears = |position: &Position, piece| {
        (reach(position, piece) & (attacks::king(king) | king.bitboard())).any()
    };
    let helpers =
        (pieces(after, side) & !landed.bitboard()).into_iter().filter(|&it| bears(after, it));
    let is_new = bears(after, landed)
        && (after.is_check() || !bears(&line.positions[ply], line.moves[ply].from()));
    if !pieces(after, side).contains(landed)
        || !is_new
        || line.capture_of(landed, ply + 1) == Some(ply + 1)
    {
        return None;
    }
    let helper = helpers.max_by_key(|&it| after.role_at(it));
    let words = match helper {
        _ if after.pieces(side, Role::Queen).is_empty() => return None,
        Some(helper) => {
            format!("joins {} in an attack on {}", name(after, helper), name(after, king))
        }
        None if after.is_check() && line.gives_check(ply + 2) => {
            format!("starts to chase {}", name(after, king))
        }
        None => return None,
    };
    let arrows = helper.into_iter().chain([landed]).map(|piece| (piece, king)).collect();
    Some(Idea { arrows, ..idea(Motif::KingSafety, ply, words) })
}

pub fn lost_castling(line: &Variation, ply: usize) -> Option<Idea> {
    let (side, before, _) = exchange(line, ply)?;
    let is_driven = line.gives_check(ply) && line.moves[ply + 1].role() == Role::King;
    (is_driven && (before.castling_rooks() & before.theirs()).any()).then(|| {
        idea(
            Motif::KingSafety,
            ply,
            format!("keeps {} from ever castling", name(before, before.king(!side))),
        )
    })
}

pub fn passed_pawn(line: &Variation, ply: usize) -> Option<Idea> {
    let ((side, before, after), mv) = (exchange(line, ply)?, line.moves[ply]);
    let (old, now) = (passed_pawns(before, side), passed_pawns(after, side));
    let words = match (now & !old).first()? {
        pawn if line.capture_of(pawn, ply + 2).is_some_and(|it| it <= ply + 5) => return None,
        pawn if old.contains(mv.from()) && advance(pawn, side) >= 5 => {
            format!("pushes the passed pawn on to {pawn}")
        }
        pawn if now.count() > old.count()
            && advance(pawn, side) >= 4
            && (mv.role() == Role::Pawn || line.captured(ply).is_some()) =>
        {
            format!("makes a passed pawn on {pawn}")
        }
        _ => return None,
    };
    Some(idea(Motif::PassedPawn, ply, words))
}

pub fn weakened_pawn(line: &Variation, ply: usize) -> Option<Idea> {
    let (side, before, after) = exchange(line, ply)?;
    let is_over = line.captured(ply).is_some()
        && line.moves[ply + 1].to() == line.moves[ply].to()
        && line.captured(ply + 2).is_none();
    weak_pawn(before, after, !side)
        .filter(|_| is_over)
        .map(|words| idea(Motif::PawnStructure, ply, words))
}

/// A capture that is not answered on its square. The material may come back, but not that piece.
pub fn capture(line: &Variation, ply: usize) -> Option<Idea> {
    let (before, square) = (&line.positions[ply], line.moves[ply].to());
    let is_free = before.theirs().contains(square) && line.moves.get(ply + 1)?.to() != square;
    (is_free && !line.is_recapture(ply))
        .then(|| idea(Motif::Material, ply, format!("takes {}", name(before, square))))
}

pub fn opposition(line: &Variation, ply: usize) -> Option<Idea> {
    let after = line.after(ply);
    let [white, black] = Color::ALL.map(|side| after.king(side));
    let faces = white.distance(black) == 2
        && (white.file() == black.file() || white.rank() == black.rank());
    (faces && is_pawn_ending(after) && line.moves[ply].role() == Role::King).then(|| {
        idea(
            Motif::Activity,
            ply,
            format!("takes the opposition against {}", name(after, after.king(after.turn()))),
        )
    })
}

pub fn tempo(line: &Variation, ply: usize) -> Option<Idea> {
    let (after, landed, fled) =
        (line.after(ply), line.moves[ply].destination(), *line.moves.get(ply + 1)?);
    let is_driven = pieces(after, after.turn()).contains(fled.from())
        && reach(after, landed).contains(fled.from())
        && is_en_prise(after, fled.from())
        && line.captured(ply + 1).is_none();
    let words = format!("drives away {}", name(after, fled.from()));
    is_driven
        .then(|| Idea { arrows: vec![(landed, fled.from())], ..idea(Motif::Activity, ply, words) })
}

pub fn pin(line: &Variation, ply: usize) -> Option<Idea> {
    let (after, landed) = (line.after(ply), line.moves[ply].destination());
    let mut made = pins(after, !after.turn())
        .filter(|it| it.pinner == landed && line.captured(ply + 1).is_none());
    let pin = made.find(|it| pieces(after, after.turn()).contains(it.pinned))?;
    let words = format!("pins {} to {}", name(after, pin.pinned), name(after, pin.shielded));
    Some(Idea { arrows: vec![(landed, pin.shielded)], ..idea(Motif::Activity, ply, words) })
}

pub fn trade(line: &Variation, ply: usize) -> Option<Idea> {
    let (mv, taken) = (line.moves[ply], line.captured(ply)?);
    let is_even = taken.pawns() == mv.role().pawns() && line.moves.get(ply + 1)?.to() == mv.to();
    let words = match taken {
        Role::Pawn => return None,
        Role::Queen => "trades queens".into(),
        _ if taken == mv.role() => format!("trades {taken}s on {}", mv.to()),
        _ => format!("trades the {} for the {taken} on {}", mv.role(), mv.to()),
    };
    (is_even && !line.is_recapture(ply)).then(|| idea(Motif::Trade, ply, words))
}

pub fn invasion(line: &Variation, ply: usize) -> Option<Idea> {
    let (side, mv) = (line.positions[ply].turn(), line.moves[ply]);
    let enters = advance(mv.to(), side) >= 5 && advance(mv.to(), side) > advance(mv.from(), side);
    let stays = line.capture_of(mv.destination(), ply + 1).is_none_or(|it| it > ply + 3);
    (enters && stays && mv.role() != Role::Pawn && line.captured(ply).is_none())
        .then(|| idea(Motif::Activity, ply, format!("brings the {} in to {}", mv.role(), mv.to())))
}

pub fn open_file(line: &Variation, ply: usize) -> Option<Idea> {
    let (mv, after) = (line.moves[ply], line.after(ply));
    let file = mv.to().file();
    let is_open = (after.by_role(Role::Pawn) & file.bitboard()).is_empty();
    (mv.role() == Role::Rook
        && is_open
        && mv.from().file() != file
        && line.captured(ply + 1).is_none()
        && after.by_role(Role::Pawn).count() >= 8)
        .then(|| idea(Motif::Activity, ply, format!("takes the open {}-file", file.letter())))
}

pub fn pawn_attack(line: &Variation, ply: usize) -> Option<Idea> {
    let (before, after, mv) = (&line.positions[ply], line.after(ply), line.moves[ply]);
    let (side, landed) = (before.turn(), mv.destination());
    let fresh = reach(after, landed) & !reach(before, mv.from()) & after.pieces(!side, Role::Pawn);
    let is_pressed = |&pawn: &Square| {
        mv.role() == Role::Pawn
            || attackers(after, side, pawn).count() > attackers(after, !side, pawn).count()
    };
    let pawn = fresh.into_iter().find(is_pressed).filter(|_| line.captured(ply).is_none())?;
    Some(Idea {
        arrows: vec![(landed, pawn)],
        ..idea(Motif::PawnStructure, ply, format!("attacks the pawn on {pawn}"))
    })
}

pub fn development(line: &Variation, ply: usize) -> Option<Idea> {
    let (side, mv) = (line.positions[ply].turn(), line.moves[ply]);
    if mv.castling().is_some() {
        return Some(idea(Motif::KingSafety, ply, "takes the king out of the centre".into()));
    }
    let is_minor = matches!(mv.role(), Role::Knight | Role::Bishop);
    (is_minor && advance(mv.from(), side) == 1 && line.positions[ply].move_number() <= 20).then(
        || {
            idea(
                Motif::Activity,
                ply,
                format!("develops {}", name(&line.positions[ply], mv.from())),
            )
        },
    )
}

pub fn active_king(line: &Variation, ply: usize) -> Option<Idea> {
    let (before, mv) = (&line.positions[ply], line.moves[ply]);
    let side = before.turn();
    let pawns = before.pieces(!side, Role::Pawn).into_iter();
    let nearest = pawns
        .min_by_key(|it| (!passed_pawns(before, !side).contains(*it), it.distance(mv.to())))?;
    let nears = mv.role() == Role::King && nearest.distance(mv.to()) < nearest.distance(mv.from());
    (nears && before.by_role(Role::Queen).is_empty()).then(|| {
        idea(Motif::Activity, ply, format!("takes the king towards the pawn on {nearest}"))
    })
}
