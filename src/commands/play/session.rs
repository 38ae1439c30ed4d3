//! What the full screen and the dialogue share: a running game that is kept saved.

use anyhow::anyhow;
use tabiya_arena::Interrupt;
use tabiya_chess::Color;
use tabiya_fairy::AnyMove;
use tabiya_play::Fault;
use tabiya_play::live::{DrawOffer, Event, LiveGame, Referee};

use super::orders::Order;
use super::saving::Saver;
use super::words;

pub struct Session {
    pub referee: Referee,
    pub saver: Saver,
    /// The side at the bottom of the board.
    pub bottom: Color,
    /// Raised when a signal asks the program to end.
    pub interrupt: Interrupt,
}

impl Session {
    pub fn new(referee: Referee, saver: Saver, interrupt: Interrupt) -> Self {
        let bottom = referee.game().lone_person().unwrap_or(Color::White);
        Session { referee, saver, bottom, interrupt }
    }

    pub fn game(&self) -> &LiveGame {
        self.referee.game()
    }

    pub fn poll(&mut self) -> anyhow::Result<Option<Event<AnyMove>>> {
        self.referee.poll().map_err(|fault| anyhow!("{fault}"))
    }

    /// Saves any change. The game goes on after a failure, which is returned in words.
    pub fn save(&mut self) -> Option<String> {
        self.saver.keep_up(self.referee.game()).err().map(|error| format!("{error:#}"))
    }

    /// Fails unless a person may move now.
    pub fn require_turn(&self) -> Result<(), Fault> {
        match self.game().ending() {
            Some(_) => Err("the game is over".into()),
            None if self.game().awaits_person() => Ok(()),
            None => Err("it is not your move".into()),
        }
    }

    /// The side for which the person at the keyboard speaks.
    pub fn speaker(&self) -> Result<Color, Fault> {
        let game = self.game();
        if game.ending().is_some() {
            return Err("the game is over".into());
        }
        let to_move = game.awaits_person().then(|| game.turn());
        Ok(game.lone_person().or(to_move).ok_or("you are only watching")?)
    }

    /// Carries out an order, and says what came of it. Showing the board, help and leaving are the
    /// front end's own business.
    pub fn obey(&mut self, order: Order) -> Result<Option<String>, Fault> {
        let (game, referee) = (self.referee.game(), &self.referee);
        Ok(Some(match order {
            Order::Undo => self.undo()?,
            Order::Draw => return self.offer_draw(),
            Order::Resign => {
                let side = self.speaker()?;
                return self.referee.change(|game| game.resign(side)).map(|()| None);
            }
            Order::Hint => return self.referee.ask_advice().map(|()| None),
            Order::Flip => {
                self.bottom = !self.bottom;
                format!("{} is at the bottom.", self.bottom)
            }
            Order::Eval => {
                let is_on = !referee.is_analysing();
                self.referee.set_analysing(is_on);
                format!("The evaluation is {}.", if is_on { "on" } else { "off" })
            }
            Order::Pause => {
                let is_paused = !referee.is_paused();
                self.referee.set_paused(is_paused);
                if is_paused { "Paused." } else { "The game goes on." }.into()
            }
            Order::Pieces => Color::ALL.map(|side| words::pieces(game.rules(), side)).join(" "),
            Order::Moves => words::moves(game),
            Order::Legal => words::legal_moves(game.rules()),
            Order::Clock => words::clocks(game),
            Order::Fen => game.rules().fen(),
            Order::Board | Order::Help | Order::Quit => return Ok(None),
        }))
    }

    fn undo(&mut self) -> Result<String, Fault> {
        let moves: Vec<String> = self.game().plies().iter().map(|ply| ply.san.clone()).collect();
        let count = self.referee.change(LiveGame::undo)?;
        // Engines that play each other would repeat the move at once.
        self.referee.set_paused(self.speaker().is_err());
        Ok(match count {
            0 => "The game goes on.".into(),
            _ => format!("Took back {}.", moves[moves.len() - count..].join(" and ")),
        })
    }

    fn offer_draw(&mut self) -> Result<Option<String>, Fault> {
        let side = self.speaker()?;
        Ok(match self.referee.change(|game| game.offer_draw(side))? {
            DrawOffer::Accepted => None,
            DrawOffer::Declined => {
                Some(format!("{} declines the draw.", self.game().seat(!side).name))
            }
            DrawOffer::Open => Some(format!(
                "{side} offers a draw. After {side}'s move, {} may accept with draw.",
                !side
            )),
        })
    }
}
