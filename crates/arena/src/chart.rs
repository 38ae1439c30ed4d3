//! Line charts as SVG, for matches and for training.

use plotters::coord::Shift;
use plotters::prelude::*;

const WIDTH: u32 = 900;
const PANEL_HEIGHT: u32 = 400;
const FONT: &str = "sans-serif";
const GUIDE: RGBColor = RGBColor(0x70, 0x70, 0x70);

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Lines over one pair of axes. The axis across starts at zero.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Chart<'a> {
    /// Written above it.
    pub title: &'a str,
    /// What runs across, and what runs up.
    pub axes: [&'a str; 2],
    /// Each line's name and points.
    pub lines: Vec<(&'a str, Vec<(f64, f64)>)>,
    /// A shaded band round the first line: at each place across, its bottom and its top.
    pub band: Vec<(f64, f64, f64)>,
    /// Heights that are marked by a thin line.
    pub guides: Vec<f64>,
}

impl<'a> Chart<'a> {
    /// How every chart begins, by which it is told from someone's drawing.
    pub const MARK: &'static str = "<!-- A chart by Tabiya -->\n";

    /// A chart of lines alone.
    pub fn new(title: &'a str, axes: [&'a str; 2], lines: Vec<(&'a str, Vec<(f64, f64)>)>) -> Self {
        Chart { title, axes, lines, ..Chart::default() }
    }

    /// The chart as a file of its own.
    pub fn svg(self) -> String {
        Chart::stacked(&[self])
    }

    /// Several charts in one file, one above the other.
    pub fn stacked(charts: &[Chart<'_>]) -> String {
        let mut svg = String::new();
        let draw = |svg: &mut String| {
            let size = (WIDTH, charts.len() as u32 * PANEL_HEIGHT);
            let page = SVGBackend::with_string(svg, size).into_drawing_area();
            page.fill(&WHITE)?;
            let areas = page.split_evenly((charts.len(), 1));
            charts.iter().zip(&areas).try_for_each(|(chart, area)| chart.draw(area))?;
            page.present()
        };
        draw(&mut svg).expect("drawing into a string cannot fail");
        Chart::MARK.to_owned() + &svg
    }

    fn points(&self) -> impl Iterator<Item = &(f64, f64)> {
        self.lines.iter().flat_map(|line| &line.1).filter(|point| point.1.is_finite())
    }

    /// The bottom and the top, with room round all that is drawn.
    fn span(&self) -> (f64, f64) {
        let heights = || {
            let band = self.band.iter().flat_map(|&(_, bottom, top)| [bottom, top]);
            self.points().map(|point| point.1).chain(band).chain(self.guides.iter().copied())
        };
        let low = heights().reduce(f64::min).unwrap_or(0.0);
        let high = heights().reduce(f64::max).unwrap_or(1.0);
        let room = if high > low { (high - low) * 0.08 } else { high.abs().max(1e-3) };
        (low - room, high + room)
    }

    fn draw(&self, area: &DrawingArea<SVGBackend<'_>, Shift>) -> Drawn {
        let last = self.points().map(|point| point.0).filter(|&x| x > 0.0).reduce(f64::max);
        let (last, (bottom, top)) = (last.unwrap_or(1.0), self.span());
        let mut panel = ChartBuilder::on(area)
            .caption(self.title, (FONT, 22))
            .margin(20)
            .x_label_area_size(44)
            .y_label_area_size(84)
            .build_cartesian_2d(0.0..last, bottom..top)?;

        let are_counts = self.points().all(|point| point.0.fract() == 0.0);
        let label = |x: &f64| match are_counts && x.fract() != 0.0 {
            true => String::new(),
            false => format!("{}", *x as f32),
        };
        let mut mesh = panel.configure_mesh();
        mesh.max_light_lines(1).light_line_style(TRANSPARENT).bold_line_style(BLACK.mix(0.08));
        mesh.label_style((FONT, 15)).x_label_formatter(&label);
        mesh.x_desc(self.axes[0]).y_desc(self.axes[1]).draw()?;

        let tops = self.band.iter().map(|&(x, _, top)| (x, top));
        let outline = tops.chain(self.band.iter().rev().map(|&(x, bottom, _)| (x, bottom)));
        panel.draw_series([Polygon::new(Vec::from_iter(outline), color(0).mix(0.15))])?;
        for &height in &self.guides {
            panel.draw_series(LineSeries::new([(0.0, height), (last, height)], GUIDE))?;
        }
        for (number, (name, points)) in self.lines.iter().enumerate() {
            let style = color(number).stroke_width(2);
            panel
                .draw_series(LineSeries::new(points.iter().copied(), style))?
                .label(*name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        let mut legend = panel.configure_series_labels();
        legend.label_font((FONT, 15)).background_style(WHITE.mix(0.85)).draw()
    }
}

/// Hues a golden angle apart, from blue.
fn color(line: usize) -> HSLColor {
    HSLColor((0.59 + 0.382 * line as f64).fract(), 0.7, 0.4)
}
