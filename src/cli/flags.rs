//! The flags that `sweep`, `count` and `solve` share.

use std::num::{NonZeroU32, NonZeroUsize};

use anyhow::Result;

use crate::{
    grid::{Moves, Wrap},
    input::NamedMarks,
    plan::{
        GoalChoice, Memory, Options, Plan, Settings, SolverChoice, Timeout, symbols_in, usage_error,
    },
    solve::{LengthRange, Question},
};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "The problem")]
pub struct ProblemFlags {
    /// knight (default on boards), king, camel, zebra, a leap A:B, 4 (default in mazes), 8 or 8-cut
    #[arg(long, value_name = "M")]
    moves: Option<Moves>,
    /// The last row or column adjoins the first: a cylinder or a torus
    #[arg(long, value_name = "rows|cols|both")]
    wrap: Option<Wrap>,
    /// round-trips (default on boards), cycles, tours, closed-tours, paths, routes, full-routes, shortest-routes or route (default in mazes)
    #[arg(long, value_name = "Q", value_delimiter = ',')]
    question: Vec<Question>,
    /// all (default on boards), any (the whole grid's total), or a square such as 2,3 or last,last; may be repeated
    #[arg(long, value_name = "all|any|R,C")]
    pub start: Vec<String>,
    /// Where routes end [default: the maze's mark, or its last row]
    #[arg(long, value_name = "R,C|last-row|border")]
    goal: Option<GoalChoice>,
    /// Only walks of so many moves; out and straight back is 2
    #[arg(long, value_name = "K|A..B")]
    length: Option<LengthRange>,
    /// A count for each length
    #[arg(long)]
    by_length: bool,
    /// The symbols that are walls; all others are open. For an image: light or dark
    #[arg(long, value_name = "SYMBOL,...", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// The symbols that mark starts, in place of S, A and P
    #[arg(
        long,
        value_name = "SYMBOL,...",
        allow_hyphen_values = true,
        hide_short_help = true
    )]
    start_mark: Vec<String>,
    /// The symbols that mark goals, in place of E, G, F and B
    #[arg(
        long,
        value_name = "SYMBOL,...",
        allow_hyphen_values = true,
        hide_short_help = true
    )]
    goal_mark: Vec<String>,
    /// The pixels from one cell of an image to the next; 1 reads each pixel as a cell [default: found]
    #[arg(long, value_name = "N", hide_short_help = true)]
    cell: Option<NonZeroU32>,
    /// Only N of a scenario's queries, spread evenly over its buckets
    #[arg(long, value_name = "N", value_parser = at_least_one, hide_short_help = true)]
    queries: Option<NonZeroUsize>,
    /// Typed squares count from 0. Files that are written still count from 1
    #[arg(long, hide_short_help = true)]
    zero_based: bool,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Solving")]
pub struct SolvingFlags {
    /// all (default in a sweep), auto, none, backtrack, bitboard, frontier, frontier-recount, stack, bfs, astar, weighted, jps, junction, subgoal
    #[arg(long, value_name = "S", value_delimiter = ',')]
    solver: Vec<SolverChoice>,
    /// Solve one start of each class that the grid's symmetries make equal
    #[arg(long, hide_short_help = true)]
    symmetry: bool,
    /// Workers for a parallel solver; a sweep times each number in a list [default: all cores]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = at_least_one)]
    threads: Vec<NonZeroUsize>,
    /// The limit on one pass, or 0 for none [default: 60s in a sweep, else none]
    #[arg(long, value_name = "TIME")]
    timeout: Option<Timeout>,
    /// The limit on a solver's memory, such as 8G [default: 80% of what is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<Memory>,
}

pub fn at_least_one(text: &str) -> Result<NonZeroUsize, String> {
    text.parse()
        .map_err(|_| format!("{text:?} is not a whole number of 1 or more"))
}

/// What these flags say, as a plan that has no instances yet.
pub fn plan(problem: &ProblemFlags, solving: &SolvingFlags) -> Result<Plan> {
    let mut settings = Settings {
        moves: problem.moves,
        wrap: problem.wrap,
        questions: problem.question.clone(),
        goal: problem.goal,
        length: problem.length,
        by_length: problem.by_length,
        walls: symbols_in(&problem.wall),
        marks: NamedMarks {
            starts: symbols_in(&problem.start_mark),
            goals: symbols_in(&problem.goal_mark),
        },
        cell: problem.cell,
        queries: problem.queries,
        solvers: solving.solver.clone(),
        ..Settings::default()
    };
    // clap leaves these as text, since `count` also takes `-`.
    for start in &problem.start {
        match start.parse() {
            Ok(start) => settings.starts.push(start),
            Err(cause) => usage_error!("--start: {cause}"),
        }
    }
    let options = Options {
        symmetry: solving.symmetry,
        threads: solving.threads.clone(),
        timeout: solving.timeout,
        memory: solving.memory,
        ..Options::default()
    };
    let mut plan = Plan {
        settings,
        options,
        ..Plan::default()
    };
    if problem.zero_based {
        plan.count_from_zero("--zero-based");
    }
    Ok(plan)
}
