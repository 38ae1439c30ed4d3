//! Drawing the whole screen: the board, and what goes over it.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Modifier, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};
use tabiya_play::tabletop::{Cell, Diagram, Gesture, Tabletop};

use super::super::orders::{BUTTONS, ORDERS};
use super::layout::Layout;
use super::state::Screen;
use super::{footer, panel};
use crate::board::{Look, Mark, Picture};

/// For what is active, and for what is wrong. Both can be read on light and dark backgrounds.
pub const ACCENT: u8 = 71;
pub const ALARM: u8 = 167;

const KEYS: [(&str, &str); 5] = [
    ("mouse", "click a piece and a square, or drag"),
    ("typing", "a move such as e4, Nf3 or g1f3, then Enter"),
    ("arrows", "go to a square; Space or Enter chooses it"),
    ("PgUp PgDn", "look through the moves, as the wheel does"),
    ("Esc", "cancel"),
];

pub fn draw(screen: &mut Screen<'_>, frame: &mut Frame<'_>) {
    let game = screen.session.game();
    let shown = screen.browsing.unwrap_or(game.plies().len());
    let diagram = screen
        .browsing
        .map_or_else(|| game.rules().diagram(), |plies| game.rules_after(plies).diagram());
    screen.buttons.clear();
    screen.layout = match Layout::fit(frame.area(), &diagram, screen.session.bottom) {
        Ok(layout) => {
            draw_board(screen, &diagram, shown, &layout, frame);
            panel::draw(screen, &diagram, shown, layout.panel, frame);
            footer::draw(screen, layout.footer, frame);
            if screen.shows_help {
                draw_help(frame);
            }
            Some(layout)
        }
        Err((columns, rows)) => {
            let text = format!(
                "The window is too small: the board needs {columns} columns and {rows} rows. \
                 Enlarge it, or leave with Ctrl-C and use --plain."
            );
            frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area());
            None
        }
    };
}

/// Text in one of the 256 colours, if the look has any.
pub fn ink(color: u8, look: Look) -> Style {
    if look.has_color { Style::new().fg(Color::Indexed(color)) } else { Style::new() }
}

/// One row of an area.
pub fn row(area: Rect, index: u16) -> Rect {
    Rect { y: area.y + index, height: 1, ..area }.intersection(area)
}

fn draw_board(
    screen: &Screen<'_>,
    diagram: &Diagram,
    shown: usize,
    layout: &Layout,
    frame: &mut Frame<'_>,
) {
    let (marks, geometry) = (marks(screen, shown), layout.geometry);
    let picture = Picture { diagram, marks, geometry, look: screen.look };
    let color = |index: Option<u8>| index.map_or(Color::Reset, Color::Indexed);
    for place in layout.board.positions() {
        let tile = picture.tile(place.x - layout.board.x, place.y - layout.board.y);
        let cell = &mut frame.buffer_mut()[place];
        cell.set_symbol(&tile.text).set_fg(color(tile.ink)).set_bg(color(tile.ground));
        cell.modifier.set(Modifier::BOLD, tile.is_bold);
    }
}

fn marks(screen: &Screen<'_>, shown: usize) -> Vec<(Cell, Mark)> {
    let game = screen.session.game();
    let ends = |gesture: &Gesture, mark| [(gesture.from, mark), (gesture.to, mark)];
    let last = game.plies()[..shown].last();
    let mut marks: Vec<_> =
        last.iter().flat_map(|ply| ends(&ply.gesture, Mark::LastMove)).collect();
    if screen.browsing.is_none() {
        marks.extend(screen.hint.iter().flat_map(|hint| ends(hint, Mark::Hint)));
        marks.extend(screen.cursor.map(|cell| (cell, Mark::Cursor)));
    }
    if let Some(from) = screen.selected {
        marks.push((from, Mark::Selected));
        marks.extend(game.targets(from).into_iter().map(|cell| (cell, Mark::Target)));
    }
    marks
}

fn draw_help(frame: &mut Frame<'_>) {
    let entry = |(key, effect): (&str, &'static str)| {
        Line::from(vec![format!("{key:<10}").bold(), effect.into()])
    };
    let mut lines: Vec<Line<'_>> = KEYS.into_iter().map(entry).collect();
    lines.extend([Line::default(), "Click or type:".dim().into()]);
    lines.extend(ORDERS[..BUTTONS].iter().map(|&(_, word, effect)| entry((word, effect))));
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 4;
    let height = lines.len() as u16 + 2;
    let area = frame.area().centered(Constraint::Length(width), Constraint::Length(height));
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let block = block.title(" Help ").title_bottom(Line::from(" any key closes ").right_aligned());
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).block(block), area);
}
