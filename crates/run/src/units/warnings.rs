//! Warnings that do not stop a run: those about the plan, such as an option with no effect, and those about its units.

use std::collections::HashMap;

use gridsweep_plan::{Field, Plan, Settings, SolverChoice, placeholder_names};
use gridsweep_solve::{QuestionExt, built_in_solver};

/// The warnings that follow from the plan alone, without reading any instance.
pub fn of_plan(plan: &Plan) -> Vec<String> {
    let mut warnings = plan.warnings.clone();
    if plan.options.program_timeout.is_given() && plan.programs.is_empty() {
        warnings.push(
            "--program-timeout has no effect without a --program: --timeout limits a solver".into(),
        );
    }
    let has_none_and_others = |solvers: &[SolverChoice]| {
        solvers.contains(&SolverChoice::None)
            && solvers.iter().any(|solver| *solver != SolverChoice::None)
    };
    if plan
        .entries
        .iter()
        .any(|entry| has_none_and_others(&entry.settings.solvers))
    {
        warnings.push("--solver none has no effect beside other solvers".into());
    }
    if plan.options.spill.is_some() && !plan.entries.iter().any(|entry| may_spill(&entry.settings))
    {
        warnings.push("--spill has no effect here: it is for counts by --solver frontier".into());
    }
    for program in &plan.programs {
        for word in program.unknown_words(&plan.options.parameters) {
            let warning = format!(
                "{word} is not a placeholder, and is passed on as it is unless --param gives it values: the placeholders are {}",
                placeholder_names()
            );
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        if let Some(advice) = program.shell_advice()
            && !warnings.contains(&advice)
        {
            warnings.push(advice);
        }
        for parameter in program.call.parameters.iter() {
            if program.with_parameter(&parameter.name, "").is_none() {
                let word = parameter.placeholder();
                warnings.push(format!(
                    "`params` has no effect on {}, which does not use {word}",
                    program.name
                ));
            }
        }
    }
    if plan.options.no_route.is_some() && plan.programs.is_empty() {
        warnings.push("--no-route has no effect without a --program".into());
    }
    warnings
}

/// Whether an entry may count with a solver that can use the disk, as `--spill` allows.
fn may_spill(settings: &Settings) -> bool {
    let spills = |choice: &SolverChoice| {
        matches!(choice, SolverChoice::All | SolverChoice::Auto)
            || built_in_solver(choice.as_str()).is_some_and(|solver| solver.info().abilities.spills)
    };
    settings.solvers.iter().any(spills)
        && settings
            .questions
            .iter()
            .any(|question| question.counts_walks())
}

/// The warnings of all units. A folder can cause the same warning a thousand times, so each is kept once.
#[derive(Default)]
pub struct UnitWarnings {
    /// The warnings, in the order in which they first came.
    texts: Vec<String>,
    /// For each warning, the names of the instances that caused it.
    instances: HashMap<String, Vec<String>>,
}

impl UnitWarnings {
    pub fn add(&mut self, text: &str, instance: &str) {
        let instances = self.instances.entry(text.into()).or_default();
        if instances.is_empty() {
            self.texts.push(text.into());
        }
        if instances.last().is_none_or(|last| last != instance) {
            instances.push(instance.into());
        }
    }

    /// A line for each warning, such as `a.txt and 2 more: TEXT`.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for text in &self.texts {
            lines.push(match &self.instances[text][..] {
                [only] => format!("{only}: {text}"),
                all => format!("{} and {} more: {text}", all[0], all.len() - 1),
            });
        }
        lines
    }
}
