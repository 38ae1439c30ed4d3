//! Writes solved endings in Syzygy's format. `TABIYA_WRITE_TABLES=1` makes the test replace
//! `tests/tables`.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use tabiya_chess::{Color, Role};

use super::packing::{Packed, pack};
use super::solving::{Place, Solved, encodings, pieces, solve};
use super::{committed, open, seal};
use crate::Wdl;
use crate::table::{Kind, flag};

type Solution = BTreeMap<Place, Solved>;

/// One subtable's values. Where any will do, the last is repeated.
fn values(
    solution: &Solution,
    (file, side, size): Place,
    value: impl Fn(&Solved) -> Option<u16>,
) -> Vec<u16> {
    let known: Vec<_> =
        (0..size).map(|it| solution.get(&(file, side, it)).and_then(&value)).collect();
    let mut last = known.iter().flatten().copied().next().unwrap();
    known.into_iter().map(|value| *value.inspect(|&it| last = it).get_or_insert(last)).collect()
}

fn subtable(flags: u8, values: &[u16]) -> Packed {
    if values.iter().all(|&value| value == values[0]) {
        let description = vec![flags | flag::CONSTANT, values[0] as u8];
        return Packed { description, ..Packed::default() };
    }
    let mut packed = pack(values);
    packed.description.insert(0, flags);
    packed
}

fn wdl_table(role: Role, solution: &Solution) -> Vec<u8> {
    let mut subtables = Vec::new();
    for (file, encoding) in encodings(role).iter().enumerate() {
        for side in 0..2 {
            let value = |solved: &Solved| Some((solved.wdl as i32 + 2) as u16);
            subtables.push(subtable(0, &values(solution, (file, side, encoding.size), value)));
        }
    }
    assemble(Kind::Wdl, role, &subtables, &[])
}

/// The rook's table has Black's turn and the others White's, so that probes take both ways.
fn dtz_table(role: Role, solution: &Solution) -> Vec<u8> {
    let (side, decided) = if role == Role::Rook { (1, Wdl::Loss) } else { (0, Wdl::Win) };
    let flags = side as u8 | flag::MAPPED | flag::WINS_IN_PLIES | flag::LOSSES_IN_PLIES;
    let distance = |solved: &Solved| solved.plies.checked_sub(1).filter(|_| solved.wdl == decided);
    let map = Vec::from_iter(solution.values().filter_map(distance).collect::<BTreeSet<u16>>());
    let (mut subtables, mut maps) = (Vec::new(), Vec::new());
    for (file, encoding) in encodings(role).iter().enumerate() {
        let value = |solved: &Solved| Some(map.binary_search(&distance(solved)?).ok()? as u16);
        subtables.push(subtable(flags, &values(solution, (file, side, encoding.size), value)));
        for wdl in [Wdl::Win, Wdl::Loss, Wdl::CursedWin, Wdl::BlessedLoss] {
            let own = if wdl == decided { &map[..] } else { &[] };
            maps.push(own.len() as u8);
            maps.extend(own.iter().map(|&distance| distance as u8));
        }
    }
    assemble(Kind::Dtz, role, &subtables, &maps)
}

fn assemble(kind: Kind, role: Role, subtables: &[Packed], maps: &[u8]) -> Vec<u8> {
    let align = |bytes: &mut Vec<u8>, to| bytes.resize(bytes.len().next_multiple_of(to), 0);
    let mut bytes = kind.magic().to_vec();
    bytes.push(3 << 4 | u8::from(role == Role::Pawn) << 1 | 1);
    for _ in encodings(role) {
        let codes =
            pieces(role).map(|it| it.role as u8 + 1 + 8 * u8::from(it.color == Color::Black));
        bytes.push(0);
        bytes.extend(codes.map(|code| code << 4 | code));
    }
    align(&mut bytes, 2);
    bytes.extend(subtables.iter().flat_map(|it| &it.description).chain(maps));
    align(&mut bytes, 2);
    bytes.extend(subtables.iter().flat_map(|it| &it.index));
    bytes.extend(subtables.iter().flat_map(|it| &it.lengths));
    for subtable in subtables {
        align(&mut bytes, 64);
        bytes.extend(&subtable.blocks);
    }
    seal(bytes)
}

#[test]
fn committed_tables_hold_the_solved_endings() {
    for role in [Role::Queen, Role::Rook, Role::Pawn] {
        let path =
            |kind: Kind| committed().join(format!("K{}vK.{}", role.letter(), kind.extension()));
        let is_writing = env::var_os("TABIYA_WRITE_TABLES").is_some();
        if is_writing {
            // A set opens only if it has a file.
            fs::write(path(Kind::Wdl), []).unwrap();
        }
        let solution = solve(role, &open(&committed()));
        let made = [wdl_table(role, &solution), dtz_table(role, &solution)];
        for (path, bytes) in Kind::ALL.map(path).into_iter().zip(made) {
            if is_writing {
                fs::write(&path, &bytes).unwrap();
            }
            assert!(fs::read(&path).unwrap() == bytes, "{}", path.display());
        }

        let tables = open(&committed());
        for Solved { position, wdl, plies } in solution.values().step_by(23) {
            let dtz = (*wdl as i32).signum() * i32::from(*plies).max(1);
            for position in [*position, position.mirrored()] {
                let found = (tables.wdl(&position), tables.dtz(&position));
                assert_eq!(found, (Some(*wdl), Some(dtz)), "{position}");
            }
        }
    }
}
