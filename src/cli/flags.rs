//! The flags that `sweep`, `count` and `solve` share.

use std::{num::NonZeroUsize, path::Path, sync::Arc};

use anyhow::{Result, anyhow};

use crate::{
    grid::Moves,
    plan::{
        Draft, GoalChoice, Memory, Options, Plan, Settings, Source, StartChoice, Timeout, Unit,
        UnitList, usage_error, wall_symbols,
    },
    solve::{Interrupt, Question, Solver, Unsupported},
    sweep::Roster,
};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "The problem")]
pub struct ProblemFlags {
    /// knight (default on boards), king, camel, zebra, a leap A:B, 4 (default in mazes), 8 or 8-cut
    #[arg(long, value_name = "M")]
    moves: Option<Moves>,
    /// round-trips (default on boards), cycles, tours, closed-tours, routes, shortest-routes or route (default in mazes)
    #[arg(long, value_name = "Q", value_delimiter = ',')]
    question: Vec<Question>,
    /// all (default on boards), any (the whole grid's total), or a square; may be repeated
    #[arg(long, value_name = "all|any|R,C")]
    pub start: Vec<String>,
    /// Where routes end [default: the maze's mark, or its last row]
    #[arg(long, value_name = "R,C|last-row|border")]
    goal: Option<GoalChoice>,
    /// The symbols that are walls; all others are open
    #[arg(long, value_name = "SYMBOL,...", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// Typed squares count from 0. Files that are written still count from 1
    #[arg(long)]
    zero_based: bool,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Solving")]
pub struct SolvingFlags {
    /// all (default in a sweep), auto, none, backtrack, bitboard, frontier, frontier-recount, stack, bfs, astar, jps, junction
    #[arg(long, value_name = "S", value_delimiter = ',')]
    pub solver: Vec<String>,
    /// Solve one start of each class that the grid's symmetries make equal
    #[arg(long)]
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

pub fn draft(problem: ProblemFlags, solving: SolvingFlags) -> Result<Draft> {
    let starts = match problem
        .start
        .iter()
        .map(|start| start.parse::<StartChoice>())
        .collect()
    {
        Ok(starts) => starts,
        Err(cause) => usage_error!("--start: {cause}"),
    };
    let ProblemFlags {
        moves,
        question: questions,
        goal,
        wall,
        zero_based,
        ..
    } = problem;
    let SolvingFlags {
        solver: solvers,
        symmetry,
        threads,
        timeout,
        memory,
    } = solving;
    let settings = Settings {
        moves,
        questions,
        starts,
        goal,
        walls: wall_symbols(&wall),
        solvers,
        ..Settings::default()
    };
    Ok(Draft {
        settings: if zero_based {
            settings.counted_from_zero()
        } else {
            settings
        },
        options: Options {
            symmetry,
            threads,
            timeout,
            memory,
            ..Options::default()
        },
        ..Draft::default()
    })
}

pub fn maze_source(path: &Path) -> Source {
    Source::Mazes {
        path: path.into(),
        base: "".into(),
    }
}

/// A plan for `count` or `solve`, where each unit has one solver.
pub struct Direct {
    pub plan: Plan,
    pub survey: UnitList,
    roster: Roster,
}

impl Direct {
    pub fn new(source: Source, mut draft: Draft, guests: &[Arc<dyn Solver>]) -> Result<Self> {
        match &draft.settings.solvers[..] {
            [] => draft.settings.solvers.push("auto".into()),
            [one] if one != "all" => {}
            _ => {
                usage_error!("this command takes one --solver: `gridsweep sweep` compares several")
            }
        }
        draft.sources = vec![source];
        let plan = draft.over(Plan::default())?;
        Ok(Self {
            roster: Roster::new(&plan, guests)?,
            survey: UnitList::of(&plan, &Interrupt::default())?,
            plan,
        })
    }

    pub fn units(&self) -> impl Iterator<Item = Result<(Unit, Arc<dyn Solver>)>> {
        self.survey.items.iter().map(|item| {
            let unit = item
                .load()
                .map_err(|cause| anyhow!("{}: {cause}", item.instance))?;
            let entrant = self.roster.for_unit(&unit).swap_remove(0);
            if let Err(Unsupported(reason)) = entrant.fit {
                usage_error!(
                    "{} does not fit {} ({reason}): leave --solver out",
                    entrant.info.name,
                    item.instance
                );
            }
            Ok((unit, entrant.solver))
        })
    }
}
