//! Line charts, as SVG.

use plotters::prelude::*;

const SIZE: (u32, u32) = (900, 480);
const FONT: &str = "sans-serif";

/// Named lines over one pair of axes.
pub struct Chart<'a> {
    pub title: &'a str,
    /// What runs across, and what runs up.
    pub axes: [&'a str; 2],
    pub lines: Vec<(&'a str, Vec<(f64, f64)>)>,
}

impl Chart<'_> {
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("drawing into a string cannot fail");
        svg
    }

    fn draw(&self, svg: &mut String) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let page = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        let points = || self.lines.iter().flat_map(|line| &line.1).filter(|it| it.1.is_finite());
        let last =
            points().map(|point| point.0).filter(|&x| x > 0.0).reduce(f64::max).unwrap_or(1.0);
        let are_counts = points().all(|point| point.0.fract() == 0.0);
        let heights = || points().map(|point| point.1);
        let low = heights().reduce(f64::min).unwrap_or(0.0);
        let high = heights().reduce(f64::max).unwrap_or(1.0);
        let room = if high > low { (high - low) * 0.08 } else { high.abs().max(1e-3) };
        let mut panel = ChartBuilder::on(&page)
            .caption(self.title, (FONT, 22))
            .margin(20)
            .x_label_area_size(44)
            .y_label_area_size(84)
            .build_cartesian_2d(0.0..last, low - room..high + room)?;

        let mut mesh = panel.configure_mesh();
        mesh.max_light_lines(1).light_line_style(TRANSPARENT).bold_line_style(BLACK.mix(0.08));
        let label = |x: &f64| match are_counts && x.fract() != 0.0 {
            true => String::new(),
            false => format!("{}", *x as f32),
        };
        mesh.label_style((FONT, 15)).x_label_formatter(&label);
        mesh.x_desc(self.axes[0]).y_desc(self.axes[1]).draw()?;
        for (number, (name, points)) in self.lines.iter().enumerate() {
            let hue = (0.59 + 0.382 * number as f64).fract();
            let style = HSLColor(hue, 0.7, 0.4).stroke_width(2);
            panel
                .draw_series(LineSeries::new(points.iter().copied(), style))?
                .label(*name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        let mut legend = panel.configure_series_labels();
        legend.label_font((FONT, 15)).background_style(WHITE.mix(0.85)).draw()?;
        page.present()
    }
}
