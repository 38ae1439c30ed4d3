//! Describing positions and moves.

use std::cmp::Reverse;

use tabiya_chess::Outcome;
use tabiya_fairy::{AnyGame, AnyMove, AnyPosition};
use tabiya_play::Fault;
use tabiya_play::tabletop::{self, Cell, Tabletop};

use crate::Rulebook;
use crate::protocol::{BySide, Choice, Ending, Piece, Place, Scene, Standing, Step, TypedMove};

pub fn look(rulebook: &mut Rulebook, place: &Place) -> Result<Scene, Fault> {
    let (game, repairs) = rulebook.game_at(place)?;
    Ok(Scene { repairs, ..describe(&game) })
}

pub fn replay(rulebook: &mut Rulebook, place: &Place) -> Result<Vec<Step>, Fault> {
    let game = rulebook.game_at(place)?.0;
    Ok(steps(game.start(), &game.moves()))
}

pub fn understand(rulebook: &mut Rulebook, typed: &TypedMove) -> Result<Choice, Fault> {
    let game = rulebook.game_at(&typed.place)?.0;
    Ok(choice(&game, game.parse_move(typed.text.trim())?))
}

pub fn ending(outcome: Outcome) -> Ending {
    Ending { winner: outcome.winner.map(Into::into), text: outcome.to_string() }
}

pub fn describe(game: &AnyGame) -> Scene {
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
        objectives: game.objectives(),
        is_shuffled: game.variant().is_shuffled(),
        pieces: pieces.collect(),
        checked: names(&diagram.checked),
        goals: names(&diagram.goals),
        turn: game.turn().into(),
        number: game.move_number(),
        choices: moves.into_iter().map(|mv| choice(game, mv)).collect(),
        ending: game.outcome().map(ending),
        standings: BySide::new(|side| Standing {
            captured: past.captured[side.index()].drain(..).map(Into::into).collect(),
            hand: diagram.hand(side).cloned().map(Into::into).collect(),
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
    fn of(game: &AnyGame) -> Past {
        let (mut past, mut game) = (Past::default(), game.clone());
        let is_shown_in_hand = game.variant().captures_to_hand();
        for (back, mv) in game.moves().into_iter().rev().enumerate() {
            game.undo();
            if mv.is_null() {
                continue;
            }
            let captured = game.gesture(mv).captured.filter(|_| !is_shown_in_hand);
            past.captured[game.turn().index()].extend(captured);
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

pub fn place_in_hand(kind: &tabletop::Kind) -> String {
    format!("{}@", kind.letter)
}

fn choice(game: &AnyGame, mv: AnyMove) -> Choice {
    let gesture = game.gesture(mv);
    Choice {
        uci: game.uci(mv),
        san: game.san(mv),
        words: gesture.to_string(),
        from: match gesture {
            _ if gesture.is_pass => "pass".into(),
            _ if gesture.is_drop => place_in_hand(&gesture.piece),
            _ => gesture.from.to_string(),
        },
        to: gesture.to.to_string(),
        partner: gesture.partner.map(|cell| cell.to_string()),
        is_capture: gesture.captured.is_some(),
        promotion: gesture.promotion.map(Into::into),
    }
}

/// A line from a position, as far as it is legal. A pass has no squares.
pub fn steps(start: AnyPosition, moves: &[AnyMove]) -> Vec<Step> {
    let mut game = AnyGame::new(start);
    let mut step = |mv: AnyMove| {
        let (from, to) = if mv.is_null() {
            Default::default()
        } else {
            let gesture = game.legal_moves().contains(&mv).then(|| game.gesture(mv))?;
            (gesture.from.to_string(), gesture.to.to_string())
        };
        let (side, number) = (game.turn().into(), game.move_number());
        let step = Step { uci: game.uci(mv), san: game.san(mv), from, to, side, number };
        let played = if mv.is_null() { game.play_uci(&step.uci) } else { game.play(mv) };
        played.ok().map(|()| step)
    };
    moves.iter().map_while(|&mv| step(mv)).collect()
}
