//! From the names of rules in a request to games under them.

use tabiya_chess::pgn;
use tabiya_fairy::{AnyGame, AnyVariant, Catalog};
use tabiya_play::Fault;

use crate::protocol::{Place, Rules};

/// Sets games up. It keeps the last variant, whose tables take a while to build, and for which an
/// engine may have a hash table.
#[derive(Debug, Default)]
pub struct Rulebook {
    last: Option<(Rules, AnyVariant)>,
}

impl Rulebook {
    pub fn variant(&mut self, rules: &Rules) -> Result<&AnyVariant, Fault> {
        let last = match self.last.take().filter(|(known, _)| known == rules) {
            Some(last) => last,
            None => {
                let catalog = Catalog::of_text(rules.definitions.as_deref())?;
                (rules.clone(), AnyVariant::named(&catalog, &rules.variant)?)
            }
        };
        Ok(&self.last.insert(last).1)
    }

    /// The game, with a note for each repair that its FEN needed.
    pub fn game_at(&mut self, place: &Place) -> Result<(AnyGame, Vec<String>), Fault> {
        if place.moves.len() > pgn::limits::PLIES {
            return Err(format!("a game may have {} half-moves", pgn::limits::PLIES).into());
        }
        self.replay(&place.rules, |variant| {
            let (mut game, repairs) = variant.set_up(place.fen.as_deref())?;
            place.moves.iter().try_for_each(|uci| game.play_uci(uci))?;
            Ok((game, repairs))
        })
    }

    /// Plays stored moves, which may be older than the present reading of their definition.
    pub fn replay<T>(
        &mut self,
        rules: &Rules,
        play: impl Fn(&AnyVariant) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let variant = self.variant(rules)?;
        play(variant)
            .or_else(|fault| variant.first_reading().and_then(|it| play(&it).ok()).ok_or(fault))
    }
}

impl From<AnyVariant> for Rules {
    fn from(variant: AnyVariant) -> Rules {
        let name = if variant == AnyVariant::CHESS { "standard" } else { variant.name() };
        Rules { variant: name.into(), definitions: variant.definition().map(Into::into) }
    }
}
