//! FEN for any diagram, with Crazyhouse's pockets and Three-check's counters.

use tabiya_chess::{Bitboard, Color, File, Piece, Role, Square};

use super::moves::square;
use super::{Diagram, Rules, back_rank, descending};

/// When the en passant square is written.
#[derive(Clone, Copy, Debug, Default)]
pub enum EnPassant {
    #[default]
    Legal,
    PseudoLegal,
    Always,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FenStyle {
    pub shredder: bool,
    pub en_passant: EnPassant,
    /// Whether promoted pieces get a `~`; by default, where the rules care.
    pub promoted: Option<bool>,
}

/// White's letters and then Black's.
const LETTERS: &[u8; 12] = b"PNBRQKpnbrqk";

/// For each byte of a FEN's first field, the place of its piece in `LETTERS`, and the squares that
/// it fills. Looking both up spares a branch on each byte, which the processor could not predict.
const MEANINGS: [(u8, u8); 256] = {
    let (mut meanings, mut index) = ([(NO_PIECE, 0); 256], 0);
    while index < LETTERS.len() {
        meanings[LETTERS[index] as usize] = (index as u8, 1);
        if index < 8 {
            meanings[b'1' as usize + index].1 = index as u8 + 1;
        }
        index += 1;
    }
    meanings
};
const NO_PIECE: u8 = 12;

fn shown(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

impl Diagram {
    /// A diagram under the same rules. Fields that are missing at the end get their usual values.
    pub fn read_fen(&self, fen: &str) -> Result<Diagram, String> {
        let mut read = self.cleared();
        let mut fields = fen.split_ascii_whitespace();
        read.read_placement(fields.next().ok_or("the FEN is empty")?)?;
        read.turn = match fields.next() {
            None | Some("w") => Color::White,
            Some("b") => Color::Black,
            Some(other) => return Err(format!("the side to move is w or b, not {}", shown(other))),
        };
        read.read_castling(fields.next().unwrap_or("-"))?;
        read.ep_square = match fields.next().unwrap_or("-").as_bytes() {
            b"-" => None,
            &[file, rank] if square(file, rank).is_some() => square(file, rank),
            _ => return Err("the en passant field is a square such as e3, or -".into()),
        };
        let mut counters = [0u32, 1];
        let mut unread = counters.iter_mut();
        for field in fields {
            if read.rules == Rules::ThreeCheck && field.contains('+') {
                read.read_checks(field)?;
                continue;
            }
            let refusal = || format!("the counters are whole numbers, not {}", shown(field));
            *unread.next().ok_or("the FEN has more than six fields")? =
                field.parse().map_err(|_| refusal())?;
        }
        (read.halfmove_clock, read.fullmove_number) = (counters[0], counters[1].max(1));
        Ok(read)
    }

    /// The pieces, and in Crazyhouse the pockets, in brackets or as a ninth rank.
    fn read_placement(&mut self, field: &str) -> Result<(), String> {
        if self.rules != Rules::Crazyhouse {
            return self.read_pieces(field);
        }
        let bracketed = field.strip_suffix(']').and_then(|it| it.split_once('['));
        let ninth_rank = field.rsplit_once('/').filter(|_| field.matches('/').count() == 8);
        let (pieces, pockets) = bracketed.or(ninth_rank).unwrap_or((field, ""));
        for letter in pockets.chars().filter(|&letter| letter != '-') {
            let piece = Piece::from_letter(letter).ok_or(format!("{letter:?} is not a piece"))?;
            let held = &mut self.pockets[piece.color.index()][piece.role.index()];
            *held = held.checked_add(1).ok_or("a pocket holds at most 255 of a piece")?;
        }
        self.read_pieces(pieces)
    }

    /// Replaces the pieces with those of a FEN's first field, or changes nothing.
    pub fn read_pieces(&mut self, field: &str) -> Result<(), String> {
        let (mut sets, mut promoted) = ([0u64; 16], 0);
        // Squares are counted as the text has them, from a8, and turned over at the end.
        let (mut at, mut rank_end, mut last, mut has_two_digits) = (0u32, 8, 0, false);
        for &byte in field.as_bytes() {
            let (piece, width) = MEANINGS[usize::from(byte)];
            if width == 0 {
                match byte {
                    b'/' if at == rank_end && at < 64 => rank_end += 8,
                    b'/' => return Err(misshapen(field)),
                    b'~' if LETTERS.contains(&last) => promoted |= 1u64.wrapping_shl(at - 1),
                    _ => return Err(stray_character(field)),
                }
            }
            has_two_digits |= byte.is_ascii_digit() & last.is_ascii_digit();
            sets[usize::from(piece) % 16] |= 1u64.wrapping_shl(at);
            (at, last) = (at.saturating_add(width.into()), byte);
        }
        if (at, rank_end) != (64, 64) || has_two_digits {
            return Err(misshapen(field));
        }
        let set = |index: usize| Bitboard(sets[index].swap_bytes());
        self.roles = std::array::from_fn(|role| set(role) | set(role + 6));
        self.colors =
            [0, 6].map(|first| (first..first + 6).fold(Bitboard::EMPTY, |all, it| all | set(it)));
        (self.occupied, self.promoted) =
            (self.colors[0] | self.colors[1], Bitboard(promoted.swap_bytes()));
        Ok(())
    }

    /// Takes the rights as they are claimed. `K` and `Q` mean the outermost rook, or the corner.
    pub fn read_castling(&mut self, field: &str) -> Result<(), String> {
        let refusal =
            || format!("the castling field is like KQkq, HAha or -, not {}", shown(field));
        let (mut rights, mut counts) = (Bitboard::EMPTY, [0; 2]);
        for letter in field.bytes().filter(|_| field != "-") {
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            counts[color.index()] += 1;
            if counts[color.index()] > 2 || (color == Color::White && counts[1] > 0) {
                return Err(refusal());
            }
            let (rooks, king) =
                (self.pieces(color, Role::Rook) & back_rank(color), self.king(color));
            let file = match letter.to_ascii_lowercase() {
                b'k' => rooks
                    .last()
                    .filter(|&it| king.is_some_and(|king| king < it))
                    .map_or(File::H, Square::file),
                b'q' if rooks.is_empty() && king.is_some() => continue,
                b'q' => rooks
                    .first()
                    .filter(|&it| king.is_some_and(|king| it < king))
                    .map_or(File::A, Square::file),
                letter => File::from_letter(letter.into()).ok_or_else(refusal)?,
            };
            rights |= file.bitboard() & back_rank(color);
        }
        self.castling_rights = rights;
        Ok(())
    }

    /// `3+2` counts the checks that remain, and Lichess's `+0+1` those that were given.
    fn read_checks(&mut self, field: &str) -> Result<(), String> {
        let given = field.strip_prefix('+');
        let count = |text: &str| {
            let count = text.parse::<i8>().ok().filter(|&count| count >= 0)?;
            Some(if given.is_some() { 3 - count } else { count })
        };
        let counts = given.unwrap_or(field).split_once('+');
        let counts = counts.and_then(|(white, black)| Some([count(white)?, count(black)?]));
        self.remaining_checks = counts
            .ok_or_else(|| format!("checks are counted like 3+3 or +0+0, not {}", shown(field)))?;
        Ok(())
    }

    pub fn fen(&self, style: FenStyle) -> String {
        let mut text = self.epd(style);
        for counter in [self.halfmove_clock, self.fullmove_number] {
            text.push(' ');
            push_number(&mut text, counter);
        }
        text
    }

    /// The FEN without its two counters.
    pub fn epd(&self, style: FenStyle) -> String {
        let mut text = self.board_fen(style.promoted);
        if self.rules == Rules::Crazyhouse {
            text += &format!("[{}{}]", self.pocket(Color::White), self.pocket(Color::Black));
        }
        text.push_str(self.turn.pick(" w ", " b "));
        self.write_castling(style.shredder, &mut text);
        let passed = match style.en_passant {
            EnPassant::Legal => self.legal_ep_square(),
            EnPassant::PseudoLegal => self.pseudo_legal_ep_square(),
            EnPassant::Always => self.ep_square,
        };
        match passed {
            Some(square) => text.extend([' ', square.file().letter(), square.rank().digit()]),
            None => text.push_str(" -"),
        }
        if self.rules == Rules::ThreeCheck {
            let [white, black] = self.remaining_checks.map(|count| count.max(0));
            text += &format!(" {white}+{black}");
        }
        text
    }

    fn pocket(&self, color: Color) -> String {
        let letters = |role: Role| {
            let count = self.pockets[color.index()][role.index()];
            std::iter::repeat_n(role.of(color).letter(), count.into())
        };
        Role::ALL.into_iter().rev().flat_map(letters).collect()
    }

    pub fn board_fen(&self, shows_promoted: Option<bool>) -> String {
        let marked = match shows_promoted {
            Some(true) => self.promoted,
            None if self.rules == Rules::Crazyhouse => self.promoted,
            None if self.rules.is_losing() && self.has_chess960_castling_rights() => self.promoted,
            _ => Bitboard::EMPTY,
        };
        let mut letters = [b'k'; 64];
        for (index, &letter) in LETTERS.iter().enumerate() {
            let squares = self.roles[index % 6] & self.colors[index / 6];
            squares.into_iter().for_each(|square| letters[square.index()] = letter);
        }
        // At most a letter and a mark for each square, and a slash for each rank.
        let (mut bytes, mut length) = ([0; 256], 0u8);
        let mut write = |byte: u8, is_kept: bool| {
            bytes[usize::from(length)] = byte;
            length += u8::from(is_kept);
        };
        for rank in (0..8).rev() {
            let (mut row, mut next) = ((self.occupied.0 >> (8 * rank)) as u8, 0);
            while row != 0 {
                let file = row.trailing_zeros() as u8;
                let square = 8 * rank + usize::from(file);
                write(b'0' + file - next, file > next);
                write(letters[square], true);
                write(b'~', marked.0 >> square & 1 == 1);
                (row, next) = (row & (row - 1), file + 1);
            }
            write(b'8' - next, next < 8);
            write(b'/', rank > 0);
        }
        let mut text = String::with_capacity(112);
        text.push_str(str::from_utf8(&bytes[..length.into()]).unwrap_or_default());
        text
    }

    /// X-FEN names a rook by its file only if another stands further out; Shredder always does.
    pub fn write_castling(&self, shredder: bool, text: &mut String) {
        let start = text.len();
        for color in Color::ALL {
            let rooks = self.pieces(color, Role::Rook) & back_rank(color);
            for rook in descending(self.castling_rooks(color)) {
                let is_queenside = self.king(color).is_some_and(|king| rook.file() < king.file());
                let (outermost, letter) =
                    if is_queenside { (rooks.first(), 'q') } else { (rooks.last(), 'k') };
                let letter =
                    if shredder || outermost != Some(rook) { rook.file().letter() } else { letter };
                text.push(color.pick(letter.to_ascii_uppercase(), letter));
            }
        }
        if text.len() == start {
            text.push('-');
        }
    }
}

/// `write!` would take as long as the rest of the FEN.
fn push_number(text: &mut String, number: u32) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push((b'0' + (number % 10) as u8).into());
}

#[cold]
fn stray_character(field: &str) -> String {
    let is_known =
        |it: char| it == '/' || u8::try_from(it).is_ok_and(|it| MEANINGS[usize::from(it)].1 > 0);
    let stray = field.chars().find(|&it| !is_known(it) && it != '~').unwrap_or('~');
    format!("{stray:?} has no place among the pieces, which are PNBRQK and pnbrqk")
}

#[cold]
fn misshapen(field: &str) -> String {
    let ranks = field.split('/').count();
    let width =
        |rank: &str| rank.bytes().map(|it| usize::from(MEANINGS[usize::from(it)].1)).sum::<usize>();
    match field.split('/').zip((1..=8).rev()).find(|&(rank, _)| width(rank) != 8) {
        _ if ranks != 8 => format!("a FEN has 8 ranks, not {ranks}"),
        Some((rank, number)) => format!("rank {number} has {} squares, not 8", width(rank)),
        None => "two digits stand together among the pieces; write their sum".into(),
    }
}
