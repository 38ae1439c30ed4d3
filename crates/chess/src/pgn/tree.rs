//! A game with its variations.

use alloc::{vec, vec::Vec};
use core::iter::successors;

use super::{Annotations, Board, GameResult, Tags, Warning};
use crate::{Game, Move, Position};

/// A place in a [`Tree`]: the start, or the position after one move.
///
/// It stays valid while its tree is edited. Given to another tree, it means another node or panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(usize);

impl NodeId {
    /// The start of every tree.
    pub const ROOT: NodeId = NodeId(0);
}

#[derive(Clone, Debug)]
struct Node<B: Board> {
    board: B,
    /// The parent, and the move from there.
    origin: Option<(NodeId, B::Move)>,
    children: Vec<NodeId>,
    annotations: Annotations,
}

/// A game's tags, moves, variations and annotations.
///
/// It displays as export PGN that ends in a blank line, so games can be written one after another.
/// Reading that text gives an equal tree.
///
/// ```
/// use tabiya_chess::Position;
/// use tabiya_chess::pgn::{Glyph, NodeId, Tree};
///
/// let mut tree = Tree::new(Position::START);
/// tree.tags_mut().set("White", "Bird");
/// let f4 = tree.add(NodeId::ROOT, Position::START.parse_move("f4")?).expect("it is legal");
/// let e4 = tree.add(NodeId::ROOT, Position::START.parse_move("e4")?).expect("it is legal");
/// tree.annotations_mut(f4).glyphs.push(Glyph::INTERESTING);
/// tree.annotations_mut(e4).add_comment("Best by test.");
/// assert!(tree.to_string().ends_with("1. f4 $5 (1. e4 {Best by test.}) *\n\n"));
/// # Ok::<(), tabiya_chess::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree<B: Board = Position> {
    tags: Tags,
    /// Flat, so that no game is deep enough to overflow the stack when it is cloned or dropped.
    nodes: Vec<Node<B>>,
    pub(super) warnings: Vec<Warning>,
}

impl<B: Board> Tree<B> {
    /// A game with no moves, and only the tags that describe its start.
    pub fn new(start: B) -> Tree<B> {
        Tree::with_tags(start, Tags::default())
    }

    pub(super) fn with_tags(start: B, mut tags: Tags) -> Tree<B> {
        start.write_tags(&mut tags);
        Tree { tags, nodes: vec![Node::new(start, None)], warnings: Vec::new() }
    }

    /// The tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The tags, to change. Those that describe the start are always written to match it.
    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    /// What the `Result` tag says.
    pub fn result(&self) -> GameResult {
        self.tags.get("Result").and_then(GameResult::parse).unwrap_or_default()
    }

    /// Sets the `Result` tag, from a [`GameResult`] or an [`Outcome`](crate::Outcome).
    pub fn set_result(&mut self, result: impl Into<GameResult>) {
        self.tags.set("Result", result.into());
    }

    /// What was odd in the text that this tree was read from. Comparisons ignore it.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The position before the first move.
    pub fn start(&self) -> &B {
        self.board(NodeId::ROOT)
    }

    /// The position at a node, which is after its move.
    pub fn board(&self, node: NodeId) -> &B {
        &self.nodes[node.0].board
    }

    /// The move that leads to a node; the root has none.
    pub fn move_to(&self, node: NodeId) -> Option<B::Move> {
        self.nodes[node.0].origin.map(|(_, mv)| mv)
    }

    /// The node one move earlier; the root has none.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.0].origin.map(|(parent, _)| parent)
    }

    /// The nodes one move later: first the main continuation, then its alternatives.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// The first child that a move leads to.
    pub fn child(&self, node: NodeId, mv: B::Move) -> Option<NodeId> {
        self.children(node).iter().copied().find(|&child| self.move_to(child) == Some(mv))
    }

    /// What is said about a node's move or, at the root, about the game.
    pub fn annotations(&self, node: NodeId) -> &Annotations {
        &self.nodes[node.0].annotations
    }

    /// A node's annotations, to change.
    pub fn annotations_mut(&mut self, node: NodeId) -> &mut Annotations {
        &mut self.nodes[node.0].annotations
    }

    /// The node after each move of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_after(NodeId::ROOT)
    }

    /// The nodes that follow one, taking the main continuation each time.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.children(node).first().copied()).skip(1)
    }

    /// The moves from the start to a node.
    pub fn moves_to(&self, node: NodeId) -> Vec<B::Move> {
        let ancestors = successors(Some(node), |&node| self.parent(node));
        let mut moves: Vec<_> = ancestors.filter_map(|node| self.move_to(node)).collect();
        moves.reverse();
        moves
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// Adds a move after a node: the main continuation if it is the first, and otherwise the last
    /// alternative. An illegal move gives `None`.
    pub fn add(&mut self, parent: NodeId, mv: B::Move) -> Option<NodeId> {
        self.board(parent).allows(mv).then(|| self.add_allowed(parent, mv))
    }

    pub(super) fn add_allowed(&mut self, parent: NodeId, mv: B::Move) -> NodeId {
        let (node, mut board) = (NodeId(self.nodes.len()), self.board(parent).clone());
        board.advance(mv);
        self.nodes.push(Node::new(board, Some((parent, mv))));
        self.nodes[parent.0].children.push(node);
        node
    }

    /// The same game on another type of board, on which every move must mean the same. It is none
    /// if a position or a move has no counterpart.
    pub fn convert<C: Board>(
        self,
        board: impl Fn(B) -> Option<C>,
        mv: impl Fn(B::Move) -> Option<C::Move>,
    ) -> Option<Tree<C>> {
        let convert = |node: Node<B>| {
            let origin = match node.origin {
                Some((parent, own)) => Some((parent, mv(own)?)),
                None => None,
            };
            let Node { children, annotations, .. } = node;
            Some(Node { board: board(node.board)?, origin, children, annotations })
        };
        let nodes = self.nodes.into_iter().map(convert).collect::<Option<_>>()?;
        Some(Tree { tags: self.tags, nodes, warnings: self.warnings })
    }

    /// Makes a node its parent's main continuation.
    pub fn promote(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.nodes[parent.0].children.sort_by_key(|&child| child != node);
        }
    }

    /// Cuts a node and all that follows it from the game. The root stays.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.nodes[parent.0].children.retain(|&child| child != node);
        }
    }
}

impl<B: Board> Node<B> {
    fn new(board: B, origin: Option<(NodeId, B::Move)>) -> Node<B> {
        Node { board, origin, children: Vec::new(), annotations: Annotations::default() }
    }
}

impl Tree {
    /// The game from the start to a node; to [`end`](Tree::end) for the main line.
    pub fn game_to(&self, node: NodeId) -> Game {
        let mut game = Game::new(*self.start());
        for mv in self.moves_to(node) {
            let played = if mv == Move::NULL { game.play_null() } else { game.play(mv) };
            played.expect("a tree holds only legal moves");
        }
        game
    }
}

/// A standard game, before the first move.
impl Default for Tree {
    fn default() -> Tree {
        Tree::new(Position::START)
    }
}

/// The game's moves as the main line. The result is left for [`Tree::set_result`].
impl From<&Game> for Tree {
    fn from(game: &Game) -> Tree {
        let mut tree = Tree::new(*game.start());
        game.moves().iter().fold(NodeId::ROOT, |node, &mv| tree.add_allowed(node, mv));
        tree
    }
}

/// Compares what the trees say, whatever order they were built in.
impl<B: Board + PartialEq> PartialEq for Tree<B> {
    fn eq(&self, other: &Tree<B>) -> bool {
        let mut pairs = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((ours, theirs)) = pairs.pop() {
            if self.move_to(ours) != other.move_to(theirs)
                || self.annotations(ours) != other.annotations(theirs)
                || self.children(ours).len() != other.children(theirs).len()
            {
                return false;
            }
            let children = self.children(ours).iter().zip(other.children(theirs));
            pairs.extend(children.map(|(&ours, &theirs)| (ours, theirs)));
        }
        self.start() == other.start() && self.tags == other.tags
    }
}

impl<B: Board + Eq> Eq for Tree<B> {}
