//! Between the page's messages and the coach.

use tabiya_library::{Library, Query, coach};
use tabiya_play::Fault;
use tabiya_play::review::Review;

use super::library::game_id;
use super::review;
use crate::protocol::{Assessment, Coaching, Drill, Pupil};

pub fn coach(library: &mut Library, Pupil { player, games }: &Pupil) -> Result<Coaching, Fault> {
    let player = match player.trim() {
        "" => library.usual_player(&Query::default())?,
        name => Some(name.into()),
    };
    let query = Query { player, ..Query::default() };
    let (insights, puzzles) = match query.player {
        Some(_) => {
            (Some(library.insights(&query, *games, coach::NODES)?), library.puzzles(&query)?)
        }
        None => (None, Vec::new()),
    };
    Ok(Coaching {
        insights,
        puzzles,
        repertoires: library.repertoires(&query)?,
        nodes: coach::NODES as u32,
    })
}

pub fn assess(
    library: &mut Library,
    Assessment { game, findings }: &Assessment,
) -> Result<(), Fault> {
    let game = game_id(library, game)?;
    let subject = library.subject(game)?.ok_or("the game cannot be reviewed")?;
    Ok(library.assess(game, &Review::new(subject, &review::read(findings)?)?, coach::NODES)?)
}

pub fn drill(library: &mut Library, Drill { game, side, is_drilled }: &Drill) -> Result<(), Fault> {
    let game = game_id(library, game)?;
    Ok(library.set_repertoire(game, (*side).into(), *is_drilled)?)
}
