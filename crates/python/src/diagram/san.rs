//! Standard and long algebraic notation.

use tabiya_chess::{Bitboard, File, Rank, Role, Square, Wing};

use super::moves::{role, square};
use super::{Diagram, Move, Rules};

/// Why text is not a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Invalid,
    Illegal,
    Ambiguous,
}

/// What a move's text says, before any board is asked.
struct Pattern {
    role: Option<Role>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Role>,
}

/// Takes the first byte, if it means something.
fn take<T>(text: &mut &[u8], read: impl Fn(u8) -> Option<T>) -> Option<T> {
    let meaning = read(*text.first()?)?;
    *text = &text[1..];
    Some(meaning)
}

impl Pattern {
    fn read(text: &[u8]) -> Option<Pattern> {
        let (text, promotion) = match text {
            [rest @ .., b'=', letter] | [rest @ .., letter] if letter.is_ascii_alphabetic() => {
                (rest, Some(role(*letter).filter(|&role| role != Role::Pawn)?))
            }
            _ => (text, None),
        };
        let (mut start, &[file, rank]) = text.split_last_chunk()?;
        let to = square(file, rank)?;
        let role = take(&mut start, |it| b"NBRQK".contains(&it).then(|| role(it))?);
        let file = take(&mut start, |it| Some(square(it, b'1')?.file()));
        let rank = take(&mut start, |it| Some(square(b'a', it)?.rank()));
        matches!(start, [] | b"x" | b"-").then_some(Pattern { role, file, rank, to, promotion })
    }
}

/// Whether text has the form of a piece's or a pawn's move, with no mark of check.
pub fn is_san_like(text: &[u8]) -> bool {
    Pattern::read(text).is_some()
}

impl Diagram {
    pub fn parse_san(&self, text: &str) -> Result<Move, Refusal> {
        let bare = text.strip_suffix(['+', '#']).unwrap_or(text);
        match bare {
            "O-O" | "0-0" => return self.castling_move(Wing::King),
            "O-O-O" | "0-0-0" => return self.castling_move(Wing::Queen),
            "--" | "Z0" | "0000" | "@@@@" if bare == text => return Ok(Move::NULL),
            _ if self.rules == Rules::Crazyhouse && bare.contains('@') => {
                let pawn = if bare.starts_with('@') { "P" } else { "" };
                return self.parse_uci(&[pawn, bare].concat());
            }
            _ => {}
        }
        let Pattern { role, file, rank, to, promotion } =
            Pattern::read(bare.as_bytes()).ok_or(Refusal::Invalid)?;
        let origins = match (role, file, rank) {
            (None, Some(file), Some(rank)) => {
                return self
                    .if_legal(Move { promotion, ..Move::plain(Square::new(file, rank), to) });
            }
            (None, None, _) => self.by_role(Role::Pawn) & to.file().bitboard(),
            _ => self.by_role(role.unwrap_or(Role::Pawn)),
        };
        let origins = origins
            & self.by_color(self.turn)
            & file.map_or(Bitboard::FULL, File::bitboard)
            & rank.map_or(Bitboard::FULL, Rank::bitboard);
        let candidates =
            origins.into_iter().map(|from| Move { promotion, ..Move::plain(from, to) });
        let mut legal =
            candidates.filter(|&mv| self.castling_wing(mv).is_none() && self.is_legal(mv));
        match (legal.next(), legal.next()) {
            (Some(mv), None) => Ok(mv),
            (None, _) => Err(Refusal::Illegal),
            _ => Err(Refusal::Ambiguous),
        }
    }

    pub fn parse_uci(&self, text: &str) -> Result<Move, Refusal> {
        match Move::from_uci(text).ok_or(Refusal::Invalid)? {
            Move::NULL => Ok(Move::NULL),
            mv => self.if_legal(mv),
        }
    }

    /// The move as this board writes it.
    pub fn if_legal(&self, mv: Move) -> Result<Move, Refusal> {
        let mv = self.as_written(mv, self.chess960);
        if self.is_legal(mv) { Ok(mv) } else { Err(Refusal::Illegal) }
    }

    fn castling_move(&self, wing: Wing) -> Result<Move, Refusal> {
        let moves = self.legal_castling(Bitboard::FULL, Bitboard::FULL);
        moves.into_iter().find(|&mv| self.castling_wing(mv) == Some(wing)).ok_or(Refusal::Illegal)
    }

    /// A pseudo-legal move in SAN or, with `is_long`, with its origin in full.
    pub fn algebraic(&self, mv: Move, is_long: bool) -> String {
        if mv == Move::NULL {
            return "--".into();
        }
        let mut text = self.without_suffix(mv, is_long);
        let after = self.after(mv);
        let end = after.variant_end();
        if end.is_win || end.is_loss || after.is_checkmate() {
            text.push('#');
        } else if after.is_check() {
            text.push('+');
        }
        text
    }

    fn without_suffix(&self, mv: Move, is_long: bool) -> String {
        if let Some(wing) = self.castling_wing(mv) {
            return if wing == Wing::King { "O-O" } else { "O-O-O" }.into();
        }
        let role = mv.drop.or(self.role_at(mv.from)).unwrap_or(Role::Pawn);
        let mut text = String::from_iter((role != Role::Pawn).then(|| role.letter()));
        if mv.drop.is_some() {
            return format!("{text}@{}", mv.to);
        }
        let is_capture = self.is_capture(mv);
        let (needs_file, needs_rank) = match role {
            _ if is_long => (true, true),
            Role::Pawn => (is_capture, false),
            _ => self.disambiguation(role, mv),
        };
        text.extend(needs_file.then(|| mv.from.file().letter()));
        text.extend(needs_rank.then(|| mv.from.rank().digit()));
        text.extend(is_capture.then_some('x').or(is_long.then_some('-')));
        text.extend([mv.to.file().letter(), mv.to.rank().digit()]);
        text.extend(mv.promotion.into_iter().flat_map(|role| ['=', role.letter()]));
        text
    }

    /// Whether the origin's file is needed, and whether its rank is.
    fn disambiguation(&self, role: Role, mv: Move) -> (bool, bool) {
        let others = (self.pieces(self.turn, role) - mv.from.bitboard()).into_iter();
        let rivals: Bitboard =
            others.filter(|&from| self.is_legal(Move::plain(from, mv.to))).collect();
        let shares_file = (rivals & mv.from.file().bitboard()).any();
        let shares_rank = (rivals & mv.from.rank().bitboard()).any();
        (rivals.any() && (shares_rank || !shares_file), shares_file)
    }
}
