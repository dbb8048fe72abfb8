//! The spread of each trial's samples, a row a trial.

use svg::{Document, Node};

use super::{
    axis::{Axis, PlotArea, line},
    canvas::{Anchor, canvas, label, shortened},
    palette::{Palette, SeriesStyle},
    plot::{RIGHT_EDGE, WIDTH},
};
use crate::{
    report::{names::Names, table::TableCell, words},
    results::{TrialResult, UnitResult},
};

const ROW_HEIGHT: f64 = 18.0;
const LEFT_EDGE: f64 = 150.0;
const BOTTOM_PADDING: f64 = 4.0;
const AXIS_HEIGHT: f64 = 44.0;
const TOP_TICKS_Y: f64 = 8.0;
const SOLVER_NAME_X: f64 = LEFT_EDGE - 10.0;
const UNRANKED_REASON_X: f64 = LEFT_EDGE + 6.0;
const INSTANCE_CHARACTERS: usize = 52;
const SOLVER_CHARACTERS: usize = 18;

/// A heading for each unit, and under it a row for each trial.
pub fn spread(units: &[&UnitResult], names: &Names, palette: &Palette) -> Document {
    let trials = units.iter().flat_map(|unit| &unit.trials);
    let ranked = trials.filter(|trial| trial.ranked_time().is_some());
    let times = ranked.flat_map(TrialResult::pass_times);
    let axis = Axis::log_time("time of a pass (log scale)", times);

    let rows: usize = units.iter().map(|unit| unit.trials.len() + 1).sum();
    let area = PlotArea {
        left: LEFT_EDGE,
        right: RIGHT_EDGE,
        top: ROW_HEIGHT,
        bottom: ROW_HEIGHT + ROW_HEIGHT * rows as f64 + BOTTOM_PADDING,
    };
    let mut svg = canvas(WIDTH, area.bottom + AXIS_HEIGHT);
    axis.draw_below(&mut svg, area);
    // The chart can be taller than a screen, so the ticks are named at its top too.
    for tick in &axis.ticks {
        let x = axis.x(tick.value, area);
        svg.append(label(&tick.name, x, TOP_TICKS_Y, Anchor::Middle));
    }

    let mut y = ROW_HEIGHT / 2.0;
    for unit in units {
        y += ROW_HEIGHT;
        let heading = shortened(&names.instance(&unit.header), INSTANCE_CHARACTERS);
        svg.append(label(&heading, 0.0, y, Anchor::Start).set("font-weight", "bold"));
        for trial in &unit.trials {
            y += ROW_HEIGHT;
            let name = shortened(&words::solver(trial), SOLVER_CHARACTERS);
            svg.append(label(&name, SOLVER_NAME_X, y, Anchor::End));
            draw_samples(&mut svg, trial, &axis, area, y, palette.of_trial(trial));
        }
    }
    svg
}

/// A dot at the median and a line from the fastest sample to the slowest, or why the trial is not ranked.
fn draw_samples(
    svg: &mut Document,
    trial: &TrialResult,
    axis: &Axis,
    area: PlotArea,
    y: f64,
    style: SeriesStyle,
) {
    let Some(median) = trial.ranked_time() else {
        let reason = TableCell::unranked(trial).text;
        svg.append(label(&reason, UNRANKED_REASON_X, y, Anchor::Start).set("font-style", "italic"));
        return;
    };
    let mut fastest = median;
    let mut slowest = median;
    for sample in &trial.samples {
        fastest = fastest.min(sample.time_s);
        slowest = slowest.max(sample.time_s);
    }
    let range = line((axis.x(fastest, area), y), (axis.x(slowest, area), y));
    svg.append(range.set("stroke", style.colour).set("stroke-width", 2));
    svg.append(style.marker(axis.x(median, area), y));
}
