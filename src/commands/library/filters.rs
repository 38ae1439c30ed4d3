//! The flags that pick games.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tabiya_chess::Color;
use tabiya_library::{Period, Query, ResultFilter};

#[derive(Clone, Debug, clap::Args)]
pub struct Filters {
    /// Only this player's games: a surname, a whole name in any order, or a user name
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only the games in which that player had this colour
    #[arg(long, alias = "colour", requires = "player", ignore_case = true)]
    #[arg(value_parser = color())]
    color: Option<Color>,
    /// Only this collection
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    /// Both players are rated at least this
    #[arg(long, value_name = "ELO")]
    min_rating: Option<u16>,
    /// Both players are rated at most this
    #[arg(long, value_name = "ELO")]
    max_rating: Option<u16>,
    /// The earliest date: 2008, 2008.10 or 2008.10.14
    #[arg(long, value_name = "DATE")]
    from: Option<Period>,
    /// The latest date
    #[arg(long, value_name = "DATE")]
    to: Option<Period>,
    /// 1-0, 0-1, draw or *; with --player also win or loss
    #[arg(long)]
    result: Option<ResultFilter>,
}

impl Filters {
    pub fn query(self) -> Query {
        let Filters { player, color, collection, min_rating, max_rating, from, to, result } = self;
        Query {
            player,
            color,
            collection,
            min_rating,
            max_rating,
            from,
            to,
            result,
            ..Query::default()
        }
    }
}

fn color() -> impl TypedValueParser<Value = Color> {
    let read =
        |name: String| if name.eq_ignore_ascii_case("white") { Color::White } else { Color::Black };
    PossibleValuesParser::new(["white", "black"]).map(read)
}
