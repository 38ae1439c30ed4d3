//! A game as a list shows it.

use tabiya_chess::pgn::RawGame;

use crate::parsed::{self, ParsedGame};
use crate::{GameId, ItemKind};

json_types! {
    /// A game as a list shows it. Text that is unknown is empty.
    pub struct Row {
        /// Its [`GameId`].
        pub id: String,
        /// The item that it is, unless it was imported or played in the terminal.
        pub item: Option<ItemName>,
        /// White's name.
        pub white: String,
        /// Black's name.
        pub black: String,
        /// White's rating and Black's.
        pub ratings: (Option<u16>, Option<u16>),
        /// As much of `2008.10.14` as is known.
        pub date: String,
        /// The `Event` tag.
        pub event: String,
        /// The `Round` tag.
        pub round: String,
        /// `1-0`, `0-1`, `1/2-1/2` or `*`.
        pub result: String,
        /// The opening's code.
        pub eco: String,
        /// The opening's name, or else the variant's.
        pub opening: String,
        /// The half-moves of the main line.
        pub plies: usize,
        /// The engine's level in a game played with Tabiya, or both engines'.
        pub level: Option<String>,
        /// The time control, in minutes and seconds where it has that form.
        pub clock: Option<String>,
        /// What an item says of itself.
        pub status: Option<String>,
        /// Why only a part of it is legal.
        pub fault: Option<String>,
        /// Whether it is of a variant whose rules Tabiya does not have, so that its moves are unread.
        pub is_unsupported: bool,
    }

    /// Which item a row is.
    pub struct ItemName {
        /// Its id.
        pub id: String,
        /// Its kind.
        pub kind: ItemKind,
    }

    /// A game as it was written.
    pub struct Original {
        /// Its text.
        pub pgn: String,
        /// The same text or, if it has a fault, its legal part.
        pub legal: String,
        /// What is wrong with it.
        pub fault: Option<String>,
    }
}

/// What a row shows of an item, beside its PGN.
#[derive(Clone, Debug, Default)]
pub struct Label {
    pub item: Option<ItemName>,
    pub status: Option<String>,
}

impl Row {
    pub(crate) fn new(
        id: GameId,
        text: &str,
        (eco, opening): (String, String),
        Label { item, status }: Label,
    ) -> Row {
        let game = RawGame::only(text).ok();
        let ParsedGame { ratings: [white, black], result, line, fault, unsupported, .. } =
            game.as_ref().map(ParsedGame::unnamed).unwrap_or_default();
        let known = |name: &str| {
            let value = game.as_ref()?.tag(name)?;
            let value = value.trim().trim_end_matches(".??").trim_end_matches(".??");
            value.contains(|it| !"?-".contains(it)).then(|| value.to_string())
        };
        let tag = |name| known(name).unwrap_or_default();
        let levels: Vec<String> = ["TabiyaWhite", "TabiyaBlack"]
            .into_iter()
            .filter_map(|name| Some(known(name)?.split_once(' ')?.1.to_string()))
            .collect();
        let variant = || known("Variant").filter(|name| name != "Standard");
        Row {
            id: id.to_string(),
            item,
            white: tag("White"),
            black: tag("Black"),
            ratings: ((white > 0).then_some(white), (black > 0).then_some(black)),
            date: known("Date").or_else(|| known("UTCDate")).unwrap_or_default(),
            event: tag("Event"),
            round: tag("Round"),
            result: result.to_string(),
            eco: if eco.is_empty() { tag("ECO") } else { eco },
            opening: if opening.is_empty() {
                variant().unwrap_or_else(|| tag("Opening"))
            } else {
                opening
            },
            plies: line.plies,
            level: (!levels.is_empty()).then(|| levels.join(", ")),
            clock: known("TimeControl").map(|tag| in_minutes(&tag).unwrap_or(tag)),
            status,
            fault: fault.map(|fault| fault.reason()),
            is_unsupported: unsupported.is_some(),
        }
    }
}

/// `300+3` as `5+3`.
fn in_minutes(tag: &str) -> Option<String> {
    let (time, increment) = tag.split_once('+').unwrap_or((tag, "0"));
    let seconds = time.parse::<u32>().ok().filter(|seconds| seconds % 15 == 0)?;
    Some(format!("{}+{increment}", f64::from(seconds) / 60.0))
}

impl Original {
    pub(crate) fn new(pgn: String) -> Original {
        let game = RawGame::only(&pgn).ok();
        let fault =
            game.as_ref().and_then(|game| ParsedGame::unnamed(game).fault).map(|it| it.reason());
        let legal = game.filter(|_| fault.is_some()).and_then(|game| parsed::legal_part(&game));
        Original { legal: legal.unwrap_or_else(|| pgn.clone()), pgn, fault }
    }
}
