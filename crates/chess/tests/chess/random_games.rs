//! Properties that hold in every position of seeded random games.

use std::collections::HashSet;

use tabiya_chess::cpu::Portable;
use tabiya_chess::movegen::{Generator, Selection};
use tabiya_chess::{Move, Piece, PieceObserver, Position, Setup, Square, perft};

use crate::support::random_games;

fn positions(games: u64) -> impl Iterator<Item = Position> {
    random_games(games).flat_map(|game| game.positions().to_vec())
}

#[test]
fn incremental_key_equals_a_fresh_one() {
    for position in
        positions(150).flat_map(|position| [Some(position), position.play_null()]).flatten()
    {
        let fresh = position.setup().validate().unwrap().position;
        assert_eq!((position.key(), position), (fresh.key(), fresh));
    }
}

#[test]
fn perft_counts_as_many_replies_as_playing_every_move_does() {
    for position in positions(300) {
        let replies = |&mv: &Move| position.play_unchecked(mv).count_moves() as u64;
        let played: u64 = position.legal_moves().iter().map(replies).sum();
        assert_eq!(perft::count(&position, 2), played, "{position:?}");
    }
}

#[test]
fn positions_round_trip_through_fen_and_packing() {
    for position in positions(90) {
        for fen in [position.fen(), position.shredder_fen()] {
            let read = Position::read_fen(&fen, position.variant()).unwrap();
            assert_eq!((read.position, read.repairs), (position, vec![]));
        }
        assert_eq!(position.pack().unpack(), Ok(position));
        assert_eq!(position.setup().validate_strictly(), Ok(position));
    }
}

#[test]
fn moves_round_trip_through_san_and_uci() {
    for position in positions(45) {
        for mv in position.legal_moves() {
            assert_eq!(position.parse_move(&position.san(mv)), Ok(mv), "{position:?}");
            assert_eq!(position.parse_uci(&position.uci(mv).to_string()), Ok(mv), "{position:?}");
        }
    }
}

#[test]
fn exactly_the_generated_bit_patterns_are_legal() {
    for position in positions(30).filter(|p| p.en_passant().is_some() || p.key() % 16 == 0) {
        let judged: HashSet<Move> = (1..=u16::MAX)
            .filter_map(Move::from_bits)
            .filter(|&mv| position.is_legal(mv))
            .collect();
        assert_eq!(judged, position.legal_moves().into_iter().collect(), "{position:?}");
    }
}

#[test]
fn every_way_to_generate_gives_the_same_moves() {
    for position in positions(90) {
        let listed = position.legal_moves();
        let mut visited = Vec::new();
        position.for_each_move(|mv| visited.push(mv));
        assert_eq!(visited, *listed);
        assert_eq!(position.count_moves(), listed.len());
        assert_eq!(position.mirrored().count_moves(), listed.len());

        for (selection, noisy) in [(Selection::Noisy, true), (Selection::Quiet, false)] {
            let mut staged = Vec::new();
            Generator::new(Portable, &position).visit(selection, |mv| staged.push(mv));
            let mut expected = listed.clone();
            expected.retain(|mv| (position.is_capture(mv) || mv.promotion().is_some()) == noisy);
            assert_eq!(staged, *expected, "{position:?}");
        }
    }
}

#[test]
fn observer_can_keep_its_own_board() {
    struct Board(Setup);
    impl PieceObserver for Board {
        fn remove(&mut self, piece: Piece, square: Square) {
            assert_eq!(self.0[square].take(), Some(piece));
        }
        fn add(&mut self, piece: Piece, square: Square) {
            assert_eq!(self.0[square].replace(piece), None);
        }
    }
    for position in positions(30) {
        for mv in position.legal_moves() {
            let mut board = Board(position.setup());
            position.observe(mv, &mut board);
            assert_eq!(board.0.board, position.play_unchecked(mv).setup().board);
        }
    }
}

#[test]
#[cfg(feature = "serde")]
fn games_round_trip_through_serde() {
    for game in random_games(12) {
        let json = serde_json::to_string(&game).unwrap();
        assert_eq!(serde_json::from_str::<tabiya_chess::Game>(&json).unwrap(), game);
    }
}
