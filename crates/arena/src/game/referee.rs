//! The game loop.

use std::time::{Duration, SystemTime};

use tabiya_chess::Color;
use tabiya_search::GameClock;
use tabiya_uci::client::{Answer, Client};
use tabiya_uci::{Bound, Go, Score};

use super::adjudicator::Adjudicator;
use super::clock;
use super::seat::Seat;
use super::{Board, Fault};
use crate::{Ending, Engine, Error, Game, Host, Turn, Unit, Verdict};

/// Plays a game between two engines that are ready, White first. Also tells of each whether it is
/// fit for another.
pub fn play(
    host: &Host,
    unit: &Unit,
    engines: [&Engine; 2],
    [white, black]: [&mut Client; 2],
) -> Result<(Game, [bool; 2]), Error> {
    let started = SystemTime::now();
    let mut referee = Referee {
        board: Board::new(&unit.rules, &unit.opening)?,
        seats: [Seat::new(engines[0], white), Seat::new(engines[1], black)],
        clocks: engines.map(|engine| engine.limits.time.map(clock::start)),
        adjudicator: Adjudicator::new(unit, host)?,
        turns: Vec::new(),
    };
    let mut verdict = referee.board.verdict();
    let verdict = loop {
        match verdict {
            Some(verdict) => break verdict,
            None => verdict = referee.play_turn()?,
        }
    };
    let fit = Color::ALL.map(|color| {
        verdict.culprit != Some(color) && referee.seats[color.index()].stop_pondering().is_ok()
    });
    Ok((Game { players: names(engines), turns: referee.turns, verdict, started }, fit))
}

/// The game of an engine that did not get ready for it.
pub fn forfeit(
    unit: &Unit,
    engines: [&Engine; 2],
    culprit: Color,
    fault: Fault,
) -> Result<Game, Error> {
    let verdict = penalty(&Board::new(&unit.rules, &unit.opening)?, culprit, fault);
    Ok(Game { players: names(engines), turns: Vec::new(), verdict, started: SystemTime::now() })
}

fn names(engines: [&Engine; 2]) -> [String; 2] {
    engines.map(|engine| engine.label().into())
}

struct Referee<'a> {
    board: Board,
    seats: [Seat<'a>; 2],
    clocks: [Option<GameClock>; 2],
    adjudicator: Adjudicator,
    turns: Vec<Turn>,
}

impl Referee<'_> {
    /// Plays one move, and gives the verdict if the game ends with it.
    fn play_turn(&mut self) -> Result<Option<Verdict>, Error> {
        let color = self.board.game.turn();
        let side = color.index();
        let go = self.orders(color);
        let answer =
            self.seats[side].ask(&self.board, go, self.clocks[side].map(|clock| clock.left))?;
        let answer = match answer.and_then(|answer| self.make_move(answer)) {
            Ok(answer) => answer,
            Err(fault) => return Ok(Some(penalty(&self.board, color, fault))),
        };
        if let Some(clock) = &mut self.clocks[side] {
            clock.spend(answer.elapsed);
            clock.press();
        }
        let turn = self.describe(color, &answer);
        let bound = answer.info.bound.map(|bound| match (bound, self.is_reversed(color)) {
            (Bound::Lower, false) | (Bound::Upper, true) => Bound::Lower,
            _ => Bound::Upper,
        });
        let verdict =
            self.board.verdict().or_else(|| self.adjudicator.judge(&self.board, &turn, bound));
        self.turns.push(turn);

        if let Some(expected) = answer.ponder
            && self.seats[side].engine.ponder
            && verdict.is_none()
        {
            let go = self.orders(color);
            self.seats[side].ponder(&mut self.board, &expected, go);
        }
        Ok(verdict)
    }

    fn orders(&self, color: Color) -> Go {
        clock::go(self.clocks, color, &self.seats[color.index()].engine.limits)
    }

    fn make_move(&mut self, answer: Answer) -> Result<Answer, Fault> {
        let deed = match answer.best.as_deref().map(|text| self.board.play(text)) {
            Some(Ok(())) => return Ok(answer),
            Some(Err(problem)) => format!("made an illegal move: {problem}"),
            None => "gave no move, though it had one".into(),
        };
        Err(Fault { ending: Ending::IllegalMove, deed })
    }

    /// Whether an engine gives scores from its opponent's side.
    fn is_reversed(&self, color: Color) -> bool {
        self.seats[color.index()].engine.scores_for_white && color == Color::Black
    }

    /// The record of the move that `color` has just made.
    fn describe(&self, color: Color, answer: &Answer) -> Turn {
        let info = &answer.info;
        let sign = if self.is_reversed(color) { -1 } else { 1 };
        let (centipawns, mate) = match info.score {
            Some(Score::Centipawns(value)) => (Some(sign * value), None),
            Some(Score::Mate(moves)) => (None, Some(sign * moves)),
            None => (None, None),
        };
        Turn {
            uci: self.board.moves().last().cloned().unwrap_or_default(),
            elapsed: answer.elapsed,
            time_left: self.clocks[color.index()].map(|clock| clock.left),
            centipawns,
            mate,
            depth: info.depth,
            selective_depth: info.selective_depth,
            nodes: info.nodes,
            nodes_per_second: info.nodes_per_second,
            hash_full: info.hash_full,
            tablebase_hits: info.tablebase_hits,
            reported_time: info.time.map(Duration::from_millis),
        }
    }
}

fn penalty(board: &Board, culprit: Color, Fault { ending, deed }: Fault) -> Verdict {
    let is_flag_fall = matches!(ending, Ending::TimeForfeit | Ending::Hang);
    let winner = Some(!culprit).filter(|&other| !is_flag_fall || board.game.can_win(other));
    let reason = match winner {
        Some(_) => format!("{culprit} loses by {ending}: it {deed}"),
        None => format!("Draw, as {} cannot mate: {culprit} {deed}", !culprit),
    };
    Verdict { winner, ending, culprit: Some(culprit), reason }
}
