//! Saving a game as PGN, and resuming it.

use core::time::Duration;

use tabiya_chess::pgn::{GameResult, Tags};
use tabiya_chess::{Color, Reason};
use tabiya_fairy::AnyTree;
use tabiya_search::TimeControl;

use super::{Level, LiveGame, Occupant, Seat};
use crate::Fault;

/// The version of the tags by which a game is resumed. A file of a later one is refused.
const FORMAT_VERSION: u32 = 1;

const FORMAT: &str = "TabiyaFormat";
/// White's and Black's time in milliseconds, which may be less than after their last moves.
const CLOCKS: &str = "TabiyaClocks";
const TIME_FORFEIT: &str = "time forfeit";

impl LiveGame {
    /// The tags that are saved with the game, for a date or an event.
    pub fn tags_mut(&mut self) -> &mut Tags {
        self.record.tags_mut()
    }

    /// The game as PGN that any program reads, with the tags that [`resume`](Self::resume) needs.
    pub fn to_pgn(&self) -> String {
        self.to_tree().to_string()
    }

    /// What [`to_pgn`](Self::to_pgn) writes, as a tree.
    pub fn to_tree(&self) -> AnyTree {
        let mut record = self.record.clone();
        record.set_result(self.ending.map_or(GameResult::Unknown, GameResult::from));
        let tags = record.tags_mut();
        tags.set("TimeControl", self.time_control().map_or("-".into(), TimeControl::to_tag));
        tags.set(
            "Termination",
            match self.ending.map(|ending| ending.reason) {
                None => "unterminated",
                Some(Reason::Timeout) => TIME_FORFEIT,
                Some(_) => "normal",
            },
        );
        tags.set(FORMAT, FORMAT_VERSION);
        Color::ALL.into_iter().for_each(|side| write_seat(tags, side, self.seat(side)));
        if let Some(clocks) = self.clocks {
            let [white, black] = clocks.map(|clock| clock.left.as_millis());
            tags.set(CLOCKS, format_args!("{white} {black}"));
        }
        record
    }

    /// The game that [`to_pgn`](Self::to_pgn) wrote. Comments and tags added since are kept.
    ///
    /// # Errors
    /// If it was not saved so, is of a later format, or has a damaged tag.
    pub fn resume(record: AnyTree) -> Result<Self, Fault> {
        let (tags, result) = (record.tags().clone(), record.result());
        if tags.get(FORMAT).is_none() {
            return Err(format!("it was not saved by Tabiya: it has no {FORMAT} tag").into());
        }
        let version: u32 = read(&tags, FORMAT, |text| text.parse().ok())?;
        if version > FORMAT_VERSION {
            let known = format!("this version of Tabiya reads format {FORMAT_VERSION}");
            return Err(format!("it is saved in format {version}, and {known}").into());
        }
        let control = read(&tags, "TimeControl", |text| match text {
            "-" => Some(None),
            _ => TimeControl::from_seconds(text).map(Some),
        })?;
        let seats = [read_seat(&tags, Color::White)?, read_seat(&tags, Color::Black)?];
        let moves = record.moves_to(record.end());

        let mut game = LiveGame::at_start_of(record, seats, control);
        for mv in moves {
            game.push(mv)?;
        }
        if let Some([white, black]) = &mut game.clocks {
            [white.left, black.left] = read(&tags, CLOCKS, read_clocks)?;
        }
        if game.ending.is_none() {
            let timeout =
                (tags.get("Termination") == Some(TIME_FORFEIT)).then_some(Reason::Timeout);
            match result {
                GameResult::Win(side) => {
                    game.end(Some(side), timeout.unwrap_or(Reason::Resignation))
                }
                GameResult::Draw => game.end(None, timeout.unwrap_or(Reason::Agreement)),
                GameResult::Unknown => {}
            }
        }
        Ok(game)
    }
}

fn read<T>(tags: &Tags, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, Fault> {
    let text = tags.get(name).ok_or_else(|| format!("its {name} tag is missing"))?;
    parse(text).ok_or_else(|| format!("its {name} tag is damaged").into())
}

fn read_clocks(text: &str) -> Option<[Duration; 2]> {
    let time = |text: &str| text.parse().ok().map(Duration::from_millis);
    let (white, black) = text.split_once(' ')?;
    Some([time(white)?, time(black)?])
}

fn write_seat(tags: &mut Tags, side: Color, seat: &Seat) {
    tags.set(&side.to_string(), &seat.name);
    let occupant = match seat.occupant {
        Occupant::Person => "person".into(),
        Occupant::Tabiya(level) => format!("tabiya {level}"),
        Occupant::Outside(level) => format!("outside {level}"),
    };
    tags.set(&format!("Tabiya{side}"), occupant);
    match seat.occupant.level() {
        Some(Level::Elo(elo)) => tags.set(&format!("{side}Elo"), elo),
        _ => drop(tags.remove(&format!("{side}Elo"))),
    }
}

fn read_seat(tags: &Tags, side: Color) -> Result<Seat, Fault> {
    let occupant = read(tags, &format!("Tabiya{side}"), |text| match text.split_once(' ') {
        Some(("tabiya", level)) => level.parse().ok().map(Occupant::Tabiya),
        Some(("outside", level)) => level.parse().ok().map(Occupant::Outside),
        _ => (text == "person").then_some(Occupant::Person),
    })?;
    Ok(Seat::new(tags.get(&side.to_string()).unwrap_or("?"), occupant))
}
