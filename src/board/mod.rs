//! Drawing a board of any size in a terminal's cells.

mod geometry;
mod pieces;
mod text;

use tabiya_chess::Color;
use tabiya_play::tabletop::{Cell, Diagram, Figure};

pub use geometry::{Geometry, Scale};
pub use pieces::symbol;
pub use text::{lines, tinted};

/// How much the terminal may be asked for.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub has_color: bool,
    pub uses_letters: bool,
}

impl Look {
    /// For screen readers and files.
    pub const PLAIN: Look = Look { has_color: false, uses_letters: true };

    /// For a terminal. Without colour only letters tell the sides apart on any background.
    pub fn of_terminal(wants_letters: bool) -> Look {
        let has_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Look { has_color, uses_letters: wants_letters || !has_color }
    }
}

/// Why a square stands out. Of two marks on one square, the later kind shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Goal,
    LastMove,
    /// Also a move that was an error.
    Check,
    Hint,
    Target,
    Selected,
    Cursor,
}

impl Mark {
    /// On a light square and on a dark one, from the 256 colours that all terminals have.
    fn colors(self) -> [u8; 2] {
        match self {
            Mark::Goal => [214, 172],
            Mark::LastMove => [143, 100],
            Mark::Check => [167, 131],
            Mark::Hint => [74, 67],
            Mark::Target => [108, 65],
            Mark::Selected => [71, 71],
            Mark::Cursor => [140, 97],
        }
    }

    /// What stands for the colour where there is none.
    fn brackets(self) -> [char; 2] {
        match self {
            Mark::Goal => ['{', '}'],
            Mark::LastMove => ['\'', '\''],
            Mark::Check => ['!', '!'],
            Mark::Hint => ['*', '*'],
            Mark::Target => ['(', ')'],
            Mark::Selected => ['[', ']'],
            Mark::Cursor => ['>', '<'],
        }
    }
}

/// Both are middling, so that white and black pieces show on either.
const SQUARE_COLORS: [u8; 2] = [180, 137];
const TARGET_DOT_COLOR: u8 = 22;

fn piece_color(side: Color) -> u8 {
    side.pick(231, 16)
}

/// One of the terminal's cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub text: String,
    pub ink: Option<u8>,
    pub ground: Option<u8>,
    pub is_bold: bool,
}

/// A position with its marks, placed for drawing.
#[derive(Debug)]
pub struct Picture<'a> {
    pub diagram: &'a Diagram,
    pub marks: Vec<(Cell, Mark)>,
    pub geometry: Geometry,
    pub look: Look,
}

impl Picture<'_> {
    /// What is drawn in a column and a row of the [`Geometry::size`].
    pub fn tile(&self, column: u16, row: u16) -> Tile {
        let plain = |text: String| Tile { text, ink: None, ground: None, is_bold: false };
        if let Some(label) = self.geometry.label(column, row) {
            return plain(label.into());
        }
        // A terminal's cell is two pixels, one above the other.
        let [upper, lower] = [0, 1].map(|half| self.geometry.locate(column, 2 * row + half));
        let centre = upper.filter(|spot| spot.y + 1 == self.geometry.scale.height / 2);
        if !self.look.has_color {
            return plain(centre.map_or(' ', |spot| self.character(spot.cell, spot.x)).into());
        }
        if let Some(spot) = centre.filter(|spot| spot.x == self.geometry.scale.width / 2)
            && let Some((text, ink)) = self.glyph(spot.cell)
        {
            let ground = Some(self.ground(spot.cell));
            return Tile { text, ink: Some(ink), ground, is_bold: self.look.uses_letters };
        }
        let (text, ink, ground) = match [upper, lower].map(|spot| spot.map(|it| self.pixel(it))) {
            [upper, lower] if upper == lower => (" ", None, upper),
            [upper, None] => ("▀", upper, None),
            [upper, lower] => ("▄", lower, upper),
        };
        Tile { text: text.into(), ink, ground, is_bold: false }
    }

    fn mark(&self, cell: Cell) -> Option<Mark> {
        let marks = self.marks.iter().filter(|(place, _)| *place == cell).map(|&(_, mark)| mark);
        let check = self.diagram.checked.contains(&cell).then_some(Mark::Check);
        marks.chain(check).chain(self.diagram.goals.contains(&cell).then_some(Mark::Goal)).max()
    }

    fn ground(&self, cell: Cell) -> u8 {
        let is_dark = (cell.file ^ cell.rank) & 1 == 0;
        self.mark(cell).map_or(SQUARE_COLORS, Mark::colors)[usize::from(is_dark)]
    }

    fn sprite(&self, figure: &Figure) -> Option<&'static pieces::Sprite> {
        let has_room = self.geometry.scale == Scale::LARGEST;
        pieces::sprite(&figure.kind).filter(|_| has_room && !self.look.uses_letters)
    }

    fn pixel(&self, spot: geometry::Spot) -> u8 {
        let covers = |figure: &&Figure| {
            self.sprite(figure).is_some_and(|sprite| pieces::covers(sprite, spot.x, spot.y))
        };
        let figure = self.diagram.at(spot.cell).filter(covers);
        figure.map_or_else(|| self.ground(spot.cell), |figure| piece_color(figure.color))
    }

    /// The character in the middle of a square, with its colour.
    fn glyph(&self, cell: Cell) -> Option<(String, u8)> {
        let Some(figure) = self.diagram.at(cell) else {
            let is_target = self.marks.contains(&(cell, Mark::Target));
            return is_target.then(|| ("•".into(), TARGET_DOT_COLOR));
        };
        let is_drawn = self.sprite(figure).is_some();
        (!is_drawn).then(|| (symbol(&figure.kind, self.look), piece_color(figure.color)))
    }

    /// The middle row of a square, without colour.
    fn character(&self, cell: Cell, x: u16) -> char {
        let brackets = self.mark(cell).map_or([' '; 2], Mark::brackets);
        match (i32::from(x) - i32::from(self.geometry.scale.width / 2), self.diagram.at(cell)) {
            (-1, _) => brackets[0],
            (1, _) => brackets[1],
            (0, Some(Figure { color, kind })) => {
                color.pick(kind.letter, kind.letter.to_ascii_lowercase())
            }
            (0, None) => '.',
            _ => ' ',
        }
    }
}

#[cfg(test)]
mod tests {
    use tabiya_play::tabletop::Kind;

    use super::*;

    #[test]
    fn board_of_another_size_is_drawn_with_its_own_pieces() {
        let mut diagram = Diagram::new(12, 10);
        let dragon = Figure { color: Color::Black, kind: Kind::new('D', "dragon", 7) };
        diagram.pieces.push((Cell { file: 11, rank: 9 }, dragon));
        let geometry = Geometry::new(&diagram, Scale::SMALLEST, Color::White);
        let picture = Picture { diagram: &diagram, marks: Vec::new(), geometry, look: Look::PLAIN };
        let lines = lines(&picture);
        assert_eq!(lines[0], "10  .  .  .  .  .  .  .  .  .  .  .  d ");
        assert_eq!(lines[10], "    a  b  c  d  e  f  g  h  i  j  k  l ");
    }

    #[test]
    fn every_piece_is_drawn_where_a_click_finds_it() {
        let mut diagram = Diagram::new(10, 8);
        let cell = Cell { file: 8, rank: 1 };
        diagram
            .pieces
            .push((cell, Figure { color: Color::White, kind: Kind::new('D', "dragon", 7) }));
        for (scale, bottom) in Scale::ALL.into_iter().flat_map(|it| Color::ALL.map(|c| (it, c))) {
            let geometry = Geometry::new(&diagram, scale, bottom);
            let look = Look { has_color: true, uses_letters: false };
            let picture = Picture { diagram: &diagram, marks: Vec::new(), geometry, look };
            let (width, height) = geometry.size();
            let places = (0..width).flat_map(|column| (0..height).map(move |row| (column, row)));
            let drawn = places.filter(|&(column, row)| picture.tile(column, row).text == "D");
            let found: Vec<_> = drawn.map(|(column, row)| geometry.cell_at(column, row)).collect();
            assert_eq!(found, [Some(cell)]);
        }
    }
}
