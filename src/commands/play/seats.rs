//! Who plays each side, and starting the engines among them.

use anyhow::{anyhow, bail};
use tabiya_arena::{Engine, Host};
use tabiya_chess::Color;
use tabiya_play::live::{Level, LiveGame, Occupant, Seat};
use tabiya_play::{AnyGame, BuiltInEngine, Outside, Player};

use crate::usage::usage;

const USUAL_LEVEL: Level = Level::Elo(1200);

#[derive(Debug, clap::Args)]
pub struct Seats {
    /// The engine's rating, or max; two, such as 800,1600, are White's and Black's [default: 1200
    /// for Tabiya, max for another engine]
    #[arg(long, value_name = "ELO", value_delimiter = ',')]
    level: Vec<Level>,
    /// The side that you play [default: white]
    #[arg(long, alias = "colour", ignore_case = true, conflicts_with_all = ["white", "black"])]
    color: Option<Sides>,
    /// Play against this UCI engine instead of Tabiya
    #[arg(long, value_name = "CMD", conflicts_with_all = ["white", "black"])]
    engine: Option<String>,
    /// Who plays White: person, tabiya, or a UCI engine's command
    #[arg(long, value_name = "WHO")]
    white: Option<String>,
    /// Who plays Black
    #[arg(long, value_name = "WHO")]
    black: Option<String>,
    /// Your name, on the screen and in the saved game
    #[arg(long)]
    name: Option<String>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Sides {
    White,
    Black,
    Random,
    Both,
    None,
}

#[derive(Clone, Copy, PartialEq)]
enum Who<'a> {
    Person,
    Tabiya,
    Command(&'a str),
}

impl Who<'_> {
    fn read(text: &str) -> Who<'_> {
        match &*text.to_ascii_lowercase() {
            "person" | "human" => Who::Person,
            "tabiya" => Who::Tabiya,
            _ => Who::Command(text),
        }
    }
}

type Engines = [Option<Box<dyn Player<AnyGame>>>; 2];

impl Seats {
    /// Fills the game's seats, and starts its engines. A resumed game keeps what no flag changes.
    pub fn fill(
        &self,
        game: &mut LiveGame,
        is_resumed: bool,
        seed: u32,
    ) -> anyhow::Result<Engines> {
        if self.level.len() > 2 {
            return Err(usage("--level takes one level, or White's and Black's").into());
        }
        let both = if is_resumed { self.saved(game)? } else { self.chosen(seed) };
        let mut engines = [None, None];
        for (side, who) in Color::ALL.into_iter().zip(both) {
            let old = is_resumed.then(|| game.seat(side).clone());
            let given = self.level.get(side.index()).or(self.level.first()).copied();
            let occupant = match (who, old.as_ref().map(|seat| seat.occupant)) {
                (Who::Person, _) => Occupant::Person,
                (Who::Tabiya, Some(Occupant::Tabiya(old))) => {
                    Occupant::Tabiya(given.unwrap_or(old))
                }
                (Who::Tabiya, _) => Occupant::Tabiya(given.unwrap_or(USUAL_LEVEL)),
                (_, Some(Occupant::Outside(old))) => Occupant::Outside(given.unwrap_or(old)),
                _ => Occupant::Outside(given.unwrap_or(Level::Max)),
            };
            let engine = occupant.level().map(|level| start(who, level, game, seed)).transpose()?;
            let name = match (&engine, old.filter(Seat::is_person)) {
                (Some(engine), _) => engine.name(),
                (None, old) if both == [Who::Person; 2] => {
                    let given = self.name.clone().filter(|_| side == Color::White);
                    let usual = format!("Player {}", side.index() + 1);
                    given.or(old.map(|seat| seat.name)).unwrap_or(usual)
                }
                (None, old) => self.name.clone().or(old.map(|it| it.name)).unwrap_or("You".into()),
            };
            game.set_seat(side, Seat::new(name, occupant));
            engines[side.index()] = engine;
        }
        Ok(engines)
    }

    fn named(&self) -> [Option<Who<'_>>; 2] {
        [&self.white, &self.black].map(|text| text.as_deref().map(Who::read))
    }

    fn chosen(&self, seed: u32) -> [Who<'_>; 2] {
        let engine = self.engine.as_deref().map_or(Who::Tabiya, Who::read);
        let opponent = |who| if who == Who::Person { Who::Tabiya } else { Who::Person };
        // Not the seed's last bit, which also takes part in choosing a Chess960 position.
        let is_lucky = seed.count_ones().is_multiple_of(2);
        match (self.named(), self.color.unwrap_or(Sides::White)) {
            ([Some(white), Some(black)], _) => [white, black],
            ([Some(white), None], _) => [white, opponent(white)],
            ([None, Some(black)], _) => [opponent(black), black],
            (_, Sides::Both) => [Who::Person; 2],
            (_, Sides::None) => [engine; 2],
            (_, Sides::Black) => [engine, Who::Person],
            (_, Sides::Random) if is_lucky => [engine, Who::Person],
            (_, Sides::White | Sides::Random) => [Who::Person, engine],
        }
    }

    fn saved(&self, game: &LiveGame) -> anyhow::Result<[Who<'_>; 2]> {
        let has_outside = Color::ALL.into_iter().any(|side| is_outside(game, side));
        let engine = self.engine.as_deref().map(Who::read);
        let who = |side: Color| {
            let seat = game.seat(side);
            Ok(match (self.named()[side.index()], engine) {
                (Some(who), _) => who,
                _ if seat.is_person() => Who::Person,
                (_, Some(engine)) if is_outside(game, side) || !has_outside => engine,
                _ if is_outside(game, side) => bail!(
                    "{side} was played by {}, and a saved game never starts a program; add{}",
                    seat.name,
                    flags_to_resume(game)
                ),
                _ => Who::Tabiya,
            })
        };
        Ok([who(Color::White)?, who(Color::Black)?])
    }
}

fn is_outside(game: &LiveGame, side: Color) -> bool {
    matches!(game.seat(side).occupant, Occupant::Outside(_))
}

/// What must be added to `--resume`, to name the game's outside engines again.
pub fn flags_to_resume(game: &LiveGame) -> &'static str {
    match Color::ALL.map(|side| is_outside(game, side)) {
        [false, false] => "",
        [true, true] => " --white CMD --black CMD",
        _ => " --engine CMD",
    }
}

fn start(
    who: Who<'_>,
    level: Level,
    game: &LiveGame,
    seed: u32,
) -> anyhow::Result<Box<dyn Player<AnyGame>>> {
    let mut player: Box<dyn Player<AnyGame>> = match who {
        Who::Command(text) => {
            let command = Host::default().command(&Engine::new(text))?;
            let started = Outside::start(command, game.rules());
            Box::new(started.map_err(|fault| anyhow!("engine {text:?} {fault}"))?)
        }
        _ => Box::new(BuiltInEngine::new(seed)?),
    };
    let applied = level.apply(&mut *player);
    applied.map_err(|fault| anyhow!("{} cannot play at level {level}: {fault}", player.name()))?;
    player.new_game();
    player.fault().map_or(Ok(()), |fault| Err(anyhow!("{}: {fault}", player.name())))?;
    Ok(player)
}
