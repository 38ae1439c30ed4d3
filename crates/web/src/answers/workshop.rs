//! Showing a designer what a definition means.

use tabiya_fairy::{
    self as fairy, AnyVariant, Catalog, DefinitionError, NewPiece, PieceType, VariantError,
};
use tabiya_play::Fault;
use tabiya_play::tabletop::Kind;

use super::scene;
use crate::Surroundings;
use crate::protocol::{
    Complaint, Design, Draft, FaultyVariant, Mark, Portrait, Sketch, Sketched, Stride,
};

/// The longest leap has three squares; one more shows that a rider goes on.
const RADIUS: u8 = 4;

pub fn define(draft: &Draft) -> Design {
    let mut design = Design {
        names: Vec::new(),
        variant: None,
        errors: Vec::new(),
        warnings: Vec::new(),
        rules: None,
        start: None,
        pieces: Vec::new(),
    };
    match Catalog::of_text(draft.definitions.as_deref()) {
        Ok(catalog) => fill(&mut design, &catalog, draft),
        Err(error) => design.errors.push(complaint(&error)),
    }
    design
}

fn fill(design: &mut Design, catalog: &Catalog, draft: &Draft) {
    design.names = catalog.names_in_file().map(Into::into).collect();
    design.warnings = catalog.faults().iter().map(complaint).collect();
    // While its header is being retyped, a variant must not give way to a built-in namesake.
    let names = if design.names.is_empty() {
        catalog.names().collect()
    } else {
        Vec::from_iter(catalog.names_in_file())
    };
    let is_wanted = |name: &&&str| draft.variant.iter().any(|it| it.eq_ignore_ascii_case(name));
    let is_new = |name: &&&str| !draft.others.iter().flatten().any(|it| it == *name);
    let chosen = names.iter().find(is_wanted).or_else(|| names.iter().find(is_new));
    design.variant = chosen.or(names.first()).map(|&name| name.into());
    match design.variant.as_deref().map(|name| catalog.variant(name)) {
        Some(Ok(variant)) => {
            design.warnings.extend(variant.warnings().iter().map(complaint));
            let game = AnyVariant::Fairy(variant.clone()).start();
            (design.rules, design.start) =
                (Some(game.variant().into()), Some(scene::describe(&game)));
            design.pieces = variant.pieces().iter().rev().map(portrait).collect();
        }
        Some(Err(VariantError::Faulty(error))) => design.errors.push(complaint(&error)),
        Some(Err(_)) | None => {}
    }
}

/// The first error of each variant in a text. A large file takes a while, so it can be stopped.
pub fn proofread(definitions: &str, surroundings: &Surroundings<'_>) -> Vec<FaultyVariant> {
    let catalog = Catalog::of_text(Some(definitions)).unwrap_or_default();
    let goes_on = |_: &&str| !surroundings.signals.is_some_and(|it| it.is_stopped());
    let check = |name: &str| match catalog.variant(name) {
        Err(VariantError::Faulty(error)) => {
            Some(FaultyVariant { name: name.into(), error: complaint(&error) })
        }
        _ => None,
    };
    catalog.names_in_file().take_while(goes_on).filter_map(check).collect()
}

pub fn sketch(asked: &Sketch) -> Result<Sketched, Fault> {
    let mut sketch = fairy::Sketch::default();
    for &Stride { right, ahead, moves, captures } in &asked.strides {
        sketch.add((right, ahead), moves.map(Into::into), captures.map(Into::into))?;
    }
    let (betza, letter) = (sketch.betza(), asked.letter.parse().unwrap_or_default());
    let piece = NewPiece { letter, betza: &betza, replaces: asked.replaces };
    let amended = piece.add_to(&asked.definitions, &asked.variant);
    let value = amended.as_ref().ok().and_then(|text| {
        worth(Catalog::of_text(Some(text)).ok()?.variant(&asked.variant).ok()?.piece(letter)?)
    });
    Ok(Sketched {
        marks: sketch.diagram(fairy::Sketch::RADIUS).into_iter().flat_map(marks).collect(),
        betza,
        value,
        problem: amended.as_ref().err().cloned(),
        definitions: amended.ok(),
    })
}

fn complaint(error: &DefinitionError) -> Complaint {
    let key = error.key.as_ref().map(|key| format!("{key}: ")).unwrap_or_default();
    Complaint {
        line: error.line,
        column: error.column,
        length: error.length,
        text: format!("{key}{}", error.message),
    }
}

/// In pawns.
fn worth(piece: &PieceType) -> Option<f64> {
    const ROOK_IN_PAWNS: f64 = 5.0;
    let rooks = f64::from(piece.value()) / f64::from(PieceType::ROOK_VALUE);
    (!piece.is_royal()).then_some(rooks * ROOK_IN_PAWNS)
}

fn portrait(piece: &PieceType) -> Portrait {
    let sketch = fairy::Sketch::of(piece.movements()).filter(|_| piece.is_custom());
    let strides = sketch.map(|sketch| {
        Vec::from_iter(sketch.steps().map(|((right, ahead), moves, captures)| Stride {
            right,
            ahead,
            moves: moves.map(Into::into),
            captures: captures.map(Into::into),
        }))
    });
    Portrait {
        kind: Kind::from(piece).into(),
        betza: piece.betza().into(),
        value: worth(piece),
        strides,
        marks: piece.diagram(RADIUS).into_iter().flat_map(marks).collect(),
    }
}

/// A square gets two marks if the piece moves there in one manner, and captures there in another.
fn marks(square: fairy::Mark) -> impl Iterator<Item = Mark> {
    let manners = [square.moves, square.captures.filter(|_| square.captures != square.moves)];
    manners.into_iter().flatten().map(move |manner| Mark {
        right: square.offset.0,
        ahead: square.offset.1,
        moves: square.moves == Some(manner),
        captures: square.captures == Some(manner),
        manner: manner.into(),
        is_initial: square.is_initial,
    })
}
