use tabiya_fairy::learning::Learner;
use tabiya_fairy::{AnyGame, AnyVariant, Catalog, Engine, Variant};

use crate::support::built_in;

const SMALL: &str = "[small:losalamos]\n";

fn read(text: &str) -> Result<Variant, String> {
    Catalog::parse("my.ini", text).unwrap().variant("small").map_err(|error| error.to_string())
}

fn taught(variant: &Variant, games: u64) -> Learner {
    let (mut learner, mut engine) = (Learner::new(variant), Engine::new(1).unwrap());
    let lessons = (0..games).map(|seed| learner.play(&mut engine, 20, seed)).collect();
    learner.learn(lessons);
    learner
}

#[test]
fn games_correct_a_wrong_piece_value() {
    let variant = read(&format!("{SMALL}pieceValueMg = r:300\npieceValueEg = r:300")).unwrap();
    let rook = |variant: &Variant| variant.piece_values(variant.piece('r').unwrap())[1];
    let learnt = rook(taught(&variant, 150).variant());
    assert!(learnt >= rook(&variant) + 30, "{learnt}");
}

#[test]
fn learnt_values_are_read_back_and_are_no_part_of_the_rules() {
    let plain = read(SMALL).unwrap();
    let text = taught(&plain, 10).definition();
    let learnt = read(&text).unwrap();
    assert!(learnt.warnings().is_empty() && Learner::new(&learnt).definition() == text);
    assert_eq!(AnyVariant::Fairy(learnt.clone()), AnyVariant::Fairy(plain));
    let game: AnyGame = AnyVariant::Fairy(learnt).start();
    assert!(game.to_tree().to_string().contains("[VariantDefinition \"[small:losalamos]\"]"));
}

#[test]
fn values_for_other_rules_are_not_used() {
    let tempo = |text: &str| read(text).unwrap().start().evaluate().value();
    let learnt = format!("{SMALL}learnt.version = 1\nlearnt.tempo = 100/100\n");
    assert_eq!(tempo(&learnt), tempo(SMALL) + 100);
    let stale = format!("{learnt}learnt.material.b = 5/5");
    assert_eq!((tempo(&stale), read(&stale).unwrap().warnings().len()), (tempo(SMALL), 1));
    let child = learnt.replace("[small:", "[parent:") + "[small:parent]";
    assert_eq!(tempo(&child), tempo(SMALL));
}

#[test]
fn faulty_or_later_values_are_refused() {
    let error = |line: &str| read(&format!("{SMALL}{line}")).unwrap_err();
    assert!(error("learnt.control = 1/2 3/x").starts_with("my.ini:2:22: learnt.control: expected"));
    assert!(error("learnt.version = 2").ends_with("this release reads version 1"));
}

#[test]
fn every_built_in_variant_has_values_that_fit_it() {
    for name in Catalog::built_in().names().filter(|&name| name != "chess") {
        let variant = built_in(name);
        assert!(variant.warnings().is_empty(), "{name}");
        assert!(Learner::new(&variant).definition().contains("learnt.squares"), "{name}");
    }
}

#[test]
fn a_few_more_games_leave_long_learning_as_it_is_and_the_rules_too() {
    let atomic = built_in("atomic");
    let text = taught(&atomic, 3).definition();
    let tables =
        |text: &str| Vec::from_iter(text.lines().filter(|it| it.contains('/')).map(String::from));
    assert_eq!(tables(&text), tables(&Learner::new(&atomic).definition()));
    let again = Catalog::parse("my.ini", &text).unwrap().variant("atomic").unwrap();
    let lone_bishop = again.read_fen("8/8/8/3k4/8/8/8/2B1K3 w - - 0 1").unwrap().position;
    assert!(lone_bishop.outcome().is_some_and(|it| it.winner.is_none()));
}
