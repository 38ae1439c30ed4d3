//! When a search should end.

use std::time::Duration;

/// What ends a search: whichever limit is met first. With none, it runs until it is stopped.
///
/// ```
/// use tabiya_search::Limits;
///
/// let mut limits = Limits::<()>::depth(20);
/// limits.nodes = Some(1_000_000);
/// assert!(!limits.is_unbounded());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits<M> {
    /// Half-moves to look ahead.
    pub depth: Option<u32>,
    /// Moves to play in all.
    pub nodes: Option<u64>,
    /// Start no new iteration after this many nodes. No work is cut short, which suits self-play.
    pub soft_nodes: Option<u64>,
    /// Time to spend.
    pub move_time: Option<Duration>,
    /// The mover's clock, from which the search takes a fair share.
    pub time_left: Option<TimeLeft>,
    /// Look for a mate in at most this many moves.
    pub mate: Option<u32>,
    /// Choose among these moves only. If none of them is legal, choose among all.
    pub moves: Vec<M>,
}

/// The state of a player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeLeft {
    /// The time until the flag falls.
    pub remaining: Duration,
    /// The time gained after each move.
    pub increment: Duration,
    /// The moves until more time is added, if it ever is.
    pub moves_to_go: Option<u32>,
}

impl TimeLeft {
    /// A clock that must last for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> TimeLeft {
        TimeLeft { remaining, increment, moves_to_go: None }
    }
}

impl<M> Default for Limits<M> {
    fn default() -> Self {
        Limits {
            depth: None,
            nodes: None,
            soft_nodes: None,
            move_time: None,
            time_left: None,
            mate: None,
            moves: Vec::new(),
        }
    }
}

impl<M> Limits<M> {
    /// A limit on depth alone.
    pub fn depth(plies: u32) -> Self {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A limit on nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A limit on time alone.
    pub fn move_time(time: Duration) -> Self {
        Limits { move_time: Some(time), ..Limits::default() }
    }

    /// The same limits, for a search that chooses among `moves` of another type.
    pub fn among<N>(&self, moves: Vec<N>) -> Limits<N> {
        let Limits { depth, nodes, soft_nodes, move_time, time_left, mate, moves: _ } = *self;
        Limits { depth, nodes, soft_nodes, move_time, time_left, mate, moves }
    }

    /// Whether only a stop signal would end the search.
    pub fn is_unbounded(&self) -> bool {
        self.depth.or(self.mate).is_none()
            && self.nodes.or(self.soft_nodes).is_none()
            && self.move_time.is_none()
            && self.time_left.is_none()
    }
}
