//! A bar for each solver, from 0, with its name and its figure above it and its interval across its end.

use svg::{
    Node,
    node::element::{Path, Rectangle},
};

use super::{
    canvas::{Anchor, Chart, canvas, label, round, shortened},
    palette::SeriesStyle,
};
use crate::ratio::Interval;

/// It fits a phone's screen without shrinking its text.
const WIDTH: f64 = 370.0;
const ROW_HEIGHT: f64 = 36.0;
const TEXT_Y: f64 = 9.0;
const BAR_Y: f64 = 18.0;
const BAR_HEIGHT: f64 = 12.0;
/// The longest bar leaves room for its interval.
const LONGEST_BAR: f64 = WIDTH * 0.85;
const NAME_CHARACTERS: usize = 22;

pub struct Bar {
    pub solver: String,
    pub style: SeriesStyle,
    /// The value in words, or why there is none.
    pub text: String,
    pub value: Option<f64>,
    pub interval: Option<Interval>,
}

/// `column` names the values where they are written as numbers.
pub fn chart(bars: Vec<Bar>, column: &str) -> Chart<'static> {
    let most = bars
        .iter()
        .filter_map(|bar| bar.value)
        .fold(f64::MIN_POSITIVE, f64::max);
    let x = |value: f64| round((value / most * LONGEST_BAR).clamp(1.0, WIDTH - 1.0));
    let mut svg = canvas(WIDTH, ROW_HEIGHT * bars.len() as f64);
    for (row, bar) in bars.iter().enumerate() {
        let top = ROW_HEIGHT * row as f64;
        let name = shortened(&bar.solver, NAME_CHARACTERS);
        svg.append(label(&name, 0.0, top + TEXT_Y, Anchor::Start).set("font-weight", "bold"));
        svg.append(label(&bar.text, WIDTH, top + TEXT_Y, Anchor::End));
        if let Some(value) = bar.value {
            let shape = Rectangle::new()
                .set("y", top + BAR_Y)
                .set("height", BAR_HEIGHT);
            svg.append(shape.set("width", x(value)).set("fill", bar.style.colour));
        }
        if let Some(Interval { lower, upper }) = bar.interval {
            let (left, right, y) = (x(lower), x(upper), top + BAR_Y + BAR_HEIGHT / 2.0);
            let whisker = format!("M{left} {y}m0-4v8m0-4H{right}m0-4v8");
            svg.append(
                Path::new()
                    .set("d", whisker)
                    .set("stroke", "currentColor")
                    .set("fill", "none"),
            );
        }
    }
    let rows = bars.into_iter().map(|bar| {
        let (lower, upper) = bar.interval.map(|ends| (ends.lower, ends.upper)).unzip();
        let numbers =
            [bar.value, lower, upper].map(|number| number.map(|number| number.to_string()));
        [bar.solver]
            .into_iter()
            .chain(numbers.map(Option::unwrap_or_default))
            .collect()
    });
    Chart::new(svg, &["solver", column, "95% from", "to"], rows)
}
