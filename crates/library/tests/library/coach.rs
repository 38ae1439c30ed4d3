use tabiya_chess::Color;
use tabiya_library::coach::Grade;
use tabiya_library::{GameId, Library, MemoryStore, Query, Store};
use tabiya_play::review::{Examiner, Review};

use crate::{holding, import};

const DAY: f64 = 86_400_000.0;
const FORK: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n[FEN \"r3k3/pp6/8/3N4/8/8/PP6/4K3 w - -\"]\n\n\
                    1. a3 {[%clk 0:05:00]} Rc8 {[%clk 0:05:00]} 2. Nc3 {[%clk 0:00:20]} Kd7 3. Kd2 0-1\n\n";
const REPERTOIRE: &str = "[Event \"Open games\"]\n\n1. e4 e5 (1... c5 2. c3 {Alapin} (2. Nc3) (2. Ba6?? Nxa6 3. d4)) 2. Nf3 Nc6 3. Bb5 *\n\n";

fn of(player: &str) -> Query {
    Query { player: Some(player.into()), ..Query::default() }
}

fn review_pending(library: &mut Library, player: &str) {
    let mut examiner = Examiner::new(3_000).unwrap();
    for game in library.insights(&of(player), 100, 3_000).unwrap().pending {
        let subject = library.subject(game.parse().unwrap()).unwrap().unwrap();
        let mut findings: Vec<_> =
            subject.plies().map(|ply| examiner.examine(&subject, ply)).collect();
        while let Some(&task) = subject.doubts(&findings).unwrap().first() {
            findings[task.ply] = examiner.perform(&subject, task);
        }
        library
            .assess(game.parse().unwrap(), &Review::new(subject, &findings).unwrap(), 3_000)
            .unwrap();
    }
}

#[test]
fn insights_are_of_the_players_own_moves_and_pass_over_variants() {
    let mut library =
        holding(&format!("{FORK}[White \"Ann\"]\n[Variant \"Three-check\"]\n\n1. e4 1-0\n\n"));
    review_pending(&mut library, "Ann");
    let insights = library.insights(&of("Ann"), 100, 3_000).unwrap();
    assert_eq!((insights.games, insights.moves, insights.pending.len()), (1, 3, 0));
    let fork = &insights.motifs[0];
    assert_eq!(
        (&*fork.name, fork.is_habit, &insights.mistakes[fork.mistakes[0]].verdict[..7]),
        ("fork", false, "1. a3??")
    );
    assert_eq!(
        Vec::from_iter(insights.clock.iter().map(|it| (&*it.name, it.moves))),
        [("plenty", 2), ("little", 1)]
    );
    assert!(
        library.insights(&of("Bob"), 100, 3_000).unwrap().motifs.iter().all(|it| it.name != "fork")
    );
}

#[test]
fn solved_puzzle_returns_ever_later_and_a_failed_one_the_next_day() {
    let mut library = holding(FORK);
    review_pending(&mut library, "Ann");
    let puzzle = library.puzzles(&of("Ann")).unwrap().remove(0);
    assert_eq!((&*puzzle.solution[0], puzzle.solution.len(), puzzle.due), ("d5c7", 3, None));
    assert!(puzzle.ease.is_some_and(|ease| (0.2..1.0).contains(&ease)), "{puzzle:?}");
    assert!(!puzzle.task.contains("Nc7") && puzzle.moral.contains("forks"), "{puzzle:?}");

    let first = library.grade(&puzzle.card, Grade::Good, 0.0).unwrap();
    let second = library.grade(&puzzle.card, Grade::Good, first).unwrap();
    assert!(first >= 2.0 * DAY && second - first > 2.0 * first, "{first} {second}");
    assert_eq!(library.grade(&puzzle.card, Grade::Again, second).unwrap(), second + DAY);
    assert_eq!(library.puzzles(&of("Ann")).unwrap()[0].due, Some(second + DAY));
    assert!(library.grade("#0/review/0", Grade::Good, 0.0).is_err());
}

#[test]
fn emptying_the_trash_erases_what_the_coach_knew() {
    let (mut library, game): (_, GameId) = (holding(FORK), "#0".parse().unwrap());
    review_pending(&mut library, "Ann");
    let records = |library: &mut Library| {
        library.store_mut::<MemoryStore>().unwrap().names("coach/").unwrap().len()
    };
    library.delete(&[game]).unwrap();
    assert_eq!((library.puzzles(&of("Ann")).unwrap().len(), records(&mut library)), (0, 1));
    library.purge().unwrap();
    assert_eq!(records(&mut library), 0);
}

#[test]
fn repertoire_has_a_card_for_each_own_move_and_shows_where_games_left_it() {
    let mut library = holding(REPERTOIRE);
    let lines = [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4",
        "1. e4 e6 2. d4",
        "1. Nf3 Nc6 2. e4 e5 3. Bc4 Bc5",
        "1. e4 c5 2. c3 d5",
    ];
    import(
        &mut library,
        "Mine",
        lines.map(|line| format!("[White \"Ann\"]\n\n{line} 1-0\n\n")).concat(),
    );
    library.set_repertoire("#0".parse().unwrap(), Color::White, true).unwrap();

    let repertoire = library.repertoires(&of("Ann")).unwrap().remove(0);
    let moves = repertoire
        .exercises
        .iter()
        .map(|it| [&it.solution[..], &it.alternatives].concat().join(" "));
    assert_eq!(Vec::from_iter(moves), ["e2e4", "g1f3", "f1b5", "c2c3 b1c3"]);
    let departures =
        repertoire.departures.iter().map(|it| (&*it.played, it.is_own, it.games.len()));
    assert_eq!(Vec::from_iter(departures), [("3. Bc4", true, 2), ("1... e6", false, 1)]);

    let due = library.grade(&repertoire.exercises[3].card, Grade::Hard, 0.0).unwrap();
    assert_eq!(library.repertoires(&Query::default()).unwrap()[0].exercises[3].due, Some(due));
    library.set_repertoire("#0".parse().unwrap(), Color::White, false).unwrap();
    assert_eq!(library.repertoires(&of("Ann")).unwrap(), []);
}
