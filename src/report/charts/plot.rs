//! Axes, lines and legends.

use svg::{
    Document,
    node::element::{Circle, Line, Polyline},
};

use super::canvas::{canvas, label, round, shortened, upright_label};
use crate::report::words;

pub const WIDTH: f64 = 460.0;
/// Okabe and Ito's colours, less those that vanish on black or on white. Dashes tell series apart as well.
const COLOURS: [&str; 6] = [
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7",
];
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];

pub fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

pub struct Axis {
    pub title: &'static str,
    ends: (f64, f64),
    transform: fn(f64) -> f64,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Whole decades of seconds round the given times.
    pub fn log_time(title: &'static str, times: impl Iterator<Item = f64>) -> Self {
        let (least, most) = times.fold((f64::MAX, 1e-9_f64), |(least, most), time| {
            (least.min(time), most.max(time))
        });
        let (first, last) = (
            least.clamp(1e-9, most).log10().floor() as i32,
            most.log10().floor() as i32 + 1,
        );
        let name = |power: i32| match power {
            0.. => format!("{} s", 10_f64.powi(power)),
            _ => words::time(10_f64.powi(power))
                .replace(".00 ", " ")
                .replace(".0 ", " "),
        };
        let ticks = (first..=last)
            .step_by(((last - first) as usize).div_ceil(5))
            .map(|power| (10_f64.powi(power), name(power)))
            .collect();
        Self {
            title,
            ends: (first.into(), last.into()),
            transform: f64::log10,
            ticks,
        }
    }

    /// Round whole numbers from 0 up to `most`.
    pub fn linear(title: &'static str, most: f64) -> Self {
        let steps =
            (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let step = steps
            .into_iter()
            .find(|step| most / step <= 8.0)
            .unwrap_or(most);
        let last = (most / step).ceil().max(1.0) as u32;
        let ticks = (0..=last)
            .map(|index| f64::from(index) * step)
            .map(|value| (value, value.to_string()))
            .collect();
        Self {
            title,
            ends: (0.0, f64::from(last) * step),
            transform: |value| value,
            ticks,
        }
    }

    pub fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        round(
            from + (to - from)
                * (((self.transform)(value) - self.ends.0) / (self.ends.1 - self.ends.0))
                    .clamp(0.0, 1.0),
        )
    }

    /// Draws it along the bottom of a box, with grid lines up to the top.
    pub fn draw_below(
        &self,
        mut svg: Document,
        (left, right): (f64, f64),
        (top, bottom): (f64, f64),
    ) -> Document {
        for (value, name) in &self.ticks {
            let x = self.place(*value, left, right);
            svg = svg
                .add(rule((x, top), (x, bottom)))
                .add(label(name, x, bottom + 12.0, "middle"));
        }
        svg.add(label(
            self.title,
            f64::midpoint(left, right),
            bottom + 32.0,
            "middle",
        ))
    }
}

pub fn line(from: (f64, f64), to: (f64, f64)) -> Line {
    Line::new()
        .set("x1", from.0)
        .set("y1", from.1)
        .set("x2", to.0)
        .set("y2", to.1)
}

fn rule(from: (f64, f64), to: (f64, f64)) -> Line {
    line(from, to)
        .set("stroke", "currentColor")
        .set("opacity", 0.18)
}

pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

/// `guide` is drawn in grey, behind the others.
pub fn line_chart(across: &Axis, up: &Axis, series: &[Series], guide: Option<&Series>) -> Document {
    let ((left, right), (top, bottom)) = ((56.0, WIDTH - 26.0), (12.0, 250.0));
    let entries = series.len() + usize::from(guide.is_some());
    let mut svg = across.draw_below(
        canvas(WIDTH, bottom + 54.0 + 18.0 * entries as f64),
        (left, right),
        (top, bottom),
    );
    for (value, name) in &up.ticks {
        let y = up.place(*value, bottom, top);
        svg = svg
            .add(rule((left, y), (right, y)))
            .add(label(name, left - 6.0, y, "end"));
    }
    svg = svg.add(upright_label(up.title, 9.0, f64::midpoint(top, bottom)));

    let styled = series
        .iter()
        .enumerate()
        .map(|(index, series)| (series, colour(index), DASHES[index % DASHES.len()]));
    for (entry, (series, colour, dashes)) in guide
        .map(|guide| (guide, "#888", "4 4"))
        .into_iter()
        .chain(styled)
        .enumerate()
    {
        let stroke = |points: &[(f64, f64)]| {
            let path = Polyline::new().set(
                "points",
                points
                    .iter()
                    .map(|(x, y)| format!("{x},{y} "))
                    .collect::<String>(),
            );
            path.set("fill", "none")
                .set("stroke", colour)
                .set("stroke-width", 2)
                .set("stroke-dasharray", dashes)
        };
        let mut points: Vec<(f64, f64)> = series
            .points
            .iter()
            .map(|&(x, y)| (across.place(x, left, right), up.place(y, bottom, top)))
            .collect();
        points.dedup_by(|next, kept| (next.0 - kept.0).abs() + (next.1 - kept.1).abs() < 1.0);
        for &(x, y) in points.iter().filter(|_| points.len() <= 40) {
            svg = svg.add(
                Circle::new()
                    .set("cx", x)
                    .set("cy", y)
                    .set("r", 2.5)
                    .set("fill", colour),
            );
        }
        let y = bottom + 58.0 + 18.0 * entry as f64;
        svg = svg
            .add(stroke(&points))
            .add(stroke(&[(left, y), (left + 30.0, y)]))
            .add(label(&shortened(&series.name, 48), left + 38.0, y, "start"));
    }
    svg
}
