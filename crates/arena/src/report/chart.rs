//! Elo and the log-likelihood ratio over the games, as SVG.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::{RangedCoordf64, RangedCoordu64};
use plotters::prelude::*;

use super::{Report, SprtStatus};

const WIDTH: u32 = 900;
const PANEL_HEIGHT: u32 = 340;
const FONT: &str = "sans-serif";
const LINE: RGBColor = RGBColor(0x1f, 0x5f, 0xa8);
const GUIDE: RGBColor = RGBColor(0x70, 0x70, 0x70);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Panel<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordu64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

impl Report {
    /// How every [`chart`](Report::chart) begins, by which it is told from someone's drawing.
    pub const CHART_MARK: &str = "<!-- A match, charted by Tabiya -->\n";

    /// An SVG chart of the first engine's Elo with its interval, and of the test's ratio.
    pub fn chart(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("drawing into a string cannot fail");
        Report::CHART_MARK.to_owned() + &svg
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let panels = 1 + u32::from(self.sprt.is_some());
        let page = SVGBackend::with_string(svg, (WIDTH, panels * PANEL_HEIGHT)).into_drawing_area();
        page.fill(&WHITE)?;
        let areas = page.split_evenly((panels as usize, 1));
        self.draw_elo(&areas[0])?;
        self.sprt.map_or(Ok(()), |sprt| self.draw_llr(&areas[1], sprt))?;
        page.present()
    }

    fn draw_elo(&self, area: &Area<'_>) -> Drawn {
        let estimates = self.history.iter().map(|(games, sample)| (*games, sample.estimate()));
        let points: Vec<(u64, f64, f64)> =
            estimates.filter_map(|(games, it)| Some((games, it.elo?, it.elo_error?))).collect();
        // The first games' intervals are so wide that they would flatten all the rest.
        let settled = points[points.len() / 8..].iter();
        let range = span(settled.flat_map(|(_, elo, error)| [elo - error, elo + error]));
        let inside = |value: f64| value.clamp(range.start, range.end);

        let name = &self.first.name;
        let title = match &self.first.against.keys().collect::<Vec<_>>()[..] {
            [opponent] => format!("{name} vs {opponent}"),
            _ => format!("{name} vs the field"),
        };
        let mut panel = self.panel(area, &title, "Elo, with 95% interval", range.clone())?;
        let top = points.iter().map(|&(games, elo, error)| (games, inside(elo + error)));
        let bottom = points.iter().rev().map(|&(games, elo, error)| (games, inside(elo - error)));
        panel.draw_series([Polygon::new(top.chain(bottom).collect::<Vec<_>>(), LINE.mix(0.15))])?;
        self.draw_level(&mut panel, 0.0, GUIDE)?;
        let line = points.iter().map(|&(games, elo, _)| (games, inside(elo)));
        panel.draw_series(LineSeries::new(line, LINE.stroke_width(2))).map(drop)
    }

    fn draw_llr(&self, area: &Area<'_>, sprt: SprtStatus) -> Drawn {
        let ratios = self.history.iter().map(|(games, sample)| (*games, sprt.test.llr(sample)));
        let points: Vec<(u64, f64)> = [(0, 0.0)].into_iter().chain(ratios).collect();
        let range =
            span(points.iter().map(|point| point.1).chain([sprt.lower_bound, sprt.upper_bound]));
        let mut panel = self.panel(area, &format!("SPRT {}", sprt.test), "LLR", range)?;
        self.draw_level(&mut panel, sprt.upper_bound, RGBColor(0x1b, 0x87, 0x3f))?;
        self.draw_level(&mut panel, sprt.lower_bound, RGBColor(0xc0, 0x39, 0x2b))?;
        panel.draw_series(LineSeries::new(points, LINE.stroke_width(2))).map(drop)
    }

    fn panel<'a, 'b>(
        &self,
        area: &'a Area<'b>,
        title: &str,
        quantity: &str,
        range: Range<f64>,
    ) -> Drawn<Panel<'a, 'b>> {
        let mut panel = ChartBuilder::on(area)
            .caption(title, (FONT, 22))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(0..self.last_game(), range)?;
        let mut mesh = panel.configure_mesh();
        mesh.max_light_lines(1).light_line_style(TRANSPARENT).bold_line_style(BLACK.mix(0.08));
        mesh.label_style((FONT, 15)).x_desc("Games").y_desc(quantity).draw()?;
        Ok(panel)
    }

    fn draw_level(&self, panel: &mut Panel<'_, '_>, level: f64, color: RGBColor) -> Drawn {
        panel.draw_series(LineSeries::new([(0, level), (self.last_game(), level)], color)).map(drop)
    }

    fn last_game(&self) -> u64 {
        self.first.record.games().max(1)
    }
}

/// A range with room around `values` and zero.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) =
        values.fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
    let room = ((high - low) * 0.08).max(0.5);
    low - room..high + room
}
