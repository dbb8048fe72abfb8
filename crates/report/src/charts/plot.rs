//! A chart of lines or points between two axes, with its legend below.

use std::{collections::BTreeSet, fmt::Write};

use svg::{Document, Node, node::element::Path};

use super::{
    axis::{Axis, PlotArea},
    canvas::{Anchor, Chart, canvas, label, shortened},
    palette::{Palette, SeriesStyle},
};
use crate::standings::Standing;

const WIDTH: f64 = 480.0;
/// It leaves room for half of the last tick's label.
const RIGHT_EDGE: f64 = WIDTH - 28.0;
/// More lines cannot be told apart.
pub const MAX_SERIES: usize = 12;

const AREA: PlotArea = PlotArea {
    left: 78.0,
    right: RIGHT_EDGE,
    top: 12.0,
    bottom: 250.0,
};
/// A line with more points has markers on only some.
const MAX_MARKERS: usize = 12;
/// Points of a cloud that are nearer than this many pixels are drawn once.
const CLOUD_GRAIN: f64 = 2.0;
const AXIS_AND_MARGIN_HEIGHT: f64 = 54.0;
const LEGEND_FIRST_Y: f64 = AREA.bottom + 58.0;
const LEGEND_ROW_HEIGHT: f64 = 18.0;
const LEGEND_LINE_LENGTH: f64 = 30.0;
const LEGEND_NAME_INDENT: f64 = 38.0;
const LEGEND_NAME_CHARACTERS: usize = 44;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Line,
    /// A line without markers, which is no measurement.
    Guide,
    Markers,
    /// Small dots, for thousands.
    Cloud,
}

pub struct Series {
    name: String,
    /// Its text in the legend, which is empty if it has no place there.
    label: String,
    /// Values on the horizontal and the vertical axis.
    pub points: Vec<(f64, f64)>,
    style: SeriesStyle,
    look: Look,
}

impl Series {
    pub fn new(look: Look, name: String, points: Vec<(f64, f64)>, style: SeriesStyle) -> Self {
        Self {
            label: name.clone(),
            name,
            points,
            style,
            look,
        }
    }

    pub fn line(name: String, points: Vec<(f64, f64)>, style: SeriesStyle) -> Self {
        Self::new(Look::Line, name, points, style)
    }

    pub fn of_solver(standing: &Standing, points: Vec<(f64, f64)>, palette: &Palette) -> Self {
        let style = palette.of_trial(standing.first());
        Self::line(standing.solver.clone(), points, style)
    }

    pub fn guide(name: &str, points: Vec<(f64, f64)>) -> Self {
        Self::new(Look::Guide, name.into(), points, SeriesStyle::GUIDE)
    }

    /// Gives it more than its name in the legend.
    pub fn labelled(self, label: String) -> Self {
        Self { label, ..self }
    }
}

/// The horizontal values of all points.
pub fn xs(series: &[Series]) -> impl Iterator<Item = f64> {
    series
        .iter()
        .flat_map(|series| &series.points)
        .map(|&(x, _)| x)
}

pub fn ys(series: &[Series]) -> impl Iterator<Item = f64> {
    series
        .iter()
        .flat_map(|series| &series.points)
        .map(|&(_, y)| y)
}

/// Later series cover earlier ones.
pub fn chart(across: &Axis, up: &Axis, series: Vec<Series>) -> Chart<'static> {
    let named: Vec<&Series> = series
        .iter()
        .filter(|series| !series.label.is_empty())
        .collect();
    let legend_height = LEGEND_ROW_HEIGHT * named.len() as f64;
    let mut svg = canvas(WIDTH, AREA.bottom + AXIS_AND_MARGIN_HEIGHT + legend_height);
    across.draw_below(&mut svg, AREA);
    up.draw_beside(&mut svg, AREA);
    for series in &series {
        let place = |&(x, y): &(f64, f64)| (across.x(x, AREA), up.y(y, AREA));
        draw(&mut svg, series.points.iter().map(place).collect(), series);
    }
    for (row, series) in named.into_iter().enumerate() {
        draw_legend_row(&mut svg, row, series);
    }
    let measured = series
        .into_iter()
        .filter(|series| series.look != Look::Guide);
    let rows = measured.flat_map(|Series { name, points, .. }| {
        points
            .into_iter()
            .map(move |(x, y)| vec![name.clone(), x.to_string(), y.to_string()])
    });
    Chart::new(svg, &["series", &across.column, &up.column], rows)
}

fn draw(svg: &mut Document, mut points: Vec<(f64, f64)>, series: &Series) {
    if series.look == Look::Cloud {
        return svg.append(cloud(&points, series.style));
    }
    // Thousands of cases would otherwise put many points on each pixel.
    points.dedup_by(|(x, y), (kept_x, kept_y)| (*x - *kept_x).abs() + (*y - *kept_y).abs() < 1.0);
    if series.look != Look::Markers {
        svg.append(series.style.line(&points));
    }
    if series.look != Look::Guide {
        let step = points.len().div_ceil(MAX_MARKERS).max(1);
        for &(x, y) in points.iter().rev().step_by(step) {
            svg.append(series.style.marker(x, y));
        }
    }
}

/// One path of round dots, so that its size goes by the chart's area and not by the number of points.
fn cloud(points: &[(f64, f64)], style: SeriesStyle) -> Path {
    let snapped = |place: f64| ((place / CLOUD_GRAIN).round() * CLOUD_GRAIN) as u32;
    let mut dots = String::new();
    for (x, y) in BTreeSet::from_iter(points.iter().map(|&(x, y)| (snapped(x), snapped(y)))) {
        _ = write!(dots, "M{x} {y}h0");
    }
    Path::new()
        .set("d", dots)
        .set("stroke", style.colour)
        .set("stroke-width", 2.4)
        .set("stroke-linecap", "round")
}

fn draw_legend_row(svg: &mut Document, row: usize, series: &Series) {
    let y = LEGEND_FIRST_Y + LEGEND_ROW_HEIGHT * row as f64;
    if matches!(series.look, Look::Line | Look::Guide) {
        svg.append(
            series
                .style
                .line(&[(AREA.left, y), (AREA.left + LEGEND_LINE_LENGTH, y)]),
        );
    }
    if series.look != Look::Guide {
        svg.append(series.style.marker(AREA.left + LEGEND_LINE_LENGTH / 2.0, y));
    }
    let name = shortened(&series.label, LEGEND_NAME_CHARACTERS);
    svg.append(label(
        &name,
        AREA.left + LEGEND_NAME_INDENT,
        y,
        Anchor::Start,
    ));
}
