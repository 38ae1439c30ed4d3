//! Showing a designer what a definition means.

use tabiya_fairy::{self as fairy, AnyVariant, Catalog, DefinitionError, PieceType, VariantError};
use tabiya_play::tabletop::Kind;

use super::scene;
use crate::protocol::{Complaint, Design, Draft, Mark, Portrait};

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
        Ok(catalog) => fill(&mut design, &catalog, draft.variant.as_deref()),
        Err(error) => design.errors.push(complaint(&error)),
    }
    design
}

fn fill(design: &mut Design, catalog: &Catalog, wanted: Option<&str>) {
    design.names = catalog.names_in_file().map(Into::into).collect();
    design.warnings = catalog.faults().iter().map(complaint).collect();
    // While its header is being retyped, a variant must not give way to a built-in namesake.
    let names = if design.names.is_empty() {
        catalog.names().collect()
    } else {
        Vec::from_iter(catalog.names_in_file())
    };
    let is_wanted = |name: &&&str| wanted.is_some_and(|it| it.eq_ignore_ascii_case(name));
    design.variant = names.iter().find(is_wanted).or(names.first()).map(|&name| name.into());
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

fn complaint(error: &DefinitionError) -> Complaint {
    let key = error.key.as_ref().map(|key| format!("{key}: ")).unwrap_or_default();
    Complaint { line: error.line, column: error.column, text: format!("{key}{}", error.message) }
}

fn portrait(piece: &PieceType) -> Portrait {
    const ROOK_IN_PAWNS: f64 = 5.0;
    let rooks = f64::from(piece.value()) / f64::from(PieceType::ROOK_VALUE);
    Portrait {
        kind: Kind::from(piece).into(),
        betza: piece.betza().into(),
        value: (!piece.is_royal()).then_some(rooks * ROOK_IN_PAWNS),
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
        manner: format!("{manner:?}").to_lowercase(),
        is_initial: square.is_initial,
    })
}
