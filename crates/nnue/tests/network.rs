//! The network's inference and its file.

use std::sync::Arc;

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use tabiya_chess::{Color, Move, Position, Square, cpu::Portable, with_cpu};
use tabiya_nnue::{Accumulators, FileError, Network, PawnPairs, Perspective, Shape, Simd};

fn random_network(width: usize, buckets: usize) -> Network {
    random_of(Shape::new(width, buckets).unwrap().with_facts())
}

fn random_of(shape: Shape) -> Network {
    let mut random = Pcg64::seed_from_u64(1);
    let mut parameters: Vec<f32> =
        (0..shape.parameters()).map(|_| random.random_range(-0.05..0.08)).collect();
    for weight in
        &mut parameters[shape.hidden_layers()[0].weights.start..shape.measure_weights().start]
    {
        *weight = random.random_range(-0.3..0.3);
    }
    Network::quantise(shape, &parameters)
}

fn large(width: usize, king_buckets: usize, hidden: usize) -> Network {
    let shape = Shape::new(width, 8).unwrap().with_all_inputs().with_king_buckets(king_buckets);
    random_of(shape.unwrap().with_hidden(hidden).unwrap())
}

#[test]
fn incremental_and_fresh_accumulators_agree_over_random_games_with_every_kernel() {
    let others = [random_network(176, 8), large(480, 16, 0), large(48, 5, 48)].map(Arc::new);
    for network in others.into_iter().chain([Network::shipped()]) {
        let mut all: Vec<_> = Simd::available()
            .map(|simd| Accumulators::with_simd(network.clone(), 300, simd))
            .collect();
        for seed in 0..20 {
            let mut random = Pcg64::seed_from_u64(seed);
            let start = Position::chess960(if seed % 2 == 0 { 518 } else { seed as u32 * 23 });
            let mut line = vec![start.unwrap()];
            all.iter_mut().for_each(|it| it.set_root(&line[0]));
            for _ in 0..300 {
                // As a search does, it takes moves back, passes, and leaves positions unevaluated.
                if line.len() > 3 && random.random_ratio(1, 12) {
                    line.truncate(line.len() - random.random_range(1..=3));
                }
                let (ply, position) = (line.len() - 1, line[line.len() - 1]);
                if random.random_ratio(1, 3) {
                    let fresh = network.evaluate(&position);
                    assert_eq!(all[0].evaluate(Portable, ply, &position), fresh, "{position:?}");
                    for accumulators in &mut all[1..] {
                        assert_eq!(
                            with_cpu!(|cpu| accumulators.evaluate(cpu, ply, &position)),
                            fresh
                        );
                    }
                }
                let moves = position.legal_moves();
                let castling =
                    moves.iter().find(|mv| mv.castling().is_some() || mv.is_en_passant());
                let Some(&mv) = castling.or(moves.choose(&mut random)) else { break };
                let passes = !position.is_check() && random.random_ratio(1, 30);
                let mv = if passes { Move::NULL } else { mv };
                all.iter_mut().for_each(|it| it.follow(ply, &position, mv));
                line.push(position.play_unchecked(mv));
            }
        }
    }
}

#[test]
fn each_further_king_bucket_is_split_off_one_earlier_bucket() {
    let bucket =
        |king, count| Perspective::new(Color::White, king, count).turn(0) / Perspective::INPUTS;
    for count in 2..=Shape::MAX_KING_BUCKETS {
        assert!(Square::ALL.into_iter().any(|king| bucket(king, count) == count - 1));
        for king in Square::ALL {
            assert_eq!(
                Perspective::ancestor(bucket(king, count), count - 1),
                bucket(king, count - 1)
            );
        }
    }
}

/// A file of version 1, whose bytes follow from their places.
fn version_1_file() -> Vec<u8> {
    let (inputs, width, buckets) = (768 + 2 * tabiya_nnue::Facts::BASIC_COUNT, 48, 2);
    let mut bytes = b"TbN\x01".to_vec();
    bytes.extend([inputs, width, buckets].iter().flat_map(|&size| (size as u16).to_le_bytes()));
    let words = (769 + 2 * buckets) * width + buckets;
    bytes.extend((0..words).flat_map(|place| ((place * place % 101) as i16 - 45).to_le_bytes()));
    bytes.extend((0..(inputs - 768) * width).map(|place| ((place * 7 % 23) as i8 - 11) as u8));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn version_1_network_scores_as_it_did_in_the_first_release() {
    let network = Network::from_bytes(&version_1_file()).unwrap();
    let scores = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq -",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
    ]
    .map(|fen| network.evaluate(&Position::from_fen(fen).unwrap()));
    assert_eq!(scores, [1816, 1924, 633]);
    assert_eq!(
        Network::quantise(network.shape(), &network.parameters()).to_bytes(),
        version_1_file()
    );
}

#[test]
fn colour_and_wing_make_no_difference() {
    let network = large(32, 16, 16);
    let [left, right] =
        ["2k4r/pp3q2/8/8/3N4/8/5PP1/R5K1 w - -", "r4k2/2q3pp/8/8/4N3/8/1PP5/1K5R w - -"]
            .map(|fen| Position::from_fen(fen).unwrap());
    assert_eq!(network.evaluate(&left), network.evaluate(&right));
    assert_eq!(network.evaluate(&left), network.evaluate(&left.mirrored()));
    assert_ne!(network.evaluate(&left), network.evaluate(&Position::START));
}

#[test]
fn network_survives_its_file_and_its_real_parameters() {
    for network in [random_network(16, 3), large(16, 3, 32)] {
        assert_eq!(Network::from_bytes(&network.to_bytes()).unwrap(), network);
        assert_eq!(Network::quantise(network.shape(), &network.parameters()), network);
    }
}

#[test]
fn rows_that_repeat_others_are_stored_as_zeros_and_read_back_whole() {
    let shape = Shape::new(16, 1).unwrap().with_all_inputs().with_king_buckets(8).unwrap();
    let mut parameters = vec![0.0; shape.parameters()];
    parameters[..shape.pawn_pair_input(0) * shape.width()].fill(0.2);
    for (place, weight) in parameters[shape.fact_weights()].iter_mut().enumerate() {
        *weight = [100.0, -100.0, 7.0][place / (2 * shape.width()) % 3] / 127.5;
    }
    let bytes = Network::quantise(shape, &parameters).to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap().parameters(), parameters);

    let weights = &bytes[14..bytes.len() - shape.facts() - 4];
    let stored_rows = Perspective::INPUTS + 2 * 3;
    assert_eq!(weights.iter().filter(|&&byte| byte != 0).count(), stored_rows * shape.width());
}

#[test]
fn network_without_facts_scores_as_one_whose_facts_weigh_nothing() {
    let (network, plain) = (random_network(16, 2), Shape::new(16, 2).unwrap());
    let (facts, mut parameters) = (network.shape().fact_weights(), network.parameters());
    parameters[facts.clone()].fill(0.0);
    let muted = Network::quantise(network.shape(), &parameters);
    parameters.drain(facts);
    let without = Network::from_bytes(&Network::quantise(plain, &parameters).to_bytes()).unwrap();
    assert_eq!(without.evaluate(&Position::START), muted.evaluate(&Position::START));
    assert_ne!(without.evaluate(&Position::START), network.evaluate(&Position::START));
}

#[test]
fn parameters_at_the_limit_are_read_back_and_larger_ones_refused() {
    let shape = Shape::new(16, 1).unwrap();
    let mut bytes = Network::quantise(shape, &vec![-100.0; shape.parameters()]).to_bytes();
    assert!(Network::from_bytes(&bytes).is_ok());

    bytes.truncate(bytes.len() - 4);
    bytes[13] = 0x70;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    assert!(matches!(Network::from_bytes(&bytes), Err(FileError::Excess(1))));
}

#[test]
fn wrong_or_damaged_file_is_refused_with_the_cause() {
    let good = random_network(16, 1).to_bytes();
    let refusal = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err().to_string();
    let changed = |place: usize, byte: u8| [&good[..place], &[byte], &good[place + 1..]].concat();

    assert!(refusal(b"").contains("not a Tabiya network"));
    assert!(refusal(b"[Event \"a game\"]").contains("not a Tabiya network"));
    assert!(refusal(&changed(3, 3)).contains("format version 3"));
    assert!(refusal(&changed(5, 4)).contains("1148 inputs"));
    assert!(refusal(&changed(6, 17)).contains("width is 17"));
    assert!(refusal(&good[..1000]).contains("cut short"));
    assert!(refusal(&changed(500, !good[500])).contains("checksum"));
}

#[test]
fn facts_add_up_only_as_far_as_one() {
    let shape = Shape::new(16, 1).unwrap().with_facts();
    let position = Position::from_fen("3rk3/8/8/4p3/3N4/2P5/8/4K3 w - -").unwrap();
    let score = |each_fact: f32| {
        let mut parameters = vec![0.0; shape.parameters()];
        parameters[shape.fact_weights()].fill(each_fact);
        parameters[shape.biases()].fill(-0.5);
        parameters[shape.output_weights(0)].fill(1.0 / 32.0);
        Network::quantise(shape, &parameters).evaluate(&position)
    };
    // Each unit stands at a half, whose square is a quarter of 400 centipawns.
    assert!((97..=100).contains(&score(0.5)), "{}", score(0.5));
    assert_eq!(score(0.9), score(0.5));
}

#[test]
fn measures_are_the_movers_lead_and_are_weighed_by_the_phase() {
    let shape = Shape::new(16, 1).unwrap().with_all_inputs();
    let score = |fen: &str, input: usize| {
        let mut parameters = vec![0.0; shape.parameters()];
        parameters[shape.measure_weights()][input] = 0.0125;
        let network = Network::from_bytes(&Network::quantise(shape, &parameters).to_bytes());
        network.unwrap().evaluate(&Position::from_fen(fen).unwrap())
    };
    // The fifth measure is the knights' safe moves, here seven, at ten centipawns each.
    let [white, black] = ["w", "b"].map(|turn| format!("8/8/8/7k/3N4/8/2K5/8 {turn} - -"));
    assert_eq!([score(&white, 4), score(&black, 4)], [70, -70]);
    assert_eq!(score(&white, tabiya_nnue::Measures::COUNT + 4), 70 * (3 - 20) / 12);
}

#[test]
fn pawn_pair_is_known_by_its_squares_and_colours() {
    let shape = Shape::new(16, 1).unwrap().with_all_inputs();
    let position = |fen| Position::from_fen(fen).unwrap();
    let mut parameters = vec![0.0; shape.parameters()];
    PawnPairs::of(&position("k7/8/8/3p4/4P3/8/8/K7 w - -")).visit(Perspective::default(), |pair| {
        // Network files depend on this number.
        assert_eq!(pair, 577);
        parameters[shape.input_weights(shape.pawn_pair_input(pair))][0] = 1.0;
    });
    parameters[shape.output_weights(0)][0] = 0.25;
    let network = Network::quantise(shape, &parameters);
    assert_eq!(network.evaluate(&position("7k/8/8/3p4/4P3/2P5/8/1K4R1 w - -")), 100);
    assert_eq!(network.evaluate(&position("k7/8/8/3P4/4p3/8/8/K7 w - -")), 0);
}

#[test]
fn output_weights_are_as_fine_as_the_largest_in_their_bucket_allows() {
    let shape = Shape::new(16, 2).unwrap().with_all_inputs();
    let mut parameters = vec![0.0; shape.parameters()];
    parameters[shape.biases()][..15].fill(1.0);
    parameters[shape.all_output_weights()].fill(3.0 / 512.0);
    parameters[shape.output_weights(0)][15] = Network::LIMIT;
    let network = Network::quantise(shape, &parameters);
    assert_eq!(network.evaluate(&Position::START), 2 * 15 * 3 * Network::CENTIPAWNS / 512);
    assert_eq!(network.evaluate(&Position::from_fen("k7/8/8/8/8/8/8/KR6 w - -").unwrap()), 0);
}
