//! The rows below the board: a message or a question, what is being typed, and the buttons.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::super::orders::{BUTTONS, ORDERS, Order};
use super::super::words;
use super::state::{Action, Screen};
use super::view::{ACCENT, ALARM, ink, row};
use crate::terminal;

pub fn draw(screen: &mut Screen<'_>, area: Rect, frame: &mut Frame<'_>) {
    if let Some(question) = &screen.question {
        let text = format!("{} ", question.text).bold();
        let choices = question.choices.iter().enumerate().map(|(index, choice)| {
            let label = Span::from(format!(" {} ", choice.label));
            (if index == question.focus { label.reversed() } else { label }, choice.action)
        });
        let keys: Vec<String> = question.choices.iter().map(|it| it.key.to_string()).collect();
        screen.buttons.extend(place_buttons(text, choices.collect(), row(area, 0), frame));
        let advice = format!("Click one, or press {}. Esc cancels.", keys.join(", "));
        frame.render_widget(advice.dim(), row(area, 1));
    } else {
        let message = Paragraph::new(message(screen)).wrap(Wrap { trim: true });
        frame.render_widget(message, Rect { height: 2, ..area });
        draw_prompt(screen, row(area, 2), frame);
    }

    let is_on = |order| match order {
        Order::Eval => screen.session.referee.is_analysing(),
        Order::Pause => screen.session.referee.is_paused(),
        _ => false,
    };
    let padding = if area.width >= 64 { " " } else { "" };
    let buttons = ORDERS[..BUTTONS].iter().map(|&(order, word, _)| {
        let style = match (is_on(order), screen.look.has_color) {
            (true, _) => ink(ACCENT, screen.look).reversed(),
            (false, true) => ink(253, screen.look).bg(ratatui::style::Color::Indexed(239)),
            (false, false) => Style::new().underlined(),
        };
        (Span::styled(format!("{padding}{word}{padding}"), style), Action::Order(order))
    });
    let placed = place_buttons(Span::default(), buttons.collect(), row(area, 3), frame);
    screen.buttons.extend(placed);
}

/// Draws buttons in a row after some text, and says where each is.
fn place_buttons<A>(
    text: Span<'_>,
    buttons: Vec<(Span<'_>, A)>,
    area: Rect,
    frame: &mut Frame<'_>,
) -> Vec<(Rect, A)> {
    let mut x = area.x + text.width() as u16;
    frame.render_widget(text, area);
    let place = |(label, action): (Span<'_>, A)| {
        let place = Rect { x, width: label.width() as u16, ..area }.intersection(area);
        x += label.width() as u16 + 1;
        frame.render_widget(label, place);
        (place, action)
    };
    buttons.into_iter().map(place).collect()
}

fn draw_prompt(screen: &Screen<'_>, area: Rect, frame: &mut Frame<'_>) {
    let sign = Span::styled("> ", ink(ACCENT, screen.look).bold());
    let mut line = Line::from(vec![sign, terminal::plain(&screen.typed).into()]);
    if !screen.shows_help {
        frame.set_cursor_position((area.x + line.width() as u16, area.y));
    }
    let game = screen.session.game();
    if screen.typed.is_empty() && game.awaits_person() && game.plies().len() < 2 {
        line.push_span("Click a piece, or type a move such as e4 or Nf3".dim());
    }
    frame.render_widget(line, area);
}

fn message(screen: &Screen<'_>) -> Span<'static> {
    let (game, referee) = (screen.session.game(), &screen.session.referee);
    if let Some(message) = &screen.message {
        let style = if message.is_refusal { ink(ALARM, screen.look) } else { Style::new() };
        return Span::styled(terminal::plain(&message.text), style);
    }
    if screen.browsing.is_some() {
        return "This is an earlier position. Esc returns to the game.".into();
    }
    if let Some(ending) = words::ending(game) {
        return Span::styled(ending, ink(ACCENT, screen.look).bold());
    }
    let side = game.turn();
    let state = match game.lone_person() {
        _ if referee.owes_advice() => "Looking for a hint…".into(),
        _ if referee.is_paused() => "Paused; pause again to go on.".into(),
        _ if !game.awaits_person() => format!("{} is thinking…", game.seat(side).name),
        Some(_) => "Your move.".into(),
        None if game.draw_offer() == Some(!side) => format!("{side} to move, or accept the draw."),
        None => format!("{side} to move."),
    };
    let last = words::last_move(game).map(|text| text + " ").unwrap_or_default();
    terminal::plain(&(last + &state)).into()
}
