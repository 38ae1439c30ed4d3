//! The moves and clocks of a game in progress.

use core::time::Duration;
use std::cmp::Reverse;

use tabiya_chess::pgn::NodeId;
use tabiya_chess::{Color, Outcome, Reason};
use tabiya_fairy::{AnyGame, AnyMove, AnyTree};
use tabiya_search::{Decision, GameClock, Limits, TimeControl};

use super::Seat;
use crate::Fault;
use crate::evaluation::after_move;
use crate::tabletop::{Gesture, Kind, Tabletop};

/// A game in progress, under any rules.
#[derive(Clone, Debug)]
pub struct LiveGame {
    pub(super) rules: AnyGame,
    /// The moves with their clocks and scores, and whatever else a resumed file held.
    pub(super) record: AnyTree,
    pub(super) plies: Vec<Ply>,
    pub(super) seats: [Seat; 2],
    pub(super) clocks: Option<[GameClock; 2]>,
    pub(super) draw_offer: Option<Color>,
    pub(super) ending: Option<Outcome>,
    pub(super) revision: u64,
}

/// A move that was played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ply {
    /// Who played it.
    pub side: Color,
    /// Its number, which White's move shares with Black's answer.
    pub number: u32,
    /// The move in standard notation.
    pub san: String,
    /// What it did on the board.
    pub gesture: Gesture,
    pub(super) node: NodeId,
    opening: Option<String>,
}

impl LiveGame {
    /// A game that goes on from any moves that `rules` holds, with White's seat first.
    pub fn new(
        rules: &(impl Clone + Into<AnyGame>),
        seats: [Seat; 2],
        control: Option<TimeControl>,
    ) -> Self {
        let rules: AnyGame = rules.clone().into();
        let mut game = LiveGame::at_start_of(AnyTree::new(rules.start()), seats, control);
        for mv in rules.moves() {
            // A pass, which game records allow, cannot be played on from.
            if game.push(mv).is_err() {
                break;
            }
        }
        game
    }

    pub(super) fn at_start_of(
        record: AnyTree,
        seats: [Seat; 2],
        control: Option<TimeControl>,
    ) -> Self {
        let mut game = LiveGame {
            rules: AnyGame::new(record.start().clone()),
            record,
            plies: Vec::new(),
            seats,
            clocks: control.map(|control| [GameClock::new(control); 2]),
            draw_offer: None,
            ending: None,
            revision: 0,
        };
        game.consult_rules();
        game
    }

    /// The position and its history, as a player takes them.
    pub fn rules(&self) -> &AnyGame {
        &self.rules
    }

    /// The game as it stood after so many half-moves.
    pub fn rules_after(&self, plies: usize) -> AnyGame {
        let mut rules = self.rules.clone();
        rules.truncate(plies);
        rules
    }

    /// The moves so far.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.rules.turn()
    }

    /// Who plays a side.
    pub fn seat(&self, side: Color) -> &Seat {
        &self.seats[side.index()]
    }

    /// Gives a side to someone else.
    pub fn set_seat(&mut self, side: Color, seat: Seat) {
        self.seats[side.index()] = seat;
    }

    /// The side of the only person in the game, if there is just one.
    pub fn lone_person(&self) -> Option<Color> {
        let is_person = |side| self.seat(side).is_person();
        Color::ALL.into_iter().find(|&side| is_person(side) && !is_person(!side))
    }

    /// Whether the game goes on, and a person is to move.
    pub fn awaits_person(&self) -> bool {
        self.ending.is_none() && self.seat(self.turn()).is_person()
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Outcome> {
        self.ending
    }

    /// A number that grows with each move, take-back and ending, and so tells when to save.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The code and name of the last position that had one.
    pub fn opening(&self) -> Option<&str> {
        self.plies.iter().rev().find_map(|ply| ply.opening.as_deref())
    }

    /// What a side took in the first so many half-moves, the most valuable first.
    pub fn captured_by(&self, side: Color, plies: usize) -> Vec<&Kind> {
        let own = self.plies.iter().take(plies).filter(|ply| ply.side == side);
        let mut kinds: Vec<&Kind> = own.filter_map(|ply| ply.gesture.captured.as_ref()).collect();
        kinds.sort_by_key(|kind| (Reverse(kind.value), kind.letter));
        kinds
    }

    /// The time control, if there are clocks.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.clocks.map(|clocks| clocks[0].control())
    }

    /// A side's time, if there are clocks.
    pub fn time_left(&self, side: Color) -> Option<Duration> {
        self.clocks.map(|clocks| clocks[side.index()].left)
    }

    /// The side whose clock runs. None does until each side has made a move.
    pub fn running_clock(&self) -> Option<Color> {
        let runs = self.clocks.is_some() && self.ending.is_none() && self.plies.len() >= 2;
        runs.then(|| self.turn())
    }

    /// Lets time pass on the running clock, which may end the game. Time that is not told of, such
    /// as a pause, does not count.
    pub fn spend(&mut self, time: Duration) {
        let Some((side, clocks)) = self.running_clock().zip(self.clocks.as_mut()) else { return };
        clocks[side.index()].spend(time);
        if clocks[side.index()].left.is_zero() {
            self.end(self.rules.outcome_on_time(side).winner, Reason::Timeout);
        }
    }

    /// `limits`, with the clock of the side to move.
    pub fn limits(&self, limits: Limits<AnyMove>) -> Limits<AnyMove> {
        match self.clocks {
            Some(clocks) => clocks[self.turn().index()].limit(limits),
            None => limits,
        }
    }

    /// Plays a move for the side to move.
    ///
    /// # Errors
    /// If the game is over or the move is not legal; nothing changes then.
    pub fn play(&mut self, mv: AnyMove) -> Result<(), Fault> {
        self.require_going_on()?;
        let (side, was_running) = (self.turn(), self.running_clock().is_some());
        let node = self.push(mv)?;
        if let Some(clocks) = self.clocks.as_mut().filter(|_| was_running) {
            let clock = &mut clocks[side.index()];
            clock.press();
            let left = clock.left.as_millis() as u64;
            clock.left = Duration::from_millis(left);
            // Tenths of a second are all that anyone reads in a record.
            self.record.annotations_mut(node).clock =
                Some(Duration::from_millis(left.next_multiple_of(100)));
        }
        self.draw_offer.take_if(|offerer| *offerer != side);
        Ok(())
    }

    /// Plays a move that a person typed.
    ///
    /// # Errors
    /// If it is not one legal move, with the reason.
    pub fn play_text(&mut self, text: &str) -> Result<(), Fault> {
        self.require_going_on()?;
        self.play(self.rules.parse_move(text)?)
    }

    /// Plays an engine's move and keeps its score, by which it answers draw offers.
    ///
    /// # Errors
    /// If the game is over, or the decision holds no legal move.
    pub fn play_decision(&mut self, decision: &Decision<AnyMove>) -> Result<(), Fault> {
        let side = self.turn();
        self.play(decision.best_move().ok_or("no move was given")?)?;
        if decision.lines[0].depth > 0 {
            let node = self.last_node();
            self.record.annotations_mut(node).eval = after_move(decision.score(), side);
        }
        Ok(())
    }

    /// Makes a move without regard to clocks or an ending, as when a record is replayed.
    pub(super) fn push(&mut self, mv: AnyMove) -> Result<NodeId, Fault> {
        let parent = self.last_node();
        let node = (self.rules.legal_moves().contains(&mv))
            .then(|| self.record.child(parent, mv).or_else(|| self.record.add(parent, mv)))
            .flatten()
            .ok_or_else(|| format!("{} is not a legal move", self.rules.uci(mv)))?;
        let (side, number) = (self.turn(), self.rules.move_number());
        let (san, gesture) = (self.rules.san(mv), self.rules.gesture(mv));
        self.rules.play(mv)?;
        self.plies.push(Ply { side, number, san, gesture, node, opening: self.rules.opening() });
        self.consult_rules();
        Ok(node)
    }

    pub(super) fn last_node(&self) -> NodeId {
        self.plies.last().map_or(NodeId::ROOT, |ply| ply.node)
    }

    pub(super) fn consult_rules(&mut self) {
        self.ending = self.rules.outcome();
        self.revision += 1;
    }

    pub(super) fn end(&mut self, winner: Option<Color>, reason: Reason) {
        self.ending = Some(Outcome { winner, reason });
        self.draw_offer = None;
        self.revision += 1;
    }

    pub(super) fn require_going_on(&self) -> Result<(), Fault> {
        if self.ending.is_some() { Err("the game is over".into()) } else { Ok(()) }
    }
}
