//! The solvers that a plan can call on, and which of them take part in a unit.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use gridsweep_base::{Result, usage_error};
use gridsweep_plan::{
    AnswerKind, CallMode, OutputField, Plan, Program, SolverChoice, Timeout, overridden,
};
use gridsweep_solve::{self as solve, Info, Origin, Solver};

use super::variants::{self, Variant};
use crate::{
    programs::ProgramSolver,
    units::{InputFile, Unit},
};

/// `--solver all` leaves out a solver that is estimated to need this many times `--timeout`.
const HOPELESS_TIMEOUTS: f64 = 3.0;

/// The solvers available to a plan. Each list has every variant of its solvers.
pub struct Roster {
    /// The solvers of `--solver all`.
    usual: Vec<Arc<dyn Solver>>,
    for_costs: Vec<Arc<dyn Solver>>,
    on_request: Vec<Arc<dyn Solver>>,
    /// The outside programs, which run on every unit.
    programs: Vec<Variant<ProgramSolver>>,
    /// The programs as the plan has them, before any parameter is set.
    originals: Vec<Arc<ProgramSolver>>,
    /// The thread counts at which a parallel solver runs.
    pub threads: Vec<usize>,
    /// Warnings about the settings that no solver takes.
    pub warnings: Vec<String>,
}

impl Roster {
    pub fn new(plan: &Plan, custom_solvers: &[Arc<dyn Solver>]) -> Result<Self> {
        let options = &plan.options;
        let vary = |solvers: Vec<Arc<dyn Solver>>| -> Result<Vec<Arc<dyn Solver>>> {
            let mut varied: Vec<Arc<dyn Solver>> = Vec::new();
            for solver in solvers {
                for variant in variants::of(solver, &options.parameters, &options.suboptimal)? {
                    varied.push(Arc::new(variant));
                }
            }
            Ok(varied)
        };
        // Parameter values that are meant for other solvers need not suit a solver that nobody asked for.
        let (asked_for, mut on_request): (Vec<_>, Vec<_>) = solve::on_request()
            .into_iter()
            .partition(|solver| is_named(&solver.info(), plan));
        on_request.extend(vary(asked_for)?);
        let mut roster = Self {
            usual: vary([&solve::built_in(), custom_solvers].concat())?,
            for_costs: vary(solve::for_costs())?,
            on_request,
            programs: Vec::new(),
            originals: Vec::new(),
            threads: options.threads.iter().map(|count| count.get()).collect(),
            warnings: Vec::new(),
        };
        for program in &plan.programs {
            let parameters =
                overridden(&program.call.parameters, &options.parameters, |parameter| {
                    &parameter.name
                });
            let own = Vec::from_iter(program.suboptimal());
            let suboptimal = overridden(&own, &options.suboptimal, |setting| &setting.solver);
            // How marks are read depends on the program's promise, wherever the user gave that.
            let mut program = program.clone();
            let promise = suboptimal
                .iter()
                .find(|setting| setting.solver == program.name);
            if let Some(promise) = promise {
                program.call.allow_longer_routes(promise.bound.clone());
            }
            let solver = Arc::new(ProgramSolver::new(&program, plan)?);
            roster
                .programs
                .extend(variants::of(solver.clone(), &parameters, &suboptimal)?);
            let has_bound = promise.is_some_and(|setting| setting.bound.is_some());
            let call = &program.call;
            if has_bound && *call.answer == AnswerKind::Marks && !call.prints(OutputField::Length) {
                roster.warnings.push(format!("the bound of --suboptimal has no effect on {}, as marks have no length: have it print a route", program.name));
            }
            roster.originals.push(solver);
        }
        let names = roster.names()?;
        for entry in &plan.entries {
            roster.check_choices(&entry.settings.solvers, &names)?;
        }
        roster.check_variants(plan)?;
        Ok(roster)
    }

    /// Every word that `--solver` takes. No two solvers may share one.
    fn names(&self) -> Result<Vec<String>> {
        let mut names = Vec::from(SolverChoice::RESERVED.map(|choice| choice.to_string()));
        let mut last_family = String::new();
        for solver in self.everyone() {
            let info = solver.info();
            if !info.parameters.is_empty() && info.family == last_family {
                continue;
            }
            last_family = info.family;
            if names.contains(&last_family) {
                usage_error!(
                    "the name {last_family:?} is taken: give the program or solver another"
                );
            }
            names.push(last_family.clone());
        }
        Ok(names)
    }

    fn check_variants(&mut self, plan: &Plan) -> Result<()> {
        let infos: Vec<Info> = self.everyone().map(|solver| solver.info()).collect();
        for suboptimal in plan.options.suboptimal.iter() {
            let name = &suboptimal.solver;
            if infos.iter().all(|info| info.family != *name) {
                usage_error!(
                    "--suboptimal names {name:?}, which is not a solver or program: check its spelling"
                );
            }
        }
        for parameter in plan.options.parameters.iter() {
            if infos
                .iter()
                .all(|info| info.value_of(&parameter.name).is_none())
            {
                self.warnings.push(format!(
                    "--param {parameter} has no effect, as no program uses {} and no solver that was named has it",
                    parameter.placeholder()
                ));
            }
        }
        Ok(())
    }

    fn check_choices(&self, choices: &[SolverChoice], names: &[String]) -> Result<()> {
        for choice in choices {
            if let SolverChoice::Named(name) = choice
                && !names.contains(name)
            {
                usage_error!(
                    "there is no solver named {name:?}: use {}",
                    names.join(", ")
                );
            }
        }
        let is_none = choices.iter().all(|choice| *choice == SolverChoice::None);
        if is_none && self.programs.is_empty() {
            usage_error!("--solver none leaves nothing to run: add a --program");
        }
        Ok(())
    }

    /// A unit's solvers, each once: the choices in order, then the programs. A named solver need not fit the unit.
    pub fn solvers_for(&self, unit: &Unit) -> Vec<Arc<dyn Solver>> {
        let fits = |solver: &&Arc<dyn Solver>| solver.fits(&unit.problem).is_ok();
        let programs = self.programs(unit.file.as_ref());
        let mut solvers = Vec::new();
        for choice in &unit.solvers {
            match choice {
                SolverChoice::All => {
                    solvers.extend(self.usual.iter().filter(fits).cloned());
                    if unit.problem.has_costs() {
                        solvers.extend_from_slice(&self.for_costs);
                    }
                }
                SolverChoice::Auto => {
                    solvers.extend(self.family(&solve::name_of_auto(&unit.problem)));
                }
                SolverChoice::None => {}
                SolverChoice::Named(name) => {
                    solvers.extend(self.family(name));
                    let named = programs
                        .iter()
                        .filter(|solver| solver.info().family == *name);
                    solvers.extend(named.cloned());
                }
            }
        }
        solvers.extend(programs);
        let mut seen = HashSet::new();
        solvers.retain(|solver| seen.insert(solver.info().name));
        solvers
    }

    /// The time that a solver is estimated to need, if that is many times the limit and nobody asked for it by name.
    pub(super) fn hopeless_estimate(
        &self,
        unit: &Unit,
        solver: &dyn Solver,
        timeout: Timeout,
    ) -> Option<f64> {
        let (info, limit) = (solver.info(), timeout.duration()?);
        let is_chosen = |choice: &SolverChoice| match choice {
            SolverChoice::Auto => solve::name_of_auto(&unit.problem) == info.family,
            _ => choice.as_str() == info.family,
        };
        if !unit.solvers.contains(&SolverChoice::All) || unit.solvers.iter().any(is_chosen) {
            return None;
        }
        let threads = self.thread_counts(&info).last().copied().unwrap_or(1);
        let seconds = solver.estimated_seconds(&unit.problem)? / threads as f64;
        (seconds > HOPELESS_TIMEOUTS * limit.as_secs_f64()).then_some(seconds)
    }

    /// The custom solvers that the plan chooses, and then the outside programs.
    pub(crate) fn external_solvers(&self, plan: &Plan) -> Vec<Arc<dyn Solver>> {
        let of_entries = plan.entries.iter().map(|entry| &entry.settings);
        let mut choices = Vec::from_iter(of_entries.flat_map(|settings| settings.solvers.iter()));
        if choices.is_empty() {
            choices.extend(plan.settings.solvers.iter());
        }
        let is_chosen = |info: Info| match info.origin {
            Origin::Custom => {
                let takes_it = |choice: &&SolverChoice| {
                    **choice == SolverChoice::All || choice.as_str() == info.family
                };
                choices.is_empty() || choices.iter().any(takes_it)
            }
            origin => origin == Origin::Program,
        };
        self.everyone()
            .filter(|solver| is_chosen(solver.info()))
            .collect()
    }

    pub(super) fn thread_counts(&self, solver: &Info) -> &[usize] {
        if solver.parallel { &self.threads } else { &[1] }
    }

    /// The limit on each call, if the solver is an outside program.
    pub(super) fn call_timeout(&self, solver: &Info) -> Option<Timeout> {
        Some(*self.program_of(solver)?.call.timeout)
    }

    /// Every variant of each outside program, for a unit that was read from `file`.
    pub(super) fn programs(&self, file: Option<&InputFile>) -> Vec<Arc<dyn Solver>> {
        let mut programs: Vec<Arc<dyn Solver>> = Vec::new();
        for Variant { solver, info } in &self.programs {
            programs.push(Arc::new(Variant {
                solver: Arc::new(solver.given(file)),
                info: info.clone(),
            }));
        }
        programs
    }

    /// The same solver for another unit. Only an outside program differs, in the file that it is given.
    pub(crate) fn for_unit(&self, solver: &Arc<dyn Solver>, unit: &Unit) -> Arc<dyn Solver> {
        let name = solver.info().name;
        let mut programs = self.programs(unit.file.as_ref()).into_iter();
        programs
            .find(|program| program.info().name == name)
            .unwrap_or(solver.clone())
    }

    /// Whether the solver is an outside program that is started afresh for each query.
    pub(super) fn starts_for_each_query(&self, solver: &Info) -> bool {
        self.program_of(solver)
            .is_some_and(|program| program.call.mode == CallMode::EachQuery)
    }

    pub(crate) fn program_of(&self, solver: &Info) -> Option<&Program> {
        let mut programs = self.originals.iter().map(|original| &original.program);
        programs.find(|program| program.name == solver.family)
    }

    pub(super) fn program_hashes(&self) -> BTreeMap<String, String> {
        let mut hashes = BTreeMap::new();
        for solver in &self.originals {
            let name = &solver.program.name;
            hashes.insert(name.clone(), solver.hash());
            // Runs of earlier releases have no hash of the folder, so it has a key of its own.
            if let Some(hash) = solver.hash_of_folder() {
                hashes.insert(format!("{name} (or another in its folder)"), hash);
            }
        }
        hashes
    }

    fn family(&self, name: &str) -> impl Iterator<Item = Arc<dyn Solver>> {
        self.in_process()
            .filter(move |solver| solver.info().family == name)
    }

    fn in_process(&self) -> impl Iterator<Item = Arc<dyn Solver>> {
        let lists = [&self.usual, &self.for_costs, &self.on_request];
        lists.into_iter().flatten().cloned()
    }

    pub(super) fn everyone(&self) -> impl Iterator<Item = Arc<dyn Solver>> {
        self.in_process().chain(self.programs(None))
    }
}

fn is_named(solver: &Info, plan: &Plan) -> bool {
    let mut choices = plan
        .entries
        .iter()
        .flat_map(|entry| entry.settings.solvers.iter());
    choices.any(|choice| choice.as_str() == solver.name)
}
