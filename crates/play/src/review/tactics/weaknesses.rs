//! Pieces that cannot move, and pieces that lack or lose their defender.

use tabiya_chess::{Move, Position, Role, Square, attacks};

use super::{Combination, Idea};
use crate::review::Motif;
use crate::review::threats::{
    Pin, attackers, is_defended, is_en_prise, name, pieces, pins, reach, worth,
};

/// A pinned piece is won because it cannot flee, or fails as a defender because it cannot take.
pub fn pin(combination: &Combination, ply: usize) -> Option<Idea> {
    let line = &combination.line;
    let (position, mv) = (line.after(ply), line.moves[ply]);
    let landed = mv.destination();
    let cannot_flee = |pin: &Pin| {
        let hunters = attackers(position, combination.attacker, pin.pinned);
        let is_outweighed =
            hunters.into_iter().any(|it| worth(position, it) < worth(position, pin.pinned));
        let is_won = combination.fall_of(pin.pinned, ply).is_some_and(|fall| {
            pin.allows(line.moves[fall].to()) && (pin.is_absolute || fall == combination.last())
        });
        let has_way_out =
            (reach(position, pin.pinned) & !position.ours()).into_iter().any(|it| !pin.allows(it));
        is_won
            && hunters.contains(landed)
            && has_way_out
            && (is_outweighed || hunters.several() || !is_defended(position, pin.pinned))
    };
    let cannot_take = |pin: &Pin| {
        let would_gain = worth(position, landed) > worth(position, pin.pinned)
            || !is_defended(position, landed)
            || line.captured(ply).is_some() && ply == combination.last();
        let takes_anyway =
            line.moves.get(ply + 1).is_some_and(|it| (it.from(), it.to()) == (pin.pinned, landed));
        let is_only_guard =
            line.captured(ply).is_some() && !attackers(position, position.turn(), landed).several();
        let pays = takes_anyway && combination.fall_of(pin.shielded, ply) == Some(ply + 2);
        reach(position, pin.pinned).contains(landed)
            && !pin.allows(landed)
            && would_gain
            && !position.checkers().several()
            && (pin.is_absolute
                || !combination.is_mate() && (pays || is_only_guard && !takes_anyway))
    };
    let cannot_block = |pin: &Pin| {
        let blocks =
            attacks::between(landed, position.king(position.turn())) & reach(position, pin.pinned);
        position.is_checkmate()
            && pin.is_absolute
            && blocks.any()
            && position.role_at(pin.pinned) != Some(Role::Pawn)
    };
    let pin = pins(position, combination.attacker)
        .find(|pin| cannot_flee(pin) || cannot_take(pin) || cannot_block(pin))?;
    let [pinned, shielded] = [pin.pinned, pin.shielded].map(|it| name(position, it));
    let words = match (pin.pinner == landed, cannot_flee(&pin)) {
        (true, _) => format!("pins {pinned} to {shielded}"),
        (false, true) => format!("attacks {pinned}, pinned to {shielded}"),
        (false, false) => format!("uses the pin of {pinned} to {shielded}"),
    };
    Some(Idea {
        motif: Motif::Pin,
        ply,
        words,
        arrows: vec![(pin.pinner, pin.pinned), (pin.pinned, pin.shielded)],
    })
}

pub fn trapped_piece(combination: &Combination, ply: usize) -> Option<Idea> {
    let position = combination.line.after(ply);
    let is_pinned = |square| {
        pins(position, combination.attacker).any(|it| it.is_absolute && it.pinned == square)
    };
    let trapped = pieces(position, position.turn()).into_iter().find(|&square| {
        !position.is_check()
            && combination.fall_of(square, ply).is_some()
            && is_en_prise(position, square)
            && !is_pinned(square)
            && !position
                .legal_moves()
                .into_iter()
                .any(|mv| mv.from() == square && escapes(position, mv))
    })?;
    let hunters = attackers(position, combination.attacker, trapped).into_iter();
    Some(Idea {
        motif: Motif::TrappedPiece,
        ply,
        words: format!("traps {}", name(position, trapped)),
        arrows: hunters.map(|hunter| (hunter, trapped)).collect(),
    })
}

fn escapes(position: &Position, mv: Move) -> bool {
    position.captured(mv).is_some_and(|it| it.pawns() >= mv.role().pawns())
        || !is_en_prise(&position.play_unchecked(mv), mv.to())
}

/// The square of the attacker's next move, if that takes, promotes or mates, and is not taken back.
fn next_blow(combination: &Combination, ply: usize) -> Option<Square> {
    let line = &combination.line;
    let square = line.moves.get(ply + 2)?.to();
    let strikes = line.changes_material(ply + 2) || line.after(ply + 2).is_checkmate();
    let is_safe = combination.settled.capture_of(square, ply + 3) != Some(ply + 3);
    (strikes && is_safe && square != line.moves[ply].to() && square != line.moves[ply + 1].to())
        .then_some(square)
}

pub fn capturing_defender(combination: &Combination, ply: usize) -> Option<Idea> {
    let line = &combination.line;
    let (before, defender) = (&line.positions[ply], line.moves[ply].to());
    let target = next_blow(combination, ply)?;
    let was_traded = line.moves[ply + 1].to() == defender;
    let is_alone = attackers(before, !combination.attacker, target) == defender.bitboard();
    let is_prize = combination.gain() == 1 || line.captured(ply + 2) != Some(Role::Pawn);
    (line.captured(ply).is_some() && was_traded && is_alone && is_prize).then(|| Idea {
        motif: Motif::CapturingDefender,
        ply,
        words: format!("removes the defender of {}", name(before, target)),
        arrows: vec![(line.moves[ply + 2].from(), target)],
    })
}

pub fn deflection(combination: &Combination, ply: usize) -> Option<Idea> {
    let line = &combination.line;
    let target = next_blow(combination, ply)?;
    let (position, reply) = (line.after(ply), line.moves[ply + 1]);
    let is_forced = reply.to() == line.moves[ply].to() || position.is_check();
    let guarded = reach(position, reply.from()).contains(target);
    let is_same_piece = line.moves[ply + 2].from() == line.moves[ply].destination();
    let is_deflected =
        is_forced && guarded && !reach(line.after(ply + 1), reply.destination()).contains(target);
    (is_deflected && (!is_same_piece || reply.role() == Role::King)).then(|| Idea {
        motif: Motif::Deflection,
        ply,
        words: format!(
            "deflects {} from guarding {}",
            name(position, reply.from()),
            name(position, target)
        ),
        arrows: vec![(reply.from(), reply.destination()), (line.moves[ply + 2].from(), target)],
    })
}

pub fn promotion(combination: &Combination, ply: usize) -> Option<Idea> {
    let (line, mv) = (&combination.line, combination.line.moves[ply]);
    let origin = line.origin_of(mv.from(), ply);
    mv.promotion().map(|_| Idea {
        motif: Motif::Promotion,
        ply,
        words: format!("promotes {}", name(line.start(), origin)),
        arrows: vec![(origin, mv.to())],
    })
}

pub fn hanging_piece(combination: &Combination, ply: usize) -> Option<Idea> {
    let line = &combination.line;
    let (before, square) = (&line.positions[ply], line.moves[ply].to());
    let prize =
        line.captured(ply).filter(|&role| role != Role::Pawn && ply == combination.first())?;
    let paid = if ply > combination.base { line.captured(0).map_or(0, Role::pawns) } else { 0 };
    let is_kept = match combination.is_mate() {
        true => line.capture_of(square, ply + 1) != Some(ply + 1),
        false => combination.trade().net_of_pieces().abs() + paid as i32 >= prize.pawns() as i32,
    };
    (!is_defended(before, square) && prize.pawns() > paid && is_kept).then(|| Idea {
        motif: Motif::HangingPiece,
        ply,
        words: format!("takes the undefended {prize} on {square}"),
        arrows: Vec::new(),
    })
}
