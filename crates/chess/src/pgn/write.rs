//! Export format.

use alloc::{format, string::String, vec, vec::Vec};
use core::fmt::{self, Write};

use super::commands::format_clock;
use super::{Annotations, Board, NodeId, Tree};
use crate::Color;

/// The standard asks for lines of fewer than 80 characters.
const WIDTH: usize = 79;

/// Appends the text of a move.
type WriteMove<'a, B> = &'a dyn Fn(&B, <B as Board>::Move, &mut String);

impl<B: Board> fmt::Display for Tree<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &B::write_move)
    }
}

impl<B: Board> Tree<B> {
    /// The game in export format, but with its moves in another notation than SAN.
    pub fn export_with(&self, move_text: impl Fn(&B, B::Move) -> String) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(f, &|board, mv, text| *text += &move_text(board, mv)))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, write_move: WriteMove<'_, B>) -> fmt::Result {
        let mut tags = self.tags().clone();
        self.start().write_tags(&mut tags);
        for (name, value) in tags.for_export() {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', r"\\").replace('"', "\\\""))?;
        }
        let lines = Lines { out: f, column: 0, piece: String::new() };
        lines.out.write_char('\n')?;
        Movetext { tree: self, write_move, lines, last: Last::Comment }.write()
    }
}

/// What remains to be written. A stack of these stands in for recursion.
enum Step {
    /// Everything that follows a node.
    After(NodeId),
    /// A variation that starts with a node's move.
    Open(NodeId),
    Close,
}

/// What was written last, which decides how the next move starts.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Move,
    Comment,
    Parenthesis,
}

struct Movetext<'a, B: Board> {
    tree: &'a Tree<B>,
    write_move: WriteMove<'a, B>,
    lines: Lines<'a>,
    last: Last,
}

impl<B: Board> Movetext<'_, B> {
    fn write(mut self) -> fmt::Result {
        self.write_comment(self.tree.annotations(NodeId::ROOT))?;
        let mut steps = vec![Step::After(NodeId::ROOT)];
        while let Some(step) = steps.pop() {
            self.take(step, &mut steps)?;
        }
        self.lines.word(self.tree.result().as_str())?;
        self.lines.flush()?;
        self.lines.out.write_str("\n\n")
    }

    fn take(&mut self, step: Step, steps: &mut Vec<Step>) -> fmt::Result {
        match step {
            Step::After(node) => {
                let Some((&main, others)) = self.tree.children(node).split_first() else {
                    return Ok(());
                };
                steps.push(Step::After(main));
                steps.extend(others.iter().rev().map(|&other| Step::Open(other)));
                self.write_move(main)
            }
            Step::Open(node) => {
                steps.extend([Step::Close, Step::After(node)]);
                self.lines.word("(")?;
                self.last = Last::Parenthesis;
                self.write_move(node)
            }
            Step::Close => {
                self.last = Last::Parenthesis;
                self.lines.close()
            }
        }
    }

    fn write_move(&mut self, node: NodeId) -> fmt::Result {
        let (Some(parent), Some(mv)) = (self.tree.parent(node), self.tree.move_to(node)) else {
            return Ok(());
        };
        let (board, annotations) = (self.tree.board(parent), self.tree.annotations(node));
        self.write_lead_in(board, annotations.introduction())?;
        (self.write_move)(board, mv, &mut self.lines.piece);
        self.last = Last::Move;
        for glyph in &annotations.glyphs {
            self.lines.word(&format!("{glyph}"))?;
        }
        self.write_comment(annotations)
    }

    /// Writes the move's number and introduction, and leaves a piece open for the move itself.
    fn write_lead_in(&mut self, board: &B, introduction: &str) -> fmt::Result {
        let number = || format!("{}{}", board.move_number(), board.turn().pick(".", "..."));
        if !introduction.is_empty() && self.last != Last::Parenthesis {
            // Before the number, it would be read as the previous move's comment.
            self.lines.word(&number())?;
            self.lines.comment(&[], introduction)?;
            return self.lines.word("");
        }
        self.lines.comment(&[], introduction)?;
        let is_numbered = board.turn() == Color::White || self.last != Last::Move;
        self.lines.word(&if is_numbered { number() + " " } else { String::new() })
    }

    fn write_comment(&mut self, annotations: &Annotations) -> fmt::Result {
        let eval = annotations.eval_text().map(|eval| format!("[%eval {eval}]"));
        let clock = annotations.clock.map(|clock| format!("[%clk {}]", format_clock(clock)));
        let commands: Vec<String> = eval.into_iter().chain(clock).collect();
        if !commands.is_empty() || !annotations.comment().is_empty() {
            self.last = Last::Comment;
        }
        self.lines.comment(&commands, annotations.comment())
    }
}

/// Fills lines with pieces of text that are never broken.
struct Lines<'a> {
    out: &'a mut dyn Write,
    column: usize,
    /// The piece that is still growing.
    piece: String,
}

impl Lines<'_> {
    /// Starts a new piece, unless this one is only an opening bracket.
    fn word(&mut self, word: &str) -> fmt::Result {
        if !matches!(&*self.piece, "(" | "{" | "({") {
            self.flush()?;
        }
        self.piece.push_str(word);
        Ok(())
    }

    fn close(&mut self) -> fmt::Result {
        if self.piece.ends_with(')') && self.piece.len() >= WIDTH {
            self.flush()?;
        }
        self.piece.write_char(')')
    }

    fn comment(&mut self, commands: &[String], text: &str) -> fmt::Result {
        if text.contains('}') {
            // Only a comment that runs to the end of its line can hold a closing brace.
            self.comment(commands, "")?;
            self.word(&format!("; {text}"))?;
            self.flush()?;
            self.column = 0;
            return self.out.write_char('\n');
        }
        let mut words = commands.iter().map(String::as_str).chain(unbreakable_runs(text));
        let Some(first) = words.next() else { return Ok(()) };
        self.word("{")?;
        self.piece.push_str(first);
        for word in words {
            self.flush()?;
            self.piece.push_str(word);
        }
        self.piece.write_char('}')
    }

    fn flush(&mut self) -> fmt::Result {
        let width = self.piece.chars().count();
        if width > 0 && self.column > 0 {
            let fits = self.column + 1 + width <= WIDTH;
            self.out.write_char(if fits { ' ' } else { '\n' })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column += width;
        self.out.write_str(&self.piece)?;
        self.piece.clear();
        Ok(())
    }
}

/// Splits a comment at its spaces, but not where a line would then look like an escape or a tag.
fn unbreakable_runs(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let may_start_line = |rest: &str| rest.starts_with("[%") || !rest.starts_with(['%', '[']);
        let mut spaces = text.match_indices(' ').map(|(space, _)| space);
        let end = spaces.find(|&space| may_start_line(&text[space + 1..])).unwrap_or(text.len());
        let run = &text[..end];
        text = text.get(end + 1..).unwrap_or("");
        (!run.is_empty()).then_some(run)
    })
}
