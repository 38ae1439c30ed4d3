//! What each key and click means.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use tabiya_play::tabletop::{Cell, Tabletop};

use super::super::orders::Order;
use super::state::{Action, Screen};

/// Longer than any move or order.
const MAX_TYPED_CHARS: usize = 24;

impl Screen<'_> {
    /// Whether the event may have changed anything.
    pub fn handle(&mut self, event: Event) -> bool {
        match event {
            // Windows also reports a key's release.
            Event::Key(key) if !key.is_release() => self.press(key),
            Event::Mouse(mouse) => return self.use_mouse(mouse),
            Event::Resize(..) => {}
            _ => return false,
        }
        true
    }

    fn press(&mut self, key: KeyEvent) {
        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL {
            return self.press_with_ctrl(key.code);
        }
        if std::mem::take(&mut self.shows_help) {
            return;
        }
        if self.question.is_some() {
            return self.answer(key.code);
        }
        match key.code {
            KeyCode::Enter | KeyCode::Char(' ') if self.typed.is_empty() => {
                self.cursor.into_iter().for_each(|cell| self.point(cell));
            }
            KeyCode::Enter => self.submit(),
            KeyCode::Char(character) if self.typed.chars().count() < MAX_TYPED_CHARS => {
                self.typed.push(character);
            }
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc => self.act(Action::Cancel),
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, 1),
            KeyCode::Down => self.move_cursor(0, -1),
            KeyCode::PageUp => self.browse(-1),
            KeyCode::PageDown => self.browse(1),
            KeyCode::Home => self.browse(isize::MIN),
            KeyCode::End => self.browse(isize::MAX),
            KeyCode::F(1) => self.act(Action::Order(Order::Help)),
            _ => {}
        }
    }

    fn press_with_ctrl(&mut self, code: KeyCode) {
        match code {
            KeyCode::Char('c' | 'd') => self.act(Action::Order(Order::Quit)),
            KeyCode::Char('l') => self.needs_clearing = true,
            KeyCode::Char('u') => self.typed.clear(),
            // Some terminals send these for Backspace and Enter.
            KeyCode::Char('h') => self.press(KeyCode::Backspace.into()),
            KeyCode::Char('j') => self.press(KeyCode::Enter.into()),
            _ => {}
        }
    }

    fn answer(&mut self, code: KeyCode) {
        let Some(question) = &mut self.question else { return };
        let (choices, last) = (&question.choices, question.choices.len() - 1);
        let action = match code {
            KeyCode::Left | KeyCode::Up => {
                return question.focus = question.focus.saturating_sub(1);
            }
            KeyCode::Right | KeyCode::Down => return question.focus = last.min(question.focus + 1),
            KeyCode::Enter | KeyCode::Char(' ') => Some(choices[question.focus].action),
            KeyCode::Char(key) => {
                choices.iter().find(|it| it.key.eq_ignore_ascii_case(&key)).map(|it| it.action)
            }
            KeyCode::Esc => Some(Action::Cancel),
            _ => None,
        };
        action.into_iter().for_each(|action| self.act(action));
    }

    fn move_cursor(&mut self, right: i16, up: i16) {
        let Some(layout) = &self.layout else { return };
        let diagram = self.session.game().rules().diagram();
        let rank = self.session.bottom.pick(1, diagram.ranks.saturating_sub(2));
        let first = self.selected.unwrap_or(Cell { file: diagram.files / 2, rank });
        self.cursor = Some(self.cursor.map_or(first, |cell| layout.geometry.step(cell, right, up)));
    }

    fn browse(&mut self, by: isize) {
        let shown = self.browsing.unwrap_or(self.session.game().plies().len());
        self.act(Action::Browse(shown.saturating_add_signed(by)));
    }

    fn use_mouse(&mut self, mouse: MouseEvent) -> bool {
        let place = Position::new(mouse.column, mouse.row);
        let cell = self.layout.as_ref().and_then(|layout| layout.cell_at(place));
        let button = self.buttons.iter().find(|(area, _)| area.contains(place));
        match (mouse.kind, button.map(|&(_, action)| action), cell) {
            (MouseEventKind::Down(_), ..) if self.shows_help => self.shows_help = false,
            (MouseEventKind::Down(MouseButton::Left), Some(action), _) => self.act(action),
            (MouseEventKind::Down(MouseButton::Left), _, Some(cell)) => {
                self.cursor = None;
                self.point(cell);
            }
            (MouseEventKind::Down(_), ..) => self.act(Action::Cancel),
            // The end of a drag.
            (MouseEventKind::Up(MouseButton::Left), _, Some(cell))
                if self.selected.is_some_and(|from| from != cell) =>
            {
                self.point(cell);
            }
            (MouseEventKind::ScrollUp, ..) => self.browse(-1),
            (MouseEventKind::ScrollDown, ..) => self.browse(1),
            _ => return false,
        }
        true
    }
}
