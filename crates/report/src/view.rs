//! A run, with all that its tables and charts must agree on: names, order, rankings and the reader's choices.

use gridsweep_base::Result;
use gridsweep_plan::LeftOut;
use gridsweep_run::results::{Run, TrialResult, UnitResult};
use gridsweep_solve::Origin;

use super::{
    grouping::{by_problem, grouped},
    measure::Measure,
    names::Names,
    options::{GroupBy, ReportOptions},
    solver_names::SolverNames,
    standings::Standings,
    words,
};

pub struct View<'r> {
    pub run: &'r Run,
    pub names: Names<'r>,
    pub solvers: SolverNames,
    pub problems: Vec<ProblemView<'r>>,
    pub group_by: Option<GroupBy>,
    /// Whether the run marks a class, and the reader has asked for no race between its solvers.
    pub is_marking: bool,
}

/// The units that share moves and a question.
pub struct ProblemView<'r> {
    pub units: Vec<&'r UnitResult>,
    pub standings: Standings<'r>,
}

impl<'r> View<'r> {
    /// The view, unless the options name a measure or a solver that the run lacks.
    pub fn checked(run: &'r Run, options: &ReportOptions) -> Result<Self> {
        if let Some(measure) = &options.measure {
            measure.check(&[run])?;
        }
        SolverNames::of(run, options).check(run, options.baseline.as_deref())?;
        Ok(Self::of(run, options))
    }

    pub fn of(run: &'r Run, options: &ReportOptions) -> Self {
        let solvers = SolverNames::of(run, options);
        let mut problems = Vec::new();
        for units in by_problem(run) {
            let measure = options
                .measure
                .clone()
                .unwrap_or(Measure::usual_for(&units));
            let standings = Standings::of(&units, measure, &solvers, options.baseline.as_deref());
            if !solvers.are_chosen() || standings.all().next().is_some() {
                problems.push(ProblemView { units, standings });
            }
        }
        Self {
            run,
            names: Names::of(run),
            solvers,
            problems,
            group_by: options.group_by,
            is_marking: !options.asks_for_race()
                && run.trials().any(|(_, trial)| trial.is_submission),
        }
    }

    /// The name and the trials of each outside program that is shown. A program's variants count as one.
    pub fn programs(&self) -> Vec<(String, Vec<&'r TrialResult>)> {
        let trials = self
            .trials()
            .map(|(_, trial)| trial)
            .filter(|trial| trial.info.origin == Origin::Program);
        let families = grouped(trials, |trial| &trial.info.family);
        families
            .into_iter()
            .map(|trials| (self.solvers.family(trials[0]).into(), trials))
            .collect()
    }

    /// The trials of each outside program that is shown. Each variant counts as a program.
    pub fn trials_by_program(&self) -> Vec<Vec<(&'r UnitResult, &'r TrialResult)>> {
        let trials = self
            .trials()
            .filter(|(_, trial)| trial.info.origin == Origin::Program);
        grouped(trials, |(_, trial)| &trial.info.name)
    }

    /// The submissions that were not run, unless the reader chose which solvers to show.
    pub fn left_out(&self) -> Vec<LeftOut> {
        if self.solvers.are_chosen() {
            return Vec::new();
        }
        self.run.whole_plan().left_out
    }

    /// The trials of the solvers that are shown.
    pub fn trials(&self) -> impl Iterator<Item = (&'r UnitResult, &'r TrialResult)> {
        let units = self.run.units.iter();
        units.flat_map(|unit| {
            self.solvers
                .trials(unit)
                .into_iter()
                .map(move |trial| (unit, trial))
        })
    }
}

impl<'r> ProblemView<'r> {
    pub fn title(&self) -> String {
        words::problem(&self.units[0].header)
    }

    /// The title, with the name of its instance if it has only one.
    pub fn subject(&self, names: &Names) -> String {
        match self.units[..] {
            [unit] => format!("{}: {}", names.instance(&unit.header), self.title()),
            _ => self.title(),
        }
    }

    /// What its units are: boards, mazes or graphs.
    pub fn unit_noun(&self) -> &'static str {
        words::kind_of(self.units.iter().map(|unit| &unit.header))
    }

    /// Whether it has solvers to rank against each other.
    pub fn has_rivals(&self) -> bool {
        self.standings.all().count() > 1
    }
}
