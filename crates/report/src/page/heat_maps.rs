//! A section of heat maps: for each grid its answers by start, and beside them the time that each start took.

use std::cmp::Reverse;

use gridsweep_base::{ColdSort, Result};
use gridsweep_run::results::TrialResult;
use gridsweep_solve::Origin;

use super::section::{Figure, FigureGroup, FigureMaker, Section, left_out};
use crate::{
    answer_set::AnswerSet,
    charts::heat::{self, SquareValue},
    grouping::trial_named,
    view::View,
    words,
};

const MAX_MAPS: usize = 16;
/// The starts of a shorter pass would show only the clock's noise.
const MIN_MAPPED_PASS_S: f64 = 1e-4;

pub fn heat_maps(
    maker: &FigureMaker,
    id: &'static str,
    title: &'static str,
    mut sets: Vec<&AnswerSet>,
) -> Result<Section> {
    let most = maker.limit(MAX_MAPS);
    let lead = format!(
        "Each square shows the answer when the walk starts there. A long number is folded into lines.{}",
        left_out(sets.len(), most, "grid")
    );
    if sets.len() > most {
        sets.cold_sort_by_key(|set| Reverse(set.header.size.area()));
        sets.truncate(most);
    }
    let mut groups = Vec::new();
    for set in sets {
        let mut figures = vec![answer_map(maker, set)?];
        if let Some(trial) = trial_to_map(maker.view, set) {
            figures.push(time_map(maker, set, trial)?);
        }
        groups.push(FigureGroup::new(&set.title(), figures));
    }
    Ok(Section {
        id,
        title,
        lead,
        groups,
    })
}

fn answer_map(maker: &FigureMaker, set: &AnswerSet) -> Result<Figure> {
    let mut squares = Vec::new();
    for (square, result) in set.squares() {
        let text = result.cell().text;
        // A count too large for a float is read as infinite, which no scale can hold.
        let value = text.parse().ok().map(|value: f64| value.min(f64::MAX));
        squares.push(SquareValue {
            square,
            value,
            text,
            exact: None,
        });
    }
    let map = heat::map(set.header.size, squares, set.measure())?;
    let caption = format!("The {} from each start.", set.measure());
    Ok(maker.figure("answers", &caption, map))
}

fn time_map(maker: &FigureMaker, set: &AnswerSet, trial: &TrialResult) -> Result<Figure> {
    let (solver, shown_name) = (words::solver(trial), maker.view.solvers.name(trial));
    let mut squares = Vec::new();
    for (square, result) in set.squares() {
        let trial = trial_named(result.unit, &solver);
        let value = trial.and_then(|trial| trial.own_time(result.query));
        let text = value.map(words::time).unwrap_or_default();
        squares.push(SquareValue {
            square,
            value,
            text,
            exact: value,
        });
    }
    let map = heat::map(set.header.size, squares, "time")?;
    let caption = format!("The time that {shown_name} took from each start.");
    Ok(maker.figure("times", &caption, map))
}

/// The trial whose starts took longest, among those that did most of their work start by start.
fn trial_to_map<'r>(view: &View, set: &AnswerSet<'r>) -> Option<&'r TrialResult> {
    let time = |trial: &TrialResult| trial.ranked_time().unwrap_or(0.0);
    let trials = view.solvers.trials(set.blocks[0]).into_iter();
    trials
        .filter(|trial| works_start_by_start(trial))
        .max_by(|one, other| time(one).total_cmp(&time(other)))
}

fn works_start_by_start(trial: &TrialResult) -> bool {
    let Some(pass) = trial.ranked_time() else {
        return false;
    };
    // A built-in solver reports no nodes for an answer that came with another.
    let has_nodes = |query| {
        trial
            .answer(query)
            .is_some_and(|solved| solved.nodes.is_some())
    };
    pass > MIN_MAPPED_PASS_S
        && trial.prepare_s < pass / 2.0
        && (trial.info.origin != Origin::BuiltIn || (0..trial.outcomes.len()).all(has_nodes))
}
