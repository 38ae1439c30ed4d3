//! A review as annotated PGN and as JSON.

use serde_json::{Map, Value, json};
use tabiya_chess::Color;
use tabiya_chess::pgn::{self, Board, Glyph, NodeId};
use tabiya_fairy::AnyTree;

use super::chances::{tenths, winning_chances};
use super::{Review, ReviewedMove};
use crate::engines::NAME;
use crate::evaluation::after_move;

impl Review {
    /// The game's record with a score for each move, and a mark, a reason and the better line for
    /// each error. Its own comments, marks and variations stay.
    pub fn annotated(&self) -> AnyTree {
        let mut tree = self.subject.record.clone();
        let annotators = match tree.tags().get("Annotator") {
            Some(earlier) if earlier.contains("Tabiya") => earlier.into(),
            Some(earlier) => format!("{earlier}, {NAME}"),
            None => NAME.into(),
        };
        tree.tags_mut().set("Annotator", annotators);
        for side in Color::ALL {
            if let Some(accuracy) = self.accuracy(side) {
                tree.tags_mut().set(&format!("{side}Accuracy"), format_args!("{accuracy:.1}"));
            }
        }
        let mut parent = NodeId::ROOT;
        for (node, mv) in self.subject.record.main_line().zip(&self.moves) {
            annotate(tree.annotations_mut(node), mv);
            if mv.judgement.is_error() && tree.child(parent, mv.best_line[0]).is_none() {
                mv.best_line.iter().try_fold(parent, |node, &mv| tree.add(node, mv));
            }
            parent = node;
        }
        tree
    }

    /// The review as one JSON object.
    pub fn to_json(&self) -> Value {
        let record = &self.subject.record;
        let tags: Map<_, _> =
            record.tags().iter().map(|(name, value)| (name.into(), value.into())).collect();
        let [white, black] = Color::ALL.map(|side| self.accuracy(side).map(tenths));
        json!({
            "tags": tags,
            "opening": self.opening.map(|opening| json!({"eco": opening.eco, "name": opening.name})),
            "accuracy": {"white": white, "black": black},
            "nodes": self.nodes,
            "moves": self.moves.iter().map(move_to_json).collect::<Vec<_>>(),
        })
    }
}

/// Starts a verdict on a move that someone else has marked.
const SIGNATURE: &str = "Tabiya: ";

fn annotate(notes: &mut pgn::Annotations, mv: &ReviewedMove) {
    notes.eval = after_move(mv.score, mv.side());
    // A move can bear only one of the marks from `!` to `?!`.
    let is_mark = |glyph: &Glyph| (Glyph::GOOD..=Glyph::DUBIOUS).contains(glyph);
    if let Some((rest, was_signed)) = without_verdict(notes.comment(), &mv.san()) {
        notes.set_comment(&rest);
        notes.glyphs.retain(|glyph| was_signed || !is_mark(glyph));
    }
    let is_marked = notes.glyphs.iter().any(is_mark);
    if !is_marked {
        notes.glyphs.extend(mv.glyph());
    }
    let Some(reason) = &mv.reason else { return };
    let mut comment = format!("{} {reason}.", mv.san());
    if mv.judgement.is_error() {
        let name = mv.judgement.to_string();
        let (initial, rest) = name.split_at(1);
        comment =
            format!("{}{rest}. {comment} {} was best.", initial.to_uppercase(), mv.best_san());
    }
    if !notes.comment().contains(&comment) {
        notes.add_comment(&format!("{}{comment}", if is_marked { SIGNATURE } else { "" }));
    }
}

/// A comment less the sentences that an earlier review put in it for an error, if it has them, and
/// whether they were signed.
fn without_verdict(comment: &str, san: &str) -> Option<(String, bool)> {
    let names = ["Inaccuracy", "Mistake", "Blunder"];
    let (before, verdict) =
        names.iter().find_map(|name| comment.split_once(&format!("{name}. {san} ")))?;
    let (_, after) =
        verdict.split_once(" was best.").filter(|_| !verdict.starts_with("was best."))?;
    let unsigned = before.strip_suffix(SIGNATURE);
    Some((
        format!("{}{after}", unsigned.unwrap_or(before).trim_end()).trim().into(),
        unsigned.is_some(),
    ))
}

fn move_to_json(mv: &ReviewedMove) -> Value {
    let (position, why) = (&mv.position, mv.explanation.as_ref());
    let eval = after_move(mv.score, mv.side()).map(|eval| match eval.score {
        pgn::Score::Centipawns(value) => json!({"cp": value}),
        pgn::Score::Mate(moves) => json!({"mate": moves}),
    });
    let people = mv.likelihood.map(|it| {
        let [played, best] = [it.played, it.best].map(|share| tenths(100.0 * f64::from(share)));
        json!({"rating": it.rating, "played": played, "best": best, "kind": it.kind()})
    });
    json!({
        "number": position.move_number(),
        "color": mv.side().pick("white", "black"),
        "fen": position.fen(),
        "san": mv.san(),
        "uci": position.uci(mv.played),
        "judgement": mv.judgement.to_string(),
        "praise": mv.praise.map(|praise| praise.to_string()),
        "reason": mv.reason,
        "reason_line": why.map(|it| position.san_line(&it.line)),
        "cause": why.map(|it| it.motif.name()),
        "motifs": why.map_or(&[][..], |it| &it.motifs),
        "best": mv.best_san(),
        "best_uci": position.uci(mv.best_line[0]),
        "best_line": position.san_line(&mv.best_line),
        "played_line": position.san_line(&mv.played_line),
        "chances_before": tenths(winning_chances(mv.best_score)),
        "chances_after": tenths(winning_chances(mv.score)),
        "eval": eval,
        "people": people,
    })
}
