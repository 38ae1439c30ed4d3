//! Anything that chooses moves.

use tabiya_chess::Game;
use tabiya_fairy::{AnyGame, AnyMove, AnyVariant};
use tabiya_search::{Control, Decision, Limits, Statistics};
use tabiya_uci::{OptionSpec, OptionValue};

use crate::{Fault, Rules};

/// Anything that chooses moves. Only [`name`](Player::name) and [`choose`](Player::choose) are needed.
pub trait Player<R: Rules = Game>: Send + 'static {
    /// The name that GUIs show.
    fn name(&self) -> String;

    /// Who made it.
    fn author(&self) -> String {
        "unknown".into()
    }

    /// The rules that its options choose.
    ///
    /// # Errors
    /// If they choose none that can be played.
    fn variant(&self) -> Result<AnyVariant, Fault> {
        Ok(R::usual_variant())
    }

    /// Chooses a move. It is asked only when there is one. It should keep within `limits`, and
    /// return soon after `control`'s stop signal.
    fn choose(
        &mut self,
        game: &R,
        limits: &Limits<R::Move>,
        control: Control<'_, R::Move>,
    ) -> Decision<R::Move>;

    /// Why it can no longer play, as when its process has died. It then chooses no move.
    fn fault(&self) -> Option<Fault> {
        None
    }

    /// Forgets the last game.
    fn new_game(&mut self) {}

    /// The settings that it offers.
    fn options(&self) -> Vec<OptionSpec> {
        Vec::new()
    }

    /// Changes one of its [`options`](Player::options), named as it is there, to a value that fits.
    /// Only `UCI_Variant` may be given any text, since `VariantPath` may define it afterwards.
    ///
    /// # Errors
    /// If the value cannot be used; the old one then stays.
    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), Fault> {
        Err(format!("{name} cannot be set to {value:?}").into())
    }

    /// What the user should know since the last call: of options that were accepted all the same, or of
    /// a file that has proved damaged.
    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// Asks any player about any game. One that does not take its type chooses no move.
pub(crate) fn consult<R: Rules>(
    player: &mut (impl Player<R> + ?Sized),
    game: &AnyGame,
    limits: &Limits<AnyMove>,
    control: Control<'_, AnyMove>,
) -> Decision<AnyMove> {
    let Some(game) = R::narrow(game) else {
        return Decision::new(Vec::new(), Statistics::default());
    };
    let limits = limits.among(limits.moves.iter().copied().filter_map(R::narrow_move).collect());
    let decision = control.relay(Into::into, |control| player.choose(game, &limits, control));
    let lines = decision.lines.iter().map(|line| line.map(Into::into)).collect();
    Decision::new(lines, decision.statistics)
}
