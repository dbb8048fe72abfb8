//! `solve` for a route: a solver finds it, and it is drawn with the squares that were tried.

use std::{collections::HashMap, sync::Arc};

use anyhow::Result;

use super::{
    args::SolveArgs,
    image_file::ImageFile,
    walk::{fits_as_text, print_numbered},
};
use crate::{
    api::Traced,
    cli::{
        bar,
        exit::Exit,
        one_query::OneUnit,
        output::{note, print, warn},
    },
    plan::{Plan, Source, usage_error},
    report::{self, counted},
    solve::{Problem, Query, Solver, Trace, Value},
};

const MAX_STARTS: usize = 16;

pub fn run(
    args: &SolveArgs,
    mut plan: Plan,
    source: Source,
    image: Option<&ImageFile>,
    custom_solvers: &[Arc<dyn Solver>],
) -> Result<Exit> {
    let is_board = matches!(source, Source::Boards(_));
    if args.marks && plan.settings.solvers.is_empty() {
        plan.settings.solvers.push("stack".into());
    }
    let name = args.file.display().to_string();
    let OneUnit {
        direct,
        unit,
        deadline,
    } = OneUnit::load(plan, source, &name, custom_solvers)?;
    let solver = direct.solver_for(&unit)?;
    let problem = &unit.problem;
    check_starts(problem)?;
    if let Some(warning) = direct.idle_threads(&*solver) {
        warn(warning);
    }

    let trace_all = || deadline.guard(&name, || direct.traces(&*solver, &unit));
    let traces = bar::showing(&direct.progress, trace_all)?;
    let untraced = Trace::default();
    if traces.iter().any(|traced| traced.trace.is_none()) {
        let name = solver.info().name;
        warn(format!("{name} has no `trace`, so its route is not drawn"));
    }
    if let Some(image) = image {
        let trace = traces[0].trace.as_ref().unwrap_or(&untraced);
        if is_board {
            image.write_walk(&problem.grid, &trace.route)?;
        } else {
            image.write_route(&unit, problem.queries[0], trace)?;
        }
    }
    for (&query, traced) in problem.queries.iter().zip(&traces) {
        let outcome = describe(query, traced, &solver.info().name);
        let trace = traced.trace.as_ref().unwrap_or(&untraced);
        if args.marks {
            // Standard output is the matrix alone.
            let visited = [&trace.tried[..], &trace.route].concat();
            print(report::matrix(&problem.grid, &visited))?;
            note(outcome);
        } else {
            if image.is_none() && is_board {
                print_numbered(&problem.grid, &trace.route)?;
            } else if image.is_none() {
                print_drawing(problem, query, trace)?;
            }
            print(outcome + "\n")?;
        }
    }
    Ok(Exit::fault_if(!unit.invalid_queries.is_empty()))
}

fn check_starts(problem: &Problem) -> Result<()> {
    let starts = problem.queries.len();
    if starts == 0 || starts > MAX_STARTS {
        let why = if problem.moves.leaps() {
            "with these moves, every square is a start"
        } else {
            "that is its number of starts"
        };
        usage_error!(
            "cannot draw {starts} routes ({why}): give --start ROW,COL, and --goal if it has none"
        );
    }
    Ok(())
}

fn describe(query: Query, traced: &Traced, solver: &str) -> String {
    let start = query.start;
    let end = traced.trace.as_ref().and_then(|trace| trace.route.last());
    let route = match (&traced.value, end) {
        (Value::NoRoute, _) => format!("no route from {start}"),
        (length, Some(end)) => format!("route from {start} to {end}: length {length}"),
        (length, None) => format!("route from {start}: length {length}"),
    };
    match &traced.trace {
        Some(trace) => format!(
            "{route} ({solver}, {} tried)",
            counted(trace.tried.len(), "square")
        ),
        None => format!("{route} ({solver})"),
    }
}

fn print_drawing(problem: &Problem, query: Query, trace: &Trace) -> Result<()> {
    let grid = &problem.grid;
    if !fits_as_text(grid) {
        return Ok(());
    }
    // Later marks cover earlier ones.
    let mut marks = HashMap::new();
    marks.extend(trace.tried.iter().map(|&square| (square, '.')));
    marks.extend(trace.route.iter().map(|&square| (square, '*')));
    if let Some(&end) = trace.route.last() {
        marks.insert(end, 'G');
    } else {
        marks.extend(problem.goal(query).iter().map(|&square| (square, 'G')));
    }
    marks.insert(query.square(), 'S');
    if grid.has_thin_walls() {
        print(report::drawing(grid, &marks))
    } else {
        print(report::picture(grid, &marks))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{grid::Square, solve::Start};

    #[test]
    fn a_route_without_a_trace_is_still_a_route() {
        let query = Query {
            start: Start::At(Square::new(1, 2)),
            goal: Some(0),
        };
        let said = |value| describe(query, &Traced { value, trace: None }, "mine");
        assert_eq!(said(Value::Route(4.0)), "route from 1,2: length 4 (mine)");
        assert_eq!(said(Value::NoRoute), "no route from 1,2 (mine)");
    }
}
