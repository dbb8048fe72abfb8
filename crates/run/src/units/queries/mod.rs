//! The units of an instance: for each question its queries, cut into blocks if the plan says so.

mod known;
mod pairs;
mod scenario;

use std::{collections::HashMap, mem, ops::Range, sync::Arc};

use gridsweep_base::{Error, Refusal, Result};
use gridsweep_formats::Costs;
use gridsweep_plan::StartChoice;
use gridsweep_solve::{
    Problem, Query, QueryExt, Question, QuestionExt, Rules,
    grid::{MovesExt, Network},
};

use super::{
    contents::Contents,
    doubts, ends,
    instance::{Instance, Location},
    setup::Setup,
    unit::{BYTES_PER_QUERY, InputFile, InstanceKind, Place, Unit, UnitHeader, UnitKey},
};
use crate::units::unit::QueryLabel;

const MAX_LISTED_MOVES: usize = 20_000_000;
/// The `costs` of a unit on a graph that has weights.
const WEIGHTS: &str = "weights";

/// The instance's units, in order. Their keys and places are left for the listing to give.
pub fn of(instance: &Instance, contents: &Contents) -> Result<Vec<Unit>> {
    if instance.recorded.is_none() {
        doubts::check_pixels(&contents.maze, &instance.settings)?;
    }
    let setup = Setup::new(instance, &instance.settings, &contents.maze)
        .map_err(|error| of_ends(error, instance, contents))?;
    check_memory(&setup)?;
    check_moves(&setup).map_err(|refusal| blame(instance, refusal.into()))?;
    let mut units = Vec::new();
    for &question in setup.settings.questions.iter() {
        let mut unit = without_queries(&setup, contents, question);
        check_weights(instance, question)?;
        if let Some(pairs) = &setup.settings.pairs
            && question.needs_goal()
        {
            pairs::add_queries(&mut unit, pairs, &setup, contents)
                .map_err(|error| blame(instance, error))?;
        } else if question.needs_goal() && !contents.scenarios.is_empty() {
            scenario::add_queries(&mut unit, &setup, contents)?;
        } else {
            add_own_queries(&mut unit, &setup, contents)?;
        }
        scenario::note_if_unused(&mut unit, &setup, contents);
        known::add_answers(&mut unit, &setup, contents)?;
        if let Some(recorded) = &instance.recorded {
            unit.notes = vec![recorded.note.clone()];
            unit.warnings.clear();
        }
        match setup.settings.block {
            Some(length) => units.extend(cut_into_blocks(unit, length.get())),
            None => units.push(unit),
        }
    }
    Ok(units)
}

/// Whether the question's answers depend on costs. An earlier release's run may have done without a graph's weights.
fn uses_costs(instance: &Instance, question: Question) -> bool {
    let is_recorded_without = instance.kind() == InstanceKind::Graph
        && instance
            .recorded
            .as_ref()
            .is_some_and(|recorded| !recorded.has_costs);
    question == Question::Route && !is_recorded_without
}

fn check_weights(instance: &Instance, question: Question) -> Result<(), Refusal> {
    match &instance.location {
        Location::Graph { graph, .. } if uses_costs(instance, question) => {
            graph.unclear_weights.clone().map_or(Ok(()), Err)
        }
        _ => Ok(()),
    }
}

fn without_queries(setup: &Setup, contents: &Contents, question: Question) -> Unit {
    let Setup {
        instance,
        maze,
        settings,
        ..
    } = setup;
    let mut grid = setup.grid();
    let mut fingerprint = contents.fingerprint.clone();
    // Counts ignore costs, which would only hide the grid's symmetries.
    if !uses_costs(instance, question) && grid.has_costs() {
        grid = Arc::new(Arc::unwrap_or_clone(grid).without_costs());
        if grid.is_graph() {
            fingerprint = format!("{:016x}", grid.fingerprint());
        }
    }
    let has_terrain = grid.terrain().is_some();
    let costs = if has_terrain {
        settings.costs.as_ref().map(Costs::to_string)
    } else {
        grid.has_costs().then(|| WEIGHTS.into())
    };
    let rules = Rules {
        moves: *settings.moves,
        question,
        lengths: settings.lengths(question),
        is_undirected: setup.is_undirected(question),
        is_distinct: setup.is_distinct(question),
        cost_rule: has_terrain.then_some(*settings.cost_rule),
    };
    Unit {
        header: UnitHeader {
            key: UnitKey::default(),
            place: Place::default(),
            instance: instance.name.clone(),
            size: grid.size(),
            fingerprint,
            rules,
            wrap: *settings.wrap,
            edges: grid.network().map(Network::edge_count),
            costs,
            via: setup.via_label(question),
            block: None,
        },
        file: instance.path().map(|path| InputFile {
            path: path.into(),
            has_costs: grid.is_graph() || settings.costs == Some(Costs::Numbers),
        }),
        problem: Problem {
            via: setup.via(question),
            wants_routes: settings.with_routes && question == Question::Route,
            ..Problem::with_rules(grid, rules)
        },
        known: Vec::new(),
        labels: Vec::new(),
        invalid_queries: Vec::new(),
        placement: maze.placement.clone(),
        notes: maze.notes.clone(),
        warnings: Vec::new(),
        solvers: settings.solvers.to_vec(),
        range: instance.range(),
        origin: instance.origin.clone(),
    }
}

/// Adds the queries from the starts and the goal that were typed, or else from the instance's own.
fn add_own_queries(unit: &mut Unit, setup: &Setup, contents: &Contents) -> Result<()> {
    let instance = setup.instance;
    let is_in_doubt = instance.recorded.is_none();
    if is_in_doubt {
        scenario::check_is_not_missed(setup)?;
        doubts::check_marks(setup)?;
    }
    let problem = &mut unit.problem;
    let of_ends = |error| of_ends(error, instance, contents);
    let starts = setup
        .starts(problem.rules.question, &mut unit.notes)
        .map_err(of_ends)?;
    if !problem.rules.question.needs_goal() {
        problem.queries = starts
            .iter()
            .map(|&start| Query::new(start, None))
            .collect();
        return Ok(());
    }
    setup
        .add_queries(&starts, problem, &mut unit.notes)
        .map_err(|refusal| of_ends(refusal.into()))?;
    if is_in_doubt {
        doubts::check_walls(setup, contents)?;
    }
    Ok(())
}

/// Refuses a rider on a grid so large that its moves could not be listed.
fn check_moves(setup: &Setup) -> Result<(), Refusal> {
    let moves = *setup.settings.moves;
    if !moves.has_directions() && moves.most_moves(&setup.maze.grid) > MAX_LISTED_MOVES {
        return Err(format!(
            "--moves {moves} gives it over {MAX_LISTED_MOVES} moves, which is the limit: take a smaller grid"
        ).into());
    }
    Ok(())
}

/// Refuses `--start all` before the queries are made, if they would not fit in memory.
fn check_memory(setup: &Setup) -> Result<(), Refusal> {
    let grid = &setup.maze.grid;
    if !setup.starts.contains(&StartChoice::All) {
        return Ok(());
    }
    let starts = grid.open_count();
    if starts > ends::MAX_STARTS {
        // More memory would not help, and `ends` reports that error.
        return Ok(());
    }
    // The queries of the other questions stay in memory while one question is answered.
    let per_start =
        BYTES_PER_QUERY + ((setup.settings.questions.len() - 1) * size_of::<Query>()) as u64;
    let bytes = grid.cell_count() as u64 + starts as u64 * per_start;
    let fits = setup
        .instance
        .limits
        .check_memory(format_args!("a row for each of its {starts} starts"), bytes);
    fits.map_err(|cause| setup.or_one_start(cause))
}

/// Completes the error of an instance whose ends cannot be found, or are on a wall.
fn of_ends(error: Error, instance: &Instance, contents: &Contents) -> Error {
    match blame(instance, error) {
        Error::Input(refusal) => doubts::with_other_wall(refusal, instance, contents).into(),
        usage => usage,
    }
}

/// Turns a board's input error into a usage error, since a board comes from no file.
fn blame(instance: &Instance, error: Error) -> Error {
    match error {
        Error::Input(refusal) if instance.kind() == InstanceKind::Board => Error::Usage(refusal),
        other => other,
    }
}

/// `--block`: cuts a unit into units of `length` queries each, which can go to different shards. The invalid queries
/// go with the first.
fn cut_into_blocks(mut whole: Unit, length: usize) -> Vec<Unit> {
    let count = whole.problem.queries.len();
    if count <= length {
        return vec![whole];
    }
    // The fields that differ between blocks are taken out, so that copying the rest is cheap.
    let queries = mem::take(&mut whole.problem.queries);
    let problem = whole.problem.with_queries(queries);
    let known = mem::take(&mut whole.known);
    let labels = mem::take(&mut whole.labels);

    let mut blocks = Vec::new();
    for first in (0..count).step_by(length) {
        let span = first..count.min(first + length);
        let mut block = whole.clone();
        whole.invalid_queries.clear();
        block.header.block = Some(blocks.len() + 1);
        block.problem = part_of(&problem, span.clone());
        block.known = known.get(span.clone()).unwrap_or_default().to_vec();
        block.labels = span.map(|query| QueryLabel::of(query, &labels)).collect();
        blocks.push(block);
    }
    blocks
}

/// The problem with only these queries, and only the goals that they have.
fn part_of(whole: &Problem, span: Range<usize>) -> Problem {
    let mut part = whole.with_queries(Vec::new());
    part.goals = Default::default();
    let mut new_indices = HashMap::new();
    for query in &whole.queries[span] {
        let goal = query.goal_index().map(|index| {
            let add = || part.add_goal(whole.goals.listed()[index as usize].clone());
            *new_indices.entry(index).or_insert_with(add)
        });
        part.queries.push(Query::new(query.start(), goal));
    }
    part
}
