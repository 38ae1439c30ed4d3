//! What the evaluation counts. Each term has a run of weights in one list: first the terms of a side
//! as a whole, and then a block for each kind of piece.

use tabiya_chess::Color;

/// A term with one weight, or a table of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Term {
    /// As a definition's `learnt.` keys have it.
    pub name: &'static str,
    start: usize,
    pub len: usize,
}

impl Term {
    /// The place of a weight. The last entry of a table stands for all later ones too.
    #[inline(always)]
    pub fn at(self, entry: usize) -> usize {
        self.start + entry.min(self.len - 1)
    }
}

/// What the evaluation tells its findings to: the sum of their weights, or a trace for learning.
pub(crate) trait Tally {
    fn add(&mut self, color: Color, weight: usize, count: i32);
}

macro_rules! terms {
    ($list:ident, $size:ident: $($(#[$doc:meta])* $term:ident $name:literal $len:literal,)*) => {
        pub(crate) const $list: &[Term] = &[$($term),*];
        terms!(@ $size, 0; $($(#[$doc])* $term $name $len,)*);
    };
    (@ $size:ident, $start:expr; $(#[$doc:meta])* $term:ident $name:literal $len:literal, $($rest:tt)*) => {
        $(#[$doc])*
        pub(crate) const $term: Term = Term { name: $name, start: $start, len: $len };
        terms!(@ $size, $term.start + $len; $($rest)*);
    };
    (@ $size:ident, $start:expr;) => {
        const $size: usize = $start;
    };
}

// A table "by turn" has its second entry for the side to move. One "by attackers" goes by the number
// of pieces that attack the squares round the enemy's king.
terms! {
    SIDE_TERMS, SIDE_WEIGHTS:
    TEMPO "tempo" 1,
    /// For each square attacked that the enemy does not attack, and each that two pieces attack.
    CONTROL "control" 2,
    DOUBLED "doubled" 1,
    ISOLATED "isolated" 1,
    /// A pawn with a piece in front of it.
    BLOCKED "blocked" 1,
    /// An enemy piece that a pawn could attack with one step, by turn.
    PUSH_THREAT "pushthreat" 2,
    /// By the attackers of the squares round the enemy's king, and the squares that each attacks.
    KING_PRESSURE "kingpressure" 26,
    /// For each attacked square there that only that king defends, by attackers.
    WEAK_SQUARE "weaksquare" 4,
    /// The same, by the pieces in hand.
    WEAK_TO_DROPS "weaktodrops" 6,
    /// By the squares that the enemy's king could flee to.
    FLIGHTS "flights" 6,
    /// Having a safe check, by turn.
    HAS_CHECK "hascheck" 2,
    /// By one's own pawns on the three squares ahead of the king, and on the next three.
    SHELTER "shelter" 4,
    FAR_SHELTER "farshelter" 4,
    /// By the enemy's pawns just ahead of the king.
    STORM "storm" 4,
    /// By the files at the king with no pawn of its own ahead.
    OPEN_KING_FILES "openkingfiles" 4,
    /// By one's own pieces next to the king.
    KING_COMPANY "kingcompany" 7,
    /// A capture that would blow up the enemy's king, by turn.
    BLAST_THREAT "blastthreat" 2,
    /// By the checks still to give, and for each attacker of the king by the same.
    CHECKS_LEFT "checksleft" 6,
    ATTACKER_WITH_CHECKS_LEFT "attackerwithchecksleft" 4,
}

terms! {
    PIECE_TERMS, PIECE_WEIGHTS:
    MATERIAL "material" 1,
    /// Having two on squares of both colours.
    PAIR "pair" 1,
    /// For each one in hand, and for having any.
    IN_HAND "inhand" 2,
    SQUARES "squares" 128,
    /// For each safe move beyond the usual, and by the moves in quarters of the usual.
    PER_MOVE "permove" 1,
    MOBILITY "mobility" 10,
    /// On a file without a pawn of its side, and without any.
    OPEN_FILE "openfile" 2,
    /// Defended by a pawn, where no enemy pawn can attack it.
    OUTPOST "outpost" 1,
    /// By the distance to the enemy's king, and to its own.
    TROPISM "tropism" 8,
    KING_DEFENDER "kingdefender" 6,
    /// Attacking the squares round the enemy's king, having a safe check, and having one from the
    /// hand, each by attackers.
    KING_ATTACKER "kingattacker" 4,
    SAFE_CHECK "safecheck" 4,
    SAFE_DROP_CHECK "safedropcheck" 4,
    UNSAFE_CHECK "unsafecheck" 1,
    /// Being attacked at all, by a cheaper piece, and without a defender, each by turn.
    ATTACKED "attacked" 2,
    THREATENED "threatened" 2,
    HANGING "hanging" 2,
    /// These are for pawns, by the moves left to promotion.
    DEFENDED "defended" 7,
    PHALANX "phalanx" 7,
    PASSED "passed" 7,
    PASSED_BLOCKED "passedblocked" 7,
    PASSED_FREE "passedfree" 7,
    /// For each step by which the enemy's king is further from a passed pawn than its own.
    ESCORT "escort" 7,
}

/// Where the block of the piece with a place in the rules' list starts.
pub(crate) fn block(place: usize) -> usize {
    SIDE_WEIGHTS + place * PIECE_WEIGHTS
}
