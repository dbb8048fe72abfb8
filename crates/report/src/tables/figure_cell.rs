//! The cell for a solver's figure, and the marks that say how far the figure can be trusted.

use gridsweep_run::results::TrialResult;

use crate::{
    measure::Measure,
    table::{Table, TableCell, Tone},
};

const DISPUTED: &str = "*";
const ONE_SAMPLE: &str = "†";

/// Makes the cells of one table, and then adds the notes that they need.
pub struct FigureCells<'m> {
    measure: &'m Measure,
    has_disputes: bool,
    /// The number of figures, and of those that are times from one sample.
    figures: usize,
    single_samples: usize,
}

impl<'m> FigureCells<'m> {
    /// `trials` are all those of the table.
    pub fn new<'r>(measure: &'m Measure, trials: impl Iterator<Item = &'r TrialResult>) -> Self {
        let measured = Vec::from_iter(trials.filter(|trial| measure.of(trial).is_some()));
        let is_single = |trial: &&&TrialResult| measure.rests_on_one_sample(trial);
        Self {
            measure,
            has_disputes: measured.iter().any(|trial| !trial.disputed.is_empty()),
            figures: measured.len(),
            single_samples: measured.iter().filter(is_single).count(),
        }
    }

    /// The trial's figure, or why it has none.
    pub fn of(&self, trial: &TrialResult) -> TableCell {
        match self.measure.of(trial) {
            Some(figure) => self.marked(
                TableCell::measured(self.measure.quantity(), Some(figure)),
                &[trial],
            ),
            None if trial.shown_time().is_some() => "-".into(),
            None => TableCell::unranked(trial),
        }
    }

    /// Adds the marks of the trials that the cell's number comes from.
    pub fn marked(&self, mut cell: TableCell, trials: &[&TrialResult]) -> TableCell {
        if trials.iter().any(|trial| !trial.disputed.is_empty()) {
            cell = cell.and(DISPUTED);
        }
        if trials.iter().any(|trial| trial.has_only_long_routes) {
            cell = cell.and(" (wrong)").toned(Tone::Bad);
        }
        let has_single_sample = trials
            .iter()
            .any(|trial| self.measure.rests_on_one_sample(trial));
        if self.single_samples < self.figures && has_single_sample {
            cell = cell.and(ONE_SAMPLE);
        }
        cell
    }

    pub fn add_notes(&self, mut table: Table) -> Table {
        if self.has_disputes {
            table = table.note(format!("{DISPUTED} Disputed: independent solvers agree, and the scenario or the plan has another answer."));
        }
        let advice = "one sample: --samples 5 takes more.";
        match self.single_samples {
            0 => table,
            all if all == self.figures => table.note(format!("Each time is from {advice}")),
            _ => table.note(format!("{ONE_SAMPLE} From {advice}")),
        }
    }
}
