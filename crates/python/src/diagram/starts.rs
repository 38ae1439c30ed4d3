//! The starts of Chess960, by their numbers.

use std::sync::LazyLock;

use tabiya_chess::Position;

use super::Diagram;

static STARTS: LazyLock<Vec<Diagram>> =
    LazyLock::new(|| (0..).map_while(Position::chess960).map(|it| Diagram::from(&it)).collect());

impl Diagram {
    pub fn chess960_start(number: usize) -> Option<&'static Diagram> {
        STARTS.get(number)
    }

    /// The number of the start that has these pieces.
    pub fn chess960_number(&self) -> Option<usize> {
        let pieces = |it: &Diagram| (it.roles, it.colors, it.promoted);
        STARTS.iter().position(|start| pieces(start) == pieces(self))
    }
}
