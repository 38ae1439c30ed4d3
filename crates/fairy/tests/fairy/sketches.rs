use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tabiya_fairy::{Catalog, Manner, NewPiece, Sketch};

use crate::support::{at, chess_with, moves};

fn sketch_of(betza: &str) -> Option<Sketch> {
    Sketch::of(chess_with(&format!("customPiece1 = x:{betza}")).piece('x').unwrap().movements())
}

#[test]
fn known_pieces_are_written_as_the_manuals_have_them() {
    for betza in ["K", "Q", "N", "NN", "BN", "fhN", "fsN", "vWF", "mRcpR", "gQ", "nN", "lfN"] {
        assert_eq!(sketch_of(betza).unwrap().betza(), betza);
    }
}

#[test]
fn any_sketch_is_read_back_from_its_notation() {
    use Manner::*;
    let manners = [None, Some(Leap), Some(Ride), Some(Lame), Some(Hop), Some(Grasshop)];
    let mut dice = Pcg64::seed_from_u64(1);
    let steps = (-3..=3).flat_map(|right| (-3..=3).map(move |ahead| (right, ahead)));
    for first in steps.filter(|&step| step != (0, 0)) {
        let mut sketch = Sketch::default();
        sketch.add(first, Some(Leap), Some(Leap)).unwrap();
        for _ in 0..8 {
            let step = (dice.random_range(-3..=3), dice.random_range(1..=3));
            let moves = *manners[1..].choose(&mut dice).unwrap();
            sketch.add(step, moves, *manners.choose(&mut dice).unwrap()).unwrap();
        }
        assert_eq!(sketch_of(&sketch.betza()), Some(sketch));
    }
}

#[test]
fn what_a_sketch_cannot_hold_is_refused() {
    assert_eq!(["R4", "ifmnD", "RpR"].map(sketch_of), [None, None, None]);
    assert!(Sketch::default().add((0, 4), Some(Manner::Leap), None).is_err());
}

#[test]
fn new_piece_changes_only_the_lines_that_it_needs() {
    let text = "[a:chess]\n\n[b:dragons] # mine\npromotionPieceTypes = q # few\n\n[c:b]\n";
    let camel = NewPiece { letter: 'M', betza: "C", replaces: Some('b') };
    let added = camel.add_to(text, "b").unwrap();
    assert_eq!(
        added,
        "[a:chess]\n\n[b:dragons] # mine\npromotionPieceTypes = qm # few\ncustomPiece2 = m:C\n\
         startFen = rdmqkmnr/pppppppp/8/8/8/8/PPPPPPPP/RDMQKMNR w KQkq - 0 1\n\n[c:b]\n"
    );
    let zebra = NewPiece { letter: 'm', betza: "Z", replaces: None };
    assert_eq!(zebra.add_to(&added, "b").unwrap(), added.replace("m:C", "m:Z"));
}

#[test]
fn new_piece_castles_or_promotes_as_the_one_that_it_replaces() {
    let variant = |replaces| {
        let piece = NewPiece { letter: 'x', betza: "fW", replaces: Some(replaces) };
        let text = piece.add_to("[t:chess]", "t").unwrap();
        Catalog::parse("t.ini", &text).unwrap().variant("t").unwrap()
    };
    assert_eq!(moves(&at(&variant('r'), "4k3/8/8/8/8/8/8/4K2X w K -"), "e1g"), "e1g1");
    assert_eq!(
        moves(&at(&variant('p'), "7k/X7/8/8/8/8/8/K7 w - -"), "a7"),
        "a7a8b a7a8n a7a8q a7a8r"
    );
}

#[test]
fn new_piece_that_would_break_the_variant_is_refused() {
    let refusal = |letter, betza| {
        NewPiece { letter, betza, replaces: Some('q') }.add_to("[t:chess]", "t").unwrap_err()
    };
    assert_eq!(refusal('n', "W"), "the letter n is already used by knight");
    assert_eq!(refusal('?', "W"), "a piece's letter is one from a to z");
    let text = "[t:chess]\nstartFen = 4k3/8/8/8/8/8/8/K3N3 w";
    let rook = NewPiece { letter: 'x', betza: "R", replaces: Some('n') };
    assert_eq!(rook.add_to(text, "t").unwrap_err(), "Black is in check but it is White's move");
}
