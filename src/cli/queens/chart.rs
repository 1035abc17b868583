//! The history of a run as a chart, in characters or as SVG: fitness above, diversity below.

use crate::queens::evolve::Generation;

struct Series {
    name: &'static str,
    value: fn(&Generation) -> f64,
    mark: char,
    ansi_colour: u8,
    svg_colour: &'static str,
}

const SERIES: [Series; 3] = [
    Series { name: "best", value: |at| at.best, mark: '*', ansi_colour: 32, svg_colour: "#009e73" },
    Series { name: "mean", value: |at| at.mean, mark: '+', ansi_colour: 34, svg_colour: "#0072b2" },
    Series { name: "diversity", value: |at| at.diversity, mark: 'o', ansi_colour: 33, svg_colour: "#d55e00" },
];

/// Some series on one scale.
struct Panel<'a> {
    history: &'a [Generation],
    series: &'a [Series],
    low: f64,
    high: f64,
    /// In lines of text.
    height: usize,
}

fn panels(history: &[Generation]) -> [Panel<'_>; 2] {
    let high = history.iter().map(|at| at.best).fold(f64::MIN, f64::max).ceil();
    let low = history.iter().map(|at| at.mean).fold(high - 1.0, f64::min).floor();
    let (fitness, diversity) = SERIES.split_at(2);
    [
        Panel { history, series: fitness, low, high, height: 12 },
        Panel { history, series: diversity, low: 0.0, high: 1.0, height: 5 },
    ]
}

impl Panel<'_> {
    /// `count` points, evenly spaced, as shares of the width from the left and of the height from the top.
    fn points(&self, series: &Series, count: usize) -> impl Iterator<Item = (f64, f64)> {
        (0..count).map(move |index| {
            let across = index as f64 / (count - 1) as f64;
            let generation = &self.history[(across * (self.history.len() - 1) as f64).round() as usize];
            (across, (self.high - (series.value)(generation)) / (self.high - self.low))
        })
    }
}

pub fn text(history: &[Generation], coloured: bool) -> String {
    const WIDTH: usize = 60;
    let mark = |series: &Series| match coloured {
        true => format!("\x1b[{}m{}\x1b[0m", series.ansi_colour, series.mark),
        false => series.mark.to_string(),
    };
    let panels = panels(history);
    let margin = panels[0].high.to_string().len().max(panels[0].low.to_string().len());
    let mut text = String::new();
    for panel in panels {
        let legend: Vec<_> =
            panel.series.iter().map(|series| format!("{} {}", mark(series), series.name)).collect();
        text += &format!("{:margin$}  {}\n", "", legend.join("   "));
        let bottom = panel.height - 1;
        let mut lines = vec![vec![" ".to_string(); WIDTH]; panel.height];
        // Where two series meet, the first one shows.
        for series in panel.series.iter().rev() {
            for (column, (_, down)) in panel.points(series, WIDTH).enumerate() {
                lines[bottom.min((down * bottom as f64).round() as usize)][column] = mark(series);
            }
        }
        let mut labels = vec![String::new(); panel.height];
        (labels[0], labels[bottom]) = (panel.high.to_string(), panel.low.to_string());
        for (label, line) in labels.iter().zip(lines) {
            text += &format!("{label:>margin$} |{}\n", line.concat().trim_end());
        }
    }
    let end = format!("generation {}", history.len() - 1);
    text + &format!("{0:margin$} +{0:-<WIDTH$}\n{0:margin$} 0{end:>WIDTH$}\n", "")
}

pub fn svg(history: &[Generation]) -> String {
    let (left, width, line) = (100.0, 600.0, 22.0);
    let label = |x: f64, y: f64, anchor: &str, colour: &str, text: &dyn std::fmt::Display| {
        format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#)
    };
    let mut parts = vec![r#"<rect width="100%" height="100%" fill="white"/>"#.to_string()];
    let mut bottom = 0.0;
    for panel in panels(history) {
        let (top, height) = (bottom + 2.0 * line, panel.height as f64 * line);
        bottom = top + height;
        parts.push(format!(r#"<path d="M{left} {top}v{height}h{width}" fill="none" stroke="gray"/>"#));
        parts.push(label(left - 8.0, top + 5.0, "end", "black", &panel.high));
        parts.push(label(left - 8.0, bottom, "end", "black", &panel.low));
        for (index, series) in panel.series.iter().enumerate() {
            let colour = series.svg_colour;
            let point = |(across, down)| format!("{:.1},{:.1} ", left + width * across, top + height * down);
            let points: String = panel.points(series, history.len().clamp(2, 1200)).map(point).collect();
            parts.push(format!(
                r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.5"/>"#
            ));
            parts.push(label(left + 60.0 * index as f64, top - 12.0, "start", colour, &series.name));
        }
    }
    parts.push(label(left, bottom + line, "start", "black", &0));
    parts.push(label(
        left + width,
        bottom + line,
        "end",
        "black",
        &format!("generation {}", history.len() - 1),
    ));
    let size = format!("{} {}", left + width + 2.0 * line, bottom + 2.0 * line);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {size}\" font-family=\"sans-serif\" font-size=\"14\">\n\
         <title>Best fitness, mean fitness and diversity by generation</title>\n{}\n</svg>\n",
        parts.join("\n")
    )
}
