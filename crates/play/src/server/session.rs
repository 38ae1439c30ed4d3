//! The commands that are obeyed while nothing is running.

use std::fmt::Display;
use std::io::{self, Write};
use std::marker::PhantomData;

use tabiya_fairy::{AnyGame, AnyVariant};
use tabiya_uci::{Command, Go, OptionSpec, OptionValue, Reply};

use super::job::Work;
use super::translate::{self, Board};
use crate::engines::{VARIANT, VARIANT_PATH};
use crate::{Fault, Player, Rules};

const CHESS960: &str = "UCI_Chess960";
/// Only tells the GUI that `go ponder` is understood.
const PONDER: &str = "Ponder";

pub struct Session<R, W> {
    output: W,
    /// None after a refused position, so that an earlier one is never searched in its place.
    game: Option<AnyGame>,
    is_chess960: bool,
    /// The FEN and moves of the last `position`, to be read again if the rules change. None
    /// if that line could not be read at all.
    described: Option<(Option<String>, Vec<String>)>,
    rules: PhantomData<R>,
}

impl<R: Rules, W: Write> Session<R, W> {
    pub fn new(player: &impl Player<R>, output: W) -> Self {
        Session {
            output,
            game: player.variant().ok().map(|variant| variant.start()),
            rules: PhantomData,
            is_chess960: false,
            described: Some((None, Vec::new())),
        }
    }

    /// Writes a whole line in one piece.
    pub fn send(&mut self, line: impl Display) -> io::Result<()> {
        self.output.write_all(format!("{line}\n").as_bytes())?;
        self.output.flush()
    }

    pub fn refuse(&mut self, reason: &dyn Display, was_position: bool) -> io::Result<()> {
        if was_position {
            (self.game, self.described) = (None, None);
        }
        self.send(Reply::message(format_args!("error: {reason}")))
    }

    /// Obeys a command, or returns the work that it asks for.
    pub fn obey(
        &mut self,
        player: &mut impl Player<R>,
        command: Command,
    ) -> io::Result<Option<Work>> {
        self.pass_on_warnings(player)?;
        match (command, &self.game) {
            (Command::Uci, _) => self.introduce(player)?,
            (Command::IsReady, _) => self.send(Reply::ReadyOk)?,
            (Command::NewGame, _) => player.new_game(),
            (Command::SetOption { name, value }, _) => {
                if let Err(fault) = self.set_option(player, &name, value.as_deref().unwrap_or("")) {
                    self.refuse(&format_args!("{fault}; nothing was changed"), false)?;
                }
                self.pass_on_warnings(player)?;
            }
            (Command::Position { fen, moves }, _) => {
                self.described = Some((fen, moves));
                self.set_position(player)?;
            }
            (Command::Go(go), _) => return self.prepare_search(&go).map(Some),
            (Command::Perft(depth), Some(game)) => {
                return Ok(Some(Work::Count { board: self.board(game), depth }));
            }
            (Command::Draw, Some(game)) => self.send(game.position())?,
            (Command::Perft(_) | Command::Draw, None) => self.refuse(&NO_POSITION, false)?,
            _ => {}
        }
        Ok(None)
    }

    fn introduce(&mut self, player: &impl Player<R>) -> io::Result<()> {
        self.send(Reply::Name(player.name()))?;
        self.send(Reply::Author(player.author()))?;
        all_options(player).into_iter().try_for_each(|option| self.send(Reply::Option(option)))?;
        self.send(Reply::UciOk)
    }

    fn set_option(
        &mut self,
        player: &mut impl Player<R>,
        name: &str,
        text: &str,
    ) -> Result<(), Fault> {
        let option = all_options(player).into_iter().find(|option| option.is_named(name));
        let option = option.ok_or_else(|| format!("there is no option \"{name:.80}\""))?;
        let is_variant = option.name == VARIANT;
        let value = if is_variant { OptionValue::Text(text.into()) } else { option.read(text)? };
        match (&*option.name, value) {
            (CHESS960, value) => {
                self.is_chess960 = value == OptionValue::Check(true);
                if self.game.is_some() {
                    self.set_position(player)?;
                }
            }
            (PONDER, _) => {}
            (name @ (VARIANT | VARIANT_PATH), value) => {
                player.set_option(name, value)?;
                // It is no fault that the last game's position does not fit the next game's rules.
                self.game = self.read_position(player).ok().map(|(game, _)| game);
            }
            (name, value) => player.set_option(name, value)?,
        }
        Ok(())
    }

    fn read_position(&self, player: &impl Player<R>) -> Result<(AnyGame, Vec<String>), Fault> {
        let (fen, moves) = self.described.as_ref().ok_or(NO_POSITION)?;
        let variant = match player.variant()? {
            AnyVariant::Chess(_) if self.is_chess960 => AnyVariant::CHESS960,
            variant => variant,
        };
        let (mut game, repairs) = variant.set_up(fen.as_deref())?;
        for (index, text) in moves.iter().enumerate() {
            game.play_uci(text).map_err(|fault| format!("half-move {}: {fault}", index + 1))?;
        }
        Ok((game, repairs))
    }

    fn set_position(&mut self, player: &impl Player<R>) -> io::Result<()> {
        match self.read_position(player) {
            Ok((game, repairs)) => {
                self.game = Some(game);
                repairs.iter().try_for_each(|repair| self.warn(repair))
            }
            Err(fault) => {
                self.game = None;
                self.refuse(&format_args!("position refused: {fault}"), false)
            }
        }
    }

    fn pass_on_warnings(&mut self, player: &mut impl Player<R>) -> io::Result<()> {
        player.take_warnings().iter().try_for_each(|warning| self.warn(warning))
    }

    fn board(&self, game: &AnyGame) -> Board {
        Board { game: game.clone(), is_chess960: self.is_chess960 }
    }

    fn warn(&mut self, warning: &dyn Display) -> io::Result<()> {
        self.send(Reply::message(format_args!("warning: {warning}")))
    }

    fn prepare_search(&mut self, go: &Go) -> io::Result<Work> {
        let game = self.game.clone();
        let mut limits = Default::default();
        if let Some(game) = &game {
            limits = translate::limits(go, game.turn());
            if limits.is_unbounded() && !go.infinite && !go.ponder {
                self.warn(&"go has no usable limit, so the search runs until stop")?;
            }
            for text in &go.search_moves {
                match game.parse_uci(text) {
                    Ok(mv) => limits.moves.push(mv),
                    Err(fault) => self.warn(&format_args!("searchmoves: {fault}"))?,
                }
            }
        } else {
            self.refuse(&NO_POSITION, false)?;
        }
        let board = game.map(|game| self.board(&game));
        Ok(Work::Search { board, limits, is_infinite: go.infinite, is_pondering: go.ponder })
    }
}

const NO_POSITION: &str = "there is no position, because the last one was refused";

fn all_options<R: Rules>(player: &impl Player<R>) -> Vec<OptionSpec> {
    let mut options = player.options();
    options.extend([OptionSpec::check(PONDER, false), OptionSpec::check(CHESS960, false)]);
    options
}
