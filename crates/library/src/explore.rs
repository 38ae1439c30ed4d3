//! The opening explorer: which moves were played in a position, and how the games ended.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use tabiya_chess::pgn::GameResult;
use tabiya_chess::{Color, Move, Position};

use crate::find::Snapshot;
use crate::segment::numbers::Numbers;
use crate::{GameId, Library, PlayerName, Query, Result, Row};

const EXAMPLES: usize = 8;

json_types! {
    /// What was played in a position. A game counts once, at its first visit.
    pub struct Explored {
        /// The games that reach it, also those that end there.
        pub games: usize,
        /// The most played first.
        pub moves: Vec<Continuation>,
        /// The games with the highest ratings or, for one player, the latest.
        pub examples: Vec<Row>,
        /// The names that the query's player matched in them: the ten with the most games.
        pub players: Vec<PlayerName>,
    }

    /// A move, and the games in which it was played.
    pub struct Continuation {
        /// In UCI notation.
        pub uci: String,
        /// In standard notation.
        pub san: String,
        /// All of them, also those with no result.
        pub games: usize,
        /// White's wins.
        pub white: usize,
        /// The draws.
        pub draws: usize,
        /// Black's wins.
        pub black: usize,
        /// The mean rating of those who played it.
        pub rating: Option<u32>,
    }
}

#[derive(Default)]
struct Tally {
    games: usize,
    wins: [usize; 2],
    draws: usize,
    rated: u64,
    ratings: u64,
}

impl Tally {
    fn add(&mut self, game: &Numbers, mover: Color) {
        let rating = u64::from(game.ratings[mover.index()]);
        self.games += 1;
        self.draws += usize::from(game.result == GameResult::Draw);
        for color in Color::ALL {
            self.wins[color.index()] += usize::from(game.result == GameResult::Win(color));
        }
        (self.rated, self.ratings) = (self.rated + u64::from(rating > 0), self.ratings + rating);
    }

    fn continuation(&self, position: &Position, mv: Move) -> Continuation {
        let &Tally { games, wins: [white, black], draws, rated, ratings } = self;
        let (uci, san) = (position.uci(mv).to_string(), position.san(mv).to_string());
        Continuation {
            uci,
            san,
            games,
            white,
            draws,
            black,
            rating: ratings.checked_div(rated).map(|it| it as u32),
        }
    }
}

impl Library {
    /// The moves played in a position, in the games that match a query, however they reached it.
    pub fn explore(&mut self, position: &Position, query: &Query) -> Result<Explored> {
        let query = Query { position: Some(*position), without_analyses: true, ..query.clone() };
        self.search(|store, items| {
            let snapshot = Snapshot::new(store, items)?;
            let (mut games, mut tallies, mut best) =
                (0, HashMap::<Option<Move>, Tally>::default(), BinaryHeap::new());
            let players = snapshot.pick(&query, |hit| {
                games += 1;
                tallies.entry(hit.mv).or_default().add(&hit.numbers, position.turn());
                let [white, black] = hit.numbers.ratings.map(u32::from);
                let rank = Reverse((
                    if query.player.is_some() { 0 } else { white + black },
                    hit.numbers.date,
                    hit.id,
                ));
                if best.len() < EXAMPLES {
                    best.push(rank);
                } else if let Some(mut worst) = best.peek_mut().filter(|worst| **worst > rank) {
                    *worst = rank;
                }
            })?;
            let continuation =
                |&mv: &Move| Some(tallies.get(&Some(mv))?.continuation(position, mv));
            let mut moves: Vec<Continuation> =
                position.legal_moves().iter().filter_map(continuation).collect();
            moves.sort_by(|a, b| b.games.cmp(&a.games).then(a.san.cmp(&b.san)));
            let examples: Vec<GameId> =
                best.into_sorted_vec().iter().map(|Reverse((.., id))| *id).collect();
            Ok(Explored { games, moves, examples: snapshot.rows(&examples)?, players })
        })
    }
}
