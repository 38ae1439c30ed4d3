use tabiya_chess::Color;
use tabiya_chess::pgn::Tree;
use tabiya_play::review::{Examiner, Finding, Judgement, Praise, Review, ReviewedMove, Subject};

const NODES: u64 = 3_000;
const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn subject(pgn: &str) -> Subject {
    Subject::new(pgn.parse().unwrap()).unwrap()
}

fn findings(subject: &Subject) -> Vec<Finding> {
    let mut examiner = Examiner::new(NODES).unwrap();
    subject.plies().map(|ply| examiner.examine(subject, ply)).collect()
}

pub fn review(pgn: &str) -> Review {
    review_of(subject(pgn))
}

pub fn review_of(subject: Subject) -> Review {
    let mut examiner = Examiner::new(NODES).unwrap();
    let mut findings = findings(&subject);
    while let Some(&task) = subject.doubts(&findings).unwrap().first() {
        findings[task.ply] = examiner.perform(&subject, task);
    }
    Review::new(subject, &findings).unwrap()
}

pub fn last_move(fen: &str, moves: &str) -> ReviewedMove {
    review(&format!("[FEN \"{fen}\"] {moves} *")).moves.pop().unwrap()
}

/// A finding with given lines and centipawns, so that no search can change them.
fn finding(played: (&str, i32), rival: (&str, i32)) -> Finding {
    let line = |(moves, cp): (&str, i32)| serde_json::json!({"moves": moves.split(' ').collect::<Vec<_>>(), "score": {"cp": cp}});
    let finding = serde_json::json!({"played": line(played), "rival": line(rival), "nodes": 1});
    serde_json::from_value(finding).unwrap()
}

pub fn judged(fen: &str, played: (&str, i32), rival: (&str, i32)) -> ReviewedMove {
    let subject = subject(&format!("[FEN \"{fen}\"] {} *", &played.0[..4]));
    Review::new(subject, &[finding(played, rival)]).unwrap().moves.remove(0)
}

#[test]
fn refutation_found_in_the_next_position_counts_against_the_move() {
    let findings = [finding(("g2g4", 0), ("e2e4", 10)), finding(("d7d5", 300), ("a7a6", 0))];
    let mv = Review::new(subject("1. g4 d5 *"), &findings).unwrap().moves.remove(0);
    assert_eq!(mv.judgement, Judgement::Blunder);
    assert_eq!(mv.position.san_line(&mv.played_line), ["g4", "d5"]);
}

#[test]
fn move_is_not_blamed_for_what_the_next_position_shows_to_be_harmless() {
    let findings = [finding(("g2g4", -340), ("e2e4", 10)), finding(("d7d5", 20), ("a7a6", 0))];
    let moves = Review::new(subject("1. g4 d5 *"), &findings).unwrap().moves;
    assert_eq!((moves[0].judgement.is_error(), moves[0].score), (false, -moves[1].best_score));
}

#[test]
fn only_doubtful_positions_are_searched_again() {
    let plies = |rival| {
        let findings = [
            ("e2e4", "d2d4", -300),
            ("e7e5", "c7c5", rival),
            ("g1f3", "b1c3", 0),
            ("b8c6", "g8f6", -5),
        ];
        let findings = findings.map(|(played, other, cp)| finding((played, 0), (other, cp)));
        let doubts = subject("1. e4 e5 2. Nf3 Nc6 *").doubts(&findings).unwrap();
        doubts.iter().map(|task| task.ply).collect::<Vec<_>>()
    };
    assert!(plies(10).is_empty());
    assert_eq!(plies(200), [1, 2, 3]);
}

#[test]
fn lost_mate_is_judged_by_what_is_left() {
    let judge = |cp: i32| {
        let finding = serde_json::json!({"played": {"moves": ["h2h3"], "score": {"cp": cp}}, "rival": {"moves": ["a1a8"], "score": {"mate": 1}}, "nodes": 1});
        let subject = subject("[FEN \"6k1/5ppp/8/8/8/8/5PPP/R5K1 w - -\"] h3 *");
        Review::new(subject, &[serde_json::from_value(finding).unwrap()]).unwrap().moves[0]
            .judgement
    };
    assert_eq!(
        [1_200, 850, 650].map(judge),
        [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder]
    );
}

#[test]
fn player_is_found_by_part_of_a_name() {
    use tabiya_play::review::sides_of;
    assert_eq!(sides_of("magnus CARL", ["Anand, V", "Carlsen, Magnus"]), [Color::Black]);
    assert_eq!(sides_of("reti", ["Réti, Richard", "Euwe"]), [Color::White]);
    assert_eq!(sides_of("bob", ["bobby", "Bob"]), [Color::Black]);
    assert_eq!(sides_of("tal", ["Euwe", "Smyslov"]), []);
}

#[test]
fn earlier_annotators_verdict_is_kept_apart() {
    let marked = SCHOLAR.replace("Nf6", "Nf6?! {Inaccuracy. g6 was best.}");
    let annotated = review(&format!("[Annotator \"lichess.org\"] {marked}")).annotated();
    let notes = annotated.annotations(annotated.main_line().nth(5).unwrap());
    assert!(
        notes.comment().starts_with("Inaccuracy. g6 was best. Tabiya: Blunder. Nf6"),
        "{}",
        notes.comment()
    );
    assert_eq!(Vec::from_iter(notes.glyphs.iter().map(|it| it.symbol())), [Some("?!")]);
    assert!(annotated.tags().get("Annotator").unwrap().starts_with("lichess.org, Tabiya"));
    assert_eq!(review(&annotated.to_string()).annotated(), annotated);
}

#[test]
fn blunder_costs_its_side_accuracy() {
    let review = review(SCHOLAR);
    let judgements = [0, 5, 6].map(|ply| review.moves[ply].judgement);
    assert_eq!(judgements, [Judgement::Book, Judgement::Blunder, Judgement::Best]);
    assert_eq!(review.errors(Some(Color::Black))[0], 5);
    assert!(review.accuracy(Color::White).unwrap() > review.accuracy(Color::Black).unwrap() + 20.0);
    assert_eq!(review.course().last().unwrap().round(), 98.0);
}

#[test]
fn judgement_follows_the_winning_chances_lost() {
    let judge = |cp| judged("r3k3/8/8/8/8/8/8/4K2R w - -", ("h1h2", cp), ("h1h3", 0)).judgement;
    use Judgement::{Best, Blunder, Good, Inaccuracy, Mistake};
    assert_eq!([0, -54, -55, -111, -169].map(judge), [Best, Good, Inaccuracy, Mistake, Blunder]);
}

#[test]
fn named_opening_does_not_excuse_a_blunder() {
    assert_eq!(review("1. f3 e5 2. g4 Qh4# 0-1").moves[2].judgement, Judgement::Blunder);
}

#[test]
fn search_finds_the_reason() {
    for (fen, moves, reason) in [
        ("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - -", "h3", "misses mate in 1 with Ra8#, a back-rank mate"),
        (
            "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - -",
            "Ra1",
            "allows mate in 1 with Rxa1#, a back-rank mate",
        ),
        ("7k/8/8/5Q2/8/8/8/K7 w - -", "Qf7", "gives stalemate"),
    ] {
        let mv = last_move(fen, moves);
        assert_eq!((mv.judgement.is_error(), mv.reason.as_deref()), (true, Some(reason)));
    }
}

#[test]
fn sacrifice_for_mate_is_praised() {
    let mv = last_move("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "Qg8+");
    assert_eq!(mv.praise, Some(Praise::Sacrifice));
    assert_eq!(mv.reason.unwrap(), "sacrifices the queen for mate in 2");
}

#[test]
fn only_move_is_praised_unless_it_just_takes_material() {
    let fen = "4k3/pp6/8/4p3/8/5N2/PP6/4K3 w - -";
    assert_eq!(judged(fen, ("e1e2", 0), ("a2a3", -400)).praise, Some(Praise::OnlyMove));
    assert_eq!(judged(fen, ("f3e5", 0), ("a2a3", -400)).praise, None);
    assert_eq!(judged(fen, ("e1e2", 0), ("a2a3", -50)).praise, None);
}

#[test]
fn findings_do_not_depend_on_their_order_and_survive_being_sent() {
    let subject = subject(SCHOLAR);
    let mut examiner = Examiner::new(NODES).unwrap();
    let mut backwards: Vec<_> =
        subject.plies().rev().map(|ply| examiner.examine(&subject, ply)).collect();
    assert!(Review::new(subject.clone(), &backwards).is_err());
    backwards.reverse();
    let sent: Vec<Finding> =
        serde_json::from_str(&serde_json::to_string(&backwards).unwrap()).unwrap();
    assert_eq!(sent, findings(&subject));
}

#[test]
fn annotation_keeps_the_records_own_notes_and_is_not_added_twice() {
    let annotated = review(&SCHOLAR.replace("Nf6", "Nf6 {Oops} (3... a6)")).annotated();
    let node = annotated.main_line().nth(5).unwrap();
    let notes = annotated.annotations(node);
    assert!(notes.comment().starts_with("Oops Blunder. Nf6 allows mate in 1 with Qxf7#."));
    assert_eq!(
        (notes.glyphs[0].symbol(), notes.eval.unwrap().to_string()),
        (Some("??"), "#1".into())
    );
    assert_eq!(annotated.children(annotated.parent(node).unwrap()).len(), 3);
    assert_eq!(review(&annotated.to_string()).annotated(), annotated);
}

#[test]
fn game_that_cannot_be_judged_is_refused() {
    let refusal = |pgn: &str| Subject::new(pgn.parse::<Tree>().unwrap()).unwrap_err().to_string();
    assert!(refusal("1. d4 -- 2. c4 *").contains("null move"));
    assert!(refusal(&"Nf3 Nf6 Ng1 Ng8 ".repeat(501)).contains("2000 half-moves"));
}

#[test]
fn new_review_replaces_the_verdict_of_an_earlier_one() {
    let earlier = "Nf6 $6 {Oops Inaccuracy. Nf6 loses a pawn to d4. a6 was best.}";
    let annotated = review(&SCHOLAR.replace("Nf6", earlier)).annotated();
    let notes = annotated.annotations(annotated.main_line().nth(5).unwrap());
    assert!(notes.comment().starts_with("Oops Blunder. "), "{}", notes.comment());
    assert_eq!(Vec::from_iter(notes.glyphs.iter().map(|it| it.symbol())), [Some("??")]);
}

#[test]
fn detour_is_no_theory() {
    assert_ne!(review("1. Nf3 Nf6 2. Ng1 Ng8 3. e4 *").moves[3].judgement, Judgement::Book);
}
