//! Building a tree from what a replay hears.

use std::{string::String, vec::Vec};

use super::{RawGame, Visitor};
use crate::pgn::{Board, Glyph, NodeId, Tree};

pub struct TreeBuilder<'a, B: Board> {
    game: &'a RawGame<'a>,
    tree: Tree<B>,
    node: NodeId,
    /// The nodes that variations have interrupted.
    interrupted: Vec<NodeId>,
    /// Whether a number or a parenthesis has come since the node's move, so that comments now
    /// introduce the next move.
    is_between_moves: bool,
    /// Whether the line has no move yet, so that glyphs are for the next.
    is_at_line_start: bool,
    introduction: String,
    early_glyphs: Vec<Glyph>,
    /// The text after each node's move, in the order heard.
    comments: Vec<(NodeId, String)>,
}

impl<'a, B: Board> TreeBuilder<'a, B> {
    pub fn new(game: &'a RawGame<'a>, start: B) -> Self {
        TreeBuilder {
            game,
            tree: Tree::with_tags(start, game.tags()),
            node: NodeId::ROOT,
            interrupted: Vec::new(),
            is_between_moves: false,
            is_at_line_start: true,
            introduction: String::new(),
            early_glyphs: Vec::new(),
            comments: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Tree<B> {
        self.end_line();
        // Each node gets its text at once, since every addition searches all of it for commands.
        self.comments.sort_by_key(|&(node, _)| node);
        for comments in self.comments.chunk_by(|a, b| a.0 == b.0) {
            let text: String = comments.iter().flat_map(|(_, text)| [text, " "]).collect();
            self.tree.annotations_mut(comments[0].0).add_comment(&text);
        }
        self.tree
    }

    /// Gives the current node what was waiting for a move that has not come.
    fn end_line(&mut self) {
        if self.node == NodeId::ROOT {
            let glyphs = self.early_glyphs.drain(..);
            self.introduction.extend(glyphs.map(|glyph| std::format!("{glyph} ")));
        }
        self.tree.annotations_mut(self.node).glyphs.append(&mut self.early_glyphs);
        if !self.introduction.is_empty() {
            self.comments.push((self.node, std::mem::take(&mut self.introduction)));
        }
    }
}

impl<B: Board> Visitor<B> for TreeBuilder<'_, B> {
    fn move_number(&mut self, _: u32) {
        self.is_between_moves = true;
    }

    fn play(&mut self, _: &B, mv: B::Move) {
        self.node = self.tree.add_allowed(self.node, mv);
        let annotations = self.tree.annotations_mut(self.node);
        annotations.glyphs.append(&mut self.early_glyphs);
        annotations.set_introduction(&self.introduction);
        self.introduction.clear();
        (self.is_between_moves, self.is_at_line_start) = (false, false);
    }

    fn glyph(&mut self, glyph: Glyph) {
        if self.is_at_line_start {
            self.early_glyphs.push(glyph);
        } else {
            self.tree.annotations_mut(self.node).glyphs.push(glyph);
        }
    }

    fn comment(&mut self, bytes: &[u8]) {
        let text = self.game.decode(bytes);
        if self.is_between_moves {
            self.introduction.extend([&text, " "]);
        } else {
            self.comments.push((self.node, text.into_owned()));
        }
    }

    fn begin_variation(&mut self) {
        // Text between two variations leads into the second.
        self.interrupted.push(self.node);
        self.node = self.tree.parent(self.node).unwrap_or(NodeId::ROOT);
        (self.is_between_moves, self.is_at_line_start) = (true, true);
    }

    fn end_variation(&mut self) {
        let resumed = self.interrupted.pop().unwrap_or(NodeId::ROOT);
        if self.is_at_line_start {
            self.node = resumed;
        }
        self.end_line();
        self.node = resumed;
        (self.is_between_moves, self.is_at_line_start) = (true, false);
    }
}
