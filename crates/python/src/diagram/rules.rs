//! The games that a board can play.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Chess,
    Suicide,
    Giveaway,
    Antichess,
    Atomic,
    KingOfTheHill,
    RacingKings,
    Horde,
    ThreeCheck,
    Crazyhouse,
}

impl Rules {
    /// The rules of a `UCI_Variant`. A subclass with a name of its own starts from those of chess.
    pub fn named(name: &str) -> Rules {
        match name {
            "suicide" => Rules::Suicide,
            "giveaway" => Rules::Giveaway,
            "antichess" => Rules::Antichess,
            "atomic" => Rules::Atomic,
            "kingofthehill" => Rules::KingOfTheHill,
            "racingkings" => Rules::RacingKings,
            "horde" => Rules::Horde,
            "3check" => Rules::ThreeCheck,
            "crazyhouse" => Rules::Crazyhouse,
            _ => Rules::Chess,
        }
    }

    /// Whether it is a form of losing chess: captures are compulsory, and the king is any piece.
    #[inline(always)]
    pub fn is_losing(self) -> bool {
        matches!(self, Rules::Suicide | Rules::Giveaway | Rules::Antichess)
    }
}
