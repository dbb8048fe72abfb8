//! An [`Axis`] turns values into pixels between two edges of a [`PlotArea`], and draws itself.

use bytesize::ByteSize;
use svg::{Document, Node, node::element::Line};

use super::canvas::{Anchor, label, round, upright_label};
use crate::{quantity::Quantity, words};

const LEAST_LOG_VALUE: f64 = 1e-9;
const MAX_LOG_STEPS: usize = 6;
const MAX_LINEAR_STEPS: f64 = 6.0;
/// From the edge of the plot area to the labels of an axis.
const TICKS_BELOW: f64 = 12.0;
const TITLE_BELOW: f64 = 32.0;
const TICKS_BESIDE: f64 = 6.0;
const UPRIGHT_TITLE_X: f64 = 9.0;

/// The box between the axes.
#[derive(Clone, Copy)]
pub struct PlotArea {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

enum AxisScale {
    Linear,
    Logarithmic,
}

struct Tick {
    value: f64,
    name: String,
}

pub struct Axis {
    title: String,
    /// The name of its column, where the chart's numbers are written.
    pub column: String,
    scale: AxisScale,
    /// Its ends: on a logarithmic scale, as powers of ten.
    low: f64,
    high: f64,
    ticks: Vec<Tick>,
}

impl Axis {
    /// Whole decades round the given values, which must be above 0.
    pub fn log(quantity: Quantity, title: &str, values: impl Iterator<Item = f64>) -> Self {
        let name_of = match quantity {
            Quantity::Seconds => time_name,
            Quantity::Bytes => bytes_name,
            Quantity::Plain => count_name,
        };
        let power_of = |value: f64| value.max(LEAST_LOG_VALUE).log10().floor() as i32;
        let values = Vec::from_iter(values);
        let low = values.iter().copied().reduce(f64::min).map_or(0, power_of);
        let high = values.into_iter().reduce(f64::max).map_or(0, power_of) + 1;
        let step = ((high - low) as usize).div_ceil(MAX_LOG_STEPS);
        let tick = |power: i32| {
            let value = 10_f64.powi(power);
            Tick {
                value,
                name: name_of(value),
            }
        };
        Self {
            title: format!("{title} (log scale)"),
            column: quantity.column(title),
            scale: AxisScale::Logarithmic,
            low: low.into(),
            high: high.into(),
            ticks: (low..=high).step_by(step).map(tick).collect(),
        }
    }

    /// Round numbers from 0 up to `most`, at least `least_step` apart, which is a power of ten.
    pub fn linear(title: &str, most: f64, least_step: f64) -> Self {
        let step = round_step(most / least_step) * least_step;
        let steps = (most / step).ceil().max(1.0) as u32;
        let mut ticks = Vec::new();
        for index in 0..=steps {
            let value = f64::from(index) * step;
            ticks.push(Tick {
                value,
                name: count_name(value),
            });
        }
        Self {
            title: title.into(),
            column: title.into(),
            scale: AxisScale::Linear,
            low: 0.0,
            high: f64::from(steps) * step,
            ticks,
        }
    }

    /// The values at its two ends.
    pub fn ends(&self) -> [f64; 2] {
        [self.low, self.high].map(|end| match self.scale {
            AxisScale::Linear => end,
            AxisScale::Logarithmic => 10_f64.powf(end),
        })
    }

    /// Where a value stands, if this is the horizontal axis.
    pub fn x(&self, value: f64, area: PlotArea) -> f64 {
        self.place(value, area.left, area.right)
    }

    /// Where a value stands, if this is the vertical axis.
    pub fn y(&self, value: f64, area: PlotArea) -> f64 {
        self.place(value, area.bottom, area.top)
    }

    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        let scaled = match self.scale {
            AxisScale::Linear => value,
            AxisScale::Logarithmic => value.max(LEAST_LOG_VALUE).log10(),
        };
        let share = (scaled - self.low) / (self.high - self.low);
        round(from + (to - from) * share.clamp(0.0, 1.0))
    }

    /// Draws it along the bottom of the area, with grid lines up to the top.
    pub fn draw_below(&self, svg: &mut Document, area: PlotArea) {
        for tick in &self.ticks {
            let x = self.x(tick.value, area);
            svg.append(grid_line((x, area.top), (x, area.bottom)));
            svg.append(label(
                &tick.name,
                x,
                area.bottom + TICKS_BELOW,
                Anchor::Middle,
            ));
        }
        let middle = f64::midpoint(area.left, area.right);
        svg.append(label(
            &self.title,
            middle,
            area.bottom + TITLE_BELOW,
            Anchor::Middle,
        ));
    }

    /// Draws it up the left of the area, with grid lines across.
    pub fn draw_beside(&self, svg: &mut Document, area: PlotArea) {
        for tick in &self.ticks {
            let y = self.y(tick.value, area);
            svg.append(grid_line((area.left, y), (area.right, y)));
            svg.append(label(&tick.name, area.left - TICKS_BESIDE, y, Anchor::End));
        }
        let middle = f64::midpoint(area.top, area.bottom);
        svg.append(upright_label(&self.title, UPRIGHT_TITLE_X, middle));
    }
}

fn time_name(seconds: f64) -> String {
    if seconds >= 1.0 {
        // Minutes and hours would not be round.
        return format!("{} s", count_name(seconds));
    }
    words::time(seconds)
        .replace(".00 ", " ")
        .replace(".0 ", " ")
}

/// Powers of ten are round only in decimal units.
fn bytes_name(bytes: f64) -> String {
    ByteSize(bytes as u64)
        .display()
        .si()
        .to_string()
        .replace(".0 ", " ")
}

/// Short enough for a tick: `0.5`, `2000`, `50k`, `1M`.
fn count_name(count: f64) -> String {
    let (amount, suffix) = match count {
        1e9.. => (count / 1e9, "G"),
        1e6.. => (count / 1e6, "M"),
        1e4.. => (count / 1e3, "k"),
        _ => (count, ""),
    };
    format!("{}{suffix}", (amount * 1e6).round() / 1e6)
}

/// The least of 1, 2, 5, 10, 20... that reaches `most` in few enough steps.
fn round_step(most: f64) -> f64 {
    for power in 0..12 {
        for digit in [1.0, 2.0, 5.0] {
            let step = digit * 10_f64.powi(power);
            if most / step <= MAX_LINEAR_STEPS {
                return step;
            }
        }
    }
    most
}

fn grid_line((x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> Line {
    Line::new()
        .set("x1", x1)
        .set("y1", y1)
        .set("x2", x2)
        .set("y2", y2)
        .set("stroke", "currentColor")
        .set("opacity", 0.18)
}
