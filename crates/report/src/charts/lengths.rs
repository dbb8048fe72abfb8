//! Counts against the length of the walks.

use gridsweep_base::{Count, CountExt, LengthCounts};
use num_traits::ToPrimitive;

use super::{
    axis::Axis,
    canvas::Chart,
    palette::SeriesStyle,
    plot::{self, Series},
};

pub const MAX_STARTS: usize = plot::MAX_SERIES;

/// Counts outgrow any float, so the axis has their logarithms.
pub fn chart(starts: &[(String, &LengthCounts)]) -> Chart<'static> {
    let mut series = Vec::new();
    for (nth, (start, counts)) in starts.iter().take(MAX_STARTS).enumerate() {
        let points = counts
            .iter()
            .map(|(length, count)| (length.into(), log10(count)));
        series.push(Series::line(
            format!("from {start}"),
            points.collect(),
            SeriesStyle::nth(nth),
        ));
    }
    let across = Axis::linear("moves", plot::xs(&series).fold(1.0, f64::max), 1.0);
    let up = Axis::linear(
        "walks, as a power of 10",
        plot::ys(&series).fold(1.0, f64::max),
        1.0,
    );
    plot::chart(&across, &up, series)
}

fn log10(count: &Count) -> f64 {
    let dropped = count.as_big().bits().saturating_sub(64);
    let leading = (count.as_big() >> dropped).to_f64().unwrap_or(1.0);
    leading.log10() + dropped as f64 * 2_f64.log10()
}
