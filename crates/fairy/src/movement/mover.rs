//! All that the generator needs to know about one side's pieces of one kind.

use std::sync::Arc;

use tabiya_chess::Color;

use super::reach::{Placed, Reach};
use super::{Manner, Movement};
use crate::piece::{Kind, PieceType};
use crate::rules::{Role, Rules};
use crate::square::{Bitboard, BySquare, Square};

#[derive(Clone, Debug)]
pub(crate) struct Mover {
    pub kind: Kind,
    pub quiet: Arc<Reach>,
    pub capture: Arc<Reach>,
    /// The squares that it may move to.
    pub region: Bitboard,
    pub is_pawn: bool,
    pub upgrade: Option<Kind>,
    /// The squares that it may not reach unchanged, since it could never leave them.
    pub dead_ends: Bitboard,
    /// The squares on which it neither promotes nor is stuck.
    pub plain_targets: Bitboard,
    /// The squares on which it may be dropped, if they are empty.
    pub drop_region: Bitboard,
    /// Whether it neither hops over nor captures its own kind, as the cannon of janggi.
    pub shuns_own_kind: bool,
    /// The squares that only an initial move reaches, which lays it open to capture en passant.
    pub dashes: Option<Box<BySquare<Bitboard>>>,
}

impl Mover {
    #[inline(always)]
    pub fn captures_as_it_moves(&self) -> bool {
        Arc::ptr_eq(&self.quiet, &self.capture)
    }

    /// The squares that it can move to, or capture one of `prey` on.
    #[inline(always)]
    pub fn targets(&self, from: Square, occupied: Bitboard, prey: Bitboard) -> Bitboard {
        let quiet = self.quiet.targets(from, occupied);
        let captures =
            if self.captures_as_it_moves() { quiet } else { self.capture.targets(from, occupied) };
        (quiet & !occupied | captures & prey) & self.region
    }

    /// The squares on which it would capture.
    #[inline(always)]
    pub fn attacks(&self, from: Square, occupied: Bitboard) -> Bitboard {
        self.capture.targets(from, occupied) & self.region
    }

    /// The squares from which it might attack `target`.
    #[inline(always)]
    pub fn posts(&self, target: Square) -> Bitboard {
        if self.region.contains(target) { self.capture.sources[target] } else { Bitboard::EMPTY }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Movers {
    by_color: [Vec<Mover>; 2],
    /// Each kind's place in those lists.
    places: [u8; Kind::COUNT],
    pub king: Option<Kind>,
    /// The pawn of chess, which survives explosions next to it.
    pub pawn: Option<Kind>,
}

impl Movers {
    pub fn new(rules: &Rules) -> Movers {
        let mut builder = Builder { rules, area: rules.area(), reaches: Vec::new() };
        let mut places = [0; Kind::COUNT];
        for (place, piece) in rules.pieces.iter().enumerate() {
            places[piece.kind.index()] = place as u8;
        }
        let side = |color| rules.pieces.iter().map(|piece| builder.mover(piece, color)).collect();
        let king = rules.pieces.iter().find(|piece| piece.is_royal()).map(|piece| piece.kind);
        let pawn = rules.pieces.iter().find(|it| it.is_orthodox_pawn()).map(|piece| piece.kind);
        Movers { by_color: Color::ALL.map(side), places, king, pawn }
    }

    #[inline(always)]
    pub fn of(&self, color: Color) -> &[Mover] {
        &self.by_color[color.index()]
    }

    #[inline(always)]
    pub fn get(&self, color: Color, kind: Kind) -> &Mover {
        &self.of(color)[usize::from(self.places[kind.index()])]
    }
}

struct Builder<'a> {
    rules: &'a Rules,
    area: Bitboard,
    /// Most pieces move alike for both sides, and capture as they move. One table then serves for
    /// all four, which keeps the tables in the cache.
    reaches: Vec<(Vec<Placed>, Arc<Reach>)>,
}

impl Builder<'_> {
    fn mover(&mut self, piece: &PieceType, color: Color) -> Mover {
        let placed = self.place(piece, color);
        let quiet = self.reach(&placed, |movement| movement.moves);
        let ordinary = self.reach(&placed, |movement| movement.moves && !movement.is_initial);
        let dashes = |from| quiet.zone[from] & !ordinary.zone[from];
        let has_dashes = !Arc::ptr_eq(&quiet, &ordinary);
        let region = piece.region[color.index()] & self.area;
        let is_pawn = self.rules.kinds(Role::PromotingPawn, color).contains(piece.kind);
        let dead_ends = self.dead_ends(&placed, &quiet, region);
        let promotions = match piece.upgrade {
            Some(_) => Bitboard::FULL,
            None if is_pawn => self.rules.promotion.region[color.index()],
            None => Bitboard::EMPTY,
        };
        Mover {
            kind: piece.kind,
            dashes: has_dashes.then(|| Box::new(BySquare::new(self.area, dashes))),
            quiet,
            capture: self.reach(&placed, |movement| movement.captures),
            region,
            is_pawn,
            upgrade: piece.upgrade,
            dead_ends,
            plain_targets: !(promotions | dead_ends),
            drop_region: self.drop_region(piece, color) & region & !dead_ends,
            shuns_own_kind: piece.name == "janggiCannon" && !self.rules.is_first_reading,
        }
    }

    /// A hopper is not stuck while there is a square for its hurdle, as in Fairy-Stockfish.
    fn dead_ends(&self, placed: &[Placed], quiet: &Reach, region: Bitboard) -> Bitboard {
        let hops = placed.iter().map(|(it, _)| it).filter(|it| it.moves && it.run_up() > 0);
        region.such_that(|from| {
            let hurdles: Bitboard =
                hops.clone().filter_map(|it| from.offset(it.step.0, it.step.1)).collect();
            self.rules.bans_dead_ends && !(quiet.zone[from] | hurdles).intersects(region)
        })
    }

    fn drop_region(&self, piece: &PieceType, color: Color) -> Bitboard {
        let Rules { drops, promotion, .. } = self.rules;
        let mut region = drops.region[color.index()];
        if piece.is_orthodox_pawn() && !drops.pawns_on_first_rank {
            region &= !self.rules.relative_rank(color, 0);
        }
        if piece.is_orthodox_pawn() && !drops.pawns_in_promotion_region {
            region &= !promotion.region[color.index()];
        }
        region
    }

    fn place(&self, piece: &PieceType, color: Color) -> Vec<Placed> {
        let home = self.rules.double_step_region[color.index()];
        let origins = |movement: &Movement| if movement.is_initial { home } else { self.area };
        let mut placed: Vec<Placed> = piece.movements.iter().map(|it| (*it, origins(it))).collect();
        if piece.is_orthodox_pawn() {
            placed.push((Movement::pawn_dash(3), self.rules.triple_step_region[color.index()]));
        }
        placed.retain(|(_, origins)| !origins.is_empty());
        for (Movement { step: (files, ranks), .. }, _) in &mut placed {
            (*files, *ranks) = color.pick((*files, *ranks), (-*files, -*ranks));
        }
        placed.sort_by_key(|(it, _)| (it.step, it.range, it.manner, it.is_initial));
        placed
    }

    fn reach(&mut self, placed: &[Placed], is_wanted: impl Fn(&Movement) -> bool) -> Arc<Reach> {
        let wanted: Vec<Placed> = placed
            .iter()
            .filter(|(movement, _)| is_wanted(movement))
            .map(|&(it, origins)| (Movement { moves: true, captures: true, ..it }, origins))
            .collect();
        if let Some((_, reach)) = self.reaches.iter().find(|(known, _)| *known == wanted) {
            return Arc::clone(reach);
        }
        let reach = Arc::new(Reach::new(&wanted, self.area));
        self.reaches.push((wanted, Arc::clone(&reach)));
        reach
    }
}

impl Movement {
    /// A pawn's double or triple step.
    pub(crate) fn pawn_dash(ranks: i8) -> Movement {
        Movement {
            step: (0, ranks),
            range: Some(1),
            manner: Manner::Lame,
            moves: true,
            captures: false,
            is_initial: true,
        }
    }
}
