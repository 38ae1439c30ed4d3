//! The game as lines of text, for scripts and screen readers.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tabiya_chess::Color;
use tabiya_play::live::Event;
use tabiya_play::tabletop::Tabletop;

use tabiya_uci::{Line, Lines};

use super::orders::{ORDERS, Order};
use super::session::Session;
use super::words;
use crate::board::{self, Geometry, Look, Picture, Scale};
use crate::terminal;

const MAX_LINE_BYTES: usize = 1024;
/// How often an engine is asked whether it has moved, and how often a person's clock is read.
const ENGINE_GLANCE: Duration = Duration::from_millis(2);
const PERSON_GLANCE: Duration = Duration::from_millis(50);

/// Plays until the game or the input ends. A line is taken only when a person is to move, so a
/// script may send them all at once.
pub fn run(session: &mut Session) -> anyhow::Result<()> {
    let mut dialogue = Dialogue { session, lines: None, has_asked: false, owes_score: false };
    dialogue.greet()?;
    while !dialogue.session.interrupt.is_raised() && dialogue.step()? {}
    Ok(())
}

struct Dialogue<'a> {
    session: &'a mut Session,
    /// None until a line is wanted, so that engines can play each other in the background.
    lines: Option<Receiver<io::Result<String>>>,
    has_asked: bool,
    /// Whether the advice to come is for the evaluation, and not a hint.
    owes_score: bool,
}

impl Dialogue<'_> {
    fn greet(&self) -> io::Result<()> {
        let game = self.session.game();
        say(&Color::ALL.map(|side| format!("{side}: {}.", game.seat(side))).join(" "))?;
        words::rules(game.rules()).iter().try_for_each(|line| say(line))?;
        if let Some(fen) = game.rules().start_fen() {
            say(&format!("From the position {fen}"))?;
        }
        if !game.plies().is_empty() {
            say(&words::moves(game))?;
        }
        if self.session.speaker().is_ok() {
            say("Type a move such as e4, Nf3 or g1f3, or help.")?;
        }
        Ok(())
    }

    /// Whether to go on.
    fn step(&mut self) -> anyhow::Result<bool> {
        match self.session.poll()? {
            Some(Event::Moved) => self.tell_move()?,
            Some(Event::Advice(_)) if std::mem::take(&mut self.owes_score) => self.tell_score()?,
            Some(Event::Advice(mv)) => say(&words::hint(self.session.game().rules(), mv))?,
            _ => {}
        }
        self.session.save().into_iter().for_each(terminal::warning);
        if let Some(ending) = words::ending(self.session.game()) {
            say(&ending)?;
            return Ok(false);
        }
        if !self.session.game().awaits_person() || self.session.referee.owes_advice() {
            thread::sleep(ENGINE_GLANCE);
            return Ok(true);
        }
        if !std::mem::replace(&mut self.has_asked, true) {
            self.ask()?;
        }
        match self.lines.get_or_insert_with(read_lines).recv_timeout(PERSON_GLANCE) {
            Ok(line) => Ok(self.answer(line?.trim_matches(is_padding))?),
            Err(silence) => Ok(silence == RecvTimeoutError::Timeout),
        }
    }

    fn ask(&self) -> io::Result<()> {
        let game = self.session.game();
        let (side, number) = (game.turn(), game.rules().move_number());
        let time = game.time_left(side).map(|time| format!(", {} left", words::clock(time)));
        let is_offered = game.draw_offer() == Some(!side);
        let offer = if is_offered { " A draw is offered." } else { "" };
        let note = game.rules().note(side).map(|note| format!(", {note}"));
        let [time, note] = [time, note].map(Option::unwrap_or_default);
        words::hands(&game.rules().diagram()).iter().try_for_each(|line| say(line))?;
        say(&format!("Move {number}, {side} to play{time}{note}.{offer}"))
    }

    fn answer(&mut self, line: &str) -> io::Result<bool> {
        let revision = self.session.game().revision();
        match Order::read(line) {
            None if line.is_empty() => {}
            None => self.play(line)?,
            Some(Order::Quit) => return Ok(false),
            Some(Order::Board) => self.draw()?,
            Some(Order::Help) => {
                say("Type a move such as e4, Nf3, O-O, e8=Q or g1f3, or one of these words.")?;
                ORDERS
                    .iter()
                    .try_for_each(|(_, word, effect)| say(&format!("{word}: {effect}")))?;
            }
            Some(order) => self.obey(order)?,
        }
        self.has_asked &= revision == self.session.game().revision();
        Ok(true)
    }

    fn play(&mut self, text: &str) -> io::Result<()> {
        match self.session.referee.change(|game| game.play_text(text)) {
            Ok(()) => {
                self.session.referee.set_paused(false);
                words::last_move(self.session.game()).iter().try_for_each(|text| say(text))
            }
            Err(fault) => say(&words::sentence(fault)),
        }
    }

    fn obey(&mut self, order: Order) -> io::Result<()> {
        let outcome = self.session.obey(order).unwrap_or_else(|fault| Some(words::sentence(fault)));
        if order == Order::Eval && self.session.referee.is_analysing() {
            self.owes_score = self.session.referee.ask_advice().is_ok();
        }
        outcome.iter().try_for_each(|text| say(text))
    }

    fn tell_move(&self) -> io::Result<()> {
        words::last_move(self.session.game()).iter().try_for_each(|text| say(text))?;
        if self.session.referee.is_analysing() { self.tell_score() } else { Ok(()) }
    }

    fn tell_score(&self) -> io::Result<()> {
        let Some(thought) = self.session.referee.thought() else { return Ok(()) };
        let (score, depth) = (thought.white_score(), thought.line.depth);
        say(&format!("Evaluation for White: {score}, depth {depth}, {}.", words::effort(thought)))
    }

    fn draw(&self) -> io::Result<()> {
        let diagram = &self.session.game().rules().diagram();
        let geometry = Geometry::new(diagram, Scale::SMALLEST, self.session.bottom);
        let picture = Picture { diagram, marks: Vec::new(), geometry, look: Look::PLAIN };
        board::lines(&picture).iter().try_for_each(|line| say(line.trim_end()))
    }
}

fn say(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", terminal::plain(text))
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// Reads on a thread, so that a flag can fall while nothing is typed.
fn read_lines() -> Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut lines = std::iter::from_fn(|| read_line().transpose());
        lines.try_for_each(|line| sender.send(line))
    });
    receiver
}

fn read_line() -> io::Result<Option<String>> {
    match Lines::new(io::stdin().lock()).read()? {
        None => Ok(None),
        Some(Line::Text(line)) if line.len() <= MAX_LINE_BYTES => Ok(Some(line)),
        Some(_) => {
            let advice =
                format!("a line is longer than {MAX_LINE_BYTES} bytes; send one move a line");
            Err(io::Error::new(io::ErrorKind::InvalidData, advice))
        }
    }
}
