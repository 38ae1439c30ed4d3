//! What the full screen remembers, and what each of a person's acts does.

use ratatui::layout::Rect;
use tabiya_fairy::AnyMove;
use tabiya_play::Fault;
use tabiya_play::live::Event;
use tabiya_play::tabletop::{Cell, Gesture, Tabletop};

use super::super::orders::Order;
use super::super::session::Session;
use super::super::words;
use super::layout::Layout;
use crate::board::{self, Look};

/// Of more promotions than this, only the symbols fit a row.
const NAMED_CHOICES: usize = 4;

/// What a click or an answer does.
#[derive(Clone, Copy)]
pub enum Action<M> {
    Order(Order),
    Play(M),
    Resign,
    /// Shows the position after so many half-moves.
    Browse(usize),
    Cancel,
}

pub struct Choice<M> {
    pub key: char,
    pub label: String,
    pub action: Action<M>,
}

/// Something that must be answered before the game goes on.
pub struct Question<M> {
    pub text: &'static str,
    pub choices: Vec<Choice<M>>,
    pub focus: usize,
}

pub struct Message {
    pub text: String,
    pub is_refusal: bool,
}

pub struct Screen<'a> {
    pub session: &'a mut Session,
    pub look: Look,
    pub typed: String,
    pub message: Option<Message>,
    pub question: Option<Question<AnyMove>>,
    pub selected: Option<Cell>,
    /// The square that the arrow keys have reached.
    pub cursor: Option<Cell>,
    pub hint: Option<Gesture>,
    /// The half-moves up to an earlier position that is on show.
    pub browsing: Option<usize>,
    pub shows_help: bool,
    pub needs_clearing: bool,
    pub is_leaving: bool,
    /// Where things were last drawn; none if the window was too small.
    pub layout: Option<Layout>,
    pub buttons: Vec<(Rect, Action<AnyMove>)>,
    /// The game's revision that the selection, the hint and the question are about.
    revision: u64,
}

impl<'a> Screen<'a> {
    pub fn new(session: &'a mut Session, look: Look) -> Self {
        Screen {
            revision: session.game().revision(),
            session,
            look,
            typed: String::new(),
            message: None,
            question: None,
            selected: None,
            cursor: None,
            hint: None,
            browsing: None,
            shows_help: false,
            needs_clearing: false,
            is_leaving: false,
            layout: None,
            buttons: Vec::new(),
        }
    }

    pub fn poll(&mut self) -> anyhow::Result<()> {
        match self.session.poll()? {
            Some(Event::Moved) => self.message = None,
            Some(Event::Advice(mv)) => {
                let rules = self.session.game().rules();
                (self.hint, self.selected) = (Some(rules.gesture(mv)), None);
                self.message = Some(Message { text: words::hint(rules, mv), is_refusal: false });
            }
            _ => {}
        }
        Ok(())
    }

    /// Saves the game and forgets what no longer applies, if it has changed.
    pub fn catch_up(&mut self) -> bool {
        let game = self.session.game();
        if self.revision == game.revision() {
            return false;
        }
        self.revision = game.revision();
        (self.selected, self.hint) = (None, None);
        self.browsing.take_if(|plies| *plies >= game.plies().len());
        if game.ending().is_some() {
            (self.question, self.message) = (None, None);
        }
        if let Some(failure) = self.session.save() {
            self.report(Err(failure.into()));
        }
        true
    }

    pub fn act(&mut self, action: Action<AnyMove>) {
        self.question = None;
        let outcome = match action {
            Action::Order(order) => self.obey(order),
            Action::Play(mv) => self.play(mv),
            Action::Resign => self.session.obey(Order::Resign),
            Action::Browse(plies) => {
                self.browsing = (plies < self.session.game().plies().len()).then_some(plies);
                self.selected = None;
                Ok(None)
            }
            Action::Cancel => {
                (self.selected, self.cursor, self.browsing) = (None, None, None);
                self.typed.clear();
                Ok(None)
            }
        };
        self.report(outcome);
    }

    /// Acts on what was typed.
    pub fn submit(&mut self) {
        let text = std::mem::take(&mut self.typed);
        if let Some(order) = Order::read(&text) {
            return self.act(Action::Order(order));
        }
        self.browsing = None;
        let game = self.session.game();
        let moves =
            self.session.require_turn().and_then(|()| match game.rules().parse_move(&text) {
                Ok(mv) => Ok(vec![(mv, game.rules().gesture(mv))]),
                Err(fault) => {
                    Some(game.promotions(&text)).filter(|it| !it.is_empty()).ok_or(fault.into())
                }
            });
        self.choose_among(moves);
    }

    /// Picks up the piece on a square, or puts the one in hand down there.
    pub fn point(&mut self, cell: Cell) {
        self.question = None;
        if self.browsing.take().is_some() {
            return;
        }
        if let Err(fault) = self.session.require_turn() {
            return self.report(Err(fault));
        }
        let game = self.session.game();
        let is_own = game.rules().diagram().at(cell).is_some_and(|it| it.color == game.turn());
        match self.selected.take() {
            Some(from) if from == cell => {}
            Some(from) if !is_own || game.targets(from).contains(&cell) => {
                self.choose_among(game.moves_between(from, cell));
            }
            _ => (self.selected, self.message) = (is_own.then_some(cell), None),
        }
    }

    /// Plays the only move, or asks which promotion is meant.
    fn choose_among(&mut self, moves: Result<Vec<(AnyMove, Gesture)>, Fault>) {
        let has_room = moves.as_ref().is_ok_and(|moves| moves.len() <= NAMED_CHOICES);
        let choice = |(mv, gesture): &(AnyMove, Gesture)| {
            let kind = gesture.promotion.as_ref().unwrap_or(&gesture.piece);
            let symbol = board::symbol(kind, self.look);
            let label = if has_room { format!("{symbol} {}", kind.name) } else { symbol };
            Choice { key: kind.letter.to_ascii_lowercase(), label, action: Action::Play(*mv) }
        };
        match moves {
            Ok(moves) if moves.len() == 1 => self.act(Action::Play(moves[0].0)),
            Ok(moves) => {
                let choices = moves.iter().map(choice).collect();
                self.question = Some(Question { text: "Promote to", choices, focus: 0 });
            }
            Err(fault) => self.report(Err(fault)),
        }
    }

    fn play(&mut self, mv: AnyMove) -> Result<Option<String>, Fault> {
        self.session.referee.change(|game| game.play(mv))?;
        self.session.referee.set_paused(false);
        Ok(None)
    }

    fn obey(&mut self, order: Order) -> Result<Option<String>, Fault> {
        match order {
            Order::Quit => self.is_leaving = true,
            Order::Help => self.shows_help = true,
            Order::Resign => {
                self.session.speaker()?;
                let choices = [('y', "yes", Action::Resign), ('n', "no", Action::Cancel)]
                    .map(|(key, label, action)| Choice { key, label: label.into(), action });
                self.question =
                    Some(Question { text: "Resign?", choices: choices.into(), focus: 1 });
            }
            // The screen itself shows what these have done.
            Order::Flip | Order::Eval | Order::Pause => drop(self.session.obey(order)?),
            _ => {
                self.browsing = None;
                return self.session.obey(order);
            }
        }
        Ok(None)
    }

    fn report(&mut self, outcome: Result<Option<String>, Fault>) {
        self.message = match outcome {
            Ok(text) => text.map(|text| Message { text, is_refusal: false }),
            Err(fault) => Some(Message { text: words::sentence(fault), is_refusal: true }),
        };
    }
}
