//! Checking a draft as a whole, and building its tables.

use tabiya_chess::Color;

use super::doubts::doubts;
use super::draft::Draft;
use super::error::{Complaint, DefinitionError};
use super::sections::Section;
use super::{LEARNT, LICHESS_DRAWS_KEY, find, learnt, values};
use crate::Variant;
use crate::board::{Board, Repeats};
use crate::learning::Layout;
use crate::movement::{Movement, Movers, worth};
use crate::notation::fen;
use crate::rules::{Role, Rules};
use crate::square::Bitboard;
use crate::variant::Origin;

const CHESS_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

impl Draft<'_> {
    pub fn finish(mut self, section: &Section, origin: Origin) -> Result<Variant, DefinitionError> {
        settle(&mut self.rules);
        if let Some(entry) =
            section.entries.iter().rfind(|it| it.key.eq_ignore_ascii_case(LICHESS_DRAWS_KEY))
        {
            self.rules.has_lichess_draws =
                values::boolean(&entry.value).map_err(|it| entry.error(it))?;
        }
        check_king(&self.rules).map_err(|message| section.place.error(message))?;
        let start = self.read_start(section)?;
        let doubts = doubts(&self.rules, &start);
        self.warnings.extend(doubts.into_iter().map(|message| section.place.error(message)));
        let shipped = find(&LEARNT, &origin.name).filter(|_| origin.is_built_in);
        let layout = Layout::new(&self.rules, &start);
        let learnt = learnt::read(shipped.unwrap_or(section), &layout, &mut self.warnings)?;
        Ok(Variant::new(origin, self.rules, start, learnt, self.warnings))
    }

    fn read_start(&mut self, section: &Section) -> Result<Board, DefinitionError> {
        let own =
            self.start.filter(|_| section.entries.iter().any(|it| it.folded_key() == "startfen"));
        let text = self.start.map_or(CHESS_START, |entry| &entry.value);
        let blame = |message: String, culprit: &str| match own {
            Some(entry) => entry.error(Complaint::about(text, culprit, message)),
            None => DefinitionError {
                key: Some("startFen".into()),
                ..section.place.error(format!("in the inherited start position, {message}"))
            },
        };
        let (board, repairs) = fen::read(&self.rules, text, None)
            .map_err(|(error, culprit)| blame(error.to_string(), culprit))?;
        if let Some(outcome) = board.outcome(&self.rules, Repeats::FIRST) {
            self.warnings
                .push(blame(format!("the game is over before it starts: {outcome}"), text));
        }
        self.warnings
            .extend(repairs.iter().map(|(repair, culprit)| blame(repair.to_string(), culprit)));
        Ok(board)
    }
}

/// Drops what refers to pieces and squares that are gone, and fills in what follows from the rest.
fn settle(rules: &mut Rules) {
    let defined: Vec<_> = rules.pieces.iter().map(|piece| piece.kind).collect();
    for kinds in rules.roles.as_flattened_mut() {
        *kinds = kinds.iter().filter(|kind| defined.contains(kind)).collect();
    }
    if !rules.is_first_reading {
        add_innate_roles(rules);
    }
    let area = rules.area();
    for region in rules.promotion.region.iter_mut().chain(&mut rules.flag.region) {
        *region &= area;
    }
    if !rules.has_double_step {
        rules.double_step_region = [Bitboard::EMPTY; 2];
    }
    for piece in &mut rules.pieces {
        piece.upgrade = piece.upgrade.filter(|kind| defined.contains(kind));
        if piece.is_orthodox_pawn() && rules.has_double_step {
            piece.movements.push(Movement::pawn_dash(2));
        }
    }
    for index in 0..rules.pieces.len() {
        rules.pieces[index].estimate = worth::estimate(&rules.pieces[index], rules);
    }
    rules.movers = Movers::new(rules);
    rules.needs_trial = rules.has_pseudo_royals()
        || rules.has_flying_general
        || !(rules.allows_checks && rules.drops.may_check)
        || rules.movers.of(Color::White).iter().any(|mover| mover.shuns_own_kind);
}

/// Whatever the keys say, the pawn of chess promotes, and an `e` in its moves lets a piece capture
/// en passant.
fn add_innate_roles(rules: &mut Rules) {
    for piece in &rules.pieces {
        let innate = [
            (Role::PromotingPawn, piece.is_orthodox_pawn()),
            (Role::EnPassantCapturer, piece.betza.contains('e')),
        ];
        for (role, _) in innate.into_iter().filter(|&(_, is_innate)| is_innate) {
            rules.roles[role as usize].iter_mut().for_each(|kinds| *kinds = kinds.with(piece.kind));
        }
    }
}

fn check_king(rules: &Rules) -> Result<(), &'static str> {
    let Some(king) = rules.movers.king else { return Ok(()) };
    if rules.blasts {
        return Err("a royal king cannot explode; inherit from atomic, whose king is a commoner");
    }
    let has_role = |role| rules.has_role(role, king);
    if has_role(Role::PromotionChoice) || rules.pieces.iter().any(|it| it.upgrade == Some(king)) {
        return Err("nothing can promote to the king; a commoner moves as one, and is not royal");
    }
    if has_role(Role::PromotingPawn) || rules.mover(Color::White, king).upgrade.is_some() {
        return Err("the king cannot promote");
    }
    Ok(())
}
