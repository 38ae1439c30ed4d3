//! The layout of one file, and the value that it stores for a position.
//!
//! A file has a subtable for each file of the leading pawn, if there are pawns, and in a WDL table
//! for each side to move. First come all their orders of pieces, then all their descriptions, DTZ
//! maps, sparse indices, block lengths and blocks.

use tabiya_chess::{Color, Piece, Position, Role};

use crate::Wdl;
use crate::compression::Compressed;
use crate::encoding::{Encoding, PerPiece, leading_file};
use crate::error::{Fault, ensure};
use crate::material::Material;
use crate::source::{Cursor, Source};

/// The bits of a subtable's first byte. All but the last concern only DTZ.
pub mod flag {
    pub const BLACK_TO_MOVE: u8 = 1;
    pub const MAPPED: u8 = 2;
    pub const WINS_IN_PLIES: u8 = 4;
    pub const LOSSES_IN_PLIES: u8 = 8;
    pub const WIDE_MAP: u8 = 16;
    pub const CONSTANT: u8 = 128;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Wdl,
    Dtz,
}

impl Kind {
    pub const ALL: [Kind; 2] = [Kind::Wdl, Kind::Dtz];

    pub fn extension(self) -> &'static str {
        ["rtbw", "rtbz"][self as usize]
    }

    pub fn magic(self) -> [u8; 4] {
        [[0x71, 0xe8, 0x23, 0x5d], [0xd7, 0x66, 0x0c, 0xa5]][self as usize]
    }
}

pub struct Table {
    source: Source,
    /// With the colours that the file gives the pieces.
    material: Material,
    sides: usize,
    subtables: Vec<Subtable>,
}

struct Subtable {
    encoding: Encoding,
    flags: u8,
    values: Values,
    /// The distance that each value stands for: in wins, losses, cursed wins and blessed losses.
    maps: [Vec<u16>; 4],
}

enum Values {
    Constant(u16),
    Compressed(Compressed),
}

impl Table {
    /// Reads the header, and checks it against the material in the file's name.
    pub fn read(source: Source, kind: Kind, named: Material) -> Result<Table, Fault> {
        let cursor = &mut Cursor::new(&source);
        ensure(cursor.array()? == kind.magic())?;
        ensure((cursor.u8()? & 2 != 0) == (named.sides_with_pawns() > 0))?;
        let sides = if kind == Kind::Wdl && !named.is_symmetric() { 2 } else { 1 };
        let (material, encodings) = read_encodings(cursor, named, sides)?;
        cursor.align(2);
        let subtables = encodings.into_iter().map(|it| Subtable::read(cursor, kind, it));
        let mut subtables = subtables.collect::<Result<Vec<_>, _>>()?;
        if kind == Kind::Dtz {
            subtables.iter_mut().try_for_each(|subtable| subtable.read_maps(cursor))?;
            cursor.align(2);
        }
        locate_values(cursor, &mut subtables)?;
        Ok(Table { source, material, sides, subtables })
    }

    /// The stored result. Where a capture is best, it may be any that is no better.
    pub fn wdl(&self, position: &Position) -> Result<Wdl, Fault> {
        let position = self.orient(position);
        let value = self.value(self.subtable(&position), &position)?;
        Wdl::ALL.get(usize::from(value)).copied().ok_or(Fault::Damaged)
    }

    /// The DTZ of a position with this result, unless only the other side's turn is stored.
    pub fn dtz(&self, position: &Position, wdl: Wdl) -> Result<Option<i32>, Fault> {
        let position = self.orient(position);
        let subtable = self.subtable(&position);
        let is_black = subtable.flags & flag::BLACK_TO_MOVE != 0;
        if !self.material.is_symmetric() && is_black != (position.turn() == Color::Black) {
            return Ok(None);
        }
        let plies = subtable.plies(self.value(subtable, &position)?, wdl)?;
        Ok(Some(wdl.dtz_before_zeroing() + (wdl as i32).signum() * plies))
    }

    /// The position with the table's colours. With equal material only White's turn is stored.
    fn orient(&self, position: &Position) -> Position {
        let is_flipped = match self.material.is_symmetric() {
            true => position.turn() == Color::Black,
            false => Material::of(position) != self.material,
        };
        if is_flipped { position.mirrored() } else { *position }
    }

    fn subtable(&self, position: &Position) -> &Subtable {
        let leading_color = self.subtables[0].encoding.pieces()[0].color;
        let file = leading_file(position.pieces(leading_color, Role::Pawn));
        &self.subtables[file * self.sides + position.turn().index() % self.sides]
    }

    fn value(&self, subtable: &Subtable, position: &Position) -> Result<u16, Fault> {
        match &subtable.values {
            Values::Constant(value) => Ok(*value),
            Values::Compressed(values) => {
                let value = values.get(&self.source, subtable.encoding.index(position));
                self.source.confirm().and(value)
            }
        }
    }
}

/// Each byte holds White's turn in its lower half, and Black's in the upper.
fn read_encodings(
    cursor: &mut Cursor<'_>,
    named: Material,
    sides: usize,
) -> Result<(Material, Vec<Encoding>), Fault> {
    let (mut encodings, mut shared) = (Vec::new(), None);
    let has_pawns = named.sides_with_pawns() > 0;
    for file in 0..if has_pawns { 4 } else { 1 } {
        let order = [cursor.u8()?, if named.sides_with_pawns() == 2 { cursor.u8()? } else { 0xff }];
        let codes = cursor.bytes(named.total())?;
        for side in 0..sides {
            let half = |byte: u8| byte >> (4 * side) & 0xf;
            let pieces: Option<PerPiece<_>> = codes.iter().map(|&it| piece(half(it))).collect();
            let pieces = pieces.ok_or(Fault::Damaged)?;
            let material: Material = pieces.iter().copied().collect();
            let own = (material, has_pawns.then_some(pieces[0]));
            ensure(material.normalised() == named && own == *shared.get_or_insert(own))?;
            encodings.push(Encoding::new(pieces, order.map(half), file)?);
        }
    }
    Ok((encodings[0].pieces().iter().copied().collect(), encodings))
}

/// 1 to 6 are White's pawn to king, and 9 to 14 Black's.
fn piece(code: u8) -> Option<Piece> {
    let role = Role::ALL.get(usize::from(code & 7).checked_sub(1)?)?;
    Some(role.of(Color::ALL[usize::from(code >> 3)]))
}

fn locate_values(cursor: &mut Cursor<'_>, subtables: &mut [Subtable]) -> Result<(), Fault> {
    let lists = subtables.iter_mut().filter_map(|subtable| match &mut subtable.values {
        Values::Compressed(list) => Some((list, subtable.encoding.size)),
        Values::Constant(_) => None,
    });
    let mut lists: Vec<_> = lists.collect();
    lists.iter_mut().try_for_each(|(list, size)| list.locate_index(cursor, *size))?;
    lists.iter_mut().try_for_each(|(list, _)| list.locate_lengths(cursor))?;
    lists.iter_mut().try_for_each(|(list, _)| list.locate_blocks(cursor))
}

impl Subtable {
    fn read(cursor: &mut Cursor<'_>, kind: Kind, encoding: Encoding) -> Result<Subtable, Fault> {
        let flags = cursor.u8()?;
        let values = if flags & flag::CONSTANT == 0 {
            Values::Compressed(Compressed::read(cursor)?)
        } else {
            // A DTZ table has the byte too, but its constant is always zero.
            let value = cursor.u8()?;
            Values::Constant(if kind == Kind::Wdl { value.into() } else { 0 })
        };
        Ok(Subtable { encoding, flags, values, maps: Default::default() })
    }

    fn read_maps(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Fault> {
        for map in self.maps.iter_mut().filter(|_| self.flags & flag::MAPPED != 0) {
            *map = if self.flags & flag::WIDE_MAP != 0 {
                cursor.align(2);
                let count = cursor.u16()?;
                cursor.u16s(count.into())?
            } else {
                let count = cursor.u8()?;
                cursor.bytes(count.into())?.iter().map(|&byte| byte.into()).collect()
            };
        }
        Ok(())
    }

    /// The half-moves that a stored value stands for. Tables count whole moves where that does no harm.
    fn plies(&self, value: u16, wdl: Wdl) -> Result<i32, Fault> {
        let (map, in_plies) = match wdl {
            Wdl::Win => (0, flag::WINS_IN_PLIES),
            Wdl::Loss => (1, flag::LOSSES_IN_PLIES),
            Wdl::CursedWin => (2, 0),
            Wdl::BlessedLoss | Wdl::Draw => (3, 0),
        };
        let distance = match self.flags & flag::MAPPED {
            0 => value,
            _ => *self.maps[map].get(usize::from(value)).ok_or(Fault::Damaged)?,
        };
        Ok(i32::from(distance) * if self.flags & in_plies != 0 { 1 } else { 2 })
    }
}
