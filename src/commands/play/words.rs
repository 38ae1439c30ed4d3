//! Parts of a game, put into words.

use std::path::Path;
use std::time::Duration;

use tabiya_chess::{Color, Role};
use tabiya_fairy::{AnyGame, AnyMove, AnyVariant};
use tabiya_play::live::{LiveGame, Thought};
use tabiya_play::tabletop::{Diagram, Kind, Tabletop, numbered_line};

/// A library's message as a sentence.
pub fn sentence(message: impl ToString) -> String {
    let text = message.to_string();
    let mut characters = text.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .chain(['.'])
        .collect()
}

/// A path as it must be typed in a shell.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || r"/\:._-".contains(c));
    if is_plain { text } else { format!("\"{text}\"") }
}

/// A clock's face. It shows tenths when time is short, and zero only once the flag has fallen.
pub fn clock(time: Duration) -> String {
    let tenths = time.as_millis().div_ceil(100);
    match tenths.div_ceil(10) {
        _ if tenths < 100 => format!("0:0{}.{}", tenths / 10, tenths % 10),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

pub fn clocks(game: &LiveGame) -> String {
    match Color::ALL.map(|side| game.time_left(side).map(clock)) {
        [Some(white), Some(black)] => format!("White has {white}, and Black {black}."),
        _ => "There is no clock.".into(),
    }
}

/// The last move, such as "Black plays Nf6: knight from g8 to f6."
pub fn last_move(game: &LiveGame) -> Option<String> {
    let ply = game.plies().last()?;
    let is_check = game.ending().is_none() && !game.rules().diagram().checked.is_empty();
    let check = if is_check { " Check." } else { "" };
    Some(format!("{} plays {}: {}.{check}", ply.side, ply.san, ply.gesture))
}

pub fn ending(game: &LiveGame) -> Option<String> {
    game.ending().map(|ending| format!("{ending}. {}", ending.result()))
}

pub fn hint(rules: &AnyGame, mv: AnyMove) -> String {
    format!("Hint: {}, {}.", rules.san(mv), rules.gesture(mv))
}

pub fn moves(game: &LiveGame) -> String {
    let line = numbered_line(&game.rules().start(), &game.rules().moves());
    match game.opening() {
        _ if line.is_empty() => "No move has been played.".into(),
        Some(opening) => format!("{line} ({opening})"),
        None => line,
    }
}

pub fn legal_moves(rules: &AnyGame) -> String {
    let mut moves: Vec<String> = rules.legal_moves().into_iter().map(|mv| rules.san(mv)).collect();
    moves.sort();
    moves.join(" ")
}

/// Where a side's pieces stand, such as "White: king g1; pawn f2, g2."
pub fn pieces(rules: &AnyGame, side: Color) -> String {
    let mut pieces = rules.diagram().pieces;
    pieces.retain(|(_, figure)| figure.color == side);
    // A king has no value, and comes first.
    pieces.sort_by_key(|(_, it)| (it.kind.value != 0, -it.kind.value, it.kind.letter));
    let groups = pieces.chunk_by(|(_, a), (_, b)| a == b).map(|group| {
        let squares: Vec<String> = group.iter().map(|(cell, _)| cell.to_string()).collect();
        format!("{} {}", group[0].1.kind.name, squares.join(", "))
    });
    format!("{side}: {}.", groups.collect::<Vec<_>>().join("; "))
}

/// What a side has in hand, by the letters that drop it, such as "Q 2P".
pub fn hand(diagram: &Diagram, side: Color) -> Option<String> {
    let letters: Vec<char> = diagram.hand(side).map(|kind| kind.letter).collect();
    let groups = letters.chunk_by(|a, b| a == b).map(|group| match group.len() {
        1 => group[0].to_string(),
        count => format!("{count}{}", group[0]),
    });
    (!letters.is_empty()).then(|| groups.collect::<Vec<_>>().join(" "))
}

/// Both hands, unless they are empty.
pub fn hands(diagram: &Diagram) -> Option<String> {
    let [white, black] = Color::ALL.map(|side| hand(diagram, side).unwrap_or("nothing".into()));
    (!diagram.in_hand.is_empty()).then(|| format!("In hand: White {white}; Black {black}."))
}

/// What someone who knows chess must be told of a variant: its board, its other pieces, its goals.
pub fn rules(game: &AnyGame) -> Vec<String> {
    let AnyVariant::Fairy(variant) = game.variant() else { return Vec::new() };
    let (name, files, ranks) = (variant.name(), variant.files(), variant.ranks());
    let mut lines = vec![format!("The variant is {name}, on {files} files and {ranks} ranks.")];
    for piece in variant.pieces() {
        let kind = Kind::from(piece);
        let is_orthodox = Role::ALL.into_iter().any(|role| Kind::from(role) == kind);
        if !is_orthodox || (piece.is_royal() && piece.betza() != "K") {
            let moves = Some(piece.betza()).filter(|it| !it.is_empty()).unwrap_or("nothing");
            lines.push(format!("{}: {}, which moves as {moves}.", kind.letter, kind.name));
        }
    }
    let goals: Vec<String> = game.diagram().goals.iter().map(ToString::to_string).collect();
    lines.extend((!goals.is_empty()).then(|| format!("Goals: {}.", goals.join(", "))));
    if variant.captures_to_hand() || !game.diagram().in_hand.is_empty() {
        lines.push(
            "To drop a piece from the hand, type its letter, @ and the square, as in P@e4.".into(),
        );
    }
    lines
}

/// A search's effort, such as "1.2M nodes, 3.1M/s".
pub fn effort<M>(thought: &Thought<M>) -> String {
    let short = |number: u64| match number {
        ..1_000 => number.to_string(),
        1_000..1_000_000 => format!("{}k", number / 1_000),
        _ => format!("{:.1}M", number as f64 / 1e6),
    };
    let statistics = thought.statistics;
    format!("{} nodes, {}/s", short(statistics.nodes), short(statistics.nodes_per_second()))
}
