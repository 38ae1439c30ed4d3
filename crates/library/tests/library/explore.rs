use std::collections::BTreeMap;

use rand::prelude::*;
use rand_pcg::Pcg64;
use tabiya_chess::pgn::{GameResult, NodeId, Tree};
use tabiya_chess::{Color, Position};
use tabiya_library::Query;

use crate::{empty, holding, import, random_games, text_of};

/// The games that reach a position, and for each move its games, White's wins, draws and Black's wins.
fn replay<'a>(
    games: impl Iterator<Item = &'a Tree>,
    position: &Position,
) -> (usize, BTreeMap<String, [usize; 4]>) {
    let (mut total, mut moves) = (0, BTreeMap::<_, [usize; 4]>::new());
    for game in games {
        let mut nodes = [NodeId::ROOT].into_iter().chain(game.main_line());
        total += usize::from(nodes.any(|node| game.board(node).key() == position.key()));
        if let Some(mv) = nodes.next().and_then(|node| game.move_to(node)) {
            let counts = moves.entry(position.uci(mv).to_string()).or_default();
            let results =
                [GameResult::Win(Color::White), GameResult::Draw, GameResult::Win(Color::Black)];
            counts[0] += 1;
            (0..3).for_each(|at| counts[at + 1] += usize::from(game.result() == results[at]));
        }
    }
    (total, moves)
}

#[test]
fn counts_equal_a_plain_replay() {
    let (games, mut library, mut rng) = (random_games(3_000, 24), empty(), Pcg64::seed_from_u64(2));
    for some in [&games[..1], &games[1..200], &games[200..]] {
        import(&mut library, "Games", text_of(some));
    }
    for turn in 0..200 {
        let game = games.choose(&mut rng).unwrap();
        let position = game.board(game.main_line().choose(&mut rng).unwrap_or(NodeId::ROOT));
        let player = game.tags().get("Black").filter(|_| turn % 2 == 0);
        let query = Query {
            player: player.map(Into::into),
            color: player.map(|_| Color::Black),
            ..Query::default()
        };
        let explored = library.explore(position, &query).unwrap();
        let moves = explored
            .moves
            .iter()
            .map(|it| (it.uci.clone(), [it.games, it.white, it.draws, it.black]));
        let among =
            games.iter().filter(|game| player.is_none() || game.tags().get("Black") == player);
        assert_eq!(
            (explored.games, moves.collect()),
            replay(among, position),
            "{}",
            position.fen()
        );
        assert_eq!(explored.examples.len(), explored.games.min(8));
    }
}

#[test]
fn game_counts_once_at_its_first_visit_and_not_in_its_variations() {
    let mut library = holding("1. Nf3 (1. d4) Nf6 2. Ng1 Ng8 3. e4 1-0");
    let explored = library.explore(&Position::START, &Query::default()).unwrap();
    assert_eq!(
        explored.moves.iter().map(|it| (&*it.san, it.games)).collect::<Vec<_>>(),
        [("Nf3", 1)]
    );
}

#[test]
fn transpositions_meet_whatever_the_last_pawn_move() {
    let mut library = holding(
        "1. d4 Nf6 2. c4 e6 3. Nc3 1-0\n\n1. c4 e6 2. d4 Nf6 3. g3 0-1\n\n1. d4 e6 2. c4 Nf6 *",
    );
    let position =
        Position::from_fen("rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq -").unwrap();
    let explored = library.explore(&position, &Query::default()).unwrap();
    assert_eq!((explored.games, explored.moves.len()), (3, 2));
    assert_eq!(
        library.find(&Query { position: Some(position), ..Query::default() }, 0..9).unwrap().total,
        3
    );
}

#[test]
fn examples_are_the_strongest_games() {
    let game = |rating| format!("[Round \"{rating}\"]\n[WhiteElo \"{rating}\"]\n\n1. e4 *\n\n");
    let mut library = holding(&(0..20).map(|it| game(1000 + it * 7 % 20)).collect::<String>());
    let explored = library.explore(&Position::START, &Query::default()).unwrap();
    assert!(explored.examples.iter().map(|row| row.ratings.0.unwrap()).eq((1012..1020).rev()));
    assert_eq!(explored.moves[0].rating, Some(1009));
}
