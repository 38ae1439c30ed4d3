//! Solves an ending of three pieces by retrograde analysis.

use std::collections::BTreeMap;

use tabiya_chess::{Color, Piece, Position, Role, Setup, Square};

use crate::encoding::{Encoding, leading_file};
use crate::{Tablebases, Wdl};

/// The leading pawn's file, the side to move, and the index.
pub type Place = (usize, usize, u64);

pub struct Solved {
    pub position: Position,
    pub wdl: Wdl,
    /// The half-moves to the next zeroing move or mate; 0 if mated or drawn.
    pub plies: u16,
}

#[derive(Clone, Copy)]
enum Successor {
    /// After a capture or a promotion.
    Known(Wdl),
    Node {
        node: usize,
        is_zeroing: bool,
    },
}

pub fn pieces(role: Role) -> [Piece; 3] {
    [role.of(Color::White), Role::King.of(Color::White), Role::King.of(Color::Black)]
}

pub fn encodings(role: Role) -> Vec<Encoding> {
    let files = if role == Role::Pawn { 4 } else { 1 };
    let encoding = |file| Encoding::new(pieces(role).into_iter().collect(), [0, 15], file).unwrap();
    (0..files).map(encoding).collect()
}

/// The legal position with the role and the two kings on the squares that a number's digits give.
pub fn arrangement(role: Role, number: usize) -> Option<Position> {
    let mut setup = Setup { turn: Color::ALL[number >> 18 & 1], ..Setup::EMPTY };
    for (digit, piece) in pieces(role).into_iter().enumerate() {
        if setup[Square::ALL[number >> (6 * digit) & 63]].replace(piece).is_some() {
            return None;
        }
    }
    setup.validate().ok().map(|validated| validated.position)
}

/// `earlier` has the endings that a promotion leads to.
pub fn solve(role: Role, earlier: &Tablebases) -> BTreeMap<Place, Solved> {
    let encodings = encodings(role);
    let place = |position: &Position| {
        let file = leading_file(position.by_role(Role::Pawn));
        (file, position.turn().index(), encodings[file].index(position))
    };
    let all = (0..1 << 19).filter_map(|number| arrangement(role, number));
    let positions: BTreeMap<Place, Position> = all.map(|it| (place(&it), it)).collect();
    let places: Vec<Place> = positions.keys().copied().collect();
    let successors = |position: &Position| -> Vec<Successor> {
        let successor = |after: Position| match after.by_role(role).is_empty() {
            true => Successor::Known(earlier.wdl(&after).unwrap()),
            false => Successor::Node {
                node: places.binary_search(&place(&after)).unwrap(),
                is_zeroing: role == Role::Pawn && after.by_role(role) != position.by_role(role),
            },
        };
        position.legal_moves().iter().map(|&mv| successor(position.play_unchecked(mv))).collect()
    };
    let graph: Vec<Vec<Successor>> = positions.values().map(successors).collect();
    let results = results(&graph, positions.values().map(Position::is_checkmate));
    let distances = distances(&graph, &results);
    let solved = positions.values().zip(results).zip(distances);
    let solved = solved.map(|((&position, wdl), plies)| Solved { position, wdl, plies });
    places.into_iter().zip(solved).collect()
}

fn result_of(successor: Successor, results: &[Wdl]) -> Wdl {
    match successor {
        Successor::Known(wdl) => -wdl,
        Successor::Node { node, .. } => -results[node],
    }
}

/// Every position is a draw until it is shown not to be. None of these endings takes fifty moves.
fn results(graph: &[Vec<Successor>], mated: impl Iterator<Item = bool>) -> Vec<Wdl> {
    let mut results: Vec<Wdl> = mated.map(|it| if it { Wdl::Loss } else { Wdl::Draw }).collect();
    let mut before = Vec::new();
    while before != results {
        before.clone_from(&results);
        for (node, successors) in graph.iter().enumerate() {
            let best = successors.iter().map(|&it| result_of(it, &results)).max();
            results[node] = best.unwrap_or(results[node]);
        }
    }
    results
}

fn distances(graph: &[Vec<Successor>], results: &[Wdl]) -> Vec<u16> {
    const UNKNOWN: u16 = 1000;
    let mut distances =
        Vec::from_iter(results.iter().map(|&it| UNKNOWN * u16::from(it != Wdl::Draw)));
    let mut before = Vec::new();
    while before != distances {
        before.clone_from(&distances);
        for node in (0..graph.len()).filter(|&node| results[node] != Wdl::Draw) {
            let best = graph[node].iter().filter(|&&it| result_of(it, results) == results[node]);
            let plies = best.map(|&successor| match successor {
                Successor::Node { node, is_zeroing: false } => UNKNOWN.min(distances[node] + 1),
                _ => 1,
            });
            let plies = if results[node] == Wdl::Win { plies.min() } else { plies.max() };
            distances[node] = plies.unwrap_or(0);
        }
    }
    distances
}
