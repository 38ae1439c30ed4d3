//! Other people's formats.

use bulletformat::{BulletFormat, ChessBoard};
use tabiya_chess::Position;
use tabiya_train::data::Sample;
use tabiya_train::interchange::{Entry, Format, Reader};

const FEN: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq - 0 1";

fn sample() -> Sample {
    Sample { position: Position::from_fen(FEN).unwrap(), score: -35, result: 1.0 }
}

fn read(bytes: &[u8]) -> Vec<Result<Entry, String>> {
    Reader::new(bytes).map(|entry| entry.map_err(|fault| fault.to_string())).collect()
}

fn written(format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    assert!(format.append(&mut bytes, &sample()));
    bytes
}

#[test]
fn bullet_reads_our_text_as_the_position_that_we_pack() {
    let text = String::from_utf8(written(Format::Text)).unwrap();
    assert_eq!(text, format!("{FEN} | -35 | 1.0\n"));
    let board: ChessBoard = text.trim().parse().unwrap();
    assert_eq!(ChessBoard::as_bytes_slice(&[board]), written(Format::Bullet));
}

#[test]
fn bullet_position_comes_back_as_its_mover_sees_it() {
    let position = Position::from_fen(&FEN.replace("KQkq", "-")).unwrap().mirrored();
    let expected = Entry::Position(Sample { position, score: 35, result: 0.0 });
    assert_eq!(read(&written(Format::Bullet)), [Ok(expected)]);
}

#[test]
fn damaged_bullet_position_is_reported_with_its_offset() {
    let mut bytes = written(Format::Bullet).repeat(5);
    bytes[32 + 26] = 7;
    let read = read(&bytes[..150]);
    assert_eq!(read[1], Err("offset 32: the position is damaged".into()));
    assert_eq!(read[4], Err("offset 128: the position is cut short".into()));
    assert_eq!(read.iter().flatten().count(), 3);
}

#[test]
fn text_reads_alike_however_it_was_saved() {
    let lines = [
        format!("\u{feff}{FEN}|-35|1\r\n"),
        format!("# mine\r\r  {FEN} | \u{2212}35 | [1.0]"),
        format!("\"{FEN}\",-35,1-0,\n,,\n"),
        format!("{FEN};-35;1,0\n"),
        format!("FEN,score,result\n{FEN},-35.0,1.0\n"),
    ];
    for line in lines {
        let utf16: Vec<u8> = line.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [line.as_bytes(), &utf16] {
            assert_eq!(read(bytes), [Ok(Entry::Position(sample()))], "{line}");
        }
    }
}

#[test]
fn faulty_line_is_reported_with_its_number_and_the_rest_is_read() {
    for (line, cause) in [
        (format!("{FEN} | 0.35 | 1.0"), "whole centipawns"),
        (format!("{FEN} | 35 | 2"), "1.0, 0.5 or 0.0"),
        (format!("{FEN} | 35"), "not 2"),
        ("k7/8/8/8/8/8/8/K7 | 0 | 0.5".into(), "whose move"),
        ("k7/8/8/8/8/8/8/8 w | 0 | 0.5".into(), "no king"),
        ("x".repeat(20_000), "longer than"),
    ] {
        let read = read(format!("\n{line}\n{FEN} | -35 | 1.0\n").as_bytes());
        let [Err(fault), Ok(_)] = &read[..] else { panic!("{read:?}") };
        assert!(fault.starts_with("line 2: ") && fault.contains(cause), "{fault}");
    }
}

#[test]
fn file_of_nothing_but_faults_is_refused() {
    let read = read(format!("{FEN} | 0.35 | 1.0\n").repeat(2).as_bytes());
    assert_eq!(read[2..], [Err("it has no usable position".into())]);
}

#[test]
fn other_file_is_refused_with_the_formats_that_would_do() {
    assert!(read(b"1. e4 e5 1/2-1/2")[0].as_ref().unwrap_err().contains("nor bulletformat"));
}

#[test]
fn scores_of_the_side_to_move_are_refused() {
    let lines = |blacks: i32| {
        let board = "4k3/8/8/8/8/8/8/R3K3";
        format!("{board} w - - | 500 | 1.0\n{board} b - - | {blacks} | 1.0\n").repeat(150)
    };
    assert!(read(lines(500).as_bytes()).iter().all(Result::is_ok));
    let last = read(lines(-500).as_bytes()).pop().unwrap();
    assert!(last.unwrap_err().contains("the side to move"));
}
