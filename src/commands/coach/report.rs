//! Insights for people to read.

use std::io::{self, Write};

use anyhow::ensure;
use tabiya_library::coach::{Figure, Insights, Repertoire};

use crate::terminal::{counted, plain};

const TITLE_COLUMNS: usize = 42;
/// The rows of a long table that are shown, beside its habits.
const ROWS: usize = 8;

pub fn print(insights: &Insights, puzzles: usize, repertoires: &[Repertoire]) -> io::Result<()> {
    let Insights { player, games, moves, mistakes, .. } = insights;
    let [games, moves] =
        [(games, "game"), (moves, "move")].map(|(&count, noun)| counted(count as u64, noun));
    let accuracy = insights.accuracy.map(|it| format!(", {it:.0}% accuracy")).unwrap_or_default();
    let mut lines = vec![format!(
        "{player}: {games}, {moves}{accuracy}. Mistakes and blunders: {}.",
        mistakes.len()
    )];
    lines.extend(insights.habits.iter().map(|habit| format!("* {habit}")));
    lines.extend(
        insights
            .habits
            .is_empty()
            .then(|| "Nothing comes up often enough to call it a habit.".into()),
    );
    for (heading, figures) in [
        ("Motif", &insights.motifs),
        ("Phase", &insights.phases),
        ("Opening, to move 15", &insights.openings),
        ("Clock", &insights.clock),
    ] {
        let shown = figures.iter().enumerate().filter(|(rank, it)| *rank < ROWS || it.is_habit);
        lines.extend(table(heading, shown.map(|(_, it)| row(it))));
    }
    let trend = insights
        .trend
        .iter()
        .map(|it| format!("{}  {:.0}% accuracy", row(&it.figure), it.accuracy.unwrap_or(0.0)));
    lines.extend(table("Trend", trend));
    lines.extend((!insights.trend.is_empty()).then(|| match insights.progress {
        Some(points) => format!(
            "Accuracy has changed by {points:+.1} points from the earlier half to the later."
        ),
        None => "Any change in accuracy is within chance.".into(),
    }));
    lines.extend(repertoires.iter().flat_map(departures));
    lines.push(String::new());
    lines.push("A star marks a habit. Cost is in points of winning chances.".into());
    lines.push("--show ROW lists a row's positions.".into());
    lines.push(format!(
        "{} from all reviewed games: `tabiya web`, then Coach.",
        counted(puzzles as u64, "puzzle")
    ));
    lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", plain(line)))
}

/// The mistakes of every row whose name or title has these words.
pub fn print_positions(insights: &Insights, words: &str) -> anyhow::Result<()> {
    let wanted = words.trim().to_lowercase();
    let fits = |it: &&Figure| {
        [&it.name, &it.title].iter().any(|text| text.to_lowercase().contains(&wanted))
    };
    let rows: Vec<&Figure> = figures(insights).filter(fits).collect();
    ensure!(!rows.is_empty(), "no row of the report has {words:?} in its name");
    let mut out = io::stdout().lock();
    for figure in rows {
        writeln!(
            out,
            "{}: {}",
            plain(&figure.title),
            counted(figure.mistakes.len() as u64, "error")
        )?;
        for it in figure.mistakes.iter().map(|&index| &insights.mistakes[index]) {
            writeln!(out, "\n{} {}\n  {}\n  {}", it.game, plain(&it.title), it.verdict, it.fen)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn figures(insights: &Insights) -> impl Iterator<Item = &Figure> {
    let tables = [&insights.motifs, &insights.phases, &insights.openings, &insights.clock];
    tables.into_iter().flatten().chain(insights.trend.iter().map(|it| &it.figure))
}

fn table(heading: &str, rows: impl Iterator<Item = String>) -> Vec<String> {
    let rows: Vec<String> = rows.collect();
    let header = format!("{heading:TITLE_COLUMNS$} games  moves errors  cost");
    if rows.is_empty() { rows } else { [vec![String::new(), header], rows].concat() }
}

fn row(Figure { title, games, moves, mistakes, cost, is_habit, .. }: &Figure) -> String {
    let title = format!("{}{title}", if *is_habit { "* " } else { "  " });
    format!("{title:TITLE_COLUMNS$.TITLE_COLUMNS$}{games:6}{moves:7}{:7}{cost:6.0}", mistakes.len())
}

fn departures(Repertoire { title, is_white, departures, .. }: &Repertoire) -> Vec<String> {
    let mut lines = vec![
        String::new(),
        format!("Repertoire for {}: {title}", if *is_white { "White" } else { "Black" }),
    ];
    lines.extend(departures.iter().take(ROWS).map(|it| {
        let (who, games) =
            (if it.is_own { "You" } else { "Opponents" }, counted(it.games.len() as u64, "game"));
        let place = if it.line.is_empty() { String::new() } else { format!(" after {}", it.line) };
        format!(
            "  {who} left it with {}{place} in {games}; it has {}.",
            it.played,
            it.expected.join(", ")
        )
    }));
    lines
}
