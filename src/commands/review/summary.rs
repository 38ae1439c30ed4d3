//! A review for people to read.

use tabiya_chess::Color;
use tabiya_chess::pgn::Glyph;
use tabiya_fairy::{AnyGame, AnyMove};
use tabiya_play::review::chances::winning_chances;
use tabiya_play::review::{Judgement, Review, ReviewedMove};
use tabiya_play::tabletop::{Tabletop, numbered_line};

use super::chart;
use crate::board::{self, Geometry, Look, Mark, Picture, Scale, tinted};
use crate::terminal;

/// Colours that can be read on light and dark backgrounds.
pub const FAINT: u8 = 245;
const PRAISE: u8 = 71;
const BETTER_MOVE: u8 = 74;

const COLUMNS: usize = 80;
const NAME_COLUMNS: usize = 22;
const TITLE_COLUMNS: usize = 16;
const BEST_COLUMNS: usize = 8;
/// What is left beside a board.
const CAPTION_COLUMNS: usize = COLUMNS - 30;

pub fn color_of(judgement: Judgement) -> u8 {
    match judgement {
        Judgement::Inaccuracy => 178,
        Judgement::Mistake => 208,
        Judgement::Blunder => 167,
        _ => PRAISE,
    }
}

/// The summary of one game, from one side's view if one is given.
pub fn lines(
    number: u64,
    review: &Review,
    side: Option<Color>,
    moments: usize,
    look: Look,
) -> Vec<String> {
    let mut parts = vec![heading(number, review, look)];
    if review.moves.is_empty() {
        parts.push(vec!["The game has no moves.".into()]);
    } else {
        parts.push(table(review, look));
        parts.push(chart::lines(review, side.unwrap_or(Color::White), look));
        parts.push(remarks(review, side, look));
        let mut worst = review.errors(side);
        worst.truncate(moments);
        worst.sort();
        parts.extend(worst.into_iter().map(|ply| moment(&review.moves[ply], look)));
    }
    parts.join(&String::new()).iter().map(|line| line.trim_end().into()).collect()
}

/// A tag's value, unless it is one of the ways of saying that it is not known.
fn tag(review: &Review, name: &str) -> Option<String> {
    let value = review.subject.record().tags().get(name)?;
    value.contains(|c| !"?.- ".contains(c)).then(|| terminal::plain(value))
}

fn player(review: &Review, side: Color) -> String {
    tag(review, &side.to_string()).unwrap_or(side.to_string())
}

fn heading(number: u64, review: &Review, look: Look) -> Vec<String> {
    let [white, black] = Color::ALL.map(|side| match tag(review, &format!("{side}Elo")) {
        Some(rating) => format!("{} ({rating})", player(review, side)),
        None => player(review, side),
    });
    let result = review.subject.record().result();
    let details = ["Event", "Date", "Site"].into_iter().filter_map(|name| tag(review, name));
    let details = details.collect::<Vec<_>>().join(", ");
    let mut lines = vec![format!("Game {number}: {white} - {black}  {result}")];
    lines.extend((!details.is_empty()).then(|| tinted(&details, FAINT, look)));
    lines.extend(review.opening.map(|opening| tinted(&opening.to_string(), FAINT, look)));
    lines
}

fn table(review: &Review, look: Look) -> Vec<String> {
    let mut header = format!("{:NAME_COLUMNS$}accuracy", "");
    Judgement::ALL.iter().for_each(|judgement| header += &format!("  {judgement}"));
    let row = |side: Color| {
        let accuracy = review.accuracy(side).map_or("-".into(), |it| format!("{it:.0}%"));
        let name: String = player(review, side).chars().take(NAME_COLUMNS - 1).collect();
        let mut line = format!("{name:NAME_COLUMNS$}{accuracy:>8}");
        for &judgement in Judgement::ALL {
            let (count, width) = (review.count(side, judgement), judgement.to_string().len() + 2);
            let text = format!("{count:>width$}");
            let stands_out = count > 0 && judgement.is_error();
            line += &if stands_out { tinted(&text, color_of(judgement), look) } else { text };
        }
        line
    };
    vec![tinted(&header, FAINT, look), row(Color::White), row(Color::Black)]
}

/// A move with its number and its mark, such as `12... Nf6??`.
fn title(mv: &ReviewedMove) -> String {
    numbered_line(&mv.position, &[mv.played]) + mv.glyph().and_then(Glyph::symbol).unwrap_or("")
}

/// Each error and each praised move, with its reason.
fn remarks(review: &Review, side: Option<Color>, look: Look) -> Vec<String> {
    let mut lines =
        vec![tinted(&format!("{:TITLE_COLUMNS$}{:BEST_COLUMNS$}why", "move", "best"), FAINT, look)];
    for mv in review.moves.iter().filter(|mv| side.is_none_or(|side| side == mv.side())) {
        let Some(reason) = &mv.reason else { continue };
        let title = tinted(&format!("{:TITLE_COLUMNS$}", title(mv)), color_of(mv.judgement), look);
        let best = if mv.judgement.is_error() { mv.best_san() } else { String::new() };
        let mut start = format!("{title}{best:BEST_COLUMNS$}");
        let kind = mv.likelihood.and_then(|it| it.kind()).map(|kind| format!(" (a {kind} error)"));
        let reason = format!("{reason}{}", kind.unwrap_or_default());
        for part in wrap(&reason, COLUMNS - TITLE_COLUMNS - BEST_COLUMNS) {
            lines.push(start + &part);
            start = " ".repeat(TITLE_COLUMNS + BEST_COLUMNS);
        }
    }
    if lines.len() == 1 { vec!["No errors were found.".into()] } else { lines }
}

/// The position before an error, with the move, the better one and the tactic's squares marked, and
/// the words beside it.
fn moment(mv: &ReviewedMove, look: Look) -> Vec<String> {
    let game = AnyGame::new(mv.position.clone());
    let ends = |mv: AnyMove, mark| [(game.gesture(mv).from, mark), (game.gesture(mv).to, mark)];
    let mut marks = [ends(mv.played, Mark::Check), ends(mv.best_line[0], Mark::Hint)].concat();
    let tactic = mv.explanation.iter().flat_map(|it| &it.arrows).flat_map(|&(from, to)| [from, to]);
    marks.extend(tactic.map(|square| (square, Mark::Goal)));
    let mut diagram = game.diagram();
    // The colour of check stands for the error here.
    diagram.checked.clear();
    let geometry = Geometry::new(&diagram, Scale::SMALLEST, mv.side());
    let mut board = board::lines(&Picture { diagram: &diagram, marks, geometry, look });

    let [before, after] = [mv.best_score, mv.score].map(winning_chances);
    let mut caption = vec![
        tinted(&format!("{}  {}", title(mv), mv.judgement), color_of(mv.judgement), look),
        format!("{}'s winning chances fall from {before:.0}% to {after:.0}%.", mv.side()),
    ];
    let sentence = format!("{} {}.", mv.san(), mv.reason.as_deref().unwrap_or_default());
    caption.extend(wrap(&sentence, CAPTION_COLUMNS));
    caption.push(String::new());
    let line = |label: &str, moves: &[AnyMove]| {
        let shortened = (1..=moves.len()).rev().map(|length| &moves[..length]);
        let mut texts =
            shortened.map(|moves| format!("{label} {}", numbered_line(&mv.position, moves)));
        texts.find(|text| text.len() <= CAPTION_COLUMNS).unwrap_or_default()
    };
    caption.push(line("Played:", &mv.played_line));
    caption.push(tinted(&line("Better:", &mv.best_line), BETTER_MOVE, look));
    // A small board has fewer lines than its caption.
    let blank = " ".repeat(geometry.size().0.into());
    board.resize(board.len().max(caption.len()), blank);
    caption.resize(board.len(), String::new());
    board.iter().zip(caption).map(|(squares, words)| format!("{squares}   {words}")).collect()
}

fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < columns) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}
