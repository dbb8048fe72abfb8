//! A verdict on each outside program, over all its trials: its gravest failure, or else whether all was checked.

use std::cmp::Reverse;

use gridsweep_run::results::{TrialResult, UnitResult};

use super::{
    capacity::Capacity,
    failures::{FaultGroup, failures_of},
};
use crate::{
    hints::hint,
    names::Names,
    standings::Suboptimality,
    table::{ColumnRole, Table, TableCell, Tone},
    view::View,
};

/// A class's worth of programs still fits the screen.
pub const MIN_PROGRAM_ROWS: usize = 60;

/// All the trials of one program.
struct ProgramRecord<'r> {
    trials: Vec<(&'r UnitResult, &'r TrialResult)>,
}

struct ProgramVerdict {
    word: TableCell,
    why: String,
}

pub fn programs(view: &View, capacity: Capacity) -> Option<Table> {
    let programs = view.trials_by_program();
    if programs.is_empty() {
        return None;
    }
    let rows = programs
        .into_iter()
        .map(|trials| ProgramRecord { trials }.row(view));
    let left_out = view.left_out().into_iter().map(|file| {
        let [right, time] = Default::default();
        vec![
            file.path.into(),
            TableCell::bad("left out"),
            right,
            time,
            format!("it {}", file.reason).into(),
        ]
    });
    let table = Table::new("Programs")
        .columns(ColumnRole::Key, ["program"])
        .columns(ColumnRole::Text, ["verdict"])
        .columns(ColumnRole::Number, ["right", "time"])
        .columns(ColumnRole::Text, ["why"])
        .rows(rows.chain(left_out), capacity.rows.max(MIN_PROGRAM_ROWS));
    Some(table)
}

impl ProgramRecord<'_> {
    fn row(&self, view: &View) -> Vec<TableCell> {
        let (_, first) = self.trials[0];
        let verdict = self.verdict(&view.names);
        let right = self.right_answers();
        vec![
            view.solvers.without_threads(first).into(),
            verdict.word,
            TableCell::part(right, self.queries()),
            TableCell::time(self.total_time()),
            verdict.why.into(),
        ]
    }

    fn queries(&self) -> usize {
        self.trials.iter().map(|(unit, _)| unit.queries.len()).sum()
    }

    fn right_answers(&self) -> usize {
        self.trials.iter().map(|(_, trial)| trial.agreed()).sum()
    }

    /// `None` unless every trial has a time to show.
    fn total_time(&self) -> Option<f64> {
        self.trials
            .iter()
            .map(|(_, trial)| trial.shown_time())
            .sum()
    }

    fn verdict(&self, names: &Names) -> ProgramVerdict {
        if let Some((unit, failure)) = self.gravest_failure() {
            let mut why = format!("{} {}", names.path(&unit.header.instance), failure.first);
            if self
                .trials
                .iter()
                .any(|(_, trial)| trial.has_only_long_routes)
            {
                let (units, trials): (Vec<_>, Vec<_>) = self
                    .trials
                    .iter()
                    .map(|&(unit, trial)| (unit, Some(trial)))
                    .unzip();
                if let Some(Suboptimality { mean, worst, .. }) = Suboptimality::of(&units, &trials)
                {
                    why += &format!(
                        "; its routes are {mean:.3}× the shortest, and {worst:.3}× at worst"
                    );
                }
            }
            if let Some(hint) = hint(&self.trials) {
                why += &format!("; {hint}");
            }
            ProgramVerdict {
                word: TableCell::bad(failure.kind.name()),
                why,
            }
        } else if self.right_answers() == self.queries() {
            ProgramVerdict {
                word: TableCell::from("right").toned(Tone::Best),
                why: self.first_note(names).unwrap_or_default(),
            }
        } else if self.trials.iter().any(|(_, trial)| trial.end.is_none()) {
            ProgramVerdict {
                word: "unfinished".into(),
                why: String::new(),
            }
        } else {
            ProgramVerdict {
                word: "unchecked".into(),
                why: "there is no sure answer to check it against".into(),
            }
        }
    }

    /// The first note on an answer that is right all the same.
    fn first_note(&self, names: &Names) -> Option<String> {
        self.trials.iter().find_map(|(unit, trial)| {
            let note = (0..unit.queries.len()).find_map(|query| trial.answer(query)?.note())?;
            Some(format!(
                "but on {} {note}",
                names.path(&unit.header.instance)
            ))
        })
    }

    fn gravest_failure(&self) -> Option<(&UnitResult, FaultGroup)> {
        let mut failures = Vec::new();
        for &(unit, trial) in &self.trials {
            for failure in failures_of(unit, trial) {
                failures.push((unit, failure));
            }
        }
        // Of equals, `min_by_key` takes the first, where `max_by_key` would take the last.
        failures
            .into_iter()
            .min_by_key(|(_, failure)| Reverse(failure.kind.gravity()))
    }
}
