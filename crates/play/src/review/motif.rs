//! The names of what an error allows or misses.

/// A tactical motif, or what else an error comes down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Motif {
    BackRankMate,
    SmotheredMate,
    ArabianMate,
    AnastasiaMate,
    BodenMate,
    Mate,
    Fork,
    Skewer,
    DoubleCheck,
    DiscoveredAttack,
    TrappedPiece,
    Pin,
    CapturingDefender,
    Deflection,
    Promotion,
    HangingPiece,
    /// Material, by no tactic that has a name.
    Material,
    /// Stalemate, a repetition or a perpetual check.
    Draw,
    KingSafety,
    PassedPawn,
    PawnStructure,
    Trade,
    /// A piece is driven away, comes in, or stays at home.
    Activity,
    /// Nothing concrete shows in the lines.
    Position,
}

/// Each motif with its name and its title.
const MOTIFS: [(Motif, &str, &str); 24] = [
    (Motif::BackRankMate, "backRankMate", "Back-rank mates"),
    (Motif::SmotheredMate, "smotheredMate", "Smothered mates"),
    (Motif::ArabianMate, "arabianMate", "Arabian mates"),
    (Motif::AnastasiaMate, "anastasiaMate", "Anastasia's mates"),
    (Motif::BodenMate, "bodenMate", "Boden's mates"),
    (Motif::Mate, "mate", "Mates"),
    (Motif::Fork, "fork", "Forks"),
    (Motif::Skewer, "skewer", "Skewers"),
    (Motif::DoubleCheck, "doubleCheck", "Double checks"),
    (Motif::DiscoveredAttack, "discoveredAttack", "Discovered attacks"),
    (Motif::TrappedPiece, "trappedPiece", "Trapped pieces"),
    (Motif::Pin, "pin", "Pins"),
    (Motif::CapturingDefender, "capturingDefender", "Removing the defender"),
    (Motif::Deflection, "deflection", "Deflections"),
    (Motif::Promotion, "promotion", "Pawns that queen"),
    (Motif::HangingPiece, "hangingPiece", "Hanging pieces"),
    (Motif::Material, "material", "Other material"),
    (Motif::Draw, "draw", "Draws"),
    (Motif::KingSafety, "kingSafety", "King safety"),
    (Motif::PassedPawn, "passedPawn", "Passed pawns"),
    (Motif::PawnStructure, "pawnStructure", "Pawn structure"),
    (Motif::Trade, "trade", "Trades"),
    (Motif::Activity, "activity", "Piece activity"),
    (Motif::Position, "position", "Other errors"),
];

impl Motif {
    /// Its name in JSON, which for a tactic is that of Lichess's puzzle theme.
    pub fn name(self) -> &'static str {
        MOTIFS[self as usize].1
    }

    /// A heading for its cases, such as "Forks".
    pub fn title(self) -> &'static str {
        MOTIFS[self as usize].2
    }

    /// The motif of this [`name`](Motif::name).
    pub fn from_name(name: &str) -> Option<Motif> {
        MOTIFS.iter().find(|it| it.1 == name).map(|it| it.0)
    }

    /// Whether it is a tactic or a mate.
    pub fn is_tactical(self) -> bool {
        self < Motif::Material
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_motif_has_its_own_row() {
        assert!(MOTIFS.iter().all(|&(motif, name, _)| motif.name() == name));
    }
}
