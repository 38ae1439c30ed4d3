//! Describing positions and moves.

use std::cmp::Reverse;

use tabiya_chess::pgn::Board;
use tabiya_play::Fault;
use tabiya_play::tabletop::{self, Cell, Tabletop};

use crate::dialect::Dialect;
use crate::protocol::{BySide, Choice, Ending, Piece, Place, Scene, Standing, Step, TypedMove};
use crate::{Rulebook, with_game};

const PASS: &str = "0000";

pub fn look(rulebook: &mut Rulebook, place: &Place) -> Result<Scene, Fault> {
    let (game, repairs) = rulebook.game_at(place)?;
    Ok(Scene { repairs, ..with_game!(game, game => describe(&game)) })
}

pub fn replay(rulebook: &mut Rulebook, place: &Place) -> Result<Vec<Step>, Fault> {
    fn played<R: Tabletop>(game: &R, start: &R::Board) -> Vec<Step> {
        steps::<R>(start, &game.history().1)
    }
    Ok(with_game!(rulebook.game_at(place)?.0, game => played(&game, game.start())))
}

pub fn understand(rulebook: &mut Rulebook, typed: &TypedMove) -> Result<Choice, Fault> {
    with_game!(rulebook.game_at(&typed.place)?.0, game => {
        Ok(choice(&game, game.understand(typed.text.trim())?))
    })
}

pub fn describe<R: Dialect>(game: &R) -> Scene {
    let (diagram, mut past) = (game.diagram(), Past::of(game));
    let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect();
    let pieces = diagram.pieces.iter().cloned().map(|(cell, figure)| Piece {
        square: cell.to_string(),
        side: figure.color.into(),
        kind: figure.kind.into(),
    });
    let mut moves = game.legal_moves();
    moves.sort_by_cached_key(|&mv| game.gesture(mv).promotion.map(by_worth));
    Scene {
        fen: game.fen(),
        files: diagram.files,
        ranks: diagram.ranks,
        kinds: game.kinds().into_iter().map(Into::into).collect(),
        pieces: pieces.collect(),
        checked: names(&diagram.checked),
        goals: names(&diagram.goals),
        turn: game.turn().into(),
        number: game.board().move_number(),
        choices: moves.into_iter().map(|mv| choice(game, mv)).collect(),
        ending: game.conclusion().map(|(winner, cause)| Ending {
            winner: winner.map(Into::into),
            text: winner.map_or(format!("Draw by {cause}"), |it| format!("{it} wins by {cause}")),
        }),
        standings: BySide::new(|side| Standing {
            captured: past.captured[side.index()].drain(..).map(Into::into).collect(),
            lead: diagram.lead(side),
            note: game.note(side),
        }),
        last: past.last,
        opening: game.latest_opening(),
        repairs: Vec::new(),
    }
}

/// What only the moves so far can tell.
#[derive(Default)]
struct Past {
    last: Option<Choice>,
    captured: [Vec<tabletop::Kind>; 2],
}

impl Past {
    fn of<R: Tabletop>(game: &R) -> Past {
        let (mut past, mut game) = (Past::default(), game.clone());
        for (back, mv) in game.history().1.into_iter().rev().enumerate() {
            game.retreat();
            if game.write_move(mv) == PASS {
                continue;
            }
            past.captured[game.turn().index()].extend(game.gesture(mv).captured);
            if back == 0 {
                past.last = Some(choice(&game, mv));
            }
        }
        past.captured.iter_mut().for_each(|kinds| kinds.sort_by_key(|it| by_worth(it.clone())));
        past
    }
}

fn by_worth(kind: tabletop::Kind) -> impl Ord {
    (Reverse(kind.value), kind.letter)
}

fn choice<R: Tabletop>(game: &R, mv: R::Move) -> Choice {
    let gesture = game.gesture(mv);
    Choice {
        uci: game.write_move(mv),
        san: game.board().move_text(mv),
        words: gesture.to_string(),
        from: gesture.from.to_string(),
        to: gesture.to.to_string(),
        partner: gesture.partner.map(|cell| cell.to_string()),
        is_capture: gesture.captured.is_some(),
        promotion: gesture.promotion.map(Into::into),
    }
}

/// A line from a position, as far as it is legal.
pub fn steps<R: Tabletop>(start: &R::Board, moves: &[R::Move]) -> Vec<Step> {
    let mut game = R::starting_at(start.clone());
    let mut step = |mv: R::Move| {
        let gesture = game.legal_moves().contains(&mv).then(|| game.gesture(mv))?;
        let step = Step {
            uci: game.write_move(mv),
            san: game.board().move_text(mv),
            from: gesture.from.to_string(),
            to: gesture.to.to_string(),
            side: game.turn().into(),
            number: game.board().move_number(),
        };
        game.advance(mv);
        Some(step)
    };
    moves.iter().map_while(|&mv| step(mv)).collect()
}
