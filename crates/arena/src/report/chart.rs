//! Elo and the log-likelihood ratio over the games.

use super::Report;
use crate::chart::Chart;

impl Report {
    /// An SVG chart of the first engine's Elo with its interval, and of the test's ratio.
    pub fn chart(&self) -> String {
        let name = &self.first.name;
        let title = match &self.first.against.keys().collect::<Vec<_>>()[..] {
            [opponent] => format!("{name} vs {opponent}"),
            _ => format!("{name} vs the field"),
        };
        let elo = self.elo_chart(&title);
        let Some(sprt) = self.sprt else { return elo.svg() };

        let ratios = self.history.iter().map(|(games, it)| (*games as f64, sprt.test.llr(it)));
        let (line, title) = ([(0.0, 0.0)].into_iter().chain(ratios), format!("SPRT {}", sprt.test));
        let mut llr = Chart::new(&title, ["Games", "LLR"], vec![("LLR", line.collect())]);
        llr.guides = vec![sprt.lower_bound, sprt.upper_bound];
        Chart::stacked(&[elo, llr])
    }

    fn elo_chart<'a>(&self, title: &'a str) -> Chart<'a> {
        let estimates = self.history.iter().map(|(games, it)| (*games as f64, it.estimate()));
        let points: Vec<(f64, f64, f64)> =
            estimates.filter_map(|(games, it)| Some((games, it.elo?, it.elo_error?))).collect();
        // The first games' intervals are so wide that they would flatten all the rest.
        let widen = |(low, high): (f64, f64), &(_, elo, error): &(f64, f64, f64)| {
            (low.min(elo - error), high.max(elo + error))
        };
        let (low, high) = points[points.len() / 8..].iter().fold((-0.5, 0.5), widen);
        let inside = |elo: f64| elo.clamp(low, high);

        let line = points.iter().map(|&(games, elo, _)| (games, inside(elo))).collect();
        let mut chart = Chart::new(title, ["Games", "Elo"], vec![("Elo, with 95% interval", line)]);
        let band =
            points.iter().map(|&(x, elo, error)| (x, inside(elo - error), inside(elo + error)));
        (chart.band, chart.guides) = (band.collect(), vec![0.0]);
        chart
    }
}
