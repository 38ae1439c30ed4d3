//! Games in progress. Each request resumes one from its PGN, and each answer saves it again.

use std::collections::BTreeMap;
use std::time::Duration;

use tabiya_chess::Color;
use tabiya_chess::pgn::RawGame;
use tabiya_fairy::AnyGame;
use tabiya_play::live::{self, Level, LiveGame, Occupant};
use tabiya_play::tabletop::{Cell, Tabletop};
use tabiya_play::{Fault, checked_rating};
use tabiya_search::{Decision, Limits};

use super::record::{self, duration, milliseconds};
use super::scene;
use crate::engine::{LazyEngine, SearchSettings};
use crate::protocol::{
    Action, BySide, Challenge, GameState, Player, Prompt, SavedGame, Score, Seat, Thought, Turn,
};
use crate::{Rulebook, Surroundings};

/// The most that the engine keeps a person waiting, without a clock and with one.
const PATIENCE: [Duration; 2] = [Duration::from_millis(1_500), Duration::from_secs(8)];

pub fn begin(rulebook: &mut Rulebook, challenge: &Challenge) -> Result<GameState, Fault> {
    let Challenge { rules, players, seed, .. } = challenge;
    let variant = rulebook.variant(rules)?;
    let start = match &challenge.fen {
        Some(fen) => variant.set_up(Some(fen))?.0,
        None => variant.new_game(*seed),
    };
    let seats = [seat(&players.white)?, seat(&players.black)?];
    let clock = challenge.clock.as_deref().map(live::read_time_control).transpose()?;
    let mut game = LiveGame::new(&start, seats, clock);
    if let Some(ending) = game.ending() {
        return Err(format!("there is nothing to play for: {ending}").into());
    }
    game.tags_mut().set("Event", "Casual game");
    game.tags_mut().set("Date", &challenge.date);
    Ok(describe(&game))
}

pub fn act(
    rulebook: &mut Rulebook,
    Turn { game: saved, action }: &Turn,
) -> Result<GameState, Fault> {
    let mut game = resume(rulebook, saved)?;
    // A flag that has just fallen comes before anything else.
    let was_going_on = game.ending().is_none();
    game.spend(duration(saved.spent));
    if game.ending().is_none() || !was_going_on {
        apply(&mut game, action)?;
    }
    Ok(describe(&game))
}

pub fn think(
    rulebook: &mut Rulebook,
    engine: &mut LazyEngine,
    Prompt { game: saved, seed }: &Prompt,
    surroundings: &Surroundings<'_>,
) -> Result<Thought, Fault> {
    let mut game = resume(rulebook, saved)?;
    game.spend(duration(saved.spent));
    choose(&game, engine, *seed, surroundings)
}

fn resume(rulebook: &mut Rulebook, saved: &SavedGame) -> Result<LiveGame, Fault> {
    LiveGame::resume(rulebook.variant(&saved.rules)?.read_pgn(&RawGame::only(&saved.pgn)?)?)
}

fn apply(game: &mut LiveGame, action: &Action) -> Result<(), Fault> {
    match action {
        Action::Wait => Ok(()),
        Action::Move { uci } => game.play(game.rules().parse_uci(uci)?),
        Action::Decide { thought } => {
            let mut decision = Decision::from(game.rules().parse_uci(&thought.uci)?);
            let line = &mut decision.lines[0];
            (line.score, line.depth) = (thought.score.for_mover(game.turn()), 1);
            game.play_decision(&decision)
        }
        Action::Undo => game.undo().map(drop),
        Action::Resign { side } => game.resign((*side).into()),
        Action::OfferDraw { side } => game.offer_draw((*side).into()).map(drop),
    }
}

fn choose(
    game: &LiveGame,
    engine: &mut LazyEngine,
    seed: u32,
    surroundings: &Surroundings<'_>,
) -> Result<Thought, Fault> {
    let level = game.seat(game.turn()).occupant.level().ok_or("it is not an engine's turn")?;
    let settings =
        SearchSettings { lines: 1, threads: surroundings.threads, level: rating(level), seed };
    let limits =
        game.limits(Limits::move_time(PATIENCE[usize::from(game.time_control().is_some())]));
    let decision = engine.with(&settings)?.choose(game.rules(), &limits, surroundings.control());
    let mv = decision.best_move().ok_or("the game is over")?;
    Ok(Thought {
        uci: game.rules().uci(mv),
        score: Score::of(game.turn(), decision.score()),
        milliseconds: milliseconds(game.thinking_time()),
    })
}

fn seat(player: &Player) -> Result<live::Seat, Fault> {
    let level = match *player {
        Player::Person => return Ok(live::Seat::new("You", Occupant::Person)),
        Player::Engine { level: None } => Level::Max,
        Player::Engine { level: Some(rating) } => {
            checked_rating(rating.into(), tabiya_engine::Level::RATINGS)?;
            Level::Elo(rating)
        }
    };
    Ok(live::Seat::new("Tabiya", Occupant::Tabiya(level)))
}

fn rating(level: Level) -> Option<u16> {
    if let Level::Elo(rating) = level { Some(rating) } else { None }
}

fn describe(game: &LiveGame) -> GameState {
    let mut scene = scene::describe(game.rules());
    scene.ending = game.ending().map(scene::ending);
    let seat = |side: Color| Seat {
        name: game.seat(side).name.clone(),
        player: (game.seat(side).occupant.level())
            .map_or(Player::Person, |level| Player::Engine { level: rating(level) }),
        clock: game.time_left(side).map(milliseconds),
    };
    let saved = game.to_tree();
    GameState {
        pgn: saved.to_string(),
        record: record::describe(&saved),
        scene,
        seats: BySide::new(seat),
        running_clock: game.running_clock().map(Into::into),
        premoves: premoves(game.rules()),
    }
}

fn premoves(game: &AnyGame) -> BTreeMap<String, Vec<String>> {
    let (diagram, side) = (game.diagram(), !game.turn());
    let on_board = diagram.pieces.iter().filter(|(_, figure)| figure.color == side);
    let on_board = on_board.map(|&(cell, _)| (cell.to_string(), game.reach(cell)));
    let in_hand =
        diagram.hand(side).map(|kind| (scene::place_in_hand(kind), game.drop_reach(kind.letter)));
    let names = |cells: Vec<Cell>| cells.iter().map(Cell::to_string).collect();
    on_board.chain(in_hand).map(|(from, cells)| (from, names(cells))).collect()
}
