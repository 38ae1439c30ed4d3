//! What the library keeps of a game: its text, and what it is found by.

use tabiya_chess::pgn::{self, GameResult, Glyph, RawGame, Tree, Visitor, variant_named};
use tabiya_chess::{Move, Position};
use tabiya_fairy::pgn::{DEFINITION_TAG, Error as ReadError};
use tabiya_fairy::{AnyTree, AnyVariant, Catalog, VariantError};
use tabiya_openings::Opening;
use twox_hash::XxHash64;

use crate::date;

/// Programs add these from the moves, so they do not tell two games apart.
const DERIVED_TAGS: [&str; 7] =
    ["Result", "ECO", "Opening", "Variation", "PlyCount", "SetUp", "Variant"];

/// The longest named line has 36 half-moves.
const OPENING_PLIES: usize = 40;

#[derive(Debug, Default)]
pub struct ParsedGame {
    /// As it was written, but in UTF-8.
    pub text: String,
    pub fingerprint: u64,
    /// White, Black, the event with its site, and the opening.
    pub words: [String; 4],
    pub date: u32,
    /// 0 if unknown.
    pub ratings: [u16; 2],
    pub result: GameResult,
    pub line: MainLine,
    /// Why only a part of it is legal.
    pub fault: Option<Fault>,
    /// Its variant, if Tabiya does not have those rules. That is no fault of the game's.
    pub unsupported: Option<String>,
}

#[derive(Debug)]
pub struct Fault {
    pub line: u64,
    pub game: u64,
    pub move_number: Option<u32>,
    pub message: String,
}

#[derive(Debug, Default)]
pub struct MainLine {
    /// Each position's key with the move played there, which is none at the end. A variant has none.
    pub visits: Vec<(u64, Option<Move>)>,
    pub plies: usize,
    pub opening: Option<Opening>,
    /// The opening is looked up within so many half-moves.
    named_plies: usize,
}

impl MainLine {
    #[inline(always)]
    fn visit(&mut self, position: &Position, mv: Option<Move>) {
        self.visits.push((position.key(), mv));
        self.plies += usize::from(mv.is_some());
        if self.plies < self.named_plies
            && let Some(opening) = Opening::of(position)
        {
            self.opening = Some(opening);
        }
    }

    fn of_tree(tree: &Tree, named_plies: usize) -> MainLine {
        let (mut line, mut position) =
            (MainLine { named_plies, ..MainLine::default() }, tree.start());
        for node in tree.main_line() {
            line.visit(position, tree.move_to(node));
            position = tree.board(node);
        }
        line.visit(position, None);
        line
    }
}

impl ParsedGame {
    pub fn new(game: &RawGame<'_>) -> ParsedGame {
        ParsedGame::read(game, OPENING_PLIES)
    }

    /// The same, without the opening's name.
    pub fn unnamed(game: &RawGame<'_>) -> ParsedGame {
        ParsedGame::read(game, 0)
    }

    fn read(game: &RawGame<'_>, named_plies: usize) -> ParsedGame {
        let text = match str::from_utf8(game.as_bytes()) {
            Ok(text) => text.trim().into(),
            Err(_) => game
                .as_bytes()
                .trim_ascii()
                .split_inclusive(|&it| it == b'\n')
                .map(|line| game.decode(line))
                .collect(),
        };
        let line = MainLine { named_plies, ..MainLine::default() };
        let mut parsed = ParsedGame { text, line, ..ParsedGame::default() };
        if !(is_chess(game) && parsed.replay(game)) {
            parsed.salvage(game);
        }
        parsed.describe(game);
        parsed
    }

    /// Reads a stored text again. If that is not exactly one game, it has no moves or tags.
    pub fn of_text(text: &str) -> ParsedGame {
        RawGame::only(text).map_or_else(
            |_| ParsedGame { text: text.into(), ..ParsedGame::default() },
            |game| ParsedGame::new(&game),
        )
    }

    /// The usual way, for a game of chess that is whole.
    fn replay(&mut self, game: &RawGame<'_>) -> bool {
        let (identity, visits) = (Vec::with_capacity(512), Vec::with_capacity(128));
        let mut listener = Listener {
            game,
            identity,
            depth: 0,
            line: MainLine { visits, named_plies: self.line.named_plies, ..MainLine::default() },
        };
        let Ok(replay) = game.replay(&mut listener) else { return false };
        let Listener { mut identity, mut line, .. } = listener;
        line.visit(&replay.end, None);
        identity.extend(hash_of_tags(game).to_le_bytes());
        identity.extend(replay.result.as_str().as_bytes());
        (self.fingerprint, self.line, self.result) =
            (XxHash64::oneshot(0, &identity), line, replay.result);
        true
    }

    fn salvage(&mut self, game: &RawGame<'_>) {
        let letters: Vec<u8> = self.text.bytes().filter(|it| !it.is_ascii_whitespace()).collect();
        self.fingerprint = XxHash64::oneshot(1, &letters);
        let tagged = game.tag("Result").and_then(|tag| GameResult::parse(&tag));
        let last = || self.text.split_whitespace().next_back().and_then(GameResult::parse);
        self.result = tagged.or_else(last).unwrap_or_default();
        match tabiya_fairy::pgn::read(&Catalog::built_in(), game) {
            Ok(_) => {}
            Err(ReadError::Variant(VariantError::Unknown { name, .. })) => {
                self.unsupported = Some(format!("{name:.40}"));
            }
            Err(ReadError::Movetext(error)) => self.fault = Some(error.into()),
            Err(error) => {
                let (line, game, message) = (game.line(), game.number(), error.to_string());
                self.fault = Some(Fault { line, game, move_number: None, message });
            }
        }
        if is_chess(game) {
            self.line = game
                .legal_part()
                .map(|tree| MainLine::of_tree(&tree, self.line.named_plies))
                .unwrap_or_default();
        } else {
            self.line.plies =
                legal_part_of_variant(game).map_or(0, |tree| tree.main_line().count());
        }
    }

    fn describe(&mut self, game: &RawGame<'_>) {
        let tag = |name| game.tag(name).unwrap_or_default();
        let (eco, opening) = self.line.opening.map_or(("", ""), |it| (it.eco, it.name));
        self.words = [
            tag("White").into(),
            tag("Black").into(),
            [&tag("Event"), " ", &tag("Site")].concat(),
            [eco, opening, &tag("ECO"), &tag("Opening"), &tag("Variant")].join(" "),
        ];
        self.date = ["Date", "UTCDate"]
            .into_iter()
            .map(|name| date::number(&tag(name)))
            .find(|&it| it > 0)
            .unwrap_or(0);
        self.ratings = ["WhiteElo", "BlackElo"]
            .map(|name| tag(name).trim_end_matches('?').trim().parse().unwrap_or(0));
    }
}

/// The same in any order, case and spacing. A tag whose value is unknown counts as missing.
fn hash_of_tags(game: &RawGame<'_>) -> u64 {
    let (mut sum, mut bytes) = (0u64, Vec::with_capacity(128));
    for (name, value) in game.tag_pairs() {
        let is_derived = DERIVED_TAGS.iter().any(|it| it.eq_ignore_ascii_case(name));
        if !is_derived && value.bytes().any(|it| !b" ?.-".contains(&it)) {
            bytes.clear();
            bytes.extend(name.bytes().map(|it| it.to_ascii_lowercase()));
            bytes.push(0);
            for word in value.as_bytes().split(|&it| it == b' ') {
                bytes.extend(word.iter().map(u8::to_ascii_lowercase));
            }
            sum = sum.wrapping_add(XxHash64::oneshot(0, &bytes));
        }
    }
    sum
}

/// PGN of as much of a game as is legal, unless not even its start is.
pub fn legal_part(game: &RawGame<'_>) -> Option<String> {
    match is_chess(game) {
        true => game.legal_part().ok().map(|tree| tree.to_string()),
        false => legal_part_of_variant(game).map(|tree| tree.to_string()),
    }
}

fn legal_part_of_variant(game: &RawGame<'_>) -> Option<AnyTree> {
    let variant = AnyVariant::of_pgn(&Catalog::built_in(), game).ok()?;
    Some(game.legal_part_from(variant.set_up(game.tag("FEN").as_deref()).ok()?.0.start()))
}

fn is_chess(game: &RawGame<'_>) -> bool {
    game.tag("Variant")
        .is_none_or(|name| variant_named(&name).is_some() && game.tag(DEFINITION_TAG).is_none())
}

impl From<pgn::Error> for Fault {
    fn from(error: pgn::Error) -> Fault {
        let pgn::Error { line, game, move_number, fault, .. } = error;
        Fault { line, game, move_number, message: fault.to_string() }
    }
}

impl Fault {
    /// The fault, with its move.
    pub fn reason(&self) -> String {
        self.move_number.map_or(String::new(), |number| format!("move {number}: ")) + &self.message
    }
}

struct Listener<'a> {
    game: &'a RawGame<'a>,
    /// The movetext, in a form that its layout and notation do not change.
    identity: Vec<u8>,
    depth: usize,
    line: MainLine,
}

impl Visitor for Listener<'_> {
    #[inline(always)]
    fn play(&mut self, before: &Position, mv: Move) {
        self.identity.extend(mv.to_bits().to_le_bytes());
        if self.depth == 0 {
            self.line.visit(before, Some(mv));
        }
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.identity.extend([b'$', glyph.0]);
    }

    fn comment(&mut self, bytes: &[u8]) {
        self.identity
            .extend(self.game.decode(bytes).bytes().filter(|it| !it.is_ascii_whitespace()));
    }

    fn begin_variation(&mut self) {
        self.identity.push(b'(');
        self.depth += 1;
    }

    fn end_variation(&mut self) {
        self.identity.push(b')');
        self.depth -= 1;
    }
}
