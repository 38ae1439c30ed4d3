use rand::{SeedableRng, seq::IndexedRandom};
use tabiya_chess::{Bitboard, Position, cpu::Portable, with_cpu};

use super::kinds::*;
use super::*;

const MOVER: usize = 0;
const OTHER: usize = 1;

fn sorted(board: &Board) -> Vec<u16> {
    let mut facts = Facts::default().find(Portable, board).to_vec();
    facts.sort_unstable();
    facts
}

#[track_caller]
fn assert_holds<const N: usize>(fen: &str, kind: Kind<N>, traits: [usize; N]) {
    let facts = sorted(&Board::of(&Position::from_fen(fen).unwrap()));
    assert!(facts.contains(&kind.number(traits)), "{} not in {facts:?}", kind.number(traits));
}

fn boards_of_random_games() -> Vec<Board> {
    let (mut random, mut boards) = (rand_pcg::Pcg64::seed_from_u64(1), Vec::new());
    for _ in 0..60 {
        let mut position = Position::START;
        for _ in 0..250 {
            // Sorted, so that the games do not depend on the generator's order.
            let mut moves = position.legal_moves().to_vec();
            moves.sort_by_key(|mv| (mv.from(), mv.to(), mv.promotion()));
            let Some(&mv) = moves.choose(&mut random) else { break };
            position = position.play_unchecked(mv);
            boards.push(Board::of(&position));
        }
    }
    boards
}

#[test]
fn attacked_piece_is_known_by_its_cheapest_attacker_and_its_defence() {
    // A knight under a pawn's and a rook's attack, guarded by a pawn.
    assert_holds("3rk3/8/8/4p3/3N4/2P5/8/4K3 w - -", ATTACKED, [MOVER, 1, 0, 1, 3]);
    assert_holds("3rk3/8/8/8/3N4/8/8/4K3 b - -", ATTACKED, [OTHER, 1, 3, 0, 0]);
}

#[test]
fn passing_the_turn_changes_each_sides_facts_into_their_twins() {
    let twins: Vec<_> = Facts::twins().collect();
    let [white, black] = ["w", "b"].map(|turn| {
        let fen = format!("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R {turn} - -");
        sorted(&Board::of(&Position::from_fen(&fen).unwrap()))
    });
    let count = |facts: &[u16], fact| facts.iter().filter(|&&it| usize::from(it) == fact).count();
    for &[movers, others] in &twins {
        assert_eq!(count(&white, movers), count(&black, others));
    }
    assert!(twins.iter().filter(|twins| count(&white, twins[0]) > 0).count() > 10);
}

#[test]
fn attacked_bishop_with_no_safe_square_is_trapped() {
    assert_holds("8/Bkp5/1p6/8/8/8/8/4K3 w - -", ATTACKED, [MOVER, 6, 5, 0, 0]);
}

#[test]
fn back_rank_check_is_safe_and_leaves_the_king_little_room() {
    assert_holds("6k1/5ppp/8/8/8/8/8/R3K3 w - -", CHECKS, [MOVER, 4, 0, 1]);
    assert_holds("6k1/5pp1/1n5p/8/8/8/8/R3K3 w - -", CHECKS, [MOVER, 0, 0, 2]);
}

#[test]
fn queen_and_knight_besiege_a_square_that_only_the_king_guards() {
    let fen = "5rk1/5ppp/8/6N1/8/3Q4/8/4K3 w - -";
    assert_holds(fen, SIEGE, [MOVER, 1, 1, 1, 1]);
    assert_holds(fen, CHECKS, [MOVER, 8, 1, 1]);
}

#[test]
fn lone_piece_before_the_king_is_pinned_or_uncovers_a_check() {
    assert_holds("4k3/8/4n3/3P4/8/8/8/K3R3 w - -", PIN, [MOVER, 1, 1, 2]);
    assert_holds("4k3/8/4N3/8/8/8/8/K3R3 w - -", DISCOVERY, [MOVER, 1]);
}

#[test]
fn forks_by_a_knight_and_by_a_pawn_loom() {
    assert_holds("r3k3/8/8/3N4/8/8/8/4K3 w - -", LOOMING, [MOVER, 0, 1, 0]);
    assert_holds("4k3/8/8/2n1b3/8/2P5/3P4/4K3 w - -", LOOMING, [MOVER, 2, 0, 0]);
}

#[test]
fn whether_the_king_catches_a_passer_depends_on_the_turn() {
    assert_holds("8/8/8/P3k3/8/8/8/4K3 w - -", PASSER, [MOVER, 3, 3, 1, 0]);
    assert_holds("8/8/8/P3k3/8/8/8/4K3 b - -", PASSER, [OTHER, 3, 3, 0, 0]);
    assert_holds("8/8/8/P3k3/8/8/8/R3K3 w - -", ESCORT, [MOVER, 1, 0, 1, 0]);
}

#[test]
fn ending_names_the_pieces_the_bishops_shades_and_the_kings_reach() {
    let fen = "4k3/5b2/8/8/3P4/8/3B4/R3K3 w - -";
    assert_holds(fen, BALANCE, [4, 2, 2, 1]);
    assert_holds(fen, ENDING, [8, 3]);
    assert_holds(fen, PLACEMENT, [MOVER, 2, 1, 0, 2]);
    assert_holds(fen, KING_REACH, [MOVER, 2, 4]);
}

#[test]
fn piece_is_known_by_its_safe_moves_its_advance_its_defence_and_its_targets() {
    // A knight on an outpost, which attacks a loose pawn beside the king.
    assert_holds("6k1/5p2/8/4N3/3P4/8/8/4K3 w - -", ACTIVITY, [MOVER, 0, 4, 2, 2, 3]);
    // A bishop that its own pawns shut in.
    assert_holds("2bk4/1p1p4/8/8/8/8/8/4K3 w - -", ACTIVITY, [OTHER, 1, 0, 0, 1, 0]);
}

#[test]
fn facts_are_the_same_on_either_wing_and_any_processor() {
    for board in boards_of_random_games() {
        let flip = |squares: Bitboard| Bitboard(squares.0.reverse_bits().swap_bytes());
        let flipped = Board { pieces: board.pieces.map(|side| side.map(flip)) };
        let mut facts = with_cpu!(|cpu| Facts::default().find(cpu, &flipped).to_vec());
        facts.sort_unstable();
        assert_eq!(facts, sorted(&board), "{board:?}");
        assert_eq!(measures(&flipped), measures(&board), "{board:?}");
    }
}

#[test]
fn crowded_or_senseless_board_gives_facts_in_range() {
    for squares in [Bitboard::EMPTY, Bitboard::FULL, Bitboard::DARK_SQUARES] {
        let board = Board { pieces: [[squares; 6], [!squares; 6]] };
        assert!(sorted(&board).iter().all(|&fact| usize::from(fact) < Facts::COUNT));
    }
}

/// Users' networks depend on these numbers. Other facts need another count, or format version.
#[test]
fn facts_keep_their_meaning() {
    let facts = Vec::from_iter(boards_of_random_games().iter().flat_map(sorted));
    let checksum = |count: usize| {
        let known = facts.iter().filter(|&&fact| usize::from(fact) < count);
        (count, crc32fast::hash(&Vec::from_iter(known.flat_map(|fact| fact.to_le_bytes()))))
    };
    assert_eq!(checksum(Facts::BASIC_COUNT), (3_006, 157_913_577));
    assert_eq!(checksum(Facts::COUNT), (4_734, 214_121_938));
}

fn measures(board: &Board) -> [i16; Measures::INPUTS] {
    let mut facts = Facts::default();
    facts.find(Portable, board);
    facts.measures().inputs(board.occupied().count())
}

#[test]
fn measures_change_their_sign_with_the_sides() {
    for board in boards_of_random_games() {
        let [ours, theirs] = board.pieces.map(|side| side.map(|it| it.relative_to(Color::Black)));
        assert_eq!(measures(&Board { pieces: [theirs, ours] }), measures(&board).map(|it| -it));
    }
}

/// Users' networks depend on these numbers too.
#[test]
fn measures_keep_their_meaning() {
    let numbers: Vec<_> = boards_of_random_games().iter().flat_map(measures).collect();
    let bytes: Vec<_> = numbers.into_iter().flat_map(i16::to_le_bytes).collect();
    assert_eq!(crc32fast::hash(&bytes), 3_044_569_206);
}
