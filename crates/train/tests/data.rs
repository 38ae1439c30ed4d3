//! The file of self-play games.

use std::collections::HashSet;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use tabiya_chess::{Color, Position, Variant};
use tabiya_nnue::Network;
use tabiya_train::data::{
    Challenger, Labels, Players, ReadError, Reader, Record, SelfPlay, Starts, Writer,
};

fn open(path: &Path) -> Writer {
    Writer::open(path, |_| ()).unwrap()
}

fn bytes_of(records: &[Record]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let mut writer = open(&path);
    records.iter().try_for_each(|record| writer.append(record)).unwrap();
    drop(writer);
    fs::read(path).unwrap()
}

fn shallow() -> SelfPlay {
    let mut self_play = SelfPlay::default();
    self_play.nodes = 50;
    self_play
}

fn players() -> Players {
    Players::new(&shallow()).unwrap()
}

fn games(count: u64) -> Vec<Record> {
    let mut players = players();
    (0..count).map(|seed| players.play(seed)).collect()
}

#[test]
fn openings_are_all_different_and_some_are_shuffled() {
    let starts: Vec<Position> = games(40).iter().map(|game| game.start).collect();
    assert_eq!(starts.iter().map(Position::key).collect::<HashSet<_>>().len(), 40);
    assert!(
        (2..20).contains(&starts.iter().filter(|it| it.variant() == Variant::Chess960).count())
    );
}

fn playouts_from(positions: impl IntoIterator<Item = Position>) -> Players {
    let mut self_play = SelfPlay::default();
    Arc::make_mut(&mut self_play.starts).extend(positions);
    Players::new(&self_play).unwrap()
}

#[test]
fn playouts_differ_by_their_seeds_alone_and_are_saved_whole() {
    let mut players = playouts_from([Position::START]);
    let playouts: Vec<Record> = (0..12).map(|seed| players.play(seed)).collect();
    assert_eq!(playouts_from([Position::START]).play(7), playouts[7]);
    assert!(playouts.iter().all(|it| it.start.move_number() == 2));
    assert!(playouts.iter().map(|it| it.start.key()).collect::<HashSet<_>>().len() > 6);
    let bytes = bytes_of(&playouts);
    assert_eq!(Reader::new(&bytes[..]).map(Result::unwrap).collect::<Vec<_>>(), playouts);
}

#[test]
fn playout_is_won_by_the_side_that_mates_or_leads() {
    for fen in ["r5k1/5ppp/8/8/8/8/r7/7K b - -", "3qk3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -"] {
        let mut players = playouts_from([Position::from_fen(fen).unwrap()]);
        assert!((0..8).all(|seed| players.play(seed).winner == Some(Color::Black)), "{fen}");
    }
}

#[test]
fn starts_are_the_latest_positions_that_have_a_move() {
    let [mated, other] = ["R5k1/5ppp/8/8/8/8/8/6K1 b - -", "6k1/5ppp/8/8/8/8/8/R5K1 b - -"]
        .map(|fen| Position::from_fen(fen).unwrap());
    let mut starts = Starts::default();
    starts.extend(std::iter::repeat_n(Position::START, Starts::MOST).chain([other, mated]));
    assert_eq!((starts.positions().len(), starts.positions().last()), (Starts::MOST, Some(&other)));
}

#[test]
fn rival_plays_each_opening_with_both_colours() {
    let mut self_play = shallow();
    self_play.challenger = Some(Challenger { network: Network::shipped(), nodes: 50 });
    let mut players = Players::new(&self_play).unwrap();
    let [first, second, third] = [4, 5, 6].map(|seed| players.play(seed));
    // Between equal players, the two games are the same.
    assert_eq!((first.start, &first.moves), (second.start, &second.moves));
    assert_ne!(first.start, third.start);
}

#[test]
fn label_is_the_td_return_of_the_later_scores() {
    let mut game = tabiya_chess::Game::default();
    let moves = [("e4", 0), ("e5", 0), ("Nf3", 10_000)];
    let moves = moves.map(|(text, score)| (game.play_text(text).unwrap(), score)).to_vec();
    let record = Record { seed: 1, start: Position::START, moves, winner: Some(Color::White) };
    let scores = |lambda| {
        let mut labels = Labels::default();
        labels.lambda = lambda;
        labels.samples(&record).map(|sample| sample.score).collect::<Vec<_>>()
    };
    assert_eq!(scores(0.0), [0, 0, 10_000]);
    // White expects 5/8 and 3/4: odds of 5:3 and 3:1, at 110 centipawns for each factor of e.
    assert_eq!(scores(0.5)[..2], [56, 121]);
}

#[test]
fn version_1_layout_is_stable() {
    let start = Position::from_fen("k7/4P3/8/8/8/8/8/4K2R w K -").unwrap();
    let record = Record {
        seed: 7,
        start,
        moves: vec![(start.parse_move("e8=R").unwrap(), -2)],
        winner: Some(Color::White),
    };
    let mut expected =
        [&b"TbG\x01\x01\0\x07\0\0\0\0\0\0\0"[..], &start.pack().0, &[2, 0x34, 0x3f, 0xfe, 0xff]]
            .concat();
    expected.extend(crc32fast::hash(&expected).to_le_bytes());
    assert_eq!(Reader::new(&expected[..]).next().unwrap().unwrap(), record);
    assert_eq!(bytes_of(&[record]), expected);
}

#[test]
fn seed_decides_the_game_whatever_was_played_before() {
    assert_eq!(games(3)[2], players().play(2));
}

#[test]
fn damage_anywhere_costs_one_game_and_is_reported_with_its_offset() {
    let games = games(3);
    let (whole, first, second) =
        (bytes_of(&games), bytes_of(&games[..1]).len(), bytes_of(&games[..2]).len());
    for place in first..second {
        let mut flipped = whole.clone();
        flipped[place] ^= 0x10;
        let cut = [&whole[..place.max(first + 1)], &whole[second..]].concat();
        for bytes in [flipped, cut] {
            let read: Vec<_> = Reader::new(&bytes[..]).collect();
            let [Ok(before), Err(ReadError::Damaged { offset, .. }), Ok(after)] = &read[..] else {
                panic!("{place}")
            };
            assert_eq!((before, *offset, after), (&games[0], first as u64, &games[2]));
        }
    }
}

#[test]
fn appending_goes_on_past_a_torn_end_and_repeats_no_seed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("self play.games");
    for positions in [300, 900] {
        let mut writer = open(&path);
        let run = shallow().run(2, writer.next_seed(9), |game| {
            writer.append(&game.record).unwrap();
            let is_full = writer.totals().positions >= positions;
            if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        run.unwrap();
        drop(writer);
        fs::write(&path, [fs::read(&path).unwrap(), b"TbG\x01\x50".to_vec()].concat()).unwrap();
    }
    let games: Vec<Record> =
        Reader::new(fs::File::open(&path).unwrap()).filter_map(Result::ok).collect();
    assert!(games.iter().map(|game| game.moves.len()).sum::<usize>() >= 900);
    assert_eq!(games.iter().map(|game| game.seed).collect::<HashSet<_>>().len(), games.len());
}

#[test]
fn foreign_later_or_busy_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    for (content, message) in
        [("1. e4 e5", "not a file of self-play games"), ("TbG\x02 and more", "version 2")]
    {
        fs::write(&path, content).unwrap();
        assert!(Writer::open(&path, |_| ()).unwrap_err().to_string().contains(message));
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
    let busy = folder.path().join("busy");
    let _first = open(&busy);
    assert!(Writer::open(&busy, |_| ()).unwrap_err().to_string().contains("another process"));
}

#[test]
fn unwanted_game_is_given_up_at_the_next_move() {
    let asked = std::cell::Cell::new(0);
    let is_unwanted = || asked.replace(asked.get() + 1) == 3;
    assert_eq!(players().play_unless(2, is_unwanted), None);
    assert_eq!(asked.get(), 4);
}
