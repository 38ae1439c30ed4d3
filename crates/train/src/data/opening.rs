//! The positions that self-play starts from.

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use tabiya_chess::{Color, File, Game, Position, Rank, Square};
use tabiya_engine::{Clock, Control, Engine, Limits};

/// A larger lead, in centipawns, would leave little to play for.
pub const LARGEST_LEAD: i32 = 200;
const JUDGING_NODES: u64 = 150;
/// A sensible move loses no more than this at a glance.
const SENSIBLE_LOSS: i32 = 40;
/// After so many tries, an evaluation that likes no position or move is overruled.
const MOST_TRIES: usize = 20;

/// A position that `seed` decides, given an engine with one thread that has started a new game.
pub fn choose(engine: &mut Engine, seed: u64, clock: &dyn Clock) -> Position {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut judge = |position: &Position, limits: &Limits<_>| {
        engine.search(&Game::new(*position), limits, Control::new(clock)).score().value()
    };
    let mut limits = Limits::nodes(20 * JUDGING_NODES);
    limits.soft_nodes = Some(JUDGING_NODES);
    let (kind, mut tries) = (random.random_range(0..10), 0);
    loop {
        let position = match kind {
            0..2 => wander(shuffled(&mut random), random.random_range(2..=3), &mut random),
            2..5 => wander(Position::START, random.random_range(6..=9), &mut random),
            _ => sensible(Position::START, random.random_range(6..=9), &mut random, |it| {
                judge(it, &Limits::depth(1))
            }),
        };
        tries += 1;
        if position.count_moves() > 0
            && (tries >= MOST_TRIES || judge(&position, &limits).abs() <= LARGEST_LEAD)
        {
            return position;
        }
    }
}

fn wander(start: Position, plies: u32, random: &mut Pcg64) -> Position {
    (0..plies).fold(start, |position, _| {
        position.legal_moves().choose(random).map_or(position, |&mv| position.play_unchecked(mv))
    })
}

/// Double Chess960: each side has a back rank of its own.
fn shuffled(random: &mut Pcg64) -> Position {
    let [mut setup, black] = [(); 2].map(|()| {
        Position::chess960(random.random_range(0..960)).expect("it is below 960").setup()
    });
    for square in File::ALL.map(|file| Square::new(file, Rank::Eighth)) {
        setup[square] = black[square];
    }
    let home = Rank::First.relative_to(Color::Black).bitboard();
    setup.castling_rooks = (setup.castling_rooks - home) | (black.castling_rooks & home);
    setup.validate().expect("no piece attacks past the pawns").position
}

/// Random moves that give little away, which lead to positions like those of real games.
pub fn sensible(
    mut position: Position,
    plies: u32,
    random: &mut Pcg64,
    mut glance: impl FnMut(&Position) -> i32,
) -> Position {
    let mut score = glance(&position);
    for _ in 0..plies {
        let least = score - SENSIBLE_LOSS;
        let mut next = position;
        for _ in 0..MOST_TRIES {
            next = wander(position, 1, random);
            score = glance(&next);
            if -score >= least {
                break;
            }
        }
        position = next;
    }
    position
}
