//! Making a record of what Tabiya's own reader hears.

use tabiya_chess::pgn::{Board, Error, GameResult, Glyph, RawGame, Visitor};
use tabiya_chess::{self as chess, Position};

use super::Record;
use crate::diagram::Move;

/// A game's tags, with the roster filled in and first, and its moves.
pub type ReadGame = (Vec<(String, String)>, Record);

struct Listener<'a> {
    game: &'a RawGame<'a>,
    record: Record,
    /// Glyphs that stand before their line's first move, while there is none.
    early_glyphs: Option<Vec<Glyph>>,
}

pub fn read(game: &RawGame<'_>) -> Result<ReadGame, Error> {
    let mut listener = Listener { game, record: Record::default(), early_glyphs: Some(Vec::new()) };
    let (replay, mut tags) = (game.replay(&mut listener)?, game.tags());
    listener.record.end_line();
    game.start()?.write_tags(&mut tags);
    if replay.result != GameResult::Unknown {
        tags.set("Result", replay.result);
    }
    // This reader finds them in any case, and `Headers.board` only in this one.
    let spelt = |name: &str| {
        ["FEN", "Variant"]
            .into_iter()
            .find(|it| it.eq_ignore_ascii_case(name))
            .unwrap_or(name)
            .into()
    };
    let tags = tags.for_export().map(|(name, value)| (spelt(name), value.into())).collect();
    Ok((tags, listener.record))
}

impl Visitor for Listener<'_> {
    fn move_number(&mut self, _: u32) {
        self.record.is_between_moves = true;
    }

    fn play(&mut self, before: &Position, mv: chess::Move) {
        self.record.add_move(Move::of(mv, before.variant()));
        self.early_glyphs.take().into_iter().flatten().for_each(|glyph| self.glyph(glyph));
    }

    fn glyph(&mut self, glyph: Glyph) {
        match &mut self.early_glyphs {
            Some(early) => early.push(glyph),
            None => self.record.add_nag(glyph.0.into()),
        }
    }

    /// PGN breaks lines anywhere, so a comment is kept as words with single spaces between them.
    fn comment(&mut self, bytes: &[u8]) {
        self.game.decode(bytes).split_whitespace().for_each(|word| self.record.add_comment(word));
    }

    fn begin_variation(&mut self) {
        self.record.open_variation();
        self.early_glyphs = Some(Vec::new());
    }

    fn end_variation(&mut self) {
        if self.early_glyphs.take().is_none() {
            self.record.end_line();
        }
        self.record.close_variation();
        self.record.is_between_moves = true;
    }
}
