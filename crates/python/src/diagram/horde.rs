//! Whether what is left of a horde can mate, with Black's own pieces to hem the king in.

use tabiya_chess::{Bitboard, Color, Role};

use super::Diagram;

/// Each force that cannot mate a bare king, with the sets of black pieces that let it. `B` and `b`
/// are bishops on the colour of most of White's, and `O` and `o` those on the other.
const HELPERS: [(&str, &str); 10] = [
    ("P", "p r bb oo nnn nnb nno nnq nbo nbq noq"),
    (
        "N",
        "ppp ppn ppb ppo ppr ppq pnn pnb pno pnr pnq pbo pbr pbq por poq prr prq nnn nnb nno nnr \
         nnq nbo nbr nbq nor noq nrr nrq bor brr brq orr orq",
    ),
    ("B", "pp po oo"),
    ("R", "pp pn pr nr"),
    ("Q", "p r bb oo"),
    ("NN", "p n b o"),
    ("NB", "p o nn nr nq rr rq qq"),
    ("BB", "pp pn po nn no oo"),
    ("BO", "p b o nr nq"),
    ("BR", "p n o r q"),
];

impl Diagram {
    pub(super) fn horde_cannot_mate(&self) -> bool {
        let bishops = self.pieces(Color::White, Role::Bishop);
        let halves = [Bitboard::DARK_SQUARES, Bitboard::LIGHT_SQUARES];
        let own =
            halves[usize::from((bishops & halves[1]).count() > (bishops & halves[0]).count())];
        let count = |color, letter: char| match letter.to_ascii_uppercase() {
            'B' => (self.pieces(color, Role::Bishop) & own).count(),
            'O' => (self.pieces(color, Role::Bishop) - own).count(),
            letter => Role::from_letter(letter).map_or(0, |role| self.pieces(color, role).count()),
        } as usize;
        // A third bishop on one colour adds nothing.
        let letters = |it| {
            std::iter::repeat_n(it, count(Color::White, it).min(if it == 'B' { 2 } else { 3 }))
        };
        let force: String = "PNBORQ".chars().flat_map(letters).collect();
        let has =
            |set: &str| set.chars().all(|it| count(Color::Black, it) >= set.matches(it).count());
        match &*force {
            "" => true,
            "NBB" => !self.by_color(Color::Black).several(),
            _ => HELPERS.iter().any(|&(known, sets)| known == force && !sets.split(' ').any(has)),
        }
    }
}
