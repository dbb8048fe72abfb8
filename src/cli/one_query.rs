//! The one unit that `list` and `solve` take, and the one query whose walks they show.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::{
    deadline::Deadline,
    output::{note, warn},
};
use crate::{
    api::Direct,
    grid::Square,
    plan::{Plan, Source, StartChoice, usage_error},
    solve::{Budget, Problem, Query, Solver, Start, Stop},
    units::Unit,
};

pub struct OneQuery {
    pub direct: Direct,
    pub unit: Unit,
    pub query: Query,
    deadline: Deadline,
}

/// A plan of one instance and one question, read.
pub struct OneUnit {
    pub direct: Direct,
    pub unit: Unit,
    pub deadline: Deadline,
}

impl OneUnit {
    /// `name` is the instance as it was typed. What was assumed in reading it is said.
    pub fn load(
        mut plan: Plan,
        source: Source,
        name: &str,
        custom_solvers: &[Arc<dyn Solver>],
    ) -> Result<Self> {
        // A board would have every square as a start.
        if plan.settings.starts.is_empty() && matches!(source, Source::Boards(_)) {
            let corner = Start::At(Square::new(1, 1));
            plan.settings.starts.push(StartChoice::One(corner));
        }
        plan.add(source);
        let deadline = Deadline::of(&plan);
        let direct = deadline.guard(name, || Direct::new(plan, custom_solvers, None))?;
        if direct.units.len() > 1 {
            usage_error!(
                "this command shows one problem: name one board or maze, and one --question"
            );
        }
        let unit = direct
            .units
            .load()
            .next()
            .context("there is no maze in it")??;
        if !unit.notes.is_empty() {
            note(format!(
                "{}: {}",
                unit.header.instance,
                unit.notes.join("; ")
            ));
        }
        direct.units.warnings().for_each(warn);
        for invalid in &unit.invalid_queries {
            warn(format!(
                "a query of its scenario is left out: {}",
                invalid.cause
            ));
        }
        Ok(Self {
            direct,
            unit,
            deadline,
        })
    }
}

impl OneQuery {
    /// `name` is the instance as it was typed.
    pub fn new(
        mut plan: Plan,
        source: Source,
        name: &str,
        custom_solvers: &[Arc<dyn Solver>],
    ) -> Result<Self> {
        let settings = &mut plan.settings;
        if !std::mem::take(&mut settings.solvers).is_empty() {
            warn(
                "--solver has no effect here: it is for `count`, `sweep`, and the route of `solve`",
            );
        }
        if std::mem::take(&mut settings.by_length) {
            warn("--by-length has no effect here: --length picks the walks of one length");
        }
        let has_named_start = !settings.starts.is_empty();
        let OneUnit {
            direct,
            unit,
            deadline,
        } = OneUnit::load(plan, source, name, custom_solvers)?;
        let query = pick_query(&unit.problem, has_named_start)?;
        Ok(Self {
            direct,
            unit,
            query,
            deadline,
        })
    }

    /// Does `work` within the plan's limits.
    pub fn run<T: Send>(
        &self,
        work: impl FnOnce(&Problem, Query, &Budget) -> Result<T, Stop> + Send,
    ) -> Result<T> {
        let Self {
            direct,
            unit,
            query,
            ..
        } = self;
        self.deadline.guard(&unit.label(), || {
            direct.within_limits(unit, direct.timeout(), |budget| {
                work(&unit.problem, *query, budget)
            })
        })
    }
}

fn pick_query(problem: &Problem, has_named_start: bool) -> Result<Query> {
    let first = match problem.queries[..] {
        [only] => only,
        [first, ..] if !has_named_start => {
            note(format!(
                "of its {} starts, {} is taken: --start names another",
                problem.queries.len(),
                first.start
            ));
            first
        }
        _ => usage_error!("this command shows the walks of one start: give --start ROW,COL"),
    };
    if first.start != Start::Any {
        return Ok(first);
    }
    match problem.grid.open_squares().next() {
        Some(square) if !problem.question.depends_on_start() => Ok(Query {
            start: Start::At(square),
            ..first
        }),
        _ => usage_error!("--start any is only for counting: give --start ROW,COL"),
    }
}
