//! Best-first minimax: a whole game as one line of search.
//!
//! Alpha-beta searches a tree for each move, and throws it away. Here the only positions that are
//! expanded are those of the game itself. Each side plays the move that looks best after the
//! captures, and takes it back if the next few half-moves refute it.

mod node;
mod quiescence;

use std::collections::VecDeque;
use std::sync::Arc;

use tabiya_chess::cpu::{Cpu, SmallTables};
use tabiya_chess::{Move, Position, with_cpu};
use tabiya_nnue::Network;
use tabiya_search::{Score, Window};

use crate::classical::endgame;
use node::Node;
use quiescence::Quiescence;

/// A move stands once so many more have followed it. A longer look helps only the defender, and
/// most games are then drawn.
const LOOKAHEAD: usize = 2;
/// A move is taken back if another now looks better by more than this.
const TAKEBACK_MARGIN: i32 = 30;
/// In one position.
const MOST_TAKEBACKS: u32 = 3;

/// Plays both sides of a game for little more than one evaluation of each legal move, to make
/// training data.
///
/// ```
/// use tabiya_chess::{Game, Position};
/// use tabiya_engine::{BestFirst, Network};
///
/// let mut game = Game::new(Position::from_fen("6k1/5ppp/8/8/8/8/8/R5K1 w - -")?);
/// let mut player = BestFirst::new(Network::shipped());
/// player.start(game.position());
/// while let Some((mv, _score)) = player.next_move() {
///     game.play(mv)?;
/// }
/// assert!(game.position().is_checkmate());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BestFirst {
    quiescence: Quiescence,
    /// The moves that may still be taken back.
    line: VecDeque<Node>,
    /// The keys of the game's positions, up to the end of the line.
    keys: Vec<u64>,
}

impl BestFirst {
    /// A player with no game yet.
    pub fn new(network: Arc<Network>) -> BestFirst {
        BestFirst { quiescence: Quiescence::new(network), line: VecDeque::new(), keys: Vec::new() }
    }

    /// A position's score for the side to move, once the captures are played out.
    pub fn glance(&mut self, position: &Position) -> Score {
        self.quiescence.set_root(position);
        with_cpu!(|cpu| self.quiescence.search(SmallTables(cpu), 0, position, Window::FULL, None))
    }

    /// Begins a game.
    pub fn start(&mut self, position: &Position) {
        self.line.clear();
        self.keys.clear();
        let expected = self.glance(position);
        with_cpu!(|cpu| self.push(SmallTables(cpu), *position, expected));
    }

    /// The game's next move, with its score for the mover; none once the game is over. The first
    /// repetition is a draw.
    pub fn next_move(&mut self) -> Option<(Move, Score)> {
        with_cpu!(|cpu| while self.is_line_open() {
            self.extend(SmallTables(cpu));
            self.back_up(SmallTables(cpu));
        });
        self.line.pop_front().map(|node| node.choice())
    }

    /// Whether the line is too short for its first move to stand, and can go on.
    fn is_line_open(&self) -> bool {
        self.line.len() <= LOOKAHEAD && self.line.back().is_some_and(|node| !node.ends_game())
    }

    #[inline(always)]
    fn extend(&mut self, cpu: impl Cpu) {
        let last = &self.line[self.line.len() - 1];
        let position = last.position.play_unchecked(last.choice().0);
        if !self.push(cpu, position, -last.score()) {
            let score = if position.is_check() { Score::mate_in(1) } else { Score::DRAW };
            self.line.back_mut().expect("it was there just now").end_game(score);
        }
    }

    /// Adds a position to the line, if it has a move.
    #[inline(always)]
    fn push(&mut self, cpu: impl Cpu, position: Position, expected: Score) -> bool {
        let is_draw = |child: &Position| {
            let reversible = self.keys.iter().rev().take(child.halfmove_clock() as usize);
            reversible.step_by(2).any(|&key| key == child.key())
                || child.halfmove_clock() >= 100 && !child.is_checkmate()
                || endgame::is_certain_draw(child)
        };
        let node = Node::expand(cpu, &mut self.quiescence, position, expected, is_draw);
        let Some(node) = node else { return false };
        self.keys.push(position.key());
        self.line.push_back(node);
        true
    }

    /// Carries the score at the end of the line back, and cuts the line where a move is refuted.
    #[inline(always)]
    fn back_up(&mut self, cpu: impl Cpu) {
        let fixed = self.keys.len() - self.line.len();
        for index in (0..self.line.len()).rev() {
            let reply = self.line.get(index + 1).map(Node::score);
            let node = &mut self.line[index];
            if let Some(reply) = reply {
                node.revise(-reply);
            }
            let bar = node.score() + TAKEBACK_MARGIN;
            if node.takebacks < MOST_TAKEBACKS && node.choose_above(cpu, &mut self.quiescence, bar)
            {
                node.takebacks += 1;
                self.line.truncate(index + 1);
                self.keys.truncate(fixed + index + 1);
            }
        }
    }
}
