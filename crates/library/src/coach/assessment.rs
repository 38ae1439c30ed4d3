//! What is kept of a game's review.

use serde::{Deserialize, Serialize};
use tabiya_chess::pgn::{Board, RawGame, Tree};
use tabiya_chess::{Color, Position, Role, Variant};
use tabiya_fairy::AnyMove;
use tabiya_play::review::{Judgement, Motif, Review, ReviewedMove, Subject};
use tabiya_play::tabletop::numbered_line;
use twox_hash::XxHash64;

use super::record;
use crate::catalog::Catalog;
use crate::{GameId, Library, Result};

/// With no more knights, bishops, rooks and queens than this, it is an endgame.
const ENDGAME_PIECES: u32 = 6;
const LAST_OPENING_MOVE: u32 = 12;

#[derive(Debug, Serialize, Deserialize)]
pub struct Assessment {
    /// A hash of the main line, since a game that was played here can still change.
    pub line: u64,
    /// Of each position's first search.
    pub nodes: u64,
    /// The players and the date.
    pub title: String,
    pub opening: Option<String>,
    pub is_chess960: bool,
    pub accuracy: [Option<f64>; 2],
    pub moves: Vec<MoveNote>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct MoveNote {
    pub is_white: bool,
    pub number: u32,
    pub phase: Phase,
    /// The percentage of the mover's fullest clock that was left before the move.
    pub clock: Option<u8>,
    /// For a mistake or a blunder.
    pub error: Option<Box<ErrorNote>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ErrorNote {
    pub fen: String,
    /// Such as `12... Nf6??`.
    pub played: String,
    pub best: String,
    /// That move and the best one, in UCI notation.
    pub uci: (String, String),
    pub arrows: Vec<(String, String)>,
    pub loss: f64,
    pub reason: String,
    /// A motif's name.
    pub cause: String,
    pub is_missed: bool,
    pub puzzle: Option<PuzzleNote>,
}

/// Moves are in UCI notation.
#[derive(Debug, Serialize, Deserialize)]
pub struct PuzzleNote {
    /// Of the position to solve.
    pub key: u64,
    pub fen: String,
    /// The move that leads from the FEN to that position, if there was one.
    pub lead: Option<String>,
    pub solution: Vec<String>,
    /// It is the opponent's turn, after the error.
    pub is_refutation: bool,
    pub ease: Option<f32>,
}

impl Library {
    /// A game as it can be reviewed, unless it is of a variant, has no moves, or cannot be judged.
    pub fn subject(&mut self, game: GameId) -> Result<Option<Subject>> {
        let subject = self.tree(game)?.and_then(|tree| Subject::new(tree).ok());
        Ok(subject.filter(|subject| !subject.plies().is_empty()))
    }

    /// Keeps what a game's review found, for the insights and puzzles of both its players. `nodes` are
    /// those that its examiners had. Nothing is kept of a variant's.
    pub fn assess(&mut self, game: GameId, review: &Review, nodes: u64) -> Result<()> {
        let Some(assessment) = Assessment::of(review, nodes) else { return Ok(()) };
        self.write(|store| {
            if !Catalog::load(store)?.holds(game) {
                return Err(game.unknown());
            }
            store.save(&record(game, "review"), &assessment)
        })
    }

    pub(super) fn tree(&mut self, game: GameId) -> Result<Option<Tree>> {
        let text = self.original(game)?.legal;
        Ok(RawGame::only(&text).and_then(|game| game.tree()).ok())
    }
}

pub fn hash_of_line(tree: &Tree) -> u64 {
    let keys = tree.main_line().flat_map(|node| tree.board(node).key().to_le_bytes());
    XxHash64::oneshot(0, &keys.collect::<Vec<u8>>())
}

/// As in "Carlsen – Anand, 2013.11.21", with the parts that are known.
pub fn title(tree: &Tree) -> Option<String> {
    let known = |name| {
        let value = tree.tags().get(name)?.trim_end_matches(".??");
        value.contains(|it| !"?.- ".contains(it)).then_some(value)
    };
    let players = match (known("White"), known("Black")) {
        (None, None) => known("Event").map(String::from),
        (white, black) => {
            Some(format!("{} – {}", white.unwrap_or("White"), black.unwrap_or("Black")))
        }
    }?;
    Some(
        known("Date")
            .or(known("UTCDate"))
            .map_or(players.clone(), |date| format!("{players}, {date}")),
    )
}

impl Assessment {
    fn of(review: &Review, nodes: u64) -> Option<Assessment> {
        let tree =
            &review.subject.record().clone().convert(|it| it.chess().copied(), AnyMove::chess)?;
        let clocks: Vec<_> = tree.main_line().map(|node| tree.annotations(node).clock).collect();
        let clock = |ply: usize| {
            let fullest = clocks
                .iter()
                .skip(ply % 2)
                .step_by(2)
                .flatten()
                .max()
                .filter(|it| !it.is_zero())?;
            let left = clocks[if ply < 2 { ply } else { ply - 2 }]?;
            Some((100.0 * left.div_duration_f64(*fullest)) as u8)
        };
        let note = |(ply, mv): (usize, &ReviewedMove)| {
            Some(MoveNote {
                is_white: mv.side() == Color::White,
                number: mv.position.move_number(),
                phase: Phase::of(mv.position.chess()?),
                clock: clock(ply),
                error: ErrorNote::of(review, ply).map(Box::new),
            })
        };
        Some(Assessment {
            line: hash_of_line(tree),
            nodes,
            title: title(tree).unwrap_or("White – Black".into()),
            opening: review.opening.and_then(|it| it.name.split(':').next().map(Into::into)),
            is_chess960: tree.start().variant() == Variant::Chess960,
            accuracy: Color::ALL.map(|side| review.accuracy(side)),
            moves: review.moves.iter().enumerate().map(note).collect::<Option<_>>()?,
        })
    }

    /// A side's moves, each with its ply.
    pub fn moves_of(&self, side: Color) -> impl Iterator<Item = (usize, &MoveNote)> {
        self.moves.iter().enumerate().filter(move |(_, it)| it.is_white == (side == Color::White))
    }
}

impl Phase {
    fn of(position: &Position) -> Phase {
        let pieces =
            position.occupied() & !position.by_role(Role::Pawn) & !position.by_role(Role::King);
        match pieces.count() {
            ..=ENDGAME_PIECES => Phase::Endgame,
            _ if position.move_number() <= LAST_OPENING_MOVE => Phase::Opening,
            _ => Phase::Middlegame,
        }
    }
}

impl ErrorNote {
    /// The move with its reason, and the best one unless that names it.
    pub fn verdict(&self) -> String {
        let better =
            if self.is_missed { String::new() } else { format!(" {} was best.", self.best) };
        format!("{} {}.{better}", self.played, self.reason)
    }

    pub fn motif(&self) -> Motif {
        Motif::from_name(&self.cause).unwrap_or(Motif::Position)
    }

    fn of(review: &Review, ply: usize) -> Option<ErrorNote> {
        let mv = &review.moves[ply];
        let why = mv.explanation.as_ref().filter(|_| mv.judgement >= Judgement::Mistake)?;
        let mark = mv.glyph().and_then(|glyph| glyph.symbol()).unwrap_or_default();
        // Where many moves were good, what there is to learn is the answer to the bad one.
        let refutation = || {
            PuzzleNote::of(review, ply + 1, true)
                .filter(|_| !why.is_missed && why.motif.is_tactical())
        };
        Some(ErrorNote {
            fen: mv.position.fen(),
            played: numbered_line(&mv.position, &[mv.played]) + mark,
            best: mv.best_san(),
            uci: [mv.played, mv.best_line[0]].map(|it| mv.position.uci(it)).into(),
            arrows: why
                .arrows
                .iter()
                .map(|(from, to)| (from.to_string(), to.to_string()))
                .collect(),
            loss: mv.loss(),
            reason: why.text.clone(),
            cause: why.motif.name().into(),
            is_missed: why.is_missed,
            puzzle: PuzzleNote::of(review, ply, false).or_else(refutation),
        })
    }
}

impl PuzzleNote {
    fn of(review: &Review, ply: usize, is_refutation: bool) -> Option<PuzzleNote> {
        let mv = review.moves.get(ply).filter(|it| it.is_puzzle)?;
        let before = ply.checked_sub(1).map(|ply| &review.moves[ply]);
        Some(PuzzleNote {
            key: mv.position.chess()?.key(),
            fen: before.unwrap_or(mv).position.fen(),
            lead: before.map(|it| it.position.uci(it.played)),
            solution: mv.solution.iter().map(|&it| mv.position.uci(it)).collect(),
            is_refutation,
            ease: review.ease(ply),
        })
    }
}
