//! Beside the board: the players with their clocks and captures, the moves, and the evaluation.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Wrap};
use tabiya_chess::Color;
use tabiya_play::review::chances::bar_share;
use tabiya_play::tabletop::{Diagram, Tabletop, numbered_line};

use super::super::words;
use super::state::{Action, Screen};
use super::view::{ACCENT, ALARM, ink, row};
use crate::{board, terminal};

const SHORT_OF_TIME: Duration = Duration::from_secs(20);
/// From this height there is room for frames, the opening and the engine's line.
const ROOMY: u16 = 16;
const NUMBER_COLUMNS: u16 = 5;
/// As wide as `Qa1xb2+`, and a space on each side.
const MOVE_COLUMNS: u16 = 9;

/// `shown` is the number of half-moves that lead to `diagram`.
pub fn draw(
    screen: &mut Screen<'_>,
    diagram: &Diagram,
    shown: usize,
    area: Rect,
    frame: &mut Frame<'_>,
) {
    let is_roomy = area.height >= ROOMY;
    let is_over = screen.session.game().ending().is_some();
    let evaluation_rows = match (screen.session.referee.is_analysing() && !is_over, is_roomy) {
        (false, _) => 0,
        (true, false) => 2,
        (true, true) => 4,
    };
    let [top, moves, evaluation, bottom] = area.layout(&Layout::vertical([
        Constraint::Length(2),
        Constraint::Fill(1),
        Constraint::Length(evaluation_rows),
        Constraint::Length(2),
    ]));
    let side = screen.session.bottom;
    draw_player(screen, !side, (diagram, shown), [row(top, 0), row(top, 1)], frame);
    draw_player(screen, side, (diagram, shown), [row(bottom, 1), row(bottom, 0)], frame);
    let moves = if is_roomy { draw_frame(screen, moves, frame) } else { moves };
    draw_moves(screen, shown, moves, frame);
    draw_evaluation(screen, evaluation, frame);
}

fn draw_player(
    screen: &Screen<'_>,
    side: Color,
    (diagram, shown): (&Diagram, usize),
    [name_row, captures_row]: [Rect; 2],
    frame: &mut Frame<'_>,
) {
    let (game, look) = (screen.session.game(), screen.look);
    let is_to_move = game.turn() == side && game.ending().is_none();
    let clock = game.time_left(side).map_or(Span::default(), |time| {
        let color = if time < SHORT_OF_TIME { ALARM } else { ACCENT };
        let style = if is_to_move { ink(color, look).reversed() } else { Style::new() };
        Span::styled(format!(" {} ", words::clock(time)), style.bold())
    });
    let widths = [Constraint::Fill(1), Constraint::Length(clock.width() as u16)];
    let [name_area, clock_area] = name_row.layout(&Layout::horizontal(widths));
    let sign = Span::styled(if is_to_move { "● " } else { "  " }, ink(ACCENT, look));
    let name = terminal::plain(&game.seat(side).to_string());
    frame.render_widget(Line::from(vec![sign, name.bold()]), name_area);
    frame.render_widget(clock, clock_area);

    let is_shown_in_hand = game.rules().variant().captures_to_hand();
    let taken = if is_shown_in_hand { Vec::new() } else { game.captured_by(side, shown) };
    let mut captures = String::from("  ");
    for kinds in taken.chunk_by(|a, b| a == b) {
        let count = if kinds.len() > 1 { kinds.len().to_string() } else { String::new() };
        captures += &format!("{count}{} ", board::symbol(kinds[0], look));
    }
    let lead = Some(diagram.lead(side)).filter(|&lead| lead > 0).map(|lead| format!("+{lead}"));
    let note = game.rules().note(side).filter(|_| screen.browsing.is_none());
    // First, because a narrow panel cuts the row short.
    let hand = words::hand(diagram, side).map(|hand| format!("In hand: {hand}"));
    let note: String = hand.into_iter().chain(note).map(|note| format!("  {note}")).collect();
    let line = Line::from(vec![note.into(), captures.dim(), lead.unwrap_or_default().into()]);
    frame.render_widget(line, captures_row);
}

/// Draws the frame round the moves with the opening's name, and returns the room that is left.
fn draw_frame(screen: &Screen<'_>, area: Rect, frame: &mut Frame<'_>) -> Rect {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim());
    let can_spare = area.width > NUMBER_COLUMNS + 2 * MOVE_COLUMNS + 2;
    let block = block.padding(Padding::horizontal(can_spare.into()));
    let inside = block.inner(area);
    frame.render_widget(block, area);
    let Some(opening) = screen.session.game().opening() else { return inside };
    let rows = if inside.height > 12 { 3 } else { 2 };
    let [name, rest] =
        inside.layout(&Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]));
    frame.render_widget(Paragraph::new(opening.italic().dim()).wrap(Wrap { trim: true }), name);
    rest
}

fn draw_moves(screen: &mut Screen<'_>, shown: usize, area: Rect, frame: &mut Frame<'_>) {
    let plies = screen.session.game().plies();
    let Some(first) = plies.first() else { return frame.render_widget("No moves yet".dim(), area) };
    let line_of = |index: usize| (index + first.side.index()) / 2;
    let last_top = (line_of(plies.len() - 1) + 1).saturating_sub(area.height.into());
    let top =
        line_of(shown.saturating_sub(1)).saturating_sub((area.height / 2).into()).min(last_top);
    for (index, ply) in plies.iter().enumerate() {
        let line = line_of(index).checked_sub(top).filter(|&line| line < area.height.into());
        let Some(line) = line.map(|line| row(area, line as u16)) else { continue };
        frame.render_widget(format!("{:>3}.", ply.number).dim(), line);
        let x = line.x + NUMBER_COLUMNS + MOVE_COLUMNS * ply.side.index() as u16;
        let place = Rect { x, width: MOVE_COLUMNS, ..line }.intersection(line);
        let text = Span::from(format!(" {} ", ply.san));
        frame.render_widget(if index + 1 == shown { text.reversed() } else { text }, place);
        screen.buttons.push((place, Action::Browse(index + 1)));
    }
}

fn draw_evaluation(screen: &Screen<'_>, area: Rect, frame: &mut Frame<'_>) {
    let area = Rect { x: area.x + 2, width: area.width.saturating_sub(3), ..area };
    let game = screen.session.game();
    let Some(thought) = screen.session.referee.thought() else { return };
    let score = thought.white_score();
    let white = (bar_share(score) / 100.0 * f64::from(area.width)).round() as usize;
    let rest = usize::from(area.width).saturating_sub(white);
    let black = if screen.look.has_color { "━" } else { "┄" };
    let bar = vec![
        Span::styled("━".repeat(white), ink(252, screen.look)),
        Span::styled(black.repeat(rest), ink(239, screen.look)),
    ];
    let lines = vec![
        Line::from(vec![score.to_string().bold(), format!("  depth {}", thought.line.depth).dim()]),
        words::effort(thought).dim().into(),
        numbered_line(&game.rules().position(), whole_moves(&thought.line.moves, area.width))
            .into(),
        Line::from(bar),
    ];
    frame.render_widget(Paragraph::new(lines), area);
}

/// As many moves as usually fit a row.
fn whole_moves<M>(moves: &[M], columns: u16) -> &[M] {
    &moves[..moves.len().min(usize::from(columns) / 8)]
}
