//! Axes, and the line chart with its legend. An [`Axis`] turns values into pixels between two edges of a [`PlotArea`].

use svg::{
    Document, Node,
    node::element::{Circle, Line, Polyline},
};

use super::canvas::{Anchor, canvas, label, round, shortened, upright_label};
use crate::report::words;

pub const WIDTH: f64 = 460.0;
/// It leaves room for half of the last tick's label.
pub const RIGHT_EDGE: f64 = WIDTH - 26.0;

const SHORTEST_TIME_S: f64 = 1e-9;
const MOST_LOG_STEPS: usize = 5;
const MOST_LINEAR_STEPS: f64 = 8.0;
/// From the edge of the plot area to the labels of an axis.
const TICKS_BELOW: f64 = 12.0;
const TITLE_BELOW: f64 = 32.0;
const TICKS_BESIDE: f64 = 6.0;
const UPRIGHT_TITLE_X: f64 = 9.0;

const LINE_CHART_AREA: PlotArea = PlotArea {
    left: 56.0,
    right: RIGHT_EDGE,
    top: 12.0,
    bottom: 250.0,
};
/// A line with more points has no dots on them.
const MOST_DOTS: usize = 40;
const DOT_RADIUS: f64 = 2.5;
const AXIS_AND_MARGIN_HEIGHT: f64 = 54.0;
const LEGEND_FIRST_Y: f64 = LINE_CHART_AREA.bottom + 58.0;
const LEGEND_ROW_HEIGHT: f64 = 18.0;
const LEGEND_LINE_LENGTH: f64 = 30.0;
const LEGEND_NAME_INDENT: f64 = 38.0;
const LEGEND_NAME_CHARACTERS: usize = 48;

/// Okabe and Ito's colours, less those that vanish on black or on white. Dashes tell series apart as well.
const COLOURS: [&str; 6] = [
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7",
];
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];

pub fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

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

pub struct Tick {
    pub value: f64,
    pub name: String,
}

pub struct Axis {
    title: &'static str,
    scale: AxisScale,
    /// Its ends: on a logarithmic scale, as powers of ten.
    low: f64,
    high: f64,
    pub ticks: Vec<Tick>,
}

impl Axis {
    /// Whole decades of seconds round the given times.
    pub fn log_time(title: &'static str, times: impl Iterator<Item = f64>) -> Self {
        let mut least = f64::MAX;
        let mut most = SHORTEST_TIME_S;
        for time in times {
            least = least.min(time);
            most = most.max(time);
        }
        let low = least.clamp(SHORTEST_TIME_S, most).log10().floor() as i32;
        let high = most.log10().floor() as i32 + 1;
        let step = ((high - low) as usize).div_ceil(MOST_LOG_STEPS);
        Self {
            title,
            scale: AxisScale::Logarithmic,
            low: low.into(),
            high: high.into(),
            ticks: (low..=high).step_by(step).map(decade_tick).collect(),
        }
    }

    /// Round whole numbers from 0 up to `most`.
    pub fn linear(title: &'static str, most: f64) -> Self {
        let step = round_step(most);
        let steps = (most / step).ceil().max(1.0) as u32;
        let mut ticks = Vec::new();
        for index in 0..=steps {
            let value = f64::from(index) * step;
            let name = value.to_string();
            ticks.push(Tick { value, name });
        }
        Self {
            title,
            scale: AxisScale::Linear,
            low: 0.0,
            high: f64::from(steps) * step,
            ticks,
        }
    }

    /// Where a value stands, if this is the horizontal axis.
    pub fn x(&self, value: f64, area: PlotArea) -> f64 {
        self.place(value, area.left, area.right)
    }

    /// Where a value stands, if this is the vertical axis.
    fn y(&self, value: f64, area: PlotArea) -> f64 {
        self.place(value, area.bottom, area.top)
    }

    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        let scaled = match self.scale {
            AxisScale::Linear => value,
            AxisScale::Logarithmic => value.log10(),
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
            self.title,
            middle,
            area.bottom + TITLE_BELOW,
            Anchor::Middle,
        ));
    }

    /// Draws it up the left of the area, with grid lines across.
    fn draw_beside(&self, svg: &mut Document, area: PlotArea) {
        for tick in &self.ticks {
            let y = self.y(tick.value, area);
            svg.append(grid_line((area.left, y), (area.right, y)));
            svg.append(label(&tick.name, area.left - TICKS_BESIDE, y, Anchor::End));
        }
        let middle = f64::midpoint(area.top, area.bottom);
        svg.append(upright_label(self.title, UPRIGHT_TITLE_X, middle));
    }
}

fn decade_tick(power: i32) -> Tick {
    let value = 10_f64.powi(power);
    let name = if power >= 0 {
        // Minutes and hours would not be round.
        format!("{value} s")
    } else {
        words::time(value).replace(".00 ", " ").replace(".0 ", " ")
    };
    Tick { value, name }
}

/// The least of 1, 2, 5, 10, 20... that reaches `most` in few enough steps.
fn round_step(most: f64) -> f64 {
    for power in 0..12 {
        for digit in [1.0, 2.0, 5.0] {
            let step = digit * 10_f64.powi(power);
            if most / step <= MOST_LINEAR_STEPS {
                return step;
            }
        }
    }
    most
}

pub fn line((x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> Line {
    Line::new()
        .set("x1", x1)
        .set("y1", y1)
        .set("x2", x2)
        .set("y2", y2)
}

fn grid_line(from: (f64, f64), to: (f64, f64)) -> Line {
    line(from, to)
        .set("stroke", "currentColor")
        .set("opacity", 0.18)
}

pub fn dot(x: f64, y: f64, radius: f64, colour: &str) -> Circle {
    Circle::new()
        .set("cx", x)
        .set("cy", y)
        .set("r", radius)
        .set("fill", colour)
}

pub struct Series {
    pub name: String,
    /// Values on the horizontal and the vertical axis.
    pub points: Vec<(f64, f64)>,
}

struct LineStyle {
    colour: &'static str,
    dashes: &'static str,
}

impl LineStyle {
    const GUIDE: Self = Self {
        colour: "#888",
        dashes: "4 4",
    };

    fn of_series(index: usize) -> Self {
        Self {
            colour: colour(index),
            dashes: DASHES[index % DASHES.len()],
        }
    }

    fn polyline(&self, points: &[(f64, f64)]) -> Polyline {
        let points: String = points.iter().map(|(x, y)| format!("{x},{y} ")).collect();
        Polyline::new()
            .set("points", points)
            .set("fill", "none")
            .set("stroke", self.colour)
            .set("stroke-width", 2)
            .set("stroke-dasharray", self.dashes)
    }
}

/// `guide` is drawn in grey, behind the others.
pub fn line_chart(across: &Axis, up: &Axis, series: &[Series], guide: Option<&Series>) -> Document {
    let mut lines = Vec::new();
    if let Some(guide) = guide {
        lines.push((guide, LineStyle::GUIDE));
    }
    for (index, series) in series.iter().enumerate() {
        lines.push((series, LineStyle::of_series(index)));
    }

    let area = LINE_CHART_AREA;
    let legend_height = LEGEND_ROW_HEIGHT * lines.len() as f64;
    let mut svg = canvas(WIDTH, area.bottom + AXIS_AND_MARGIN_HEIGHT + legend_height);
    across.draw_below(&mut svg, area);
    up.draw_beside(&mut svg, area);
    for (row, (series, style)) in lines.iter().enumerate() {
        let place = |&(x, y): &(f64, f64)| (across.x(x, area), up.y(y, area));
        draw_line(&mut svg, series.points.iter().map(place).collect(), style);
        draw_legend_row(&mut svg, row, &series.name, style);
    }
    svg
}

fn draw_line(svg: &mut Document, mut points: Vec<(f64, f64)>, style: &LineStyle) {
    // Thousands of cases would otherwise put many points on each pixel.
    points.dedup_by(|(x, y), (kept_x, kept_y)| (*x - *kept_x).abs() + (*y - *kept_y).abs() < 1.0);
    if points.len() <= MOST_DOTS {
        for &(x, y) in &points {
            svg.append(dot(x, y, DOT_RADIUS, style.colour));
        }
    }
    svg.append(style.polyline(&points));
}

fn draw_legend_row(svg: &mut Document, row: usize, name: &str, style: &LineStyle) {
    let left = LINE_CHART_AREA.left;
    let y = LEGEND_FIRST_Y + LEGEND_ROW_HEIGHT * row as f64;
    svg.append(style.polyline(&[(left, y), (left + LEGEND_LINE_LENGTH, y)]));
    let name = shortened(name, LEGEND_NAME_CHARACTERS);
    svg.append(label(&name, left + LEGEND_NAME_INDENT, y, Anchor::Start));
}
