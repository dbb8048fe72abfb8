//! Two runs, or two solvers of one run, side by side: answers that changed or were lost, then the ratios of a measure.
//!
//! `pairing` finds the trials that both runs have. `changes` compares their answers, and `figures` their samples.
//! `gate` says whether that is a pass.

mod changes;
mod figures;
mod gate;
mod pairing;

use std::collections::BTreeSet;

use gridsweep_base::{Result, usage_error};
use gridsweep_run::results::Run;

use self::{changes::Changes, figures::MeasureComparison, pairing::Pairing};
use super::{
    clocks::Clocks,
    formats::{Format, FormatExt},
    measure::Measure,
    names::Names,
    overview::machines,
    solver_names::check_solver,
    table::{ColumnRole, Table},
    words::{self, counted, distinct, printable},
};

/// What a comparison judges, and how it is written. Each method is named after a flag of `gridsweep compare`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CompareOptions {
    measure: Option<Measure>,
    slower: Option<f64>,
    format: Option<Format>,
}

impl CompareOptions {
    /// Compares answers and times, as text. Only a changed or lost answer fails.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compares only `pass`, `query`, `prepare`, `nodes`, `memory`, or a metric of a piped program.
    pub fn measure(mut self, name: &str) -> Self {
        self.measure = Some(Measure::named(name));
        self
    }

    /// Also fails if a figure surely grew by more than this share, such as 0.1 for 10%, or if that cannot be judged.
    pub fn fail_slower(mut self, share: f64) -> Self {
        self.slower = Some(share);
        self
    }

    /// Writes the comparison in this format.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }
}

/// The outcome of a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// What `gridsweep compare` prints.
    pub text: String,
    /// The verdict in one line, which is also in the text.
    pub verdict: String,
    /// Whether an answer changed or was lost, or the limit was passed or could not be tested.
    pub has_failed: bool,
}

pub fn compare_runs(old: &Run, new: &Run, options: &CompareOptions) -> Result<Comparison> {
    compare(old, new, &Pairing::of(old, new), options)
}

pub fn compare_solvers(
    run: &Run,
    old: &str,
    new: &str,
    options: &CompareOptions,
) -> Result<Comparison> {
    check_solver("--solvers", old, run)?;
    check_solver("--solvers", new, run)?;
    compare(run, run, &Pairing::of_solvers(run, old, new), options)
}

fn compare(
    old: &Run,
    new: &Run,
    pairing: &Pairing,
    options: &CompareOptions,
) -> Result<Comparison> {
    if let Some(share) = options
        .slower
        .filter(|share| !(0.0..f64::MAX).contains(share))
    {
        usage_error!("{share} is no limit for a slow-down: give a share such as 0.1");
    }
    let (judged, others): (Vec<_>, Vec<_>) = pairing
        .timed()
        .into_iter()
        .partition(|pair| pairing.judges(pair.old));
    let [measures, mut of_machine] = [judged, others].map(|pairs| match &options.measure {
        Some(measure) => vec![MeasureComparison::of(measure.clone(), &pairs)],
        None => MeasureComparison::by_default(&pairs),
    });
    of_machine.retain(|compared| compared.measure.is_time());
    if let Some(measure) = &options.measure {
        measure.check(&[old, new])?;
    }
    let names = Names::of(old);
    let changes = Changes::of(old, new, pairing, &names);
    let mut failures = gate::answer_failures(pairing, &changes);
    if let Some(slower) = options.slower {
        failures.extend(gate::limit_failures(new, pairing, &measures, slower));
    }

    // A limit on rows suits a terminal or a comment, and a data frame wants them all.
    let format = options.format.unwrap_or(Format::Text);
    let most_rows = match format {
        Format::Csv => usize::MAX,
        _ => figures::MAX_ROWS,
    };
    let mut tables = changes.into_tables();
    tables.push(figures::unjudged(&pairing.unjudged(), &names, most_rows));
    tables.extend(
        measures
            .iter()
            .map(|measure| measure.table(&names, most_rows)),
    );
    tables.push(figures::means(
        "How far the machine itself moved, by the built-in solvers",
        &of_machine,
    ));
    tables.push(figures::means("Geometric mean", &measures));
    tables.retain(|table| !table.rows.is_empty());
    let safe = |line: String| printable(&line).into_owned();
    let [differences, remarks] = [differences(old, new, pairing), remarks(pairing, &measures)]
        .map(|lines| Vec::from_iter(lines.into_iter().map(safe)));
    let verdict = safe(gate::verdict(&failures, &measures, options.slower));
    if format == Format::Csv {
        tables.push(findings(&verdict, &differences));
    }
    // A terminal shows the end of what is printed, and a pull request the beginning, so the verdict goes there.
    let text = if format == Format::Text {
        let closing = [remarks, vec![verdict.clone()]].concat().join("\n");
        format.render(&differences, &tables)? + &closing + "\n"
    } else {
        format.render(
            &[vec![verdict.clone()], differences, remarks].concat(),
            &tables,
        )?
    };
    Ok(Comparison {
        text,
        verdict,
        has_failed: !failures.is_empty(),
    })
}

/// CSV has no place for sentences but a table.
fn findings(verdict: &str, differences: &[String]) -> Table {
    let mut rows = vec![vec!["verdict".into(), verdict.into()]];
    for line in differences {
        rows.push(vec!["difference".into(), line.into()]);
    }
    Table::new("Findings")
        .columns(ColumnRole::Key, [""])
        .columns(ColumnRole::Text, ["text"])
        .rows(rows, usize::MAX)
}

/// What was not compared.
fn remarks(pairing: &Pairing, measures: &[MeasureComparison]) -> Vec<String> {
    let mut remarks = Vec::new();
    for compared in measures
        .iter()
        .filter(|compared| !compared.without_ratio.is_empty())
    {
        let solvers = words::listed_names(compared.without_ratio.iter().cloned());
        remarks.push(format!(
            "No ratio by {} for {solvers}.",
            compared.measure.noun()
        ));
    }
    if let Some((unit, trial)) = pairing.only_old.first() {
        let count = counted(pairing.only_old.len(), "timing");
        let example = format!("{} on {}", words::solver(trial), unit.header.instance);
        remarks.push(format!(
            "Not timed against each other, as the new run lacks them or their grid, starts, lengths or threads differ: {count}, such as {example}."
        ));
    }
    if pairing.only_new > 0 {
        let count = counted(pairing.only_new, "timing");
        remarks.push(format!("Only in the new run: {count}."));
    }
    remarks
}

/// What sets the two sides apart besides their solvers, and so could explain a ratio.
fn differences(old: &Run, new: &Run, pairing: &Pairing) -> Vec<String> {
    let mut differences = Vec::new();
    let hosts = |run: &Run| {
        distinct(
            run.sessions
                .iter()
                .map(|session| session.machine.host.clone()),
        )
    };
    let [old_machines, new_machines] = [old, new].map(|run| machines(run).join(" and "));
    if old_machines != new_machines {
        differences.push(format!(
            "The machines differ. Old: {old_machines}. New: {new_machines}."
        ));
    } else if hosts(old) != hosts(new) {
        differences.push("The machines differ, though they are of one kind.".into());
    }
    let flags = old.whole_plan().changed_flags(&new.whole_plan());
    if !flags.is_empty() {
        differences.push(format!("The runs differ in {}.", flags.join(", ")));
    }

    let mut of_clocks = BTreeSet::new();
    for pair in pairing.timed() {
        let [old, new] = [pair.old, pair.new].map(|trial| Clocks::of(&[trial]));
        if old.main() != new.main() {
            of_clocks.insert(format!(
                "The clocks differ for {}. Old times are {}. New times are {}.",
                pair.solver(),
                old.describe(),
                new.describe()
            ));
        }
    }
    differences.extend(of_clocks);
    differences
}
