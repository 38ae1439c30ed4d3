//! Between PGN and the page's move trees.

use std::time::Duration;

use tabiya_chess::pgn::{self, Annotations, Board, Glyph, NodeId, RawGame, Reader, Tags};
use tabiya_chess::text;
use tabiya_fairy::{AnyPosition, AnyTree, Catalog, VariantError};
use tabiya_play::Fault;

use crate::Rulebook;
use crate::protocol::{GameRecord, Listed, Listing, Notes, PgnText, RecordedMove};

const MAX_LISTED: usize = 2_000;
const MAX_FAULTS: usize = 5;
/// More than this would be too much for a page to lay out.
const MAX_MOVES: usize = 20_000;

/// Cuts a file into games. Their moves are not read until one is chosen.
pub fn list(file: &str) -> Result<Listing, Fault> {
    let mut reader = Reader::new(file.as_bytes());
    let (mut games, mut faults, mut stray) = (Vec::new(), Vec::new(), None);
    while let Some(game) = reader.next_game() {
        match game {
            Ok(_) if games.len() == MAX_LISTED => {
                faults.push(format!("only the first {MAX_LISTED} games are listed"));
                break;
            }
            Ok(game) => games.push(Listed {
                tags: pairs(&game.tags()),
                pgn: text::decode(game.as_bytes()).into(),
            }),
            Err(error) if matches!(error.fault, pgn::Fault::StrayText(_)) => {
                stray = stray.or(Some(error.to_string()))
            }
            Err(error) => faults.extend((faults.len() < MAX_FAULTS).then(|| error.to_string())),
        }
    }
    if games.is_empty() {
        let reason = faults.into_iter().next().or(stray);
        return Err(reason.unwrap_or_else(|| "there is no game here".into()).into());
    }
    Ok(Listing { games, faults })
}

pub fn read(PgnText { pgn, definitions, draft }: PgnText) -> Result<GameRecord, Fault> {
    let game = RawGame::only(&pgn)?;
    // Faulty definitions must not keep the built-in variants from being read.
    let read = |text: &Option<String>| {
        tabiya_fairy::pgn::read(&Catalog::of_text(text.as_deref()).unwrap_or_default(), &game)
    };
    let tree = match read(&definitions) {
        Err(tabiya_fairy::pgn::Error::Variant(VariantError::Unknown { .. })) if draft.is_some() => {
            read(&draft)
        }
        tree => tree,
    };
    let record = describe(&tree?);
    require_size(&record)?;
    Ok(record)
}

pub fn write(rulebook: &mut Rulebook, record: &GameRecord) -> Result<String, Fault> {
    require_size(record)?;
    rulebook.replay(&record.rules, |variant| {
        Ok(build(variant.set_up(Some(&record.fen))?.0.start(), record)?.to_string())
    })
}

fn require_size(record: &GameRecord) -> Result<(), Fault> {
    if record.moves.len() > MAX_MOVES {
        return Err(format!("the page shows games of up to {MAX_MOVES} half-moves in all").into());
    }
    Ok(())
}

pub fn describe(tree: &AnyTree) -> GameRecord {
    let start = tree.start();
    let (mut moves, mut parents) = (Vec::new(), vec![(NodeId::ROOT, None)]);
    while let Some((parent, index)) = parents.pop() {
        let board = tree.board(parent);
        for &node in tree.children(parent) {
            let mv = tree.move_to(node).expect("a child has a move");
            parents.push((node, Some(moves.len())));
            moves.push(RecordedMove {
                parent: index,
                uci: start.uci(mv),
                san: board.move_text(mv),
                side: board.turn().into(),
                number: board.move_number(),
                notes: notes(tree.annotations(node)),
            });
        }
    }
    let comment = tree.annotations(NodeId::ROOT).comment().into();
    GameRecord {
        rules: start.variant().into(),
        fen: start.fen(),
        tags: pairs(tree.tags()),
        comment,
        moves,
    }
}

fn build(start: AnyPosition, record: &GameRecord) -> Result<AnyTree, Fault> {
    let (mut tree, mut nodes) = (AnyTree::new(start), Vec::new());
    record.tags.iter().for_each(|(name, value)| tree.tags_mut().set(name, value));
    tree.annotations_mut(NodeId::ROOT).set_comment(&record.comment);
    for recorded in &record.moves {
        let parent = recorded.parent.map_or(Some(&NodeId::ROOT), |index| nodes.get(index));
        let &parent = parent.ok_or("a move comes before its parent")?;
        let mv = tree.board(parent).read_move(&recorded.san)?;
        let node = tree.add(parent, mv).ok_or("a move is not legal")?;
        annotate(tree.annotations_mut(node), &recorded.notes);
        nodes.push(node);
    }
    Ok(tree)
}

fn notes(annotations: &Annotations) -> Notes {
    let symbol = |glyph: &Glyph| glyph.symbol().map_or_else(|| glyph.to_string(), Into::into);
    Notes {
        introduction: annotations.introduction().into(),
        comment: annotations.comment().into(),
        glyphs: annotations.glyphs.iter().map(|glyph| (glyph.0, symbol(glyph))).collect(),
        clock: annotations.clock.map(milliseconds),
        eval: annotations.eval.map(|eval| eval.to_string()),
    }
}

fn annotate(annotations: &mut Annotations, notes: &Notes) {
    annotations.glyphs = notes.glyphs.iter().map(|&(number, _)| Glyph(number)).collect();
    annotations.clock = notes.clock.map(duration);
    annotations.set_introduction(&notes.introduction);
    annotations.set_comment(&notes.comment);
    if let Some(eval) = &notes.eval {
        annotations.add_comment(&format!("[%eval {eval}]"));
    }
}

fn pairs(tags: &Tags) -> Vec<(String, String)> {
    tags.iter().map(|(name, value)| (name.into(), value.into())).collect()
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// What is negative counts as no time.
pub fn duration(milliseconds: f64) -> Duration {
    Duration::from_millis(milliseconds.round() as u64)
}
