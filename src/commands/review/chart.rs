//! A side's winning chances through a game, drawn in blocks.

use tabiya_chess::{Color, pgn::Board};
use tabiya_play::review::{Judgement, Review, ReviewedMove};

use super::summary::{FAINT, color_of};
use crate::board::{Look, tinted};

const ROWS: usize = 7;
const MOST_COLUMNS: usize = 70;
const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// The chart's rows, with the worse errors marked below it and the moves numbered.
pub fn lines(review: &Review, side: Color, look: Look) -> Vec<String> {
    let (course, count) = (review.course(), review.moves.len());
    // Each half-move gets the same number of columns, or each column one half-move or more.
    let columns =
        if count > MOST_COLUMNS { MOST_COLUMNS } else { count * (MOST_COLUMNS / count).min(4) };
    let plies = |column: usize| {
        let first = column * count / columns;
        first..((column + 1) * count / columns).max(first + 1)
    };
    let error = |column: usize| {
        let worst = review.moves[plies(column)].iter().max_by_key(|mv| mv.judgement);
        worst.map(|mv| mv.judgement).filter(|&judgement| judgement >= Judgement::Mistake)
    };
    let block = |column: usize, row: usize| {
        let white = course[plies(column).end];
        let height = (side.pick(white, 100.0 - white) / 100.0 * (8 * ROWS) as f64).round() as usize;
        match height.saturating_sub(8 * row).min(8) {
            0 if row == ROWS / 2 => tinted("·", FAINT, look),
            eighths => tinted(EIGHTHS[eighths], error(column).map_or(FAINT, color_of), look),
        }
    };

    let mut lines = vec![format!("{side}'s winning chances")];
    lines.extend((0..ROWS).rev().map(|row| {
        let label = match row {
            0 => "  0% ┤",
            _ if row == ROWS / 2 => " 50% ┤",
            _ if row == ROWS - 1 => "100% ┤",
            _ => "     │",
        };
        (0..columns).fold(label.into(), |line: String, column| line + &block(column, row))
    }));
    let tick = |column| error(column).map_or("─".into(), |it| tinted("┴", color_of(it), look));
    lines.push((0..columns).fold("     └".into(), |line: String, column| line + &tick(column)));
    lines.push(format!("move  {}", numbers(&review.moves, columns)));
    lines
}

/// Round move numbers, each starting under its move.
fn numbers(moves: &[ReviewedMove], columns: usize) -> String {
    let step = [1, 5, 10, 20, 50].into_iter().find(|step| 2 * step * columns >= 6 * moves.len());
    let mut text = String::new();
    for (ply, mv) in moves.iter().enumerate() {
        let (number, column) = (mv.position.move_number() as usize, ply * columns / moves.len());
        let is_round = mv.side() == Color::White && number % step.unwrap_or(100) == 0;
        if ply == 0 || (is_round && column > text.len()) {
            text = format!("{text:column$}{number}");
        }
    }
    text
}
