//! Charts with a row for each solver under each heading. A row has a marker on a line from the least figure to the most.

use gridsweep_run::results::statistics::geometric_mean;
use svg::{Document, Node};

use super::{
    axis::{Axis, PlotArea, line},
    canvas::{Anchor, Chart, canvas, label, shortened},
    palette::{Palette, SeriesStyle},
    plot::{RIGHT_EDGE, WIDTH},
};
use crate::{
    measure::Measure,
    standings::{Standing, Standings},
    table::TableCell,
};

const ROW_HEIGHT: f64 = 18.0;
const LEFT_EDGE: f64 = 150.0;
const BOTTOM_PADDING: f64 = 4.0;
const AXIS_HEIGHT: f64 = 44.0;
const TOP_TICKS_Y: f64 = 8.0;
const SOLVER_NAME_X: f64 = LEFT_EDGE - 10.0;
const UNRANKED_REASON_X: f64 = LEFT_EDGE + 6.0;
const HEADING_CHARACTERS: usize = 52;
const SOLVER_CHARACTERS: usize = 18;

/// A heading, with the indices of its units in their problem.
pub type Heading = (String, Vec<usize>);

struct SpreadRow {
    solver: String,
    style: SeriesStyle,
    /// The range, or why the solver has none.
    range: Result<FigureRange, String>,
}

#[derive(Clone, Copy)]
struct FigureRange {
    least: f64,
    marker: f64,
    most: f64,
}

impl FigureRange {
    fn round(marker: f64, figures: &[f64]) -> Self {
        let figures = figures.iter().copied();
        Self {
            least: figures.clone().fold(marker, f64::min),
            marker,
            most: figures.fold(marker, f64::max),
        }
    }
}

/// For each unit, each solver's median and the range of its samples.
pub fn of_samples(units: &[Heading], standings: &Standings, palette: &Palette) -> Chart<'static> {
    let range_of = |standing: &Standing, units: &[usize]| {
        let trial = standing.trials[units[0]]?;
        Some(match standing.values[units[0]] {
            Some(median) => Ok(FigureRange::round(
                median,
                &standings.measure.samples(trial),
            )),
            None if trial.ranked_time().is_some() => Err("not measured".into()),
            None => Err(TableCell::unranked(trial).text),
        })
    };
    chart(
        &rows(units, standings, palette, range_of),
        &standings.measure,
        ["instance", "median"],
    )
}

/// For each family of maps, each solver's geometric mean and the range of its cases.
pub fn of_families(
    families: &[Heading],
    standings: &Standings,
    palette: &Palette,
) -> Chart<'static> {
    let range_of = |standing: &Standing, units: &[usize]| {
        units.iter().find_map(|&unit| standing.trials[unit])?;
        let values = Vec::from_iter(
            units
                .iter()
                .filter_map(|&unit| standing.values[unit])
                .filter(|&value| value > 0.0),
        );
        // A mean over fewer cases could look like a better one.
        Some(
            match geometric_mean(&values).filter(|_| values.len() == units.len()) {
                Some(mean) => Ok(FigureRange::round(mean, &values)),
                None => Err(format!("{} of {} cases", values.len(), units.len())),
            },
        )
    };
    chart(
        &rows(families, standings, palette, range_of),
        &standings.measure,
        ["family", "geometric mean"],
    )
}

/// `range_of` returns `None` for a solver that did not run on those units.
fn rows(
    headings: &[Heading],
    standings: &Standings,
    palette: &Palette,
    range_of: impl Fn(&Standing, &[usize]) -> Option<Result<FigureRange, String>>,
) -> Vec<(String, Vec<SpreadRow>)> {
    let mut groups = Vec::new();
    for (heading, units) in headings {
        let mut rows = Vec::new();
        for standing in standings.all() {
            if let Some(range) = range_of(standing, units) {
                rows.push(SpreadRow {
                    solver: standing.solver.clone(),
                    style: palette.of_trial(standing.first()),
                    range,
                });
            }
        }
        groups.push((heading.clone(), rows));
    }
    groups
}

/// The last argument names the columns of the headings and of the markers.
fn chart(
    groups: &[(String, Vec<SpreadRow>)],
    measure: &Measure,
    [headings, markers]: [&str; 2],
) -> Chart<'static> {
    let all_rows = || groups.iter().flat_map(|(_, rows)| rows);
    let ranges = all_rows().filter_map(|row| row.range.as_ref().ok());
    let ends = ranges
        .flat_map(|range| [range.least, range.most])
        .filter(|&end| end > 0.0);
    let axis = Axis::log(measure.quantity(), &measure.noun(), ends);
    let lines = 1 + groups.len() + all_rows().count();
    let area = PlotArea {
        left: LEFT_EDGE,
        right: RIGHT_EDGE,
        top: ROW_HEIGHT,
        bottom: ROW_HEIGHT * lines as f64 + BOTTOM_PADDING,
    };
    let mut svg = canvas(WIDTH, area.bottom + AXIS_HEIGHT);
    axis.draw_below(&mut svg, area);
    // The chart can be taller than a screen, so the ticks are named at its top too.
    for tick in &axis.ticks {
        svg.append(label(
            &tick.name,
            axis.x(tick.value, area),
            TOP_TICKS_Y,
            Anchor::Middle,
        ));
    }

    let mut numbers = Vec::new();
    let mut y = ROW_HEIGHT / 2.0;
    for (heading, rows) in groups {
        y += ROW_HEIGHT;
        svg.append(
            label(
                &shortened(heading, HEADING_CHARACTERS),
                0.0,
                y,
                Anchor::Start,
            )
            .set("font-weight", "bold"),
        );
        for row in rows {
            y += ROW_HEIGHT;
            draw_row(&mut svg, row, &axis, area, y);
            if let Ok(FigureRange {
                least,
                marker,
                most,
            }) = row.range
            {
                numbers.push(vec![
                    heading.clone(),
                    row.solver.clone(),
                    marker.to_string(),
                    least.to_string(),
                    most.to_string(),
                ]);
            }
        }
    }
    let marker_column = format!("{markers} {}", axis.column);
    Chart::new(
        svg,
        &[headings, "solver", &marker_column, "least", "most"],
        numbers.into_iter(),
    )
}

fn draw_row(svg: &mut Document, row: &SpreadRow, axis: &Axis, area: PlotArea, y: f64) {
    svg.append(label(
        &shortened(&row.solver, SOLVER_CHARACTERS),
        SOLVER_NAME_X,
        y,
        Anchor::End,
    ));
    match &row.range {
        Ok(range) => {
            let bar = line(
                (axis.x(range.least, area), y),
                (axis.x(range.most, area), y),
            );
            svg.append(bar.set("stroke", row.style.colour).set("stroke-width", 2));
            svg.append(row.style.marker(axis.x(range.marker, area), y));
        }
        Err(reason) => svg
            .append(label(reason, UNRANKED_REASON_X, y, Anchor::Start).set("font-style", "italic")),
    }
}
