//! What costs a player most, over many games.

use std::collections::BTreeMap;

use tabiya_chess::Color;
use tabiya_play::review::Motif;
use tabiya_play::review::chances::tenths;

use super::assessment::{Assessment, ErrorNote, MoveNote, Phase};
use super::figures::{Figure, SIGNIFICANCE, Sample};
use super::games::{MOST_GAMES, Played};
use crate::{Error, Library, Query, Result};

/// An opening is judged by the moves up to this one.
const OPENING_MOVES: u32 = 15;
/// The games are cut into at most so many stretches, each of at least so many games.
const STRETCHES: usize = 5;
const STRETCH_GAMES: usize = 5;
/// A trend needs this many games in each half.
const TREND_GAMES: usize = 10;

json_types! {
    /// What a player's latest games show. Errors here are mistakes and blunders.
    pub struct Insights {
        /// Whose games they are.
        pub player: String,
        /// How many have been reviewed, which are those that the figures rest on.
        pub games: usize,
        /// The numbers of those that still wait for a review, the latest first.
        pub pending: Vec<String>,
        /// The player's moves in the reviewed games.
        pub moves: usize,
        /// The mean of the games' accuracies.
        pub accuracy: Option<f64>,
        /// A sentence on each figure that is a habit.
        pub habits: Vec<String>,
        /// By what was allowed or missed, the dearest first.
        pub motifs: Vec<Figure>,
        /// In the opening, the middlegame and the endgame.
        pub phases: Vec<Figure>,
        /// By opening and colour, over the first 15 moves, the dearest first.
        pub openings: Vec<Figure>,
        /// By the time that was left, in games with clocks.
        pub clock: Vec<Figure>,
        /// Stretches of games, the earliest first.
        pub trend: Vec<Stretch>,
        /// By how many points accuracy has risen from the earlier half of the games to the later, if
        /// that is more than chance.
        pub progress: Option<f64>,
        /// What the figures' indices refer to.
        pub mistakes: Vec<Mistake>,
    }

    /// Some games in a row.
    pub struct Stretch {
        /// Their mistakes, under their dates.
        pub figure: Figure,
        /// The mean of their accuracies.
        pub accuracy: Option<f64>,
    }

    /// A mistake or a blunder.
    pub struct Mistake {
        /// The game's number.
        pub game: String,
        /// Its players and date.
        pub title: String,
        /// The half-moves before it.
        pub ply: usize,
        /// Where it was played.
        pub fen: String,
        /// The move and its reason, as in "12... Nf6?? allows mate in 1 with Qxf7#. g6 was best."
        pub verdict: String,
        /// The move and the best one, in UCI notation.
        pub uci: (String, String),
        /// Whether it missed something, rather than allowed it.
        pub is_missed: bool,
        /// The tactic's moves and attacks.
        pub arrows: Vec<(String, String)>,
        /// The points of winning chances that it lost.
        pub loss: f64,
    }
}

/// The player's moves in the reviewed games, the latest game first.
struct Survey<'a> {
    games: &'a [(Played, Assessment)],
    notes: Vec<&'a MoveNote>,
    /// One for each note.
    samples: Vec<Sample>,
    mistakes: Vec<Mistake>,
}

impl Library {
    /// What the latest games of a query's player show, as far as they have been [assessed](Library::assess)
    /// with at least so many nodes.
    pub fn insights(&mut self, query: &Query, latest: usize, nodes: u64) -> Result<Insights> {
        if latest > MOST_GAMES {
            return Err(Error::refused(format_args!(
                "the coach looks at {MOST_GAMES} games at most"
            )));
        }
        let (mut games, mut pending) = (Vec::new(), Vec::new());
        for played in self.games_of(query)?.into_iter().take(latest) {
            match self.assessment(played.id)?.filter(|it| it.nodes >= nodes) {
                Some(assessment) => games.push((played, assessment)),
                None => pending.extend(self.subject(played.id)?.map(|_| played.id.to_string())),
            }
        }
        pending.dedup();
        let survey = Survey::new(&games);
        let mut insights = Insights {
            habits: Vec::new(),
            player: query.player.clone().unwrap_or_default(),
            games: games.len(),
            pending,
            moves: survey.samples.len(),
            accuracy: mean(&accuracies(&games)).map(tenths),
            motifs: survey.motifs(),
            phases: survey.phases(),
            openings: survey.openings(),
            clock: survey.clock(),
            trend: survey.trend(),
            progress: progress(&accuracies(&games)),
            mistakes: survey.mistakes,
        };
        insights.habits = insights.describe_habits();
        Ok(insights)
    }
}

impl Insights {
    fn describe_habits(&self) -> Vec<String> {
        let motifs = self.motifs.iter().filter(|it| it.is_habit).map(|it| {
            let missed =
                it.mistakes.iter().filter(|&&index| self.mistakes[index].is_missed).count();
            format!(
                "{}: {} allowed and {missed} missed, in {} games.",
                it.title,
                it.mistakes.len() - missed,
                it.games
            )
        });
        let rates = [&self.phases, &self.openings, &self.clock].into_iter().flat_map(|table| {
            let [errors, moves] = table
                .iter()
                .fold([0, 0], |sum, it| [sum[0] + it.mistakes.len(), sum[1] + it.moves]);
            table.iter().filter(|it| it.is_habit).map(move |it| {
                let (own, others) = (
                    100 * it.mistakes.len() / it.moves,
                    100 * (errors - it.mistakes.len()) / (moves - it.moves),
                );
                format!("{}: {own} errors in 100 moves, against {others} otherwise.", it.title)
            })
        });
        motifs.chain(rates).collect()
    }
}

impl<'a> Survey<'a> {
    fn new(games: &'a [(Played, Assessment)]) -> Survey<'a> {
        let mut survey =
            Survey { games, notes: Vec::new(), samples: Vec::new(), mistakes: Vec::new() };
        for (game, (played, assessment)) in games.iter().enumerate() {
            for (ply, note) in assessment.moves_of(played.side) {
                let mistake = note.error.as_ref().map(|error| (survey.mistakes.len(), error.loss));
                survey.notes.push(note);
                survey.samples.push(Sample { game, mistake });
                survey.mistakes.extend(note.error.as_ref().map(|error| Mistake {
                    game: played.id.to_string(),
                    title: assessment.title.clone(),
                    ply,
                    fen: error.fen.clone(),
                    verdict: error.verdict(),
                    uci: error.uci.clone(),
                    is_missed: error.is_missed,
                    arrows: error.arrows.clone(),
                    loss: tenths(error.loss),
                }));
            }
        }
        survey
    }

    /// The moves that have a key, by that key.
    fn groups<K: Ord>(
        &self,
        key: impl Fn(&'a MoveNote, usize) -> Option<K>,
    ) -> BTreeMap<K, Vec<Sample>> {
        let mut groups = BTreeMap::<K, Vec<Sample>>::new();
        for (&note, &sample) in self.notes.iter().zip(&self.samples) {
            if let Some(key) = key(note, sample.game) {
                groups.entry(key).or_default().push(sample);
            }
        }
        groups
    }

    /// Each group of moves beside those of the other groups.
    fn compared<K: Ord>(
        groups: BTreeMap<K, Vec<Sample>>,
        names: impl Fn(&K) -> (String, String),
    ) -> Vec<Figure> {
        let all: Vec<Sample> = groups.values().flatten().copied().collect();
        let figure = |(key, some): (&K, &Vec<Sample>)| {
            let (name, title) = names(key);
            Figure::of_moves(&name, &title, some, &all)
        };
        groups.iter().map(figure).collect()
    }

    fn motifs(&self) -> Vec<Figure> {
        let groups = self.groups(|note, _| note.error.as_deref().map(ErrorNote::motif));
        let figure = |(motif, cases): (&Motif, &Vec<Sample>)| {
            let figure = Figure::of_cause(motif.name(), motif.title(), cases, &self.samples);
            // What has no name is nothing to work on.
            Figure {
                is_habit: figure.is_habit && !matches!(motif, Motif::Material | Motif::Position),
                ..figure
            }
        };
        dearest_first(groups.iter().map(figure).collect())
    }

    fn phases(&self) -> Vec<Figure> {
        Survey::compared(self.groups(|note, _| Some(note.phase)), |phase| {
            let title = match phase {
                Phase::Opening => "Opening",
                Phase::Middlegame => "Middlegame",
                Phase::Endgame => "Endgame",
            };
            (title.to_lowercase(), title.into())
        })
    }

    fn openings(&self) -> Vec<Figure> {
        let groups = self.groups(|note, game| {
            let (played, assessment) = &self.games[game];
            let name = assessment.opening.as_ref().filter(|_| note.number <= OPENING_MOVES)?;
            Some((name, played.side.index()))
        });
        dearest_first(Survey::compared(groups, |&(name, side)| {
            (name.clone(), format!("{name} as {}", Color::ALL[side]))
        }))
    }

    fn clock(&self) -> Vec<Figure> {
        const BANDS: [(u8, &str, &str); 3] = [
            (50, "plenty", "Over half of the time left"),
            (20, "some", "A fifth to a half of the time left"),
            (0, "little", "Under a fifth of the time left"),
        ];
        let groups =
            self.groups(|note, _| BANDS.iter().position(|band| note.clock >= Some(band.0)));
        Survey::compared(groups, |&band| (BANDS[band].1.into(), BANDS[band].2.into()))
    }

    fn trend(&self) -> Vec<Stretch> {
        let count = (self.games.len() / STRETCH_GAMES).min(STRETCHES);
        if count < 2 {
            return Vec::new();
        }
        let stretch = |index: usize| {
            let range = index * self.games.len() / count..(index + 1) * self.games.len() / count;
            let some: Vec<Sample> =
                self.samples.iter().copied().filter(|it| range.contains(&it.game)).collect();
            let numbers = format!(
                "Games {} to {}",
                self.games.len() - range.end + 1,
                self.games.len() - range.start
            );
            let games = &self.games[range];
            let title = match [games[games.len() - 1].0.date, games[0].0.date].map(day) {
                [Some(first), Some(last)] if first != last => format!("{first} to {last}"),
                _ => numbers.clone(),
            };
            let figure = Figure {
                is_habit: false,
                ..Figure::of_moves(&numbers, &title, &some, &self.samples)
            };
            Stretch { figure, accuracy: mean(&accuracies(games)).map(tenths) }
        };
        (0..count).rev().map(stretch).collect()
    }
}

/// A date that is known to the day.
fn day(date: u32) -> Option<String> {
    (!date.is_multiple_of(100))
        .then(|| format!("{}.{:02}.{:02}", date / 10_000, date / 100 % 100, date % 100))
}

fn dearest_first(mut figures: Vec<Figure>) -> Vec<Figure> {
    figures.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    figures
}

fn accuracies(games: &[(Played, Assessment)]) -> Vec<f64> {
    games.iter().filter_map(|(played, it)| it.accuracy[played.side.index()]).collect()
}

/// Welch's t-test between the later half of the accuracies, which come first, and the earlier.
fn progress(accuracies: &[f64]) -> Option<f64> {
    let (later, earlier) = accuracies.split_at(accuracies.len() / 2);
    let squared_error = |half: &[f64], mean: f64| {
        half.iter().map(|it| (it - mean).powi(2)).sum::<f64>()
            / (half.len() * (half.len() - 1)) as f64
    };
    let (now, then) = (mean(later).filter(|_| later.len() >= TREND_GAMES)?, mean(earlier)?);
    let error = (squared_error(later, now) + squared_error(earlier, then)).sqrt();
    ((now - then).abs() > SIGNIFICANCE * error).then(|| tenths(now - then))
}

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_is_claimed_only_beyond_chance() {
        let games = |later: f64, count: usize| {
            [[later - 10.0, later + 10.0].repeat(count), [60.0, 80.0].repeat(count)].concat()
        };
        assert_eq!(progress(&games(85.0, 5)), Some(15.0));
        assert_eq!(progress(&games(73.0, 5)), None);
        assert_eq!(progress(&games(95.0, 4)), None);
    }
}
