//! Reasons that are a mate, a draw or a win of material.

use tabiya_chess::{Color, Game, Move, Role};
use tabiya_search::{Score, Verdict};

use super::{Case, ChessExplanation as Explanation, TELLING_MATE, tell};
use crate::review::Motif;
use crate::review::tactics::{Combination, Idea};
use crate::review::threats::{name, worth};
use crate::review::variation::Variation;

/// Material explains an error only if the score falls by this many centipawns for each pawn of it.
/// Otherwise it was given for something.
const LEAST_CENTIPAWNS_PER_PAWN: i32 = 25;
const MATES_IN: [&str; 5] = ["mateIn1", "mateIn2", "mateIn3", "mateIn4", "mateIn5"];

/// A combination that explains the error, with its tactics.
struct Tactic {
    combination: Combination,
    ideas: Vec<Idea>,
}

pub fn explain(case: &Case<'_>) -> Option<Explanation> {
    let [allowed, missed] = [&case.played, &case.best].map(|line| tactic(case, line));
    // What a move allows is easier to see than what it misses, so it goes first unless it is far less.
    let weight = |Tactic { combination, .. }: &&Tactic| match combination.is_mate() {
        true => i32::MAX,
        false => combination.gain() * (1 + combination.first() as i32),
    };
    let telling = [&missed, &allowed].into_iter().flatten().max_by_key(weight);
    let told = telling.map(|it| it.explanation(case));
    let is_mate = telling.is_some_and(|it| it.combination.is_mate());
    let explanation = if is_mate {
        told
    } else {
        let draw = draw(case);
        draw.clone().filter(|it| !it.is_missed).or(told).or(draw).or_else(|| long_mate(case))
    }?;
    let tactic = if explanation.is_missed { &missed } else { &allowed };
    Some(Explanation { motifs: tactic.iter().flat_map(Tactic::motifs).collect(), ..explanation })
}

/// What the opponent wins in the played line, or the mover in the best one.
fn tactic(case: &Case<'_>, line: &Variation) -> Option<Tactic> {
    let (us, is_missed) = (line.start().turn(), line.moves[0] != case.played.moves[0]);
    let (attacker, score, otherwise) = if is_missed {
        (us, case.best_score, case.score)
    } else {
        (!us, -case.score, -case.best_score)
    };
    let mates_soon =
        matches!(score.verdict(), Verdict::Mate(1..=TELLING_MATE)) && !otherwise.is_win();
    let mate = Combination::mate(line, attacker).filter(|_| mates_soon);
    let despite_capture = || despite_capture(case).filter(|_| !is_missed);
    let material = || despite_capture().or_else(|| Combination::for_material(line, attacker));
    let combination = mate.or_else(|| material().filter(|it| is_cause(case, it)))?;
    let ideas = combination.ideas();
    // A pawn that goes later, by no tactic, is rarely the point.
    let is_direct =
        combination.last() == combination.first() || !ideas.is_empty() || combination.gain() > 1;
    is_direct.then_some(Tactic { combination, ideas })
}

/// What the opponent wins elsewhere after a capture that was due anyway, as a recapture is.
fn despite_capture(case: &Case<'_>) -> Option<Combination> {
    let (line, taken) = (&case.played, case.played.captured(0)?);
    let best = Combination::for_material(&case.best, line.start().turn())?;
    let is_due = case.best.captured(0).is_some() && best.gain() + 1 >= taken.pawns() as i32;
    Combination::after_capture(line)
        .filter(|it| is_due && it.gain() > 1 && line.moves[1].to() != line.moves[0].to())
}

/// Whether the material is what tells the two lines apart.
pub fn is_cause(case: &Case<'_>, combination: &Combination) -> bool {
    let (line, is_missed) = (&combination.line, combination.first() == 0);
    let other = if is_missed { &case.played } else { &case.best };
    // To take a piece now is better than to get it some moves later.
    let is_soon =
        |it: &Combination| !is_missed || combination.last() > 0 || it.last() == 0 || it.gain() < 2;
    let otherwise = Combination::for_material(other, combination.attacker)
        .filter(is_soon)
        .map_or(0, |it| it.gain());
    let gap = combination.gain() - otherwise;

    let captures = line.turns(combination.attacker).filter(|&ply| line.captured(ply).is_some());
    let prizes = captures.map(|ply| line.origin_of(line.moves[ply].to(), ply));
    let prize = prizes.max_by_key(|&square| worth(line.start(), square));
    let falls_anyway =
        otherwise > 0 && prize.is_some_and(|square| other.cut(8).capture_of(square, 0).is_some());
    let is_taken = is_missed && prize == Some(case.played.moves[0].to()) && combination.last() == 0;
    let is_same = is_taken || falls_anyway && (!is_missed || gap < 2);
    gap > 0 && !is_same && case.best_score - case.score >= gap * LEAST_CENTIPAWNS_PER_PAWN
}

impl Tactic {
    fn motifs(&self) -> Vec<&'static str> {
        let mut names: Vec<&str> = self.ideas.iter().map(|it| it.motif.name()).collect();
        if self.combination.is_mate() {
            names.retain(|&name| name != Motif::Mate.name());
            names.extend([Motif::Mate.name()].iter().chain(MATES_IN.get(self.moves() - 1)));
        }
        names
    }

    fn moves(&self) -> usize {
        self.combination.line.turns(self.combination.attacker).count()
    }

    /// A piece that is simply taken matters more than what follows.
    fn main_idea(&self) -> Option<&Idea> {
        let first = self.ideas.first()?;
        let is_simpler = |it: &&Idea| it.motif == Motif::HangingPiece && it.ply < first.ply;
        Some(
            self.ideas
                .iter()
                .find(is_simpler)
                .filter(|_| !self.combination.is_mate())
                .unwrap_or(first),
        )
    }

    fn explanation(&self, case: &Case<'_>) -> Explanation {
        let Combination { line, settled, .. } = &self.combination;
        let (first, last) = (self.combination.first(), self.combination.last());
        let plain =
            Idea { motif: Motif::Material, ply: last, words: String::new(), arrows: Vec::new() };
        let idea = self.main_idea().unwrap_or(&plain);
        let text = match idea.motif {
            _ if self.combination.is_mate() => self.mate(idea),
            Motif::Promotion => {
                let pawn = name(line.start(), idea.arrows[0].0);
                match first {
                    0 => format!("misses {}, promoting {pawn}", line.san(0, 0)),
                    _ => format!("lets {pawn} promote after {}", line.san(1, idea.ply)),
                }
            }
            _ if first == 0 => self.missed(case, idea),
            _ => self.allowed(idea),
        };
        if idea.motif != Motif::Material {
            return case.explanation(text, idea.motif, settled).drawing(line, first, idea);
        }
        // To a player, a piece that a lesser one takes at once was hanging too.
        let is_hanging = last == first && line.captured(first) > Some(Role::Pawn);
        let motif = if is_hanging { Motif::HangingPiece } else { Motif::Material };
        case.explanation(text, motif, settled).drawing(line, first, &Idea { ply: first, ..plain })
    }

    fn mate(&self, idea: &Idea) -> String {
        let (line, first) = (&self.combination.line, self.combination.first());
        let verb = if first == 0 { "misses" } else { "allows" };
        let pattern =
            if idea.motif == Motif::Mate { String::new() } else { format!(", {}", idea.words) };
        format!("{verb} mate in {} with {}{pattern}", self.moves(), line.san(first, first))
    }

    fn allowed(&self, idea: &Idea) -> String {
        let (line, trade) = (&self.combination.line, self.combination.trade());
        let loss = match trade.promoter {
            Some(_) => "loses material".into(),
            None => format!("loses {}", trade.describe("the")),
        };
        let loss = match line.captured(0).filter(|_| self.combination.base == 1) {
            Some(taken) => format!("takes the {taken}, but {loss}"),
            None => loss,
        };
        match idea.motif {
            Motif::Material if idea.ply == 1 && !loss.contains(" for ") => {
                format!("{loss} to {}", line.san(1, 1))
            }
            Motif::Material => format!("{loss} after {}", line.san(1, idea.ply)),
            _ => format!("{loss}: {}", tell(line, 1, idea)),
        }
    }

    fn missed(&self, case: &Case<'_>, idea: &Idea) -> String {
        let (line, trade) = (&self.combination.line, self.combination.trade());
        let better = line.san(0, 0);
        let gain = if trade.promoter.is_some() { "material".into() } else { trade.describe("a") };
        match idea.motif {
            Motif::Material | Motif::HangingPiece
                if idea.ply == 0 && is_recapture(case.game, line.moves[0]) =>
            {
                format!("misses the recapture {better}")
            }
            Motif::HangingPiece => format!("misses {better}, which {}", idea.words),
            Motif::Material if idea.ply == 0 => format!("misses {better}, winning {gain}"),
            Motif::Material => {
                format!("misses {better}, winning {gain} after {}", line.san(1, idea.ply))
            }
            _ => format!("misses {better}, winning {gain}: {}", tell(line, 1, idea)),
        }
    }
}

fn is_recapture(game: &Game, mv: Move) -> bool {
    let (&[.., last], [.., before, _]) = (game.moves(), game.positions()) else { return false };
    before.is_capture(last) && last.to() == mv.to()
}

fn long_mate(case: &Case<'_>) -> Option<Explanation> {
    let (text, line) = match (case.score.verdict(), case.best_score.verdict()) {
        (Verdict::Mate(moves @ ..0), _) if case.played.len() > 1 => {
            (format!("allows mate in {} with {}", -moves, case.played.san(1, 1)), &case.played)
        }
        (_, Verdict::Mate(moves @ 1..)) => {
            (format!("misses mate in {moves} with {}", case.best.san(0, 0)), &case.best)
        }
        _ => return None,
    };
    Some(case.explanation(text, Motif::Mate, line))
}

/// A draw that the move allows, or that the best move would have forced.
fn draw(case: &Case<'_>) -> Option<Explanation> {
    let us = case.game.position().turn();
    let allowed = drawn(case.game, &case.played, case.score, !us).map(|(plies, how)| {
        let text = match plies {
            1 if case.played.after(0).is_stalemate() => "gives stalemate".into(),
            1 => format!("allows {how}"),
            _ => format!("allows {how} with {}", case.played.san(1, 1)),
        };
        case.explanation(text, Motif::Draw, &case.played.cut(plies))
    });
    allowed.or_else(|| {
        let (plies, how) = drawn(case.game, &case.best, case.best_score, us)?;
        Some(case.explanation(
            format!("misses {how} with {}", case.best.san(0, 0)),
            Motif::Draw,
            &case.best.cut(plies),
        ))
    })
}

/// After how many half-moves a line is drawn, and how.
fn drawn(game: &Game, line: &Variation, score: Score, side: Color) -> Option<(usize, String)> {
    /// Searches blur a draw's score a little, so as not to get stuck in one.
    const BLUR: i32 = 5;
    if (score - Score::DRAW).abs() > BLUR {
        return None;
    }
    let mut ahead = game.clone();
    (1..=line.len()).find_map(|plies| {
        ahead.play(line.moves[plies - 1]).ok()?;
        let checks =
            line.turns(side).take_while(|&ply| ply < plies).filter(|&ply| line.gives_check(ply));
        if ahead.repetitions() > 1 && checks.filter(|ply| ply + 4 >= plies).count() == 2 {
            return Some((plies, "a perpetual check".into()));
        }
        let reason = ahead.outcome().filter(|outcome| outcome.winner.is_none())?.reason;
        Some((plies, format!("a draw by {reason}")))
    })
}
