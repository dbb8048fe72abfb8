//! report.html: one file with no scripts, which picks what it shows so that it opens at once however large the run.

use anyhow::Result;
use askama::Template;
use base64::{Engine, prelude::BASE64_STANDARD};
use svg::Document;

use super::{
    Scene,
    answer_set::{AnswerSet, QueryResult},
    charts::{
        heat::{self, SquareValue},
        timings,
    },
    overview::Overview,
    table::{Capacity, Table, Tone},
    tables,
    words::{self, counted, printable},
};
use crate::{
    results::{Run, TrialResult, UnitResult},
    solve::{Origin, Question},
};

const MOST_MAPS: usize = 16;
const MOST_MAZES: usize = 12;
const MOST_PROBLEMS: usize = 8;
const MOST_SPREAD_ROWS: usize = 60;
const MOST_SCALING_SERIES: usize = 6;
const MOST_MAZE_SHAPES: usize = 2500;
/// The starts of a shorter pass would show only the clock's noise.
const LEAST_MAPPED_PASS_S: f64 = 1e-4;

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    overview: Overview,
    urgent: Vec<Table>,
    sections: Vec<Section>,
    tables: Vec<Table>,
    tables_left_out: usize,
}

struct Section {
    id: &'static str,
    title: &'static str,
    lead: String,
    groups: Vec<FigureGroup>,
}

/// Figures that stand side by side.
struct FigureGroup {
    title: String,
    figures: Vec<Figure>,
}

struct Figure {
    caption: String,
    svg: String,
}

impl Figure {
    fn new(caption: &str, svg: Document) -> Self {
        let caption = printable(caption).into_owned();
        Self {
            svg: svg
                .set("role", "img")
                .set("aria-label", caption.as_str())
                .to_string(),
            caption,
        }
    }

    fn address(&self) -> String {
        format!(
            "data:image/svg+xml;base64,{}",
            BASE64_STANDARD.encode(&self.svg)
        )
    }
}

impl FigureGroup {
    fn new(title: &str, figures: Vec<Figure>) -> Self {
        Self {
            title: printable(title).into(),
            figures,
        }
    }
}

pub fn render(run: &Run) -> Result<String> {
    let sets = AnswerSet::all(run);
    let (distances, counts): (Vec<&AnswerSet>, _) = sets
        .iter()
        .filter(|set| set.is_map())
        .partition(|set| set.header.question == Question::Route);
    let mut sections = vec![
        maps("boards", "Every start", counts)?,
        times(run),
        scaling(run),
        mazes(run)?,
        maps("distances", "Distance to the goal", distances)?,
    ];
    sections.retain(|section| !section.groups.is_empty());
    let mut selection = tables::all(run, Capacity::PAGE);
    let urgent = selection.tables.drain(..selection.urgent).collect();
    Ok(Page {
        overview: Overview::of(run),
        urgent,
        sections,
        tables: selection.tables,
        tables_left_out: selection.left_out,
    }
    .render()?)
}

fn left_out(all: usize, shown: usize, noun: &str) -> String {
    if all > shown {
        format!(
            " Left out: {}.",
            counted(all - shown, &format!("more {noun}"))
        )
    } else {
        String::new()
    }
}

fn maps(id: &'static str, title: &'static str, mut sets: Vec<&AnswerSet>) -> Result<Section> {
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

fn times(run: &Run) -> Section {
    let mut problems = tables::by_problem(run);
    problems.retain(|units| {
        units
            .iter()
            .flat_map(|unit| &unit.trials)
            .any(|trial| trial.ranked_time().is_some())
    });
    let group = |units: &Vec<&UnitResult>| {
        let widest = units
            .iter()
            .map(|unit| unit.trials.len() + 1)
            .max()
            .unwrap_or(1);
        let shown = Vec::from_iter(
            units
                .iter()
                .copied()
                .step_by(units.len().div_ceil((MOST_SPREAD_ROWS / widest).max(1))),
        );
        let caption = format!(
            "The median, and the range of the samples.{}",
            left_out(units.len(), shown.len(), "case")
        );
        let mut figures = vec![Figure::new(&caption, timings::spread(&shown))];
        let caption = format!(
            "Cactus plot: further up and to the left is better.{}",
            left_out(widest - 1, timings::MOST_SERIES, "solver")
        );
        figures.extend((units.len() > 1).then(|| Figure::new(&caption, timings::cactus(units))));
        FigureGroup::new(&words::problem(&units[0].header), figures)
    };
    let lead = format!(
        "A pass is one solver on all the starts of one instance.{}",
        left_out(problems.len(), MOST_PROBLEMS, "problem")
    );
    Section {
        id: "timings",
        title: "Timings",
        lead,
        groups: problems.iter().take(MOST_PROBLEMS).map(group).collect(),
    }
}

fn scaling(run: &Run) -> Section {
    let series = tables::scaling_series(run);
    let shown = &series[..series.len().min(MOST_SCALING_SERIES)];
    let figure = (!shown.is_empty())
        .then(|| Figure::new("Speed-up over the fewest threads.", timings::scaling(shown)));
    let lead = format!(
        "The longest passes, against the ideal.{}",
        left_out(series.len(), shown.len(), "curve")
    );
    Section {
        id: "threads",
        title: "Threads",
        lead,
        groups: figure
            .into_iter()
            .map(|figure| FigureGroup::new("", vec![figure]))
            .collect(),
    }
}

fn mazes(run: &Run) -> Result<Section> {
    let routed: Vec<&UnitResult> = run
        .units
        .iter()
        .filter(|unit| {
            unit.header.question == Question::Route && unit.header.block.unwrap_or(1) == 1
        })
        .collect();
    let drawn = routed
        .iter()
        .filter(|unit| unit.trials.iter().any(|trial| trial.route.is_some()));
    let mut groups = Vec::new();
    for (unit, grid) in drawn
        .filter_map(|unit| Some((unit, run.grids.get(&unit.header.fingerprint)?.grid()?)))
        .take(MOST_MAZES)
    {
        let mut figures = Vec::new();
        for (trial, route) in unit
            .trials
            .iter()
            .filter_map(|trial| Some((trial, trial.route.as_ref()?)))
        {
            let start = unit
                .queries
                .get(route.query)
                .and_then(|query| query.start.square());
            let scene = Scene {
                grid: &grid,
                start,
                goal: &route.goal,
                corners: &route.corners,
                tried: &route.tried(grid.size()),
            };
            let answer = trial
                .answer(route.query)
                .map_or(String::new(), |solved| solved.value.to_string());
            figures.push(Figure::new(
                &format!("{}: {answer}", words::solver(trial)),
                scene.svg(MOST_MAZE_SHAPES)?,
            ));
        }
        groups.push(FigureGroup::new(&unit.header.instance, figures));
    }
    let key = "Each solver's route and its length. It runs from the green dot to the yellow goal; blue squares were tried.";
    Ok(Section {
        id: "mazes",
        title: "Routes",
        lead: format!("{key}{}", left_out(routed.len(), groups.len(), "maze")),
        groups,
    })
}
