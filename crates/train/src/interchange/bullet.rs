//! The bullet trainer's format.

use std::io::{BufReader, Read};

use bulletformat::{BulletFormat, ChessBoard};
use tabiya_chess::{Color, Role, Setup, Square};

use super::{Place, broken_off};
use crate::data::{ReadError, Sample};

const BYTES: usize = size_of::<ChessBoard>();

pub fn append(bytes: &mut Vec<u8>, &Sample { position, score, result }: &Sample) {
    let [white, black] = Color::ALL.map(|color| position.by_color(color).0);
    let [pawns, knights, bishops, rooks, queens, kings] =
        Role::ALL.map(|it| position.by_role(it).0);
    let boards = [white, black, pawns, knights, bishops, rooks, queens, kings];
    if position.occupied().count() <= 32
        && let Ok(board) = ChessBoard::from_raw(boards, position.turn().index(), score, result)
    {
        bytes.extend(ChessBoard::as_bytes_slice(&[board]));
    }
}

/// Whether most of a file's start is positions.
pub fn recognises(start: &[u8]) -> bool {
    let entries = start.as_chunks().0;
    2 * entries.iter().filter(|bytes| decode(bytes).is_ok()).count() > entries.len()
}

/// The format does not say who moves, so White does.
fn decode(bytes: &[u8; BYTES]) -> Result<Sample, String> {
    // The crate reads only whole files by their paths, and trusts them.
    let board = ChessBoard {
        occ: u64::from_le_bytes(std::array::from_fn(|place| bytes[place])),
        pcs: std::array::from_fn(|place| bytes[8 + place]),
        score: i16::from_le_bytes([bytes[24], bytes[25]]),
        result: bytes[26],
        ..ChessBoard::default()
    };
    if board.occ.count_ones() > 32 || board.result > 2 {
        return Err("the position is damaged".into());
    }
    let mut setup = Setup::EMPTY;
    for (piece, square) in board {
        let role = Role::ALL.get(usize::from(piece % 8)).ok_or("the position is damaged")?;
        setup[Square::ALL[usize::from(square)]] = Some(role.of(Color::ALL[usize::from(piece / 8)]));
    }
    let position = setup.validate().map_err(|fault| fault.to_string())?.position;
    Ok(Sample { position, score: board.score(), result: board.result() })
}

#[derive(Debug)]
pub struct Reader<R> {
    input: Option<BufReader<R>>,
    bytes: Vec<u8>,
    offset: u64,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Reader<R> {
        Reader { input: Some(BufReader::new(input)), bytes: Vec::new(), offset: 0 }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Sample, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let place = Place::Offset(self.offset);
        self.offset += BYTES as u64;
        self.bytes.clear();
        match self.input.as_mut()?.take(BYTES as u64).read_to_end(&mut self.bytes) {
            Ok(0) => None,
            Ok(_) => {
                let whole =
                    self.bytes.first_chunk().ok_or_else(|| "the position is cut short".into());
                Some(whole.and_then(decode).map_err(|fault| ReadError::Entry { place, fault }))
            }
            Err(cause) => {
                self.input = None;
                Some(Err(broken_off(place, cause)))
            }
        }
    }
}
