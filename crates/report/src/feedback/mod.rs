//! Feedback for the author of one program: each query that it failed, and the first few of them in full.
//!
//! `failed_query` gathers what there is to say of one query, and `input` rebuilds what the program was given. A student
//! reads this, so it names no flag and no other solver.

mod failed_query;
mod input;

use std::collections::BTreeSet;

use gridsweep_base::{Result, usage_error};
use gridsweep_plan::Purpose;
use gridsweep_run::results::{Check, Run};
use gridsweep_solve::{Info, Origin};

use super::{
    hints::hint,
    table::{ColumnRole, Table},
    words::{counted, printable},
};

pub use self::failed_query::{FailedQuery, describe_query};

const MAX_SHOWN_IN_FULL: usize = 5;

pub struct Feedback {
    pub lines: Vec<String>,
    /// The list is empty if nothing failed.
    pub tables: Vec<Table>,
}

/// The name of each outside program of the run. A program's variants count as one.
pub fn program_names(run: &Run) -> BTreeSet<&str> {
    let solvers = run.trials().map(|(_, trial)| &trial.info);
    solvers
        .filter(|info| info.origin == Origin::Program)
        .map(|info| info.family.as_str())
        .collect()
}

/// `name` can be that of a solver, or of all its variants.
pub fn feedback(run: &Run, name: &str) -> Result<Feedback> {
    let is_named = |info: &Info| info.name == name || info.family == name;
    let trials: Vec<_> = run
        .trials()
        .filter(|(_, trial)| is_named(&trial.info))
        .collect();
    if trials.is_empty() {
        let names = BTreeSet::from_iter(run.trials().map(|(_, trial)| &*trial.info.family));
        usage_error!(
            "the run has no program {name:?}: use {}",
            printable(&Vec::from_iter(names).join(", "))
        );
    }

    let programs = run.whole_plan().with_defaults(Purpose::Sweep).programs;
    let mut failed = Vec::new();
    let mut notes = Vec::new();
    let mut right = 0;
    let mut queries = 0;
    let mut unchecked = 0;
    for &(unit, trial) in &trials {
        let program = programs
            .iter()
            .find(|program| program.name == trial.info.family);
        queries += unit.queries.len();
        right += trial.agreed();
        for query in 0..unit.queries.len() {
            match FailedQuery::of(unit, trial, query, program) {
                Some(failure) => failed.push(failure),
                None => unchecked += usize::from(trial.checks[query] != Check::Agreed),
            }
            if notes.is_empty()
                && let Some(note) = trial.answer(query).and_then(|answer| answer.note())
            {
                notes.push(format!("Note: on {}, {note}.", unit.header.instance));
            }
        }
    }

    let mut lines = vec![format!("{}: {right} of {queries} right.", printable(name))];
    if unchecked > 0 {
        lines.push(format!(
            "{} could not be checked, as the right one is not known: ask whoever set the task.",
            counted(unchecked, "answer")
        ));
    }
    lines.extend(hint(&trials).map(|hint| format!("Hint: {hint}.")));
    lines.extend(notes.iter().map(|note| printable(note).into()));
    if failed.is_empty() {
        return Ok(Feedback {
            lines,
            tables: Vec::new(),
        });
    }
    lines.push(
        "Below, a square such as 2,5 is row 2 and column 5, counted from 1 at the top left.".into(),
    );
    let mut tables = Vec::from_iter(
        failed
            .iter()
            .take(MAX_SHOWN_IN_FULL)
            .map(FailedQuery::in_full),
    );
    tables.push(
        Table::new("What failed")
            .columns(ColumnRole::Key, ["instance", "query"])
            .columns(ColumnRole::Text, ["input"])
            .columns(ColumnRole::Number, ["expected"])
            .columns(ColumnRole::Text, ["printed", "what", "why"])
            .rows(failed.iter().map(FailedQuery::row), usize::MAX),
    );
    Ok(Feedback { lines, tables })
}
