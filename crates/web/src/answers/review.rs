//! Reviewing a game for the page.

use tabiya_chess::pgn::{NodeId, RawGame, Tree};
use tabiya_fairy::AnyPosition;
use tabiya_play::Fault;
use tabiya_play::review::{Examiner, Finding, Review, ReviewedMove, Subject};

use super::scene::steps;
use crate::Rulebook;
use crate::protocol::{Attempt, BySide, Examination, Findings, Remark, Report, Score};

pub fn examine(Examination { pgn, ply }: &Examination) -> Result<String, Fault> {
    let subject = subject(pgn)?;
    if !subject.plies().contains(ply) {
        return Err(format!("the game has no half-move {ply}").into());
    }
    Ok(serde_json::to_string(&finding(&subject, *ply)?)?)
}

pub fn judge(Findings { pgn, findings }: &Findings) -> Result<Report, Fault> {
    let findings = findings.iter().map(|text| serde_json::from_str(text));
    let review = Review::new(subject(pgn)?, &findings.collect::<Result<Vec<Finding>, _>>()?)?;
    Ok(Report {
        pgn: review.annotated().to_string(),
        accuracy: BySide::new(|side| review.accuracy(side)),
        course: review.course(),
        remarks: review.moves.iter().map(remark).collect(),
    })
}

pub fn attempt(rulebook: &mut Rulebook, Attempt { place, uci }: &Attempt) -> Result<Remark, Fault> {
    let game = rulebook.game_at(place)?.0;
    let game = game.chess().ok_or("only chess and Chess960 are reviewed")?;
    let mut record = Tree::new(*game.position());
    record.add(NodeId::ROOT, game.position().parse_uci(uci)?);
    let subject = Subject::new(record)?;
    let finding = finding(&subject, 0)?;
    Ok(remark(&Review::new(subject, &[finding])?.moves[0]))
}

fn subject(pgn: &str) -> Result<Subject, Fault> {
    Subject::new(RawGame::only(pgn)?.tree()?)
        .map_err(|fault| format!("the game cannot be reviewed: {fault}").into())
}

fn finding(subject: &Subject, ply: usize) -> Result<Finding, Fault> {
    Ok(Examiner::new(Examiner::DEFAULT_NODES)?.examine(subject, ply))
}

fn remark(mv: &ReviewedMove) -> Remark {
    Remark {
        judgement: mv.judgement.to_string(),
        is_error: mv.judgement.is_error(),
        mark: mv.glyph().and_then(|glyph| glyph.symbol()).map(Into::into),
        reason: mv.reason.clone(),
        score: Score::of(mv.side(), mv.score),
        best: steps(
            AnyPosition::Chess(mv.position),
            &Vec::from_iter(mv.best_line.iter().map(|&it| it.into())),
        ),
    }
}
