//! The reasons that hold in any variant: a forced end, material, forks, checks and draws.

use tabiya_fairy::{AnyMove, Color, Game, Move, Reason, Square};
use tabiya_search::{Line, Score, Verdict};

use super::TELLING_MATE;
use crate::review::chances::winning_chances;
use crate::review::judgement::WINNING;
use crate::review::{Explanation, Motif};
use crate::tabletop::{Cell, Diagram, Figure, Gesture, Kind, Tabletop};

/// The half-moves of a line whose captures are trusted, unless an exchange goes on.
const HORIZON: usize = 6;

/// A line of play, with what each move does.
struct Variation {
    /// Played to the line's end.
    game: Game,
    /// The half-moves before the line.
    start: usize,
    gestures: Vec<Gesture>,
    score: Score,
}

/// Why the move played in the game's current position was worse than the best.
pub fn blame(game: &Game, played: &Line<AnyMove>, best: &Line<AnyMove>) -> Explanation {
    let (played, best) = (Variation::new(game, played), Variation::new(game, best));
    let missed = |it: Explanation| Explanation { is_missed: true, ..it };
    allowed_win(&played, &best)
        .or_else(|| missed_win(&played, &best).map(missed))
        .or_else(|| allowed_draw(&played, &best))
        .or_else(|| lost_material(&played, &best))
        .or_else(|| missed_material(&played, &best).map(missed))
        .or_else(|| allowed_checks(&played, &best))
        .unwrap_or_else(|| {
            let text = match played.len() {
                1 => format!("is weaker than {}", best.san(0)),
                _ => format!("allows the strong reply {}", played.san(1)),
            };
            let line = if played.len() == 1 { &best } else { &played };
            Explanation { is_missed: played.len() == 1, ..line.explain(text, Motif::Position, 1) }
        })
}

fn allowed_win(played: &Variation, best: &Variation) -> Option<Explanation> {
    let Verdict::Mate(moves @ ..=0) = played.score.verdict() else { return None };
    let text = match played.len() {
        1 => format!("loses at once{}", played.ending()),
        _ => format!("allows {} with {}", played.win(-moves), played.san(1)),
    };
    // A win that was missed matters more than a slower loss.
    let is_telling = !best.score.is_loss() && best.score < -played.score && -moves <= TELLING_MATE;
    is_telling.then(|| played.explain(text, Motif::Mate, 1))
}

fn missed_win(played: &Variation, best: &Variation) -> Option<Explanation> {
    let Verdict::Mate(moves @ 1..=TELLING_MATE) = best.score.verdict() else { return None };
    let text = format!("misses {} with {}", best.win(moves), best.san(0));
    (!played.score.is_win()).then(|| best.explain(text, Motif::Mate, 0))
}

fn allowed_draw(played: &Variation, best: &Variation) -> Option<Explanation> {
    let draw = played.game.outcome().filter(|it| it.winner.is_none())?;
    let text = format!("allows a draw by {}", draw.reason);
    (best.score > played.score).then(|| played.explain(text, Motif::Draw, 1))
}

fn lost_material(played: &Variation, best: &Variation) -> Option<Explanation> {
    let (us, net) = (played.side(), played.net());
    if net >= 0 || net >= best.net() {
        return None;
    }
    let (ply, victim) = played.greatest_capture(!us)?;
    let (name, answer) = (&victim.name, played.san(1));
    if let Some(targets) = played.fork(1).filter(|_| ply == 3) {
        let text = format!("allows the fork {answer}, which wins the {name}");
        return Some(
            played.explain(text, Motif::Fork, 1).with_attacks(played.gestures[1].to, targets),
        );
    }
    let is_free = -net >= victim.value;
    Some(match ply {
        1 if is_free => {
            played.explain(format!("loses the {name} to {answer}"), Motif::HangingPiece, 1)
        }
        _ if is_free => {
            played.explain(format!("loses the {name} after {answer}"), Motif::Material, 1)
        }
        _ => played.explain(format!("loses material after {answer}"), Motif::Material, 1),
    })
}

fn missed_material(played: &Variation, best: &Variation) -> Option<Explanation> {
    let net = best.net();
    if net <= 0 || net <= played.net() {
        return None;
    }
    let ((ply, victim), san) = (best.greatest_capture(best.side())?, best.san(0));
    let prize =
        if net >= victim.value { format!("the {}", victim.name) } else { "material".into() };
    Some(match best.fork(0).filter(|_| ply == 2) {
        Some(targets) => best
            .explain(format!("misses the fork {san}, which wins {prize}"), Motif::Fork, 0)
            .with_attacks(best.gestures[0].to, targets),
        None => best.explain(format!("misses {san}, which wins {prize}"), Motif::Material, 0),
    })
}

fn allowed_checks(played: &Variation, best: &Variation) -> Option<Explanation> {
    let are_counted = played.game.position().checks_left(played.side()).is_some();
    let checks = played.checks_suffered();
    let text = match checks {
        _ if checks <= best.checks_suffered() => return None,
        1 if are_counted => format!("gives away a check after {}", played.san(1)),
        _ if are_counted => format!("gives away {checks} checks after {}", played.san(1)),
        1 => return None,
        _ if winning_chances(-played.score) >= WINNING => {
            format!("allows a winning attack on the king with {}", played.san(1))
        }
        _ => format!("exposes the king to checks after {}", played.san(1)),
    };
    Some(played.explain(text, Motif::KingSafety, 1))
}

impl Variation {
    fn new(game: &Game, line: &Line<AnyMove>) -> Variation {
        let (start, mut game, mut gestures) = (game.moves().len(), game.clone(), Vec::new());
        for mv in line.moves.iter().filter_map(|mv| mv.fairy()) {
            gestures.push(game.gesture(mv));
            game.play(mv).expect("a finding's lines are legal");
            if game.outcome().is_some() {
                break;
            }
        }
        Variation { game, start, gestures, score: line.score }
    }

    fn len(&self) -> usize {
        self.gestures.len()
    }

    fn moves(&self) -> &[Move] {
        &self.game.moves()[self.start..]
    }

    fn position(&self, ply: usize) -> &tabiya_fairy::Position {
        &self.game.positions()[self.start + ply]
    }

    fn side(&self) -> Color {
        self.position(0).turn()
    }

    fn san(&self, ply: usize) -> String {
        self.position(ply).san(self.moves()[ply]).unwrap_or_default()
    }

    /// Such as " by extinction", if the line reaches the game's end.
    fn ending(&self) -> String {
        self.game.outcome().map(|it| format!(" by {}", it.reason)).unwrap_or_default()
    }

    fn win(&self, moves: i32) -> String {
        match self.game.outcome().map(|it| it.reason) {
            Some(Reason::Checkmate) => format!("mate in {moves}"),
            _ => format!("a win{} in {moves}", self.ending()),
        }
    }

    /// The half-moves up to the end of the exchange that is going on at the horizon.
    fn trusted(&self) -> usize {
        let goes_on = |&ply: &usize| self.gestures[ply].captured.is_some();
        let more = (HORIZON..self.len()).take_while(goes_on).count();
        self.len().min(HORIZON + more)
    }

    /// The mover's gain in pawns. Where the aim is to lose pieces, material explains nothing.
    fn net(&self) -> i32 {
        let lead = |ply| self.diagram(ply).lead(self.side());
        let variant = self.game.position().variant();
        let gain = if variant.is_giveaway() { 0 } else { lead(self.trusted()) - lead(0) };
        // A piece that changes hands has counted twice.
        if variant.captures_to_hand() { gain / 2 } else { gain }
    }

    /// An explosion takes more than the piece that is captured.
    fn greatest_capture(&self, by: Color) -> Option<(usize, Kind)> {
        let victims = |ply| {
            let [before, after] = [ply, ply + 1].map(|it| self.diagram(it).pieces);
            let is_lost = move |it: &(Cell, Figure)| it.1.color != by && !after.contains(it);
            before.into_iter().filter(is_lost).map(move |(_, figure)| (ply, figure.kind))
        };
        let turns = (usize::from(by != self.side())..self.trusted()).step_by(2);
        turns.flat_map(victims).min_by_key(|(_, victim)| -victim.value)
    }

    fn diagram(&self, ply: usize) -> Diagram {
        Game::new(self.position(ply).clone()).diagram()
    }

    /// The pieces that a move attacks, if they are two of more worth or the king, and it takes one next.
    fn fork(&self, ply: usize) -> Option<Vec<Square>> {
        let (next, after) = (self.moves().get(ply + 2)?, self.position(ply + 1));
        let from = self.position(ply).destination(self.moves()[ply]);
        let is_prey = |&square: &Square| {
            let piece = after.piece_at(square).filter(|it| it.color == after.turn());
            piece.and_then(|it| after.variant().piece(it.letter)).is_some_and(|kind| {
                kind.is_royal()
                    || square == next.to()
                    || Kind::from(kind).value > self.gestures[ply].piece.value
            })
        };
        let targets: Vec<Square> = after.attacks_from(from).filter(is_prey).collect();
        (targets.len() >= 2 && next.from() == from && targets.contains(&next.to()))
            .then_some(targets)
    }

    fn checks_suffered(&self) -> usize {
        (2..=self.len().min(HORIZON))
            .step_by(2)
            .filter(|&ply| self.position(ply).is_check())
            .count()
    }

    /// The move at `ply` is drawn.
    fn explain(&self, text: String, motif: Motif, ply: usize) -> Explanation {
        let drawn = self.gestures.get(ply).map(|it| (it.from, it.to));
        Explanation {
            text,
            motif,
            is_missed: false,
            line: self.moves().iter().map(|&mv| mv.into()).collect(),
            arrows: drawn.into_iter().collect(),
            motifs: motif.is_tactical().then(|| motif.name()).into_iter().collect(),
        }
    }
}

impl Explanation {
    fn with_attacks(mut self, from: Cell, targets: Vec<Square>) -> Explanation {
        self.arrows.extend(targets.into_iter().map(|to| (from, to.into())));
        self
    }
}
