//! One move that attacks two things.

use tabiya_chess::{Position, Role, Square};

use super::{Combination, Idea};
use crate::review::Motif;
use crate::review::threats::{behind, is_defended, is_en_prise, name, reach, sliders, worth};

/// Whether a piece has reason to fear an attacker.
fn is_threatened(position: &Position, attacker: Square, target: Square) -> bool {
    worth(position, target) > worth(position, attacker)
        || !is_defended(position, target) && !reach(position, target).contains(attacker)
}

pub fn fork(combination: &Combination, ply: usize) -> Option<Idea> {
    let line = &combination.line;
    let (position, forker) = (line.after(ply), line.moves[ply].destination());
    if is_en_prise(position, forker) && line.capture_of(forker, ply + 1) == Some(ply + 1) {
        return None;
    }
    let falls = |target: Square| combination.fall_of(target, ply).is_some();
    let counts = |&target: &Square| {
        let is_prize = || combination.gain() == 1 && falls(target) && !combination.is_mate();
        is_threatened(position, forker, target)
            && (position.role_at(target) != Some(Role::Pawn) || is_prize())
    };
    let mut targets: Vec<Square> =
        (reach(position, forker) & position.ours()).into_iter().filter(counts).collect();
    targets.sort_by_key(|&it| std::cmp::Reverse(worth(position, it)));
    // The defender may also save both by giving up another piece for the forker.
    let costs_its_taker = line.capture_of(forker, ply + 1).is_some_and(|it| it <= ply + 3);
    let prize = targets.iter().copied().find(|&it| falls(it));
    let (&[greatest, second, ..], true) =
        (&targets[..], prize.is_some() || costs_its_taker && !combination.is_mate())
    else {
        return None;
    };
    let other = prize.filter(|&it| it != greatest).unwrap_or(second);
    Some(Idea {
        motif: Motif::Fork,
        ply,
        words: format!("forks {} and {}", name(position, greatest), name(position, other)),
        arrows: vec![(forker, greatest), (forker, other)],
    })
}

pub fn skewer(combination: &Combination, ply: usize) -> Option<Idea> {
    let line = &combination.line;
    let (position, slider) = (line.after(ply), line.moves[ply].destination());
    (reach(position, slider) & position.ours()).into_iter().find_map(|front| {
        let back = behind(position, slider, front).filter(|&it| position.ours().contains(it))?;
        let capture = line.moves[combination.fall_of(back, ply)?];
        let has_left = line.moves[ply + 1..].iter().any(|mv| mv.from() == front);
        let is_skewer = worth(position, front) > worth(position, back)
            && has_left
            && !combination.is_mate()
            && (position.role_at(back) != Some(Role::Pawn) || combination.gain() == 1)
            && (capture.from(), capture.to()) == (slider, back);
        is_skewer.then(|| Idea {
            motif: Motif::Skewer,
            ply,
            words: format!("skewers {} and {}", name(position, front), name(position, back)),
            arrows: vec![(slider, front), (front, back)],
        })
    })
}

pub fn double_check(combination: &Combination, ply: usize) -> Option<Idea> {
    let position = combination.line.after(ply);
    let king = position.king(position.turn());
    position.checkers().several().then(|| Idea {
        motif: Motif::DoubleCheck,
        ply,
        words: format!("gives double check to {}", name(position, king)),
        arrows: position.checkers().into_iter().map(|checker| (checker, king)).collect(),
    })
}

pub fn discovered_attack(combination: &Combination, ply: usize) -> Option<Idea> {
    let line = &combination.line;
    let (before, after, mv) = (&line.positions[ply], line.after(ply), line.moves[ply]);
    let others = sliders(before, combination.attacker) & sliders(after, combination.attacker);
    others.into_iter().find_map(|slider| {
        let target = (reach(after, slider) & !reach(before, slider) & after.ours()).first()?;
        let is_check = target == after.king(after.turn()) && !after.checkers().several();
        let is_taken_by_it = combination.fall_of(target, ply).is_some_and(|capture| {
            line.moves[capture].from() == slider && line.moves[capture].to() == target
        });
        let is_prize = after.role_at(target) != Some(Role::Pawn) || combination.gain() == 1;
        // The queen must flee, which leaves the piece that moved to take its prize.
        let gains_time = after.role_at(target) == Some(Role::Queen)
            && is_threatened(after, slider, target)
            && ply + 2 == combination.last()
            && line.moves[ply + 2].from() == mv.destination()
            && !combination.is_mate();
        let threat = if is_check { "a check" } else { "an attack" };
        (is_check || is_taken_by_it && is_prize || gains_time).then(|| Idea {
            motif: Motif::DiscoveredAttack,
            ply,
            words: format!(
                "discovers {threat} by {} on {}",
                name(after, slider),
                name(after, target)
            ),
            arrows: vec![(slider, target)],
        })
    })
}
