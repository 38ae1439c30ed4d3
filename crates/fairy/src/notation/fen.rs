//! Reading FEN, with Fairy-Stockfish's additions: `+N` and `Q~` for promoted pieces, `[Nn]` for those
//! in hand, and `3+3` for the checks that are left.

use tabiya_chess::{Color, Wing};

use super::{characters, excerpt, is_blank, is_dash, split_digits};
use crate::Position;
use crate::board::{Board, Passage, Token};
use crate::piece::{Kind, PieceType};
use crate::rules::Rules;
use crate::square::{Bitboard, Square};

/// Why a FEN gives no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The number of ranks is not the board's.
    #[error("there are {found} ranks, but the board has {expected}")]
    Ranks {
        /// The FEN's number.
        found: usize,
        /// The board's number.
        expected: u8,
    },
    /// A rank's length is not the board's width.
    #[error("rank {rank} has {found} squares, but the board has {expected} files")]
    Files {
        /// The rank, from 1.
        rank: u8,
        /// Its length.
        found: usize,
        /// The board's width.
        expected: u8,
    },
    /// A character stands for no piece of the variant.
    #[error("no piece has the letter {0:?}")]
    Piece(char),
    /// A `+` stands before something that `promotedPieceType` does not list.
    #[error("+ goes before a piece that promotedPieceType lists")]
    Upgrade,
    /// There are pieces in hand, and the rules have no drops.
    #[error("there are pieces in hand, but pieceDrops is off")]
    Pockets,
    /// A royal king is in hand.
    #[error("a king in hand is not supported")]
    KingInHand,
    /// A square is marked `*`.
    #[error("walls are not supported")]
    Walls,
    /// A field after the pieces cannot be read.
    #[error("{text:?} is not {expected}")]
    Field {
        /// The field, shortened if it was long.
        text: String,
        /// What was due.
        expected: &'static str,
    },
    /// A side has lost the king that it starts with.
    #[error("{0} has no king")]
    NoKing(Color),
    /// A side has several royal kings.
    #[error("{0} has more than one king; a commoner moves as one, and is not royal")]
    ManyKings(Color),
    /// The side that has just moved is in check.
    #[error("{0} is in check but it is {mover}'s move", mover = !*.0)]
    OpponentInCheck(Color),
}

/// A change that a FEN needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Repair {
    /// The pieces or the rules do not allow the castling right with this letter.
    #[error("the castling right {0} is dropped: the pieces cannot castle from there")]
    Castling(char),
    /// No piece can have passed over the en passant square.
    #[error("the en passant square {0} is dropped: no piece has just passed it")]
    EnPassant(Square),
    /// Checks are counted, and the FEN does not say how many are left.
    #[error("the checks that are left are not given, so {}+{} is assumed", .0[0], .0[1])]
    ChecksAssumed([u8; 2]),
    /// The FEN counts checks, and the rules do not.
    #[error("the count of checks is dropped: checkCounting is off")]
    ChecksDropped,
}

/// A position, with the repairs that its FEN needed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Validated {
    /// The position.
    pub position: Position,
    /// What was changed.
    pub repairs: Vec<Repair>,
}

/// A fault or a repair, with the slice of the FEN that it is about.
type Located<'t, T> = (T, &'t str);

type Parsed<'t, T> = Result<T, Located<'t, FenError>>;

fn bad_field<'t>(text: &'t str, expected: &'static str) -> Located<'t, FenError> {
    (FenError::Field { text: excerpt(text), expected }, text)
}

/// `start` is the variant's start position, unless that is what is being read.
pub(crate) fn read<'t>(
    rules: &Rules,
    fen: &'t str,
    start: Option<&Board>,
) -> Parsed<'t, (Board, Vec<Located<'t, Repair>>)> {
    let mut reader = Reader { rules, board: Board::empty(), repairs: Vec::new() };
    let mut fields = fen.split(is_blank).filter(|field| !field.is_empty()).peekable();
    let placement = fields.next().unwrap_or(fen);
    reader.placement(placement)?;
    let turn = fields.next();
    reader.board.turn = match turn.unwrap_or("w") {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(bad_field(other, "the side to move, w or b")),
    };
    reader.check_kings(start, placement, turn)?;
    // Variants without castling or en passant often leave those fields out.
    let is_word = |field: &&str| !field.starts_with(|it: char| it.is_ascii_digit() || it == '+');
    let is_given = |field: &&str| !field.chars().all(is_dash);
    if let Some(field) = fields.next_if(is_word).filter(is_given) {
        reader.castling(field)?;
    }
    if let Some(field) = fields.next_if(is_word).filter(is_given) {
        reader.en_passant(field)?;
    }
    // A count of checks that is left out belongs here.
    let gap = &fields.peek().copied().unwrap_or(&fen[fen.len()..])[..0];
    reader.counters(fields, start.map_or([1; 2], |start| start.checks_left), gap)?;
    Ok((reader.board, reader.repairs))
}

struct Reader<'a, 't> {
    rules: &'a Rules,
    board: Board,
    repairs: Vec<Located<'t, Repair>>,
}

impl<'t> Reader<'_, 't> {
    fn placement(&mut self, field: &'t str) -> Parsed<'t, ()> {
        // Lichess writes the hands as one more rank.
        let is_longer =
            self.rules.has_hands() && field.split('/').count() == usize::from(self.rules.ranks) + 1;
        let bracketed = field.strip_suffix(']').and_then(|it| it.split_once('['));
        let (field, hands) =
            bracketed.or(field.rsplit_once('/').filter(|_| is_longer)).unwrap_or((field, ""));
        for (letter, text) in characters(hands).filter(|&(it, _)| !is_dash(it)) {
            self.hold(letter).map_err(|error| (error, text))?;
        }
        let (found, expected) = (field.split('/').count(), self.rules.ranks);
        if found != usize::from(expected) {
            let surplus = field.match_indices('/').nth(usize::from(expected) - 1);
            let culprit = &field[surplus.map_or(field.len(), |(at, _)| at)..];
            return Err((FenError::Ranks { found, expected }, culprit));
        }
        field.split('/').zip((0..expected).rev()).try_for_each(|(text, rank)| self.rank(text, rank))
    }

    fn piece(&self, letter: char) -> Result<&PieceType, FenError> {
        let piece = Kind::from_letter(letter).and_then(|kind| self.rules.piece(kind));
        piece.ok_or(if letter == '*' { FenError::Walls } else { FenError::Piece(letter) })
    }

    fn hold(&mut self, letter: char) -> Result<(), FenError> {
        match self.piece(letter)? {
            _ if !self.rules.has_hands() => return Err(FenError::Pockets),
            piece if piece.is_royal() => return Err(FenError::KingInHand),
            &PieceType { kind, .. } => self.board.add_to_hand(color_of(letter), kind),
        }
        Ok(())
    }

    /// The piece at the start of `text`, and what follows it.
    fn token(&self, text: &'t str) -> Parsed<'t, (Color, Token, &'t str)> {
        let is_upgraded = text.starts_with('+');
        let (sign, rest) = text.split_at(usize::from(is_upgraded));
        let (letter, written) = characters(rest).next().ok_or((FenError::Upgrade, sign))?;
        let piece = self.piece(letter).map_err(|error| (error, written))?;
        if is_upgraded && piece.upgrade.is_none() {
            return Err((FenError::Upgrade, sign));
        }
        let (token, rest) = (Token::new(piece.kind, is_upgraded), &rest[written.len()..]);
        Ok(match rest.strip_prefix('~').filter(|_| self.rules.drops.captures_to_hand) {
            Some(rest) => (color_of(letter), token.as_former_pawn(), rest),
            None => (color_of(letter), token, rest),
        })
    }

    fn rank(&mut self, whole: &'t str, rank: u8) -> Parsed<'t, ()> {
        let expected = self.rules.files;
        // `surplus` starts with the first piece or gap that does not fit.
        let (mut file, mut text, mut surplus) = (0_usize, whole, None);
        while !text.is_empty() {
            let (width, rest) = match split_digits(text) {
                ("", _) => {
                    let (color, token, rest) = self.token(text)?;
                    let square = u8::try_from(file).ok().and_then(|it| self.rules.square(it, rank));
                    if let Some(square) = square {
                        self.board.put(self.rules, color, token, square);
                    }
                    (1_u8, rest)
                }
                (digits, rest) => {
                    (digits.parse().map_err(|_| bad_field(digits, "a number of squares"))?, rest)
                }
            };
            file += usize::from(width);
            surplus = surplus.or((file > usize::from(expected)).then_some(text));
            text = rest;
        }
        if file != usize::from(expected) {
            let error = FenError::Files { rank: rank + 1, found: file, expected };
            return Err((error, surplus.unwrap_or(whole)));
        }
        Ok(())
    }

    fn check_kings(
        &mut self,
        start: Option<&Board>,
        placement: &'t str,
        turn: Option<&'t str>,
    ) -> Parsed<'t, ()> {
        let (rules, board) = (self.rules, &mut self.board);
        for color in Color::ALL {
            if let Some(king) =
                rules.movers.king.filter(|&it| board.pieces(color, it).has_several())
            {
                let second = placement.matches(king.letter(color)).nth(1);
                return Err((FenError::ManyKings(color), second.unwrap_or(placement)));
            }
            let needs_king = start.is_some_and(|start| start.king(rules, color).is_some());
            if needs_king && board.king(rules, color).is_none() {
                return Err((FenError::NoKing(color), placement));
            }
        }
        if board.is_in_check(rules, !board.turn) {
            return Err((FenError::OpponentInCheck(!board.turn), turn.unwrap_or(placement)));
        }
        board.is_check = board.is_in_check(rules, board.turn);
        Ok(())
    }

    fn castling(&mut self, field: &'t str) -> Parsed<'t, ()> {
        let is_right = |letter: char| matches!(letter.to_ascii_lowercase(), 'a'..='l' | 'q');
        let wrong = characters(field).find(|&(letter, _)| !is_right(letter));
        if let Some((_, culprit)) = wrong.or_else(|| characters(field).nth(4)) {
            return Err((
                bad_field(field, "a set of castling rights, such as KQkq or -").0,
                culprit,
            ));
        }
        // A variant that switches castling off need not restate the start that it inherits.
        for (letter, text) in characters(field).filter(|_| self.rules.castling.is_allowed) {
            let color = color_of(letter);
            let usual = |wing| self.board.usual_rook(self.rules, color, wing).map(Square::file);
            let file = match letter.to_ascii_lowercase() {
                'k' => usual(Wing::King),
                'q' => usual(Wing::Queen),
                file => Some(file as u8 - b'a'),
            };
            if file.and_then(|file| self.board.grant_castling(self.rules, color, file)).is_none() {
                self.repairs.push((Repair::Castling(letter), text));
            }
        }
        Ok(())
    }

    /// The field lists the squares passed, and then the piece's own unless it is straight ahead.
    fn en_passant(&mut self, field: &'t str) -> Parsed<'t, ()> {
        let fault = || bad_field(field, "an en passant square, such as e3 or -");
        let (mut listed, mut rest) = (Bitboard::EMPTY, field);
        while !rest.is_empty() {
            let (rank, after) = split_digits(rest.get(1..).ok_or_else(fault)?);
            let square = Square::parse(&rest[..=rank.len()]).ok_or_else(fault)?;
            listed |= self.rules.square(square.file(), square.rank()).ok_or_else(fault)?.bitboard();
            rest = after;
        }
        let (mover, squares) = (!self.board.turn, listed & !self.board.occupied());
        let ahead: Bitboard =
            squares.into_iter().filter_map(|it| it.offset(0, mover.pick(1, -1))).collect();
        let victim =
            [listed, ahead].into_iter().find_map(|it| (it & self.board.side(mover)).first());
        let has_dashed = |&victim: &Square| {
            let dashes = &self.rules.mover(mover, self.board.kind_on(self.rules, victim)).dashes;
            let mut origins = (!self.board.occupied()).into_iter();
            origins.any(|from| {
                dashes.as_ref().is_some_and(|dashes| dashes[from].contains(victim))
                    && !squares.is_empty()
                    && from.between(victim) & squares == squares
            })
        };
        match victim.filter(has_dashed) {
            Some(victim) => self.board.offer_passage(self.rules, Passage { squares, victim }),
            None => self.repairs.extend(listed.first().map(|it| (Repair::EnPassant(it), field))),
        }
        Ok(())
    }

    /// The two move counters, and checks as `3+3` (those left) or as Lichess's `+0+0` (those given).
    fn counters(
        &mut self,
        fields: impl Iterator<Item = &'t str>,
        usual_checks: [u8; 2],
        gap: &'t str,
    ) -> Parsed<'t, ()> {
        let (mut numbers, mut checks) = (Vec::new(), None);
        for field in fields {
            if field.contains('+') && checks.is_none() {
                let fault = || bad_field(field, "a count of checks, such as 3+3");
                checks = Some((read_checks(field, usual_checks).ok_or_else(fault)?, field));
            } else if numbers.len() < 2 {
                numbers.push(field.parse::<u32>().map_err(|_| bad_field(field, "a move counter"))?);
            } else {
                return Err(bad_field(field, "part of a FEN"));
            }
        }
        self.board.clock = numbers.first().copied().unwrap_or(0);
        self.board.move_number = numbers.get(1).copied().unwrap_or(1).max(1);
        match (self.rules.counts_checks, checks) {
            (true, Some((checks, _))) => self.board.checks_left = checks,
            (true, None) => {
                self.board.checks_left = usual_checks;
                self.repairs.push((Repair::ChecksAssumed(usual_checks), gap));
            }
            (false, Some((_, field))) => self.repairs.push((Repair::ChecksDropped, field)),
            (false, None) => {}
        }
        Ok(())
    }
}

fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn read_checks(field: &str, at_start: [u8; 2]) -> Option<[u8; 2]> {
    let given = field.strip_prefix('+');
    let (white, black) = given.unwrap_or(field).split_once('+')?;
    let counts: [u8; 2] = [white.parse().ok()?, black.parse().ok()?];
    Some(given.map_or(counts, |_| [0, 1].map(|side| at_start[side].saturating_sub(counts[side]))))
}
