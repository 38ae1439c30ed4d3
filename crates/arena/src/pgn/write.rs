//! Writing a unit's games.

use std::time::Duration;

use tabiya_chess::pgn::{Board as _, GameResult, NodeId, Tags};
use tabiya_fairy::AnyPosition;

use super::{BOOK, TERMINATIONS};
use crate::game::Board;
use crate::{Engine, Error, Game, Played, Turn, Unit};

/// What goes into the PGN.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnStyle {
    /// The `Event` tag.
    pub event: Option<String>,
    /// The `Site` tag.
    pub site: Option<String>,
    /// Whether to leave out the comments on moves.
    pub minimal: bool,
    /// What each comment gives after the score, depth and time.
    pub details: Vec<Detail>,
    /// How moves are written.
    pub notation: Notation,
}

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Standard algebraic notation: `Nf3`
    #[default]
    San,
    /// Long algebraic notation: `Ng1f3`
    Lan,
    /// As engines write them: `g1f3`
    Uci,
}

impl Notation {
    fn spell(self, san: String, uci: String) -> String {
        match self {
            Notation::Uci => uci,
            Notation::Lan if !san.starts_with("O-O") => {
                let piece = san.get(..1).filter(|it| it.starts_with(char::is_uppercase));
                let second_file = uci.match_indices(char::is_alphabetic).nth(1);
                let (from, to) = uci.split_at(second_file.map_or(0, |(at, _)| at));
                let to = to.trim_end_matches(|it: char| !it.is_ascii_digit());
                let marks = san.rsplit(|it: char| it.is_ascii_digit()).next().unwrap_or_default();
                let capture = if san.contains('x') { "x" } else { "" };
                format!("{}{from}{capture}{to}{marks}", piece.unwrap_or_default())
            }
            _ => san,
        }
    }
}

/// An addition to the comment on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// `n=`
    Nodes,
    /// `sd=`
    SelectiveDepth,
    /// `nps=`
    NodesPerSecond,
    /// `hashfull=`
    HashFull,
    /// `tbhits=`
    TablebaseHits,
    /// `tl=`, the time left on the clock.
    TimeLeft,
    /// `latency=`, the time measured less the time that the engine reported.
    Latency,
}

impl Played {
    /// The games as PGN. A comment such as `{+0.31/14 0.212s}` gives the mover's own score, the
    /// depth and the time.
    ///
    /// # Errors
    /// If a move is illegal, which it never is in what a [`Worker`](crate::Worker) returns.
    pub fn pgn(&self, style: &PgnStyle) -> Result<String, Error> {
        let write = |(number, game)| write_game(&self.unit, self.unit.sides(number), game, style);
        self.games.iter().enumerate().map(write).collect()
    }
}

fn write_game(
    unit: &Unit,
    engines: [&Engine; 2],
    game: &Game,
    style: &PgnStyle,
) -> Result<String, Error> {
    let mut board = Board::new(&unit.rules, &unit.opening)?;
    game.turns.iter().try_for_each(|turn| board.play(&turn.uci)).map_err(Error::Unit)?;
    let mut tree = board.game.to_tree();
    tree.set_result(game.verdict.winner.map_or(GameResult::Draw, GameResult::Win));
    let tags = tree.tags_mut();
    tags.set("Event", style.event.as_deref().unwrap_or("Tabiya match"));
    tags.set("Site", style.site.as_deref().unwrap_or("?"));
    tags.set("Round", unit.round);
    describe_game(tags, game, engines);
    tags.set("PlyCount", board.moves().len());
    if let Some(opening) = board.game.chess().and_then(tabiya_openings::Opening::of_game) {
        tags.set("ECO", opening.eco);
        tags.set("Opening", opening.name);
    }
    let nodes: Vec<NodeId> = [NodeId::ROOT].into_iter().chain(tree.main_line()).collect();
    let comments = if style.minimal { Vec::new() } else { comments(unit, game, &style.details) };
    for (node, comment) in nodes.into_iter().zip(&comments) {
        tree.annotations_mut(node).set_comment(comment);
    }
    let spell =
        |position: &AnyPosition, mv| style.notation.spell(position.move_text(mv), position.uci(mv));
    Ok(tree.export_with(spell).to_string())
}

/// One for the start, and one for each move. The last gives the reason for the result.
fn comments(unit: &Unit, game: &Game, details: &[Detail]) -> Vec<String> {
    let mut comments = vec![String::new()];
    comments.extend(unit.opening.moves.iter().map(|_| BOOK.to_owned()));
    comments.extend(game.turns.iter().map(|turn| comment(turn, details)));
    let last = comments.pop().unwrap_or_default();
    let joint = if last.is_empty() { "" } else { ", " };
    // A reason may quote the engine, whose words must stay inside the braces and be no command.
    let reason = game.verdict.reason.replace(['{', '['], "(").replace(['}', ']'], ")");
    comments.push(format!("{last}{joint}{reason}"));
    comments
}

fn describe_game(tags: &mut Tags, game: &Game, engines: [&Engine; 2]) {
    if let Ok(started) = jiff::Timestamp::try_from(game.started) {
        tags.set("Date", started.strftime("%Y.%m.%d"));
        tags.set("GameStartTime", started.strftime("%Y-%m-%dT%H:%M:%SZ"));
    }
    tags.set("White", &game.players[0]);
    tags.set("Black", &game.players[1]);
    for (tag, engine) in ["WhiteElo", "BlackElo"].into_iter().zip(engines) {
        engine.option("UCI_Elo").into_iter().for_each(|elo| tags.set(tag, elo));
    }
    let [white, black] =
        engines.map(|engine| engine.limits.time.map_or("-".into(), |time| time.to_string()));
    if white == black {
        tags.set("TimeControl", white);
    } else {
        tags.set("WhiteTimeControl", white);
        tags.set("BlackTimeControl", black);
    }
    let termination = TERMINATIONS.iter().find(|(ending, _)| *ending == game.verdict.ending);
    tags.set("Termination", termination.map_or("normal", |(_, name)| name));
}

fn comment(turn: &Turn, details: &[Detail]) -> String {
    let score = match (turn.mate, turn.centipawns) {
        (Some(moves), _) => {
            format!("{}M{}", if moves > 0 { '+' } else { '-' }, moves.unsigned_abs())
        }
        (None, Some(value)) => format!("{:+.2}", f64::from(value) / 100.0),
        (None, None) => String::new(),
    };
    let search = turn.depth.map_or(score.clone(), |depth| format!("{score}/{depth}"));
    let basics = format!("{search} {}", seconds(turn.elapsed)).trim_start().to_owned();
    let extras = details.iter().filter_map(|&detail| extra(turn, detail));
    std::iter::once(basics).chain(extras).collect::<Vec<_>>().join(", ")
}

fn extra(turn: &Turn, detail: Detail) -> Option<String> {
    Some(match detail {
        Detail::Nodes => format!("n={}", turn.nodes?),
        Detail::SelectiveDepth => format!("sd={}", turn.selective_depth?),
        Detail::NodesPerSecond => format!("nps={}", turn.nodes_per_second?),
        Detail::HashFull => format!("hashfull={}", turn.hash_full?),
        Detail::TablebaseHits => format!("tbhits={}", turn.tablebase_hits?),
        Detail::TimeLeft => format!("tl={}", seconds(turn.time_left?)),
        Detail::Latency => {
            format!(
                "latency={:.3}s",
                turn.elapsed.as_secs_f64() - turn.reported_time?.as_secs_f64()
            )
        }
    })
}

fn seconds(time: Duration) -> String {
    format!("{:.3}s", time.as_secs_f64())
}
