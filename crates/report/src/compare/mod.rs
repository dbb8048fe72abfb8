//! Two runs, or two solvers of one run, side by side: answers that changed or were lost, then the ratios of a measure.
//!
//! `pairing` finds the trials that both runs have. `changes` compares their answers, and `figures` their samples.
//! `gate` says whether that is a pass, and `differences` what else sets the runs apart.

mod changes;
mod differences;
mod figures;
mod gate;
mod pairing;

use gridsweep_base::Result;
use gridsweep_run::results::Run;

use self::{
    changes::Changes, differences::differences, figures::MeasureComparison, pairing::Pairing,
};
use super::{
    formats::{Format, FormatExt},
    measure::Measure,
    names::Names,
    solver_names::check_solver,
    table::{ColumnRole, Table},
    words::{self, counted, printable},
};

pub struct CompareOptions {
    /// The name of the one measure to compare. Without it, passes and queries are both compared.
    pub measure: Option<String>,
    /// The share by which a figure may grow, if there is a limit.
    pub slower: Option<f64>,
    pub format: Format,
}

pub struct Comparison {
    pub text: String,
    /// An answer changed or was lost, or the limit was passed or could not be tested.
    pub has_failed: bool,
}

impl Comparison {
    pub fn of(old: &Run, new: &Run, options: &CompareOptions) -> Result<Self> {
        Self::of_pairing(old, new, &Pairing::of(old, new), options)
    }

    pub fn of_solvers(run: &Run, old: &str, new: &str, options: &CompareOptions) -> Result<Self> {
        check_solver("--solvers", old, run)?;
        check_solver("--solvers", new, run)?;
        Self::of_pairing(run, run, &Pairing::of_solvers(run, old, new), options)
    }

    fn of_pairing(
        old: &Run,
        new: &Run,
        pairing: &Pairing,
        options: &CompareOptions,
    ) -> Result<Self> {
        let measures = match options.measure.as_deref().map(Measure::named) {
            Some(measure) => {
                measure.check(&[old, new])?;
                vec![MeasureComparison::of(measure, pairing.timed())]
            }
            None => MeasureComparison::of_passes_and_queries(pairing.timed()),
        };
        let names = Names::of(old);
        let changes = Changes::of(old, new, pairing, &names);
        let mut failures = gate::answer_failures(pairing, &changes);
        if let Some(slower) = options.slower {
            failures.extend(gate::limit_failures(new, pairing, &measures, slower));
        }

        // A limit on rows suits a terminal or a comment, and a data frame wants them all.
        let most_rows = if options.format == Format::Csv {
            usize::MAX
        } else {
            figures::MAX_ROWS
        };
        let mut tables = changes.into_tables();
        tables.push(figures::unjudged(&pairing.unjudged(), &names, most_rows));
        tables.extend(
            measures
                .iter()
                .map(|measure| measure.table(&names, most_rows)),
        );
        tables.retain(|table| !table.rows.is_empty());
        let findings = Findings {
            differences: differences(old, new, pairing),
            remarks: remarks(pairing, &measures),
            verdict: gate::verdict(&failures, &measures[0].measure, options.slower),
        };
        if options.format == Format::Csv {
            tables.push(figures::means(&measures));
        }
        Ok(Self {
            text: findings.render(tables, options.format)?,
            has_failed: !failures.is_empty(),
        })
    }
}

/// The sentences of a comparison.
struct Findings {
    differences: Vec<String>,
    remarks: Vec<String>,
    verdict: String,
}

impl Findings {
    /// A terminal shows the end of what is printed, and a pull request the beginning, so the verdict goes there.
    fn render(self, mut tables: Vec<Table>, format: Format) -> Result<String> {
        let safe = |lines: Vec<String>| {
            Vec::from_iter(lines.iter().map(|line| printable(line).into_owned()))
        };
        let [differences, remarks, verdict] =
            [self.differences, self.remarks, vec![self.verdict]].map(safe);
        if format == Format::Text {
            return Ok(format.render(&differences, &tables)?
                + &[remarks, verdict].concat().join("\n")
                + "\n");
        }
        if format == Format::Csv {
            let rows = verdict
                .iter()
                .map(|line| ("verdict", line))
                .chain(differences.iter().map(|line| ("difference", line)));
            let table = Table::new("Findings")
                .columns(ColumnRole::Key, [""])
                .columns(ColumnRole::Text, ["text"]);
            tables.push(table.rows(
                rows.map(|(kind, line)| vec![kind.into(), line.into()]),
                usize::MAX,
            ));
        }
        format.render(&[verdict, differences, remarks].concat(), &tables)
    }
}

/// The means, and what was not compared.
fn remarks(pairing: &Pairing, measures: &[MeasureComparison]) -> Vec<String> {
    let mut remarks = Vec::from_iter(measures.iter().flat_map(MeasureComparison::remarks));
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
