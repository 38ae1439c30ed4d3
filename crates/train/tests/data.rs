//! The file of self-play games.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use tabiya_chess::{Color, Position};
use tabiya_engine::Engine;
use tabiya_train::data::{Generation, ReadError, Reader, Record, Writer, play};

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

fn games(count: u64) -> Vec<Record> {
    let mut engine = Engine::new(1).unwrap();
    (0..count).map(|seed| play(&mut engine, seed, 50)).collect()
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
    assert_eq!(games(3)[2], play(&mut Engine::new(1).unwrap(), 2, 50));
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
    let mut generation = Generation::new(9);
    (generation.nodes, generation.threads) = (50, 2);
    for positions in [300, 900] {
        generation.positions = positions;
        generation.run(&mut open(&path), |_| ()).unwrap();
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
    let mut engine = Engine::new(1).unwrap();
    assert_eq!(tabiya_train::data::play_unless(&mut engine, 2, 50, is_unwanted), None);
    assert_eq!(asked.get(), 4);
}
