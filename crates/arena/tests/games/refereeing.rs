use std::num::NonZeroU32;

use tabiya_arena::{
    Detail, DrawRule, Ending, Host, Notation, PgnStyle, ResignRule, Rules, Unit, Worker,
};

use crate::support::{Commands, game, puppet, timed, unit};

const THREE: NonZeroU32 = NonZeroU32::new(3).unwrap();
/// Only the kings can move, and never to a capture within the twelve moves of a game.
const QUIET: Option<&str> = Some("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1");

fn scoring(white: &str, black: &str) -> Unit {
    let march = "script=e1d1,d1c1,c1b1,b1a1,a1a2,a2b2,b2c2,e8d8,d8c8,c8b8,b8a8,a8a7,a7b7,b7c7";
    let engine = |name, score| puppet(name, &format!("'score={score}' {march}"));
    let mut unit = unit(engine("white", white), engine("black", black), QUIET);
    unit.adjudication.max_moves = NonZeroU32::new(7);
    unit
}

/// The result, and the half-moves that it took.
fn course(unit: Unit) -> (&'static str, usize) {
    let game = game(unit);
    (game.verdict.result(), game.turns.len())
}

tests! {
    fn rules_end_the_game() {
        for (fen, script, ending, result) in [
            ("7k/8/6K1/8/8/8/8/R7 w - - 99 120", "a1a8", Ending::Checkmate, "1-0"),
            ("7k/8/6K1/8/8/8/8/R7 w - - 99 120", "a1a2", Ending::FiftyMoves, "1/2-1/2"),
            ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "f1f7", Ending::Stalemate, "1/2-1/2"),
            ("7k/8/8/8/8/8/p7/K7 w - - 0 1", "a1a2", Ending::InsufficientMaterial, "1/2-1/2"),
            (QUIET.unwrap(), "e1e2,e2e1,e8e7,e7e8", Ending::Repetition, "1/2-1/2"),
        ] {
            let engine = |name| puppet(name, &format!("script={script}"));
            let verdict = game(unit(engine("white"), engine("black"), Some(fen))).verdict;
            assert_eq!((verdict.ending, verdict.result()), (ending, result), "{fen}");
        }
    }

    fn resignation_needs_the_losers_own_scores() {
        let resign = |white, black, two_sided| {
            let mut unit = scoring(white, black);
            unit.adjudication.resign.insert(ResignRule::new(THREE, 500)).two_sided = two_sided;
            course(unit)
        };
        assert_eq!(resign("cp -500", "cp 0", false), ("0-1", 5));
        assert_eq!(resign("cp 0", "mate -9", false), ("1-0", 6));
        assert_eq!(resign("cp -499", "cp 900", false), ("1/2-1/2", 14));
        assert_eq!(resign("cp -500", "cp 0", true), ("1/2-1/2", 14));
        assert_eq!(resign("cp -500", "mate 9", true), ("0-1", 6));
    }

    fn draw_needs_both_scores_and_the_move_number() {
        let draw = |black, after_move| {
            let mut unit = scoring("cp 10", black);
            unit.adjudication.draw.insert(DrawRule::new(THREE, 10)).after_move = after_move;
            course(unit).1
        };
        assert_eq!([draw("cp -10", 0), draw("cp -10", 5), draw("cp -11", 0)], [6, 10, 14]);
    }

    fn pawn_move_restarts_the_count_toward_a_draw() {
        let pawns = |name| puppet(name, "script=a2a3,b2b3,c2c3,d2d3,a7a6,b7b6,c7c6,d7d6");
        let mut unit = unit(pawns("white"), pawns("black"), None);
        unit.adjudication.draw = Some(DrawRule::new(THREE, 10));
        assert!(course(unit).1 >= 14);
    }

    fn scores_for_white_are_turned_round_for_black() {
        let mut unit = scoring("cp 70", "cp 70");
        unit.engines.iter_mut().for_each(|engine| engine.scores_for_white = true);
        let turns = game(unit).turns;
        assert_eq!([turns[0].centipawns, turns[1].centipawns], [Some(70), Some(-70)]);
    }

    fn pondering_is_told_of_a_hit_and_stopped_on_a_miss() {
        for (opponent, sign) in [("seed=0", "thinker ponderhit"), ("seed=1", "thinker stop")] {
            let mut thinker = timed(puppet("thinker", ""), "600");
            thinker.ponder = true;
            let (commands, game) = Commands::of(unit(thinker, puppet("other", opponent), None));
            assert_eq!((game.verdict.culprit, game.turns.len()), (None, 24));
            assert!(commands.starting(sign).len() > 8, "{sign}");
            assert_eq!(commands.starting("thinker setoption"), ["thinker setoption name Ponder value true"]);
            assert!(commands.starting("other go ponder").is_empty());
        }
    }

    fn chess960_castling_is_king_takes_rook() {
        let fen = Some("4k3/8/8/8/8/8/8/RR2K3 w B - 0 1");
        let mut unit = unit(puppet("white", "script=e1b1"), puppet("black", ""), fen);
        unit.rules = Rules::Chess960;
        let commands = Commands::default();
        let played = Worker::new(&commands.host()).play(unit).unwrap();
        assert!(commands.starting("black position")[0].ends_with("w B - 0 1 moves e1b1"));
        let pgn = played.pgn(&PgnStyle::default()).unwrap();
        assert!(pgn.contains("[Variant \"Chess960\"]") && pgn.contains("1. O-O-O {"), "{pgn}");
    }

    fn changed_option_reaches_a_running_engine_unless_it_restarts() {
        for (restart, starts) in [(false, 1), (true, 2)] {
            let commands = Commands::default();
            let mut worker = Worker::new(&commands.host());
            for hash in [2, 3] {
                let mut tuned = puppet("tuned", "");
                tuned.restart = restart;
                tuned.set_option("hash", hash);
                worker.play(unit(tuned, puppet("other", ""), None)).unwrap();
            }
            let set = ["tuned setoption name Hash value 2", "tuned setoption name Hash value 3"];
            assert_eq!(commands.starting("tuned setoption"), set);
            assert_eq!((commands.starts("tuned"), commands.starting("tuned ucinewgame").len()), (starts, 2));
        }
    }

    fn pgn_has_the_opening_the_scores_and_the_termination() {
        let white = puppet("white", "'score=mate 2' script=f1b5");
        let mut unit = unit(white, puppet("black", "crash"), None);
        unit.opening.moves = ["e2e4", "e7e5", "g1f3", "b8c6"].map(String::from).into();
        let mut style = PgnStyle::default();
        style.details = vec![Detail::Nodes];
        let pgn = Worker::new(&Host::default()).play(unit).unwrap().pgn(&style).unwrap();
        let pgn = pgn.replace('\n', " ");
        for part in [
            "[Opening \"Ruy Lopez\"]",
            "[Termination \"abandoned\"]",
            "Nc6 {book} 3. Bb5 {+M2/7 ",
            "s, n=1000000, Black loses by crash: it exited",
            "bad (luck)",
        ] {
            assert!(pgn.contains(part), "{part} is not in {pgn}");
        }
    }

    fn bound_counts_only_for_what_it_proves() {
        let judged = |black, is_for_white| {
            let mut unit = scoring("cp 0", black);
            unit.engines[1].scores_for_white = is_for_white;
            unit.adjudication.resign = Some(ResignRule::new(THREE, 500));
            unit.adjudication.draw = Some(DrawRule::new(THREE, 10));
            course(unit)
        };
        for open in ["cp -900 lowerbound", "mate -2 lowerbound", "cp 0 upperbound", "cp 0 lowerbound"] {
            assert_eq!(judged(open, false), ("1/2-1/2", 14), "{open}");
        }
        assert_eq!(judged("cp -900 upperbound", false), ("1-0", 6));
        assert_eq!(judged("cp 900 lowerbound", true), ("1-0", 6));
        assert_eq!(judged("cp 900 upperbound", true), ("1/2-1/2", 14));
    }

    fn move_number_of_a_draw_is_the_positions() {
        let mut unit = scoring("cp 0", "cp 0");
        unit.opening.fen = QUIET.map(|fen| fen.replace("0 1", "0 37"));
        unit.adjudication.draw.insert(DrawRule::new(THREE, 10)).after_move = 40;
        assert_eq!(course(unit).1, 8);
    }

    fn limit_on_moves_leaves_out_the_opening() {
        let mut unit = unit(puppet("white", ""), puppet("black", ""), None);
        unit.opening.moves = ["e2e4", "e7e5", "g1f3"].map(String::from).into();
        unit.adjudication.max_moves = Some(THREE);
        assert_eq!(course(unit).1, 6);
    }

    fn moves_are_written_in_the_notation_that_is_asked_for() {
        let fen = Some("1n2k3/P7/8/8/8/8/8/4K2R w K - 0 1");
        let engine = |name| puppet(name, "script=a7b8q,e1g1,e8e7,e7e6");
        let played = Worker::new(&Host::default()).play(unit(engine("a"), engine("b"), fen)).unwrap();
        for (notation, moves) in [
            (Notation::Lan, "1. a7xb8=Q+ Ke8e7 2. O-O Ke7e6"),
            (Notation::Uci, "1. a7b8q e8e7 2. e1g1 e7e6"),
        ] {
            let mut style = PgnStyle::default();
            (style.notation, style.minimal) = (notation, true);
            let pgn = played.pgn(&style).unwrap();
            assert!(pgn.contains(moves), "{pgn}");
        }
    }
}
