//! One author's feedback: each query that their program failed, with its input and the right answer.

use anyhow::Result;

use super::{
    hints::{expected, hint},
    table::{ColumnRole, Table, TableCell},
    words::{self, printable},
};
use crate::{
    plan::{Placeholder, Program, Template, usage_error},
    results::{Check, Run, TrialResult, UnitResult},
    solve::{Goal, Info, Value},
};

pub struct Feedback {
    pub lines: Vec<String>,
    /// Empty if nothing failed.
    pub tables: Vec<Table>,
}

/// `name` can be that of a solver, or of all its variants.
pub fn feedback(run: &Run, name: &str) -> Result<Feedback> {
    let is_named = |info: &Info| info.name == name || info.family == name;
    let trials: Vec<_> = run.trials().filter(|(_, it)| is_named(&it.info)).collect();
    if trials.is_empty() {
        let mut names: Vec<&str> = run.trials().map(|(_, trial)| &*trial.info.family).collect();
        names.sort_unstable();
        names.dedup();
        usage_error!(
            "the run has no program {name:?}: use {}",
            printable(&names.join(", "))
        );
    }
    let programs = run.whole_plan().programs;
    let mut rows = Vec::new();
    let mut right = 0;
    let mut queries = 0;
    for &(unit, trial) in &trials {
        let program = programs.iter().find(|it| it.name == trial.info.family);
        queries += unit.queries.len();
        right += trial
            .checks
            .iter()
            .filter(|&&it| it == Check::Agreed)
            .count();
        rows.extend((0..unit.queries.len()).filter_map(|query| row(unit, trial, query, program)));
    }

    let mut lines = vec![format!("{}: {right} of {queries} right.", printable(name))];
    lines.extend(hint(&trials).map(|hint| format!("Hint: {hint}.")));
    let mut tables = Vec::new();
    if !rows.is_empty() {
        let table = Table::new("What failed")
            .columns(ColumnRole::Key, ["instance", "start"])
            .columns(ColumnRole::Text, ["input"])
            .columns(ColumnRole::Number, ["expected"])
            .columns(ColumnRole::Text, ["printed", "what", "why"]);
        tables.push(table.rows(rows, usize::MAX));
    }
    Ok(Feedback { lines, tables })
}

/// `None` if nothing is amiss with the query.
fn row(
    unit: &UnitResult,
    trial: &TrialResult,
    query: usize,
    program: Option<&Program>,
) -> Option<Vec<TableCell>> {
    let mut printed = String::new();
    let (what, why) = if let Some(failure) = trial.failure(query) {
        (failure.status.to_string(), failure.note.clone())
    } else {
        let remark = trial.remarks.get(&query)?;
        let solved = trial.answer(query)?;
        printed = solved.printed.as_ref().map_or_else(
            || solved.value.to_string(),
            |printed| printed.line.to_string(),
        );
        let what = match trial.checks[query] {
            Check::Wrong if !trial.disputed.contains(&query) => "wrong",
            _ => "disputed",
        };
        (
            what.into(),
            trial.faults.get(&query).unwrap_or(remark).clone(),
        )
    };
    let mut instance = words::instance(&unit.header);
    if trial.info.family != trial.info.name {
        instance = format!("{instance}, {}", trial.info.name);
    }
    Some(vec![
        instance.into(),
        unit.queries[query].start.to_string().into(),
        program
            .map(|it| input(it, &trial.info, unit, query))
            .unwrap_or_default()
            .into(),
        expected(unit, query)
            .map(Value::in_full)
            .unwrap_or_default()
            .into(),
        printed.into(),
        TableCell::bad(what),
        why.into(),
    ])
}

/// Its arguments, and after `<` what was typed into it.
fn input(program: &Program, info: &Info, unit: &UnitResult, query: usize) -> String {
    let header = &unit.header;
    let start = unit.queries[query].start.square();
    let goal = Goal::square_of(unit.goal(query));
    let fill = |template: &Template| {
        template.fill(|placeholder| {
            match (placeholder, placeholder.number(header.size, start, goal)) {
                (_, Some(number)) => number.to_string(),
                (Placeholder::File | Placeholder::Map, _) => header.instance.clone(),
                (Placeholder::Contents, _) => format!("({})", header.instance),
                _ => placeholder.braced(),
            }
        })
    };
    // What comes before the source is for its interpreter.
    let is_itself = |argument: &Template| {
        argument.uses(Placeholder::Source) || argument.uses(Placeholder::Program)
    };
    let first = program
        .arguments
        .iter()
        .rposition(is_itself)
        .map_or(0, |itself| itself + 1);
    let arguments = program.arguments[first..].iter();
    let mut words: Vec<String> = arguments.map(fill).collect();
    if let Some(typed) = program.input(header.question) {
        words.push(format!("< {}", fill(&typed).trim_end()));
    }
    let mut input = words.join(" ");
    for (parameter, value) in &info.parameters {
        input = input.replace(&format!("{{{parameter}}}"), value);
    }
    input
}
