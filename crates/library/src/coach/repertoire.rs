//! Any tree of variations as a repertoire: its positions to drill, and where games left it.

use std::collections::{BTreeMap, HashMap};

use tabiya_chess::pgn::{Glyph, NodeId, Tree};
use tabiya_chess::{Color, Move, Variant};
use tabiya_play::tabletop::numbered_line;

use super::assessment::title;
use super::cards::{Exercise, card_name, drill};
use super::{games_with, record};
use crate::catalog::Catalog;
use crate::{Error, GameId, Library, Query, Result};

/// So many of the player's latest games are held against a repertoire.
const GAMES: usize = 200;

json_types! {
    /// A game's variations, as one side means to play them.
    pub struct Repertoire {
        /// The game's number.
        pub game: String,
        /// Whether it is for White.
        pub is_white: bool,
        /// Its players or event, or else its first moves.
        pub title: String,
        /// Each position in which that side has a move, line by line.
        pub exercises: Vec<Exercise>,
        /// Where the player's games left it: by their own moves first, then the commonest first.
        pub departures: Vec<Departure>,
    }

    /// A move that a repertoire does not have.
    pub struct Departure {
        /// The repertoire's moves up to there.
        pub line: String,
        /// Such as `3... Nf6`.
        pub played: String,
        /// The moves that it has, in standard notation.
        pub expected: Vec<String>,
        /// Whether the player made the move, and not their opponent.
        pub is_own: bool,
        /// The number of each game, and its half-moves before that one.
        pub games: Vec<(String, usize)>,
    }
}

/// A tree's positions, less what follows the side's own bad moves.
struct Book<'a> {
    tree: &'a Tree,
    side: Color,
    /// The first node of each position, line by line.
    nodes: Vec<NodeId>,
    /// The nodes after each position, by its key, so that transpositions share them.
    next: HashMap<u64, Vec<NodeId>>,
}

fn mark(side: Color) -> String {
    format!("repertoire/{}", drill(side))
}

impl Library {
    /// Makes a game a repertoire for a side, or no longer one. What was learnt of it is kept.
    pub fn set_repertoire(&mut self, game: GameId, side: Color, is_drilled: bool) -> Result<()> {
        let has_moves = |tree: Tree| Book::new(&tree, side).own_nodes().next().is_some();
        if is_drilled && !self.tree(game)?.is_some_and(has_moves) {
            return Err(Error::refused(format_args!(
                "it has no move of chess or Chess960 for {side} to drill"
            )));
        }
        self.write(|store| store.put(&record(game, &mark(side)), is_drilled.then_some(&[1])))
    }

    /// The repertoires as their games are now. If the query has a player, those games are held against
    /// them.
    pub fn repertoires(&mut self, query: &Query) -> Result<Vec<Repertoire>> {
        let mut all = Vec::new();
        for side in Color::ALL {
            let marked = self.read(|store| {
                let catalog = Catalog::load(store)?;
                Ok(Vec::from_iter(
                    games_with(store, &mark(side))?.into_iter().filter(|&it| catalog.holds(it)),
                ))
            })?;
            let has_games = !marked.is_empty() && query.player.is_some();
            let games = if has_games { self.latest_trees(query, side)? } else { Vec::new() };
            for game in marked {
                let Some(tree) = self.tree(game)? else { continue };
                let (book, cards) = (Book::new(&tree, side), self.deck(game, drill(side))?);
                let exercise = |node| {
                    let due = cards.get(&tree.board(node).key()).map(|card| card.due);
                    Exercise { due, ..book.exercise(game, node) }
                };
                let opening = || {
                    numbered_line(
                        tree.start(),
                        &Vec::from_iter(tree.moves_to(tree.end()).into_iter().take(6)),
                    )
                };
                all.push(Repertoire {
                    game: game.to_string(),
                    is_white: side == Color::White,
                    title: title(&tree).unwrap_or_else(opening),
                    exercises: book.own_nodes().map(exercise).collect(),
                    departures: book.departures(games.iter().filter(|it| it.0 != game)),
                });
            }
        }
        Ok(all)
    }

    fn latest_trees(&mut self, query: &Query, side: Color) -> Result<Vec<(GameId, Tree)>> {
        let mut trees = Vec::new();
        for played in self.games_of(query)?.into_iter().filter(|it| it.side == side).take(GAMES) {
            trees.extend(self.tree(played.id)?.map(|tree| (played.id, tree)));
        }
        Ok(trees)
    }
}

impl<'a> Book<'a> {
    fn new(tree: &'a Tree, side: Color) -> Book<'a> {
        let (mut book, mut waiting) =
            (Book { tree, side, nodes: Vec::new(), next: HashMap::new() }, vec![NodeId::ROOT]);
        while let Some(node) = waiting.pop() {
            let position = tree.board(node);
            let is_bad = |child: NodeId| {
                let is_error =
                    |it: &Glyph| [Glyph::MISTAKE, Glyph::BLUNDER, Glyph::DUBIOUS].contains(it);
                tree.move_to(child) == Some(Move::NULL)
                    || position.turn() == side
                        && tree.annotations(child).glyphs.iter().any(is_error)
            };
            let children: Vec<NodeId> =
                tree.children(node).iter().copied().filter(|&it| !is_bad(it)).collect();
            if !book.next.contains_key(&position.key()) {
                book.nodes.push(node);
            }
            let known = book.next.entry(position.key()).or_default();
            for &child in &children {
                if known.iter().all(|&it| tree.move_to(it) != tree.move_to(child)) {
                    known.push(child);
                }
            }
            waiting.extend(children.into_iter().rev());
        }
        book
    }

    fn after(&self, node: NodeId) -> &[NodeId] {
        &self.next[&self.tree.board(node).key()]
    }

    fn moves(&self, node: NodeId) -> impl Iterator<Item = Move> {
        self.after(node).iter().filter_map(|&child| self.tree.move_to(child))
    }

    fn own_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.nodes
            .iter()
            .copied()
            .filter(|&it| self.tree.board(it).turn() == self.side && !self.after(it).is_empty())
    }

    fn exercise(&self, game: GameId, node: NodeId) -> Exercise {
        let (tree, position) = (self.tree, self.tree.board(node));
        let (line, uci) = (tree.moves_to(node), |mv| position.uci(mv).to_string());
        Exercise {
            card: card_name(game, drill(self.side), position.key()),
            due: None,
            game: game.to_string(),
            is_chess960: position.variant() == Variant::Chess960,
            fen: tree.board(tree.parent(node).unwrap_or(node)).fen(),
            moves: tree.move_to(node).into_iter().map(uci).collect(),
            solution: self.moves(node).take(1).map(uci).collect(),
            alternatives: self.moves(node).skip(1).map(uci).collect(),
            played: None,
            task: numbered_line(tree.start(), &line),
            moral: tree.annotations(self.after(node)[0]).comment().into(),
            motif: None,
            ease: None,
        }
    }

    fn departures<'g>(&self, games: impl Iterator<Item = &'g (GameId, Tree)>) -> Vec<Departure> {
        let places: HashMap<u64, NodeId> =
            self.nodes.iter().map(|&it| (self.tree.board(it).key(), it)).collect();
        let mut found = BTreeMap::<(u64, u16), Departure>::new();
        for (id, tree) in games {
            let game = tree.game_to(tree.end());
            // The last visit counts, since a game may come back by transposition.
            let mut visits = game.positions().iter().enumerate().rev();
            let Some((ply, &node)) =
                visits.find_map(|(ply, it)| Some((ply, places.get(&it.key())?)))
            else {
                continue;
            };
            let (position, Some(&mv)) = (&game.positions()[ply], game.moves().get(ply)) else {
                continue;
            };
            // An opponent's other first move is a matter for another repertoire.
            let is_own = position.turn() == self.side;
            if self.after(node).is_empty() || node == NodeId::ROOT && !is_own {
                continue;
            }
            let departure =
                found.entry((position.key(), mv.to_bits())).or_insert_with(|| Departure {
                    line: numbered_line(self.tree.start(), &self.tree.moves_to(node)),
                    played: numbered_line(position, &[mv]),
                    expected: self.moves(node).map(|it| self.tree.board(node).san(it)).collect(),
                    is_own,
                    games: Vec::new(),
                });
            departure.games.push((id.to_string(), ply));
        }
        let mut departures: Vec<Departure> = found.into_values().collect();
        departures.sort_by_key(|it| (!it.is_own, std::cmp::Reverse(it.games.len()), it.line.len()));
        departures
    }
}
