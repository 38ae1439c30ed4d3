//! Between the protocol's terms and the search's.

use std::time::Duration;

use tabiya_chess::Color;
use tabiya_fairy::{AnyGame, AnyMove};
use tabiya_search::{Bound, Limits, Progress, TimeLeft, Verdict};
use tabiya_uci::{self as uci, Go, Info, Reply};

/// A game, and how the GUI wants its moves written.
#[derive(Clone)]
pub struct Board {
    pub game: AnyGame,
    pub is_chess960: bool,
}

impl Board {
    pub fn uci(&self, mv: AnyMove) -> String {
        let position = self.game.position();
        if self.is_chess960 { position.uci_chess960(mv) } else { position.uci(mv) }
    }
}

/// The limits of a `go`, without its `searchmoves`.
pub fn limits<M>(go: &Go, turn: Color) -> Limits<M> {
    let mut limits = Limits::default();
    if go.infinite {
        return limits;
    }
    let duration = |milliseconds: i64| Duration::from_millis(milliseconds.max(0) as u64);
    let [own_time, other_time] =
        turn.pick([go.white_time, go.black_time], [go.black_time, go.white_time]);
    limits.depth = go.depth;
    limits.nodes = go.nodes;
    limits.mate = go.mate.filter(|&moves| moves > 0);
    limits.move_time = go.move_time.map(duration);
    // With only the opponent's clock given, that is a better guess than having for ever.
    limits.time_left = own_time.or(other_time.filter(|_| limits.is_unbounded())).map(|remaining| {
        let increment = turn.pick(go.white_increment, go.black_increment).unwrap_or(0);
        let mut clock = TimeLeft::new(duration(remaining), duration(increment));
        clock.moves_to_go = go.moves_to_go;
        clock
    });
    limits
}

pub fn progress(board: &Board, progress: &Progress<'_, AnyMove>) -> Reply {
    let Progress { rank, line, statistics, .. } = *progress;
    let mut info = Info::default();
    info.depth = Some(line.depth);
    info.selective_depth = Some(line.selective_depth);
    info.multi_pv = Some(rank as u32);
    info.score = Some(match line.score.verdict() {
        Verdict::Centipawns(value) => uci::Score::Centipawns(value),
        Verdict::Mate(moves) => uci::Score::Mate(moves),
    });
    info.bound = match line.bound {
        Bound::Lower => Some(uci::Bound::Lower),
        Bound::Upper => Some(uci::Bound::Upper),
        Bound::Exact => None,
    };
    info.wdl = line.chances;
    info.nodes = Some(statistics.nodes);
    info.nodes_per_second = Some(statistics.nodes_per_second());
    info.hash_full = Some(statistics.hash_full);
    info.tablebase_hits = Some(statistics.tablebase_hits).filter(|&hits| hits > 0);
    info.time = Some(statistics.elapsed.as_millis() as u64);
    info.pv = line.moves.iter().map(|&mv| board.uci(mv)).collect();
    Reply::Info(Box::new(info))
}

/// The score of a position with no move.
pub fn game_over(game: &AnyGame) -> Reply {
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    let score = if winner.is_some() { uci::Score::Mate(0) } else { uci::Score::Centipawns(0) };
    let mut info = Info::default();
    info.depth = Some(0);
    // The protocol has no score for a game that the side to move has already won.
    info.score = Some(score).filter(|_| winner != Some(game.turn()));
    Reply::Info(Box::new(info))
}
