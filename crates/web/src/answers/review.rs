//! Reviewing a game for the page.

use tabiya_chess::pgn::RawGame;
use tabiya_fairy::{AnyMove, AnyPosition, Catalog, pgn};
use tabiya_play::Fault;
use tabiya_play::review::{self, Examiner, Finding, Review, ReviewedMove, Subject, Task};

use super::scene::steps;
use crate::Rulebook;
use crate::protocol::{
    Attempt, BySide, Doubt, Examination, Findings, Place, Remark, Report, Ruling, Score,
};

/// A search cannot be stopped halfway, so it must not be long.
const MOST_NODES: u32 = 1_000_000;

pub fn examine(
    &Examination { ref pgn, ply, effort, nodes }: &Examination,
) -> Result<String, Fault> {
    let subject = subject(pgn)?;
    if !subject.plies().contains(&ply) {
        return Err(format!("the game has no half-move {ply}").into());
    }
    let nodes = nodes.map_or(Examiner::DEFAULT_NODES, |it| it.clamp(100, MOST_NODES).into());
    let task = Task { ply, effort: effort.unwrap_or(0) };
    Ok(serde_json::to_string(&Examiner::new(nodes)?.perform(&subject, task))?)
}

pub fn doubts(Findings { pgn, findings }: &Findings) -> Result<Vec<Doubt>, Fault> {
    let tasks = subject(pgn)?.doubts(&read(findings)?)?;
    Ok(tasks.into_iter().map(|Task { ply, effort }| Doubt { ply, effort }).collect())
}

pub fn judge(Findings { pgn, findings }: &Findings) -> Result<Report, Fault> {
    let review = Review::new(subject(pgn)?, &read(findings)?)?;
    Ok(Report {
        pgn: review.annotated().to_string(),
        accuracy: BySide::new(|side| review.accuracy(side)),
        course: review.course(),
        remarks: review.moves.iter().map(remark).collect(),
    })
}

pub fn solve(rulebook: &mut Rulebook, place: &Place) -> Result<Vec<String>, Fault> {
    let game = rulebook.game_at(place)?.0;
    Ok(in_uci(&game.position(), &Examiner::new(Examiner::DEFAULT_NODES)?.solve(&game)))
}

pub fn attempt(
    rulebook: &mut Rulebook,
    Attempt { place, solution, uci }: &Attempt,
) -> Result<Ruling, Fault> {
    let game = rulebook.game_at(place)?.0;
    let (tried, mut ahead) = (game.position().parse_uci(uci)?, game.clone());
    let mut line = Vec::new();
    for text in solution {
        line.push(ahead.parse_uci(text)?);
        ahead.play(line[line.len() - 1])?;
    }
    let (&expected, rest) = line.split_first().ok_or("the solution has no move")?;
    Ok(match Examiner::new(Examiner::DEFAULT_NODES)?.attempt(&game, expected, rest, tried) {
        review::Attempt::Right(rest) => {
            Ruling { fault: None, rest: in_uci(&game.position(), &rest) }
        }
        review::Attempt::Wrong(fault) => Ruling { fault: Some(fault), rest: Vec::new() },
    })
}

pub fn read(findings: &[String]) -> Result<Vec<Finding>, Fault> {
    Ok(findings.iter().map(|text| serde_json::from_str(text)).collect::<Result<_, _>>()?)
}

fn in_uci(position: &AnyPosition, moves: &[AnyMove]) -> Vec<String> {
    moves.iter().map(|&mv| position.uci(mv)).collect()
}

fn subject(text: &str) -> Result<Subject, Fault> {
    Subject::of_any(pgn::read(&Catalog::built_in(), &RawGame::only(text)?)?)
        .map_err(|fault| format!("the game cannot be reviewed: {fault}").into())
}

fn remark(mv: &ReviewedMove) -> Remark {
    let arrows = mv.explanation.iter().flat_map(|it| &it.arrows);
    Remark {
        arrows: Some(arrows.map(|(from, to)| (from.to_string(), to.to_string())).collect()),
        is_missed: mv.explanation.as_ref().map(|it| it.is_missed),
        solution: mv.judgement.is_error().then(|| in_uci(&mv.position, &mv.solution)),
        likelihood: mv.likelihood.map(|it| it.to_string()),
        judgement: mv.judgement.to_string(),
        is_error: mv.judgement.is_error(),
        mark: mv.glyph().and_then(|glyph| glyph.symbol()).map(Into::into),
        reason: mv.reason.clone(),
        score: Score::of(mv.side(), mv.score),
        best: steps(mv.position.clone(), &mv.best_line),
    }
}
