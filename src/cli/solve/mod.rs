//! `gridsweep solve`

mod image_file;

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use anyhow::{Context, Result};

use self::image_file::ImageFile;
use super::{
    bar,
    deadline::Deadline,
    exit::{Exit, exit_on_interrupt},
    flags::{self, ProblemFlags, SolvingFlags},
    output::{note, print, warn},
};
use crate::{
    api::{Direct, Traced},
    plan::{Plan, Source, usage_error},
    report::{self, counted},
    solve::{Problem, Query, Question, Solver, Trace, Value},
};

const EXAMPLES: &str = "\
Examples:
  gridsweep solve maze.txt
  gridsweep solve maze.txt --solver stack       the textbook walk, with its dead ends
  gridsweep solve maze.txt --marks
  gridsweep solve maze.png --image route.svg

S is the start, G the goal, * the route, and . a square that was tried in vain.";

const MOST_STARTS: usize = 16;
const MOST_TEXT_SQUARES: usize = 1_000_000;

/// Draw one maze with its route and the dead ends that were tried
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// The maze
    file: PathBuf,
    /// Draw into a .png or .svg file, over the maze's own picture if it is a drawing
    #[arg(long, value_name = "OUT")]
    image: Option<PathBuf>,
    /// Print the 0/1 matrix with each visited cell as 2 [solver: stack, unless another is named]
    #[arg(long)]
    marks: bool,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    solving: SolvingFlags,
}

pub fn run(args: SolveArgs, guests: &[Arc<dyn Solver>]) -> Result<Exit> {
    exit_on_interrupt()?;
    let mut image = None;
    if let Some(path) = &args.image {
        image = Some(ImageFile::new(path, &args.file)?);
    }
    let plan = plan(&args)?;
    let deadline = Deadline::of(&plan);
    let name = args.file.display().to_string();
    let direct = deadline.guard(&name, || Direct::new(plan, guests, None))?;
    let unit = direct
        .units
        .load()
        .next()
        .context("there is no maze in it")??;
    let solver = direct.solver_for(&unit)?;
    let problem = &unit.problem;
    let instance = &unit.header.instance;
    check_starts(problem)?;
    if !unit.notes.is_empty() {
        note(format!("{instance}: {}", unit.notes.join("; ")));
    }
    let idle_threads = direct.idle_threads(&*solver);
    for warning in direct.units.warnings().chain(&idle_threads) {
        warn(warning);
    }

    for invalid in &unit.invalid_queries {
        warn(format!(
            "a query of its scenario is left out: {}",
            invalid.cause
        ));
    }

    let trace_all = || deadline.guard(&name, || direct.traces(&*solver, &unit));
    let traces = bar::showing(&direct.progress, trace_all)?;
    let untraced = Trace::default();
    if traces.iter().any(|traced| traced.trace.is_none()) {
        let name = solver.info().name;
        warn(format!("{name} has no `trace`, so its route is not drawn"));
    }
    if let Some(image) = &image {
        let trace = traces[0].trace.as_ref().unwrap_or(&untraced);
        image.write(&unit, problem.queries[0], trace)?;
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
            if image.is_none() {
                print_drawing(problem, query, trace)?;
            }
            print(outcome + "\n")?;
        }
    }
    Ok(Exit::fault_if(!unit.invalid_queries.is_empty()))
}

fn plan(args: &SolveArgs) -> Result<Plan> {
    let mut plan = flags::plan(&args.problem, &args.solving)?;
    let settings = &mut plan.settings;
    if settings.questions.iter().any(|&it| it != Question::Route) {
        usage_error!("`solve` finds a route: `gridsweep count` answers the other questions");
    }
    settings.questions = vec![Question::Route];
    if args.marks && settings.solvers.is_empty() {
        settings.solvers.push("stack".into());
    }
    if args.file.is_dir() {
        usage_error!(
            "{} is a folder: name one maze, or use `gridsweep sweep --mazes`",
            args.file.display()
        );
    }
    plan.add(Source::mazes(&args.file));
    Ok(plan)
}

fn check_starts(problem: &Problem) -> Result<()> {
    let starts = problem.queries.len();
    if starts == 0 || starts > MOST_STARTS {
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
    if grid.size().area() > MOST_TEXT_SQUARES {
        note("it is too large to draw as text: try --image route.png");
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
