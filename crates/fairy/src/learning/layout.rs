//! The weights as they are learnt and stored: as named tables, which both sides share if the start
//! is symmetric.

use tabiya_chess::Color;

use crate::board::Board;
use crate::evaluation::terms::{self, PIECE_TERMS, SIDE_TERMS, SQUARES, Term};
use crate::evaluation::{Pair, Weights};
use crate::rules::Rules;
use crate::square::{Bitboard, Square};

/// The numbers of one key.
pub(crate) struct Table {
    /// Such as `tempo`, `squares.n` or `squares.n.black`.
    pub name: String,
    pub term: Term,
    /// Its first parameter's place among all.
    pub start: usize,
    pub len: usize,
}

pub(crate) struct Layout {
    pub tables: Vec<Table>,
    /// The parameter of each of a side's weights. Squares off the board have none.
    pub parameters: [Vec<Option<u16>>; 2],
    pub len: usize,
}

impl Layout {
    pub fn new(rules: &Rules, start: &Board) -> Layout {
        let parameters = Color::ALL.map(|_| vec![None; terms::block(rules.pieces.len())]);
        let mut layout = Layout { tables: Vec::new(), parameters, len: 0 };
        match Symmetry::of(rules, start) {
            Some(symmetry) => layout.add_tables(rules, &Color::ALL, symmetry, ""),
            None => {
                layout.add_tables(rules, &[Color::White], Symmetry::SAME, "");
                layout.add_tables(rules, &[Color::Black], Symmetry::SAME, ".black");
            }
        }
        layout
    }

    fn add_tables(&mut self, rules: &Rules, sides: &[Color], symmetry: Symmetry, suffix: &str) {
        let of_side = SIDE_TERMS.iter().map(|&term| (term, 0, format!("{}{suffix}", term.name)));
        let of_pieces = rules.pieces.iter().enumerate().flat_map(|(place, piece)| {
            let name = move |term: Term| format!("{}.{}{suffix}", term.name, piece.letter());
            PIECE_TERMS.iter().map(move |&term| (term, terms::block(place), name(term)))
        });
        for (term, block, name) in of_side.chain(of_pieces) {
            let views = |square| [square, symmetry.image(rules, square)].map(Square::index);
            let entries: Vec<[usize; 2]> = match term == SQUARES {
                true => rules.area().into_iter().map(views).collect(),
                false => (0..term.len).map(|entry| [entry; 2]).collect(),
            };
            self.tables.push(Table { name, term, start: self.len, len: entries.len() });
            for entry in entries {
                for side in sides.iter().map(|color| color.index()) {
                    self.parameters[side][block + term.at(entry[side])] = Some(self.len as u16);
                }
                self.len += 1;
            }
        }
    }

    pub fn weights(&self, values: &[Pair]) -> Weights {
        let value = |it: &Option<u16>| it.map_or(Pair::default(), |it| values[usize::from(it)]);
        self.parameters.each_ref().map(|side| side.iter().map(value).collect())
    }
}

/// How Black's squares answer to White's.
#[derive(Clone, Copy)]
struct Symmetry {
    flips_files: bool,
    flips_ranks: bool,
}

impl Symmetry {
    const SAME: Symmetry = Symmetry { flips_files: false, flips_ranks: false };

    fn of(rules: &Rules, start: &Board) -> Option<Symmetry> {
        let flips = [(false, true), (true, true), (true, false)];
        let all = flips.map(|(flips_files, flips_ranks)| Symmetry { flips_files, flips_ranks });
        all.into_iter().find(|symmetry| symmetry.fits(rules, start))
    }

    fn fits(self, rules: &Rules, start: &Board) -> bool {
        let maps = |[white, black]: [Bitboard; 2]| {
            white.into_iter().map(|it| self.image(rules, it)).collect::<Bitboard>() == black
        };
        let is_even = |kind| {
            maps(Color::ALL.map(|color| start.pieces(color, kind)))
                && start.in_hand(Color::White, kind) == start.in_hand(Color::Black, kind)
        };
        rules.pieces.iter().all(|piece| is_even(piece.kind))
            && maps(rules.flag.region)
            && !(rules.drops.fall && self.flips_ranks)
    }

    fn image(self, rules: &Rules, square: Square) -> Square {
        let file = if self.flips_files { rules.files - 1 - square.file() } else { square.file() };
        let rank = if self.flips_ranks { rules.ranks - 1 - square.rank() } else { square.rank() };
        Square::new(file, rank).expect("the board is its own image")
    }
}
