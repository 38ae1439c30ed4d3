//! Tables of the squares that a set of movements reaches.
//!
//! The squares of a line rise or fall steadily in number, whatever its step. So its first blocker is
//! the lowest or the highest set bit, and one mask serves a rook, a nightrider and a cannon alike.

use super::{Manner, Movement};
use crate::square::{Bitboard, BySquare, Square};

type AttackTable = BySquare<Bitboard>;

/// A movement as it lies on the board, and the squares that it may start from.
pub(super) type Placed = (Movement, Bitboard);

#[derive(Debug, Default)]
pub(crate) struct Reach {
    leaps: AttackTable,
    rising_rides: Vec<AttackTable>,
    falling_rides: Vec<AttackTable>,
    lame_leaps: Vec<LameLeap>,
    hops: Vec<Hop>,
    /// Every square that some arrangement of the other pieces would let it reach.
    pub zone: AttackTable,
    /// The squares whose zone holds each square.
    pub sources: AttackTable,
}

#[derive(Debug)]
struct LameLeap {
    target: AttackTable,
    legs: AttackTable,
}

#[derive(Debug)]
struct Hop {
    line: AttackTable,
    rises: bool,
    lands_at_once: bool,
}

/// The squares of a line up to and including the first of `stops`.
#[inline(always)]
fn ride(line: Bitboard, stops: Bitboard, rises: bool) -> Bitboard {
    let stops = (line & stops).0;
    let kept = if rises { stops ^ stops.wrapping_sub(1) } else { u128::MAX << (stops | 1).ilog2() };
    line & Bitboard(kept)
}

impl Hop {
    #[inline(always)]
    fn targets(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let line = self.line[from];
        let beyond = line ^ ride(line, occupied, self.rises);
        ride(beyond, if self.lands_at_once { beyond } else { occupied }, self.rises)
    }
}

impl Reach {
    pub(super) fn new(movements: &[Placed], area: Bitboard) -> Reach {
        let mut reach = Reach::default();
        for &(movement, origins) in movements {
            let table = |offsets: Vec<(i8, i8)>| {
                AttackTable::new(origins & area, |from| {
                    let squares = offsets.iter().filter_map(|&(x, y)| from.offset(x, y));
                    squares.collect::<Bitboard>() & area
                })
            };
            let line = table(movement.offsets().collect());
            let landings = table(movement.offsets().skip(movement.run_up()).collect());
            area.into_iter().for_each(|from| reach.zone[from] |= landings[from]);

            let (files, ranks) = movement.step;
            let rises = (ranks, files) > (0, 0);
            match movement.manner {
                Manner::Leap => area.into_iter().for_each(|from| reach.leaps[from] |= line[from]),
                Manner::Ride if rises => reach.rising_rides.push(line),
                Manner::Ride => reach.falling_rides.push(line),
                Manner::Lame => {
                    let legs = table(movement.legs().collect());
                    reach.lame_leaps.push(LameLeap { target: line, legs });
                }
                manner @ (Manner::Hop | Manner::Grasshop) => {
                    reach.hops.push(Hop { line, rises, lands_at_once: manner == Manner::Grasshop });
                }
            }
        }
        for from in area {
            reach.zone[from].into_iter().for_each(|to| reach.sources[to] |= from.bitboard());
        }
        reach
    }

    /// The squares reached from `from`, whoever stands on them.
    #[inline(always)]
    pub fn targets(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let mut targets = self.leaps[from];
        for line in &self.rising_rides {
            targets |= ride(line[from], occupied, true);
        }
        for line in &self.falling_rides {
            targets |= ride(line[from], occupied, false);
        }
        for leap in &self.lame_leaps {
            if !leap.legs[from].intersects(occupied) {
                targets |= leap.target[from];
            }
        }
        for hop in &self.hops {
            targets |= hop.targets(from, occupied);
        }
        targets
    }

    #[inline(always)]
    pub fn reaches(&self, from: Square, to: Square, occupied: Bitboard) -> bool {
        let mut is_reached = false;
        self.for_each_way(from, to, occupied, |way| is_reached |= way.is_open);
        is_reached
    }

    /// Visits each movement that could lead from `from` to `to`.
    #[inline(always)]
    pub fn for_each_way(
        &self,
        from: Square,
        to: Square,
        occupied: Bitboard,
        mut visit: impl FnMut(Way),
    ) {
        let target = to.bitboard();
        let plain = |path: Bitboard| Way { path, is_open: !path.intersects(occupied), hops: false };
        if self.leaps[from].intersects(target) {
            return visit(plain(Bitboard::EMPTY));
        }
        let rises = to > from;
        let path = |line| ride(line, target, rises) ^ target;
        for line in if rises { &self.rising_rides } else { &self.falling_rides } {
            if line[from].intersects(target) {
                visit(plain(path(line[from])));
            }
        }
        for leap in self.lame_leaps.iter().filter(|leap| leap.target[from] == target) {
            visit(plain(leap.legs[from]));
        }
        for hop in self.hops.iter().filter(|hop| hop.line[from].intersects(target)) {
            let is_open = hop.targets(from, occupied).intersects(target);
            visit(Way { path: path(hop.line[from]), is_open, hops: true });
        }
    }
}

/// One movement's way between two squares.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    /// The squares on which other pieces make a difference.
    pub path: Bitboard,
    pub is_open: bool,
    /// Whether adding a piece to the path can open it, and removing one close it.
    pub hops: bool,
}
