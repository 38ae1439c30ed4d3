//! Thread voting: choosing among the lines that several threads found.

use tabiya_chess::Move;
use tabiya_search::Line;

use crate::search::ThreadResult;

/// The weight, for each half-move of depth, of the thread with the lowest score. The others have one
/// more for each centipawn above it.
const LEAST_WEIGHT: i32 = 10;

/// The line to play. Each thread votes for its latest move, by that move's score and by the depth
/// that it finished. An iteration that was only begun adds no depth. Ties go to `main`.
pub fn winner<'f>(main: &'f ThreadResult, helpers: &'f [ThreadResult]) -> &'f Line<Move> {
    let voters = || helpers.iter().filter(|helper| helper.finished_depth > 0).chain([main]);
    let score = |voter: &ThreadResult| voter.lines[0].score;
    let lowest = voters().map(score).fold(score(main), Ord::min);
    let votes = |mv: Move| -> i64 {
        let weight = |voter: &ThreadResult| {
            i64::from(score(voter) - lowest + LEAST_WEIGHT) * i64::from(voter.finished_depth)
        };
        voters().filter(|voter| voter.lines[0].moves[0] == mv).map(weight).sum()
    };
    // A proof needs no majority: the quickest win is played, or else the deepest defence.
    let rank = |voter: &&ThreadResult| {
        let win = Some(score(voter)).filter(|score| score.is_win());
        let defence = score(voter).is_loss().then_some(voter.finished_depth);
        (win, defence, votes(voter.lines[0].moves[0]), voter.finished_depth)
    };
    &voters().max_by_key(rank).unwrap_or(main).lines[0]
}

#[cfg(test)]
mod tests {
    use tabiya_chess::Position;
    use tabiya_search::Score;

    use super::*;

    fn result(san: &str, score: Score, finished_depth: u32) -> ThreadResult {
        let line = Line::new(vec![Position::START.parse_move(san).unwrap()], score);
        ThreadResult { lines: vec![line], finished_depth }
    }

    fn chosen(results: &[ThreadResult]) -> String {
        Position::START.san(winner(&results[0], &results[1..]).moves[0])
    }

    #[test]
    fn iteration_that_was_only_begun_adds_no_weight() {
        let choice = |finished_depth| {
            let mut helper = result("d4", Score::centipawns(21), finished_depth);
            helper.lines[0].depth = 12;
            chosen(&[result("e4", Score::centipawns(19), 14), helper])
        };
        assert_eq!([11, 12].map(choice), ["e4", "d4"]);
    }

    #[test]
    fn tie_goes_to_the_main_thread() {
        assert_eq!(chosen(&["e4", "d4"].map(|san| result(san, Score::DRAW, 12))), "e4");
    }

    #[test]
    fn two_threads_outvote_one_that_is_a_little_deeper() {
        let results = [("e4", 13), ("d4", 12), ("d4", 12)];
        assert_eq!(chosen(&results.map(|(san, depth)| result(san, Score::DRAW, depth))), "d4");
    }

    #[test]
    fn quickest_mate_beats_any_majority() {
        let [slow, quick] = [9, 5].map(Score::mate_in);
        let results = [result("e4", slow, 20), result("e4", slow, 20), result("d4", quick, 6)];
        assert_eq!(chosen(&results), "d4");
    }

    #[test]
    fn thread_that_sees_the_loss_coming_chooses_the_defence() {
        let results = [result("e4", Score::DRAW, 9), result("d4", Score::mated_in(12), 10)];
        assert_eq!(chosen(&results), "d4");
    }

    #[test]
    fn helper_that_finished_no_iteration_has_no_say() {
        let results = [result("e4", Score::centipawns(-300), 1), result("d4", Score::DRAW, 0)];
        assert_eq!(chosen(&results), "e4");
    }
}
