//! Games in progress. Each request resumes one from its PGN, and each answer saves it again.

use std::time::Duration;

use tabiya_chess::{Color, Position};
use tabiya_play::Fault;
use tabiya_play::live::{self, Level, LiveGame, Occupant};
use tabiya_play::tabletop::Cell;
use tabiya_search::{Decision, Limits};

use super::record::{self, duration, milliseconds};
use super::scene;
use crate::dialect::{Dialect, Engines, Manner, no_level};
use crate::protocol::{
    Action, BySide, Challenge, Ending, Player, Prompt, SavedGame, Score, Seat, Table, Thought, Turn,
};
use crate::rulebook::{CHESS960, only_game};
use crate::{Rulebook, Surroundings, with_game};

const CHESS960_POSITIONS: u32 = 960;
/// The most that the engine keeps a person waiting, without a clock and with one.
const PATIENCE: [Duration; 2] = [Duration::from_millis(1_500), Duration::from_secs(8)];

pub fn begin(rulebook: &mut Rulebook, challenge: &Challenge) -> Result<Table, Fault> {
    let Challenge { rules, players, seed, .. } = challenge;
    let is_chess960 = rules.variant == CHESS960 && rules.definitions.is_none();
    let shuffled = Position::chess960(seed % CHESS960_POSITIONS).filter(|_| is_chess960);
    let fen = challenge.fen.clone().or(shuffled.map(|position| position.fen()));
    let seats = [seat(&players.white)?, seat(&players.black)?];
    let clock = challenge.clock.as_deref().map(str::parse).transpose()?;
    with_game!(rulebook.start(rules, fen.as_deref())?.0, start => {
        let mut game = LiveGame::new(&start, seats, clock);
        if let Some(ending) = game.ending() {
            return Err(format!("there is nothing to play for: {ending}").into());
        }
        game.tags_mut().set("Event", "Casual game");
        game.tags_mut().set("Date", &challenge.date);
        Ok(describe(&game))
    })
}

pub fn act(rulebook: &mut Rulebook, Turn { game: saved, action }: &Turn) -> Result<Table, Fault> {
    with_game!(start_of(rulebook, saved)?, start => {
        let mut game = resume(&start, saved)?;
        // A flag that has just fallen comes before anything else.
        let was_going_on = game.ending().is_none();
        game.spend(duration(saved.spent));
        if game.ending().is_none() || !was_going_on {
            apply(&mut game, action)?;
        }
        Ok(describe(&game))
    })
}

pub fn think(
    rulebook: &mut Rulebook,
    engines: &mut Engines,
    Prompt { game: saved, seed }: &Prompt,
    surroundings: &Surroundings<'_>,
) -> Result<Thought, Fault> {
    with_game!(start_of(rulebook, saved)?, start => {
        let mut game = resume(&start, saved)?;
        game.spend(duration(saved.spent));
        choose(&game, engines, *seed, surroundings)
    })
}

fn start_of(rulebook: &mut Rulebook, saved: &SavedGame) -> Result<crate::AnyGame, Fault> {
    Ok(rulebook.start(&saved.rules, only_game(&saved.pgn)?.tag("FEN").as_deref())?.0)
}

fn resume<R: Dialect>(start: &R, saved: &SavedGame) -> Result<LiveGame<R>, Fault> {
    LiveGame::resume(only_game(&saved.pgn)?.tree_from(start.board().clone())?)
}

fn apply<R: Dialect>(game: &mut LiveGame<R>, action: &Action) -> Result<(), Fault> {
    match action {
        Action::Wait => Ok(()),
        Action::Move { uci } => game.play(game.rules().read_move(uci)?),
        Action::Decide { thought } => {
            let mut decision = Decision::from(game.rules().read_move(&thought.uci)?);
            let line = &mut decision.lines[0];
            (line.score, line.depth) = (thought.score.for_mover(game.turn()), 1);
            game.play_decision(&decision)
        }
        Action::Undo => game.undo().map(drop),
        Action::Resign { side } => game.resign((*side).into()),
        Action::OfferDraw { side } => game.offer_draw((*side).into()).map(drop),
    }
}

fn choose<R: Dialect>(
    game: &LiveGame<R>,
    engines: &mut Engines,
    seed: u32,
    surroundings: &Surroundings<'_>,
) -> Result<Thought, Fault> {
    let level = game.seat(game.turn()).occupant.level().ok_or("it is not an engine's turn")?;
    let manner = Manner { lines: 1, threads: surroundings.threads, level: rating(level), seed };
    let limits =
        game.limits(Limits::move_time(PATIENCE[usize::from(game.time_control().is_some())]));
    let decision = game.rules().search(engines, &manner, &limits, surroundings.control())?;
    let mv = decision.best_move().ok_or("the game is over")?;
    Ok(Thought {
        uci: game.rules().write_move(mv),
        score: Score::of(game.turn(), decision.score()),
    })
}

fn seat(player: &Player) -> Result<live::Seat, Fault> {
    let level = match *player {
        Player::Person => return Ok(live::Seat::new("You", Occupant::Person)),
        Player::Engine { level: None } => Level::Max,
        Player::Engine { level: Some(rating) } => {
            tabiya_engine::Level::new(rating.into()).ok_or_else(|| no_level(rating))?;
            Level::Elo(rating)
        }
    };
    Ok(live::Seat::new("Tabiya", Occupant::Tabiya(level)))
}

fn rating(level: Level) -> Option<u16> {
    if let Level::Elo(rating) = level { Some(rating) } else { None }
}

fn describe<R: Dialect>(game: &LiveGame<R>) -> Table {
    let (position, mut scene) = (game.rules(), scene::describe(game.rules()));
    scene.ending = game
        .ending()
        .map(|ending| Ending { winner: ending.winner.map(Into::into), text: ending.to_string() });
    let waiting = position.diagram().pieces.into_iter().filter(|(_, it)| it.color != game.turn());
    let names = |cells: Vec<Cell>| cells.iter().map(Cell::to_string).collect();
    let seat = |side: Color| Seat {
        name: game.seat(side).name.clone(),
        player: (game.seat(side).occupant.level())
            .map_or(Player::Person, |level| Player::Engine { level: rating(level) }),
        clock: game.time_left(side).map(milliseconds),
    };
    let saved = game.to_tree();
    Table {
        pgn: saved.to_string(),
        record: record::describe::<R>(&saved),
        scene,
        seats: BySide::new(seat),
        running_clock: game.running_clock().map(Into::into),
        premoves: waiting
            .map(|(cell, _)| (cell.to_string(), names(position.reach(cell))))
            .collect(),
    }
}
