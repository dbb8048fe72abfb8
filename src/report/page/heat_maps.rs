//! The sections of heat maps.

use anyhow::Result;

use super::section::{Figure, FigureGroup, Section, left_out};
use crate::{
    report::{
        answer_set::{AnswerSet, QueryResult},
        charts::heat::{self, SquareValue},
        words,
    },
    results::TrialResult,
    solve::Origin,
};

const MOST_MAPS: usize = 16;
/// The starts of a shorter pass would show only the clock's noise.
const LEAST_MAPPED_PASS_S: f64 = 1e-4;

pub fn heat_maps(
    id: &'static str,
    title: &'static str,
    mut sets: Vec<&AnswerSet>,
) -> Result<Section> {
    let lead = format!(
        "Each square shows the answer when the walk starts there. A long number is folded into lines.{}",
        left_out(sets.len(), MOST_MAPS, "grid")
    );
    if sets.len() > MOST_MAPS {
        sets.sort_by_key(|set| std::cmp::Reverse(set.header.size.area()));
    }
    let group = |set: &&AnswerSet| {
        let answer = |(square, result): (_, QueryResult)| {
            let text = result.cell().text;
            SquareValue {
                square,
                value: text.parse().ok().map(|value: f64| value.min(f64::MAX)),
                text,
            }
        };
        let answers = heat::map(
            set.header.size,
            &Vec::from_iter(set.squares().map(answer)),
            set.measure(),
        )?;
        let figures = [Figure::new(
            &format!("The {} from each start.", set.measure()),
            answers,
        )]
        .into_iter()
        .chain(time_map(set)?);
        Ok(FigureGroup::new(&set.title(), figures.collect()))
    };
    Ok(Section {
        id,
        title,
        lead,
        groups: sets
            .iter()
            .take(MOST_MAPS)
            .map(group)
            .collect::<Result<_>>()?,
    })
}

/// For the solver whose starts took longest, among those that did most of their work start by start.
fn time_map(set: &AnswerSet) -> Result<Option<Figure>> {
    let works_apart = |trial: &&TrialResult| {
        // A built-in solver reports no nodes for an answer that came with another.
        let is_own = |query| {
            trial.info.origin != Origin::BuiltIn
                || trial
                    .answer(query)
                    .is_some_and(|solved| solved.nodes.is_some())
        };
        trial
            .ranked_time()
            .is_some_and(|pass| pass > LEAST_MAPPED_PASS_S && trial.prepare_s < pass / 2.0)
            && (0..trial.outcomes.len()).all(is_own)
    };
    let trials = set.blocks[0].trials.iter().filter(works_apart);
    let Some(solver) = trials
        .max_by(|one, other| {
            one.ranked_time()
                .unwrap_or(0.0)
                .total_cmp(&other.ranked_time().unwrap_or(0.0))
        })
        .map(words::solver)
    else {
        return Ok(None);
    };
    let patch = |(square, result): (_, QueryResult)| {
        let value = result
            .unit
            .trials
            .iter()
            .find(|trial| words::solver(trial) == solver)
            .and_then(|trial| trial.own_time(result.query));
        SquareValue {
            square,
            value,
            text: value.map_or(String::new(), words::time),
        }
    };
    let map = heat::map(
        set.header.size,
        &Vec::from_iter(set.squares().map(patch)),
        "time",
    )?;
    Ok(Some(Figure::new(
        &format!("The time that {solver} took from each start."),
        map,
    )))
}
