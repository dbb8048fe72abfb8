//! The section of counts by length: for each grid a line for each of its different starts.

use gridsweep_base::{Count, CountExt, LengthCounts};
use num_traits::ToPrimitive;

use super::section::{FigureGroup, FigureMaker, Section, left_out};
use crate::{
    answer_set::AnswerSet,
    charts::{
        axis::Axis,
        canvas::Chart,
        palette::SeriesStyle,
        plot::{self, Series},
    },
};

const MAX_GRIDS: usize = 16;

pub fn lengths(maker: &FigureMaker, sets: &[AnswerSet]) -> Section {
    let most = maker.limit(MAX_GRIDS);
    let measured: Vec<&AnswerSet> = sets
        .iter()
        .filter(|set| set.header.rules.lengths.by_length)
        .collect();
    let mut groups = Vec::new();
    for set in measured.iter().take(most) {
        let starts = set.different_length_counts();
        if !starts.is_empty() {
            let caption = format!(
                "The walks of each length. Starts with the same counts share a line.{}",
                left_out(starts.len(), plot::MAX_SERIES, "start")
            );
            let figure = maker.figure("", &caption, chart(&starts));
            groups.push(FigureGroup::new(&set.title(), vec![figure]));
        }
    }
    Section {
        id: "lengths",
        title: "Lengths",
        lead: format!(
            "lengths.csv has every count.{}",
            left_out(measured.len(), most, "grid")
        ),
        groups,
    }
}

/// Counts outgrow any float, so the axis has their logarithms.
fn chart(starts: &[(String, &LengthCounts)]) -> Chart<'static> {
    let mut series = Vec::new();
    for (nth, (start, counts)) in starts.iter().take(plot::MAX_SERIES).enumerate() {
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
