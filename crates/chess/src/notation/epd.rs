//! Extended Position Description: a position with operations, as test suites and books use.

#[cfg(feature = "std")]
mod reader;

use alloc::{format, string::String, vec::Vec};
use core::{fmt, str::FromStr};

#[cfg(feature = "std")]
pub use reader::{ReadError, Reader};

use super::{excerpt, is_blank, is_dash, is_quote};
use crate::{FenError, Move, MoveError, Position, Repair, Validated, Variant};

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 65_536;

/// One line of an EPD file. A plain FEN is one too, with no operations.
///
/// ```
/// use tabiya_chess::Epd;
///
/// let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";"#.parse()?;
/// assert_eq!(epd.text("id").as_deref(), Some("back rank"));
/// assert_eq!(epd.moves("bm")?, [epd.position.parse_move("a1a8")?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Epd {
    /// The position, with counters from the FEN's fields or from `hmvc` and `fmvn`.
    pub position: Position,
    /// The other operations, in order. A field with no opcode, such as the `00:00` of `bm #3; 00:00;`,
    /// is kept as a comment: the first of `c0` to `c9` that the line does not use.
    pub operations: Vec<Operation>,
    /// What was repaired while reading the position.
    pub repairs: Vec<Repair>,
}

/// An opcode with its operands, such as `bm Nf3 e4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// The name.
    pub opcode: String,
    /// The values, without their quotation marks.
    pub operands: Vec<String>,
}

/// Why a line is not EPD.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is faulty.
    #[error(transparent)]
    Position(#[from] FenError),
    /// A string has no end.
    #[error("a quotation mark is never closed")]
    OpenQuote,
    /// What follows the position starts with something other than a name.
    #[error("{0:?} is not an opcode; one starts with a letter, as bm and id do")]
    Opcode(String),
    /// The line is past [`MAX_LINE_BYTES`].
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    TooLong,
}

impl Epd {
    /// Reads one line.
    ///
    /// # Errors
    /// If the position or the syntax of an operation is faulty.
    pub fn read(line: &str, variant: Variant) -> Result<Epd, EpdError> {
        if line.len() > MAX_LINE_BYTES {
            return Err(EpdError::TooLong);
        }
        let (mut fields, rest) = split_position(line);
        let mut operations = read_operations(rest)?;
        let [clock, number] = ["hmvc", "fmvn"].map(|opcode| {
            let operation = operations.iter().find(|operation| operation.opcode == opcode)?;
            operation.operands.first()
        });
        if fields.len() >= 2 {
            fields.resize(6, "-");
            fields[4] = clock.map_or(fields[4], String::as_str);
            fields[5] = number.map_or(fields[5], String::as_str);
        }
        let Validated { position, repairs } = Position::read_fen(&fields.join(" "), variant)?;
        operations.retain(|operation| !matches!(&*operation.opcode, "hmvc" | "fmvn"));
        Ok(Epd { position, operations, repairs })
    }

    /// The operands of every operation with this opcode, in any case.
    pub fn operands<'a>(&'a self, opcode: &'a str) -> impl Iterator<Item = &'a str> {
        self.operations
            .iter()
            .filter(move |operation| operation.opcode.eq_ignore_ascii_case(opcode))
            .flat_map(|operation| operation.operands.iter().map(String::as_str))
    }

    /// An opcode's operands as one text, as `id` and the comments `c0` to `c9` are meant.
    pub fn text(&self, opcode: &str) -> Option<String> {
        let words: Vec<&str> = self.operands(opcode).collect();
        (!words.is_empty()).then(|| words.join(" "))
    }

    /// An opcode's operands as moves in this position, as `bm` and `am` are meant. A mate distance
    /// among them is left to [`mate`](Epd::mate).
    ///
    /// # Errors
    /// If an operand is not a legal move.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, MoveError> {
        self.operands(opcode)
            .flat_map(|operand| operand.split(|c| c == ',' || is_blank(c)))
            .filter(|word| !matches!(*word, "" | "e.p." | "ep") && !is_stray_dash(word))
            .filter(|word| mate_distance(word).is_none())
            .map(|word| self.position.parse_move(word))
            .collect()
    }

    /// The moves until mate, from `dm 3` or `bm #3`. It is negative if the side to move is mated.
    pub fn mate(&self) -> Option<i32> {
        let direct = self.operands("dm").find_map(|operand| operand.parse().ok());
        direct.or_else(|| self.operands("bm").find_map(mate_distance))
    }
}

fn mate_distance(operand: &str) -> Option<i32> {
    let (sign, moves) = operand.split_once(['#', 'M'])?;
    matches!(sign, "" | "+" | "-").then(|| [sign, moves].concat())?.parse().ok()
}

fn is_stray_dash(word: &str) -> bool {
    word.strip_prefix(is_dash) == Some("")
}

/// Takes four fields, and the two counters if they follow.
fn split_position(line: &str) -> (Vec<&str>, &str) {
    let mut fields: Vec<&str> = Vec::new();
    let mut rest = line;
    loop {
        let start = rest.trim_start_matches(is_blank);
        let (field, after) =
            start.split_at(start.find(|c| c == ';' || is_blank(c)).unwrap_or(start.len()));
        let is_counter = field.bytes().all(|byte| byte.is_ascii_digit());
        let counters = fields.iter().skip(4).filter(|field| !is_stray_dash(field)).count();
        let belongs = fields.len() < 4 || is_stray_dash(field) || (is_counter && counters < 2);
        if field.is_empty() || !belongs {
            break;
        }
        fields.push(field);
        rest = after;
        // A dash may stand for a counter, so it is stray only if there are too many fields.
        if fields.len() > 6 {
            fields.remove((4..=6).rfind(|&index| is_stray_dash(fields[index])).unwrap_or(6));
        }
    }
    (fields, rest)
}

fn read_operations(mut text: &str) -> Result<Vec<Operation>, EpdError> {
    let mut operations: Vec<Operation> = Vec::new();
    let mut is_new = true;
    loop {
        let start = text.trim_start_matches(|c| c == ';' || is_blank(c));
        is_new |= text[..text.len() - start.len()].contains(';');
        if start.is_empty() {
            return Ok(with_comments_named(operations));
        }
        let word;
        (word, text) = read_word(start)?;
        match operations.last_mut() {
            Some(operation) if !is_new => operation.operands.push(word),
            _ if is_stray_dash(&word) => continue,
            _ if is_opcode(&word) => {
                operations.push(Operation { opcode: word, operands: Vec::new() })
            }
            Some(_) => {
                operations.push(Operation { opcode: String::new(), operands: [word].into() })
            }
            None => return Err(EpdError::Opcode(excerpt(&word))),
        }
        is_new = false;
    }
}

/// Gives the fields that have no opcode that of a comment.
fn with_comments_named(mut operations: Vec<Operation>) -> Vec<Operation> {
    if operations.iter().any(|operation| operation.opcode.is_empty()) {
        let is_free =
            |name: &String| !operations.iter().any(|it| it.opcode.eq_ignore_ascii_case(name));
        let free = (0..9).map(|digit| format!("c{digit}")).find(is_free).unwrap_or("c9".into());
        for operation in operations.iter_mut().filter(|operation| operation.opcode.is_empty()) {
            operation.opcode.clone_from(&free);
        }
    }
    operations
}

fn is_opcode(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && !needs_quotes(word)
}

fn needs_quotes(word: &str) -> bool {
    word.is_empty() || word.contains(|c| c == ';' || is_blank(c) || is_quote(c))
}

/// A bare word or a quoted string, and the text after it.
fn read_word(text: &str) -> Result<(String, &str), EpdError> {
    let Some(inside) = text.strip_prefix(is_quote) else {
        let end = text.find(|c| c == ';' || is_blank(c) || is_quote(c)).unwrap_or(text.len());
        return Ok((text[..end].into(), &text[end..]));
    };
    let is_straight = text.starts_with('"');
    let mut word = String::new();
    let mut characters = inside.chars();
    loop {
        match characters.next().ok_or(EpdError::OpenQuote)? {
            '\\' if characters.as_str().starts_with(['"', '\\']) => word.extend(characters.next()),
            end if end == '"' || (!is_straight && is_quote(end)) => {
                return Ok((word, characters.as_str()));
            }
            character => word.push(character),
        }
    }
}

impl From<Position> for Epd {
    fn from(position: Position) -> Epd {
        Epd { position, operations: Vec::new(), repairs: Vec::new() }
    }
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Epd, EpdError> {
        Epd::read(line, Variant::Standard)
    }
}

/// Writes one line. Counters other than `0 1` become `hmvc` and `fmvn`.
impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position.fen_fields(self.position.variant() == Variant::Chess960))?;
        for operation in &self.operations {
            write!(f, " {operation}")?;
        }
        match (self.position.halfmove_clock(), self.position.move_number()) {
            (0, 1) => Ok(()),
            (clock, number) => write!(f, " hmvc {clock}; fmvn {number};"),
        }
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let takes_text = matches!(self.opcode.as_bytes(), b"id" | [b'c' | b'v', b'0'..=b'9']);
        f.write_str(&self.opcode)?;
        for operand in &self.operands {
            if takes_text || needs_quotes(operand) {
                let escaped = operand.replace('\\', r"\\").replace('"', r#"\""#);
                f.write_str(&format!(" \"{}\"", escaped.replace(['\n', '\r'], " ")))?;
            } else {
                write!(f, " {operand}")?;
            }
        }
        f.write_str(";")
    }
}
